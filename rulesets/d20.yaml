title: d20 (3.5)
about: Seven races whose bodies weaken, and whose minds sharpen, in three steps.
theme: tome
sources:
  d20:
    name: System Reference Document 3.5, "Description"
    url: https://www.d20srd.org/srd/description.htm
    credit: Figures and names by Wizards of the Coast, which does not publish or endorse this.

readings:
  - The source has no rules for children, so Child is our own category, and changes no score.
  - A child under half the age of adulthood has no scores yet, unless you give Child an effect on Str.
  - A character dies during the year after their maximum age. We take that year's end.
  - >-
    Years aged by magic is our addition. Str, Dex, Con and the category follow the body; Int, Wis
    and Cha follow the true age.

lists:
  physical:
    str: {short: Str, long: Strength}
    dex: {short: Dex, long: Dexterity}
    con: {short: Con, long: Constitution}
  mental:
    int: {short: Int, long: Intelligence}
    wis: {short: Wis, long: Wisdom}
    cha: {short: Cha, long: Charisma}

tables:
  races:
    key: Race
    help: A starting age is adulthood plus the dice for the class. Maximum age is Venerable plus its dice.
    columns:
      adulthood: Adult
      simple: Simple class
      moderate: Moderate class
      complex: Complex class
      middle: Middle Age
      old: Old
      venerable: Venerable
      max_dice: Maximum age dice
      body: {one_of: bodies}
    rows:
      Human: [15, 1d4, 1d6, 2d6, 35, 53, 70, 2d20, Human]
      Dwarf: [40, 3d6, 5d6, 7d6, 125, 188, 250, 2d100, Dwarf]
      Elf: [110, 4d6, 6d6, 10d6, 175, 263, 350, 4d100, Elf]
      Gnome: [40, 4d6, 6d6, 9d6, 100, 150, 200, 3d100, Gnome]
      Half-Elf: [20, 1d6, 2d6, 3d6, 62, 93, 125, 3d20, Half-Elf]
      Half-Orc: [14, 1d4, 1d6, 2d6, 30, 45, 60, 2d10, Half-Orc]
      Halfling: [20, 2d4, 3d6, 4d6, 50, 75, 100, 5d20, Halfling]
  effects:
    label: Aging effects
    key: Category
    help: Added to the adult score. Each row is the total, not one more step.
    format: signed
    empty: 0
    columns: {str: Str, dex: Dex, con: Con, int: Int, wis: Wis, cha: Cha}
    rows:
      Middle Age: [-1, -1, -1, 1, 1, 1]
      Old: [-3, -3, -3, 2, 2, 2]
      Venerable: [-6, -6, -6, 3, 3, 3]
  classes:
    key: Class
    help: Which dice give the starting age.
    columns: {group: {one_of: [Simple, Moderate, Complex]}}
    rows:
      Barbarian: [Simple]
      Bard: [Moderate]
      Cleric: [Complex]
      Druid: [Complex]
      Fighter: [Moderate]
      Monk: [Complex]
      Paladin: [Moderate]
      Ranger: [Moderate]
      Rogue: [Simple]
      Sorcerer: [Simple]
      Wizard: [Complex]
  bodies:
    label: Height and weight
    key: Body
    help: The height roll adds inches. That same roll, times the weight roll, adds pounds.
    columns:
      male_height: {label: Male height, format: length}
      male_height_dice: Male height roll
      male_weight: {label: Male weight, format: weight}
      male_weight_dice: Male weight roll
      female_height: {label: Female height, format: length}
      female_height_dice: Female height roll
      female_weight: {label: Female weight, format: weight}
      female_weight_dice: Female weight roll
    rows:
      Human: [58, 2d10, 120, 2d4, 53, 2d10, 85, 2d4]
      Dwarf: [45, 2d4, 130, 2d6, 43, 2d4, 100, 2d6]
      Elf: [53, 2d6, 85, 1d6, 53, 2d6, 80, 1d6]
      Gnome: [36, 2d4, 40, 1, 34, 2d4, 35, 1]
      Half-Elf: [55, 2d8, 100, 2d4, 53, 2d8, 80, 2d4]
      Half-Orc: [58, 2d12, 150, 2d6, 53, 2d12, 110, 2d6]
      Halfling: [32, 2d4, 30, 1, 30, 2d4, 25, 1]

categories:
  Child: 0
  Adult: races[race].adulthood
  Middle Age: races[race].middle
  Old: races[race].old
  Venerable: races[race].venerable
categories_follow: age + physical_shift

inputs:
  race: {one_of: races, aliases: [Species, Ancestry, Kin], main: yes}
  sex: {one_of: [Male, Female], aliases: [Gender], main: yes}
  class: {one_of: classes, default: blank, main: yes}
  <physical>: {label: Adult <physical.short>, aliases: [<physical.long>], roll: 3d6, default: 10, min: 0}
  <mental>: {label: Adult <mental.short>, aliases: [<mental.long>], roll: 3d6, default: 10, min: 0}
  physical_shift: {label: Years aged by magic, default: 0, format: signed, help: Below 0 for one made younger.}
  starting_roll: {label: Starting age roll, roll: starting_dice}
  height_roll: {roll: height_dice}
  weight_roll: {roll: weight_dice, help: Not needed where the race has a fixed number.}
  known_height: {label: Height if known, format: length, help: In inches. It wins over the roll.}
  known_weight: {label: Weight if known, format: weight, help: In pounds. It wins over the roll.}
  max_age_roll: {label: Maximum age roll, roll: "races[race].max_dice", secret: yes}

values:
  <physical>_now:
    label: <physical.short> now
    changes: <physical>
    main: yes
    modifier: (<physical>_now - 10) // 2
    is: blank if too_young else max(1, <physical> + effects[category].<physical>)
  <mental>_now:
    label: <mental.short> now
    changes: <mental>
    by: true_category
    main: yes
    modifier: (<mental>_now - 10) // 2
    is: blank if too_young else max(1, <mental> + effects[true_category].<mental>)
  starting_age: {is: "blank if blank(class) else races[race].adulthood + starting_roll"}
  height:
    label: Adult height
    format: length
    is: first(known_height, (bodies[body].male_height if sex == "Male" else bodies[body].female_height) + height_roll)
  weight:
    label: Adult weight
    format: weight
    is: >-
      first(known_weight, (bodies[body].male_weight if sex == "Male" else bodies[body].female_weight) + height_roll
      * (lowest(weight_dice) if lowest(weight_dice) == highest(weight_dice) else weight_roll))
  max_age: {label: Maximum age, is: "races[race].venerable + max_age_roll"}
  dies_at: {label: Dies at age, is: max_age + 1 - physical_shift}

  too_young:
    working: yes
    label: Too young for scores
    is: age + max(0, physical_shift) < races[race].adulthood / 2 and effects[category].str == 0
  true_category: {working: yes, label: Category by true age, is: category_at(age)}
  starting_dice:
    working: yes
    is: >-
      races[race].simple if classes[class].group == "Simple" else
      races[race].moderate if classes[class].group == "Moderate" else
      races[race].complex if classes[class].group == "Complex" else blank
  body: {working: yes, is: "races[race].body"}
  height_dice: {working: yes, is: 'bodies[body].male_height_dice if sex == "Male" else bodies[body].female_height_dice'}
  weight_dice: {working: yes, is: 'bodies[body].male_weight_dice if sex == "Male" else bodies[body].female_weight_dice'}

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
    race: {Human: 64, Dwarf: 8, Elf: 5, Gnome: 4, Half-Elf: 6, Half-Orc: 4, Halfling: 9, others: 5}
    sex: pick(sex)
  village:
    # One in ten of those old enough to have finished any training.
    class: pick(class) if age >= races[race].adulthood + highest(races[race].complex) and roll(d10) == 1 else blank
  adventurers:
    class: pick(class)
    age: starting_age
  best_scores:
    class:
      Barbarian: [str, con, dex]
      Bard: [cha, dex]
      Cleric: [wis, con]
      Druid: [wis, con]
      Fighter: [str, con, dex]
      Monk: [wis, dex, str]
      Paladin: [cha, str, con]
      Ranger: [dex, str, wis]
      Rogue: [dex, int]
      Sorcerer: [cha, dex]
      Wizard: [int, dex]
  children:
    Human: {Elf: Half-Elf, Half-Elf: Half-Elf, Half-Orc: Half-Orc}
  names:
    sex: sex
    styles: {Human: plain, Dwarf: stone, Elf: sylvan, Gnome: tinker, Half-Elf: sylvan, Half-Orc: harsh, Halfling: hearth}

rules:
  starting_age:
    title: Starting age
    needs: [races, classes]
    screen: yes
    text:
      - >-
        Find the class's group, roll the race's dice for that group, and add the age of adulthood.
        Or choose an age, no lower than the dice could give.
  effects:
    title: Growing old
    needs: [effects]
    screen: yes
    text:
      - >-
        Add the category's effects to the adult scores. They replace those of the category before.
        Age takes no score below 1.
  death:
    title: Maximum age
    needs: [Venerable, max_age]
    screen: yes
    text:
      - >-
        When a character becomes Venerable, the GM rolls the race's dice in secret and adds that
        category's start age. This is their maximum age. They die of old age in the year after they
        reach it.
  bodies:
    title: Height and weight
    needs: [bodies, weight_roll]
    text:
      - >-
        Add the height roll, in inches, to the base height. Multiply that same roll by the weight
        roll, and add the result, in pounds, to the base weight.
  magic:
    title: Magical aging
    needs: [magical_aging]
    screen: yes
    text:
      - "Our addition: years gained or lost by magic move Str, Dex, Con and the category. Int, Wis and Cha follow the true age."

printed_tables:
  bodies: {key: Race}

cards:
  races: {each: race, timeline: yes, ends_at: max_age}
  categories: {each: category}
  classes: {title: Starting age, tables: [classes], rules: [starting_age]}
  old_age: {title: Age and death, rules: [effects, death, magic]}
  bodies: {title: Height and weight, tables: [bodies], rules: [bodies]}
  characters: {each: character, show: [height, weight]}

examples:
  - given: {race: Human, age: 53, str: 3, int: 14, max_age_roll: 22}
    expect: {category: Old, str_now: 1, int_now: 16, max_age: 92, dies_at: 93}
  - given: {race: Human, age: 30, physical_shift: 40, max_age_roll: 22}
    expect: {category: Venerable, str_now: 4, int_now: 10, dies_at: 53}
