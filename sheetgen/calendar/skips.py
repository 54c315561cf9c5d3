"""Where a skip of so many years, months and days ends."""

from fractions import Fraction
from typing import NamedTuple

from sheetgen.calendar.model import Calendar
from sheetgen.errors import SheetgenError
from sheetgen.language.values import Number, display, tidy

MONTHS = 12  # in a year, where there is no calendar


class Stop(NamedTuple):
    date: Number
    day_aimed_at: int | None  # which a short month may have cut off, and a later one makes up


def skip(
    start: Stop, calendar: Calendar | None, years: Number = 0, months: Number = 0, days: Number = 0
) -> Stop:
    """Let the years pass, then the months, then the days."""
    _refuse_impossible(calendar, months, days)
    date, aim = start
    if not calendar:
        return Stop(tidy(date + years + Fraction(months, MONTHS)), aim)
    # A year is so many months, and the leap day is then made up like the end of a long month.
    years_in_months = years * sum(not month.festival for month in calendar.months)
    if years_in_months % 1:
        date = calendar.first_day_from(date + years)
    else:
        months += years_in_months
    if months:
        date, aim = calendar.add_months(date, int(months), aim)
    if days:
        aim = None
    return Stop(calendar.add_days(calendar.first_day_from(date), int(days)), aim)


def _refuse_impossible(calendar: Calendar | None, months: Number, days: Number) -> None:
    for unit, count in (("months", months), ("days", days)):
        if count < 0 or (calendar and count % 1):
            raise SheetgenError(f"{display(count)} {unit} cannot pass. Give a whole number from 0.")
    if days and not calendar:
        raise SheetgenError(
            "This campaign has no calendar, so it has no days.",
            remedy="Give it one first, as with: sheetgen update BOOK.xlsx --calendar gregorian",
        )
