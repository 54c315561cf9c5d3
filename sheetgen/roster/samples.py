"""A few characters for a new workbook, to show what it does."""

from contextlib import suppress
from itertools import cycle

from sheetgen.errors import SheetgenError
from sheetgen.roster.campaign import DEFAULT_YEAR, Campaign
from sheetgen.roster.fates import store_fates
from sheetgen.roster.generating import generate
from sheetgen.ruleset.model import Mix, Ruleset
from sheetgen.ruleset.tree import BLANK
from sheetgen.ruleset.values import Number

_SEED = "samples"
_MOST_CATEGORIES = 8
_YEARS_COMPARED = 10


def sample_campaign(ruleset: Ruleset) -> Campaign:
    """Two adventurers, someone in each category, one who has died and one with a roll to make."""
    campaign = Campaign(ruleset, _SEED, DEFAULT_YEAR, compare_year=DEFAULT_YEAR - _YEARS_COMPARED)
    group = ruleset.group_by
    choices = (
        [{group: choice} for choice in ruleset.choices(ruleset.fields[group])] if group else [{}]
    )
    groups = cycle(
        choices if group not in ruleset.npcs.draws["village"] or _is_mix(campaign) else [{}]
    )
    wanted = [("adventurers", choices[0]), ("adventurers", {})]
    starts_of = campaign.engine.compile(ruleset.starts)
    for rank, fixed in zip(
        range(min(len(ruleset.categories), _MOST_CATEGORIES)), groups, strict=False
    ):
        if (start := starts_of(fixed)[rank]) is not None:
            wanted.append(("village", {**fixed, "age": start * 21 // 20 + (start % 1 > 0)}))
    wanted.append(wanted[-2])
    for kind, fixed in wanted:
        mixes = {name: Mix({value: 1}) for name, value in fixed.items()}
        # A game may allow no living character in some category.
        with suppress(SheetgenError):
            generate(campaign, 1, kind, mixes, seed=campaign.seed, mortality=None)
    if len(campaign.characters) > 2:
        _show_the_exceptions(campaign)
    return campaign


def _is_mix(campaign: Campaign) -> bool:
    return isinstance(campaign.ruleset.npcs.draws["village"][str(campaign.ruleset.group_by)], Mix)


def _show_the_exceptions(campaign: Campaign) -> None:
    _, unrolled, *_, dead = campaign.characters
    born = dead.inputs["born"]
    assert isinstance(born, Number)
    dead.inputs |= {"born": born - 4, "died": campaign.year - 4, "cause": "a fever"}
    rolls = [
        f for f in campaign.ruleset.having("input") if f.dice and f.default == BLANK and f.secret
    ]
    for field in rolls[:1]:
        unrolled.inputs.pop(field.name, None)
    store_fates(campaign, campaign.characters)
