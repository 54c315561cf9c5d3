# Effects that add up: each category takes its toll on top of those before it.
title: The Long March

tables:
  tolls:
    key: Category
    help: Each row adds to the ones above it.
    format: signed
    columns: [vigour, cunning]
    rows:
      Seasoned: [-1, 2]
      Grey: [-2, 1]
      Withered: [-3, -1]

categories: {Young: 0, Seasoned: 30, Grey: 50, Withered: 70}

inputs:
  vigour: {label: Vigour when young, roll: 2d6+3, default: 10}
  cunning: {label: Cunning when young, roll: 2d6+3, default: 10}

values:
  vigour_now:
    changes: vigour
    main: yes
    is: max(1, vigour + so_far(tolls[category].vigour))
  cunning_now:
    changes: cunning
    main: yes
    is: max(1, cunning + so_far(tolls[category].cunning))

examples:
  - {given: {age: 29}, expect: {vigour_now: 10, cunning_now: 10}}
  - {given: {age: 50}, expect: {vigour_now: 7, cunning_now: 13}}
  - {given: {age: 70}, expect: {vigour_now: 4, cunning_now: 12}}
