"""Laying one ruleset's changes over another's."""

from typing import Any

from sheetgen.errors import suggest
from sheetgen.ruleset.document import Map, Place, Seq
from sheetgen.ruleset.lists import write_out_lists

REMOVE = "remove"
REPLACE = "replace"
_TABLE_KEYS = {"label", "columns", "rows"}
# A bare value in these sections stands for the one key that it nearly always sets.
_SHORT_FORMS = {"settings": "default", "inputs": "default", "values": "is", "categories": "at"}
# The parent's examples and name describe the parent, and house rules would make them false.
_NOT_INHERITED = ("examples", "title", "about")


def merge(parent: Map, child: Map, errors: list[str]) -> Map:
    """The parent, changed by the child. A ruleset that extends nothing has an empty parent."""
    for key in _NOT_INHERITED:
        parent.pop(key, None)
    _write_out_short_forms(child)
    _write_out_rows(parent, child, errors)
    categories, rows = set(_section(parent, "categories")), _row_names(parent)
    for key, value in child.items():
        if key == "readings" and isinstance(value, Seq) and isinstance(parent.get(key), Seq):
            for reading, place in zip(value, value.places, strict=True):
                parent[key].put(reading, place)
        elif key != "extends":
            _lay(parent, key, value, child.places[key], errors)
    # Written out now, so that a ruleset that extends this one can name each category.
    if "categories" in parent:
        parent["categories"] = write_out_lists(parent, "categories")["categories"]
    _place_categories(parent, errors)
    gone = categories - set(_section(parent, "categories"))
    for table in _section(parent, "tables").values():
        _forget(_section(table, "rows"), gone, deep=False)
    _forget(_section(parent, "npcs"), gone | (rows - _row_names(parent)), deep=True)
    return parent


def _section(holder: Any, key: str) -> Map:
    section = holder.get(key) if isinstance(holder, Map) else None
    return section if isinstance(section, Map) else Map()


def _single(key: str, value: Any, place: Place) -> Map:
    mapping = Map()
    mapping.put(key, value, place)
    return mapping


def _lay(target: Map, key: str, value: Any, place: Place, errors: list[str]) -> None:
    if value == REMOVE:
        if key not in target:
            errors.append(f'{place}: there is no "{key}" to remove. {suggest(key, target)}')
        target.pop(key, None)
    elif isinstance(value, Map):
        if value.get(REPLACE) is True or not isinstance(target.get(key), Map):
            target[key] = Map()
        target.places[key] = place
        for name, entry in value.items():
            if name != REPLACE:
                _lay(target[key], name, entry, value.places[name], errors)
    else:
        target.put(key, value, place)


def _write_out_short_forms(document: Map) -> None:
    for name, main_key in _SHORT_FORMS.items():
        section = _section(document, name)
        for key, value in section.items():
            if not isinstance(value, Map) and value != REMOVE and key != REPLACE:
                section[key] = _single(main_key, value, section.places[key])
    tables = _section(document, "tables")
    for name, table in tables.items():
        if isinstance(table, Map) and not _TABLE_KEYS & set(table):
            tables[name] = table = _single("rows", table, tables.places[name])
        if isinstance(table, Map) and isinstance(listed := table.get("columns"), Seq):
            table["columns"] = Map()
            for column, place in zip(listed, listed.places, strict=True):
                table["columns"].put(str(column), Map(), place)
        columns = _section(table, "columns")
        for column, value in columns.items():
            if isinstance(value, str) and value != REMOVE:
                columns[column] = _single("label", value, columns.places[column])


def _write_out_rows(parent: Map, child: Map, errors: list[str]) -> None:
    """Make every row a mapping from column to cell, so that rows merge like all else."""
    for name, table in _section(child, "tables").items():
        inherited = _section(_section(parent, "tables"), name)
        if isinstance(table, Map) and table.get(REPLACE) is True:
            inherited = Map()
        changed = _section(table, "columns")
        dropped = {column for column, spec in changed.items() if spec == REMOVE}
        columns = [c for c in {**_section(inherited, "columns"), **changed} if c not in dropped]
        old_rows, rows = _section(inherited, "rows"), _section(table, "rows")
        for row in old_rows.values():
            _forget(row, dropped, deep=False)
        spelling = {key.lower(): key for key in old_rows}
        for key in list(rows):
            row, place = rows.pop(key), rows.places[key]
            if isinstance(row, Seq):
                row = _name_cells(row, columns, f"{place}: {name}.{key}", errors)
            elif isinstance(row, Map) and "like" in row:
                row = _copy_row(row, {**old_rows, **rows}, errors)
            rows.put(spelling.get(key.lower(), key), row, place)


def _name_cells(row: Seq, columns: list[str], where: str, errors: list[str]) -> Map:
    if len(row) != len(columns):
        errors.append(
            f"{where} has {len(row)} cells, but the table has {len(columns)} columns "
            f"({', '.join(columns)}). Write ~ for an empty cell, "
            "and put quotes around text that holds a comma."
        )
    cells = Map()
    for column, cell, place in zip(columns, row, row.places, strict=False):
        cells.put(column, cell, place)
    return cells


def _copy_row(row: Map, others: dict[str, Any], errors: list[str]) -> Map:
    wanted = str(row.pop("like"))
    model = next((cells for key, cells in others.items() if key.lower() == wanted.lower()), None)
    if not isinstance(model, Map) or "like" in model:
        errors.append(
            f'{row.places["like"]}: there is no row "{wanted}" above to copy. '
            f"{suggest(wanted, others)}"
        )
        return row
    for column, cell in model.items():
        if column not in row:
            row.put(column, cell, row.places["like"])
    return row


def _place_categories(document: Map, errors: list[str]) -> None:
    categories = _section(document, "categories")
    order = list(categories)
    for name, category in categories.items():
        if isinstance(category, Map) and "after" in category:
            after = str(category.pop("after"))
            others = [other for other in order if other != name]
            if after in others:
                others.insert(others.index(after) + 1, name)
                order = others
            else:
                errors.append(
                    f'{category.places["after"]}: "{after}" is not a category. '
                    f"{suggest(after, others)}"
                )
    for name in order:
        categories[name] = categories.pop(name)


def _row_names(document: Map) -> set[str]:
    return {
        key for table in _section(document, "tables").values() for key in _section(table, "rows")
    }


def _forget(mapping: Any, names: set[str], *, deep: bool) -> None:
    """Drop what was said about rows and categories that are gone."""
    if isinstance(mapping, Map):
        for key in list(mapping):
            if key in names:
                del mapping[key]
            elif deep:
                _forget(mapping[key], names, deep=True)
