"""Titles as players know them, with no trace of a hidden holder or of a disguise."""

from collections.abc import Collection, Iterator, Mapping

from sheetgen.language.values import Number
from sheetgen.world.campaign import Campaign
from sheetgen.world.events import Accession, TitleEnd, TitleEvent
from sheetgen.world.life import Life
from sheetgen.world.reigns import Reign, holder_in


def known_title_events(
    campaign: Campaign, known: Mapping[int, Life], disguised: Collection[int]
) -> list[TitleEvent]:
    events: list[TitleEvent] = []
    for title, reigns in campaign.reigns.items():
        last_holder = None
        for true in reigns:
            reign = _as_known(true, known, disguised, campaign.today)
            if reign and reign.after in disguised and reign.after != last_holder:
                reign = reign._replace(after=None)  # to players, the disguise never held it
            if reign:
                events += _events_of(reign, title, len(events))
            last_holder = reign.holder if reign else None
    return events


def _as_known(
    reign: Reign, known: Mapping[int, Life], disguised: Collection[int], today: Number
) -> Reign | None:
    holder = known.get(reign.holder)
    if not holder or reign.start > today:
        return None
    if reign.end is None or reign.end > today:
        reign = reign._replace(end=None, ends_by=None)
    late = None if reign.after is None else known.get(reign.after)
    if not late or (late.id in disguised and late.died != reign.start):
        reign = reign._replace(after=None)
    return _within_life(reign, holder) if holder.id in disguised else reign


def _within_life(reign: Reign, cover: Life) -> Reign | None:
    """Cut a reign down to the life of the disguise. Gives None if it cannot have been theirs."""
    if cover.died is not None and (reign.end is None or cover.died < reign.end):
        reign = reign._replace(end=cover.died, ends_by="death")
    if reign.ends_by in ("death", "no heir") and reign.end != cover.died:
        return None  # players do not see that death
    if cover.born is not None and cover.is_unborn(reign.start) and reign.end is None:
        reign = reign._replace(start=cover.born, after=None)
    if holder_in([reign], reign.start) is None or not cover.is_alive(reign.start):
        return None
    return reign


def _events_of(reign: Reign, title: str, order: int) -> Iterator[TitleEvent]:
    who = (reign.holder,)
    yield Accession(date=reign.start, who=who, title=title, order=order, law="", after=reign.after)
    if reign.end is not None and reign.ends_by and reign.ends_by != "death":
        yield TitleEnd(date=reign.end, who=who, title=title, order=order + 1, why=reign.ends_by)
