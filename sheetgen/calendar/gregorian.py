"""Telling the real world's calendar from an invented one."""

from functools import cache

from sheetgen.calendar.load import BUILT_IN, load_calendar
from sheetgen.calendar.model import Calendar

# As GEDCOM files write them.
MONTH_CODES = ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC")


def is_gregorian(calendar: Calendar) -> bool:
    """Tell whether it has the Gregorian months, lengths and leap rule, whatever it is called."""
    real = _gregorian()
    return _months(calendar) == _months(real) and calendar.leap == real.leap


@cache
def _gregorian() -> Calendar:
    return load_calendar(BUILT_IN)


def _months(calendar: Calendar) -> list[tuple[str, int]]:
    return [(month.name.casefold(), month.days) for month in calendar.months]
