title: Starfinder (first edition)
about: Each species' age of maturity, and a rolled maximum age. Age changes no score.
theme: scifi
sources:
  starfinder:
    name: Starfinder Core Rulebook and Alien Archive
    credit: Figures and names by Paizo, which does not publish or endorse this.

readings:
  - A character dies during the year after their maximum age. We take that year's end.
  - >-
    The categories are our own. Middle Age starts at half the years to which the dice of the
    maximum age are added, and Old at three quarters.
  - Androids are made fully grown, never age, and have no children. Most choose renewal after about a century, which is the GM's to record.
  - Years aged by magic is our addition. It moves the category and the age of death.

tables:
  species:
    key: Species
    help: Maximum age is the base plus its dice.
    columns: {maturity: Mature, base: Maximum age base, max_dice: Maximum age dice}
    rows:
      Human: [18, 80, 2d20]
      Android: [0, ~, ~]
      Kasatha: [25, 100, 2d20]
      Lashunta: [20, 80, 2d20]
      Shirren: [5, 50, 1d20]
      Vesk: [16, 70, 1d20]
      Ysoki: [10, 60, 1d20]
      Dwarf: [40, 250, 2d100]
      Elf: [100, 350, 4d100]
      Gnome: [40, 200, 3d100]
      Half-Elf: [20, 125, 3d20]
      Half-Orc: [14, 60, 2d10]
      Halfling: [20, 100, 5d20]
      Nuar: [13, 90, 2d20]
      Skittermander: [6, 60, 2d20]
      Space Goblin: [7, 40, 1d20]
  stages:
    label: Later life
    key: Category
    columns: {share: {label: Share of the base, format: fraction}}
    rows: {Middle Age: 1/2, Old: 3/4}

categories:
  Child: 0
  Adult: species[species].maturity
  Middle Age: floor(species[species].base * stages["Middle Age"].share)
  Old: floor(species[species].base * stages["Old"].share)
categories_follow: age + physical_shift

inputs:
  species: {one_of: species, aliases: [Race, Ancestry], main: yes}
  sex: {one_of: [Male, Female], aliases: [Gender], main: yes}
  physical_shift: {label: Years aged by magic, default: 0, format: signed, help: Below 0 for one made younger.}
  max_age_roll: {label: Maximum age roll, roll: "species[species].max_dice", secret: yes}

values:
  max_age_base: {label: Maximum age base, working: yes, is: "species[species].base"}
  max_age: {label: Maximum age, is: max_age_base + max_age_roll}
  dies_at: {label: Dies at age, is: max_age + 1 - physical_shift}

checks:
  body_below_zero: {if: age + physical_shift < 0, say: Magic cannot make anyone younger than 0.}

events:
  magical_aging:
    help: Magic makes the body older, or younger with years below 0.
    asks:
      years: {}
    let:
      years_gained: max(years, -age - physical_shift)
    steps:
      - set: {physical_shift: physical_shift + years_gained}
        say: Magic changes their body's age by {signed(years_gained)} years
      - {if: years_gained != years, say: Nobody can be younger than a newborn}

npcs:
  everyone:
    species: {Human: 46, Android: 8, Kasatha: 7, Lashunta: 9, Shirren: 7, Vesk: 7, Ysoki: 9, others: 1}
    sex: pick(sex)
  children:
    Human: {Elf: Half-Elf, Half-Elf: Half-Elf, Half-Orc: Half-Orc}
  childless: {Android: yes}
  people: {set: scifi}
  names:
    sex: sex

rules:
  age:
    title: Age
    screen: yes
    text:
      - A character is an adult from their species' age of maturity. Age changes no score.
      - "Our reading: the categories are our own, and the later ones start at a share of the maximum age's base."
  death:
    title: Maximum age
    needs: [max_age]
    screen: yes
    text:
      - Roll the species' dice and add its base. An android has no maximum age.
      - "Our reading: the GM rolls in secret, and the character dies in the year after they reach it."
  magic:
    title: Magical aging
    needs: [magical_aging]
    screen: yes
    text:
      - "Our addition: years gained or lost by magic move the category and the age of death."

printed_tables:
  stages: {note: These categories are our own.}

cards:
  species: {each: species, timeline: yes, ends_at: max_age, show: [max_age_base], note: The later categories are our own.}
  age: {title: Age in play, rules: [age, death, magic]}

examples:
  - given: {species: Shirren, age: 5, max_age_roll: 12}
    expect: {category: Adult, next_at: 25, max_age: 62}
  - given: {species: Kasatha, age: 75, max_age_roll: 40}
    expect: {category: Old, max_age: 140, dies_at: 141}
  - given: {species: Android, age: 0}
    expect: {category: Adult, max_age: ~, problem: ~}
