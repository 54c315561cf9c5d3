"""The hidden columns that Townsfolk draws from, and that any seeded dice are thrown with."""

from collections.abc import Sequence

from sheetgen.language.tree import Lookup
from sheetgen.language.values import Value
from sheetgen.simulation.npcs.townsfolk import Townsfolk
from sheetgen.simulation.rolls.seeded import MOST_DICE, die_multipliers
from sheetgen.workbook import limits
from sheetgen.workbook.formulas import seeded
from sheetgen.workbook.names import Names
from sheetgen.workbook.sheets.column_sheet import ColumnSheet


def add_lists(sheet: ColumnSheet, town: Townsfolk, names: Names) -> None:
    lists = town.lists
    _add(sheet, seeded.DIE_NUMBERS, range(1, MOST_DICE + 1))
    _add(sheet, seeded.DIE_MULTIPLIERS, die_multipliers())
    _add(sheet, seeded.WORDS, *lists.words)
    _add(sheet, seeded.LENGTHS, [len(words) for words in lists.words])
    _add(sheet, seeded.STRIDES, lists.strides)
    _add(sheet, seeded.POSITIONS, *lists.positions)
    _add(sheet, seeded.TRADES, lists.trades)
    _add(sheet, seeded.TRADE_STEPS, *lists.trade_steps)
    if town.group and town.group.options:
        _add_groups(sheet, town, town.group.options, names)


def _add(sheet: ColumnSheet, name: str, *columns: Sequence[Value]) -> None:
    """Add columns of values under one defined name. IronCalc cannot search a single cell."""
    rows, keys = max(2, *map(len, columns)), [f"{name} {n}" for n in range(len(columns))]
    sheet.values(rows, **dict(zip(keys, columns, strict=True)))
    sheet.name(name, keys[0], to=keys[-1])


def _add_groups(sheet: ColumnSheet, town: Townsfolk, table: str, names: Names) -> None:
    """Give each row on Rules its weight and its style of names, as `TownLists` does."""
    lists, keys = town.lists, names.rule(Lookup(table, None))
    sheet.values(
        max(len(lists.groups), 2),
        known_group=lists.groups,
        known_weight=lists.weights,
        known_style=lists.styles,
    )
    rows = max(town.game.tables[table].place_of_rows().values()) + limits.NEW_CHOICES
    weight = f'IF([group]="",0,IF([known]=0,{lists.other_weight},INDEX([known_weight:],[known])))'
    sheet.formulas(
        rows,
        group=f'IFERROR(TRIM(INDEX({keys},ROW()-1)),"")',
        known='IF([group]="",0,IFERROR(MATCH([group],[known_group:],0),0))',
        step=f"N([step-1])+{weight}",
        style=f"IF([known]=0,MOD(ROW()-1,{lists.style_count}),INDEX([known_style:],[known]))",
    )
    sheet.name(seeded.GROUP_STEPS, "step")
    sheet.name(seeded.GROUP_STYLES, "style")
