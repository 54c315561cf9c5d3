extends: d20
title: Pathfinder (first edition)
about: The d20 ages for 37 races, with rules for young characters.
sources:
  pathfinder:
    name: Pathfinder Roleplaying Game Core Rulebook, Advanced Race Guide and Ultimate Campaign
    credit: Figures and names by Paizo, which does not publish or endorse this.

readings:
  - >-
    Printings disagree on the ages of aasimar, dhampirs and tieflings. We follow the first, in which
    they are long-lived. Generated people are of those races only when you ask for them.
  - Where a race has no published age for Youth, it is half of adulthood.
  - Changelings are all female.

tables:
  races:
    columns:
      simple: Intuitive class
      moderate: Self-taught class
      complex: Trained class
      youth: Youth
    rows:
      Human: {youth: 8}
      Dwarf: {youth: 20}
      Elf: {youth: 55}
      Gnome: {youth: 20}
      Half-Elf: {youth: 10}
      Half-Orc: {youth: 7}
      Halfling: {youth: 10}
      Aasimar: [60, 4d6, 6d6, 8d6, 150, 200, 250, 6d100, Aasimar, ~]
      Catfolk: [15, 1d4, 1d6, 2d6, 35, 53, 70, 2d20, Catfolk, ~]
      Dhampir: [110, 4d6, 6d6, 10d6, 175, 263, 350, 4d100, Dhampir, ~]
      Drow: [110, 4d6, 6d6, 10d6, 175, 263, 350, 4d100, Drow, ~]
      Fetchling: [20, 1d6, 2d6, 3d6, 62, 93, 125, 3d20, Fetchling, ~]
      Goblin: [12, 1d4, 1d6, 2d6, 20, 30, 40, 1d20, Goblin, ~]
      Hobgoblin: [14, 1d4, 1d6, 2d6, 30, 45, 60, 2d10, Hobgoblin, ~]
      Ifrit: [60, 4d6, 6d6, 8d6, 150, 200, 250, 6d100, Ifrit, ~]
      Kobold: [12, 1d4, 1d6, 2d6, 20, 30, 40, 1d20, Kobold, ~]
      Orc: [12, 1d4, 1d6, 2d6, 20, 30, 40, 1d20, Orc, ~]
      Oread: [60, 4d6, 6d6, 8d6, 150, 200, 250, 6d100, Oread, ~]
      Ratfolk: [12, 1d4, 1d6, 2d6, 20, 30, 40, 1d20, Ratfolk, ~]
      Sylph: [60, 4d6, 6d6, 8d6, 150, 200, 250, 6d100, Sylph, ~]
      Tengu: [15, 1d4, 1d6, 2d6, 35, 53, 70, 2d20, Tengu, ~]
      Tiefling: [60, 4d6, 6d6, 8d6, 150, 200, 250, 6d100, Tiefling, ~]
      Undine: [60, 4d6, 6d6, 8d6, 150, 200, 250, 6d100, Undine, ~]
      Changeling: [15, 1d4, 1d6, 2d6, 35, 53, 70, 2d20, Changeling, ~]
      Duergar: [40, 3d6, 5d6, 7d6, 125, 188, 250, 2d100, Duergar, ~]
      Gillman: [20, 1d6, 2d6, 3d6, 62, 93, 125, 3d20, Gillman, ~]
      Grippli: [12, 1d4, 1d6, 2d6, 20, 30, 40, 1d20, Grippli, ~]
      Kitsune: [15, 1d4, 1d6, 2d6, 32, 50, 65, 3d12, Kitsune, ~]
      Merfolk: [15, 1d4, 1d6, 2d6, 35, 53, 70, 2d20, Merfolk, ~]
      Nagaji: [20, 1d6, 2d6, 3d6, 60, 90, 120, 3d20, Nagaji, ~]
      Samsaran: [60, 4d6, 6d6, 8d6, 150, 200, 250, 6d100, Samsaran, ~]
      Strix: [12, 1d4, 1d6, 2d6, 20, 30, 40, 1d20, Strix, ~]
      Suli: [15, 1d4, 1d6, 2d6, 35, 53, 70, 2d20, Suli, ~]
      Svirfneblin: [40, 4d6, 6d6, 9d6, 100, 150, 200, 3d100, Svirfneblin, ~]
      Vanara: [14, 1d4, 1d6, 2d6, 30, 45, 60, 2d10, Vanara, ~]
      Vishkanya: [15, 1d4, 1d6, 2d6, 35, 53, 70, 2d20, Vishkanya, ~]
      Wayang: [40, 4d6, 5d6, 6d6, 100, 150, 200, 1d100, Wayang, ~]
  effects:
    Youth: [-2, 2, -2, 0, -2, 0]
  classes:
    columns: {group: {one_of: [Intuitive, Self-taught, Trained]}}
    rows:
      Alchemist: [Trained]
      Barbarian: [Intuitive]
      Bard: [Self-taught]
      Cavalier: [Self-taught]
      Cleric: [Trained]
      Druid: [Trained]
      Fighter: [Self-taught]
      Gunslinger: [Self-taught]
      Inquisitor: [Trained]
      Magus: [Trained]
      Monk: [Trained]
      Oracle: [Intuitive]
      Paladin: [Self-taught]
      Ranger: [Self-taught]
      Rogue: [Intuitive]
      Sorcerer: [Intuitive]
      Summoner: [Self-taught]
      Witch: [Self-taught]
      Wizard: [Trained]
  bodies:
    help: The height roll adds inches. That same roll, times the multiplier, adds pounds.
    columns:
      male_weight_dice: Male multiplier
      female_weight_dice: Female multiplier
    rows:
      Dwarf: [45, 2d4, 150, 7, 43, 2d4, 120, 7]
      Elf: [64, 2d8, 100, 3, 64, 2d6, 90, 3]
      Gnome: [36, 2d4, 35, 1, 34, 2d4, 30, 1]
      Half-Elf: [62, 2d8, 110, 5, 60, 2d8, 90, 5]
      Half-Orc: [58, 2d12, 150, 7, 53, 2d12, 110, 7]
      Halfling: [32, 2d4, 30, 1, 30, 2d4, 25, 1]
      Human: [58, 2d10, 120, 5, 53, 2d10, 85, 5]
      Aasimar: [62, 2d8, 110, 5, 60, 2d8, 90, 5]
      Catfolk: [58, 2d8, 120, 5, 53, 2d8, 85, 5]
      Dhampir: [58, 2d10, 120, 5, 53, 2d10, 85, 5]
      Drow: [64, 2d6, 90, 3, 64, 2d8, 100, 3]
      Fetchling: [64, 2d6, 90, 3, 62, 2d6, 80, 3]
      Goblin: [32, 2d4, 30, 1, 30, 2d4, 25, 1]
      Hobgoblin: [50, 2d8, 165, 5, 48, 2d8, 145, 5]
      Ifrit: [62, 2d8, 110, 5, 60, 2d8, 90, 5]
      Kobold: [30, 2d4, 25, 1, 28, 2d4, 20, 1]
      Orc: [61, 2d12, 160, 7, 57, 2d12, 120, 7]
      Oread: [48, 2d6, 150, 7, 45, 2d6, 120, 7]
      Ratfolk: [43, 2d4, 65, 3, 40, 2d4, 50, 3]
      Sylph: [62, 2d8, 110, 5, 60, 2d8, 90, 5]
      Tengu: [48, 2d6, 65, 3, 46, 2d6, 55, 3]
      Tiefling: [58, 2d10, 120, 5, 53, 2d10, 85, 5]
      Undine: [58, 2d10, 120, 5, 53, 2d10, 85, 5]
      Changeling: [~, ~, ~, ~, 50, 2d4, 85, 5]
      Duergar: [45, 2d4, 150, 7, 43, 2d4, 120, 7]
      Gillman: [58, 2d10, 120, 5, 53, 2d10, 85, 5]
      Grippli: [19, 2d4, 25, 1, 17, 2d4, 20, 1]
      Kitsune: [58, 2d8, 100, 5, 53, 2d8, 85, 5]
      Merfolk: [70, 2d10, 145, 5, 68, 2d10, 135, 5]
      Nagaji: [69, 2d10, 180, 7, 66, 2d10, 160, 7]
      Samsaran: [64, 2d8, 110, 5, 66, 2d8, 110, 5]
      Strix: [64, 2d8, 125, 5, 62, 2d8, 115, 5]
      Suli: [58, 2d10, 120, 5, 53, 2d10, 85, 5]
      Svirfneblin: [36, 2d4, 35, 1, 34, 2d4, 30, 1]
      Vanara: [56, 2d8, 105, 5, 50, 2d8, 90, 5]
      Vishkanya: [63, 2d8, 85, 5, 61, 2d8, 75, 5]
      Wayang: [36, 2d4, 35, 1, 34, 2d4, 30, 1]

categories:
  Youth: {at: "first(races[race].youth, races[race].adulthood / 2)", after: Child}

inputs:
  sex: {default: '"Female" if all_female else "Male"'}
  weight_roll: remove

values:
  weight: >-
    first(known_weight,
    (bodies[body].male_weight + height_roll * bodies[body].male_weight_dice) if sex == "Male" else
    (bodies[body].female_weight + height_roll * bodies[body].female_weight_dice))
  weight_dice: remove
  starting_dice: >-
    races[race].simple if classes[class].group == "Intuitive" else
    races[race].moderate if classes[class].group == "Self-taught" else
    races[race].complex if classes[class].group == "Trained" else blank
  all_female: {working: yes, is: "blank(bodies[body].male_height) and not blank(bodies[body].female_height)"}

checks:
  no_males: {if: all_female and sex == "Male", say: "Every {race} is female."}

npcs:
  everyone:
    race: {Aasimar: 0, Dhampir: 0, Tiefling: 0, others: 1/2}
    sex: '"Female" if all_female else pick(sex)'
  children:
    Human: {Orc: Half-Orc}
  best_scores:
    class:
      Alchemist: [int, dex]
      Cavalier: [str, con, cha]
      Gunslinger: [dex, wis]
      Inquisitor: [wis, str]
      Magus: [int, str]
      Oracle: [cha, con]
      Summoner: [cha, con]
      Witch: [int, dex]

rules:
  bodies:
    needs: [bodies]
    screen: yes
    text:
      - >-
        Add the height roll, in inches, to the base height. Multiply that same roll by the race's
        multiplier, and add the result, in pounds, to the base weight.
  youth:
    title: Young characters
    needs: [Youth]
    screen: yes
    text:
      - >-
        A Youth takes that category's effects until adulthood, and then has their adult scores.
        Only NPC classes are open to a Youth.
      - "Our reading: where a race has no age for Youth, use half of adulthood."

printed_tables:
  races:
    columns: {youth: {}}
  classes: {note: "Which dice give the starting age. For a class that is not here, take the group of the class that is most like it."}

cards:
  old_age: {rules: [effects, death]}
  youth: {title: Youth and magic, rules: [youth, magic]}

examples:
  - given: {race: Human, age: 8, str: 12, dex: 12, wis: 12}
    expect: {category: Youth, str_now: 10, dex_now: 14, wis_now: 10, next_at: 15}
  - given: {race: Goblin, age: 5}
    expect: {category: Child, next_at: 6}
  - given: {race: Kitsune, age: 50, class: Witch, starting_roll: 4, max_age_roll: 20}
    expect: {category: Old, starting_age: 19, max_age: 85}
  - given: {race: Dwarf, age: 50, height_roll: 5}
    expect: {height: 50, weight: 185}
  - given: {race: Tiefling, age: 150, max_age_roll: 300}
    expect: {category: Middle Age, max_age: 550}
  - given: {race: Changeling, age: 20, height_roll: 4}
    expect: {sex: Female, height: 54, weight: 105}
