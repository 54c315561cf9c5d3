"""Results of ours that the GM has typed over, or pasted their values over."""

import re

from openpyxl import Workbook

from sheetgen.errors import some_of
from sheetgen.language.values import Value, display
from sheetgen.workbook.drawing.canvas import Canvas, Formula
from sheetgen.workbook.fields.dated_ruleset import is_person, is_typed
from sheetgen.workbook.fields.problems import ROLLS_ARE_DUE
from sheetgen.workbook.formulas.keys import result_key
from sheetgen.workbook.formulas.syntax import EMPTY
from sheetgen.workbook.package.sheet import Cell
from sheetgen.workbook.roster.campaign_year import draw_campaign_year
from sheetgen.workbook.roster.layout import Layout
from sheetgen.workbook.roster.saved_rows import RosterRows, TypedOver, shown_rows
from sheetgen.workbook.roster.top_messages import PROBLEMS_START, advice, warning
from sheetgen.workbook.rows.campaign_rows import PersonRow
from sheetgen.workbook.saved_file import SavedFile
from sheetgen.workbook.sheets.players import NOTE_START
from sheetgen.workbook.sheets.record import Record
from sheetgen.workbook.state import BookState
from sheetgen.world.on_a_date import DEAD
from sheetgen.world.person_fields import DIED

APPROVAL = "OK"
# Format 2 has columns with these keys. They only set the printed page's width.
_PRINT_MARGIN = "print:"
_QUOTED = re.compile(r'"([^"]*)"')


def is_approval(typed: TypedOver) -> bool:
    """Typed over Problem, it says that cells which were moved are right where they stand."""
    return typed.key == result_key("problem") and display(typed.entry).strip().upper() == APPROVAL


def settle_typed_over(
    file: SavedFile, layout: Layout, rows: RosterRows, record: Record, state: BookState
) -> list[str]:
    """Name the typed-over cells whose entry a save would lose.

    A result pasted back as its value is no loss. Dead over Status is taken as a death.
    """
    if not rows.typed_over:
        return []
    _clear_pasted_messages(file, layout, state)
    found = [typed for typed in rows.typed_over if _may_be_a_loss(typed, rows, record)]
    people = {
        typed.row: rows.entries.get(typed.row, PersonRow({}, {}, typed.row)) for typed in found
    }
    shown = dict(zip(people, shown_rows(state, layout, list(people.values())), strict=True))
    lost = []
    for typed in found:
        inputs = people[typed.row].inputs
        if _read_alike(typed.entry, shown[typed.row][layout.ours[typed.key]]):
            continue
        is_dead = typed.key == result_key("status") and _read_alike(typed.entry, DEAD)
        if is_dead and is_person(inputs):
            inputs[DIED] = state.campaign.year
        else:
            lost.append(f"{layout.letter(typed.key)}{typed.row}")
    if not lost:
        return []
    return [f"{layout.sheet}!{some_of(lost)}: a formula of ours was typed over."]


def _may_be_a_loss(typed: TypedOver, rows: RosterRows, record: Record) -> bool:
    """Whether the entry is worth comparing with what its row shows."""
    if not is_typed(typed.entry) or is_approval(typed):
        return False
    if str(typed.entry).startswith("="):
        return True
    # Release 2.0 said that rolls were due in games where we no longer do.
    if typed.key.startswith(_PRINT_MARGIN) or typed.entry == ROLLS_ARE_DUE:
        return False
    # The working columns change with the release and the rules, so a pasted row's may be old.
    is_pasted_row = not rows.kept[typed.row].is_live
    return not (is_pasted_row and typed.key in record.working)


def _read_alike(entry: Value, result: Value) -> bool:
    return display(entry).strip().casefold() == display(result).strip().casefold()


def _clear_pasted_messages(file: SavedFile, layout: Layout, state: BookState) -> None:
    """Empty the cells above the header that hold a message of ours, so that its formula returns."""
    messages = _messages(layout, state)
    for row in file.sheet(layout.sheet).rows.values():
        for column, cell in row.cells.items():
            text = display(file.value_of(cell, "", 0, 0)) if cell.formula is None else ""
            if text in messages or text.startswith((PROBLEMS_START, NOTE_START)):
                row.cells[column] = Cell(cell.style)


def _messages(layout: Layout, state: BookState) -> set[str]:
    """Give what the formulas above the header show now, and every warning that they may show."""
    row = layout.first_row
    warnings = warning(state, layout, row, row, Formula(EMPTY, None))
    canvas = Canvas.new(Workbook(), layout.sheet)
    draw_campaign_year(canvas, layout, state, advice(state, layout, row), warnings)
    shown = [result for result in canvas.results.values() if isinstance(result, str)]
    return {*shown, *_QUOTED.findall(warnings.text)} - {""}
