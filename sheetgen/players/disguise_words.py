"""Reading what the GM wrote under Seems, such as "Human, 30" or "Elf, 120 on 3 Thaw 1490"."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from sheetgen.calendar import Calendar, read_date, write_moment
from sheetgen.errors import SheetgenError, suggest
from sheetgen.language.values import Number, Value, decimal_text, loose, parse_number
from sheetgen.ruleset.model import Ruleset
from sheetgen.world.campaign import Campaign
from sheetgen.world.person import Person

_AGE = re.compile(
    r"(?:\b(?:aged?|about|of|looks)\s+|~)?(?<![\w.-])(?P<age>\d+(?:\.\d+)?)(?:\s*years?(?:\s+old)?)?"
    r"(?:\s+in\s+(?P<year>-?\d+(?:\.\d+)?))?",
    re.IGNORECASE,
)
# It comes last, since a date may have commas. A number alone is a plain year, as in any cell.
_DATE = re.compile(r"(?<=\S)\s+(?:on\s|in\s(?!\s*-?[\d.]+\s*(?:$|[,;)])))(?P<date>.+)", re.I)


class Disguise(NamedTuple):
    choices: dict[str, Value]  # such as the race, by the name of the entry
    age: Number
    date: Number  # on which they seem so old


def read_disguise(campaign: Campaign, person: Person) -> Disguise:
    written, date = _split(person, campaign.calendar)
    if not (found := _AGE.search(written)):
        raise SheetgenError(f'{_where(person)}: "{written}" needs an age, as in "Human, 30".')
    rest = written[: found.start()] + "," + written[found.end() :]
    moment = parse_number(found["year"] or "")
    if campaign.calendar and date:
        moment = _moment(person, date, campaign.calendar)
    return Disguise(
        _choices(campaign.ruleset, person, rest),
        parse_number(found["age"]) or 0,
        campaign.today if moment is None else moment,
    )


def with_disguise_dated(campaign: Campaign, person: Person) -> Person:
    """Write the date beside an age that has none, so that the disguise grows older in time."""
    written, date = _split(person, campaign.calendar)
    found = _AGE.search(written)
    if not found or found["year"] or date:
        return person
    # Nothing tells whether the age was typed before or after a new Campaign year was.
    if not -1 < campaign.today - person.recorded_to < 1:
        now = _dated(written, campaign.today, campaign.calendar)
        then = _dated(written, person.recorded_to, campaign.calendar)
        raise SheetgenError(
            f"{_where(person)}: the Campaign year has changed, so the age needs a date. "
            f'Write "{now}" if they seem so today, or "{then}" if they did then.'
        )
    moment = min(person.recorded_to, campaign.today)
    return replace(person, seems=_dated(written, moment, campaign.calendar))


def with_disguise_in_calendar(
    person: Person, old: Calendar, new: Calendar, carried: Callable[[Number], Number]
) -> Person:
    """Write the date of their disguise in another calendar."""
    written, date = _split(person, old)
    if not date:
        return person
    return replace(person, seems=_dated(written, carried(_moment(person, date, old)), new))


def _split(person: Person, calendar: Calendar | None) -> tuple[str, str]:
    """Give whom they seem to be, and the date on which they do."""
    written = person.seems or ""
    found = _DATE.search(written) if calendar else None
    if not found:
        return written, ""
    return written[: found.start()], found["date"]


def _dated(written: str, moment: Number, calendar: Calendar | None) -> str:
    if calendar:
        return f"{written} on {write_moment(moment, calendar)}"
    return _AGE.sub(lambda age: f"{age[0]} in {decimal_text(moment)}", written, count=1)


def _where(person: Person) -> str:
    return f"Roster {person.where}, Seems" if person.where else f"Seems for {person.name}"


def _moment(person: Person, date: str, calendar: Calendar) -> Number:
    try:
        return calendar.moment(read_date(date, calendar))
    except SheetgenError as error:
        raise SheetgenError(f"{_where(person)}: {error}") from None


def _choices(ruleset: Ruleset, person: Person, text: str) -> dict[str, Value]:
    """Find each word among the ruleset's choices. A race wins over anything of the same name."""
    offered: dict[str, tuple[str, str]] = {}
    for field in sorted(ruleset.having("input"), key=lambda field: field.name != ruleset.group_by):
        for choice in ruleset.choices(field):
            offered.setdefault(loose(choice), (field.name, choice))
    found: dict[str, Value] = {}
    for piece in filter(loose, re.split(r"[,;()]", text)):
        words = [piece]
        if loose(piece) not in offered:
            words = [word for word in piece.split() if word.lower() not in ("a", "an")]
        for word in filter(loose, words):
            if loose(word) not in offered:
                advice = suggest(word, (choice for _, choice in offered.values()))
                raise SheetgenError(
                    f'{_where(person)}: the rules know nobody like "{piece.strip()}". {advice}'
                )
            name, choice = offered[loose(word)]
            found[name] = choice
    return found
