# What a man and a woman of each rank are called. Where two men's ranks share a woman's, the first
# is hers. A title with any other rank can give both forms itself, as in "Jarl/Jarlkona of Skarn".
Emperor: Empress
King: Queen
Prince: Princess
Archduke: Archduchess
Duke: Duchess
Marquess: Marchioness
Marquis: Marquise
Margrave: Margravine
Landgrave: Landgravine
Count: Countess
Earl: Countess
Viscount: Viscountess
Baron: Baroness
Lord: Lady
Tsar: Tsarina
Sultan: Sultana
Raja: Rani
Maharaja: Maharani
Patriarch: Matriarch
Abbot: Abbess
