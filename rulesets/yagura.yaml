title: Yagura
about: Body and mind age apart, and size decides much of a fight.
theme: modern
sources:
  yagura:
    name: Yagura SRD, "Character Descriptions", on the RPGnet wiki
    url: https://wiki.rpg.net
  d20:
    name: System Reference Document 3.5, "Description"
    url: https://www.d20srd.org/srd/description.htm
    credit: Figures and names by Wizards of the Coast, which does not publish or endorse this.

readings:
  - >-
    The source has no race tables. Its example fits those of the d20 SRD, so seven races come from
    there. Yagura Human follows the game's own page of September 2014, with a human's body.
  - Only one max age modifier was published, so every race starts with it.
  - Child is our name for the years before Young Adult. It has no effects.
  - >-
    As written, the death save's DC falls with age: 10 plus the modifier divided by the Venerable
    years, rounded down. The Rising variant, which is ours, divides the other way round.
  - >-
    Fragile applies to the death save. A natural 1 fails and a 20 succeeds. It takes at least one
    failure to fall ill, and whoever is still ill at the next year's end dies.
  - >-
    Leaving Venerable clears the failures and the illness. Greater restoration clears only the
    illness. Resurrection leaves the character one failure short of it, and the years spent dead
    age neither body nor mind.
  - Rejuvenation never makes anyone older. The true kind may reach Child.
  - A difference of more than five sizes counts as five.
  - Worn Out and Fragile add up, on a Fortitude save against fatigue or exhaustion.
  - The source does not sort classes into Simple, Moderate and Complex. We follow the d20 SRD.

lists:
  gift:
    skill_bonus: {label: Bonus to one skill, times: 1}
    int_checks: {label: Int skills and checks, times: 1}
    extra_skill_points: {label: Extra skill points, times: "first(level, 0)"}
  toll:
    fatigue_saves: {label: Fatigue saves, times: 1}
    fortitude_change: {label: Fortitude change, times: 1}
    hp_change: {label: HP change, times: "first(level, 0)"}

settings:
  death_dc: {label: Death DC, one_of: [As written, Rising], help: "As written, the death save gets easier with age."}

tables:
  races:
    key: Race
    help: A starting age is Young Adult plus the dice for the class.
    columns:
      adulthood: Young Adult
      simple: Simple class
      moderate: Moderate class
      complex: Complex class
      middle: Middle Aged
      old: Old
      venerable: Venerable
      modifier: Max age modifier
      size: {one_of: sizes}
      body: {one_of: bodies}
    rows:
      Human: [15, 1d4, 1d6, 2d6, 35, 53, 70, 4, Medium, Human]
      Dwarf: [40, 3d6, 5d6, 7d6, 125, 188, 250, 4, Medium, Dwarf]
      Elf: [110, 4d6, 6d6, 10d6, 175, 263, 350, 4, Medium, Elf]
      Gnome: [40, 4d6, 6d6, 9d6, 100, 150, 200, 4, Small, Gnome]
      Half-Elf: [20, 1d6, 2d6, 3d6, 62, 93, 125, 4, Medium, Half-Elf]
      Half-Orc: [14, 1d4, 1d6, 2d6, 30, 45, 60, 4, Medium, Half-Orc]
      Halfling: [20, 2d4, 3d6, 4d6, 50, 75, 100, 4, Small, Halfling]
      Yagura Human: [15, 1d8, 1d10, 2d8, 75, 118, 160, 4, Medium, Human]
  effects:
    label: Aging effects
    key: Category
    help: Bonuses follow the mind and penalties the body. Each row replaces the one before.
    columns:
      bonus: {one_of: traits}
      second_bonus: {one_of: traits}
      penalty: {one_of: traits}
      second_penalty: {one_of: traits}
    rows:
      Middle Aged: [Experienced, ~, Worn Out, ~]
      Old: [Wise, ~, Worn Out, ~]
      Venerable: [A Life of Experience, Wise, Fragile, Worn Out]
  traits:
    key: Trait
    format: signed
    columns:
      skill_bonus: One chosen skill
      int_checks: Int-based skills and ability checks
      extra_skill_points: Skill points per level
      fatigue_saves: Fortitude saves against fatigue or exhaustion
      fortitude_change: Fortitude saves
      hp_change: HP per level
    rows:
      Experienced: {skill_bonus: 2}
      Wise: {int_checks: 1}
      A Life of Experience: {extra_skill_points: 1}
      Worn Out: {fatigue_saves: -2}
      Fragile: {fortitude_change: -2, hp_change: -1}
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
  sizes:
    key: Size
    help: Typical figures, for a creature as dense as an animal. Four legs or more count as a quadruped.
    columns:
      step: Step
      height_from: {label: Height or length from, format: length}
      weight_from: {label: Weight from, format: weight}
      space: {format: length}
      tall: {label: "Reach, tall", format: length}
      long: {label: "Reach, long", format: length}
      biped: {label: "Carrying, biped", format: times}
      quadruped: {label: "Carrying, quadruped", format: times}
    rows:
      Fine: [1, ~, ~, 4, 4, 2, 1/16, 2/16]
      Diminutive: [2, 6, 1/8, 8, 8, 4, 1/8, 3/16]
      Tiny: [3, 12, 1, 15, 15, 8, 1/4, 3/8]
      Small: [4, 24, 8, 30, 30, 15, 1/2, 3/4]
      Medium: [5, 48, 60, 60, 60, 30, 1, 3/2]
      Large: [6, 96, 500, 120, 120, 60, 2, 3]
      Huge: [7, 192, 4000, 240, 240, 120, 4, 6]
      Gargantuan: [8, 384, 32000, 480, 480, 240, 8, 12]
      Colossal: [9, 768, 250000, 960, 960, 480, 16, 24]
  scaling:
    label: Fighting another size
    key: Size difference
    help: The attacker's size less the target's, so -5 is five sizes smaller. Special attacks are bull rush, grapple, overrun and trip.
    columns:
      attack: {format: signed}
      damage: Damage
      two_handed: {label: Two-handed extra, format: signed}
      special: {label: Special attacks, format: signed}
    rows:
      -5: [16, -16, ~, -64]
      -4: [8, -8, ~, -32]
      -3: [4, -4, ~, -16]
      -2: [2, -2, ~, -8]
      -1: [1, -1, ~, -4]
      0: [0, 0, ~, 0]
      1: [-1, 1d6, 2, 4]
      2: [-2, 2d6, 4, 8]
      3: [-4, 4d6, 8, 16]
      4: [-8, 8d6, 16, 32]
      5: [-16, 16d6, 32, 64]
  conditions:
    label: Conditions by size
    key: Size difference
    help: -5 is an attacker five sizes smaller. Each row holds from its number up to the next row's.
    columns: [conditions]
    rows:
      -5:
        - >-
          Attack from inside the target's space. Damage may be 0, and goes to a limb within reach,
          not to hit points. Reach a vital area, and you count as two sizes larger for a melee attack.
      -2: [Attack from inside the target's space.]
      -1: [~]
      3:
        - >-
          You have Improved Grab. You can throw most targets, with your space as the range
          increment. A 20 is no automatic hit.
      4:
        - >-
          Melee weapons make touch attacks. You have Improved Grab and Trample. You can throw most
          targets, with twice your space as the range increment. A 20 is no automatic hit.
      5:
        - >-
          Melee and ranged weapons make touch attacks. You have Improved Grab, Trample and Swallow
          Whole. You can throw most targets, with four times your space as the range increment. A
          20 is no automatic hit.

categories:
  Child: 0
  Young Adult: races[race].adulthood
  Middle Aged: races[race].middle
  Old: races[race].old
  Venerable: races[race].venerable
categories_follow: physical_age

inputs:
  race: {one_of: races, aliases: [Species, Ancestry, Kin], main: yes}
  sex: {one_of: [Male, Female], aliases: [Gender], main: yes}
  class_group: {one_of: [Simple, Moderate, Complex], default: '"Simple" if grown else blank', help: Which dice give the starting age. A child has none.}
  level: {aliases: [Lvl], type: whole, default: 1 if grown else blank, min: 0}
  con: {label: Con, aliases: [Constitution], roll: 3d6, default: 10, min: 0}
  fortitude: {aliases: [Fort], type: whole, default: con_modifier, format: signed, help: The save bonus before aging. Leave it empty to use the Con modifier.}
  physical_shift: {label: Years aged by magic, default: 0, format: signed, help: Added to the true age for the body.}
  mental_shift: {label: Years of mind aged by magic, default: 0, format: signed, help: Added to the true age for the mind.}
  ill: {default: no, help: Dying of old age.}
  starting_roll:
    label: Starting age roll
    # A child who has merely grown up is not asked for it.
    roll: starting_dice if given(class_group) or blank(age) else blank
  height_roll: {roll: height_dice}
  weight_roll: {roll: weight_dice, help: Not needed where the race has a fixed number.}
  known_height: {label: Height if known, format: length, help: In inches. It wins over the roll.}
  known_weight: {label: Weight if known, format: weight, help: In pounds. It wins over the roll.}
  size: {one_of: sizes, default: "races[race].size", help: Leave it empty to use the race's.}
  posture: {one_of: [Tall, Long]}
  legs: {one_of: [Biped, Quadruped], help: Four legs or more count as Quadruped.}
  target_size: {one_of: sizes, default: Medium, help: The size of whoever is attacked.}
  failed_saves: {type: whole, default: 0, min: 0, secret: yes, help: Failed saves against death.}

values:
  physical_age: {main: yes, is: age + physical_shift}
  mental_age: {main: yes, is: age + mental_shift}
  mental_category: {is: category_at(mental_age)}
  bonuses: {main: yes, is: 'join(", ", effects[mental_category].bonus, effects[mental_category].second_bonus)'}
  penalties: {main: yes, is: 'join(", ", effects[category].penalty, effects[category].second_penalty)'}
  <gift>:
    label: <gift.label>
    format: signed
    chart: yes
    is: >-
      blank if blank(mental_category) else <gift.times>
      * sum(traits[effects[mental_category].bonus].<gift>, traits[effects[mental_category].second_bonus].<gift>)
  <toll>:
    label: <toll.label>
    format: signed
    chart: yes
    is: >-
      blank if blank(category) else <toll.times>
      * sum(traits[effects[category].penalty].<toll>, traits[effects[category].second_penalty].<toll>)
  death_save_dc:
    label: Next death save DC
    is: >-
      blank if category != "Venerable" else
      10 + (venerable_year // races[race].modifier if death_dc == "Rising" else races[race].modifier // venerable_year)
  fatal_failures: {label: Failures until ill, is: "max(1, con_modifier)"}
  minimum_age: {label: Lowest starting age, is: "races[race].adulthood + lowest(starting_dice)"}
  starting_age: {is: "races[race].adulthood + starting_roll"}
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
  space: {format: length, is: "sizes[size].space"}
  reach: {format: length, is: 'sizes[size].tall if posture == "Tall" else sizes[size].long'}
  carrying: {label: Carrying capacity, format: times, is: 'sizes[size].biped if legs == "Biped" else sizes[size].quadruped'}
  attack_modifier: {format: signed, is: "scaling[size_gap].attack"}
  damage_modifier:
    is: >-
      join("", "+" if lowest(scaling[size_gap].damage) > 0 else "", scaling[size_gap].damage,
           " (" + signed(scaling[size_gap].two_handed) + ")")
  special_attack_modifier: {format: signed, is: "scaling[size_gap].special", help: "For bull rush, grapple, overrun and trip."}
  size_notes:
    is: >-
      join(" ", "Uses " + size + " weapons.",
           "Moves about two thirds as fast as a Medium creature." if size == "Small" else "",
           conditions[size_gap].conditions,
           "The damage modifier counts once for the weapon and once for each bonus die that is not precision damage."
           if size_gap != 0 else "",
           "The extra in brackets is for two-handed weapons only." if size_gap > 0 else "")

  grown: {working: yes, is: "blank(age) or age >= races[race].adulthood"}
  con_modifier: {working: yes, is: floor((con - 10) / 2)}
  venerable_year: {working: yes, is: "floor(physical_age - races[race].venerable) + 1"}
  size_gap: {working: yes, label: Size difference, is: "max(-5, min(5, sizes[size].step - sizes[target_size].step))"}
  starting_dice:
    working: yes
    is: >-
      races[race].simple if class_group == "Simple" else
      races[race].moderate if class_group == "Moderate" else races[race].complex
  body: {working: yes, is: "races[race].body"}
  height_dice: {working: yes, is: 'bodies[body].male_height_dice if sex == "Male" else bodies[body].female_height_dice'}
  weight_dice: {working: yes, is: 'bodies[body].male_weight_dice if sex == "Male" else bodies[body].female_weight_dice'}

checks:
  below_zero: {if: physical_age < 0 or mental_age < 0, say: Magic cannot make anyone younger than 0.}

events:
  yearly_save:
    label: Save against death
    help: At the end of each Venerable year, a Fortitude save.
    at: races[race].venerable - physical_shift + 1
    every: 1
    let:
      die: roll(d20)
      # A year ago, this save was the next one.
      failed: die == 1 or (die < 20 and die + fortitude + fortitude_change < at_age(death_save_dc, age - 1))
    steps:
      - {if: ill, dies: the illness of old age}
      - {if: failed, set: {failed_saves: failed_saves + 1}, say: "Fails a save against death ({failed_saves} so far)"}
      - {if: failed and failed_saves >= fatal_failures, set: {ill: yes}, say: Falls ill and will die within the year}
  magical_aging:
    help: The body grows older. The mind does not.
    asks:
      years: {min: 0}
    steps:
      - {set: {physical_shift: physical_shift + years}, say: "Magic ages their body by {years} years"}
  partial_rejuvenation:
    help: The body grows younger, as far as Young Adult. The mind stays. Give years or categories.
    asks: &years_or_categories
      years: {min: 0, default: 0}
      categories: {type: whole, min: 0, default: 0}
    let:
      to: max(rank("Young Adult"), rank(category) - categories)
      new_age: >-
        min(physical_age, max(start_of("Young Adult"), physical_age - years) if years > 0
                          else (start_of(to) + start_of(to + 1)) / 2)
    steps:
      - &one_of_them {if: (years > 0) == (categories > 0), refuse: "Give either years or categories, as in categories=1."}
      - {set: {physical_shift: new_age - age}, say: "Rejuvenation leaves their body at {physical_age}"}
  true_rejuvenation:
    help: Body and mind grow younger together. Give years or categories.
    asks: *years_or_categories
    let:
      to: max(1, rank(category) - categories)
      new_age: min(physical_age, max(0, physical_age - years) if years > 0 else (start_of(to) + start_of(to + 1)) / 2)
    steps:
      - *one_of_them
      - set: {physical_shift: new_age - age, mental_shift: new_age - age}
        say: Rejuvenation leaves body and mind at {physical_age}
  greater_restoration:
    help: Cures the illness of old age. The next failed save brings it back.
    steps:
      - {if: not ill, refuse: "They are not ill, so there is nothing to cure."}
      - {set: {ill: no}, say: Greater restoration cures their illness}
  resurrection:
    help: Brings back the dead. One who is Venerable is a single failed save from falling ill again.
    revives: yes
    steps:
      - set:
          ill: no
          physical_shift: physical_shift - years_dead
          mental_shift: mental_shift - years_dead
          failed_saves: fatal_failures - 1
        say: Is resurrected
after_events:
  - {if: category != "Venerable", set: {failed_saves: 0, ill: no}}

npcs:
  everyone:
    race: {Human: 64, Dwarf: 8, Elf: 5, Gnome: 4, Half-Elf: 6, Half-Orc: 4, Halfling: 9, Yagura Human: 0, others: 5}
    sex: pick(sex)
  village:
    # Only for those who have surely finished their training.
    class_group: '"Simple" if age >= races[race].adulthood + highest(races[race].simple) else blank'
  adventurers:
    class_group: pick(class_group)
    age: starting_age
  children:
    Human: {Elf: Half-Elf, Half-Elf: Half-Elf, Half-Orc: Half-Orc}
  names:
    sex: sex
    styles: {Human: plain, Dwarf: stone, Elf: sylvan, Gnome: tinker, Half-Elf: sylvan, Half-Orc: harsh, Halfling: hearth, Yagura Human: plain}

rules:
  starting_age:
    title: Starting age
    needs: [races]
    text:
      - >-
        Roll the race's dice for the class, and add the age of adulthood. Or choose an age, no lower
        than adulthood plus the number of dice.
      - >-
        Our reading: barbarians, rogues and sorcerers are Simple. Bards, fighters, paladins and
        rangers are Moderate. Clerics, druids, monks and wizards are Complex.
  three_ages:
    title: Three ages
    screen: yes
    text:
      - >-
        True age counts the years since birth, and has no effect. Physical age gives the penalties
        and mental age the bonuses. They are equal until magic parts them. A new category's traits
        replace the last one's.
      - Traits are extraordinary abilities. What they give or take per level counts for past levels too.
  death:
    title: Saves against death
    needs: [Venerable, death_dc, yearly_save, greater_restoration, resurrection]
    screen: yes
    text:
      - >-
        End each Venerable year with a Fortitude save. The DC is 10 + the race's max age modifier ÷
        the Venerable years.
      - >-
        With as many failures as their Con modifier, the character falls ill and dies within the
        year. Greater restoration cures that, until the next failure.
      - Only resurrection or true resurrection undoes death from old age, and the character stays one save from it.
      - "Our variant: a Rising DC is 10 + the years ÷ the modifier. At this table: {death_dc}."
  magic:
    title: Magical aging
    needs: [magical_aging]
    screen: yes
    text:
      - Only the body ages. Take the new category's penalties, and keep the old bonuses.
  rejuvenation:
    title: Rejuvenation
    needs: [Young Adult, partial_rejuvenation, true_rejuvenation]
    screen: yes
    text:
      - >-
        The partial kind makes only the body younger, as far as Young Adult: the penalties change
        and the bonuses stay. The rare true kind makes body and mind younger, and changes both.
      - Where no number of years is given, the new age is halfway through the new category.
  size:
    title: Size
    needs: [sizes]
    text:
      - >-
        Measure a biped's height, or a quadruped from nose to the base of the tail.
        Stone weighs far more than is listed, and gas far less.
      - Weapons must be made for the wielder's size. A Small character moves about two thirds as fast as a Medium one.
  damage:
    title: Damage and size
    needs: [scaling]
    screen: yes
    text:
      - >-
        Count the damage modifier once for the weapon, and again for each bonus die that is not
        precision damage: flaming counts, sneak attack does not. Only a two-handed weapon adds the
        figure for two hands, not a smaller one held in both hands.
  languages:
    title: Languages
    text:
      - Everyone speaks Common, and some races their own tongue too. More takes skills.

printed_tables:
  races:
    note: >-
      A starting age is Young Adult plus the dice for the class. Our reading: all but Yagura Human
      come from the d20 SRD, and share the one modifier that was published.
  bodies: {key: Race}
  sizes:
    columns:
      step: {hidden: yes}
      height_from: {label: Height or length, band: yes}
      weight_from: {label: Weight, band: yes}
  scaling:
    key: Sizes
    note: By how many sizes the attacker is smaller or larger. Special attacks are bull rush, grapple, overrun and trip.
    columns: {attack: {}, damage: {signed: yes}, two_handed: {label: Two hands}}
    names: {-5: 5 smaller, -4: 4 smaller, -3: 3 smaller, -2: 2 smaller, -1: 1 smaller, 0: The same,
            1: 1 larger, 2: 2 larger, 3: 3 larger, 4: 4 larger, 5: 5 larger}
  conditions:
    key: Attacker is
    note: ""
    names: {-5: 3–5 sizes smaller, -2: 2 sizes smaller, -1: 1 smaller to 2 larger,
            3: 3 sizes larger, 4: 4 sizes larger, 5: 5 sizes larger}

cards:
  races: {each: race, timeline: yes, odds: [starting_age by class_group]}
  categories: {each: category}
  traits: {tables: [traits], rules: [three_ages]}
  starting: {title: A new character, rules: [starting_age, languages]}
  magic: {title: Magic and age, rules: [magic, rejuvenation]}
  death: {title: The end of life, rules: [death]}
  bodies: {title: Height and weight, tables: [bodies]}
  sizes: {tables: [sizes], rules: [size]}
  scaling: {title: Fighting another size, tables: [scaling]}
  conditions: {title: Conditions by size, tables: [conditions], rules: [damage]}
  characters:
    each: character
    show: [physical_age, mental_age, bonuses, penalties, skill_bonus, int_checks, extra_skill_points,
           fatigue_saves, fortitude_change, hp_change, death_save_dc]

examples:
  - given: {race: Human, age: 55, level: 4}
    expect: {category: Old, skill_bonus: 0, int_checks: 1, fatigue_saves: -2, hp_change: 0, death_save_dc: ~}
  - given: {race: Human, age: 40, physical_shift: 30, level: 4, con: 16}
    expect: {category: Venerable, mental_category: Middle Aged, skill_bonus: 2, extra_skill_points: 0, fortitude_change: -2, hp_change: -4, death_save_dc: 14, fatal_failures: 3}
  - given: {race: Human, age: 79}
    expect: {death_save_dc: 10}
  - given: {race: Human, age: 79, death_dc: Rising}
    expect: {death_save_dc: 12}
  - given: {race: Elf, age: 120, class_group: Complex, starting_roll: 35, sex: Female, height_roll: 7, weight_roll: 3}
    expect: {minimum_age: 120, starting_age: 145, height: 60, weight: 101}
  - given: {race: Halfling, age: 30, target_size: Huge}
    expect: {space: 30, reach: 30, carrying: 0.5, attack_modifier: 4, special_attack_modifier: -16}
  - given: {age: 30, size: Colossal, posture: Long, legs: Quadruped, target_size: Tiny}
    expect: {reach: 480, carrying: 24, attack_modifier: -16, special_attack_modifier: 64}
  - given: {age: 30, size: Huge}
    expect: {damage_modifier: "+2d6 (+4)"}
  - given: {race: Gnome, age: 50, target_size: Huge, height_roll: 5}
    expect: {damage_modifier: "-4", height: 41, weight: 45}
