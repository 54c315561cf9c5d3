# Points that the player spreads over three scores. Age says how many; the player says where.
title: Choose Your Scars

lists:
  score: [brawn, grace, grit]

tables:
  burdens:
    key: Category
    help: The points to give up in all, by this category.
    columns: [points]
    rows: {Prime: 0, Worn: 3, Spent: 7}

categories: {Prime: 0, Worn: 40, Spent: 60}

inputs:
  <score>: {label: Prime <score>, roll: 3d6, default: 10}
  <score>_given_up: {type: whole, default: 0, min: 0}

values:
  <score>_now: {changes: <score>, main: yes, is: "max(1, <score> - <score>_given_up)"}
  points_left:
    label: Points still to give up
    main: yes
    is: burdens[category].points - sum(each(<score>_given_up))

checks:
  too_many: {if: points_left < 0, say: "Too many points are given up. Take back {-points_left}."}

npcs:
  everyone:
    # An NPC gives up a random share of what is left, and grit takes the rest.
    brawn_given_up: roll(dice(1, points_left + 1)) - 1
    grace_given_up: roll(dice(1, points_left + 1)) - 1
    grit_given_up: points_left

examples:
  - given: {age: 45, brawn: 12, brawn_given_up: 2}
    expect: {brawn_now: 10, points_left: 1}
  - given: {age: 60, brawn_given_up: 4, grace_given_up: 2, grit_given_up: 1}
    expect: {brawn_now: 6, grace_now: 8, grit_now: 9, points_left: 0, problem: ~}
  - given: {age: 20, grit_given_up: 1}
    expect: {problem: Too many points are given up. Take back 1.}
