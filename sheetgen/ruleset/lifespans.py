"""Finding where a ruleset says how long its characters live."""

from sheetgen.language import dice, tree
from sheetgen.language.fields import CATEGORY_TABLE, needed_fields
from sheetgen.language.parser import parse
from sheetgen.language.scope import Scope
from sheetgen.language.spelling import means_none, plain_figure
from sheetgen.language.tables import Column, Table
from sheetgen.language.tree import BLANK, Kind, Node

LIFESPAN = "lifespan"
# What else books write over that column. Dice under one of these are often only added to an age.
_OTHER_HEADINGS = ("life_span", "max_age", "maximum_age", "life_expectancy", "longevity")


def find_lifespan(group_by: str | None, scope: Scope) -> Node:
    """Give `dies_at`, or a value named `lifespan`, or that column of an input's table."""
    for name in ("dies_at", LIFESPAN):
        field = scope.fields.get(name)
        if field and field.kind is Kind.NUMBER:
            return BLANK if "age" in needed_fields(scope.fields, [field.ref]) else field.ref
    inputs = [field for field in scope.fields.values() if field.role == "input"]
    for field in sorted(inputs, key=lambda field: field.name != group_by):
        table = scope.tables.get(field.options or "")
        if table and (column := _lifespan_column(table, scope)):
            return _read(f"{table.name}[{field.name}].{column.name}", column, scope)
    return BLANK


def _lifespan_column(table: Table, scope: Scope) -> Column | None:
    for name in (LIFESPAN, *_OTHER_HEADINGS):
        column = table.columns.get(name)
        if column is None or column.options:
            continue
        if column.kind is Kind.NUMBER or (column.kind is Kind.DICE and name == LIFESPAN):
            return column
        if column.kind is Kind.TEXT and _must_be_figures(table, name, scope):
            return column
    return None


def _read(look_up: str, column: Column, scope: Scope) -> Node:
    """Give the cell as a number of years. Dice count as their average."""
    if column.kind is not Kind.DICE:
        return parse(look_up, scope, Kind.NUMBER)
    rolled = parse(look_up, scope)
    ends = tree.number("add", dice.lowest(rolled), dice.highest(rolled))
    return tree.number("div", ends, tree.const(2))


def _must_be_figures(table: Table, column: str, scope: Scope) -> bool:
    """Tell whether a column of text has to be read as years.

    Lifespans such as 60-80 may be only for show, unless nothing else tells of old age.
    """
    cells = [str(row[column]) for row in table.rows.values() if row[column]]
    if scope.is_literal or not any(map(str.isdigit, "".join(cells))):
        return False
    if len(scope.tables[CATEGORY_TABLE].rows) <= 2:
        return True
    return all(plain_figure(cell) or means_none(cell) for cell in cells)
