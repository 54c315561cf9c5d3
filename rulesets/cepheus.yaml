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
  - >-
    A term is any four years since growing up, in a career or not. So an Avian's first roll, at 46,
    is at 6 terms.
  - A result below −6 counts as −6. The dice choose which characteristics fall, and the mental ones are Int and Edu.
  - Espers and Merfolk age as humans do.
  - The categories are our own. Old starts 24 years after the first roll.
  - Someone whose every aging crisis is treated still dies when very old, unless they take anagathics.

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
  medical_care: {default: no, help: Yes for someone who can pay to survive an aging crisis.}
  anagathics_from: {label: On anagathics from age, default: 0, min: 0, help: 0 for someone who takes none.}

values:
  <physical>_now:
    label: <physical.short> now
    changes: <physical>
    main: yes
    is: blank if blank(category) else max(0, <physical> - <physical>_lost)
  <mental>_now:
    label: <mental.short> now
    changes: <mental>
    main: yes
    is: blank if blank(category) else max(0, <mental> - <mental>_lost)
  terms: max(0, (age - start_of("Adult")) // 4)
  aging_dm:
    label: Aging DM
    format: signed
    is: (max(0, (age - anagathics_from) // 4) if ageless else 0) - terms
  ageless: {working: yes, label: Takes anagathics, is: anagathics_from > 0}

events:
  aging_roll:
    help: Roll 2d6 with the aging DM on the Aging roll table.
    at: start_of("Aging")
    every: 4
    let: {total: 2d6 + aging_dm}
    steps:
      - if: total <= 0
        steps:
          - change:
              <physical>_lost: ["aging[total].one", "aging[total].two", "aging[total].three"]
          - change:
              <mental>_lost: ["aging[total].mental"]
          - {if: "not medical_care and min(each(<physical>_now), each(<mental>_now)) == 0", dies: an aging crisis}
          - {if: <physical>_now == 0, set: {<physical>_lost: "max(0, <physical> - 1)"}, say: Medical care restores <physical.short> to 1}
          - {if: <mental>_now == 0, set: {<mental>_lost: "max(0, <mental> - 1)"}, say: Medical care restores <mental.short> to 1}
  start_anagathics:
    help: Each term on the drugs adds 1 to the aging rolls.
    steps:
      - {if: ageless, refuse: They take anagathics already.}
      - {set: {anagathics_from: "max(1, floor(age))"}, say: Starts taking anagathics}
  stop_anagathics:
    help: The drugs stop working, and the shock costs an aging roll at once.
    steps:
      - {if: not ageless, refuse: They take no anagathics.}
      - {set: {anagathics_from: 0}, say: Stops taking anagathics}
      - do: aging_roll

npcs:
  old_age_kills: yes
  everyone:
    species: {Human: 90, others: 2}
    sex: pick(sex)
  adventurers:
    age: start_of("Adult") + 4 * roll(1d6)
  again_if: min(each(<physical>)) < 1
  names:
    sex: sex

rules:
  aging:
    title: Aging
    needs: [aging_roll]
    screen: yes
    text:
      - >-
        A term is four years. At the species' age for it, and after every later term, roll 2d6 and
        take away the number of terms. The table gives the points that are lost for good.
      - "Our reading: terms count from adulthood, in a career or not."
  crisis:
    title: Aging crisis
    needs: [medical_care]
    screen: yes
    text:
      - >-
        When age takes a characteristic to 0, the character dies, unless 1d6 × 10,000 credits are
        paid for care. That brings it back to 1, but they can never qualify for a new career.
  anagathics:
    title: Anagathics
    needs: [start_anagathics, stop_anagathics]
    screen: yes
    text:
      - Add 1 to the aging roll for each term since the character began taking these drugs.
      - Whoever stops, or misses a monthly dose, makes an aging roll at once.

cards:
  species: {each: species, timeline: yes, note: The categories are our own.}
  roll: {title: Aging roll, tables: [aging]}
  aging: {title: Aging, rules: [aging, crisis]}
  anagathics: {title: Anagathics, rules: [anagathics]}

examples:
  - given: {age: 34}
    expect: {category: Aging, terms: 4, aging_dm: -4}
  - given: {age: 50, anagathics_from: 38, end: 9, end_lost: 2}
    expect: {terms: 8, aging_dm: -5, end_now: 7}
  - given: {species: Avian, age: 45}
    expect: {category: Adult, next_at: 46}
