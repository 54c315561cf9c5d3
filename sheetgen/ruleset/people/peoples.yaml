# The style of names and the kind of body of peoples whom many games have. A ruleset can overrule
# both. The style "plain" follows the campaign's culture.
peoples:
  Human: [plain, plain]
  Dwarf: [stone, dwarven]
  Duergar: [stone, deep]
  Elf: [sylvan, elven]
  Drow: [sylvan, deep]
  Half-Elf: [sylvan, half-elven]
  Gnome: [tinker, small]
  Svirfneblin: [tinker, deep]
  Halfling: [hearth, small]
  Orc: [harsh, tusked]
  Half-Orc: [harsh, tusked]
  Hobgoblin: [harsh, goblin]
  Bugbear: [harsh, furred]
  Goblin: [scrappy, goblin]
  Kobold: [scrappy, scaled]
  Dragonborn: [draconic, scaled]
  Lizardfolk: [draconic, scaled]
  Nagaji: [draconic, scaled]
  Vesk: [draconic, scaled]
  Tortle: [giant, scaled]
  Tiefling: [ember, horned]
  Aasimar: [radiant, radiant]
  Goliath: [giant, giant]
  Firbolg: [giant, giant]
  Oread: [stone, giant]
  Minotaur: [giant, furred]
  Tabaxi: [feline, furred]
  Catfolk: [feline, furred]
  Kitsune: [feline, furred]
  Vanara: [feline, furred]
  Harengon: [hearth, furred]
  Ratfolk: [scrappy, furred]
  Ysoki: [scrappy, furred]
  Tengu: [scrappy, feathered]
  Kenku: [scrappy, feathered]
  Aarakocra: [feline, feathered]
  Strix: [ember, deep]
  Grippli: [scrappy, smooth]
  Merfolk: [sylvan, sea]
  Undine: [sylvan, sea]
  Triton: [radiant, sea]
  Gillman: [plain, sea]
  Sylph: [sylvan, elven]
  Ifrit: [ember, horned]
  Suli: [radiant, radiant]
  Samsaran: [radiant, deep]
  Fetchling: [ember, deep]
  Wayang: [ember, deep]
  Dhampir: [ember, plain]
  Vishkanya: [ember, plain]
  Changeling: [plain, plain]
  Genasi: [ember, plain]
  Yuan-ti: [draconic, scaled]
  Avian: [feline, feathered]
  Insectan: [scrappy, shelled]
  Reptilian: [draconic, scaled]
  Leshy: [hearth, leafy]
  Android: [plain, plain]
  Warforged: [stone, built]
  Lashunta: [radiant, half-elven]
  Kasatha: [ember, smooth]
  Shirren: [scrappy, shelled]

# The body that goes with a style, for any other people. It is "plain" for a style not named here.
bodies:
  norse: northern
  celtic: northern
  slavic: northern
  arabic: southern
  italian: southern
  japanese: eastern
  yoruba: tropical
  stone: dwarven
  sylvan: elven
  tinker: small
  hearth: small
  harsh: tusked
  ember: horned
  draconic: scaled
  giant: giant
  radiant: radiant
  feline: furred
  scrappy: goblin

# A people who have no style, in a game where others have one, get one of these.
for_strangers: [plain, stone, sylvan, tinker, hearth, radiant]

# In a game whose categories have no years: a human's age in a category with this word in its name.
ages: {baby: 0, infant: 1, toddler: 2, child: 8, childhood: 8, kid: 8, youth: 13, adolescent: 13,
  teen: 13, adult: 30, middle: 45, middle-aged: 45, old: 65, elder: 65, elderly: 70, senior: 70,
  venerable: 80, ancient: 80}
