"""Which calendar in a file is meant, and which tool wrote it."""

from dataclasses import replace
from typing import Any

from sheetgen.calendar.date_words import name_key
from sheetgen.calendar.document import from_dict
from sheetgen.calendar.file_value import FileValue
from sheetgen.calendar.model import Calendar
from sheetgen.calendar.other_tools.calendarium import from_calendarium
from sheetgen.calendar.other_tools.fantasy_calendar import from_fantasy_calendar
from sheetgen.calendar.other_tools.kanka import from_kanka
from sheetgen.calendar.other_tools.seasons_and_stars import from_seasons_and_stars, label_of
from sheetgen.calendar.other_tools.simple_calendar import from_simple_calendar
from sheetgen.errors import SheetgenError, suggest


def from_export(data: Any, file: str, wanted: str = "") -> Calendar:
    entry = _chosen(
        FileValue(data if isinstance(data, dict) else {"calendars": data}, file), wanted
    )
    if entry["static_data"]:
        converted = from_fantasy_calendar(entry)
    elif entry["static"]:
        converted = from_calendarium(entry)
    elif entry["translations"] and entry["months"]:
        return from_seasons_and_stars(entry).finish(label_of(entry), file)
    elif entry["leapYear"]:
        converted = from_simple_calendar(entry)
    elif entry and ("has_leap_year" in entry.value or entry["weekdays"]):
        converted = from_kanka(entry)
    elif entry["months"]:
        return from_dict(entry.value, file)
    else:
        raise SheetgenError(
            f"{file} holds no calendar from Simple Calendar, Seasons & Stars, Fantasy-Calendar, "
            "Calendarium or Kanka. Export it from one of those, or write it in YAML."
        )
    return converted.finish(entry["name"].text("Calendar"), file)


def _chosen(root: FileValue, wanted: str) -> FileValue:
    wrapped = root["calendars"] or root["calendar"] or root["data"] or root
    held = root if root["months"] else wrapped  # in Kanka, those are its children and its parent
    found = held.entries() if isinstance(held.value, list) else [held]
    names = [entry["name"].text("Calendar") for entry in found]
    if wanted:
        keys = [name_key(name) for name in names]
        if (count := keys.count(name_key(wanted))) > 1:
            raise root.fault(f'{count} calendars are called "{wanted}". Rename one, and export it.')
        if not count:
            raise root.fault(f'There is no calendar "{wanted}" in it. {suggest(wanted, names)}')
        return found[keys.index(name_key(wanted))]
    if len(found) > 1:
        raise root.fault(
            f"It holds {len(found)} calendars: {', '.join(names)}. "
            f'Pick one, as in "{root.place}#{names[0]}".'
        )
    return found[0] if found else replace(held, value=None)
