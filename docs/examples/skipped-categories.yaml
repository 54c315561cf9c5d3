# Races that skip categories: an empty cell (~) is a category that never starts.
title: Clay and Starlight

tables:
  races:
    key: Race
    columns: [child, adult, weary, old]
    rows:
      Mortal: [0, 16, 45, 65]
      Clayborn: [~, 0, 200, 300]  # made full-grown
      Starchild: [0, 30, ~, 900]  # never weary
  effects:
    key: Category
    format: signed
    empty: 0
    columns: [might]
    rows: {Child: -4, Weary: -1, Old: -3}

categories:
  Child: races[race].child
  Adult: races[race].adult
  Weary: races[race].weary
  Old: races[race].old

inputs:
  race: {one_of: races, main: yes}
  might: {label: Adult might, roll: 3d6, default: 10}

values:
  might_now:
    changes: might
    main: yes
    is: max(1, might + effects[category].might)

examples:
  - {given: {race: Mortal, age: 20}, expect: {next_category: Weary, next_at: 45}}
  - {given: {race: Clayborn, age: 0}, expect: {category: Adult, might_now: 10}}
  - {given: {race: Starchild, age: 500}, expect: {category: Adult, next_category: Old, next_at: 900}}
