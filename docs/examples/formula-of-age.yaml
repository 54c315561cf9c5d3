# Effects that are formulas of age, and so change between one category and the next.
title: Slow Fade

settings:
  peak_age: {default: 30, min: 1, help: Stamina grows until this age and fades after it.}
  years_per_point: {default: 6, min: 1, help: How long it takes to lose a point of stamina.}

categories: {Rising: 0, Fading: peak_age}

inputs:
  stamina: {label: Peak stamina, roll: 3d6, default: 10}

values:
  stamina_now:
    changes: stamina
    main: yes
    is: >-
      ceil(stamina * age / peak_age) if category == "Rising"
      else max(1, stamina - (age - peak_age) // years_per_point)
  lore:
    main: yes
    chart: yes
    is: min(20, floor(age / 4))

examples:
  - {given: {age: 10, stamina: 14}, expect: {stamina_now: 5, lore: 2}}
  - {given: {age: 47, stamina: 14}, expect: {stamina_now: 12, lore: 11}}
  - {given: {age: 47, stamina: 14, years_per_point: 3}, expect: {stamina_now: 9}}
