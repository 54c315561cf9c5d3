"""One pass over a saved Roster's rows, for the people and for all else that is the GM's."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from openpyxl.utils import column_index_from_string, get_column_letter

from sheetgen.campaign.model import Character
from sheetgen.errors import SheetgenError
from sheetgen.language.values import Value
from sheetgen.workbook import limits
from sheetgen.workbook.formulas.keys import name_in
from sheetgen.workbook.names import place
from sheetgen.workbook.package.references import Span, digest, span_of
from sheetgen.workbook.package.sheet import CELL, Cell, SheetReader
from sheetgen.workbook.roster.layout import Layout
from sheetgen.workbook.roster.row_references import References, stay_in_row
from sheetgen.workbook.saved_file import SavedFile
from sheetgen.workbook.sheets.record import Record
from sheetgen.workbook.state import BookState

_VALUE = re.compile(r'<(?:v|t xml:space="preserve"|t)>[^<]*')
_MOST_SHAPES = 2_000


class KeptRow(NamedTuple):
    """What a row has besides its inputs' values."""

    looks: str = ""
    styles: tuple[str | None, ...] = ()  # by column; None where the row has no cell
    is_live: bool = False  # it has formulas of ours
    cells: dict[int, Cell] = {}  # noqa: RUF012  # kept as they are, and never changed

    @property
    def is_out_of_sight(self) -> bool:
        return " hidden=" in self.looks


class TypedOver(NamedTuple):
    row: int
    key: str
    entry: Value


@dataclass
class RosterRows:
    kept: dict[int, KeptRow] = field(default_factory=dict)
    entries: dict[int, Character] = field(default_factory=dict)  # of each row that holds anything
    typed_over: list[TypedOver] = field(default_factory=list)
    lettered: dict[tuple[int, int], Value] = field(default_factory=dict)  # inputs in `cells`
    arrays: list[Span] = field(default_factory=list)  # that the GM's formulas fill
    references: References = field(default_factory=References)


class _Shape(NamedTuple):
    """Most rows differ only in their values, so each shape of row is taken apart only once."""

    bare: KeptRow
    to_read: list[tuple[int, str]]  # the columns with more than our formula, and how each starts
    alike: list[int]  # the rows whose working formulas point the same way
    reads_own_row: bool


def read_rows(
    file: SavedFile,
    reader: SheetReader,
    rows: Iterable[tuple[int, str, str]],
    layout: Layout,
    record: Record,
) -> RosterRows:
    """Own values are by column here, since a column without a header is only found on the way."""
    found, shapes = RosterRows(references=References(layout.sheet)), dict[str, _Shape]()
    results = {c: key for key, c in layout.ours.items() if key in record.formulas}
    inputs = {c: name_in(key) for key, c in layout.ours.items() if key in record.inputs}
    digests = {column: record.formulas[key] for column, key in results.items()}
    working = {column for column, key in results.items() if key in record.working}
    styles_seen: dict[tuple[str | None, ...], tuple[str | None, ...]] = {}
    for number, looks, xml in rows:
        outline = looks + _outline(xml, number)
        if not (shape := shapes.get(outline)):
            shape = _shape(
                reader, number, looks, xml, digests, layout.width, working, found.references
            )
            styles = styles_seen.setdefault(shape.bare.styles, shape.bare.styles)
            shape = shape._replace(bare=shape.bare._replace(styles=styles))
            if len(shapes) == _MOST_SHAPES:
                shapes.clear()
            # The outline keeps other rows' numbers, which lie at another distance from each row.
            if shape.reads_own_row:
                shapes[outline] = shape
        shape.alike.append(number)
        character, cells, at, digits = Character({}, {}, number), {}, 0, f'{number}"'
        for column, start in shape.to_read:
            match = CELL.match(xml, at := xml.index(start + digits, at))
            assert match
            cell = reader.cell(match[2], match[3] or "", number, column)
            if column in results:
                entry = f"={cell.formula}" if cell.formula else file.value_of(cell, "", 0, 0)
                found.typed_over.append(TypedOver(number, results[column], entry))
            elif column in inputs:
                value = file.entry_of(cell, layout.sheet, number, column)
                if value is not None:
                    character.inputs[inputs[column]] = value
                if cell.formula or (type(value) is str and file.has_lettering(cell)):
                    cells[column], found.lettered[number, column] = cell, value
            else:
                cells[column] = cell
            if cell.array and column not in results and (span := span_of(cell.array)):
                found.arrays.append(span)
        if number > limits.ROWS_READ and character.inputs:
            column = next(c for c, name in inputs.items() if name in character.inputs)
            raise SheetgenError(
                f"{file.path}, {place(layout.sheet, number, column)}: this cell is past the limit "
                f"of {limits.ROWS_READ:,} rows. Clear it, or move it up to the other people."
            )
        if character.inputs or cells:
            found.entries[number] = character
        # After a row is deleted, LibreOffice describes the empty ones at the sheet's very end.
        if number <= limits.ROWS_READ or cells:
            found.kept[number] = shape.bare._replace(cells=cells) if cells else shape.bare
    return found


def shown_rows(
    state: BookState, layout: Layout, people: list[Character]
) -> Iterator[dict[int, Value]]:
    """Each one's row, by column."""
    if not people:
        return
    plan = state.plan
    evaluate = plan.evaluator(state.engine)
    for character in people:
        values = {key: character.inputs.get(name) for key, name in plan.inputs.items()}
        values |= dict(
            zip(plan.computed, evaluate(character.inputs, character.row or 0), strict=True)
        )
        yield {column: values.get(key) for key, column in layout.ours.items()} | {
            column: character.own.get(title) for title, column in layout.own.items()
        }


def _outline(xml: str, number: int) -> str:
    """The row without its number and its values."""
    xml = _VALUE.sub("<v>", xml).replace(' t="str"', "").replace(' t="n"', "")
    if "</f>" in xml:
        return re.sub(rf"{number}(?<=[A-Z]{number})(?!\d)", "", xml)
    return xml.replace(f'{number}" s=', "")


def _shape(
    reader: SheetReader,
    number: int,
    looks: str,
    xml: str,
    digests: dict[int, str],
    width: int,
    working: set[int],
    references: References,
) -> _Shape:
    styles: list[str | None] = [None] * width
    to_read, formulas, is_live = [], [], False
    for letters, marks, inner in CELL.findall(xml):
        column = column_index_from_string(letters)
        cell = reader.cell(marks, inner, number, column, exact=False)
        if column <= width:
            styles[column - 1] = cell.style
        if cell.formula and column in digests and digest(f"={cell.formula}") == digests[column]:
            is_live = True
            if column in working:
                formulas.append((column, references.aims(cell.formula, inner, number)))
        elif inner or (width < column <= width + limits.COLUMNS_APART and cell.style != "0"):
            to_read.append((column, f'<c r="{get_column_letter(column)}'))
    alike = references.rows.setdefault(tuple(formulas), [])
    reads_own_row = all(stay_in_row(aims) for _, aims in formulas)
    return _Shape(KeptRow(looks, tuple(styles), is_live), to_read, alike, reads_own_row)
