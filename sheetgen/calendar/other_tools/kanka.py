"""The JSON of one calendar in Kanka."""

import json
import re
from dataclasses import replace

from sheetgen.calendar.file_value import FileValue
from sheetgen.calendar.model import DAY_FIRST, MONTH_FIRST, YEAR_FIRST
from sheetgen.calendar.other_tools.conversion import Conversion, Data, integer, refusal
from sheetgen.calendar.other_tools.eras import era_from_label
from sheetgen.calendar.other_tools.months import add_timespans


def from_kanka(entry: FileValue) -> Conversion:
    converted = Conversion(year_zero=not entry["skip_year_zero"].flag())
    add_timespans(converted, _unpacked(entry["months"]))
    converted.eras = era_from_label(entry["suffix"].text(""))
    if first := re.search("[dmMy]", entry["format"].text("")):  # such as "M d, y s"
        converted.written = {"d": DAY_FIRST, "y": YEAR_FIRST}.get(first[0], MONTH_FIRST)
    if today := re.fullmatch(r"(-?\d+)(?:-(\d+))?(?:-(\d+))?", entry["date"].text("")):
        year, month, day = (replace(entry["date"], value=part) for part in today.groups("1"))
        converted.set_today(year, month, day, first_month=1)
    if entry["has_leap_year"].flag() and integer(entry["leap_year_amount"], 0):
        converted.leap = _leap(entry, converted)
    return converted


def _leap(entry: FileValue, converted: Conversion) -> Data:
    name = converted.month_at(entry["leap_year_month"], first=1)["name"]
    if (gain := integer(entry["leap_year_amount"])) != 1:
        raise refusal(entry["leap_year_amount"], f"{name} changes by {gain} days in leap years")
    every = max(integer(entry["leap_year_offset"], 1), 1)
    start = integer(entry["leap_year_start"], 0)
    year = converted.today[0] if converted.today else max(start, 1)
    # Kanka steps through the years as they are written, so a missing year 0 shifts those below.
    offset = start + (year < 1 and not converted.year_zero)
    if year <= offset - every:  # we would meet a leap year on the way to Kanka's first
        raise refusal(entry["leap_year_start"], f"{name} gains no leap day until the year {start}")
    return {"month": name, "every": every, "offset": offset}


def _unpacked(listed: FileValue) -> FileValue:
    """Read the JSON that Kanka's export of a campaign holds within JSON."""
    if not (listed and isinstance(listed.value, str)):
        return listed
    try:
        return replace(listed, value=json.loads(listed.value))
    except (ValueError, RecursionError) as error:
        raise listed.fault("This is no list of months. Export the calendar again.") from error
