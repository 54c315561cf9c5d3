# A dragon with twelve ages. It keeps Fullplate's tags, saves against death and events.
extends: fullplate
title: Dragons
about: Twelve ages of a creature that grows mightier for a thousand years.

tables:
  races:
    replace: yes
    Fen Dragon: [Swift]
    Peak Dragon: [Slow]
  lifespans:
    replace: yes
    key: Lifespan
    columns: {stride: Years per step, max_dice: Maximum age}
    rows:
      Swift: [5, 4d100]
      Slow: [8, 8d100]
  ages:
    key: Category
    help: Each age starts after this many of the lifespan's steps.
    columns: {steps: Steps, breath: Breath}
    rows:
      Hatchling: [0, 1d4]
      Whelp: [1, 1d6]
      Fledgling: [3, 2d6]
      Drake: [6, 3d6]
      Rover: [10, 4d6]
      Mature: [16, 6d6]
      Hoarder: [30, 8d6]
      Tyrant: [50, 10d6]
      Elder: [80, 12d6]
      Sleeper: [120, 14d6]
      Venerable: [160, 16d6]
      Twilight: [200, 12d6]
  # Rows for Fullplate's other categories go by themselves when those categories do.
  youth:
    Hatchling: [1/4, 1/2, 1/4, 1/4, 1/4, 1/4]
    Whelp: [1/2, 1, 1/2, 1/2, 1/2, 1/2]
    Fledgling: [3/4, 1, 3/4, 3/4, 1/2, 3/4]
  elders:
    Hoarder: [2, 0, 1, 1, 1, 1]
    Tyrant: [4, -1, 2, 2, 2, 3]
    Elder: [6, -2, 3, 3, 4, 4]
    Sleeper: [8, -3, 4, 4, 5, 5]
    Venerable: [10, -4, 5, 5, 6, 6]
    Twilight: [6, -6, 2, 6, 8, 6]
  effects:
    Hatchling: {size: -3, hit_dice: 1/4}
    Whelp: {size: -2, hit_dice: 1/2}
    Fledgling: {size: -1, hit_dice: 3/4}
    Tyrant: {to_hit: 1, size: 1, hit_dice: 3/2}
    Elder: {to_hit: 2, size: 1, hit_dice: 2}
    Sleeper: {to_hit: 3, size: 2, hit_dice: 2}
    Venerable: [4, 2, 1, 2, 1, 0, 3]
    Twilight: {to_hit: 2, size: 2, move: 1/2, hit_dice: 3}
  training:
    Hatchling: {class: no, skill_points: 0}
  remarks:
    Hatchling: Cannot fly yet.
    Twilight: Seeks a last place to sleep.

lists:
  dragon_age: ages

categories:
  replace: yes
  <dragon_age.name>: paces[pace].factor * lifespans[lifespan].stride * ages["<dragon_age.name>"].steps

inputs:
  adaptive_life: remove
  fullborn: remove

values:
  breath: {main: yes, is: "ages[category].breath"}
  later_lifespan: lifespan
  last_start: start_of("Twilight")

npcs:
  # Tells `sheetgen npcs` how far through life each age is.
  human_years: {Whelp: 2, Drake: 10, Mature: 18, Tyrant: 40, Venerable: 65, Twilight: 80}
  people: {set: none}  # dragons have no trades, and no hair

examples:
  - given: {race: Fen Dragon, age: 4, str: 20}
    expect: {category: Hatchling, str_now: 5, breath: 1d4, next_at: 5}
  - given: {race: Peak Dragon, age: 640, str: 20, hit_dice: 8}
    expect: {category: Elder, str_now: 26, hit_dice_now: 16, breath: 12d6}
  - given: {race: Fen Dragon, pace: Rapid, age: 750, max_age_roll: 200}
    expect: {category: Twilight, max_age: 900}
