extends: d20
tables:
  races:
    Elf: {adulthood: 25}
    Marshfolk: {like: Halfling, adulthood: 12, max_dice: 2d10}
