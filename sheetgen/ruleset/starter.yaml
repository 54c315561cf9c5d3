tables:                 # These become the Rules sheet. Each row has one cell per column.
  races:
    key: Race
    columns: [adult, old, extra_years]
    rows:
      Folk: [16, 55, 4d10]
      Elder Folk: [40, 180, 2d100]
  effects:
    key: Category
    format: signed
    columns: [body, mind]
    rows:
      Child: [-3, -2]
      Adult: [0, 0]
      Old: [-2, 1]

categories:             # In order, each with the age at which it starts.
  Child: 0
  Adult: races[race].adult
  Old: races[race].old

inputs:                 # What you type, or sheetgen rolls, for each character.
  race: {one_of: races, main: yes}
  body: {label: Adult body, roll: 3d6, default: 10}
  mind: {label: Adult mind, roll: 3d6, default: 10}
  life_roll: {roll: "races[race].extra_years", secret: yes}

values:                 # What is worked out from those.
  body_now:
    changes: body
    main: yes
    is: max(1, body + effects[category].body)
  mind_now:
    changes: mind
    main: yes
    is: max(1, mind + effects[category].mind)
  dies_at: races[race].old + life_roll

examples:               # Cases that `sheetgen check` tries.
  - given: {race: Folk, age: 60, body: 12}
    expect: {category: Old, body_now: 10}
