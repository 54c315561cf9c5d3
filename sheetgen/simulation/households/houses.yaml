# A house is named by a start and an ending.
starts: >-
  Alder Apple Aspen Badger Beacon Beech Birch Bracken Briar Bridge Brook Chalk Cherry Clay Clover
  Crab Damson Dove Elder Elm Fern Finch Flax Fox Furze Goose Gorse Hare Hazel Heron Holly Ivy Lark
  Linden Maple Mere Moss Nettle Otter Owl Pear Pond Quince Rook Rose Rowan Rush Sedge Sloe Spring
  Stone Swallow Teasel Thistle Well Willow Wren Yarrow Yew
endings: >-
  Acre Bank Barn Close Corner Cottage Croft End Fold Garth Gate Green Hill Hollow House Lane Lodge
  Nook Place Rise Row View Yard
# Every other house farms. The rest take these trades, in the order that a growing village would.
farming: Farmer
trades:
  [Miller, Smith, Innkeeper, Carpenter, Weaver, Shepherd, Baker, Healer, Fisher, Brewer, Cobbler,
   Woodcutter, Mason, Tailor, Butcher, Potter, Carter, Thatcher, Hunter, Cooper, Tanner, Beekeeper,
   Wheelwright, Chandler, Pedlar, Dyer]
lodging: Labourer
