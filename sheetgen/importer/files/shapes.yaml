# How the files of other programs are known. A path leads through JSON objects, key by key.
# Under "has" stand alternatives: a file must have every path of one of them.

foundry:
  actor: [[type, system, items], [name, type, data, items]]  # "data" until version 9
  system_named_at: [_stats.systemId, _stats.exportSource.systemId, flags.exportSource.system]
  says_nothing: [humanoid, any race]  # as a race
  people: [character, npc]  # the other types are vehicles, hazards, groups and the like

  # An actor that does not name its system is of the first whose shape it has.
  # Each column takes the first of its paths that holds text. "item: race" is the name of an item.
  systems:
    pf2e:
      has: [[system.details.level.value], [system.details.keyability], [system.build]]
      columns:
        Race: ["item: ancestry", system.details.ancestry.value, system.traits.value]
        Heritage: ["item: heritage"]
        Class: ["item: class"]
        Age: [system.details.age.value]
        Sex: [system.details.gender.value]
        Height: [system.details.height.value]
        Weight: [system.details.weight.value]
      # A heritage that takes the ancestry's place, since the two age differently.
      races: {Half-Elf: Half-Elf, Aiuvarin: Half-Elf, Half-Orc: Half-Orc, Dromaar: Half-Orc}
      note: pf2e actors store no ability scores, so none were read.
    pf1:
      has: [[system.attributes.savingThrows], [system.attributes.hpAbility]]
      columns: &details
        # A wolf is a beast, and must not pass for the game's default race.
        Race: ["item: race", system.details.race, system.details.type.subtype,
               system.details.type.value]
        Class: ["item: class"]
        Age: [system.details.age]
        Sex: [system.details.gender]
        Height: [system.details.height]
        Weight: [system.details.weight]
      scores: &scores
        Str: system.abilities.str.value
        Dex: system.abilities.dex.value
        Con: system.abilities.con.value
        Int: system.abilities.int.value
        Wis: system.abilities.wis.value
        Cha: system.abilities.cha.value
      # The stored scores lack what the race adds, and what any other age category does.
      score_changes: {item: race, at: system.changes, score: [target, subTarget], adds: formula}
      scores_are_adult: {at: system.traits.ageCategory, unless: adult}
    dnd5e:
      has: [[system.abilities.str.value], [system.abilities.dex.value]]
      columns: *details
      scores: *scores

way_out: Put their names, races and ages in a spreadsheet, and give that.

other_json:
  - is: a Foundry journal
    has: [[name, pages, _stats], [name, pages, flags], [name, pages, ownership]]
    way_out: &export_actors In Foundry, right-click an actor and choose Export Data.
  - is: a Foundry roll table
    has: [[name, results, formula]]
    way_out: *export_actors
  - is: a Foundry scene
    has: [[name, walls, tokens]]
    way_out: *export_actors
  - is: a Foundry item
    has: [[name, type, system, effects], [name, type, system, _stats], [name, type, data, effects]]
    way_out: *export_actors
  - is: a calendar
    has: [[calendars], [static_data], [static.months], [months, leapYear], [months, weekdays]]
    way_out: Give it with --calendar, beside your list of people.
  - is: a D&D Beyond character
    has: [[data.stats, data.classes, data.inventory], [stats, classes, inventory, baseHitPoints]]
  - is: a Pathbuilder character
    has: [[build.ancestry, build.abilities]]
  - is: a Roll20 character
    has: [[character.attribs], [name, attribs]]
  - is: a Roll20 campaign
    has: [[characters, handouts, pages]]
  - is: a Hero Lab character
    has: [[portfolio, actors]]
  - is: a 5etools bestiary
    has: [[monster]]
  - is: an Obsidian canvas
    has: [[nodes, edges]]
    way_out: Give the folder of your notes.

other_text:
  - is: a spreadsheet or another archive under the wrong name
    starts: 'PK\x03\x04|PK(?=.{0,40}(\[Content_Types\]|mimetype))'
    way_out: If it is a workbook, end its name in .xlsx or .ods.
  - is: a web page
    starts: '(?i)\s*<(!doctype html|html|table)'
    way_out: Copy its table into a spreadsheet, and give that.
  - is: an XML file
    starts: '\s*<\?xml'
    way_out: Export a family tree as GEDCOM, and a table as .csv.
  - is: a PDF file
    starts: '%PDF'
  - is: a Rich Text document
    starts: '\{\\rtf'
    way_out: Save it as plain text.
