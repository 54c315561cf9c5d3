"""Leap days as Fantasy-Calendar and Calendarium describe them."""

from itertools import pairwise
from typing import NamedTuple

from sheetgen.calendar.date_words import name_key
from sheetgen.calendar.file_value import FileValue
from sheetgen.calendar.other_tools.conversion import Conversion, Data, integer, refusal


class LeapStep(NamedTuple):
    interval: int
    removes: bool  # leap years, as 100 does in "every 4, except 100"
    ignores_offset: bool


class LeapDay(NamedTuple):
    entry: FileValue
    steps: list[LeapStep]
    after: FileValue  # the day of the month that it follows

    @property
    def name(self) -> str:
        return self.entry["name"].text("Leap Day")

    @property
    def is_yearly(self) -> bool:
        """Tell whether it comes every year, as GMs make their festivals do."""
        return [(step.interval, step.removes) for step in self.steps] == [(1, False)]


def add_leap_days(converted: Conversion, days: list[LeapDay]) -> None:
    leaping = [day for day in days if not day.is_yearly]
    if len(leaping) > 1:
        names = ", ".join(day.name for day in leaping)
        raise refusal(leaping[1].entry, f"There are {len(leaping)} leap days ({names})")
    # A festival goes half a place before or after its month.
    places = [(float(place), month) for place, month in enumerate(converted.months)]
    for day, side in [(day, _side(converted, day)) for day in days]:
        month = converted.month_at(day.entry["timespan"])
        if side:
            place = converted.months.index(month) + side / 2
            month = {"name": day.name, "days": 0, "festival": True}
            places.append((place, month))
        if day.is_yearly:
            month["days"] += 1
        else:
            converted.leap = {"month": month["name"], **_rule(day)}
    converted.months = [month for _, month in sorted(places, key=lambda pair: pair[0])]


def _side(converted: Conversion, day: LeapDay) -> int:
    """Give -1 if it stands before its month, 1 if after it, and 0 if it is its last day."""
    month, stands_apart = converted.month_at(day.entry["timespan"]), day.entry["intercalary"].flag()
    is_lone_festival = month["festival"] and month["days"] == 1
    if name_key(day.name) == name_key(month["name"]) or not (stands_apart or is_lone_festival):
        return 0
    days_before = integer(day.after, month["days"]) if stands_apart else month["days"]
    if 0 < days_before < month["days"]:
        raise refusal(day.entry, f"{day.name} falls in the middle of {month['name']}")
    return 1 if days_before > 0 else -1


def _rule(day: LeapDay) -> Data:
    steps = sorted(day.steps)
    offset = 0 if all(step.ignores_offset for step in steps) else integer(day.entry["offset"], 0)
    intervals = [step.interval for step in steps]
    if (
        not steps
        or intervals[0] < 1
        or [step.removes for step in steps] != [False, True, False][: len(steps)]
        or any(longer % shorter for shorter, longer in pairwise(intervals))
        or any(step.ignores_offset and offset % step.interval for step in steps)
    ):
        raise refusal(
            day.entry, f'The rule for {day.name} is not like "every 4, except 100, unless 400"'
        )
    return {"offset": offset, **dict(zip(("every", "except", "unless"), intervals, strict=False))}
