"""Whom the disguised seem to be from today on, for a list that must follow a typed year."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from sheetgen.errors import SheetgenError
from sheetgen.language.values import Number, display
from sheetgen.players.disguises import seeming_life
from sheetgen.players.new_disguises import renewals_of, wearing
from sheetgen.world.campaign import Campaign
from sheetgen.world.history_rows import NEW_DISGUISE


class Cover(NamedTuple):
    """All that players get of a disguise. What it does not change is None."""

    id: int
    renewals: int  # how many new disguises they have taken so far
    name: str | None
    group: str | None
    born: Number
    until: Number  # the disguise is sure to be alive before this date


def covers_of(campaign: Campaign) -> Iterator[Cover]:
    """Give each disguise that can be read, if its race and age alone decide its category."""
    ruleset = campaign.ruleset
    deciding = set(ruleset.inputs_behind([ruleset.fields["category"].ref])) - {ruleset.group_by}
    renewed = {row.who for row in campaign.history_rows if row.what == NEW_DISGUISE}
    for person in campaign.people:
        rows = renewals_of(campaign, person.id) if person.id in renewed else []
        if not (person.seems or rows):
            continue
        with suppress(SheetgenError):  # `unreadable_disguises` tells of that
            wearer = wearing(campaign, rows[-1]) if rows else person
            choices, born, until = seeming_life(campaign, wearer)
            if deciding.isdisjoint(choices):
                name = wearer.name if wearer.name != person.name else None
                group = display(choices.get(ruleset.group_by or "")) or None
                yield Cover(person.id, len(rows), name, group, born, until)
