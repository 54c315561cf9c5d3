"""The campaign that new people join: a new one, or a saved one."""

import secrets

from sheetgen import verbs
from sheetgen.api.arguments import PathLike, engine_for
from sheetgen.api.campaigns.dates import moment_from
from sheetgen.api.campaigns.saver import Saver
from sheetgen.api.opening import Book
from sheetgen.calendar import load_calendar
from sheetgen.calendar.date_text import today_in_words
from sheetgen.calendar.load import calendar_for
from sheetgen.errors import SheetgenError, suggest
from sheetgen.language.values import Number, Value
from sheetgen.ruleset.entries import Entries, find_field
from sheetgen.ruleset.model import Ruleset
from sheetgen.verbs.calendars import is_same_calendar
from sheetgen.world.campaign import Campaign
from sheetgen.world.mortality import PROFILES

NO_MORTALITY = "none"

_SEEDS = 10**9


def mortality_from(written: str) -> str | None:
    choices = {name.lower(): name for name in PROFILES}
    if written.lower() not in (*choices, NO_MORTALITY):
        advice = suggest(written, (*choices, NO_MORTALITY))
        raise SheetgenError(f'"{written}" is not a level of mortality. {advice}')
    return choices.get(written.lower())


def split_entries(ruleset: Ruleset, entries: Entries) -> tuple[dict[str, Value], Entries]:
    """The settings among the entries, and the rest, which may be mixes and are left unread."""
    fields = ruleset.having("setting", "input")
    rest = {k: v for k, v in entries.items() if find_field(k, fields, ruleset.name).role == "input"}
    engine, _ = engine_for(ruleset, {k: v for k, v in entries.items() if k not in rest})
    return dict(engine.settings), rest


def campaign_for(
    saver: Saver,
    loaded: Ruleset,
    settings: dict[str, Value],
    *,
    seed: int | str | None,
    year: Number | float | str | None,
    into: Book | None,
    calendar: PathLike | None = None,
) -> Campaign:
    """Start a new campaign, or load the one to add to."""
    if into is None:
        if seed is None:
            seed = secrets.randbelow(_SEEDS)
            saver.notes.append(f"The seed is {seed}. To get the same again, add --seed {seed}.")
        days = calendar_for(loaded, calendar)
        today = None if year is None else moment_from(year, days, "The year")
        return verbs.start_campaign(
            loaded,
            seed=str(seed),
            settings=settings,
            calendar=days,
            today=today,
            progress=saver.progress,
        )
    campaign = saver.open(into)
    if calendar is not None and not is_same_calendar(campaign.calendar, load_calendar(calendar)):
        raise SheetgenError(
            f"{into} does not use the calendar {calendar}.",
            remedy="Leave out --calendar, or give it that calendar first with sheetgen update.",
        )
    if campaign.ruleset.name != loaded.name:
        raise SheetgenError(
            f"{into} uses the ruleset {campaign.ruleset.name}, not {loaded.name}. Name that one."
        )
    if campaign.ruleset.text != loaded.text:
        saver.notes.append(f"{into} carries its own version of {loaded.name}, and that was used.")
    given = None if year is None else moment_from(year, campaign.calendar, "The year")
    if given not in (None, campaign.today):
        raise SheetgenError(
            f"It is {today_in_words(campaign.today, campaign.calendar)} in {into}.",
            remedy="Leave out --year, or pass the time first with sheetgen advance.",
        )
    for name, value in settings.items():
        if campaign.rules.engine.values({})[name] != value:
            raise SheetgenError(f"{name} is set for all of {into}. Change it on its Start sheet.")
    return campaign
