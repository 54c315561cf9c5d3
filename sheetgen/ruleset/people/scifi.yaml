# The people of a world with starships. fantasy.yaml explains each table.
culture: spacer

houses:
  starts: >-
    Altair Amber Antares Apogee Argon Aurora Azure Basalt Beacon Boron Canopus Carbon Cobalt Comet
    Copper Corona Crater Delta Deneb Eclipse Ember Equinox Garnet Halo Helium Horizon Indigo Ion Jade
    Kepler Lagrange Lumen Lyra Meridian Nadir Neon Nickel Nova Onyx Orion Polaris Prism Quartz Rigel
    Sigma Silver Sirius Solstice Spica Tango Tycho Umber Vega Vertex Xenon Zenith
  endings: Annex Arc Bay Berth Block Court Deck Dome Gallery Hub Landing Level Lock Loop Module Pod Ring Row Spur Stack Terrace Tier Wing
  first: Mechanic, Medic, Bartender
  lodging: Cargo handler

tables:
  # The weights are for an outpost, a settlement, a town and a city.
  trades:
    Hydroponic farmer: [14, 12, 5, 2]
    Miner: [12, 10, 4, 1]
    Mechanic: [9, 7, 5, 4]
    Life-support technician: [6, 4, 2, 2]
    Reactor technician: [4, 3, 2, 1]
    Cargo handler: [5, 6, 6, 6]
    Medic: [4, 3, 2, 2]
    Shuttle pilot: [4, 3, 3, 2]
    Surveyor: [5, 2, 1, 0.3]
    Prospector: [5, 2, 0.5, 0]
    Comms operator: [3, 2, 1, 1]
    Cook: [3, 3, 3, 3]
    Bartender: [2, 2, 2, 2]
    Quartermaster: [3, 1, 1, 0.5]
    Salvager: [3, 3, 2, 1]
    Welder: [3, 3, 3, 2]
    Drone operator: [3, 3, 2, 2]
    Biologist: [2, 1, 1, 1]
    Security officer: [1, 3, 4, 4]
    Teacher: [0, 2, 2, 2]
    Shopkeeper: [0, 3, 5, 5]
    Recycler: [0, 2, 2, 2]
    Programmer: [0, 2, 3, 4]
    Robot repairer: [0, 2, 2, 2]
    Chaplain: [0, 0.7, 0.7, 0.7]
    Clerk: [0, 2, 5, 7]
    Freighter hand: [0, 2, 3, 3]
    Factory worker: [0, 0, 8, 9]
    Customs inspector: [0, 0, 1, 1]
    Traffic controller: [0, 0, 1, 1]
    Cargo broker: [0, 0, 2, 2]
    Courier: [0, 0, 2, 3]
    Surgeon: [0, 0, 0.6, 1]
    Shipwright: [0, 0, 1, 2]
    Musician: [0, 0, 0.6, 1]
    Reporter: [0, 0, 0.4, 0.8]
    Lawyer: [0, 0, 0.4, 1]
    Air-taxi driver: [0, 0, 0, 2]
    Implant fitter: [0, 0, 0, 1]
    Insurance assessor: [0, 0, 0, 0.7]
    Gene designer: [0, 0, 0, 0.5]
    Diplomat: [0, 0, 0, 0.3]

  manners:
    - checks the air gauge in every room
    - says "copy that" to everything
    - thanks doors and vending machines
    - gives the odds of things, to one decimal place
    - keeps one hand on a rail, even on a planet
    - answers a question with a question
    - takes things apart while talking
    - quotes regulations by number, some of them real
    - still keeps the time of another world
    - speaks so softly that people lean in
    - records voice notes about you, in front of you
    - covers any camera before sitting down
    - offers tea from a dented flask
    - laughs a moment before the joke ends
    - calls everyone "captain"
    - reads messages while you talk, and misses nothing
    - speaks almost wholly in abbreviations
    - leaves things in mid-air, and is surprised when they fall
    - is blunt, then sorry for it
    - remembers every name, and uses it often
    - expects the worst, with great relish
    - writes on real paper, with pride
    - haggles over everything, for the fun of it
    - grows calmer as things get worse
    - hums advertising jingles
    - knows all the gossip, and "never repeats it"
    - pauses before each answer, as if for signal lag
    - jokes with a perfectly straight face
    - names every machine, and asks after its health
    - is always eating something from a pocket
    - runs through a checklist before leaving a room
    - says "no" first, and then helps anyway
    - has a conspiracy theory for every delay
    - greets strangers like long-lost crew
    - lets a silence run until you fill it
    - makes a wager of any disagreement
    - talks with both hands, in suit signals
    - compares everything to a better station
    - knocks twice on a hatch for luck
    - is always just about to go on shift
  # `later` gives what a child's manner or want has become by that age.
  child_manners:
    asks "why?" of every answer: {later: {12: argues with every answer}}
    hides behind the nearest grown-up: {later: {12: "mumbles, and looks at the floor"}}
    knows every ship by its engine noise: {}
    runs everywhere: {later: {12: takes every stair three at a time}}
    presses any button within reach: {later: {12: has found a way round every child lock}}
    repeats what the grown-ups said at home: {later: {12: "overhears everything, and looks innocent"}}
    is trailed by a toy robot: {later: {12: is trailed by a home-made drone}}
    gives orders to the other children: {later: {12: takes charge without being asked}}
    knows every crawlway: {}
    counts down before doing anything: {}
    tells enormous, harmless fibs: {}
    draws aliens on every surface: {later: {12: sketches people without asking}}
    stares, solemnly: {later: {12: tries hard to seem older}}
    wants to help, and gets underfoot: {later: {12: volunteers before hearing what for}}
  wants:
    - to buy out a contract with the company
    - to stand under real rain
    - to own a ship, however small
    - to erase one line from an official record
    - to learn what became of a friend on a lost survey ship
    - to sell the position of a wreck, to one buyer only
    - to keep anyone from opening a certain storage locker
    - to prove that a signal from the outer system is no echo
    - to stop paying a blackmailer
    - to keep an unlicensed machine mind hidden and happy
    - to see a smug supervisor humbled in public
    - to get a data chip off-world by hand
    - to admit to signing off a faulty seal
    - to find out who has been using their identity, and so well
    - to taste an apple from a tree
    - to quit the smugglers and stay in one piece
    - to have a comet named after them
    - to wake someone who has been in cold sleep too long
    - to go on selling flight plans to pirates, undiscovered
    - to find out what happened in three days missing from their log
    - to get a seat on the council
    - to repay the stranger who once shared their air
    - to find a safe home for an animal that is in no catalogue
    - to pass the pilot's exam, at the ninth try
    - to track down a partner who left with the ship
    - to start a union without being named
    - to put an alien relic back where it was found
    - to be rid of an implant that sometimes speaks
    - to warn someone in power, and be believed
    - to keep a forged diploma from being checked
    - to finish an engine that everyone laughs at
    - to keep a deserter fed and hidden
    - to be asked to join a crew
    - to file a claim before a rival does
    - to clear the name of a disgraced captain
    - to have enough put by never to worry about air again
  child_wants:
    to sit in a pilot's seat: {later: {12: "to fly a shuttle, unsupervised"}}
    to have a real, live puppy: {later: {12: "to earn enough for a real, live dog"}}
    to go on a spacewalk: {}
    to meet a new kind of alien: {}
    to mend a broken drone before it is missed: {}
    to be believed about the noise in the vents: {}
    to be let into the big children's den: {later: {12: to be trusted with something that matters}}
    to see snow: {}
    to stay up until the big ship docks: {later: {12: to get aboard the big ship when it docks}}
    to keep a stowaway lizard hidden: {}
    to win a race, just once: {}
    to stop being afraid of the dark: {later: {12: to live down having once run away}}

  marks:
    a scar through one eyebrow: {weight: 2, ages: 16+}
    a thin scar along the jaw: {ages: 17+}
    an old plasma burn on one wrist: {ages: 18+}
    a steel hand: {weight: 0.6, ages: 22+, later: {60: an antique steel hand}}
    one artificial eye: {weight: 0.6, ages: 22+}
    a data port behind one ear: {ages: 18+}
    a chipped tooth: {ages: 12+}
    a slight limp: {ages: 20+, later: {60: a whirring leg brace}}
    a star chart tattooed on one arm: {ages: 18+, later: {55: a faded star chart tattoo}}
    a birthmark on the neck: {}
    a birthmark like a comet: {}
    a quick smile: {ages: 3+, later: {40: laughter lines, 65: deep laughter lines}}
    a thoughtful frown: {ages: 6+, later: {45: a furrowed brow}}
    a husky voice: {ages: 16+}
    a low-gravity lope: {ages: 8+}
    a jacket covered in ship patches: {ages: 14+}
    goggles pushed up on the forehead: {ages: 12+}
    a spotless jumpsuit: {ages: 16+}
    a clockwork wristwatch: {ages: 16+}
    a smell of solder: {ages: 16+}
    bitten nails: {ages: 6+}

  causes:
    of a heart defect: {weight: 8, ages: 0-9}
    of a fever: 3
    of a lung infection: 4
    of an off-world virus: 3
    of an allergy to native spores: {weight: 1.5, ages: 1+}
    of a blood disorder: 2
    of cancer: {weight: 6, ages: 30+}
    of a failing heart: {weight: 7, ages: 48+}
    of a stroke: {weight: 5, ages: 52+}
    of a rejected implant: {weight: 1.5, ages: 22+}
    of age and frailty: {weight: 30, ages: 76+}
    after a fall in high gravity: {weight: 2, ages: 60+}
    in childbirth: {weight: 8, sex: female, ages: 18-50, after_birth: yes}
    in a shuttle crash: {weight: 2, ages: 5+}
    in a rover accident: {weight: 2, ages: 10-75}
    of a suit failure: {weight: 2, ages: 16-70}
    in a dust storm: {ages: 12+}
    in an accident in cold sleep: {weight: 0.7, ages: 18+}
    in a tunnel collapse: {weight: 14, ages: 15-70, trades: [Miner, Prospector, Surveyor]}
    of radiation sickness: {weight: 14, trades: [Reactor technician, Salvager, Freighter hand]}
    in a failed docking: {weight: 14, ages: 15-70, trades: [Shuttle pilot, Freighter hand, Courier]}
    in a fall from a gantry: {weight: 10, ages: 15-70, trades: [Welder, Shipwright, Mechanic]}
    of an electric shock: {weight: 8, ages: 15-70, trades: [Mechanic, Robot repairer, Comms operator, Factory worker]}
    of a blow from a loose crate: {weight: 10, ages: 15-70, trades: [Cargo handler, Quartermaster, Customs inspector]}
    of fumes from a leaking tank: {weight: 6, trades: [Hydroponic farmer, Life-support technician, Recycler]}
    of an infection caught at work: {weight: 12, trades: [Medic, Surgeon, Biologist]}
    of a wound taken on duty: {weight: 14, ages: 15-65, trades: [Security officer]}
