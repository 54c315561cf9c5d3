"""The formulas of dice that follow from a typed number, and of the lists that townsfolk come from.

`simulation/rolls/seeded.py` and `simulation/npcs/townsfolk.py` give their results. {0}, {1} and so
on stand for the arguments.
"""

from sheetgen.simulation.rolls.seeded import (
    MOST_DICE,
    PRIME,
    SEED_DIGITS,
    STIR_PRIME,
    THOUSANDTH_STEP,
)

# Defined names on the hidden sheet, which `sheets/townsfolk_lists.py` fills.
DIE_NUMBERS, DIE_MULTIPLIERS = "dice_numbers", "dice_multipliers"
WORDS, LENGTHS, STRIDES = "town_words", "town_lengths", "town_strides"
POSITIONS, TRADES, TRADE_STEPS = "town_positions", "town_trades", "town_trade_steps"
GROUP_STEPS, GROUP_STYLES = "town_group_steps", "town_group_styles"

_PRODUCTS = f"({{0}})*{DIE_MULTIPLIERS}"
# As "chance" below. But IronCalc's MOD takes no list, and nor does an INT inside another.
_FACES = f"INT({_PRODUCTS}*({{2}})/{PRIME})-({{2}})*INT({_PRODUCTS}/{PRIME})"

FORMULAS = {
    "seed_number": (
        f'IF(ABS({{0}})>=10^{SEED_DIGITS},"",MOD(INT({{0}}),{STIR_PRIME})'
        f"+{THOUSANDTH_STEP}*INT(ROUND(({{0}}-INT({{0}}))*1000,4)))"
    ),
    "stirred": f"(1+MOD(({{0}})*({{0}})+{{1}},{STIR_PRIME}))",
    "chance": f"INT(MOD(({{0}})*{{1}},{PRIME})*{{2}}/{PRIME})",
    "thrown": (
        f'IF(OR(MOD({{1}},1)+MOD({{2}},1)>0,{{1}}<0,{{1}}>{MOST_DICE}),"",'
        f"SUMPRODUCT(({DIE_NUMBERS}<={{1}})*(1+{_FACES})))"
    ),
    "town_group": (
        f'IF(MAX({GROUP_STEPS})=0,"",'
        f'1+COUNTIF({GROUP_STEPS},"<="&INT(({{0}})*MAX({GROUP_STEPS})/{PRIME})))'
    ),
    "town_style": f"INDEX({GROUP_STYLES},{{0}})",
    "town_position": f"INDEX({POSITIONS},1+{{0}},1+{{1}})",
    "town_word": (
        f"INDEX({WORDS},1+MOD({{1}}+({{2}})*INDEX({STRIDES},{{0}}),INDEX({LENGTHS},{{0}})),{{0}})"
    ),
    "town_trade": f'IFERROR(INDEX({TRADES},1+COUNTIF(INDEX({TRADE_STEPS},0,{{1}}),"<="&{{0}})),"")',
}
