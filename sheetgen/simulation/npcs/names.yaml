# Word parts for names. A given name is a stem and an ending; a family name is a head and a tail.
plain:
  stems: Ald Ans Arn Bert Brand Cad Cedr Col Cor Dor Edm Edr Elw Emm Gar Gerv Godr Hal Har Hild Isb Jor Lam Leof Mal Mar Merr Odr Osw Per Rand Ros Sel Tam Theod Ulr Wal Wend Wil Ysm
  male: ar ard en ic in on ric ot and an
  female: a ia ine wen ith et elle is ra yn
  heads: Ash Barley Black Bram Brook Cold Crow Dun Fair Fallow Fen Grey Hart Haw Heath High Holly Kings Lark Long Marsh Mill Nor Oak Red Rook Rye Stan Thorn West Whit Wych
  tails: bourne bridge by combe cott croft dale den field ford gate hurst ley more shaw stead ton well wick worth
stone:
  stems: Bald Bar Bolg Bor Brom Brunn Dag Dol Dorn Durg Eld Falk Gar Grim Gund Hald Harb Helg Hrod Kaz Kor Marg Nor Orm Ragn Sigr Thord Torv Ulf Vond
  male: ak ar ek grim in mund rik um ur vald
  female: a dis hild ja na ra run unn veig ys
  heads: Amber Anvil Black Brass Bronze Cinder Coal Copper Deep Ember Flint Granite Iron Ore Rune Slate Steel Stone Tin Under
  tails: axe beard brand brow cask delver fist forge hammer hearth helm hewer mantle shield vein
sylvan:
  stems: Ael Aer Al Cael Cel Eil El Fael Gal Ial Ith Lael Lir Mael Mir Nael Nim Oriv Quel Rael Sael Syl Tael Thal Vael Val Yll
  male: adan amir andor arion eth ion ir ivar oran uin
  female: ara aveth ea enna essa ia iel inde ora wyn
  heads: Alder Dawn Dew Dusk Even Fern Glimmer Mist Moon Rain Reed River Rowan Silver Star Swan Thistle Willow Wind Winter
  tails: bloom bough brook dance fall frond glade leaf light mere petal shade song veil whisper
tinker:
  stems: Bim Bod Dab Dim Fen Fiz Fon Gim Glim Jeb Klip Lil Nack Nib Nim Orr Pell Pim Quib Ril Snib Tib Tock Wiz Wob Zan Zib
  male: bert ick kin let ock od um wick win o
  female: a ella etta ie ina ly na sy ette ippa
  heads: Bell Bobbin Brass Button Cog Copper Fiddle Fizzle Gimble Glitter Kettle Nettle Pickle Pocket Ratchet Spark Spindle Thimble Tinder Wobble
  tails: bolt cap crank fuse gauge hatch key latch pin pot spring spout top whistle wick
hearth:
  stems: Ald And Barn Bell Cal Clem Cor Dod Dor Eld Finn Hob Jas Kip Lav Lyd Mer Mil Ned Os Per Pol Ros Tans Tob Wil
  male: bin by do ic kin o on ram wick well
  female: a elia etta ia ie ily ina ony ora y
  heads: Apple Bramble Butter Clover Cobble Fair Good Green Hay Hedge Honey Light Meadow Pepper Plum Puddle Tall Tea Toad Warm
  tails: bank barrel bottle burrow bush cheek dew down foot garden hill kettle loaf patch whistle
harsh:
  stems: Azg Bash Brak Drog Dur Gash Gor Grak Grum Harg Karg Krag Krul Lurg Mog Murg Narg Rag Rok Shag Skar Thok Urz Varg Yag Zog
  male: ak ash dar gul nak og oth ug uk ur
  female: a ga ha ka ra sha una za esh ith
  heads: Ash Bear Black Blood Boar Bone Crag Crow Dire Grim Iron Mud Red Rock Scar Skull Storm Thorn War Wolf
  tails: back biter breaker claw eye fang gnash hand hide howl jaw maul runner splitter tusk
ember:
  stems: Akm Az Bel Cass Dam Eph Ish Kair Kal Lev Mal Mord Nem Neph Or Phel Rav Ser Ther Vash Vor Xan Zar Zeph
  male: akos amon eus ias iel ios on oth us aios
  female: aia eia era ica is issa ista ixa one yra
  heads: Ash Black Brim Cinder Dark Dusk Ember Far Gloam Grave Hollow Night Pale Raven Shadow Smoke Sorrow Soot Thorn Wither
  tails: born brand crest fell flame gaze heart mark mourn song spire vale veil ward wick
