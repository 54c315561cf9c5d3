"""Rolling what a GM's own character lacks, so that it agrees with all that is known of them."""

from collections.abc import Callable
from itertools import islice

from sheetgen.engine.dice import Roller
from sheetgen.engine.evaluator import Inputs
from sheetgen.roster.campaign import Campaign, Character
from sheetgen.roster.generating import in_order_of_need, roll_for
from sheetgen.ruleset import dice, tree
from sheetgen.ruleset.tree import BLANK, Node
from sheetgen.ruleset.values import Number, Value

# Enough to find a one-in-a-thousand roll nearly always. Failing that, an extreme one is taken.
_TRIES = 5_000


def mark_rolled(character: Character, labels: list[str]) -> None:
    earlier = character.inputs.get("rolled")
    if labels:
        character.inputs["rolled"] = ", ".join([str(earlier), *labels] if earlier else labels)


class Completer:
    """`with_defaults` also rolls inputs that would otherwise take a default, such as scores."""

    def __init__(self, campaign: Campaign, *, with_defaults: bool) -> None:
        self.campaign = campaign
        ruleset, engine = campaign.ruleset, campaign.engine
        rolled = {
            field.name: field.dice
            for field in ruleset.having("input")
            if field.dice and not field.optional and (with_defaults or field.default == BLANK)
        }
        self.order = in_order_of_need(ruleset, {name: d.args for name, d in rolled.items()})
        self.rolls = {name: roll_for(engine, ruleset.fields[name]) for name in rolled}
        self.ends = {
            n: engine.compile([dice.lowest(d), dice.highest(d)]) for n, d in rolled.items()
        }
        career = ruleset.npcs.draws["adventurers"].get("age")
        steady = isinstance(career, Node) and not any(
            p.op in ("roll", "pick") for p in career.walk()
        )
        start = career if isinstance(career, Node) and steady else BLANK
        self.career_start = engine.compile([start])
        self.behind_start = set(ruleset.inputs_behind([start]))
        self.behind_death = set(ruleset.inputs_behind(campaign.events.fatal_nodes))
        self.behind_value = {
            field.name: set(ruleset.inputs_behind([field.ref])) for field in ruleset.having("value")
        }
        self.value_of = {
            n: engine.compile([tree.refer(n, ruleset.fields[n].node)]) for n in self.behind_value
        }

    def complete(self, character: Character, age: Number | None, known: Inputs) -> None:
        """`known` holds values, such as a height, that the rolls should come to."""
        inputs, key = character.inputs, self.campaign.key(character)
        labels = []
        for name in self.order:
            if (
                inputs.get(name) is None
                and (roll := self._roll(name, inputs, key, age, known)) is not None
            ):
                inputs[name] = roll
                labels.append(self.campaign.ruleset.fields[name].label)
        mark_rolled(character, labels)

    def _roll(
        self, name: str, inputs: Inputs, key: str, age: Number | None, known: Inputs
    ) -> Value:
        state = {**inputs, "age": age}
        roller = Roller(f"{key}/{name}")
        roll = self.rolls[name](state, roller)
        if roll is None:
            return None
        lowest, highest = self.ends[name](state)
        tests: list[tuple[Callable[[Inputs], bool], int]] = []
        for value, wanted in known.items():
            if name in self.behind_value[value]:
                tests.append((self._equals(value, wanted), int(roll)))
        if age is not None and name in self.behind_death:
            events = self.campaign.events
            tests.append((lambda tried: events.death(tried, key, 0, age) is None, highest))
        if age is not None and name in self.behind_start:
            tests.append((lambda tried: (self.career_start(tried)[0] or 0) <= age, lowest))
        faces = range(lowest, highest + 1)
        for test, fallback in tests:
            if test({**state, name: roll}):
                continue
            fitting = [face for face in islice(faces, _TRIES) if test({**state, name: face})]
            if not fitting:
                roll = fallback
                continue
            rolls = (
                self.rolls[name](state, roller) for _ in range(_TRIES if len(fitting) > 1 else 0)
            )
            nearest = min(fitting, key=lambda face: abs(2 * face - lowest - highest))
            roll = next(filter(set(fitting).__contains__, rolls), nearest)
        return roll

    def _equals(self, name: str, wanted: Value) -> Callable[[Inputs], bool]:
        return lambda tried: self.value_of[name](tried)[0] in (wanted, None)
