"""The JSON of Fantasy-Calendar."""

from dataclasses import replace

from sheetgen.calendar.file_value import FileValue
from sheetgen.calendar.other_tools.conversion import Conversion, integer
from sheetgen.calendar.other_tools.eras import ERA_COUNT, ToolEra, add_eras, refuse_short_year
from sheetgen.calendar.other_tools.leap_days import LeapDay, LeapStep, add_leap_days
from sheetgen.calendar.other_tools.months import add_timespans


def from_fantasy_calendar(entry: FileValue) -> Conversion:
    static, now = entry["static_data"], entry["dynamic_data"]
    converted = Conversion(year_zero=static["settings"]["year_zero_exists"].flag())
    add_timespans(converted, static["year_data"]["timespans"])
    converted.set_today(now["year"], now["timespan"], now["day"])
    add_eras(converted, [_era(era, converted) for era in static["eras"].entries()])
    add_leap_days(converted, [*map(_leap_day, static["year_data"]["leap_days"].entries())])
    return converted


def _leap_day(leap: FileValue) -> LeapDay:
    steps = [
        LeapStep(
            integer(replace(leap["interval"], value=step.strip("!+ "))),
            removes="!" in step,
            ignores_offset="+" in step,
        )
        for step in leap["interval"].text().split(",")
    ]
    return LeapDay(leap, steps, leap["day"])


def _era(era: FileValue, converted: Conversion) -> ToolEra:
    settings, style, date = (
        era["settings"],
        (era["formatting"] or era["format"]).text(""),
        era["date"],
    )
    start = None if settings["starting_era"].flag() else converted.start(date, date["timespan"])
    refuse_short_year(era, settings["ends_year"], start, converted)
    restarts = settings["restart"].flag()
    own_count = bool(ERA_COUNT.search(style)) or (restarts and "year}}" not in style)
    return ToolEra(era, style, start, restarts, own_count)
