# Names for humans. The given names are real ones, spelt to be read aloud in English. A family name
# is one word that all of a family can share: one from `family`, or a head joined to a tail.
english:
  male: >-
    Abel Adam Alan Alban Aldous Alfred Ambrose Amos Andrew Anselm Anthony Arnold Arthur Aubrey Austin
    Baldwin Barnaby Bartholomew Basil Benedict Bennet Bernard Bertram Brian Caleb Clement Colin Conrad
    Crispin Cuthbert Daniel David Denis Dunstan Edgar Edmund Edward Edwin Elias Ellis Eustace Everard
    Felix Francis Fulk Gabriel Geoffrey George Gerard Gervase Gilbert Giles Godfrey Godwin Gregory Guy
    Hamon Harold Henry Herbert Hubert Hugh Humphrey Isaac Ivo Jacob James Jasper Jerome Joel John Jordan
    Josse Lambert Laurence Leonard Lewis Lionel Luke Mark Martin Matthew Maurice Michael Miles Nathan
    Nicholas Nigel Noel Odo Oliver Osbert Oswald Paul Percival Peter Philip Piers Ralph Randal Raymond
    Reynold Richard Robert Robin Roger Roland Samson Silas Simon Stephen Theobald Thomas Tobias Vincent
    Walter Warren Wilfred William
  female: >-
    Abigail Ada Adela Agatha Agnes Alice Alison Amabel Amice Amy Anne Annis Audrey Avelina Avice Barbara
    Beatrice Bertha Bess Blanche Bridget Catherine Cecily Charity Christina Clare Clarice Clemence Constance
    Denise Dorcas Dorothy Edith Eleanor Elizabeth Ella Ellen Emma Emmeline Esther Ethel Eve Faith Felice
    Flora Frances Gillian Grace Gunnora Hannah Hawise Helen Hester Hilda Honor Hope Ida Idony Isabel Isolde
    Ivette Jane Janet Jemima Joan Joyce Judith Juliana Laura Lettice Lora Lucy Lydia Mabel Madge Margaret
    Margery Marian Martha Mary Matilda Maud Mercy Mildred Millicent Miriam Muriel Nell Nicola Olive Parnell
    Patience Petronella Philippa Phoebe Prudence Rachel Rebecca Rosamund Rose Ruth Sabina Sarah Susanna
    Sybil Tabitha Tamsin Thomasin Ursula Winifred
  family: >-
    Abney Atwell Aylward Bagot Barlow Basset Beckett Bellamy Blount Blythe Bunce Burdock Catchpole Chaffin
    Cobb Corbet Crane Dabney Daunt Dimmock Drake Fairfax Finch Frost Gadd Garland Godwit Goodlad Gosling
    Gurney Hale Harbottle Hatch Hobday Jolliffe Keble Kemp Lovell Loveday Mallory Marrable Merriman Mott
    Nash Noakes Orme Pask Peverell Pike Prowse Pye Quarles Quill Rudd Russet Sallow Savory Sparrow Swift
    Tabb Talbot Thrupp Tuck Twigg Underhill Vane Wace Wilmot Winter Wren Yardley
  heads: Ash Black Brad Bram Brook Cold Crow Dun Fair Fen Grey Hart Haw Hazel Holly Kings Lang Lark Marsh Mill Nor Oak Red Rook Stan Thorn West Whit
  tails: bourne bridge by combe cott croft dale den field ford hurst ley more stead ton well wick worth
norse:
  male: >-
    Agnar Aki Alf Amund Anund Ari Arne Arnfinn Arnkel Arnor Arvid Asbjorn Asgeir Aslak Asmund Atli Audun
    Bard Bersi Birger Bjarni Bjorn Bodvar Bolli Brand Bui Dag Egil Eilif Einar Eindride Erik Erlend Erling
    Eskil Eyvind Finn Finnbogi Floki Frodi Gamli Gardar Geir Gest Gisli Gorm Grettir Grim Gudmund Gunnar
    Guthorm Hakon Halfdan Hall Hallvard Harald Hauk Hedin Helgi Hemming Herjolf Hogni Holger Illugi Ingi
    Ingolf Ingvar Ivar Jorund Kalf Kari Ketil Knut Kolbein Leif Magnus Njal Odd Olaf Orm Ottar Ozur Ragnar
    Rolf Runolf Sigmund Sigurd Skuli Snorri Solvi Stein Steinar Sturla Sven Sverre Thorfinn Thorgil Thorkel
    Thorstein Thorvald Toki Torben Trygve Ulf Vagn Vali Vemund Vidar
  female: >-
    Alfhild Aldis Alof Arna Arndis Arnbjorg Arnora Asa Asdis Asgerd Aslaug Asta Astrid Aud Bera Bergljot
    Bergthora Birna Bodil Borghild Brynhild Brynja Dagny Dagrun Dalla Disa Dotta Edda Eir Embla Erna Estrid
    Eydis Finna Freydis Frida Geira Gerd Gisla Grima Groa Gudny Gudrid Gudrun Gunnhild Gunnvor Gyda Gyrid
    Halla Halldis Halldora Hallgerd Hallveig Hedda Helga Herdis Hervor Hild Hildigunn Hulda Idunn Inga
    Ingeborg Ingrid Ingunn Jofrid Jora Jorunn Kadlin Katla Kolfinna Liv Nanna Oddny Oddrun Olrun Osk Ragna
    Ragnhild Randi Rannveig Runa Saga Saldis Salgerd Sif Signy Sigrid Sigrun Solveig Steinunn Svala Svana
    Svanhild Thora Thordis Thorgerd Thorunn Thurid Thyra Tofa Tola Torhild Tove Una Unn Valdis Valgerd
    Vigdis Yngvild Yrsa
  heads: Ask Berg Birke Bratt Eike Elve Fager Gran Haug Hauke Holm Kald Lange Lind Myr Nord Ravn Ros Sand Skog Sol Stein Stor Sund Ulve Vest
  tails: by dal fell foss gard heim land lund mark nes rud stad strand tveit vang vik voll
celtic:
  male: >-
    Aidan Alasdair Alun Angus Arthek Barra Bevan Bran Brendan Brennan Brian Cadell Cadoc Cahal Callum
    Caradoc Carbry Cathal Cian Ciaran Colla Colm Colman Conall Conan Conn Connor Corin Cormac Cronan Dara
    Declan Denzil Dermot Dewi Donal Donnan Dougal Drustan Duncan Dylan Eamon Elwyn Emlyn Emrys Ennis Evan
    Ewan Farrell Fergal Fergus Finbar Fingal Finlay Finn Fintan Flann Gareth Garvan Gavin Geraint Gethin
    Gildas Glyn Griffith Gwion Hamish Howell Huw Idris Ifor Ivor Jago Jory Kenelm Kenneth Kenver Kevin
    Killian Lachlan Lorcan Madoc Malcolm Manus Meurig Morgan Mungo Murdo Neil Niall Ninian Oran Oscar Owen
    Padrig Peredur Perran Petroc Phelim Rhodri Rhys Ronan Rory Ross Senan Tavish Teague Tiernan Torin
    Tristan Tudor Turlough Urien
  female: >-
    Aileen Ailsa Alma Angharad Annest Anwen Aine Arianwen Beathag Beriana Bethan Bethoc Betrys Blodwen
    Branwen Breaca Brenda Bride Brigid Brona Bronwen Cadi Carys Catrin Catriona Ceridwen Ciara Cliona Dara
    Deirdre Delyth Demelza Dervla Dilys Dorcha Edana Efa Eilidh Eira Eirlys Elen Elowen Eluned Emer Ena Enid
    Erin Eseld Etain Ethna Fenella Ffion Fidelma Finola Fiona Glenys Gormla Grania Gwen Gwenda Gwendolen
    Gwladys Gwyneth Iona Isla Ita Jenifry Keeva Kerensa Keyna Kirsty Lowri Mabli Mabyn Maeve Mair Mairead
    Malvina Marared Megan Melangell Meriel Moira Mona Morag Morna Morwenna Muirne Myfanwy Nerys Nessa Nest
    Nia Nola Nora Nuala Olwen Oona Orla Rhian Rhiannon Rhona Riona Sheena Sheila Sian Sorcha Tegan Treasa Wenna
  family: >-
    Bannon Beddoes Bowen Boyle Brogan Cadogan Callan Carrick Cassidy Conway Corrigan Craddock Cullen Dempsey
    Devlin Donovan Doyle Drummond Duffy Dunbar Egan Fallon Flynn Galbraith Garrity Geddes Gilchrist Gough
    Guthrie Gwynne Hanlon Keane Keegan Kerr Kinsella Lennox Lloyd Logan Madden Maddox Malone Meredith Moffat
    Mostyn Munro Nolan Ogilvy Parry Powell Probert Pryce Quinn Rafferty Regan Rourke Scanlon Sheridan
    Strachan Sweeney Tierney Tully Vaughan Wynne
  heads: Aber Ard Bal Car Dun Glen Inver Kil Kin Lan Pen Pol Ros Strath Tre
  tails: bride carrow darra garth gowan lorne loy more varrick wyn
italian:
  male: >-
    Agnolo Agostino Alberto Aldo Alessandro Alessio Alfonso Ambrogio Andrea Angelo Anselmo Antonio Arrigo
    Baldo Bartolo Bastiano Battista Benedetto Benvenuto Bernardo Berto Biagio Bindo Bruno Camillo Carlo Cecco
    Cesare Cino Claudio Clemente Corrado Cosimo Cristoforo Damiano Daniele Dante Dario Dino Domenico Donato
    Duccio Elia Emilio Enrico Enzo Ercole Ettore Fabio Fabrizio Fausto Federico Felice Ferrante Filippo
    Folco Francesco Gabriele Gaspare Gennaro Gherardo Giacomo Gino Giorgio Giovanni Girolamo Giuliano Giulio
    Gregorio Guido Jacopo Lando Lapo Lazzaro Leonardo Leone Lorenzo Luca Ludovico Luigi Manfredo Marco Marino
    Martino Masso Matteo Mauro Michele Nardo Neri Niccolo Nino Orlando Orso Ottavio Pandolfo Paolo Piero
    Raffaele Renzo Rinaldo Roberto Rocco Ruggero Salvatore Sandro Silvio Simone Stefano Taddeo Tommaso Ugo
    Valerio Vito
  female: >-
    Adriana Agata Agnese Alba Albiera Alessandra Allegra Amata Angela Anna Antonia Apollonia Aurelia Barbara
    Bartolomea Beatrice Benedetta Berta Bettina Bianca Bice Bona Brigida Bruna Camilla Carlotta Cassandra
    Caterina Cecilia Chiara Clarice Claudia Contessa Cornelia Costanza Daria Delia Diamante Diana Dianora
    Domenica Dorotea Elena Eleonora Elisabetta Emilia Eufemia Fausta Felicia Fiammetta Filippa Fina Fiora
    Flavia Francesca Gemma Giacoma Ginevra Giovanna Giulia Giustina Grazia Ilaria Imelda Ippolita Irene
    Isabella Isotta Laura Lavinia Lena Letizia Lisa Livia Lorenza Lucia Lucrezia Luisa Maddalena Margherita
    Maria Marietta Marta Matilde Mea Nanna Nella Nicolosa Olimpia Oretta Orsola Ottavia Paola Piera Pippa
    Renata Rosa Sandra Selvaggia Serafina Silvia Simona Stella Susanna Taddea Tessa Vanna Veronica Viola Vittoria
  family: >-
    Alberti Albizzi Amato Baldini Barbaro Bardi Basile Bellini Benci Bianchi Bruni Calvi Capponi Caruso
    Castelli Cavalli Colombo Conti Corsini Costa Dandolo Donati Doria Fabbri Falco Farina Ferrante Fiore
    Fontana Foscari Gaddi Galli Gatti Gentile Grassi Greco Grimaldi Guidi Landi Leoni Lippi Longo Mancini
    Marino Martelli Moretti Moro Neri Orlandi Orsini Pace Pagano Parisi Pazzi Peruzzi Pisano Pitti Pucci
    Ricci Rinaldi Riva Rizzo Romano Rossi Sacchetti Salviati Sanna Santoro Serra Silvestri Spada Spinola
    Strozzi Testa Tosi Valenti Venier Ventura Villani Vitale Zeno
  heads: Bel Bon Campo Casa Castel Mala Monte Pietra Rocca Torre Valle Villa
  tails: bruno chiaro doro fiore forte franco lungo monte nero rosso santo verde
slavic:
  male: >-
    Aleksei Andrei Anton Blazej Bogdan Bogumil Bojan Boleslav Boris Borivoj Borko Bozidar Branimir Branko
    Bratislav Bronislav Budimir Casimir Ctibor Dalibor Damir Danilo Davor Dejan Desimir Dmitri Dobromir
    Dobrynya Domagoj Dragan Dragomir Drazen Dusan Fedor Filip Gavril Gleb Gojko Goran Gostomysl Grigori Igor
    Ilya Ivan Ivo Izyaslav Jakub Janko Jarek Jaromir Jaroslav Kiril Kresimir Kuzma Ladislav Lazar Lech Leszek
    Lev Lubomir Luka Marek Marko Matvei Mieszko Mikula Milan Milorad Milos Mirko Miroslav Mladen Nenad Nikita
    Nikola Ognjen Oleg Ostap Pavel Petar Predrag Radek Radim Radomir Radovan Ratibor Ratko Rostislav Sava
    Slavko Stanimir Stanislav Stepan Stojan Svetozar Taras Tihomir Timofei Tomislav Vaclav Vadim Vasil
    Velimir Veselin Vladimir Vlastimil Vojtech Vuk Yakov Yuri Zdenek Zelimir Zlatan Zoran
  female: >-
    Agafya Akulina Alena Anfisa Anka Anna Biljana Bisera Blaga Blanka Bogdana Bogna Bojana Borislava Bozena
    Branka Bronya Cveta Dana Danica Darina Darya Desanka Divna Dobrava Dorota Draga Dragana Dubravka Dunya
    Dusana Elena Fevronia Galina Gordana Halina Hana Irina Iskra Ivana Jadviga Jagoda Jarka Jarmila Jasna
    Jelena Jitka Kalina Katya Kosara Ksenia Kveta Lada Larisa Lenka Libuse Ljuba Lubomira Ludmila Malina
    Malusha Marfa Marina Marya Matrona Mila Milada Milena Milica Mira Miroslava Mlada Nadia Nastasya Neda
    Nevena Oksana Olga Pelagia Polina Predslava Rada Radka Radmila Raina Rogneda Rosica Ruzena Slava Slavka
    Smilja Snezana Sonya Stana Stoyanka Svetlana Tatiana Tihana Ulyana Vanda Varvara Vasilisa Vera Vesela
    Vesna Vida Vlasta Yana Zdenka Zlata Zora Zorica Zoya
  family: >-
    Baran Belik Beran Bilek Bondar Bosko Cermak Chorny Dolezal Drozd Dub Dudek Dvorak Fiala Gavran Golub Gora
    Havel Holub Horak Hruby Jelen Kalina Kolar Komar Koval Kozak Kral Kratky Kruk Kucera Lisak Malek Maly
    Medved Moroz Mraz Novak Orel Pokorny Polak Prochazka Rak Ruzicka Sikora Slavik Sokol Soroka Sova Straka
    Svoboda Tichy Topol Urban Vesely Volk Vrana Vrba Zajac Zelenka Zima Zubr
  heads: Bogdan Boris Danil Dragan Gavril Ivan Kiril Lazar Marin Milan Miron Pavl Petr Radon Roman Simon Stepan Stojan Taras Vasil
  tails: ek enko etz ich ik uk
arabic:
  male: >-
    Abbas Adil Adnan Ahmad Akram Ali Amin Amir Ammar Anas Anwar Arif Asad Ashraf Ayyub Aziz Badr Bakr Bashir
    Basim Bilal Burhan Dawud Fadil Fahd Faisal Farid Faris Faruq Fuad Ghalib Ghassan Habib Hadi Hakim Hamid
    Hamza Hani Harith Harun Hasan Hashim Hatim Hilal Hisham Husain Ibrahim Idris Ilyas Imran Isa Ishaq Ismail
    Jabir Jafar Jalal Jamal Jamil Kamal Karim Khalid Khalil Labib Latif Luqman Mahir Mahmud Majid Malik Mansur
    Marwan Masud Mazin Munir Murad Musa Mustafa Nabil Nadim Nasir Nizar Numan Omar Qasim Qays Rafiq Rashid
    Ridwan Sabir Sadiq Said Salih Salim Samir Shakir Sharif Sinan Sulaiman Tahir Talib Tariq Thabit Usama
    Uthman Walid Yahya Yaqub Yasir Yazid Yunus Yusuf Zahir Zaid Zakaria Ziyad
  female: >-
    Abla Adiba Afra Aisha Alia Amal Amina Amira Anisa Arwa Asma Atika Aziza Badia Bahija Banan Baraka Basma
    Bushra Buthaina Dalal Dunya Durra Fadila Fadwa Faiza Farah Farida Fatima Fawzia Ghada Ghalia Habiba Hadia
    Hafsa Hajar Hala Halima Hamida Hanan Hasna Hawa Hiba Hind Huda Iman Inan Jalila Jamila Jumana Kamila
    Karima Khadija Khalida Khansa Khawla Lamia Latifa Layla Lina Lubaba Lubna Maha Maimuna Majida Malika Manal
    Marjana Maryam Maysun Muna Munira Nabila Nada Nadira Nafisa Naila Naima Najma Najwa Nawal Nura Rabab Rabia
    Rahma Raja Rana Rasha Rashida Rayhana Rima Ruqayya Sabah Safiya Sahar Sakina Salma Samira Sana Sara Sawda
    Shadia Shirin Suha Sumayya Tahira Thurayya Wafa Warda Yasmin Zahra Zainab Zubaida
  family: >-
    Abbasi Adawi Alawi Amiri Ansari Asadi Ashari Awad Azdi Azzam Badawi Baghdadi Bakri Barakat Basri Bishara
    Dabbagh Daher Darwish Dimashqi Fahmi Farhat Farsi Fasi Ghanem Ghazali Habashi Hadrami Hakimi Halabi Hamdan
    Hamawi Harbi Hariri Harrani Hashimi Hijazi Hilali Homsi Husaini Idrisi Isfahani Jabri Jaziri Juhani Kanaan
    Karam Khalidi Khoury Kinani Kindi Kufi Lakhmi Maalouf Madani Maghribi Mahdi Makki Mansuri Maqdisi Masri
    Mawsili Mazini Murabit Nabulsi Nahdi Najdi Nasri Nassar Qadiri Qaisi Qurtubi Rahal Rashidi Razi Rifai Saadi
    Sabri Safadi Salhi Samarrai Sarhan Shaheen Shaibani Shami Shammari Sulami Tabari Taghlibi Tamimi Tanukhi
    Tayyib Thaqafi Tunisi Umari Wasiti Yamani Zahrani Zaidan Zubaidi Zuhri
japanese:
  male: >-
    Akira Bunzo Chojiro Daigoro Daisuke Denbei Eiji Eisuke Fusao Genji Genta Genzo Goro Hachiro Hajime Hanzo
    Haruo Hayato Heiji Heisuke Hideo Hideyori Hikaru Hiroshi Hisashi Ichiro Isamu Isao Iwao Jinbei Jiro Jubei
    Junzo Kagetora Kanbei Katsu Katsuie Kazuma Kazuo Keiji Kenji Kenshin Kichiro Kinji Kiyomasa Kiyoshi Kojiro
    Kosuke Kotaro Kuro Makoto Manabu Masamune Masao Masaru Matabei Michio Minoru Mitsuo Mokichi Munenori Naoki
    Naomasa Noboru Nobuo Norio Osamu Raizo Rikichi Rokuro Ryoma Saburo Sadao Sakon Sanji Sasuke Satoru Seiji
    Shigeru Shingen Shinji Shinzo Shiro Shozo Sosuke Susumu Tadashi Takashi Takeo Takeshi Tamotsu Taro Tatsuo
    Tetsuo Tokuji Tomoji Torao Toshio Tsutomu Wataru Yasuo Yoichi Yorimasa Yoshio Yukimura Yutaka Zenji
  female: >-
    Ai Aki Akiko Asa Aya Ayame Chika Chiyo Chizu Cho Ei Emi Etsu Fuji Fuku Fumi Fusa Fuyu Gin Hama Hana Haru
    Haruko Hatsu Hide Hina Hiro Hisa Hoshi Ichi Iku Ima Ine Ito Iwa Kaede Kame Kane Kaoru Katsuko Kayo Kazue
    Kei Kiku Kimi Kin Kinu Kiyo Koma Koto Kuma Kuni Kyo Machi Maki Mari Masa Matsu Michi Midori Mine Misao
    Mitsu Miya Miyo Momo Mura Nami Nao Natsu Nene Nobu Nui Raku Ran Rei Riku Rin Ritsu Ruri Sachi Sada Sakae
    Saki Sato Sayo Sen Setsu Shige Shika Shino Shizu Sode Sono Sumi Suzu Tae Taka Take Taki Tama Tami Teru
    Toki Tomi Tomoe Tora Toshi Toyo Tsuru Ume Uta Yae Yasu Yone Yoshi Yuki Yuri
  family: Abe Ando Endo Goto Hara Hayashi Honda Inoue Ito Kato Kimura Kondo Maeda Mori Ono Saito Sasaki Sato Shimizu Suzuki Tanaka Ueda Watanabe
  heads: Aki Ao Fuji Furu Hira Ishi Iwa Kawa Kita Kuro Matsu Miya Mori Naga Naka Nishi Oka Shima Sugi Taka Take Yama Yoshi
  tails: da hara kawa moto mura no oka saki shima ta yama zawa
yoruba:
  male: >-
    Abayomi Abiodun Abiola Adebayo Adebola Adedayo Adegoke Adekunle Adelani Ademola Adeniyi Adeolu Adesina
    Adetayo Adewale Adeyemi Adigun Adio Adisa Afolabi Ajala Ajani Ajayi Akanbi Akande Akanni Akin Akinola
    Akintunde Akinwale Akinyemi Alabi Alade Alani Amoo Aremu Atanda Ayinde Ayinla Ayodeji Ayodele Ayokunle
    Babajide Babalola Babatunde Bamidele Bankole Bayo Biodun Bode Bolaji Dada Dapo Dayo Dele Diran Dotun Duro
    Femi Folarin Gbenga Goke Idowu Ige Jide Kayode Kehinde Kola Kolade Kolawole Kunle Lanre Leke Lekan Mobolaji
    Muyiwa Niyi Obafemi Ojo Ola Oladapo Oladele Olaniyan Olatunji Olawale Olu Olufemi Olumide Olusegun Omotayo
    Rotimi Segun Seun Seyi Sola Soji Taiwo Tayo Tobi Tunde Tunji Wale Wole Yemi Yinka Yomi
  female: >-
    Abebi Abeke Abeni Abike Abimbola Abiona Abisola Abosede Adebimpe Adebisi Adedoyin Adefunke Adenike Aderonke
    Adeola Adesola Adetoun Aduke Adunni Aina Ajoke Akanke Alaba Alake Amoke Anike Apinke Arike Asabi Asake
    Atinuke Awero Ayoka Ayomide Ayoni Bimpe Bisi Bisola Bola Bolanle Bose Bukola Bunmi Busola Damilola Dolapo
    Doyin Dupe Ebun Eniola Ewatomi Fadeke Feyi Folake Folasade Folu Funke Funmi Funmilayo Gbemi Ibidun Ibironke
    Ife Ireti Iyabo Jumoke Kemi Kike Kofo Lara Lola Modupe Mojisola Monilola Morayo Morenike Moremi Mosun
    Motunrayo Nike Olabisi Olaide Olajumoke Olayemi Olufunke Omolara Omolola Omowunmi Oyin Peju Remi Ronke Sade
    Simi Similola Subomi Temi Teni Titi Titilayo Tola Tomi Toun Toyin Wunmi Wura Yejide Yemisi Yetunde Yewande
  heads: Ade Akin Ayo Fa Ogun Ola Olu Omo Osun Oye
  tails: bami biyi bode dare dele diran dipe kanmi kola lade lana leye mola niran sanya tola tunde wale wumi yemi
# From all over the Earth, as its people might mix among the stars.
spacer:
  male: >-
    Aarav Adrian Ahmed Akio Alexei Amadou Anders Andre Anil Anton Arjun Armando Arun Asher Bao Bastian Bayo
    Boris Bruno Caio Carlos Cassius Cato Chen Chidi Cyrus Dae Dario Darius Dashiell Dev Diego Dmitri Eli Emeka
    Emil Enzo Esteban Ezra Farid Felix Finn Gideon Goran Hakim Hamid Hassan Hiro Hugo Idris Ilya Imran Isaac
    Ivan Jae Jalen Javier Jin Joaquin Jonas Jun Kai Kamal Kasper Keanu Kenji Kiran Kofi Kwame Lars Leon Levi
    Lucan Luis Malik Marcus Mateo Matthias Milo Minh Naveen Nico Nikolai Noah Omar Orson Oskar Pablo Rafael
    Rahul Ravi Ren Rohan Roman Rui Sami Santiago Sefu Silas Soren Stefan Tariq Tavita Teo Thabo Tomas Viktor
    Wei Xavier Yusuf Zane Zoltan
  female: >-
    Ada Adaeze Aiko Aisha Alba Alina Amara Amaya Ananya Anika Anya Aria Asha Astrid Ayla Beatriz Bianca Camila
    Carmen Cass Chiara Cleo Dalia Dara Devi Ebele Elena Elif Elsa Emi Esme Eva Farah Fatima Freya Gita Greta
    Hana Hye Ilse Imani Indira Ines Ingrid Irina Iris Isla Jia Juno Kaia Kali Kamala Katya Keiko Kira Lani
    Lara Leila Lena Lian Lina Lucia Luz Lyra Maia Malia Mara Marisol Maya Mei Mika Mina Mira Nadia Naomi Neha
    Nia Nika Nina Noor Nova Nyasha Odile Olga Paloma Petra Priya Rania Rhea Rin Rosa Sabine Sakura Sana Selin
    Signe Sofia Suki Talia Tamar Tess Thandi Uma Valentina Vera Wanjiru Ximena Yara Yuna Zara Zofia Zuri
  family: >-
    Abara Achebe Adeyemi Aguilar Akana Alvarez Amari Andersen Antonov Aoki Arslan Asante Baptiste Banerjee
    Barros Bauer Becker Bergstrom Bianchi Boateng Brandt Bui Cabrera Calloway Cardoso Castillo Chandra Chang
    Chaudhry Cho Cohen Conti Costa Cruz Dang Das Delgado Demir Desai Diallo Diaz Dlamini Dragomir Dubois Duarte
    Eriksen Espinoza Eze Falk Farouk Ferreira Fischer Flores Fontaine Fujita Gallo Garcia Ghosh Gomez Grant
    Gupta Haddad Hale Halvorsen Han Harada Hassan Hayes Herrera Hoang Holt Horvat Huang Ibarra Ibrahim Ikeda
    Imani Ishikawa Iyer Jansen Jimenez Joshi Juarez Kahale Kamara Kang Kaplan Kapoor Karimi Kato Kaya Keita
    Keller Khalil Khan Kim Kimura Klein Kovac Kowal Kruger Kumar Kwan Lam Larsen Laurent Lee Levin Liang Lin
    Lindqvist Lopez Lund Maalouf Machado Mahlangu Malik Marek Marquez Mbeki Medina Mehta Mendoza Mensah Mercer
    Meyer Molina Moreau Mori Moyo Murphy Mwangi Nair Nakamura Nasser Navarro Ndiaye Ngata Nguyen Nielsen Novak
    Nowak Nyberg Obi Ochoa Odhiambo Okada Okafor Okoye Oliveira Ortega Osei Ozturk Pace Park Patel Pereira
    Petrov Pham Popescu Qureshi Quinn Rahman Ramos Rao Reyes Richter Rivera Rocha Romero Rossi Roth Ruiz Saito
    Salazar Santos Sato Schmidt Sen Shah Sharma Silva Singh Sokol Solberg Song Soto Stein Suzuki Tan Tanaka
    Tembo Teo Torres Toure Tran Tui Ueda Usman Valdez Vance Varga Vasquez Vega Verma Vogel Volkov Voss Wagner
    Walsh Wang Watanabe Weber Wong Wu Xu Yadav Yamada Yang Yilmaz Yoon Zaman Zhang Zhou Zielinski Zuma
