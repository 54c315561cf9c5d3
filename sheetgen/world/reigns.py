"""Who holds a title, and from when to when, as its events tell."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Literal, NamedTuple

from sheetgen.language.values import Number
from sheetgen.world.events import Accession, Ending, TitleEnd, TitleEvent
from sheetgen.world.life import Life


class Reign(NamedTuple):
    holder: int
    start: Number
    end: Number | None  # None: no end is in sight
    after: int | None  # whom they inherit from. None: the GM named them
    ends_by: Literal["death"] | Ending | None


def reigns_of(events: Sequence[TitleEvent], lives: Mapping[int, Life]) -> list[Reign]:
    """Give the reigns of one title, without those of people who have been removed."""
    reigns = []
    for event, following in zip_longest(events, events[1:]):
        if isinstance(event, Accession) and event.who[0] in lives:
            reigns.append(_reign(event, following, lives[event.who[0]]))
    return reigns


def _reign(accession: Accession, following: TitleEvent | None, holder: Life) -> Reign:
    reign = Reign(holder.id, accession.date, None, accession.after, None)
    death = holder.first_death_from(accession.date)
    if isinstance(following, TitleEnd) and (death is None or following.date <= death):
        return reign._replace(end=following.date, ends_by=following.why)
    if death is not None and (following is None or death <= following.date):
        return reign._replace(end=death, ends_by="death")
    if following:
        return reign._replace(end=following.date, ends_by="passed on")
    return reign


def holder_in(reigns: Sequence[Reign], date: Number) -> int | None:
    for reign in reigns:
        if reign.start <= date and (reign.end is None or date < reign.end):
            return reign.holder
    return None
