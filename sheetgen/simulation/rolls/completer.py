"""Rolling what a GM's own character lacks, so that it agrees with all that is known of them."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import cache, partial

from sheetgen.engine.evaluator import Inputs
from sheetgen.engine.roller import Roller
from sheetgen.language import dice
from sheetgen.language.tree import BLANK, Node
from sheetgen.language.values import Number, Value
from sheetgen.ruleset.model import Ruleset
from sheetgen.simulation.rolls.draws import missing_rolls
from sheetgen.world.rules import Rules

# How far some inputs are from agreeing with one fact; 0 where they agree.
Miss = Callable[[Inputs], Number]

# Enough to come upon a one-in-a-hundred roll nearly always. Failing that, one is chosen.
_TRIES = 1_000
_MOST_TOTALS = 1_000
# A figure that no roll comes this near is a child's, or in another unit, and says nothing.
_NEAR = Fraction(1, 10)


def distance(a: Number, b: Number) -> Number:
    return max(a - b, b - a)


def rolled_note(rules: Rules, earlier: str | None, names: Iterable[str]) -> str | None:
    """Add the labels of these entries to the list of what was rolled for the GM."""
    labels = [rules.ruleset.fields[name].label for name in names]
    return ", ".join([earlier, *labels] if earlier else labels) or None


class Completer:
    """`with_defaults` also rolls inputs that would otherwise take a default, such as scores."""

    def __init__(self, rules: Rules, *, with_defaults: bool) -> None:
        self.rules = rules
        ruleset, engine = rules.ruleset, rules.engine
        self._rolls = missing_rolls(engine, with_defaults=with_defaults)
        self._order = list(self._rolls)
        rolled = {name: ruleset.fields[name].dice or BLANK for name in self._rolls}
        self._invalid = engine.compile([ruleset.fields[name].invalid for name in self._order])
        self._ends = cache(
            lambda name: engine.compile([dice.lowest(rolled[name]), dice.highest(rolled[name])])
        )
        self._value = cache(lambda name: engine.compile_fields([name]))
        self._behind = cache(lambda name: set(ruleset.inputs_behind([ruleset.fields[name].ref])))
        career_start = _career_start(ruleset)
        self._career_start = engine.compile([career_start])
        self._behind_start = set(ruleset.inputs_behind([career_start]))
        self._behind_death = set(ruleset.inputs_behind(rules.events.fatal_nodes))

    def impossible(self, inputs: Inputs, age: Number) -> list[str]:
        """Name the rolls that their dice cannot give, as after a change of race."""
        verdicts = zip(self._order, self._invalid({**inputs, "age": age}), strict=True)
        invalid = [name for name, is_invalid in verdicts if is_invalid]
        return [name for name in invalid if isinstance(inputs.get(name), Number)]

    def missing(
        self, entries: Inputs, key: str, age: Number | None, known: Mapping[str, Number] = {}
    ) -> dict[str, Value]:
        """Roll what the entries lack. The rolls come to the `known` values, such as a height."""
        rolls: dict[str, Value] = {}
        for name in self._order:
            if entries.get(name) is not None:
                continue
            state = {**entries, **rolls, "age": age}
            misses = self._facts(name, state, key, age, known)
            if (roll := self._roll(name, state, Roller(f"{key}/{name}"), misses)) is not None:
                rolls[name] = roll
        return rolls

    def _facts(
        self, name: str, state: Inputs, key: str, age: Number | None, known: Mapping[str, Number]
    ) -> list[Miss]:
        """Give all that bears on this roll, the weightiest first."""
        still_to_roll = {
            value: [n for n in self._order if n in behind and n != name and state.get(n) is None]
            for value in known
            if name in (behind := self._behind(value))
        }
        misses: list[Miss] = [
            partial(self._miss_of_value, value, known[value], others)
            for value, others in sorted(still_to_roll.items(), key=lambda pair: len(pair[1]))
            if len(others) <= 1
        ]
        if age is not None and name in self._behind_death:
            misses.append(partial(self._miss_of_life, key, age))
        if age is not None and name in self._behind_start:
            misses.append(lambda tried: max(0, (self._career_start(tried)[0] or 0) - age))
        return misses

    def _roll(self, name: str, state: Inputs, roller: Roller, misses: list[Miss]) -> Value:
        """Roll until it is one of the totals that agree best, which keeps the odds."""
        roll = self._rolls[name](state, roller)
        if roll is None or not any(miss({**state, name: roll}) for miss in misses):
            return roll
        totals = self._totals(name, state)
        middle = totals[len(totals) // 2]
        best = list(totals)
        for miss in misses:
            missed_by = {total: miss({**state, name: total}) for total in best}
            least = min(missed_by.values())
            best = [total for total in best if missed_by[total] == least]
        if len(best) > 1:
            for _ in range(_TRIES):
                if roll in best:
                    return roll
                roll = self._rolls[name](state, roller)
        return min(best, key=lambda total: abs(total - middle))

    def _totals(self, name: str, state: Inputs) -> list[int]:
        """Give all that the dice can show, or an even spread of that with both ends."""
        lowest, highest = self._ends(name)(state)
        if lowest is None or highest is None:
            return []
        return [*range(lowest, highest, 1 + (highest - lowest) // _MOST_TOTALS), highest]

    def _miss_of_value(self, name: str, wanted: Number, others: list[str], tried: Inputs) -> Number:
        """Measure how far off a value is, at best where one more roll is still to come."""
        endings = [{other: total} for other in others for total in self._totals(other, tried)]
        results = (self._value(name)({**tried, **ending})[0] for ending in endings or [{}])
        gaps = (distance(result, wanted) for result in results if result is not None)
        return min([distance(wanted, 0) * _NEAR + 1, *gaps])

    def _miss_of_life(self, key: str, age: Number, tried: Inputs) -> Number:
        death = self.rules.events.death(tried, key, 0, age)
        return 0 if death is None else age - death + 1


def _career_start(ruleset: Ruleset) -> Node:
    """Give the age at which an adventurer sets out, where the stored rolls decide it."""
    age = ruleset.npcs.draws["adventurers"].get("age")
    if isinstance(age, Node) and not any(part.op in ("roll", "pick") for part in age.walk()):
        return age
    return BLANK
