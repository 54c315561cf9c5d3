"""The death that is in store for someone, as the GM is told of it."""

from sheetgen.printing.figures import age_in_words
from sheetgen.ruleset.model import Ruleset
from sheetgen.world.campaign import Campaign
from sheetgen.world.columns import FATE_CAUSE, FATE_IS_TYPED, fields_behind_fate
from sheetgen.world.on_a_date import PersonOnDate
from sheetgen.world.person_fields import FATE
from sheetgen.world.told_causes import how_they_died

FATE_LABEL = "Fate"


def fate_in_words(one: PersonOnDate, campaign: Campaign) -> str:
    """Say when and why someone will die. It is empty for the dead, and if no death is in store."""
    death, born = one.biography.death, one.person.born
    if one.death or death is None or born is None:
        return ""
    words = f"Dies aged {age_in_words(death.date - born)}"
    if not death.cause:
        return words
    if how := how_they_died(campaign, death):
        return f"{words}, {how}"
    return f"{words}: {death.cause}"


def columns_behind_fate(ruleset: Ruleset) -> set[str]:
    """Give the keys of the columns that `fate_in_words` stands in for.

    The age at which the rules end a life is among them, since illness may end it sooner.
    """
    return {FATE, FATE_CAUSE, FATE_IS_TYPED, *fields_behind_fate(ruleset)}
