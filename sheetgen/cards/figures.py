"""Values and a ruleset's tables as blocks."""

from collections.abc import Collection, Iterable, Sequence
from math import ceil

from sheetgen.cards.blocks import Block, Grid, Row, Text, Tile, Tiles
from sheetgen.cards.fitting import CARD_WIDTH
from sheetgen.cards.typeface import FIGURE, SMALL, width_of
from sheetgen.ruleset.model import Column, Ruleset, Table
from sheetgen.ruleset.tree import Kind
from sheetgen.ruleset.values import Cell, Format, display, parse_number

NOTHING = "–"
LONGEST_FACT = 30  # letters; more is prose
_TILE_COUNTS = range(3, 17)
_LEAST_TILES_ACROSS = 3
_TILE_PADDING = 0.3


def shown(value: Cell, style: Format = "number") -> str:
    """As `display` has it, on one line and with a printer's minus sign."""
    text = " ".join(display(value, style).split())
    return text if isinstance(value, str) else text.replace("-", "−")


def short_label(label: str) -> str:
    return label.removesuffix(" now")


def facts(pairs: Iterable[tuple[str, str]], title: str = "") -> list[Block]:
    """Labels and their values as a list, and any prose among them as paragraphs."""
    known = [(label, value) for label, value in pairs if value]
    rows = tuple(Row(pair) for pair in known if len(pair[1]) <= LONGEST_FACT)
    prose = [Text(value, label) for label, value in known if len(value) > LONGEST_FACT]
    return [*([Grid(rows, ("left", "right"), title=title)] if rows else []), *prose]


def as_tiles(tiles: Sequence[Tile], title: str = "") -> Tiles | None:
    """Even rows of tiles, if there is a fair number of them and their words are short."""
    if len(tiles) not in _TILE_COUNTS:
        return None
    widest = max(
        max(width_of(t.label, SMALL), width_of(t.value, FIGURE), width_of(t.change, SMALL))
        for t in tiles
    )
    most = int(CARD_WIDTH // (widest + _TILE_PADDING))
    if most < _LEAST_TILES_ACROSS:
        return None
    across = ceil(len(tiles) / ceil(len(tiles) / most))
    return Tiles(tuple(tuple(tiles[n : n + across]) for n in range(0, len(tiles), across)), title)


def whole_table(table: Table) -> Grid:
    columns = list(table.columns.values())
    cells = {key: [cell_text(table, key, column) for column in columns] for key in table.rows}
    names = {key: shown(parse_number(key)) if table.numeric else key for key in table.rows}
    filled = sum(bool(cell) for row in cells.values() for cell in row)
    if filled * 2 < len(cells) * len(columns) and len(columns) > 2:
        rows = tuple(Row((names[key], row_in_words(table, key) or NOTHING)) for key in cells)
        return Grid(rows, ("left", "left"), (table.key_label, "Gives"), table.label, table.help)
    return Grid(
        tuple(Row((names[key], *(cell or NOTHING for cell in row))) for key, row in cells.items()),
        ("left", *("left" if column.kind is Kind.TEXT else "center" for column in columns)),
        (table.key_label, *(column.label for column in columns)),
        table.label,
        table.help,
    )


def cell_text(table: Table, key: str, column: Column) -> str:
    cell = table.rows[key][column.name]
    return shown(column.empty if cell is None else cell, column.format)


def row_in_words(table: Table, key: str) -> str:
    cells = ((column.label, cell_text(table, key, column)) for column in table.columns.values())
    return ", ".join(f"{label} {cell}" for label, cell in cells if cell)


def one_row(table: Table, key: str, leave_out: Collection[str], title: str) -> list[Block]:
    """A row on a card of its own. It need not repeat its name, or list what changes nothing."""
    columns = [
        column
        for column in table.columns.values()
        if column.name not in leave_out and cell_text(table, key, column) not in ("", key)
    ]
    telling = [c for c in columns if table.rows[key][c.name] not in (None, c.empty)]
    if telling and all(column.kind is Kind.NUMBER for column in columns):
        cells = [Tile(column.label, cell_text(table, key, column)) for column in columns]
        if tiles := as_tiles(cells, title):
            return [tiles]
    return facts(((column.label, cell_text(table, key, column)) for column in telling), title)


def rows_named_in(ruleset: Ruleset, table: Table, key: str) -> list[Block]:
    """What the rows of other tables that this row names have to say."""
    named = [
        (ruleset.tables[column.options], str(table.rows[key][column.name]))
        for column in table.columns.values()
        if column.options and table.rows[key][column.name]
    ]
    return [Text(words, name) for other, name in named if (words := row_in_words(other, name))]
