"""A calendar as plain data: our own YAML, a ruleset's part, and a workbook's record."""

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any

from sheetgen.calendar.date_reader import read_moment
from sheetgen.calendar.date_text import write_date
from sheetgen.calendar.date_words import name_key
from sheetgen.calendar.file_value import FileValue
from sheetgen.calendar.model import (
    ERA_PLACES,
    LARGEST_YEAR,
    NEVER,
    ORDERS,
    Calendar,
    Date,
    Era,
    Leap,
    Month,
)
from sheetgen.errors import SheetgenError, suggest

LONGEST_YEAR = 5_000  # days; a moment must survive being saved as a spreadsheet's number
_KEYS = ("name", "months", "leap", "year_zero", "eras", "today", "written", "numbers")
_Taken = dict[str, str]


def from_dict(data: Mapping[str, Any], place: str = "The calendar", path: str = "") -> Calendar:
    """Read a calendar from plain data. Faults name the line of YAML, or else `place`."""
    root = FileValue(data, place, path)
    root.allow(*_KEYS, "festivals_numbered")
    taken: _Taken = {}
    months = _months(root["months"], taken)
    numbered = root["festivals_numbered"]
    calendar = Calendar(
        name=root["name"].text("Calendar"),
        months=months,
        leap=_leap(root["leap"], months),
        year_zero=root["year_zero"].flag(True),
        written=root["written"].one_of(ORDERS),
        numbers=root["numbers"].one_of(ORDERS) if root["numbers"] else None,
        festivals_numbered=numbered.flag() if numbered else None,
    )
    if 0 in calendar.lengths:
        empty = months[calendar.lengths.index(0)].name
        raise root["months"].fault(f'{empty} has no days. Give it some, or name it under "leap".')
    calendar = replace(calendar, eras=_eras(root["eras"], calendar, taken))
    return replace(calendar, today=_today(root["today"], calendar))


def to_dict(calendar: Calendar) -> dict[str, Any]:
    """Write what `from_dict` reads, fit for JSON. A key that is unset holds None."""
    leap = calendar.leap
    return {
        "name": calendar.name,
        "months": [{**vars(month), "also": list(month.also)} for month in calendar.months],
        "leap": leap
        and {
            "month": calendar.months[leap.month - 1].name,
            "every": leap.every,
            "except": leap.except_every,
            "unless": leap.unless_every,
            "offset": leap.offset,
        },
        "year_zero": calendar.year_zero,
        "eras": [{**vars(era), "also": list(era.also)} for era in calendar.eras],
        "today": calendar.today and write_date(calendar.today, calendar),
        "written": calendar.written,
        "numbers": calendar.numbers,
        "festivals_numbered": calendar.festivals_numbered,
    }


def _names(name: FileValue, also: FileValue, taken: _Taken) -> tuple[str, tuple[str, ...]]:
    others = [also] if also and isinstance(also.value, str) else also.entries()
    own: _Taken = {}
    for entry in (name, *others):
        text = entry.name()
        if name_key(text) in taken:
            raise entry.fault(
                f'"{text}" cannot be told from "{taken[name_key(text)]}" in a date. Rename one.'
            )
        own[name_key(text)] = text
    taken |= own
    return name.name(), tuple(other.name() for other in others)


def _months(listed: FileValue, taken: _Taken) -> tuple[Month, ...]:
    if isinstance(listed.value, Mapping):
        named = [(replace(listed[name], value=name), listed[name]) for name in listed.value]
    else:
        named = [(entry["name"], entry) for entry in listed.entries()]
    months = []
    for name_entry, entry in named:
        entry.allow("name", "days", "festival", "also")
        detailed = isinstance(entry.value, Mapping)
        details = entry if detailed else replace(entry, value=None)
        days = (entry["days"] if detailed else entry).whole(0, LONGEST_YEAR)
        name, also = _names(name_entry, details["also"], taken)
        months.append(Month(name, days, details["festival"].flag(days <= 1) or not days, also))
    if all(month.festival for month in months):
        raise listed.fault('A calendar needs a month. List each with its days, as in "Thaw: 30".')
    if sum(month.days for month in months) > LONGEST_YEAR:
        raise listed.fault(f"The year is past the limit of {LONGEST_YEAR:,} days. Shorten it.")
    return tuple(months)


def _place_of(entry: FileValue, months: tuple[Month, ...]) -> int:
    name, keys = entry.text(), [name_key(month.name) for month in months]
    if name_key(name) not in keys:
        choice = suggest(name, (month.name for month in months))
        raise entry.fault(f'"{name}" is not among the months. {choice}')
    return keys.index(name_key(name)) + 1


def _leap(entry: FileValue, months: tuple[Month, ...]) -> Leap | None:
    if not entry:
        return None
    entry.allow("month", "every", "except", "unless", "offset")
    month = _place_of(entry["month"], months)
    every = entry["every"].whole(1, LARGEST_YEAR)
    but, unless = (entry[word].whole(0, LARGEST_YEAR, 0) for word in ("except", "unless"))
    if but % every:
        raise entry["except"].fault(f"{but} must be a multiple of every, which is {every}.")
    if unless and (not but or unless % but):
        raise entry["unless"].fault(f'{unless} must be a multiple of the number under "except".')
    offset = entry["offset"].whole(-LARGEST_YEAR, LARGEST_YEAR, 0)
    return Leap(month, every, but or None, unless or None, offset)


def _eras(listed: FileValue, calendar: Calendar, taken: _Taken) -> tuple[Era, ...]:
    """Read from the newest back, since an era's length places it before the next one."""
    entries = [listed] if listed and isinstance(listed.value, str) else listed.entries()
    eras: list[Era] = []
    for entry in reversed(entries):
        if isinstance(entry.value, str):
            entry = replace(entry, value={"name": entry.value})
        era = _era(entry, eras[-1] if eras else None, calendar, taken)
        if era.counts_down and len(eras) < len(entries) - 1:
            raise entry.fault(f"{era.name} counts down, which only the oldest era can. Move it up.")
        start = era.year_one if era.counts_down else calendar.moment(calendar.start_of(era))
        if eras and start > calendar.moment(calendar.start_of(eras[-1])):
            raise entry.fault(f"{era.name} is later than {eras[-1].name}. List the oldest first.")
        if era.shown == NEVER and (era.counts_down or era.year_one != 1):
            raise entry.fault(f"{era.name} must be shown, or its years would pass for others.")
        eras.append(era)
    return tuple(reversed(eras))


def _era(entry: FileValue, following: Era | None, calendar: Calendar, taken: _Taken) -> Era:
    entry.allow(*(field.name for field in fields(Era)))
    name, also = _names(entry["name"], entry["also"], taken)
    down = entry["counts_down"].flag()
    first = entry["first"].whole(-LARGEST_YEAR, LARGEST_YEAR, 1)
    years = entry["years"].whole(first, LARGEST_YEAR) if entry["years"] else None
    if entry["year_one"]:
        year_one = entry["year_one"].whole(-LARGEST_YEAR, LARGEST_YEAR)
    elif down and following and following.month:
        year_one = following.begins
    elif down:
        year_one = (following.begins if following else 1) - 1 - calendar.year_zero
    elif following is None:
        year_one = 1
    elif years is not None:
        year_one = following.begins - years + bool(following.month)  # they share that year
    else:
        raise entry.fault(f'Say how long {name} lasted, as in "years: 450".')
    shown = entry["shown"].one_of(ERA_PLACES)
    return Era(name, year_one, down, first, years, shown, also, *_start(entry, calendar))


def _start(era: FileValue, calendar: Calendar) -> tuple[str, int] | tuple[None, None]:
    """Give an era's first month and day, unless that is New Year's Day."""
    if not (era["month"] or era["day"]):
        return None, None
    place = _place_of(era["month"], calendar.months)
    day = era["day"].whole(1, calendar.lengths[place - 1], 1)
    return (None, None) if (place, day) == (1, 1) else (calendar.months[place - 1].name, day)


def _today(entry: FileValue, calendar: Calendar) -> Date | None:
    if not entry:
        return None
    text = entry.text()
    try:
        return calendar.date(read_moment(text, calendar))
    except SheetgenError as error:
        raise entry.fault(str(error)) from None
