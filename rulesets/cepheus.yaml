title: Cepheus Engine
about: A roll every four years, a little worse each term, unless drugs hold age off.
theme: scifi
sources:
  cepheus:
    name: Cepheus Engine System Reference Document
    url: https://www.orffenspace.com/cepheus-srd/
    credit: >-
      Figures and names by Jason "Flynn" Kemp. Cepheus Engine and Samardan Press are his trademarks.
      We are not affiliated with him or with Samardan Press.

readings:
  - A child under half the age of adulthood has no scores yet.
  - >-
    A term is any four years since growing up, in a career or not. So an Avian's first roll, at 46,
    is at 6 terms.
  - A result below −6 counts as −6. The dice choose which characteristics fall, and the mental ones are Int and Edu.
  - Espers and Merfolk age as humans do.
  - The categories are our own. Old starts 24 years after the first roll.
  - An aging crisis kills, unless you have said that the character can pay for care.
  - A term that ends on anagathics counts as a term on them. Their taker is safe from ordinary Mortality too.

lists:
  physical:
    str: {short: Str, long: Strength}
    dex: {short: Dex, long: Dexterity}
    end: {short: End, long: Endurance}
  mental:
    int: {short: Int, long: Intelligence}
    edu: {short: Edu, long: Education}

tables:
  species:
    key: Species
    columns: {grown: Adult, aging: First aging roll, str: Str, dex: Dex, end: End}
    rows:
      Human: [18, 34, 2d6, 2d6, 2d6]
      Avian: [22, 46, 1d6, 3d6, 1d6]
      Esper: [18, 34, 2d6, 2d6, 2d6]
      Insectan: [18, 34, 2d6, 2d6+2, 2d6]
      Merfolk: [18, 34, 2d6, 2d6, 2d6]
      Reptilian: [22, 42, 2d6+1, 2d6+1, 2d6-2]
  aging:
    label: Aging roll
    key: 2d6 − terms
    help: The points lost. Each physical loss falls on a different one of Str, Dex and End.
    columns: {one: One physical, two: Another, three: The third, mental: One mental}
    rows:
      -6 or less: [2, 2, 2, 1]
      -5: [2, 2, 2, 0]
      -4: [2, 2, 1, 0]
      -3: [2, 1, 1, 0]
      -2: [1, 1, 1, 0]
      -1: [1, 1, 0, 0]
      0: [1, 0, 0, 0]
      1+: [0, 0, 0, 0]

categories:
  Child: 0
  Adult: species[species].grown
  Aging: species[species].aging
  Old: species[species].aging + 24

inputs:
  species: {one_of: species, aliases: [Race], main: yes}
  sex: {one_of: [Male, Female], aliases: [Gender], main: yes}
  <physical>: {label: Adult <physical.short>, aliases: [<physical.long>], roll: "species[species].<physical>", default: 7, min: 0}
  <mental>: {label: Adult <mental.short>, aliases: [<mental.long>], roll: 2d6, default: 7, min: 0}
  soc: {label: Soc, aliases: [Social Standing, Caste], roll: 2d6, default: 7, min: 0, main: yes}
  <physical>_lost: {label: <physical.short> lost to age, type: whole, default: 0, min: 0}
  <mental>_lost: {label: <mental.short> lost to age, type: whole, default: 0, min: 0}
  medical_care: {label: Crises they can pay for, type: whole, default: 0, min: 0, help: How many aging crises they can afford to survive.}
  anagathics: {label: Takes anagathics, default: no}
  drug_terms: {label: Terms on anagathics, type: whole, default: 0, min: 0}

values:
  <physical>_now:
    label: <physical.short> now
    changes: <physical>
    main: yes
    modifier: <physical>_now // 3 - 2
    is: blank if blank(category) or too_young else max(0, <physical> - <physical>_lost)
  <mental>_now:
    label: <mental.short> now
    changes: <mental>
    main: yes
    modifier: <mental>_now // 3 - 2
    is: blank if blank(category) or too_young else max(0, <mental> - <mental>_lost)
  too_young: {working: yes, label: Too young for scores, is: age < start_of("Adult") / 2}
  terms: max(0, (age - start_of("Adult")) // 4)
  aging_dm: {label: Aging DM, format: signed, is: (drug_terms if anagathics else 0) - terms}
  ageless: {working: yes, is: anagathics}

events:
  term_on_anagathics:
    help: Counts the terms on the drugs.
    at: start_of("Adult") + 4
    every: 4
    steps:
      - {if: anagathics, set: {drug_terms: drug_terms + 1}}
  aging_roll:
    help: Roll 2d6 with the aging DM on the Aging roll table.
    at: start_of("Aging")
    every: 4
    let: {total: 2d6 + aging_dm}
    steps:
      - if: total <= 0
        steps:
          - change: {<physical>_lost: ["aging[total].one", "aging[total].two", "aging[total].three"]}
            say: Age weakens their body
          - {if: "aging[total].mental > 0", choose: 1, change: {<mental>_lost: "aging[total].mental"}, say: It dulls their mind too}
          - if: min(each(<physical> - <physical>_lost), each(<mental> - <mental>_lost)) <= 0
            steps:
              - {if: medical_care == 0, dies: an aging crisis}
              - change: {medical_care: -1}
                set:
                  <physical>_lost: min(<physical>_lost, max(0, <physical> - 1))
                  <mental>_lost: min(<mental>_lost, max(0, <mental> - 1))
                say: Survives an aging crisis, with medical care
  start_anagathics:
    help: Each term on the drugs adds 1 to the aging rolls.
    steps:
      - {if: anagathics, refuse: They take anagathics already.}
      - {set: {anagathics: yes}, say: Starts taking anagathics}
  stop_anagathics:
    help: The drugs stop working, and the shock costs an aging roll at once.
    steps:
      - {if: not anagathics, refuse: They take no anagathics.}
      - {set: {anagathics: no, drug_terms: 0}, say: Stops taking anagathics}
      - do: aging_roll

npcs:
  everyone:
    species: {Human: 90, others: 2}
    sex: pick(sex)
  adventurers:
    age: start_of("Adult") + 4 * roll(1d6)
  again_if: min(each(<physical>)) < 1
  people: {set: scifi}
  names:
    sex: sex

rules:
  aging:
    title: Aging
    needs: [aging_roll]
    screen: yes
    text:
      - >-
        From the species' first roll on, roll 2d6 every four years, less the four-year terms since
        adulthood. The table gives the points lost for good.
  crisis:
    title: Aging crisis
    needs: [medical_care]
    screen: yes
    text:
      - >-
        A characteristic aged to 0 kills. Care at 1d6 × 10,000 credits brings it back to 1, but no
        new career will take them.
  anagathics:
    title: Anagathics
    needs: [term_on_anagathics, start_anagathics, stop_anagathics]
    screen: yes
    text:
      - Each term on these drugs adds 1 to the roll. Whoever misses a monthly dose rolls at once.

cards:
  species: {each: species, timeline: yes, note: The categories are our own.}
  roll: {title: Aging roll, tables: [aging]}
  aging: {title: Aging, rules: [aging, crisis, anagathics]}

examples:
  - given: {age: 34}
    expect: {category: Aging, terms: 4, aging_dm: -4}
  - given: {age: 50, anagathics: yes, drug_terms: 3, end: 9, end_lost: 2}
    expect: {terms: 8, aging_dm: -5, end_now: 7}
  - given: {species: Avian, age: 45}
    expect: {category: Adult, next_at: 46}
