# Rolls made once at creation, points dealt out at random, and steps that two events share.
title: Long Service

lists:
  body: [arm, eye, lung]

categories: {Cadet: 0, Crew: 18, Veteran: 40}

inputs:
  <body>: {roll: 2d6+6, default: 13, min: 1, main: yes}
  voyages: {type: whole, default: 0, min: 0, main: yes}

events:
  service:
    at: creation
    steps:
      # They sign on again and again, until a 1 or until their years run out.
      - if: age >= 20
        steps:
          - let: {die: d6}
            change: {voyages: 1}
            until: die == 1 or voyages >= (age - 18) // 2
  wear:
    at: 40
    every: 10
    steps:
      # Two scores fall by 2, and another by 1.
      - change: {<body>: [-2, -2, -1]}
  cold_sleep:
    steps:
      - {if: d6 <= 2, do: wear}

examples:
  - {given: {age: 40, voyages: 3}, expect: {category: Veteran}}
