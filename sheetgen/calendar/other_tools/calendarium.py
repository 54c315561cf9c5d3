"""The JSON of Calendarium, for Obsidian."""

from sheetgen.calendar.file_value import FileValue
from sheetgen.calendar.other_tools.conversion import Conversion, integer
from sheetgen.calendar.other_tools.eras import ERA_COUNT, ToolEra, add_eras, refuse_short_year
from sheetgen.calendar.other_tools.leap_days import LeapDay, LeapStep, add_leap_days
from sheetgen.calendar.other_tools.months import add_timespans


def from_calendarium(entry: FileValue) -> Conversion:
    static, now = entry["static"], entry["current"]
    converted = Conversion()
    add_timespans(converted, static["months"])
    converted.set_today(now["year"], now["month"], now["day"])
    add_eras(converted, [_era(era, converted) for era in static["eras"].entries()])
    add_leap_days(converted, [*map(_leap_day, static["leapDays"].entries())])
    return converted


def _leap_day(leap: FileValue) -> LeapDay:
    steps = [
        LeapStep(integer(step["interval"]), step["exclusive"].flag(), step["ignore"].flag())
        for step in leap["interval"].entries()
    ]
    return LeapDay(leap, steps, leap["after"])


def _era(era: FileValue, converted: Conversion) -> ToolEra:
    style, date = era["format"].text(""), era["date"] or era["start"]
    is_first = era["isStartingEra"].flag() or not date["year"]
    start = None if is_first else converted.start(date, date["month"])
    refuse_short_year(era, era["endsYear"], start, converted)
    own_count = bool(ERA_COUNT.search(style))
    return ToolEra(era, style, start, own_count, own_count)
