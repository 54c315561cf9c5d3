"""Naming the holder of a title, ending a title, and renaming one."""

from dataclasses import replace

from sheetgen.calendar.date_text import year_of
from sheetgen.errors import SheetgenError, suggest
from sheetgen.simulation.forecast import forecast
from sheetgen.simulation.succession import LAWS
from sheetgen.simulation.titles import lines_of
from sheetgen.world.campaign import Campaign
from sheetgen.world.events import Accession, TitleEnd, TitleEvent
from sheetgen.world.on_a_date import DEAD, TO_COME, UNBORN
from sheetgen.world.reigns import holder_in

_LONGEST_NAME = 100


def bestow_title(
    campaign: Campaign, title: str, who: int | str, law: str | None = None
) -> Campaign:
    """Name a title's holder from today on. Without a law it keeps its own, or gets the first."""
    title = _spelling_of(campaign, title) or _new_name(title)
    if law is not None and law.lower() not in LAWS:
        raise SheetgenError(f'"{law}" is not a law of succession. {suggest(law, LAWS)}')
    holder = campaign.on(campaign.today).person(campaign.find(who).id)
    if holder.status in (DEAD, UNBORN, TO_COME):
        raise SheetgenError(
            f"{holder.name} is not among the living in "
            f"{year_of(campaign.today, campaign.calendar)}, and can hold no title. Name someone "
            "else, or first type a Campaign year in which they lived."
        )
    law = law.lower() if law else law_of(campaign, title)
    campaign = replace(
        campaign, has_kin=True, titles=tuple(dict.fromkeys((*campaign.titles, title)))
    )
    naming = Accession(date=campaign.today, who=(holder.id,), by_gm=True, title=title, law=law)
    return _with_decree(campaign, naming)


def end_title(campaign: Campaign, title: str) -> Campaign:
    """Abolish a title from today on. Its past reigns stay. One that never had any is forgotten."""
    title = find_title(campaign, title)
    events = campaign.title_events[title]
    if all(event.date == campaign.today for event in events if event.by_gm):
        campaign = campaign.with_events(remove=events)
        return replace(campaign, titles=tuple(name for name in campaign.titles if name != title))
    holder = holder_in(campaign.reigns[title], campaign.today)
    if holder is None:
        raise SheetgenError(f"Nobody holds the title {title} today, so it has ended already.")
    end = TitleEnd(date=campaign.today, who=(holder,), by_gm=True, title=title, why="abolished")
    return _with_decree(campaign, end)


def rename_title(campaign: Campaign, title: str, new_name: str) -> Campaign:
    """Call a title by another name, in all of its past too."""
    title, new_name = find_title(campaign, title), _new_name(new_name)
    if _spelling_of(campaign, new_name) not in (None, title):
        raise SheetgenError(f"There is a title called {new_name} already. Choose another name.")
    old = campaign.title_events[title]
    campaign = campaign.with_events([replace(event, title=new_name) for event in old], remove=old)
    titles = (new_name if name == title else name for name in campaign.titles)
    return replace(campaign, titles=tuple(titles))


def heirs_to(campaign: Campaign, title: str) -> list[int]:
    """Give the IDs of those who are in line today, first to last."""
    return lines_of(campaign)[find_title(campaign, title)].heirs(campaign.today)


def law_of(campaign: Campaign, title: str) -> str:
    """Give the law that the GM last chose for a title."""
    for event in reversed(campaign.title_events.get(title, ())):
        if isinstance(event, Accession) and event.by_gm:
            return event.law
    return LAWS[0]


def find_title(campaign: Campaign, written: str) -> str:
    if title := _spelling_of(campaign, written):
        return title
    raise SheetgenError(f'"{written}" is not a title. {suggest(written, campaign.titles)}'.strip())


def _spelling_of(campaign: Campaign, written: str) -> str | None:
    wanted = " ".join(written.split()).casefold()
    return next((title for title in campaign.titles if title.casefold() == wanted), None)


def _new_name(written: str) -> str:
    name = " ".join(written.split())
    if not 0 < len(name) <= _LONGEST_NAME:
        raise SheetgenError(
            f'Give a title of up to {_LONGEST_NAME} letters, such as "Earl of Varn".'
        )
    return name


def _with_decree(campaign: Campaign, decree: TitleEvent) -> Campaign:
    """Add the GM's word. It corrects any that they gave for the same title on the same date."""
    events = campaign.title_events[decree.title]
    corrected = [event for event in events if event.by_gm and event.date == decree.date]
    return forecast(campaign.with_events([decree], remove=corrected))
