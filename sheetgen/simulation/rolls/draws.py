"""Rolling a character's inputs, each after those that its dice depend on."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache

from sheetgen.engine.evaluator import Engine, Inputs
from sheetgen.engine.roller import Roller, checked_dice
from sheetgen.language import dice
from sheetgen.language.fields import Field, entries_read
from sheetgen.language.tree import BLANK, Node
from sheetgen.language.values import Value
from sheetgen.ruleset.model import Ruleset

Draw = Callable[[Inputs, Roller], Value]


def missing_rolls(engine: Engine, *, with_defaults: bool) -> dict[str, Draw]:
    """Give the rolls of a whole person, in order. Scores have defaults, and can do without."""
    ruleset = engine.ruleset
    rolled = {
        field.name: field.dice.args
        for field in ruleset.having("input")
        if field.dice and not field.optional and (with_defaults or field.default == BLANK)
    }
    return {
        name: roll_for(engine, ruleset.fields[name]) for name in in_order_of_need(ruleset, rolled)
    }


@lru_cache(maxsize=64)  # a village has a maker for each group and sex, and they roll alike
def roll_for(engine: Engine, field: Field) -> Draw:
    """Make a function that rolls an input's dice, or leaves it blank where there are none."""
    assert field.dice
    parts_of = engine.compile([dice.count(field.dice), *field.dice.args])

    def draw(inputs: Inputs, roller: Roller) -> Value:
        thrown, *parts = parts_of(inputs)
        return roller.roll(checked_dice(*parts)) if thrown and None not in parts else None

    if entries_read(engine.ruleset.fields, field.dice.args):
        return draw
    # Most dice are the same for everyone, and so are worked out only once.
    thrown, *parts = parts_of({})
    if not thrown or None in parts:
        return draw
    checked = cache(lambda: checked_dice(*parts))  # a fault in them is told only if they are rolled
    return lambda _, roller: roller.roll(checked())


def in_order_of_need(ruleset: Ruleset, needs: Mapping[str, Iterable[Node]]) -> list[str]:
    """Put each input after those that it is drawn from. In a circle, the first declared leads."""
    direct = {name: set(ruleset.inputs_behind(nodes)) & set(needs) for name, nodes in needs.items()}
    reach = {name: set(others) for name, others in direct.items()}
    for between in needs:
        for others in reach.values():
            if between in others:
                others |= reach[between]
    pending, order = list(needs), []
    while pending:
        ready = next(
            name for name in pending if all(name in reach[o] for o in pending if o in reach[name])
        )
        pending.remove(ready)
        order.append(ready)
    return order
