"""What the GM has put in a saved row, by column, and how two parts of a row become one."""

from collections.abc import Collection, Mapping

from sheetgen.campaign.fields.roster import is_typed
from sheetgen.campaign.model import Character
from sheetgen.language.values import Value
from sheetgen.workbook.formulas.keys import name_in
from sheetgen.workbook.package.references import Token, copied, rewritten, sheet_in, span_of
from sheetgen.workbook.package.sheet import Cell
from sheetgen.workbook.roster.layout import Layout
from sheetgen.workbook.roster.saved_rows import KeptRow, RosterRows
from sheetgen.workbook.saved_file import SavedFile

_HIDDEN = ' hidden="1"'


class RowEntries:
    def __init__(self, file: SavedFile, layout: Layout, rows: RosterRows) -> None:
        self.file, self.layout, self.rows = file, layout, rows
        self.inputs = {c: name_in(key) for key, c in layout.ours.items() if key.startswith("in:")}
        self.column = {name: column for column, name in self.inputs.items()}

    def get(self, row: int, name: str) -> Value:
        entry = self._character(row).inputs.get(name)
        return entry if is_typed(entry) else None

    def of(self, row: int) -> dict[int, Value]:
        """Without what only commands write, and without the formulas in the GM's own columns."""
        inputs = self._character(row).inputs
        found = {self.column[name]: entry for name, entry in inputs.items() if name[0] != "_"}
        for column, cell in self._kept(row).cells.items():
            if column not in self.inputs and cell.formula is None and not self._spills(row, column):
                found[column] = self.file.value_of(cell, "", 0, 0)
        return {column: entry for column, entry in found.items() if is_typed(entry)}

    def is_out_of_sight(self, row: int) -> bool:
        return self._kept(row).is_out_of_sight

    def join(self, rest: int, row: int, in_place: Collection[int]) -> None:
        """Bring all that `rest` has to `row`, whose cells `in_place` are right already."""
        source, target = self._character(rest), self._character(row)
        self.rows.entries[row], self.rows.entries[rest] = target, source
        for column, name in self.inputs.items():
            if column not in in_place and (name[0] == "_" or self.get(rest, name) is not None):
                _swap(source.inputs, target.inputs, name)
                if name[0] != "_":
                    source.inputs.pop(name, None)
        old, new = self._kept(rest), self._kept(row)
        left, brought = dict(old.cells), dict(new.cells)
        for column, cell in old.cells.items():
            is_filled_down = column not in self.inputs and not brought.get(column, Cell()).is_empty
            if column in in_place or cell.is_empty or self._spills(rest, column):
                continue
            if not (cell.formula and is_filled_down):
                brought[column] = left.pop(column)
                if column in self.inputs:
                    self.rows.lettered[row, column] = self.rows.lettered[rest, column]
        styles = tuple(
            mine if column in in_place else theirs
            for column, (mine, theirs) in enumerate(zip(new.styles, old.styles, strict=True), 1)
        )
        hides = self.is_out_of_sight(rest) and not self.is_out_of_sight(row)
        self.rows.kept[row] = new._replace(
            looks=new.looks + _HIDDEN * hides,
            styles=styles,
            cells=self._reading(brought, rest, row),
        )
        self.rows.kept[rest] = old._replace(
            looks="", styles=(None,) * len(styles), cells=self._reading(left, row, rest)
        )

    def _reading(self, cells: Mapping[int, Cell], old: int, new: int) -> dict[int, Cell]:
        """A GM's formula in a parted row reads some cells here, and some there."""

        def follow(token: Token) -> str:
            span = span_of(token["cells"]) if sheet_in(token) in (None, self.layout.sheet) else None
            is_of_row = span and span.top == span.bottom == old
            return copied(token[0], new - old, 0) if is_of_row else token[0]

        return {
            column: cell._replace(formula=rewritten(cell.formula, follow)) if cell.formula else cell
            for column, cell in cells.items()
        }

    def _spills(self, row: int, column: int) -> bool:
        return any(span.holds(row, column) for span in self.rows.arrays)

    def _character(self, row: int) -> Character:
        return self.rows.entries.get(row) or Character({}, {}, row)

    def _kept(self, row: int) -> KeptRow:
        return self.rows.kept.get(row) or KeptRow(styles=(None,) * self.layout.width)


def _swap(one: dict[str, Value], other: dict[str, Value], name: str) -> None:
    for inputs, entry in ((one, other.pop(name, None)), (other, one.pop(name, None))):
        if entry is not None:
            inputs[name] = entry
