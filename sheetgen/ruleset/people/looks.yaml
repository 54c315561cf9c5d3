# What children inherit. A look has one entry from each part of its body, in this order, and then a
# mark. `later` gives what it turns into at a human age, and `ages` when it can be seen at all.
shared:
  - &greys {42: "greying {}", 58: iron-grey hair, 74: white hair}
  - &grizzles {42: "{} going grey", 58: iron-grey hair, 74: white hair}
  - &fades {45: "fading {}", 60: grey hair, 72: snow-white hair}
  - &curls {42: "{} shot with grey", 58: grey curls, 74: white curls}
  - &thins {40: "thinning {}", 56: thin grey hair, 74: wisps of white hair}
  - &silvers {50: "{} threaded with silver", 70: silver hair}
  - &pales {55: "{} turning white", 72: white hair}
  - &muzzle {48: "{} with a greying muzzle", 70: frosted grey fur}
  - &dulls {55: "weathered {}", 75: worn pale scales}
  - &builds
    tall: {weight: 3, ages: 14+, later: {68: tall but stooped}}
    short: {weight: 3, ages: 14+, later: {72: small and bent}}
    wiry: {weight: 3, ages: 14+, later: {70: spry}}
    lanky: {weight: 2, ages: 14+, later: {45: lean, 70: gaunt}}
    stocky: {weight: 3, ages: 14+, later: {50: stout}}
    broad-shouldered: {weight: 3, ages: 16+, later: {68: big-boned}}
    slight: {weight: 2, ages: 14+, later: {72: frail}}
    plump: {weight: 2, ages: 14+}
    straight-backed: {weight: 1, ages: 14+, later: {68: still straight-backed}}
    burly: {weight: 1, ages: 16+, later: {55: heavyset}}
  - &faces
    green eyes: 2
    grey eyes: 2
    hazel eyes: 2
    bright blue eyes: {weight: 2, later: {70: faded blue eyes}}
    deep brown eyes: 3
    eyes of two colours: 0.3
    freckles: 2
    dimples: 2
    a cleft chin: 1
    a snub nose: 1
    a long nose: {ages: 8+}
    jug ears: 1
    heavy eyebrows: {ages: 6+, later: {62: bushy white eyebrows}}
    a gap-toothed smile: {ages: 7+}
    high cheekbones: {ages: 8+}
    a round face: 1
    a square jaw: {ages: 12+}
    a lopsided grin: {ages: 2+}
    sleepy eyes: 1
  - &dark_eyed_faces
    deep brown eyes: 3
    black eyes: 2
    amber eyes: 1
    long lashes: 1
    dimples: 2
    a cleft chin: 1
    a high forehead: 1
    jug ears: 1
    heavy eyebrows: {ages: 6+, later: {62: bushy white eyebrows}}
    a gap-toothed smile: {ages: 7+}
    high cheekbones: {ages: 8+}
    a round face: 1
    a square jaw: {ages: 12+}
    a lopsided grin: {ages: 2+}
  - &skins {pale skin: 2, fair skin: 3, ruddy skin: 2, olive skin: 3, tan skin: 3, brown skin: 3, dark brown skin: 2}
  - &hairs
    black hair: {weight: 4, later: *greys}
    brown hair: {weight: 4, later: *greys}
    chestnut hair: {weight: 2, later: *greys}
    auburn hair: {weight: 1, later: *fades}
    red hair: {weight: 1.5, later: *fades}
    fair hair: {weight: 2, later: *fades}
    sandy hair: {weight: 1, later: *thins}
    fine dark hair: {weight: 1, later: *thins}
    black curls: {weight: 3, later: *curls}
    brown curls: {weight: 2, later: *curls}
  - &elven_hairs
    black hair: {weight: 3, later: *silvers}
    chestnut hair: {weight: 2, later: *silvers}
    copper hair: {weight: 2, later: *silvers}
    golden hair: {weight: 2, later: *silvers}
    ash-blond hair: {weight: 2, later: *silvers}
    blue-black hair: {later: *silvers}

# A game that has a field of this name says it in figures, which these words might contradict.
measured_by:
  height: [tall, short, lanky, tall for a dwarf, tiny, towering]

bodies:
  plain: {build: *builds, skin: *skins, hair: *hairs, face: *faces}
  northern:
    build: *builds
    skin: {pale skin: 4, fair skin: 5, ruddy skin: 3, tan skin: 2, olive skin: 1}
    hair:
      fair hair: {weight: 4, later: *fades}
      red hair: {weight: 2, later: *fades}
      auburn hair: {weight: 2, later: *fades}
      sandy hair: {weight: 2, later: *thins}
      brown hair: {weight: 4, later: *greys}
      black hair: {weight: 2, later: *greys}
      brown curls: {later: *curls}
    face: *faces
  southern:
    build: *builds
    skin: {fair skin: 1, olive skin: 5, tan skin: 4, brown skin: 3, dark brown skin: 1}
    hair:
      black hair: {weight: 5, later: *greys}
      brown hair: {weight: 2, later: *greys}
      chestnut hair: {later: *greys}
      fine dark hair: {later: *thins}
      black curls: {weight: 4, later: *curls}
      brown curls: {weight: 2, later: *curls}
    face: *dark_eyed_faces
  eastern:
    build: *builds
    skin: {pale skin: 2, fair skin: 4, tan skin: 4}
    hair:
      black hair: {weight: 4, later: *greys}
      thick black hair: {weight: 3, later: *grizzles}
      wavy black hair: {later: *grizzles}
      dark brown hair: {weight: 2, later: *greys}
      fine dark hair: {weight: 2, later: *thins}
    face: *dark_eyed_faces
  tropical:
    build: *builds
    skin: {brown skin: 3, dark brown skin: 4, copper-brown skin: 2}
    hair:
      black curls: {weight: 4, later: *curls}
      thick black hair: {weight: 3, later: *grizzles}
      dark brown curls: {weight: 2, later: *curls}
    face: *dark_eyed_faces
  dwarven:
    build:
      barrel-chested: {ages: 14+}
      stocky: {ages: 14+, later: {50: stout}}
      broad-shouldered: {ages: 14+, later: {68: big-boned}}
      burly: {ages: 14+, later: {55: heavyset}}
      tall for a dwarf: {ages: 14+}
    skin: *skins
    hair: *hairs
    beard:
      a plaited beard: {sex: male, ages: 16+}
      a forked beard: {sex: male, ages: 16+}
      a square-cut beard: {sex: male, ages: 16+}
      a short beard: {sex: male, ages: 16+, later: {35: a full beard, 60: a beard down to the belt}}
    face: *faces
  elven:
    build:
      willowy: {weight: 2, ages: 14+}
      tall: {weight: 2, ages: 14+}
      slight: {weight: 2, ages: 14+}
      long-limbed: {ages: 14+}
      straight-backed: {ages: 14+}
    skin: {pale skin: 2, fair skin: 2, olive skin: 2, tan skin: 1, brown skin: 2, bronze skin: 2}
    hair: *elven_hairs
    face: &elven_faces
      green eyes: 3
      grey eyes: 2
      violet eyes: 1
      amber eyes: 2
      gold-flecked eyes: 1
      very long ears: 1
      high cheekbones: {ages: 8+}
      arched eyebrows: 1
      freckles: 1
      a pointed chin: 1
  half-elven:
    build: *builds
    skin: *skins
    hair: {<<: [*hairs, *elven_hairs]}
    face: {<<: [*faces, *elven_faces]}
  small:
    build:
      plump: {weight: 2, ages: 14+}
      wiry: {weight: 2, ages: 14+, later: {70: spry}}
      nimble: {ages: 14+, later: {60: spry}}
      sturdy: {ages: 14+, later: {50: stout}}
      tiny: {ages: 14+}
    skin: *skins
    hair:
      <<: *hairs
      unruly ginger hair: {weight: 2, later: *fades}
      golden curls: {weight: 2, later: *curls}
    face: {<<: *faces, apple cheeks: 2, a button nose: 2}
  tusked:
    build: *builds
    skin: {moss-green skin: 3, grey-green skin: 3, slate-grey skin: 2, olive skin: 2, brown skin: 1}
    hair: &dark_hairs
      black hair: {weight: 4, later: *greys}
      thick black hair: {weight: 2, later: *grizzles}
      brown hair: {weight: 2, later: *greys}
      rust-red hair: {later: *fades}
    face:
      small neat tusks: {ages: 10+}
      long tusks: {ages: 10+, later: {60: worn tusks}}
      one tusk longer than the other: {ages: 10+}
      amber eyes: 1
      deep brown eyes: 1
      a square jaw: {ages: 12+}
      dimples: 1
  goblin:
    build: *builds
    skin: {leaf-green skin: 3, ochre skin: 2, rust-red skin: 1, grey-green skin: 2}
    hair: *dark_hairs
    face: {enormous ears: 2, drooping ears: 1, yellow eyes: 2, orange eyes: 1, a very wide grin: 2, a pointed chin: 1}
  deep:
    build: *builds
    skin: {ash-grey skin: 2, slate-grey skin: 2, dusky violet skin: 1, blue-grey skin: 1}
    hair:
      white hair: {weight: 3, later: {65: thin white hair}}
      silver hair: {weight: 2, later: {65: white hair}}
      black hair: {weight: 2, later: *pales}
    face: {violet eyes: 2, pale grey eyes: 2, garnet eyes: 1, large dark eyes: 2, a pointed chin: 1, dimples: 1}
  horned:
    build: *builds
    skin: {crimson skin: 2, plum-coloured skin: 2, dusky blue skin: 1, copper-brown skin: 2, tan skin: 1}
    hair: *dark_hairs
    horns:
      horn buds: {weight: 2, later: {12: ram's horns}}
      tiny horns: {weight: 2, later: {12: swept-back horns}}
      little black horns: {later: {12: tall black horns}}
    face: {golden eyes: 2, silver eyes: 1, black eyes: 1, a restless tail: 2, dimples: 1}
  radiant:
    build: *builds
    skin: *skins
    hair: *elven_hairs
    face: {golden eyes: 2, silver eyes: 2, freckles that glint: 2, a faint glow in the dark: 1, a feather-shaped birthmark: 1}
  giant:
    build:
      towering: {weight: 2, ages: 14+, later: {68: towering but stooped}}
      rangy: {ages: 14+}
      massive: {ages: 16+}
    skin: {granite-grey skin: 2, mottled grey skin: 2, sandstone skin: 1, blue-grey skin: 1}
    hair: {<<: *dark_hairs, a bare scalp: 4}
    face: {ice-blue eyes: 2, green eyes: 1, dark stripes down the face: 2, a pebbled brow: 1, huge hands: 1}
  scaled:
    build: *builds
    scales:
      red scales: {later: *dulls}
      bronze scales: {later: *dulls}
      copper scales: {later: *dulls}
      green scales: {later: *dulls}
      blue scales: {later: *dulls}
      black scales: {later: *dulls}
      golden scales: {later: *dulls}
    crest: [a spiny crest, a neck frill, short blunt horns, a ridged brow, a pale throat]
    face: [golden eyes, amber eyes, green eyes, copper eyes, a long snout]
  furred:
    build: *builds
    fur:
      tawny fur: {weight: 2, later: *muzzle}
      black fur: {later: *muzzle}
      russet fur: {later: *muzzle}
      striped brown fur: {later: *muzzle}
      spotted golden fur: {later: *muzzle}
      cream fur: {later: *muzzle}
    patch: [a white bib, one white hand, dark ear tips, a ringed tail, a dark mask]
    face: [green eyes, amber eyes, black eyes, long whiskers, tufted ears]
  feathered:
    build: *builds
    feathers:
      glossy black feathers: {weight: 3, later: {55: black feathers tipped with grey, 75: grey feathers}}
      barred brown feathers: {later: {60: faded brown feathers}}
      blue-black feathers: {later: {55: blue-black feathers tipped with grey, 75: grey feathers}}
    face: [a hooked beak, a long straight beak, a tufted crest, a white collar, golden eyes]
  sea:
    build: *builds
    skin: [sea-green skin, pale blue skin, pearly skin, brown skin]
    hair: {kelp-green hair: {later: *pales}, blue-black hair: {later: *pales}, coral-red hair: {later: *pales}}
    face: [sea-grey eyes, large dark eyes, finned ears, silver freckles, webbed fingers]
  smooth:
    build: *builds
    skin:
      speckled green skin: {later: {60: faded green skin}}
      smooth grey skin: {later: {55: creased grey skin}}
      banded ochre skin: {later: {60: faded ochre skin}}
    face: [golden eyes, black eyes, long fingers, a pale throat]
  shelled:
    build: *builds
    shell:
      a glossy brown shell: {later: {55: a scuffed brown shell}}
      a green-gold shell: {later: {55: a dull green shell}}
      a blue-black shell: {later: {55: a greying shell}}
    face: [feathery antennae, long antennae, ruby eyes, emerald eyes]
  leafy:
    leaves:
      glossy green leaves: {later: {50: leaves turning gold, 72: dry brown leaves}}
      ferny fronds: {later: {50: russet fronds}}
      a red-spotted cap: {later: {55: a crinkled cap}}
    face: [a gourd for a head, twiggy fingers, one small flower, a coat of moss]
  built:
    frame:
      polished steel plates: {later: {40: dented steel plates}}
      dark wood and brass: {later: {50: worn wood and tarnished brass}}
      blue enamel: {later: {40: chipped blue enamel}}
    face: [green lights for eyes, amber lights for eyes, a maker's mark on the brow, a hinged jaw]
