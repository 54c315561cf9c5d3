title: A Band of Joyous Heroes
about: A hero's starting age is what their stat dice and traits have cost them.
theme: tome
sources:
  joyous-heroes:
    name: Heroes of the Age blog, "Starting Age" (2011) and its post on character creation
    url: http://heroesoftheage.blogspot.com/2011/10/starting-age.html

readings:
  - A second roll counts like a first one for age.
  - >-
    Each 6, and each first roll of 1 or 2, gives a talent. Each second roll of 1 or 2 gives a flaw.
  - >-
    The source names no age for being infirm or dead. Both ages are our own, as are the three
    categories.
  - A Star begins play at their starting age. A Grunt has none; the GM assigns an age.
  - >-
    The first twelve traits in the source are talents and the last seven are flaws. A Star takes
    three talents, the bonus ones and their flaws. Other traits cost no years.

lists:
  die: [1, 2, 3, 4, 5]
  talent: talents
  flaw: flaws

settings:
  infirm_age: {default: 60, min: 0, help: A Star who would start this old is rolled again.}
  oldest_age: {default: 100, min: 0, help: Nobody lives past this age.}

tables:
  basics:
    label: Making a Star
    key: Rule
    columns: [number]
    rows:
      Base age: [15]
      Highest hard knock: [2]
      Years of leeway per 6: [3]
      Starting talents: [3]
  talents:
    label: Talents that take years
    key: Talent
    columns: [years]
    rows:
      Battle-Hardened: [1d3+2]
      Weapons Master: [2d6]
      Elite Training: [1d3]
      Learned: [2d6]
      High Rank: [2d6]
      Scholar of Note: [1d6+6]
      Friends and Allies: [1d6]
      Wealthy: [1d6+6]
      Well Placed: [2d6+3]
      Successful: [1d3]
      Respected: [1d6+6]
      Good Reputation: [2d3]
  flaws:
    label: Flaws that take years
    key: Flaw
    columns: [years]
    rows:
      Stupid: [1d3]
      Dull Witted: [1d6]
      Low Rank: [2d6+6]
      Enemies: [1d6]
      In Debt: [1d6]
      Exiled: [1d3]
      Bad Reputation: [2d3]

categories:
  Youth: 0
  Adult: basics["Base age"].number
  Infirm: infirm_age

inputs:
  age: {default: starting_age}
  kind: {one_of: [Star, Grunt], aliases: [Type], main: yes}
  roll_<die>: {label: Roll <die>, roll: d6 if kind == "Star" else blank, help: One of the five stat dice.}
  reroll_<die>:
    label: Re-roll <die>
    roll: d6 if roll_<die> <= knock else blank
    help: Only after a first roll of 1 or 2.
  <talent>: {label: <talent.name>, roll: 'talents["<talent.name>"].years', optional: yes, help: The years that this talent cost. Empty if not taken.}
  <flaw>: {label: <flaw.name>, roll: 'flaws["<flaw.name>"].years', optional: yes, help: The years that this flaw cost. Empty if not taken.}
  adjustment: {type: whole, default: 0, format: signed, help: "Years up or down, as the sixes allow."}

values:
  starting_age:
    main: yes
    is: basics["Base age"].number + hard_knock_years + trait_years + adjustment if kind == "Star" else blank
  hard_knock_years:
    label: Hard-knock years
    main: yes
    is: sum(each(roll_<die> if roll_<die> <= knock else 0), each(second_<die> if second_<die> <= knock else 0))
  trait_years: {main: yes, is: "sum(each(<talent>), each(<flaw>))"}
  sixes: {is: "count(each(roll_<die> == 6), each(second_<die> == 6))"}
  bonus_talents: {main: yes, is: sixes + count(each(roll_<die> <= knock))}
  bonus_flaws: {main: yes, is: count(each(second_<die> <= knock))}
  start_over: {main: yes, is: starting_age >= infirm_age, help: The Star would start too old to play.}
  dies_at: {label: Dies at age, is: oldest_age}

  knock: {working: yes, label: Highest hard knock, is: 'basics["Highest hard knock"].number'}
  leeway: {working: yes, label: Years that the sixes allow, is: 'sixes * basics["Years of leeway per 6"].number'}
  second_<die>: {working: yes, label: Re-roll <die> that counts, is: reroll_<die> if roll_<die> <= knock else blank}

checks:
  stray_reroll_<die>:
    if: not blank(reroll_<die>) and blank(second_<die>)
    say: Re-roll <die> is only made when Roll <die> is {knock} or less.
  too_much_adjustment:
    if: abs(adjustment) > leeway
    say: The sixes allow an Adjustment of {leeway} years either way, no more.

npcs:
  everyone:
    # Half of all traits are taken to cost no years.
    # Each trait in turn is taken with the chance: traits still due / traits still to offer.
    <talent>: >-
      roll(talents["<talent.name>"].years) if kind == "Star" and
      roll(dice(1, 2 * count(each("<talent>")) + 1 - <talent.number>))
      <= basics["Starting talents"].number + bonus_talents - count(each(<talent>)) else blank
    <flaw>: >-
      roll(flaws["<flaw.name>"].years) if kind == "Star" and
      roll(dice(1, 2 * count(each("<flaw>")) + 1 - <flaw.number>))
      <= bonus_flaws - count(each(<flaw>)) else blank
  village:
    kind: Grunt
  adventurers:
    kind: Star
    age: starting_age
  again_if: start_over

rules:
  starting_age:
    title: Starting age
    needs: [basics]
    screen: yes
    text:
      - A Star starts from the base age. Add the years for hard knocks and for traits, then adjust for any 6s.
      - Only Stars do this. The GM gives a Grunt whatever age suits.
  hard_knocks:
    title: Hard knocks
    needs: [knock]
    screen: yes
    text:
      - >-
        A stat die that shows {knock} or less is a hard knock. It adds that many years and earns a
        talent. Roll that die again: a second hard knock adds its years too, and brings a flaw.
  naturals:
    title: Naturals
    needs: [leeway]
    screen: yes
    text:
      - >-
        A 6 marks a natural, and earns a talent. Once the age is added up, each 6 also lets the
        player move it up or down, by the years allowed for each 6, or fewer. Nobody has to.
  traits:
    title: Traits take time
    screen: yes
    text:
      - Some talents and flaws are years in the making. Roll for each one taken, and add the result.
  too_old:
    title: Too old to start
    needs: [infirm_age, oldest_age]
    screen: yes
    text:
      - >-
        A Star who would start infirm or dead has had a long, quiet life. Start over, with fewer
        traits that take years.
      - "Our reading: a character is infirm at {infirm_age} and dead at {oldest_age}."

printed_tables:
  basics:
    names:
      Highest hard knock: Highest roll that is a hard knock
      Years of leeway per 6: Years up or down for each 6
  talents: {columns: {years: {signed: yes}}}
  flaws: {columns: {years: {signed: yes}}}

cards:
  life: {title: A life, timeline: yes, rules: [too_old], note: "These categories, and the ages for being infirm and dead, are our own."}
  making: {title: Making a Star, tables: [basics], odds: [hard_knock_years], rules: [starting_age]}
  dice: {title: The stat dice, rules: [hard_knocks, naturals, traits]}
  talents: {title: Talents that take years, tables: [talents]}
  flaws: {title: Flaws that take years, tables: [flaws]}
  characters: {each: character, show: [starting_age, hard_knock_years, trait_years, bonus_talents, bonus_flaws]}

examples:
  - given: {roll_1: 3, roll_2: 4, roll_3: 5, roll_4: 3, roll_5: 4}
    expect: {starting_age: 15, category: Adult, bonus_talents: 0}
  - given: {roll_1: 1, reroll_1: 2, roll_2: 2, reroll_2: 6, roll_3: 6, roll_4: 3, roll_5: 4, learned: 7, wealthy: 9, adjustment: -5}
    expect: {hard_knock_years: 5, trait_years: 16, sixes: 2, bonus_talents: 4, bonus_flaws: 1, starting_age: 31, start_over: no}
  - given: {low_rank: 18, well_placed: 15, respected: 12}
    expect: {starting_age: 60, start_over: yes, category: Infirm}
