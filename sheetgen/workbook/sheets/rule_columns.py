"""Expressions as columns of a hidden sheet, apart from the Roster's own."""

from collections.abc import Collection, Mapping

from sheetgen.language.tree import Node
from sheetgen.ruleset.model import Ruleset
from sheetgen.workbook.formulas import syntax
from sheetgen.workbook.formulas.compiler import Compiler, Step
from sheetgen.workbook.formulas.keys import name_in
from sheetgen.workbook.formulas.shortcuts import graph_of
from sheetgen.workbook.names import Names
from sheetgen.workbook.recent import Recent
from sheetgen.workbook.sheets.column_sheet import ColumnSheet

_steps = Recent[dict[str, Step]]()


def add_rules(
    sheet: ColumnSheet,
    rows: int,
    ruleset: Ruleset,
    names: Names,
    wanted: Mapping[str, Node],
    cells: Mapping[str, str],
    *,
    sure: Collection[str] = (),
) -> None:
    """Add the wanted columns side by side, and then the steps that they need.

    `cells` says where each input is typed. Those named in `sure` always hold a number.
    """

    def compiled() -> dict[str, Step]:
        graph = graph_of(ruleset, sure)
        parts = {key: (key, graph.of(node)) for key, node in wanted.items()}
        return Compiler(graph, names, None, parts).steps

    steps = _steps.get((wanted, sure, ruleset), compiled)
    first = next(iter(wanted))
    others = (key for key in steps if key not in wanted)
    columns = {key: key for key in wanted} | {key: f"{first} {n}" for n, key in enumerate(others)}

    def address(key: str) -> str:
        if key in columns:
            return f"[{columns[key]}]"
        return cells.get(name_in(key)) or names.setting(name_in(key))

    formulas = {columns[key]: syntax.with_addresses(steps[key].formula, address) for key in columns}
    sheet.formulas(rows, **formulas)
