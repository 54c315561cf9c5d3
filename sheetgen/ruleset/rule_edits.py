"""Carrying a GM's edits on the Rules sheet into another version of the rules."""

from dataclasses import replace

from sheetgen.errors import SheetgenError
from sheetgen.language.tables import Table
from sheetgen.language.values import TableCell, display, parse_number
from sheetgen.ruleset.model import Ruleset


def with_edits(new: Ruleset, old: Ruleset, edited: Ruleset) -> tuple[Ruleset, list[str]]:
    """`new` with all that `edited` changed in `old`, and a note for each edit that gave way."""
    tables, notes = dict(new.tables), list[str]()
    for base in old.rule_tables:
        mine = edited.tables[base.name]
        if base.name in tables:
            tables[base.name] = _merged(tables[base.name], base, mine, notes)
        elif mine.rows != base.rows:
            notes.append(f"The new rules have no table {base.label}, so your edits to it are gone.")
    faults = [
        f"On Rules, {column.label} for {key} is {cell}, which the new rules lack. Change it first."
        for table in tables.values()
        for key, row in table.rows.items()
        for name, column in table.columns.items()
        if column.options
        and (cell := row.get(name)) is not None
        and cell not in tables[column.options].rows
    ]
    if faults:
        raise SheetgenError(*faults)
    return replace(new, tables=tables), notes


def _merged(new: Table, base: Table, mine: Table, notes: list[str]) -> Table:
    rows = {}
    for key in {**new.rows, **mine.rows}:
        was, ours, theirs = (table.rows.get(key) for table in (base, mine, new))
        if ours is not None and (theirs is not None or was is None):
            rows[key] = _merged_row(key, new, base, mine, notes)
        elif theirs is None:
            if ours != was:
                notes.append(f"{new.label}: the new rules have no {key}, whose row you edited.")
        elif was is None:
            rows[key] = dict(theirs)
        elif any(theirs[name] != cell for name, cell in was.items() if name in theirs):
            rows[key] = dict(theirs)
            notes.append(f"{new.label}: {key}, which you removed, is back with new figures.")
    if list(new.rows) == list(base.rows) and rows.keys() == mine.rows.keys():
        return replace(new, rows={key: rows[key] for key in mine.rows}, places=mine.places)
    if new.numeric and not rows.keys() <= new.rows.keys():
        rows = dict(sorted(rows.items(), key=lambda row: parse_number(row[0]) or 0))
    return replace(new, rows=rows)


def _merged_row(
    key: str, new: Table, base: Table, mine: Table, notes: list[str]
) -> dict[str, TableCell]:
    was, theirs = base.rows.get(key, {}), new.rows.get(key, {})
    row = {name: theirs.get(name) for name in new.columns}
    for name, column in base.columns.items():
        edit, where = mine.rows[key].get(name), f"{new.label}, {column.label} for {key}"
        if edit in (was.get(name), row.get(name, was.get(name))):
            continue
        if name not in new.columns or new.columns[name].kind is not column.kind:
            notes.append(f"{where}: the new rules have no place for your {display(edit)}.")
        elif row[name] == was.get(name):
            row[name] = edit
        else:
            ours, now = (display(cell) or "empty cell" for cell in (edit, row[name]))
            notes.append(f"{where}: the new rules' {now} replaces your {ours}.")
    if not theirs and (
        added := [c.label for c in new.columns.values() if c.name not in base.columns]
    ):
        notes.append(f"{new.label}: your row {key} has new cells to fill in: {', '.join(added)}.")
    return row
