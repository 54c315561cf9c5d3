"""The exact distribution of a value that rests on dice."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import Any

import icepool

from sheetgen.engine.dice import checked_dice
from sheetgen.engine.evaluator import Engine, Inputs
from sheetgen.errors import SheetgenError
from sheetgen.ruleset import tree
from sheetgen.ruleset.tree import Kind, Node
from sheetgen.ruleset.values import Dice, Number, Value, tidy

MOST_COMBINATIONS = 250_000
MOST_PIPS = 2_000  # dice times sides in one roll
MOST_PIPS_WHEN_KEEPING = 200


@dataclass(frozen=True)
class Odds:
    outcomes: dict[Value, Fraction]  # in rising order

    @property
    def mean(self) -> Number | None:
        total = Fraction()
        for outcome, chance in self.outcomes.items():
            if not isinstance(outcome, int | Fraction) or isinstance(outcome, bool):
                return None
            total += outcome * chance
        return tidy(total)


def odds_of(engine: Engine, name: str, inputs: Inputs, taken: Collection[str] = ()) -> Odds:
    """Roll each input behind the field that is not given. Optional rolls count only if `taken`."""
    field = engine.ruleset.fields[name]
    die = _Spreader(engine, name, inputs, {*taken, name}).spread(field.ref)
    total = die.denominator()
    return Odds({outcome: Fraction(ways, total) for outcome, ways in die.items() if ways})


@lru_cache(maxsize=256)
def _die(dice: Dice) -> Any:
    most = MOST_PIPS_WHEN_KEEPING if dice.keep else MOST_PIPS
    if dice.number * dice.sides > most:
        raise SheetgenError(
            f"{dice} is too large for exact odds: dice times sides may be {most:,} at most."
        )
    if not dice.number:
        return icepool.Die([dice.plus])
    die: Any = icepool.d(dice.sides)
    if dice.reroll > 0:
        die = die.reroll(range(1, min(dice.reroll, dice.sides) + 1), depth=1)
    keep = min(abs(dice.keep), dice.number)
    if not keep:
        return dice.number @ die + dice.plus
    return (die.highest if dice.keep > 0 else die.lowest)(dice.number, keep) + dice.plus


class _Spreader:
    def __init__(self, engine: Engine, name: str, inputs: Inputs, taken: Collection[str]) -> None:
        self.engine, self.name, self.inputs = engine, name, inputs
        self.fields = engine.ruleset.fields
        self.dice = {
            field.name: engine.compile(field.dice.args)
            for field in engine.ruleset.having("input")
            if field.dice
            and inputs.get(field.name) is None
            and (field.name in taken or not field.optional)
        }
        self.work = 0

    def rolls(self, node: Node) -> list[str]:
        """The rolls behind a node, each after those that its own dice depend on."""
        ruleset = self.engine.ruleset
        given = [name for name, value in self.inputs.items() if value is not None]
        found: dict[str, None] = {}
        for name in ruleset.needed([node], stop_at=given):
            if name in self.dice and (dice := self.fields[name].dice):
                found |= dict.fromkeys(n for n in ruleset.needed(dice.args) if n in self.dice)
                found[name] = None
        return list(found)

    def spread(self, node: Node) -> Any:
        """Sums of independent rolls are added die by die; anything else is tried every way."""
        if node.op == "field" and self.fields[node.data].role != "input":
            return self.spread(self.fields[node.data].node)
        if node.op == "if" and not self.rolls(node.args[0]):
            (test,) = self.engine.compile(node.args[:1])(self.inputs)
            return self.spread(tree.BLANK if test is None else node.args[1 if test else 2])
        if node.op == "add" and len(groups := self.independent(node.args)) > 1:
            total: Any = icepool.Die([0])
            for group in groups:
                part = self.spread(tree.number("add", *group))
                self.spend(len(total) * len(part))
                total += part
            return total
        return self.every_way(node)

    def independent(self, terms: tuple[Node, ...]) -> list[list[Node]]:
        groups: list[tuple[set[str], list[Node]]] = []
        for term in terms:
            rolls, members = set(self.rolls(term)), [term]
            for group in [group for group in groups if group[0] & rolls]:
                groups.remove(group)
                rolls, members = rolls | group[0], [*group[1], *members]
            groups.append((rolls, members))
        return [members for _, members in groups]

    def every_way(self, node: Node) -> Any:
        evaluate = self.engine.compile([node])
        ways: dict[Value, dict[int, int]] = defaultdict(lambda: defaultdict(int))
        for inputs, count, out_of in self.ways(dict(self.inputs), self.rolls(node), 1, 1):
            self.spend(1)
            (outcome,) = evaluate(inputs)
            if outcome is None:
                raise SheetgenError(self.why_blank())
            ways[tidy(outcome) if node.kind is Kind.NUMBER else outcome][out_of] += count
        common = lcm(*{out_of for counts in ways.values() for out_of in counts})
        weights: dict[Any, int] = {
            outcome: sum(count * (common // out_of) for out_of, count in counts.items())
            for outcome, counts in ways.items()
        }
        return icepool.Die(weights)

    def ways(
        self, inputs: dict[str, Value], rolls: list[str], count: int, out_of: int
    ) -> Iterator[tuple[Inputs, int, int]]:
        if not rolls:
            yield inputs, count, out_of
            return
        parts = self.dice[rolls[0]](inputs)
        if None in parts:
            yield from self.ways({**inputs, rolls[0]: None}, rolls[1:], count, out_of)
            return
        die = _die(checked_dice(*parts))
        for face, ways in die.items():
            rolled = {**inputs, rolls[0]: face}
            yield from self.ways(rolled, rolls[1:], count * ways, out_of * die.denominator())

    def spend(self, combinations: int) -> None:
        self.work += combinations
        if self.work > MOST_COMBINATIONS:
            raise SheetgenError(
                f"{self.name} rests on more than {MOST_COMBINATIONS:,} combinations of dice. "
                "Fix some of the rolls with FIELD=VALUE."
            )

    def why_blank(self) -> str:
        ruleset, values = self.engine.ruleset, self.engine.values(self.inputs)
        behind = ruleset.inputs_behind([self.fields[self.name].ref])
        missing = [name for name in behind if values[name] is None and not self.fields[name].dice]
        advice = (
            f" Try giving {' or '.join(f'{name}=VALUE' for name in missing)}." if missing else ""
        )
        return f"{self.name} is blank for this character, so it has no odds.{advice}"
