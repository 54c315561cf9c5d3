"""Finding where a ruleset says how long its characters live."""

from sheetgen.language import dice, tree
from sheetgen.language.fields import CATEGORY_TABLE, needed_fields
from sheetgen.language.parser import parse
from sheetgen.language.scope import Scope
from sheetgen.language.spelling import plain_figure
from sheetgen.language.tables import Table
from sheetgen.language.tree import BLANK, Kind, Node

LIFESPAN = "lifespan"


def find_lifespan(group_by: str | None, scope: Scope) -> Node:
    """Give `dies_at`, or a value named `lifespan`, or that column of the groups' table."""
    for name in ("dies_at", LIFESPAN):
        field = scope.fields.get(name)
        if field and field.kind is Kind.NUMBER:
            return BLANK if "age" in needed_fields(scope.fields, [field.ref]) else field.ref
    group = scope.fields.get(group_by or "")
    table = scope.tables.get(group.options or "") if group else None
    column = table.columns.get(LIFESPAN) if table else None
    if not (table and column) or column.options or column.kind is Kind.YES_NO:
        return BLANK
    source = f"{table.name}[{group_by}].{LIFESPAN}"
    if column.kind is Kind.DICE:
        rolled = parse(source, scope)
        ends = tree.number("add", dice.lowest(rolled), dice.highest(rolled))
        return tree.number("div", ends, tree.const(2))
    if column.kind is Kind.TEXT and not _must_be_figures(table, scope):
        return BLANK
    return parse(source, scope, Kind.NUMBER)


def _must_be_figures(table: Table, scope: Scope) -> bool:
    """Lifespans such as 60-80 may be only for show, unless nothing else tells of old age."""
    cells = [str(row[LIFESPAN]) for row in table.rows.values()]
    figures = [cell for cell in cells if cell[0].isdigit()]
    if scope.is_literal or not figures:
        return False
    return len(scope.tables[CATEGORY_TABLE].rows) <= 2 or all(map(plain_figure, figures))
