"""A few people whom nobody has played, to try a ruleset's formulas on."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import cycle
from math import ceil

from sheetgen.errors import SheetgenError
from sheetgen.language.tree import Node
from sheetgen.language.values import Value
from sheetgen.ruleset.model import Mix, Ruleset
from sheetgen.simulation.forecast import forecast
from sheetgen.verbs.campaigns import start_campaign
from sheetgen.verbs.npcs import add_npcs
from sheetgen.world.campaign import Campaign
from sheetgen.world.events import Death

_YEARS_COMPARED = 10
_YEARS_DEAD = 4


def sample_campaign(ruleset: Ruleset) -> Campaign:
    """Make two adventurers, someone in each category, one who has died and one who lacks a roll."""
    campaign = start_campaign(ruleset, seed="samples")
    campaign = replace(campaign, compared_with=campaign.today - _YEARS_COMPARED)
    villagers = list(_one_of_each_category(campaign))
    for kind, wanted in (("adventurers", [{}, {}]), ("village", [*villagers, *villagers[-2:-1]])):
        for fixed in wanted:
            mixes = {name: Mix({value: 1}) for name, value in fixed.items()}
            # A game may allow no living character in some category.
            with suppress(SheetgenError):
                campaign = add_npcs(campaign, 1, kind, mixes)
    return _with_the_exceptions(campaign) if len(campaign.people) > 2 else campaign


def _one_of_each_category(campaign: Campaign) -> Iterator[dict[str, Value]]:
    """Give an age in each category, with the races in turn unless the ruleset picks them."""
    ruleset, group = campaign.ruleset, campaign.ruleset.group_by
    groups: list[dict[str, Value]] = [{}]
    if group and not isinstance(ruleset.npcs.draws["village"].get(group), Node):
        groups = [{group: choice} for choice in ruleset.choices(ruleset.fields[group])]
    starts_of = campaign.rules.engine.compile(ruleset.starts)
    for rank, fixed in zip(range(len(ruleset.categories)), cycle(groups), strict=False):
        if (start := starts_of(fixed)[rank]) is not None:
            yield {**fixed, "age": ceil(start) + start // 20}


def _with_the_exceptions(campaign: Campaign) -> Campaign:
    _, second, *_, last = campaign.people
    secret_rolls = [f.name for f in campaign.ruleset.having("input") if f.dice and f.secret]
    unrolled = campaign.biography(second.id).without_forecast()
    unrolled = unrolled.corrected(dict.fromkeys(secret_rolls))
    assert last.born is not None
    death = Death(date=campaign.today - _YEARS_DEAD, who=(last.id,), by_gm=True, cause="a fever")
    dead = campaign.biography(last.id).without_forecast().with_person(born=last.born - _YEARS_DEAD)
    campaign = campaign.with_biographies([unrolled, dead.with_events([death])])
    return forecast(campaign, touched=[second.id, last.id])
