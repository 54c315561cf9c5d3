title: Pathfinder (second edition)
about: Each ancestry's adulthood and lifespan. Age changes no attribute.
theme: tome
sources:
  pathfinder2:
    name: Pathfinder Core Rulebook (second edition) and Advanced Player's Guide
    credit: Figures and names by Paizo, which does not publish or endorse this.

readings:
  - Nobody dies of age in the source. We let people die when very old, most of them shortly before the lifespan.
  - The categories are our own. Middle Age starts at half the lifespan, and Old at three quarters.
  - Goblins are adults at 7 or 8, and we take 8. Leshies are spirits, who are grown at once, never age, and have no children.
  - >-
    The ages of catfolk, half-orcs, hobgoblins, kobolds, ratfolk and tengu are our own, as is a
    half-elf's adulthood. Another versatile heritage ages as its ancestry does, and we take
    an aasimar or a tiefling to be born of humans.
  - Years aged by magic is our addition. It moves the category.

tables:
  ancestries:
    key: Ancestry
    columns: {adulthood: Adult, lifespan: Lifespan}
    rows:
      Human: [15, 90]
      Dwarf: [25, 350]
      Elf: [20, 600]
      Gnome: [18, 400]
      Goblin: [8, 50]
      Halfling: [20, 150]
      Leshy: [0, ~]
      Orc: [17, 60]
      Half-Elf: [18, 150]
      Half-Orc: [15, 70]
      Catfolk: [15, 70]
      Hobgoblin: [14, 70]
      Kobold: [12, 60]
      Lizardfolk: [15, 120]
      Ratfolk: [12, 60]
      Tengu: [15, 80]
      Aasimar: {like: Human}
      Tiefling: {like: Human}
  stages:
    label: Later life
    key: Category
    columns: {share: {label: Share of lifespan, format: fraction}}
    rows: {Middle Age: 1/2, Old: 3/4}

categories:
  Child: 0
  Adult: ancestries[ancestry].adulthood
  Middle Age: floor(lifespan * stages["Middle Age"].share)
  Old: floor(lifespan * stages["Old"].share)
categories_follow: age + physical_shift

inputs:
  ancestry: {one_of: ancestries, aliases: [Race, Species, Kin], main: yes}
  sex: {one_of: [Male, Female], aliases: [Gender], main: yes}
  physical_shift: {label: Years aged by magic, default: 0, format: signed, help: Below 0 for one made younger.}

values:
  lifespan: {label: Typical lifespan, is: "ancestries[ancestry].lifespan"}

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
  old_age_kills: yes
  everyone:
    ancestry: {Human: 60, Dwarf: 8, Elf: 5, Gnome: 4, Goblin: 3, Halfling: 9, Leshy: 0, Orc: 2, Half-Elf: 4, Half-Orc: 2,
      Aasimar: 0, Tiefling: 0, others: 1/2}
    sex: pick(sex)
  adventurers:
    ancestry: {Human: 4, others: 1}
  children:
    Human: {Elf: Half-Elf, Half-Elf: Half-Elf, Orc: Half-Orc, Half-Orc: Half-Orc}
  childless: {Leshy: yes}
  names:
    sex: sex
    styles: {Human: plain, Dwarf: stone, Elf: sylvan, Gnome: tinker, Halfling: hearth, Leshy: sylvan, Half-Elf: sylvan, Half-Orc: harsh}

rules:
  age:
    title: Age
    screen: yes
    text:
      - Choose any age that suits the character. It changes no attribute.
      - >-
        Adulthood is that of the body. Other elves think an elf young until about 100, and a dwarf
        comes of age by the rites of their clan.
      - A lifespan is how long an ancestry's people can usually live. Few goblins get past 20.
      - "Our reading: the categories are our own, and the later ones start at a share of the lifespan."
  magic:
    title: Magical aging
    needs: [magical_aging]
    screen: yes
    text:
      - "Our addition: years gained or lost by magic move the category, and leave the true age as it is."

printed_tables:
  ancestries: {note: "Our reading of ages that the source gives in prose."}
  stages: {note: These categories are our own.}

cards:
  ancestries: {each: ancestry, timeline: yes, ends_at: lifespan, note: The categories and their ages are our reading.}
  age: {title: Age in play, rules: [age, magic]}

examples:
  - given: {ancestry: Elf, age: 20}
    expect: {category: Adult, next_at: 300, lifespan: 600}
  - given: {ancestry: Dwarf, age: 24}
    expect: {category: Child, next_at: 25}
  - given: {ancestry: Goblin, age: 20, physical_shift: 17}
    expect: {category: Old}
  - given: {ancestry: Leshy, age: 900}
    expect: {category: Adult, next_at: ~}
