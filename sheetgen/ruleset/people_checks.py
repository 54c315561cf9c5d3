"""Finding the faults in what a ruleset says of the tables of people."""

from collections.abc import Mapping

from sheetgen.errors import suggest
from sheetgen.ruleset.people.tables import NAME_PARTS, PeopleTables
from sheetgen.ruleset.people_schema import EntrySpec, PeopleSpec, TablesSpec
from sheetgen.ruleset.reporter import Reporter
from sheetgen.ruleset.yaml_reader import KeyPath

_OF_A_LOOK = ("weight", "sex", "ages", "later")
# What an entry of each table may say. Anything else would be passed over in silence.
_KEYS = {
    "trades": ("weight", "sex"),
    "manners": ("weight", "sex"),
    "child_manners": ("weight", "sex", "later"),
    "wants": ("weight", "sex"),
    "child_wants": ("weight", "sex", "later"),
    "marks": _OF_A_LOOK,
    "causes": ("weight", "sex", "ages", "trades", "after_birth"),
}


def checked_tables(
    spec: PeopleSpec | None, styles: Mapping[str, str], reporter: Reporter
) -> PeopleTables:
    """Give a ruleset's tables of people, and report each fault in them."""
    tables = PeopleTables(spec, styles)
    if spec is None:
        return tables
    for group, body in spec.bodies.items():
        if body not in tables.looks:
            fault = f'"{body}" is not a kind of body. {suggest(body, tables.looks)}'
            reporter.report(("npcs", "people", "bodies", group), fault)
    for section, changes in (("add", spec.add), ("instead", spec.instead)):
        if changes:
            _check_entries(changes, ("npcs", "people", section), tables, reporter)
            _check_names(changes, ("npcs", "people", section), tables, reporter)
    return tables


def _check_entries(
    changes: TablesSpec, path: KeyPath, tables: PeopleTables, reporter: Reporter
) -> None:
    for name, keys in _KEYS.items():
        for words, entry in (getattr(changes, name) or {}).items():
            if fault := _fault_in(entry, keys, tables, has_sizes=name == "trades"):
                reporter.report((*path, name, words), fault)
    for body, parts in changes.looks.items():
        for part, entries in parts.items():
            for words, entry in entries.items():
                if fault := _fault_in(entry, _OF_A_LOOK, tables, has_sizes=False):
                    reporter.report((*path, "looks", body, part, words), fault)


def _fault_in(
    entry: EntrySpec, keys: tuple[str, ...], tables: PeopleTables, *, has_sizes: bool
) -> str | None:
    if unused := sorted(entry.model_fields_set - set(keys)):
        return f"{unused[0]} has no say in this table. It takes {', '.join(keys)}."
    if len(entry.weight) > 1 and not has_sizes:
        return "only a trade has a weight for each size of place. Give one number."
    trades = tables.table("trades")
    for trade in entry.trades:
        if trade.lower() not in map(str.lower, trades):
            return f'"{trade}" is not a trade. {suggest(trade, trades)}'
    return None


def _check_names(
    changes: TablesSpec, path: KeyPath, tables: PeopleTables, reporter: Reporter
) -> None:
    for style, written in changes.names.items():
        for part, names in zip(NAME_PARTS, tables.styles[style], strict=True):
            if not names:
                fault = f"a new style needs {part} names. Give {', '.join(NAME_PARTS)}."
                reporter.report((*path, "names", style), fault)
        for name in written.family:
            if " " in name:
                fault = f'a family name is one word. Write "{name.replace(" ", "-")}".'
                reporter.report((*path, "names", style, "family"), fault)
