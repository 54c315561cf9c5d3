"""Giving a title, saying who is in line to it, ending it or renaming it."""

from dataclasses import dataclass, field
from pathlib import Path

from sheetgen import verbs, workbook
from sheetgen.api.arguments import PathLike
from sheetgen.api.campaigns.dates import moment_from
from sheetgen.api.campaigns.saver import Output, Saved, Saver
from sheetgen.api.opening import Book
from sheetgen.calendar.date_text import year_of
from sheetgen.errors import SheetgenError
from sheetgen.language.values import Number
from sheetgen.simulation.succession import is_illegitimate
from sheetgen.verbs.decrees import law_of
from sheetgen.verbs.title_names import find_title, title_meant
from sheetgen.world.campaign import Campaign, Progress
from sheetgen.world.events import Barring
from sheetgen.world.regents import COUNCIL, Regents
from sheetgen.world.reigns import Reign, holder_in
from sheetgen.world.title_forms import as_held

Someone = int | str  # an ID or a name
_ENDINGS = {"death": "died", "no heir": "died", "passed on": ""}


@dataclass(frozen=True)
class Standing:
    """How a title stands today."""

    title: str
    law: str
    holder: str  # empty if nobody holds it
    heirs: list[str]  # the names of those in line, first to last
    held_as: str  # the title as the holder has it, such as "Duchess of Varn"
    regent: str  # empty unless the holder is a child
    passed_over: list[str]  # the holder's children and others who are out of the line, with why
    reigns: list[str]  # all so far, such as "Odo Varn, 1300 to 1320, abdicated"


@dataclass(frozen=True)
class Bestowed(Standing):
    saved: Saved = field(kw_only=True)


def titles(book: PathLike, *, progress: Progress | None = None) -> list[Standing]:
    """Tell who holds each title today, who is in line, and who has held it."""
    campaign = workbook.load(Path(book), progress, allow_loss=True).campaign
    return [standing(campaign, name) for name in campaign.titles]


def title(
    book: Book,
    title: str,
    who: Someone | None = None,
    out: Output | PathLike | None = None,
    *,
    law: str | None = None,
    usurper: Someone | None = None,
    abdicate: bool = False,
    heir: Someone | None = None,
    bar: Someone | None = None,
    legitimise: Someone | None = None,
    regent: Someone | None = None,
    end: bool = False,
    rename: str | None = None,
    on: Number | float | str | None = None,
    progress: Progress | None = None,
) -> Bestowed:
    """Name a title's holder, or say what else becomes of it, from today or from the date `on`.

    A new title's law is eldest. With `abdicate`, the holder steps down for `who`, or else for the
    heir. `end` abolishes the title, and `rename` changes its name in all of its past too.
    """
    if out is None:
        raise TypeError("title() needs `out`, the file to write.")
    _refuse_a_muddle(
        holders=[who is not None or abdicate, usurper is not None],
        end=end,
        has_more=any(one is not None for one in (heir, bar, legitimise, regent, rename, law)),
    )
    saver = Saver(out, progress)
    campaign = saver.open(book)
    date = campaign.today if on is None else moment_from(on, campaign.calendar, "The date")
    is_naming = who is not None and not abdicate
    name = title_meant(campaign, title) if is_naming else find_title(campaign, title)
    if usurper is not None:
        campaign = verbs.bestow_title(campaign, name, usurper, law, on=date, by_force=True)
    elif is_naming:
        campaign = verbs.bestow_title(campaign, title, str(who), law, on=date)
    elif law is not None:
        campaign = verbs.change_law(campaign, name, law, on=date)
    # These come first, so that they count in choosing who follows an abdication.
    campaign = _with_line(campaign, name, date, legitimise, bar, heir, regent)
    if abdicate:
        campaign = verbs.abdicate(campaign, name, who, on=date)
    if rename is not None:
        campaign = verbs.rename_title(campaign, name, rename)
        name = find_title(campaign, rename)
    if end:
        campaign = verbs.end_title(campaign, name, on=date)
    return Bestowed(**vars(standing(campaign, name)), saved=saver.save(campaign))


def _with_line(
    campaign: Campaign,
    title: str,
    date: Number,
    legitimised: Someone | None,
    barred: Someone | None,
    heir: Someone | None,
    regent: Someone | None,
) -> Campaign:
    if legitimised is not None:
        campaign = verbs.legitimise(campaign, legitimised, on=date)
    if barred is not None:
        campaign = verbs.bar_from_title(campaign, title, barred, on=date)
    if heir is not None:
        campaign = verbs.name_heir(campaign, title, heir, on=date)
    if regent is not None:
        campaign = verbs.name_regent(campaign, title, regent, on=date)
    return campaign


def _refuse_a_muddle(holders: list[bool], *, end: bool, has_more: bool) -> None:
    if sum(holders) + end > 1:
        raise SheetgenError(
            "Say either who gets the title, or who seizes it, or that it ends.",
            remedy="Give one of WHO, --usurper and --end.",
        )
    if end and has_more:
        raise SheetgenError(
            "A title that ends needs nothing else.", remedy="Leave out --end, or the other options."
        )
    if not (any(holders) or end or has_more):
        raise SheetgenError(
            "Say who gets the title, or what else becomes of it.",
            remedy="Give WHO, or an option such as --heir, --abdicate, --end or --rename.",
        )


def standing(campaign: Campaign, title: str) -> Standing:
    today, reigns = campaign.today, campaign.reigns.get(title, [])
    law = law_of(campaign, title, today)
    past = [_in_words(campaign, reign) for reign in reigns if reign.start <= today]
    holder = campaign.lives.get(holder_in(reigns, today) or 0)
    if not holder:
        return Standing(title, law, "", [], title, "", [], past)
    heirs, regents, regent = verbs.heirs_to(campaign, title), Regents.of(campaign), ""
    if regents.is_child(holder, today):
        id = regents.regent(holder, title, today)
        regent = COUNCIL if id is None else campaign.by_id[id].name
    return Standing(
        title=title,
        law=law,
        holder=holder.name,
        heirs=[campaign.by_id[id].name for id in heirs],
        held_as=as_held(title, campaign.sexes.get(holder.id)),
        regent=regent,
        passed_over=_passed_over(campaign, title, holder.id, heirs),
        reigns=past,
    )


def _passed_over(campaign: Campaign, title: str, holder: int, heirs: list[int]) -> list[str]:
    """Name the living whom the GM may expect to find in line, and say why they are not."""
    today, why = campaign.today, {}
    for life in campaign.lives.values():
        if holder in life.birth_parents and is_illegitimate(life, campaign.lives):
            why[life.id] = "illegitimate"
    for event in campaign.title_events[title]:
        if isinstance(event, Barring) and event.date <= today:
            why[event.who[0]] = "barred"
    lives = (campaign.lives[id] for id in why if id in campaign.lives and id != holder)
    return [f"{p.name} ({why[p.id]})" for p in lives if p.is_alive(today) and p.id not in heirs]


def _in_words(campaign: Campaign, reign: Reign) -> str:
    name, start = campaign.by_id[reign.holder].name, year_of(reign.start, campaign.calendar)
    if reign.end is None or reign.ends_by is None or reign.end > campaign.today:
        return f"{name}, since {start}"
    years = f"{start} to {year_of(reign.end, campaign.calendar)}"
    return ", ".join(filter(None, (name, years, _ENDINGS.get(reign.ends_by, reign.ends_by))))
