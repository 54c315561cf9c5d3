"""What the GM can say of a title: who holds it, who is in line, and what it is called.

Each verb counts from the date `on`, or else from today.
"""

from dataclasses import replace

from sheetgen.calendar.date_text import year_of
from sheetgen.errors import SheetgenError, suggest
from sheetgen.language.values import Number
from sheetgen.simulation.forecast import forecast
from sheetgen.simulation.succession import LAWS, is_illegitimate
from sheetgen.simulation.titles import lines_of
from sheetgen.world.campaign import Campaign
from sheetgen.world.events import (
    Abdication,
    Accession,
    Barring,
    HeirNaming,
    Legitimation,
    RegentNaming,
    TitleEnd,
    TitleEvent,
)
from sheetgen.world.life import Life
from sheetgen.world.regents import Regents
from sheetgen.world.reigns import holder_in
from sheetgen.world.title_forms import forms_of

_LONGEST_NAME = 100
_OF_THE_HOLDER = (Accession, Abdication, TitleEnd)


def bestow_title(
    campaign: Campaign,
    title: str,
    who: int | str,
    law: str | None = None,
    *,
    on: Number | None = None,
    by_force: bool = False,
) -> Campaign:
    """Name a title's holder, who is a usurper if `by_force`. Whoever held it is deposed.

    Without a law the title keeps its own, or gets the first.
    """
    date = campaign.today if on is None else on
    title = find_title(campaign, title) if by_force else title_meant(campaign, title)
    if law is not None and law.lower() not in LAWS:
        raise SheetgenError(f'"{law}" is not a law of succession. {suggest(law, LAWS)}')
    holder = _living(campaign, who, date, "can hold no title")
    if by_force:
        _refuse_the_holder(campaign, title, holder, date)
    law = law.lower() if law else law_of(campaign, title, date)
    campaign = replace(
        campaign, has_kin=True, titles=tuple(dict.fromkeys((*campaign.titles, title)))
    )
    naming = Accession(date=date, who=(holder.id,), title=title, law=law, is_seized=by_force)
    return _with_decree(campaign, naming)


def change_law(campaign: Campaign, title: str, law: str, *, on: Number | None = None) -> Campaign:
    """Give a title another law. Its holder stays, and so does a named heir."""
    title, date = find_title(campaign, title), campaign.today if on is None else on
    return bestow_title(campaign, title, _holder(campaign, title, date), law, on=date)


def abdicate(
    campaign: Campaign, title: str, to: int | str | None = None, *, on: Number | None = None
) -> Campaign:
    """Have the holder give a title up, to someone or else to the heir."""
    title, date = find_title(campaign, title), campaign.today if on is None else on
    holder = _holder(campaign, title, date)
    if to is not None:
        _refuse_the_holder(campaign, title, campaign.lives[campaign.find(to).id], date)
    campaign = _with_decree(campaign, Abdication(date=date, who=(holder,), title=title))
    return campaign if to is None else bestow_title(campaign, title, to, on=date)


def name_heir(
    campaign: Campaign, title: str, who: int | str, *, on: Number | None = None
) -> Campaign:
    """Put someone first in line, whatever the law says. If they inherit, their kin follow them."""
    title, date = find_title(campaign, title), campaign.today if on is None else on
    heir = _living(campaign, who, date, "cannot be an heir")
    _holder(campaign, title, date)
    _refuse_the_holder(campaign, title, heir, date)
    return _with_decree(campaign, HeirNaming(date=date, who=(heir.id,), title=title))


def bar_from_title(
    campaign: Campaign, title: str, who: int | str, *, on: Number | None = None
) -> Campaign:
    """Take someone out of the line. Their children keep their places."""
    title, date = find_title(campaign, title), campaign.today if on is None else on
    person = _living(campaign, who, date, "cannot be barred")
    if _holder(campaign, title, date) == person.id:
        raise SheetgenError(
            f"{person.name} holds the title {title}, and a bar only keeps someone from "
            "inheriting. Have them abdicate, or name another holder."
        )
    return _with_decree(campaign, Barring(date=date, who=(person.id,), title=title))


def name_regent(
    campaign: Campaign, title: str, who: int | str, *, on: Number | None = None
) -> Campaign:
    """Choose who rules whenever a child holds a title, in place of the child's nearest kin."""
    title, date = find_title(campaign, title), campaign.today if on is None else on
    regent = _living(campaign, who, date, "cannot be a regent")
    _holder(campaign, title, date)
    if Regents.of(campaign).is_child(regent, date):
        raise SheetgenError(f"{regent.name} is a child, and cannot be a regent.")
    return _with_decree(campaign, RegentNaming(date=date, who=(regent.id,), title=title))


def legitimise(campaign: Campaign, who: int | str, *, on: Number | None = None) -> Campaign:
    """Give someone illegitimate their place in line to every title. They unseat nobody."""
    date = campaign.today if on is None else on
    person = _living(campaign, who, date, "cannot be legitimised")
    earlier = [e for e in campaign.history.of(person.id) if isinstance(e, Legitimation)]
    if not is_illegitimate(person, campaign.lives) or any(e.date <= date for e in earlier):
        raise SheetgenError(f"{person.name} counts as legitimate already.")
    return forecast(campaign.with_events([Legitimation(date=date, who=(person.id,), by_gm=True)]))


def end_title(campaign: Campaign, title: str, *, on: Number | None = None) -> Campaign:
    """Abolish a title. Its past reigns stay. One that never had any is forgotten."""
    title, date = find_title(campaign, title), campaign.today if on is None else on
    events = campaign.title_events[title]
    if all(event.date == date for event in events if event.by_gm):
        campaign = campaign.with_events(remove=events)
        return replace(campaign, titles=tuple(name for name in campaign.titles if name != title))
    holder = holder_in(campaign.reigns[title], date)
    if holder is None:
        raise SheetgenError(f"Nobody holds the title {title} then, so it has ended already.")
    return _with_decree(campaign, TitleEnd(date=date, who=(holder,), title=title, why="abolished"))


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


def law_of(campaign: Campaign, title: str, date: Number) -> str:
    """Give the law that a title has on a date, or the first that it is given after that."""
    events = campaign.title_events.get(title, ())
    namings = [event for event in events if isinstance(event, Accession) and event.by_gm]
    earlier = [naming for naming in namings if naming.date <= date]
    return next((naming.law for naming in (*reversed(earlier), *namings)), LAWS[0])


def find_title(campaign: Campaign, written: str) -> str:
    """Find a title by its name, or by what a man or a woman who holds it is called."""
    if title := _spelling_of(campaign, written):
        return title
    alike = [title for title in campaign.titles if _plain_forms(title) & _plain_forms(written)]
    if len(alike) == 1:
        return alike[0]
    raise SheetgenError(f'"{written}" is not a title. {suggest(written, campaign.titles)}'.strip())


def title_meant(campaign: Campaign, written: str) -> str:
    """Give the title that someone is being named to, which may be a new one.

    "Queen" beside "King" is a new one, since it may be the king's wife's. It is not beside
    "King/Queen".
    """
    name = _spelling_of(campaign, written) or _new_name(written)
    if name in campaign.titles:
        return name
    for title in campaign.titles:
        if "/" in title + name and _plain_forms(title) & _plain_forms(name):
            return title
    return name


def _plain_forms(title: str) -> set[str]:
    return {" ".join(form.split()).casefold() for form in forms_of(title)}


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


def _living(campaign: Campaign, who: int | str, date: Number, or_else: str) -> Life:
    """Find someone who is alive on a date, and is not only in store."""
    person = campaign.lives[campaign.find(who).id]
    is_in_store = campaign.on(campaign.shown_to).is_only_forecast(person.id)
    if not person.is_alive(date) or date < person.came or is_in_store:
        raise SheetgenError(
            f"{person.name} is not among the living in {year_of(date, campaign.calendar)}, and "
            f"{or_else}. Name someone else, or give a date on which they lived."
        )
    return person


def _holder(campaign: Campaign, title: str, date: Number) -> int:
    holder = holder_in(campaign.reigns[title], date)
    if holder is None:
        year = year_of(date, campaign.calendar)
        raise SheetgenError(f"Nobody holds the title {title} in {year}. Name a holder first.")
    return holder


def _refuse_the_holder(campaign: Campaign, title: str, person: Life, date: Number) -> None:
    if holder_in(campaign.reigns[title], date) == person.id:
        raise SheetgenError(f"{person.name} holds the title {title} already. Name someone else.")


def _with_decree(campaign: Campaign, decree: TitleEvent) -> Campaign:
    """Add the GM's word, after all that they have said of that title."""
    events = campaign.title_events[decree.title]
    alike = _OF_THE_HOLDER if isinstance(decree, _OF_THE_HOLDER) else type(decree)
    same_day = [e for e in events if e.by_gm and e.date == decree.date and isinstance(e, alike)]
    corrected = [event for event in same_day[-1:] if _corrects(decree, event)]
    decree = replace(decree, by_gm=True, order=len(events))
    return forecast(campaign.with_events([decree], remove=corrected))


def _corrects(decree: TitleEvent, last: TitleEvent) -> bool:
    """Tell whether a decree takes the place of the last one like it on the same date."""
    if isinstance(decree, Accession) and decree.is_seized:
        return isinstance(last, Accession) and last.is_seized
    if isinstance(last, Accession) and last.is_seized and last.who == decree.who:
        return False  # the usurper changes the law, or ends the title
    if isinstance(decree, Accession | TitleEnd):
        return isinstance(last, Accession | TitleEnd)
    if isinstance(decree, HeirNaming | RegentNaming):
        return True
    return type(last) is type(decree) and last.who == decree.who
