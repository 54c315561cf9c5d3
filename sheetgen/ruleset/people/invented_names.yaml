# Names for other peoples. A family name is a head joined to a tail.
stone:
  male: >-
    Agmund Aldrek Arngrim Baldrek Bardin Barrek Belgar Berrin Bodrik Bolgar Borgrim Borin Bragi Brandur
    Brokk Bromir Brundin Burrek Dagmund Dagrim Darrak Dellin Dolgan Dolmar Dorek Dornal Dragmar Drumin Dunnak
    Durgan Durrek Eldgrim Embrek Erdin Falgrim Farrek Fendal Fergrim Fornak Galdur Gamrin Garmund Garrum Gormek
    Gorrin Grandur Grimbold Grundar Gundrek Gunnok Haldin Haldor Hamrik Harbin Hargrim Hodrek Holgrim Hundar
    Ingrim Jarnek Jordrum Kadrin Kaldur Karrek Keldrin Kolgrim Korrum Kragmar Lodin Lothrek Magnar Mardek
    Modrin Morgrim Mundar Naldur Norgrim Norrek Oddrum Olgrin Ondar Ormund Orrek Ragnur Randrek Rodgar Rundin
    Skaldur Snorrek Storn Sundrek Tarrum Thaldin Thordek Thrandur Torgrim Torrek Ulfgrim Ulmar Urdin Valdrek
    Varrum Vigrim Vondar Yorrek
  female: >-
    Agda Aldra Amdis Arnhild Asgra Baldis Bardra Belda Berga Bergrun Birgit Bodra Borghild Branda Brenna
    Brilda Brunna Bryndis Dagna Dagrun Darra Delga Dimra Disla Dolga Dordis Dorna Drifa Dunhild Durra Ebba
    Eldis Eldrun Embra Erda Falda Fendis Ferra Fridda Frohild Galda Garna Gerda Gildis Gorna Gretla Grimhild
    Gudda Gundis Gunna Halda Haldis Harra Hedra Helda Helgrun Herka Hildra Holda Hulla Ildra Ingra Irsa Jarna
    Jordis Kalda Karra Katrun Kelda Kolga Korra Lodis Magda Magna Mardis Marra Modda Morla Nalda Nordis Norra
    Odda Olda Ordis Orla Ragda Ranna Rigga Rundis Sigga Sigla Skalda Sunna Svarra Thalda Thordra Tilda Torga
    Torrun Ulda Ulla Urda Valda Varra Vigga Yrda
  heads: Amber Anvil Black Brass Bronze Cinder Coal Copper Deep Ember Flint Gold Granite Iron Marble Rune Silver Slate Steel Stone Tin
  tails: axe beard brand brow cask delver fist forge hammer hearth helm hewer mantle shield vein
sylvan:
  male: >-
    Aelar Aerion Alarion Aldaren Althir Amaril Andoril Aramir Arannis Avenor Belanor Berion Caelan Caladir
    Calion Celadon Cirion Corenel Daelin Darion Delior Doriel Eldarin Elethor Elion Elmaris Emerion Erevir
    Evandor Faelar Faldir Farion Felarin Fenoril Galanor Galeth Gilion Halamar Haldrin Helior Ilarion Ildaren
    Ilithar Imrael Isandor Ithrion Ivellan Kaelen Kerion Laerion Larethan Lathir Lethan Lindor Lirion Lorandil
    Lucarel Maelor Maerion Melandor Merethil Mirandor Naerion Nalion Narethil Nerion Nimoril Olorien Oranel
    Orivar Paeris Pelion Perethil Quillon Quirin Raelis Rethan Rilion Rovanel Saelon Sarion Selandor Serethil
    Silvaren Solion Sorenel Taelis Talandor Tamaril Tavion Thalion Therion Tirael Uldaren Ulorin Vaelin
    Valandor Varion Velior Verethil Yavion Yllarin Zelion
  female: >-
    Aelia Aerin Alassa Alenya Althea Amariel Anariel Ariel Arwyn Avelis Belisa Briella Caelia Calenna Celiel
    Cerelia Ciriel Coriel Daelia Delara Dorianne Eilena Elanna Elaria Elenwyn Eliriel Elora Emriel Erisel
    Evania Faelia Falenna Feriel Filaurel Galia Gilwen Halia Heliel Ialenna Ilaria Ilesa Ilyra Imriel Inara
    Irisel Isaveth Ithiel Kaelia Keriel Laelia Lariel Lauriel Leora Liriel Lissara Lorelin Lunara Lyssia Maeriel
    Maliel Melisel Meriel Miralis Mirenna Naelia Nariel Neriel Nimara Nimue Nyssa Olaria Oriel Orissa Pelenna
    Quilla Raelia Rilenna Riviel Saelia Salenna Sariel Selanna Seriel Silvara Siriel Solenna Sylvaine Taelia
    Taliel Tariel Thalia Thessaly Tiriel Ulenna Vaelia Valenna Vanya Veliel Viriel Yavara Ylenna Ysolde Zelia
  heads: Alder Amber Dawn Dew Dusk Even Fern Glimmer Heron Mist Moon Rain Reed River Rowan Silver Star Swan Thistle Willow Wind Winter
  tails: bloom bough brook dance fall frond glade leaf light mere petal shade song veil whisper
tinker:
  male: >-
    Albin Alwick Babbin Bandy Bellick Benno Bimble Binkus Bixby Bobbin Bodkin Boffin Bramwick Brindle Cobbin
    Coddle Corvin Crimble Dabbin Dandrick Dibble Dimmock Dobbin Doddle Ebbin Elwick Fabbin Fennick Fibble
    Figgis Fimble Finnick Fitch Fizwick Flindle Fobbs Frimble Gabbin Gadwick Gimble Ginnick Glimmick Gobbet
    Griddle Hobbick Huxley Ibbin Inkle Jabbin Jebbick Jindle Jinks Jubbin Kibble Kindle Kipwick Klemmick Lindle
    Linnick Lobbin Mabbin Merrick Miffin Mimsel Mungle Nabbin Nackle Nibbin Nimbo Noddy Norwick Obbin Oddwin
    Orrick Pabbin Pellick Pendle Pimwick Pindle Pobble Quibble Quillick Quimby Rabbin Riddick Rindle Rumble
    Sindle Snibbet Sprocket Tabbin Tallick Tibbin Tindle Tobbick Trindle Twiddle Umbert Vimble Wendle Whimble
    Widdick Wizbert Wobbin Yarwick Zandle Zibbin
  female: >-
    Abbina Alvetta Babbet Bellina Bettany Bimsy Binnie Bixie Bobbet Bramella Brinna Callia Carlina Cobbie
    Corina Crissa Dabbie Daffy Dellina Dibby Dimity Dinna Dotty Ebbie Ellina Elvetta Fabia Fennella Fibby
    Figgy Filly Finna Fizzy Flitta Frilla Gabby Gemmy Gilly Gimsy Ginna Glimmer Gretty Hattie Hobbie Ibby Inka
    Izzy Jabbie Jemmy Jilly Jinna Jinty Kibby Kinna Kippa Klemmy Libbet Lilla Linnet Lottie Mabbie Merrily Midge
    Mimsy Minna Moppet Nabby Nella Nettie Nibby Nimsy Nissa Obbie Odetta Orrina Pella Pennet Pimsy Pinna Pippa
    Poppet Quibby Quilla Quinna Rilla Rinna Rosetta Sibby Sinna Snippa Tabby Tansy Tibby Tilly Tinka Trilla
    Trinket Ulla Vimsy Wenna Whimsy Winna Yilla Zanna Zibby Zinnia
  heads: Bell Bobbin Brass Button Cog Copper Fiddle Fizzle Gimble Glitter Kettle Nettle Pickle Pocket Ratchet Spark Spindle Thimble Tinder Wobble
  tails: bolt cap crank fuse gauge hatch key latch pin pot spring spout top whistle wick
hearth:
  male: >-
    Abbot Alby Alder Ambry Andy Ansel Archie Arlo Barley Barnaby Barty Basil Benji Bertie Billo Bingham Bodo
    Bram Burdock Burl Cade Callow Cheddar Chester Clem Cob Colby Corby Cotter Crispin Dabney Dandy Denny Dickon
    Dill Dob Dudley Eddo Elmo Emmet Ernie Fennel Ferdy Finch Fitz Fosco Freddo Garret Gil Gus Hal Hamlin Harlo
    Hob Hodge Horace Hugo Ivo Jasper Jed Jem Jolly Jory Kip Lando Larkin Lem Linus Lob Ludo Marlo Mattock Merric
    Milo Monty Mungo Nat Ned Nob Norry Odo Ollie Osbo Otto Parsifal Perkin Perry Pip Podge Quince Robin Rollo
    Roscoe Rufus Sandy Sorrel Tam Teddy Tobin Toby Tolly Tuck Wally Wat Wendel Wilby Wilkin
  female: >-
    Addie Alyssum Amity Angelica Annie Apple Aster Bea Bella Berry Bessie Betony Birdie Blossom Bonnie Bramble
    Briony Bunty Callie Camellia Caraway Celandine Cherry Cicely Cissy Clary Clemmie Clover Cora Daisy Damson
    Delly Dilly Dolly Dora Dot Dulcie Edie Effie Elsie Emmy Etta Fern Flossie Gertie Ginger Goldie Gracie Hattie
    Hazel Heather Hetty Holly Honey Ivy Jessamy Josie Juniper Kitty Lacey Lavender Letty Lily Linnet Lottie
    Lulie Maisie Mallow Marigold Marjoram May Merry Millie Minnie Molly Myrtle Nan Nellie Olive Opal Pansy
    Peaseblossom Peggy Penny Peony Plum Polly Poppy Posy Primrose Prue Queenie Rosie Rue Sadie Saffron Sukey
    Tansy Tessie Tilly Trudy Verbena Violet Willa Winnie
  heads: Apple Barley Bramble Butter Clover Cobble Fair Good Green Hay Hedge Honey Light Meadow Pepper Plum Puddle Tall Tea Warm
  tails: bank barrel bottle burrow bush cheek dew down foot garden hill kettle loaf patch whistle
harsh:
  male: >-
    Agrak Argul Arzog Bagrak Balgor Bardok Barzul Bogdar Borzak Bragg Brakka Brogar Brugo Dagrok Darguk Dorgan
    Dragul Drok Drogan Dulgar Durzak Egrok Ezgar Gadrak Galgor Garnak Garuk Gazrak Gorak Gordun Gorzan Grakk
    Grommar Grosh Gruldar Gulkar Hagrok Hargul Harzak Hogar Horgun Hurzak Igrak Jagor Jarnak Jorguk Kagor
    Kargan Karnok Kazrak Korgul Kragg Krell Krodar Krusk Kurgan Lagrok Lorgak Lugdar Magrok Malguk Marzak Mogar
    Mordak Morg Murzan Nagrok Nargul Norzak Nurgan Ogrim Olgak Orzag Ozruk Ragash Rakkar Rezgar Rogash Rokk
    Rugdar Sargul Shagrak Skarn Sorgak Tagrok Targ Tarzuk Thagar Thokk Thrag Torgash Turgak Ugrak Ulgor Urgan
    Urzak Vagrok Varg Vorgash Vrakk Yagor Yargul Zagrok Zarg Zogar Zurgan
  female: >-
    Agra Arga Arzha Bagra Balka Barga Basha Bogra Borza Braga Brakha Brunka Dagra Darga Dasha Dorza Draga
    Drenka Dulga Durza Egra Ekka Ezra Gadra Galka Garna Gasha Gazra Gorza Grenda Grisha Grunna Gulla Hagra Harga
    Harza Hesha Horga Hurra Igra Irga Jagra Jarka Jorga Kagra Kansha Karga Kazra Kesha Korga Kraga Krenna Kurza
    Lagra Lorga Lurza Magra Malka Marza Masha Mogra Morga Murza Nagra Narga Nesha Norza Nurga Ogra Olka Orza
    Ovka Ragga Rakha Rasha Rezka Rogra Rukha Sarga Shagra Sharn Shelka Skarra Sorga Sutha Tagra Tarka Tasha
    Thaga Torga Turza Ugra Ulka Urga Urza Vagra Varka Vesha Volka Vorga Yagra Yarka Yelga Zagra Zarka Zorga
  heads: Ash Bear Black Boar Bone Crag Crow Elk Flint Frost Grim Hawk Iron Red Rock Smoke Storm Thorn Thunder Wolf
  tails: back breaker caller claw eye fang hand heart hide howl mane rider runner spear tusk
ember:
  male: >-
    Abraxus Adrastos Akaros Alaric Amadon Andras Arkadios Asmar Azariel Balthus Barakos Belisar Caius Calyx
    Carmine Casimar Cassiel Castor Cinder Corvus Cyrion Damaris Damon Darkon Demetros Dorian Draven Ekaros
    Erebos Evander Faustus Ferox Galen Gethar Hadrian Hekaton Ignatius Ikaros Ishmar Ixion Jareth Kadmos
    Kalibos Karion Kasimir Korvath Kyros Lazarus Leander Levius Lucan Lucian Lykos Makaros Malachi Malthus
    Marduk Mavros Melchior Merikos Mordecai Morvan Nemos Nerion Nikanor Noctis Obrax Oberon Orestes Orias Ozias
    Pelias Phaeton Phobos Pyrrhus Quintus Ravos Raziel Remus Rhadamus Sabazios Salazar Sardis Severin Silvanus
    Skiros Soren Talos Tamuz Tarquin Theron Tiberius Tyros Urias Valerian Varkos Vashar Vesper Vorian Xanthos
    Xerion Zadok Zagreus Zephyr Zorian
  female: >-
    Adrasta Akantha Alecto Amarantha Anathea Andromeda Ariadne Ashera Astarte Azara Belladonna Briseis Calista
    Calypso Carmilla Cassia Cerys Charis Cinna Circe Corvina Cyra Damia Delphine Desdemona Despina Drusilla
    Echo Elektra Embla Enyo Eris Euryale Fausta Febris Galatea Hecuba Hespera Ianthe Ignatia Ione Isaura Ishtar
    Ismene Jezara Jocasta Kalliope Kassara Keres Korinna Kyria Lamia Leda Lethe Levana Lilith Livia Lucasta
    Lyssa Makaria Malvina Medea Megara Melaina Merope Morgana Morrigan Nemesia Nephele Nerissa Nyx Obsidia
    Octavia Ophira Orphea Pandora Persis Phaedra Pyrrha Ravenna Rhodope Sabra Salome Sapphira Selene Semele
    Serafina Sidonia Sybella Tamsyn Tanith Thessala Tisiphone Tyra Umbra Valeria Vashti Vespera Vexia Xanthe
    Xenia Zarya Zenobia Zephyra
  heads: Ash Black Brim Cinder Dark Dusk Ember Far Gloam Grave Hollow Night Pale Raven Shadow Smoke Sorrow Soot Thorn Wither
  tails: born brand crest fell flame gaze heart mark mourn song spire vale veil ward wick
draconic:
  male: >-
    Adrax Akkar Ardakh Arzhan Askar Azdar Bahrax Balazar Baltor Barakh Belzar Brazan Dalkhar Darrax Dazhan
    Dorrax Drakan Drezar Durakh Eskar Ezrakh Farrax Fazhan Galzar Garrax Ghazan Gorakh Grazar Halkar Harrax
    Hazhan Heskar Ignar Irrax Iskar Jarrax Jazhan Jorakh Kaldrax Kalzar Karrakh Kazhan Keldrax Khorvan Korrax
    Kriztan Kyrax Lorrax Lazhar Maldrax Marrakh Mazhan Medrax Morzar Nadrax Nalzar Narrakh Nezhar Norrax Orrakh
    Ozhan Pardax Pazhar Pyrrax Qorrax Radrax Rakhan Razhar Rhogan Rezkar Sarrax Sazhan Shardan Skorrax Sorzar
    Sulkhar Taldrax Tarrakh Tazhan Thorrax Tirzan Torzar Tyrrax Uldrax Urrakh Uzhan Valdrax Valzar Varrakh
    Vazhan Verrax Vorzar Vyrrax Xarrakh Xorvan Yarrax Yazhan Zaldrax Zarrakh Zedrax Zhoran Zorrax
  female: >-
    Adrasa Akrissa Arzha Ashka Askara Azhara Bahra Balissa Belzara Birrha Brazha Dalissa Darzha Dazhira Dessara
    Drakka Drezha Eskara Ezhira Farissa Fazha Galissa Garzha Ghessa Halissa Harzha Hessara Ignissa Irzha Iskara
    Jarissa Jazhira Jessara Kalissa Karzha Kavira Kazhira Kessara Khorra Korissa Krizha Kyrissa Lazha Lorissa
    Malissa Marzha Mazhira Messara Mirzha Nalissa Narzha Nazhira Nessara Norissa Orzha Ozhira Parissa Pazha
    Perzha Pyrissa Qessa Rakha Ralissa Razhira Ressara Rhazha Sarissa Sazhira Shessa Skarra Sorzha Sulissa Surzha
    Talissa Tarzha Tazhira Tessara Thazha Tirissa Torzha Tyrissa Ulissa Urzha Uzhira Valissa Varzha Vazhira Vessara
    Virzha Vorissa Vyrra Xarissa Xessa Yarissa Yazhira Yessara Zalissa Zarzha Zessara Zhira Zorissa Zyrra
  heads: Ard Bal Dar Drak Fen Gor Kal Kor Mar Myr Nor Ral Sar Tal Thur Val Vor Zar
  tails: adrim akhan andrax ashtar endar essir ithar okar omath urrion
giant:
  male: >-
    Adokan Aruk Avako Badok Barruk Bavako Bolaku Brannok Dakano Daruk Dovak Dumako Edokan Eruk Galako Garuk
    Gavak Golano Gorruk Gunako Hadok Halako Haruk Hovak Hukano Idokan Ilako Iruk Jadok Jaruk Jovak Kadok Kalano
    Kanuk Karruk Kavak Kelako Kodano Koruk Kumako Ladok Lakano Loruk Lovak Madok Makano Manuk Maruk Mavak Molako
    Muruk Nadok Nakano Naruk Novako Nuruk Odokan Okano Olako Oruk Ovako Padok Pakano Paruk Povak Radok Rakano
    Ranuk Rovak Rukano Sadok Sakano Saruk Sovak Tadok Takano Tanuk Taruk Tavak Thalako Thoruk Tolano Tovak Tumako
    Udokan Ukano Ulako Uruko Vadok Vakano Vanuk Varuk Volako Wadok Wakano Waruk Yadok Yakano Yaruk Yovak Zadok Zaruk
  female: >-
    Adoka Akea Aruna Avaki Badea Balaki Baruna Bolea Dakea Dalaki Daruna Dovea Edoka Ekea Eluna Galea Garuna
    Gavaki Golea Gunea Hadea Halaki Haruna Hovea Hukea Idoka Ilaki Iruna Jadea Jaruna Jovea Kadea Kalaki Kanea
    Karuna Kavea Kelaki Kodea Koruna Kumea Ladea Lakea Loruna Lovea Madea Makea Malaki Manea Maruna Mavea Molaki
    Nadea Nakea Nalaki Naruna Novea Odoka Okea Olaki Oruna Ovea Padea Pakea Palaki Paruna Radea Rakea Ranea Rovea
    Rukea Sadea Sakea Salaki Saruna Sovea Tadea Takea Talaki Tanea Taruna Tavea Thalea Thoruna Tolea Tovea Udoka
    Ukea Ulaki Uruna Vadea Vakea Valaki Vanea Varuna Volea Wadea Wakea Yadea Yakea Yaruna Zadea Zaruna
  heads: Boulder Cairn Cliff Cloud Crag Dawn Eagle Frost Goat High Ice Peak Pine Ridge Scree Sky Snow Storm Thunder Wind
  tails: bearer breaker caller climber finder hauler keeper leaper singer strider walker watcher
radiant:
  male: >-
    Abdiel Adriel Aelius Alcor Aldebran Altair Amiel Anael Anselm Arcturus Ariel Asael Auberon Aurel Aurian
    Azriel Barachel Beniel Boreas Caelum Calliel Camael Cassiel Castiel Celestin Clarus Corael Cyriel Daniel
    Darael Dorael Elian Eliel Elyon Emmerel Eosander Ezriel Fariel Florian Gabriel Gadiel Galadon Gamaliel Hadriel
    Haniel Helios Hesper Iael Ilarion Isidor Ithuriel Jael Jehiel Joriel Kadmiel Kemuel Lael Lemuel Leoran Lucan
    Lucius Lumiel Luxan Maliel Mattiel Meriel Micael Mithran Nathaniel Neriel Nuriel Oriel Orion Othniel Pagiel
    Peniel Phanuel Phoebus Rafael Ramiel Raziel Regulus Remiel Reuel Sabriel Sariel Seraph Sirius Solan Soliel
    Suriel Tabriel Tavriel Theodon Uriel Uzziel Valiel Veriel Virgil Yahriel Zadkiel Zaniel Zuriel
  female: >-
    Adara Aelia Alba Alcyone Alethea Alya Amariah Anaelle Angelica Ariela Astra Astraea Aura Aurelia Aurora
    Aveline Beata Belen Benedicta Caelia Calandra Capella Carina Celeste Celestine Charis Clara Claribel Cynthia
    Danica Dawn Delia Dianthe Eirene Electra Eliana Eliora Elysia Eos Estella Eudora Evangeline Felicia Fidelia
    Gabriela Gloria Halcyon Haniela Helia Hemera Hesper Honora Idalia Ilaria Iliana Irisa Isaura Jessenia Joriela
    Kalila Larissa Leora Liora Lucia Lucilla Lumina Luna Lyra Maia Meira Mira Miriel Neriah Noelle Nura Ondine
    Oriana Orla Pax Phaedra Phoebe Raphaela Roxana Sabriela Selah Selene Seraphine Serena Sidra Solana Soleil
    Stella Sunniva Talitha Thea Theodora Urania Uriela Vega Verity Vesta Zarina Ziva Zohara
  heads: Bright Candle Clear Cloud Dawn Day Even Fair Glory Gold High Morning Noon Pearl Silver Sky Star Sun True White
  tails: bell born crest crown feather gleam grace hymn mantle ray song ward wing
feline:
  male: >-
    Akiro Amarr Ashu Azir Bashir Bekko Birrin Chaka Charro Chirru Dakko Darro Dashu Dezir Ekko Emirr Farro Fashu
    Fenirr Ferro Garro Gashu Ghirr Hakko Harro Hashu Hirru Ikko Imarr Ishu Jakko Jarro Jashu Jirru Kamarr Karro
    Kashu Kekko Kemirr Kirru Kitto Lakko Larro Lashu Lemirr Lirru Makko Marro Mashu Mekko Mirru Murro Nakko Namarr
    Narro Nashu Nekko Nirru Okko Omarr Oshu Pakko Parro Pashu Pirru Purro Qarro Rakko Ramarr Rashu Rekko Rirru
    Sakko Samarr Sarro Sashu Sekko Sharro Shirru Takko Tamarr Tarro Tashu Tekko Tirru Ukko Umarr Varro Vashu Vekko
    Virru Wirru Yakko Yarro Yashu Yirru Zakko Zamarr Zarro Zashu Zekko Zirru
  female: >-
    Akiri Amirra Ashi Azira Bashi Bekki Birra Chaki Charra Chirri Dakki Dashi Demirra Dezira Ekki Emirra Farra
    Fashi Felirra Ferri Gashi Ghirra Hakki Hashi Hirra Ikki Imirra Ishi Jakki Jamirra Jashi Jirra Kamirra Kashi
    Kekki Kessi Kirra Kitti Lakki Lashi Lemirra Lirra Lissi Makki Marri Mashi Mekki Mirra Missi Murri Nakki Namirra
    Nashi Nekki Nirra Nissi Okki Omirra Oshi Pakki Pashi Pirra Prissi Purri Qirra Rakki Ramirra Rashi Rekki Rissi
    Sakki Samirra Sashi Sekki Sharri Shirra Sezzi Takki Tamirra Tashi Tekki Tirra Tissi Ukki Umirra Vashi Vekki
    Virra Vissi Wirra Yakki Yashi Yirra Yissi Zakki Zamirra Zashi Zekki Zirra Zissi Zurri
  heads: Amber Cloud Dune Dusk Ember Far Grass Jade Mist Moon Night Rain Reed River Sand Silk Smoke Soft Sun Swift
  tails: chaser dancer dreamer eye foot leap paw prowl shadow step tail whisker
scrappy:
  male: >-
    Bik Bix Blig Bok Brik Bruk Chak Chib Chit Crik Dak Dib Dirk Dob Drix Druk Eek Fek Fib Fizz Flik Frek Gab Gax
    Gib Gik Glib Glik Gnash Grib Grik Grix Gub Hib Hix Hob Huk Ik Irk Jab Jax Jek Jib Jix Kab Kek Kib Kip Klik
    Krek Krib Krix Lek Lug Meek Mek Mib Mik Mog Muk Nab Nak Neb Nib Nik Nix Nog Nub Pag Pek Pib Pik Pog Pux Quib
    Quik Rab Rek Rib Rik Rix Ruk Skab Skeet Skib Skrit Slink Snag Snek Snik Sprig Tak Tek Tib Tik Trik Tuk Vek
    Vik Vix Wik Yak Yeb Yik Yip Zab Zek Zib Zik Zog
  female: >-
    Bikka Bixi Bligga Brikka Chakka Chibbi Chitta Crikka Dakka Dibbi Dexi Drixa Eeka Fekka Fibbi Fizza Flikka
    Frekka Gabbi Gaxa Gibbi Gikka Glibba Glikka Gribba Grikka Grixa Gubbi Hibbi Hixa Hukka Ikka Irka Jabbi Jaxa
    Jekka Jibbi Jixa Kabbi Kekka Kibbi Kippi Klikka Krekka Kribba Krixa Lekka Lixi Meeka Mekka Mibbi Mikka Moggi
    Moxi Nabbi Nakka Nebbi Nibbi Nikka Nixi Noggi Nubbi Paggi Pekka Pibbi Pikka Pixa Poggi Quibbi Quikka Razzi
    Rekka Ribba Rikka Rixi Rukka Skeeta Skibbi Skritta Slinka Snagga Snekka Snikka Sprigga Takka Tekka Tibbi Tikka
    Trikka Trixa Tukka Vekka Vikka Vixi Wikka Yebbi Yikka Yippi Zabbi Zekka Zibbi Zikka Zoggi
  heads: Ash Bent Bright Candle Cinder Copper Flint Moss Nettle Pot Quick Rattle Root Rust Scrap Sharp Soot Tin Tunnel Twig
  tails: biter catcher digger ear finder finger foot keeper knife lighter snatch tooth whistle
