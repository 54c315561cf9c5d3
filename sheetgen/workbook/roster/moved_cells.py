"""Stopping a command when the GM has moved some cells away from the rest of their row.

Hidden or a score may then stand beside the wrong name, and a save would wipe out the evidence.
"""

from collections import Counter, defaultdict
from itertools import chain
from pathlib import Path

from sheetgen.errors import SheetgenError, some_of
from sheetgen.language.values import Value, as_number
from sheetgen.workbook.fields.dated_ruleset import SIGNS_OF_LIFE, is_typed
from sheetgen.workbook.fields.field_names import KNOWN_AS, KNOWN_BIRTH
from sheetgen.workbook.formulas.keys import name_in
from sheetgen.workbook.package.references import digest
from sheetgen.workbook.roster.layout import Layout
from sheetgen.workbook.roster.row_references import Move
from sheetgen.workbook.roster.saved_rows import KeptRow, RosterRows
from sheetgen.workbook.roster.typed_over import APPROVAL, is_approval
from sheetgen.workbook.rows.half_sorted import has_secret, words_of
from sheetgen.workbook.sheets.record import Record
from sheetgen.world.person_fields import BORN

# With so many of our formulas in the wrong columns, a row was shifted sideways.
_SHIFTED_FORMULAS = 3


def refuse_moved_cells(path: Path, layout: Layout, rows: RosterRows, record: Record) -> None:
    """Name the rows of every move that displaced an entry, unless the GM has approved it."""
    roster = _Roster(layout, rows)
    # Each list has the rows of one edit. OK over Problem in any of them approves that edit.
    edits = [*_cut_or_dragged(roster), *_copied_and_cleared(roster), *_shifted(rows, record)]
    approved = {typed.row for typed in rows.typed_over if is_approval(typed)}
    edits = [edit for edit in edits if approved.isdisjoint(edit)]
    if not edits:
        return
    named = [roster.label(row) for row in sorted(set(chain(*edits)))]
    to_approve = [str(row) for row in sorted({edit[0] for edit in edits})]
    raise SheetgenError(
        f"{path}, {layout.sheet}, {_row_list(named)}: some cells were moved or shifted away from "
        "the rest of their row, so Hidden, scores and secrets may stand beside the wrong people.",
        "Undo that, or go back to an earlier copy; to move a person, cut their whole row. Or see "
        f"that every entry stands beside the right name, and type {APPROVAL} over Problem in "
        f"{_row_list(to_approve)}.",
    )


def _row_list(rows: list[str]) -> str:
    if len(rows) == 1:
        return f"row {rows[0]}"
    return f"rows {some_of(rows)}"


class _Roster:
    """What stands in each row of a saved Roster."""

    def __init__(self, layout: Layout, rows: RosterRows) -> None:
        self.rows = rows
        self.input_columns = {
            name_in(key): column for key, column in layout.ours.items() if key.startswith("in:")
        }

    def inputs(self, row: int) -> dict[str, Value]:
        """Give the row's inputs that are not blank."""
        if row not in self.rows.entries:
            return {}
        inputs = self.rows.entries[row].inputs
        return {name: entry for name, entry in inputs.items() if is_typed(entry)}

    def filled_columns(self, row: int) -> set[int]:
        """Give the columns in which the row has an entry, in yellow cells or in the GM's own."""
        filled = {self.input_columns[name] for name in self.inputs(row) if name[0] != "_"}
        for column, cell in self.rows.kept.get(row, KeptRow()).cells.items():
            is_result = cell.formula or any(span.holds(row, column) for span in self.rows.arrays)
            if not cell.is_empty and not is_result:
                filled.add(column)
        return filled

    def is_empty(self, row: int) -> bool:
        """Whether the row has no entry and no secret, and held nobody at the last save."""
        was_saved = KNOWN_AS in self.inputs(row)
        return not (was_saved or self.filled_columns(row) or self.has_secret(row))

    def has_secret(self, row: int) -> bool:
        """Whether Hidden or Seems is filled in, or the row itself is hidden."""
        is_hidden_row = self.rows.kept.get(row, KeptRow()).is_out_of_sight
        return is_hidden_row or has_secret(self.inputs(row))

    def has_saved_name(self, row: int) -> bool:
        """Whether the row has the name that it had at the last save."""
        inputs = self.inputs(row)
        return KNOWN_AS in inputs and words_of(inputs.get("name")) == words_of(inputs[KNOWN_AS])

    def name(self, row: int) -> Value:
        """Give the row's name, or else the one that it had at the last save."""
        inputs = self.inputs(row)
        return inputs.get("name") or inputs.get(KNOWN_AS)

    def label(self, row: int) -> str:
        if name := self.name(row):
            return f"{row} ({words_of(name)})"
        return str(row)


def _cut_or_dragged(roster: _Roster) -> list[list[int]]:
    """Find the moves that dragged our formulas' references along, and displaced an entry."""
    moves = roster.rows.references.moves(set(roster.input_columns.values()))
    moves_from = Counter(move.row for move in moves if _carries_an_entry(roster, move))
    edits = defaultdict[object, list[int]](list)
    for move in moves:
        if _carries_an_entry(roster, move):
            is_harmless = moves_from[move.row] == 1 and _splits_nobody(roster, move)
        else:
            is_harmless = not _leaves_a_nameless_secret(roster, move)
        if is_harmless:
            continue
        # Rows whose cells went the same way were moved in one edit.
        edit = edits[move.down, move.across, move.columns]
        edit.append(move.row)
        if move.new_row:
            edit.append(move.new_row)
    return list(edits.values())


def _carries_an_entry(roster: _Roster, move: Move) -> bool:
    return not move.new_columns.isdisjoint(roster.filled_columns(move.new_row))


def _splits_nobody(roster: _Roster, move: Move) -> bool:
    """Whether the move left nothing behind, and put no name beside someone else's entries."""
    if not roster.is_empty(move.row):
        return False
    if roster.input_columns["name"] not in move.columns:
        return True
    # In LibreOffice, a spare row that cells have passed through goes on pointing at them.
    if roster.has_saved_name(move.new_row):
        return True
    return move.across == 0 and roster.filled_columns(move.new_row) <= move.new_columns


def _leaves_a_nameless_secret(roster: _Roster, move: Move) -> bool:
    """Whether a name went where we cannot follow it, and its secret stayed."""
    if roster.input_columns["name"] not in move.columns or roster.name(move.row):
        return False
    return roster.has_secret(move.row) and bool(roster.filled_columns(move.row))


def _copied_and_cleared(roster: _Roster) -> list[list[int]]:
    """Find saved people who were cleared from their row, and now stand in another.

    Copying drags no reference along, but the old row remembers its name.
    """
    cleared, newly_named = [], defaultdict[str, list[int]](list)
    for row in roster.rows.entries:
        inputs = roster.inputs(row)
        if KNOWN_AS in inputs and inputs.keys().isdisjoint(SIGNS_OF_LIFE):
            cleared.append(row)
        elif "name" in inputs and not roster.has_saved_name(row):
            newly_named[words_of(inputs["name"])].append(row)
    edits = []
    for old in cleared:
        for new in newly_named[words_of(roster.name(old))]:
            if roster.has_secret(old) or not _are_born_apart(roster, old, new):
                edits.append([old, new])
    return edits


def _are_born_apart(roster: _Roster, old: int, new: int) -> bool:
    """Whether the new row gives another year of birth than the old one had."""
    saved = as_number(roster.inputs(old).get(KNOWN_BIRTH))
    typed = as_number(roster.inputs(new).get(BORN))
    if saved is None or typed is None:
        return False
    return saved // 1 != typed // 1


def _shifted(rows: RosterRows, record: Record) -> list[list[int]]:
    """Find the rows whose cells were shifted left or right, and our formulas with them."""
    ours = set(record.formulas.values())
    misplaced = Counter[int]()
    for typed in rows.typed_over:
        entry = str(typed.entry)
        if entry.startswith("=") and digest(entry) in ours:
            misplaced[typed.row] += 1
    return [[row] for row, count in misplaced.items() if count >= _SHIFTED_FORMULAS]
