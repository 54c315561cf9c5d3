"""A roster as one long table."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate, zip_longest
from typing import NamedTuple

from sheetgen.calendar.date_text import day_of
from sheetgen.language.values import Value, as_number
from sheetgen.printing.characters.dates import dates_of
from sheetgen.printing.characters.portraits import is_portrait
from sheetgen.printing.figures import age_in_words, shown
from sheetgen.printing.layout.blocks import Card, Grid, GridRow, Text
from sheetgen.printing.layout.column_widths import cell_style
from sheetgen.printing.layout.themes import Theme
from sheetgen.printing.layout.typeface import advances, lacking, wrap
from sheetgen.world.columns import ViewColumn, short_label
from sheetgen.world.on_a_date import DEAD
from sheetgen.world.person_fields import BORN, DIED, FATE
from sheetgen.world.view import View

_WORTH_A_COLUMN = (DIED, FATE, "problem")
_HAIR, _HAIR_WIDTH = "\N{HAIR SPACE}", 1 / 16  # what Pango gives it in a font that has none


class SpacedRow(NamedTuple):
    lines: list[tuple[str, str]]  # the name, which is bold, and the rest
    muted: bool


def roster_table(view: View) -> Card:
    count = len(view.rows)
    today = day_of(view.year, view.calendar) if view.calendar else f"Year {shown(view.year)}"
    about = [today, f"{count:,} character{'' if count == 1 else 's'}"]
    label = "GM only" if view.for_gm else "Roster"
    block = _grid(view) if view.rows else Text("There is nobody to list.")
    return Card(view.title, "roster", label, (block,), " · ".join(about))


def _grid(view: View) -> Grid:
    wanted = [column for column in view.columns if column.main and not is_portrait(column.key)]
    wanted += [c for key in _WORTH_A_COLUMN for c in view.columns if c.key == key and not c.main]
    columns = [c for c in wanted if c.key == "name" or any(r[c.key] is not None for r in view.rows)]

    def holds_numbers(column: ViewColumn) -> bool:
        return all(isinstance(row[column.key], int | Fraction | None) for row in view.rows)

    return Grid(
        tuple(
            GridRow(tuple(_cell(row, column) for column in columns), muted=row["status"] == DEAD)
            for row in view.rows
        ),
        tuple("center" if holds_numbers(column) else "left" for column in columns),
        tuple(short_label(column.label) for column in columns),
    )


def _cell(row: dict[str, Value], column: ViewColumn) -> str:
    text, number = shown(row[column.key], column.format), as_number(row[column.key])
    if number is not None and column.key in ("age", FATE):
        text = age_in_words(number)
    elif column.key in (BORN, DIED):
        text = dates_of(row)[column.key]
    return f"~{text}" if text and column.key == "age" and row["approximate"] is True else text


def spaced_rows(grid: Grid, theme: Theme) -> list[SpacedRow] | None:
    """Each row as lines of text, with spaces that bring every cell to its column.

    WeasyPrint sets these many times as fast as the cells of a table. None if a letter must come
    from another font, whose measures are not known.
    """
    if lacking("".join(cell for row in grid.rows for cell in row.cells), [theme.body.font]):
        return None
    styles = [cell_style(grid, column, theme) for column in range(len(grid.widths))]
    inner = [width - grid.padding + 1e-6 for width in grid.widths]
    edges = list(accumulate(grid.widths, initial=0))
    measures = [advances(style.font) for style in styles]

    def pieces(cells: tuple[str, ...]) -> Iterator[str]:
        at = 0.0
        for column, cell in enumerate(cells):
            own, text = measures[column], cell.rstrip()
            width, hair = sum(own.get(letter, 0) for letter in text), own.get(_HAIR, _HAIR_WIDTH)
            indent = (inner[column] - width) / 2 if grid.aligns[column] == "center" else 0
            spaces, rest = divmod(max(edges[column] + indent - at, 0), own[" "])
            hairs = round(rest / hair)
            at += spaces * own[" "] + hairs * hair + width
            yield _HAIR * hairs + " " * int(spaces) + text

    def line(cells: tuple[str, ...]) -> tuple[str, str]:
        name, *others = pieces(cells)
        return name, "".join(others).rstrip()

    return [
        SpacedRow(
            list(map(line, zip_longest(*map(wrap, row.cells, styles, inner), fillvalue=""))),
            row.muted,
        )
        for row in grid.rows
    ]
