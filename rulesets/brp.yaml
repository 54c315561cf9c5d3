title: Basic Roleplaying
about: From 41 on, each year's roll may wear down the body, until a characteristic gives out.
theme: modern
sources:
  brp:
    name: "Basic Roleplaying: Universal Game Engine"
    url: https://www.chaosium.com
    credit: Figures and names by Chaosium, which does not publish or endorse this.

readings:
  - A child under half the age of adulthood has no scores yet.
  - The source has no categories. Ours start at 18, and where its aging rules do, at 41, 50 and 80.
  - >-
    Generated characters have made every yearly roll since 41, so they do not also take the losses
    of an older starting character. Apply those to a character whom you make old.
  - Those losses are the player's to place. When they are applied, we place them at random.
  - EDU rises every ten years from the rolled starting age, for everyone.
  - We leave out the characteristics that a character loses for starting young.

lists:
  failing:
    str: {short: STR, long: Strength}
    con: {short: CON, long: Constitution}
    dex: {short: DEX, long: Dexterity}
    cha: {short: CHA, long: Charisma}
  steady:
    siz: {short: SIZ, long: Size, dice: 2d6+6, usual: 13}
    int: {short: INT, long: Intelligence, dice: 2d6+6, usual: 13}
    pow: {short: POW, long: Power, dice: 3d6, usual: 10}
    edu: {short: EDU, long: Education, dice: 2d6+6, usual: 13}

settings:
  power_level: {one_of: levels, help: It sets the skill points that age gives or costs.}

tables:
  ages:
    key: Category
    columns: {from: Starts at}
    rows: {Adult: 18, Aging: 41, Old: 50, Very Old: 80}
  losses:
    label: Yearly aging roll
    key: 2d6
    columns: {points: Points at risk}
    rows:
      2, 12: 4
      3, 11: 3
      4, 10: 2
      5, 9: 1
      6-8: 0
  targets:
    label: Where a point is lost
    key: 1d10
    columns: {score: {label: Characteristic, one_of: [STR, CON, DEX, CHA, None]}}
    rows: {1-2: STR, 3-4: CON, 5-6: DEX, 7-8: CHA, 9-10: None}
  levels:
    label: Skill points
    key: Power level
    help: Gained for each full ten years past the starting age, and lost for each year under 18.
    columns: {points: Points}
    rows: {Normal: 10, Heroic: 20, Epic: 30, Superhuman: 40}

categories:
  Child: 0
  Adult: ages["Adult"].from
  Aging: ages["Aging"].from
  Old: ages["Old"].from
  Very Old: ages["Very Old"].from

inputs:
  sex: {one_of: [Male, Female], aliases: [Gender], main: yes}
  <failing>: {label: Adult <failing.short>, aliases: [<failing.long>], roll: 3d6, default: 10, min: 0}
  <steady>: {label: Adult <steady.short>, aliases: [<steady.long>], roll: <steady.dice>, default: <steady.usual>, min: 0}
  <failing>_lost: {label: <failing.short> lost to age, type: whole, default: 0, min: 0}
  starting_roll: {label: Starting age roll, roll: 1d6}
  ages_well: {label: Spared the aging rolls, default: no, help: "Yes for someone kept young by care, medicine or magic."}

values:
  <failing>_now:
    label: <failing.short> now
    changes: <failing>
    main: yes
    is: blank if blank(category) or too_young else max(0, <failing> - <failing>_lost)
  <steady>_now: {label: <steady.short> now, changes: <steady>, main: yes, is: blank if blank(category) or too_young else <steady>}
  edu_now: blank if too_young else edu + (0 if blank(starting_age) and not blank(age) else decades)
  starting_age: start_of("Adult") - 1 + starting_roll
  skill_points:
    label: Skill points for age
    format: signed
    help: What a character who starts play at this age adds to their professional skill points.
    is: levels[power_level].points * (floor(age) - start_of("Adult") if category == "Child" else decades)
  too_young: {working: yes, label: Too young for scores, is: age < start_of("Adult") / 2}
  decades: {working: yes, label: Decades past the starting age, is: "max(0, (age - starting_age) // 10)"}

events:
  aging_roll:
    help: Roll for the points at risk, and then for where each is lost.
    at: start_of("Aging")
    every: 1
    let: {before: sum(each(<failing>_lost))}
    steps:
      - if: not ages_well
        steps:
          - repeat: losses[2d6].points
            let: {target: "targets[d10].score"}
            steps:
              - if: target == "<failing.short>"
                set: {<failing>_lost: <failing>_lost + 1}
          - let: {points: sum(each(<failing>_lost)) - before}
            if: points > 0
            say: Loses {points} {"point" if points == 1 else "points"} to age
          - {if: min(each(<failing> - <failing>_lost)) <= 0, dies: old age}
  start_older:
    help: Takes the losses of a character who starts play at 50 or more.
    let:
      tens: max(0, (age - start_of("Old")) // 10 + 1)
      late_tens: max(0, (age - start_of("Very Old")) // 10 + 1)
    steps:
      - {if: tens == 0, refuse: They are too young to have lost anything.}
      - {repeat: tens - late_tens, choose: 1, set: {<failing>_lost: <failing>_lost + 1}}
      - {repeat: late_tens, choose: 3, set: {<failing>_lost: <failing>_lost + 1}}
      - say: Takes the losses of starting old
      - {if: min(each(<failing> - <failing>_lost)) <= 0, refuse: That would leave a characteristic at 0. Raise their lowest or make them younger.}

npcs:
  everyone:
    sex: pick(sex)
  adventurers:
    age: max(starting_age, edu + 5)
  names:
    sex: sex

rules:
  starting_age:
    title: Starting age
    needs: [levels]
    screen: yes
    text:
      - Roll 1d6 and add 17, or choose an age. If you use EDU, be at least 5 years older than that score.
      - >-
        Each full ten years past the rolled age adds 1 EDU, and the skill points of the campaign's
        power level. Each year under 18 costs that many skill points.
  start_older:
    title: Starting old
    needs: [start_older]
    screen: yes
    text:
      - >-
        At each of 50, 60 and 70, take 1 from STR, CON, DEX or CHA, as the player likes. At 80, and
        every ten years after, take 1 from three of them.
  aging:
    title: Aging in play
    needs: [aging_roll]
    screen: yes
    text:
      - >-
        On each birthday from the 41st, roll 2d6 for the points at risk. Roll 1d10 for each point,
        to see which characteristic loses it.
      - A character dies when a characteristic falls to 0. Every ten years of play add 1 EDU.
      - The GM may skip the rolls for someone whom care, medicine or magic keeps young.

printed_tables:
  ages: {note: These categories are our own.}

cards:
  life: {title: A life, timeline: yes, note: The categories are our own.}
  starting: {title: Starting age, tables: [levels], rules: [starting_age, start_older]}
  aging: {title: Aging in play, rules: [aging]}
  rolls: {title: Aging rolls, tables: [losses, targets]}

examples:
  - given: {age: 49, starting_roll: 3, edu: 12}
    expect: {category: Aging, starting_age: 20, skill_points: 20, edu_now: 14}
  - given: {age: 50, starting_roll: 3, power_level: Heroic, str: 11, str_lost: 3}
    expect: {category: Old, skill_points: 60, str_now: 8}
  - given: {age: 15, starting_roll: 1, power_level: Epic}
    expect: {category: Child, skill_points: -90, next_at: 18}
