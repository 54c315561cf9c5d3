"""How long a game's repeating saves let people live, found by playing out sample lives.

A formula cannot roll those saves, so it draws their number from this table instead.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from statistics import fmean

from sheetgen.engine.evaluator import Engine
from sheetgen.engine.events import Events
from sheetgen.engine.roller import Roller
from sheetgen.language import tree
from sheetgen.language.fields import YEARS_AHEAD, Field
from sheetgen.language.tree import Kind
from sheetgen.language.values import Number, Value
from sheetgen.ruleset.model import Ruleset
from sheetgen.simulation.rolls.draws import missing_rolls

LIVES = 200
NEVER = 100_000
PASSED = "_passed"  # stands for the saves that lie behind a person
_LIVES_COMPARED = 40
_MOST_EVENTS = 300
_OFFSETS = (-4, -2, -1, 0, 1, 2, 3, 5, 8)
_MOST_FACTORS = 12
Factors = list[tuple[int | str | bool, int]]  # a field's values, each with a percentage


@dataclass(frozen=True)
class DeathOdds:
    repeats: list[int] = field(default_factory=lambda: [NEVER] * LIVES)  # rising
    factors: dict[str, Factors] = field(default_factory=dict)  # how each field stretches them


def death_odds(ruleset: Ruleset) -> DeathOdds:
    events = Events(Engine(ruleset))
    if not events.fatal_event:
        return DeathOdds()
    drivers = _drivers(events)
    probe = _Probe(ruleset, drivers)
    repeats = sorted(probe.repeats({}, LIVES))
    if repeats[LIVES * 3 // 4] == NEVER:
        return DeathOdds(repeats)
    usual = events.engine.values(probe.people[0] | {"age": 0})
    tried = {driver.name: list(_values(ruleset, driver, usual[driver.name])) for driver in drivers}
    tried[PASSED] = sorted({0, *(repeats[LIVES // 2] * n // 2 for n in range(1, 5))})
    factors = {name: probe.factors(name, values) for name, values in tried.items()}
    return DeathOdds(repeats, {name: found for name, found in factors.items() if found})


def _drivers(events: Events) -> list[Field]:
    """What the saves read of a person. Whatever only sets their dates, formulas follow exactly."""
    ruleset = events.engine.ruleset
    moving = ruleset.following(["age", *events.changed]) - events.changed
    nodes = [node for event in events.timed for node in event.nodes()]
    dates = [*events.schedule, *ruleset.starts, ruleset.fields[YEARS_AHEAD].ref]
    read = ruleset.needed(nodes, stop_at=set(ruleset.fields) - moving)
    names = [n for n in read if n not in {*moving, *ruleset.needed(dates)}]
    return [ruleset.fields[name] for name in names[:_MOST_FACTORS]]


def _values(ruleset: Ruleset, driver: Field, usual: Value) -> Iterator[int | str | bool]:
    if driver.kind is Kind.YES_NO:
        yield from (False, True)
    elif driver.options:
        yield from ruleset.choices(driver)[: len(_OFFSETS)]
    elif type(usual) is int:
        for number in (usual + offset * (1 + abs(usual) // 20) for offset in _OFFSETS):
            is_low = driver.minimum is not None and number < driver.minimum
            if not is_low and (driver.maximum is None or number <= driver.maximum):
                yield number


class _Probe:
    def __init__(self, ruleset: Ruleset, drivers: list[Field]) -> None:
        fields = dict(ruleset.fields)
        for driver in drivers:
            node = driver.node
            if driver.role not in ("input", "setting"):
                typed = tree.typed_as(driver.name, driver.kind)
                node = tree.when(tree.untyped(driver.name), node, typed)
            fields[driver.name] = replace(driver, role="input", node=node)
        engine = Engine(replace(ruleset, fields=fields))
        self.events = Events(engine)
        event = self.events.fatal_event
        assert event and event.at
        self.times = engine.compile([event.at, tree.first(event.every, tree.ONE)])
        rolls = missing_rolls(engine, with_defaults=False)
        self.people: list[dict[str, Value]] = [{} for _ in range(LIVES)]
        for number, person in enumerate(self.people):
            for name, roll in rolls.items():
                person[name] = roll(person, Roller(f"sample/{number}/{name}"))
        self.usual = self._mean({})

    def repeats(self, given: dict[str, Value], lives: int) -> Iterator[int]:
        """The saves that each life lasts, before the one that ends it."""
        passed = given.get(PASSED, 0)
        assert isinstance(passed, int)
        for number, person in enumerate(self.people[:lives]):
            inputs = person | given
            at, every = self.times({**inputs, "age": 0})
            death: Number | None = None
            if at is not None and every > 0:
                start = at + every * (passed - 1)
                death = self.events.death(inputs, f"sample/{number}", start, None, _MOST_EVENTS)
            is_certain = death is None or death == self.events.certain_death(inputs)
            yield NEVER if is_certain else max((death - at) // every - passed, 0)

    def _mean(self, given: dict[str, Value]) -> float:
        return fmean(min(n, _MOST_EVENTS) + 1 for n in self.repeats(given, _LIVES_COMPARED))

    def factors(self, name: str, values: list[int | str | bool]) -> Factors:
        def percent(value: Value) -> int:
            return round(100 * self._mean({name: value}) / self.usual)

        is_number = values and type(values[0]) is int
        if is_number and percent(values[0]) == percent(values[-1]) == 100:
            return []
        found = [(value, percent(value)) for value in values]
        return found if any(share != 100 for _, share in found) else []
