"""New rules for a running campaign."""

from dataclasses import dataclass

from sheetgen import verbs
from sheetgen.api.arguments import PathLike, load
from sheetgen.api.campaigns.saver import Output, Saved, Saver
from sheetgen.api.opening import Book
from sheetgen.calendar.date_text import day_of
from sheetgen.calendar.load import calendar_for
from sheetgen.errors import SheetgenError, some_of
from sheetgen.ruleset.releases import todays_version
from sheetgen.verbs.calendars import is_same_calendar
from sheetgen.verbs.new_rules import Difference
from sheetgen.world.campaign import Campaign, Progress
from sheetgen.world.on_a_date import ALIVE
from sheetgen.world.place import FIRST_VILLAGE


@dataclass(frozen=True)
class Updated:
    saved: Saved
    differences: list[Difference]


def update(
    book: Book,
    out: Output | PathLike,
    *,
    rules: PathLike | None = None,
    calendar: PathLike | None = None,
    households: bool = False,
    culture: str | None = None,
    places: bool = False,
    name: str | None = None,
    progress: Progress | None = None,
) -> Updated:
    """Put a campaign under these rules or, if nothing is asked, today's version of its game."""
    saver = Saver(out, progress)
    campaign = saver.open(book)
    if culture and (campaign.households or not households):
        raise SheetgenError(
            "A culture is given to households as they start.",
            remedy="Give --culture with the first --households, or to sheetgen npcs.",
        )
    differences: list[Difference] = []
    if name is not None:
        campaign = verbs.name_campaign(campaign, name)
    if rules is not None or not (calendar or households or places or name is not None):
        campaign, differences = _with_rules(campaign, rules, saver.notes)
    if calendar is not None or not campaign.calendar:
        campaign = _with_calendar(campaign, calendar, saver.notes)
    if places:
        campaign = verbs.adopt_places(campaign)
        saver.notes.append(f"The places are {some_of(campaign.place_names)}.")
    if households and not campaign.households:
        campaign = verbs.start_households(campaign, culture)
        sizes = [
            f"{place.name or FIRST_VILLAGE} will keep near {place.size:,} people"
            for place in campaign.places
        ]
        saver.notes.append(f"{some_of(sizes)}. You can change that on the Places sheet.")
    return Updated(saver.save(campaign), differences)


def _with_rules(
    campaign: Campaign, rules: PathLike | None, notes: list[str]
) -> tuple[Campaign, list[Difference]]:
    stored = campaign.rules.as_written
    new = todays_version(stored) if rules is None else load(rules)
    if new is None:
        notes.append(f"The rules, {stored.title}, are your own, so they are kept.")
        return campaign, []
    if new.text == stored.text:
        notes.append(f"The rules, {stored.title}, are up to date.")
        return campaign, []
    changed = verbs.change_rules(campaign, new)
    notes += [*changed.notes, f"The rules are now {new.title}."]
    if not changed.differences:
        notes.append("Nobody's results change.")
    return changed.campaign, changed.differences


def _with_calendar(campaign: Campaign, source: PathLike | None, notes: list[str]) -> Campaign:
    """Take the calendar that is named, or else that of the rules if they have one."""
    if not (calendar := calendar_for(campaign.ruleset, source)):
        return campaign
    if is_same_calendar(campaign.calendar, calendar):
        notes.append(f"The calendar, {calendar.name}, is up to date.")
        return campaign
    campaign = verbs.set_calendar(campaign, calendar)
    today = day_of(campaign.today, calendar)
    notes.append(f"The calendar is now {calendar.name}, and today is {today}.")
    living = (one for one in campaign.on(campaign.today).people if one.status == ALIVE)
    if lacking := sum(not one.person.has_birthday for one in living):
        notes.append(
            f"{lacking:,} of the living have only a year under Born, and age on the same day as "
            "before. To give one a birthday, fill in Month born and Day born."
        )
    return campaign
