name: Gregorian
months:
  January: 31
  February: 28
  March: 31
  April: 30
  May: 31
  June: 30
  July: 31
  August: 31
  September: 30
  October: 31
  November: 30
  December: 31
leap: {month: February, every: 4, except: 100, unless: 400}
year_zero: no
eras:
  - {name: BC, also: [BCE], counts_down: yes}
  - {name: AD, also: [CE], shown: never}
