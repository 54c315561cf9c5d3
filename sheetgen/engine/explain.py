"""Explaining one character: how age changed each score, and what that age is in other years."""

from sheetgen.engine.evaluator import Engine, Inputs
from sheetgen.engine.human_years import Scale
from sheetgen.engine.lifespan import lifespan_of
from sheetgen.errors import SheetgenError, suggest
from sheetgen.language.fields import CATEGORY_AGE, Field
from sheetgen.language.values import Number, Value, display, loose
from sheetgen.ruleset.model import Ruleset


def working(engine: Engine, inputs: Inputs) -> dict[str, str]:
    """For each value that `changes` an input, and is not blank: "12, -3 for Old, 9"."""
    values = engine.values(inputs)
    return {
        field.name: _sum(field, before, now, values[field.by])
        for field in engine.ruleset.having("value")
        if field.changes
        and isinstance(before := values[field.changes], Number)
        and isinstance(now := values[field.name], Number)
    }


def _sum(field: Field, before: Number, now: Number, cause: Value) -> str:
    start, end = display(before, field.format), display(now, field.format)
    reason = "" if cause is None else f" for {display(cause)}"
    if now == before:
        return f"{start}, no change{reason}"
    size = display(max(now - before, before - now), field.format).removeprefix("+")
    return f"{start}, {'+' if now > before else '-'}{size}{reason}, {end}"


def age_as(engine: Engine, inputs: Inputs, choice: str) -> Number | float:
    """The age at which an ordinary character of that choice is as far through life."""
    ruleset = engine.ruleset
    other = _ordinary(ruleset, choice)
    life_of = engine.compile([ruleset.fields[CATEGORY_AGE].ref, *ruleset.starts])
    age, *starts = life_of(inputs)
    if age is None:
        raise SheetgenError(f"An age in {choice} years needs an age to start from. Add age=YEARS.")
    _, *theirs = life_of(other)
    if lifespan := lifespan_of(engine):
        span_of = lifespan.compiled(engine)
        starts += span_of(inputs)
        theirs += span_of(other)
    return Scale(starts, theirs).forward(float(age))


def _ordinary(ruleset: Ruleset, wanted: str) -> Inputs:
    """The inputs of a character who has this choice, and the defaults for all else."""
    moving = ruleset.inputs_behind(ruleset.starts)
    offered = [
        (name, choice)
        for name in sorted(moving, key=lambda name: name != ruleset.group_by)
        for choice in ruleset.choices(ruleset.fields[name])
    ]
    for name, choice in offered:
        if loose(choice) == loose(wanted):
            return {name: choice}
    if not offered:
        raise SheetgenError(
            f"No choice changes how fast one ages in {ruleset.name}. Leave out --as."
        )
    choices = (choice for _, choice in offered)
    raise SheetgenError(
        f'"{wanted}" has no years of its own in {ruleset.name}. {suggest(wanted, choices)}'
    )
