"""Formulas of the GM's in yellow cells, whose results a command may have made out of date."""

from collections.abc import Hashable
from functools import cache

from sheetgen.errors import SheetgenError, some_of
from sheetgen.workbook.package.references import masked, ranges_in
from sheetgen.workbook.saved_file import EntryFormula, SavedFile


def refuse_unknown_results(before: SavedFile, after: SavedFile) -> None:
    """Stop at a formula that cannot be worked out here, unless all that it reads is as it was."""
    formulas = after.entry_formulas.values()
    unknown = [formula for formula in formulas if not formula.is_worked_out]
    if not unknown:
        return
    if not any(formula.has_changed for formula in formulas):
        old, new = _Readings(before), _Readings(after)
        known = {old.of(formula) for formula in before.entry_formulas.values()} - {None}
        unknown = [formula for formula in unknown if new.of(formula) not in known]
    if unknown:
        doubted = {masked(formula.text) for formula in unknown}
        places = [at for at, one in before.entry_formulas.items() if masked(one.text) in doubted]
        raise SheetgenError(
            f"{before.path}, {some_of(places)}: this change may alter the result of your formula, "
            "which sheetgen cannot work out here. Type a plain value in its place, or make the "
            "change in your spreadsheet program."
        )


class _Readings:
    """What the formulas of one file read."""

    def __init__(self, file: SavedFile) -> None:
        self._names = file.names
        self._rows = cache(lambda title: list(file.rows(title)) if title in file.parts else [])

    def of(self, formula: EntryFormula) -> Hashable:
        """The formula with its result and the values that it reads. None if those are unclear."""
        ranges = ranges_in(formula.text, formula.sheet, self._names)
        if ranges is None:
            return None
        values = []
        for title, span in ranges:
            for row in self._rows(title)[span.top - 1 : span.bottom]:
                values += row[span.left - 1 : span.right]
        return masked(formula.text), formula.stored, tuple(values)
