title: Fifth edition (SRD 5.1)
about: The usual races and their lifespans. Age changes no score.
theme: modern
sources:
  srd5:
    name: System Reference Document 5.1
    url: https://dnd.wizards.com/resources/systems-reference-document
    credit: >-
      This work includes material taken from the System Reference Document 5.1 ("SRD 5.1") by
      Wizards of the Coast LLC and available at
      https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is licensed under
      the Creative Commons Attribution 4.0 International License available at
      https://creativecommons.org/licenses/by/4.0/legalcode. We reworded its rules, turned its ages
      into a table, and added age categories.

readings:
  - Nobody dies of age in the source. We let people die when very old, most of them shortly before the lifespan.
  - >-
    The source describes ages in prose. It has no numbers for humans or tieflings, so those are
    ours. A gnome's lifespan is the middle of its 350 to 500 years.
  - >-
    The races from Aarakocra on are not in the source, so their ages are our reading. Generated
    people are of those races only when you ask for them. Warforged are made grown, never age, and have
    no children.
  - >-
    The categories are our own. Middle Age starts at half the lifespan, and Old at three quarters.
  - A child under half the age of adulthood has no scores yet.
  - A lifespan is typical, not a limit, so nobody dies on reaching it.
  - Aging by magic moves the whole category. A ghost's visage adds 1d4 × 10 years.

lists:
  score:
    str: {short: Str, long: Strength}
    dex: {short: Dex, long: Dexterity}
    con: {short: Con, long: Constitution}
    int: {short: Int, long: Intelligence}
    wis: {short: Wis, long: Wisdom}
    cha: {short: Cha, long: Charisma}

tables:
  races:
    key: Race
    columns: {adulthood: Adult, lifespan: Lifespan}
    rows:
      Human: [18, 90]
      Dwarf: [50, 350]
      Elf: [100, 750]
      Halfling: [20, 150]
      Dragonborn: [15, 80]
      Gnome: [40, 425]
      Half-Elf: [20, 180]
      Half-Orc: [14, 75]
      Tiefling: [18, 95]
      # The source has none of these, so their ages are our reading.
      Aarakocra: [3, 30]
      Aasimar: [18, 160]
      Bugbear: [16, 80]
      Changeling: [15, 90]
      Drow: [100, 750]
      Firbolg: [30, 500]
      Genasi: [18, 120]
      Goblin: [8, 60]
      Goliath: [18, 90]
      Harengon: [18, 90]
      Hobgoblin: [18, 90]
      Kenku: [12, 60]
      Kobold: [6, 120]
      Lizardfolk: [14, 60]
      Orc: [12, 50]
      Tabaxi: [18, 90]
      Tortle: [15, 50]
      Triton: [15, 200]
      Warforged: [0, ~]
      Yuan-ti: [18, 90]
  stages:
    label: Later life
    key: Category
    columns: {share: {label: Share of lifespan, format: fraction}}
    rows: {Middle Age: [1/2], Old: [3/4]}

categories:
  Child: 0
  Adult: races[race].adulthood
  Middle Age: ceil(lifespan * stages["Middle Age"].share)
  Old: ceil(lifespan * stages["Old"].share)
categories_follow: age + physical_shift

inputs:
  race: {one_of: races, aliases: [Species, Ancestry, Kin], main: yes}
  sex: {one_of: [Male, Female], aliases: [Gender], main: yes}
  <score>: {label: Adult <score.short>, aliases: [<score.long>], roll: 3d6, default: 10, min: 0}
  physical_shift: {label: Years aged by magic, default: 0, format: signed, help: Below 0 for one made younger.}

values:
  <score>_now:
    label: <score.short> now
    changes: <score>
    main: yes
    modifier: (<score>_now - 10) // 2
    is: blank if blank(category) or too_young else <score>
  too_young: {working: yes, label: Too young for scores, is: "age + max(0, physical_shift) < races[race].adulthood / 2"}
  lifespan: {label: Typical lifespan, is: "races[race].lifespan"}

checks:
  body_below_zero: {if: age + physical_shift < 0, say: Magic cannot make anyone younger than 0.}

events:
  magical_aging:
    help: Magic makes the character older, or younger with years below 0. With no years given, it is a ghost's doing.
    asks:
      years: {default: roll(1d4) * 10}
    let:
      years_gained: max(years, -age - physical_shift)
    steps:
      - set: {physical_shift: physical_shift + years_gained}
        say: Magic changes their age by {signed(years_gained)} years
      - {if: years_gained != years, say: Nobody can be younger than a newborn}

npcs:
  old_age_kills: yes
  everyone:
    race: {Human: 64, Dwarf: 8, Elf: 5, Gnome: 4, Half-Elf: 6, Half-Orc: 4, Halfling: 9, Dragonborn: 2, Tiefling: 2, others: 5,
      Aarakocra: 0, Aasimar: 0, Bugbear: 0, Changeling: 0, Drow: 0, Firbolg: 0, Genasi: 0, Goblin: 0, Goliath: 0, Harengon: 0,
      Hobgoblin: 0, Kenku: 0, Kobold: 0, Lizardfolk: 0, Orc: 0, Tabaxi: 0, Tortle: 0, Triton: 0, Warforged: 0, Yuan-ti: 0}
    sex: pick(sex)
  children:
    Human: {Elf: Half-Elf, Half-Elf: Half-Elf, Orc: Half-Orc, Half-Orc: Half-Orc}
  childless: {Warforged: yes}
  names:
    sex: sex
    styles: {Human: plain, Dwarf: stone, Elf: sylvan, Gnome: tinker, Half-Elf: sylvan, Half-Orc: harsh, Halfling: hearth, Tiefling: ember}

rules:
  age:
    title: Age
    screen: yes
    text:
      - >-
        Choose any age that suits the character. It changes no score, though it may explain a high
        or a low one.
      - A race's lifespan is how long its people usually live.
      - "Our reading: the categories are our own, and the later ones start at a share of the lifespan."
  magic:
    title: Magical aging
    needs: [physical_shift, magical_aging]
    screen: yes
    text:
      - >-
        A ghost's Horrifying Visage ages whoever fails the save by 5 or more, by 1d4 × 10 years.
        Greater restoration undoes that, but only within 24 hours.

printed_tables:
  races: {note: "Our reading of ages that the source gives in prose. From Aarakocra on it gives none, so those are ours."}
  stages: {note: "These categories are our own."}

cards:
  races: {each: race, timeline: yes, ends_at: lifespan, note: "The categories and their ages are our reading."}
  categories: {each: category}
  age: {title: Age in play, rules: [age, magic]}

examples:
  - given: {race: Elf, age: 374, str: 8}
    expect: {category: Adult, next_at: 375, str_now: 8}
  - given: {race: Human, age: 30, physical_shift: 40}
    expect: {category: Old, next_at: ~}
  - given: {race: Goliath, age: 45}
    expect: {category: Middle Age, lifespan: 90}
  - given: {race: Half-Orc, age: 40}
    expect: {category: Middle Age, next_at: 57}
