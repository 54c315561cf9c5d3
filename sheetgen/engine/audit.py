"""The checks of a ruleset that need it to be run."""

from collections.abc import Iterator
from itertools import pairwise

from sheetgen.engine.evaluator import Engine, Inputs
from sheetgen.errors import SheetgenError
from sheetgen.ruleset.entries import read_entries, read_entry
from sheetgen.ruleset.model import Ruleset, start_field
from sheetgen.ruleset.values import Value, display


def order_faults(ruleset: Ruleset) -> list[str]:
    """Categories that start out of order, for the default character and each single choice."""
    starts_of = Engine(ruleset).compile(ruleset.starts)
    behind = ruleset.inputs_behind(ruleset.starts)
    cases: list[Inputs] = [{}]
    cases += [{name: choice} for name in behind for choice in ruleset.choices(ruleset.fields[name])]
    faults: dict[str, None] = {}
    for inputs in cases:
        known = [(rank, at) for rank, at in enumerate(starts_of(inputs), 1) if at is not None]
        for (before, earlier), (rank, start) in pairwise(known):
            if start < earlier:
                place, what = _culprit(ruleset, inputs, rank, before, start, earlier)
                faults[f"{place}: {what} Categories must start in order."] = None
    return list(faults)


def _culprit(
    ruleset: Ruleset, inputs: Inputs, rank: int, before: int, start: Value, earlier: Value
) -> tuple[str, str]:
    """Blame a table cell where one holds the number, and of two the one a house rule wrote."""
    late, early = ruleset.categories[rank - 1], ruleset.categories[before - 1]
    found = [
        (ruleset.places[path], f"{path[1]}.{path[3]}.{path[4]} is {display(value)}, but {other}")
        for which, value, other in (
            (rank, start, f"{early} starts at {display(earlier)}."),
            (before, earlier, f"{late} starts at {display(start)}."),
        )
        for path in _cells_holding(ruleset, inputs, which, value)
    ]
    if found:
        return min(found, key=lambda item: f"{ruleset.name}.y" not in item[0])
    who = "".join(f"for {name} {choice}, " for name, choice in inputs.items())
    words = f"{who}{late} starts at {display(start)}, but {early} starts at {display(earlier)}."
    return ruleset.places["categories", late], words


def _cells_holding(
    ruleset: Ruleset, inputs: Inputs, rank: int, value: Value
) -> Iterator[tuple[str, ...]]:
    for node in ruleset.fields[start_field(rank)].node.walk():
        if node.op == "cell" and node.data.column:
            place, cell = Engine(ruleset).compile([node.args[0], node])(inputs)
            if place and cell == value:
                key = list(ruleset.tables[node.data.table].rows)[place - 1]
                path = ("tables", node.data.table, "rows", key, node.data.column)
                if path in ruleset.places:
                    yield path


def example_faults(ruleset: Ruleset) -> list[str]:
    faults = []
    for index, example in enumerate(ruleset.examples):
        place = ruleset.places["examples", index]
        try:
            settings, inputs = read_entries(ruleset, example.given)
            values = Engine(ruleset, settings).values(inputs)
            for name, written in example.expect.items():
                expected = read_entry(ruleset, ruleset.fields[name], written)
                if values[name] != expected:
                    faults.append(
                        f"{place}: the example expects {name} to be {display(expected) or 'blank'}"
                        f", but it is {display(values[name]) or 'blank'}. Mend it or the rule."
                    )
        except (SheetgenError, ValueError) as error:
            faults.append(f"{place}: {error}")
    return faults
