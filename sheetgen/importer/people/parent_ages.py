"""The years in which a parent of unknown age can have been born."""

from collections.abc import Collection
from math import ceil, floor

from sheetgen.engine.human_years import Scale
from sheetgen.language.values import Number
from sheetgen.simulation.households.customs import Customs
from sheetgen.world.life import AGE_OF_MAJORITY, Life

USUAL_MOTHER, USUAL_FATHER = (18, 44), (18, 60)  # in human years


def birth_years(
    parent: Life, children: Collection[Life], stages: Scale | None
) -> tuple[int, int] | None:
    """The earliest and latest years in which to have a parent of unknown age be born.

    None if no child by blood has a known age. Where the children are too far apart for the usual
    ages, the parent is as young as the eldest allows.
    """
    blood = [child for child in children if parent.id not in child.adopted_by]
    births = [child.born for child in blood if child.born is not None]
    if not births:
        return None
    usual = USUAL_MOTHER if any(child.mother == parent.id for child in blood) else USUAL_FATHER
    youngest, oldest = map(Customs(stages).stages.back, usual)
    first: Number = min(births)
    latest = floor(first - max(youngest, AGE_OF_MAJORITY))
    return min(ceil(max(births) - oldest), latest), latest
