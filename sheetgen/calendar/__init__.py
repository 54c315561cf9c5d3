"""A GM's own calendar: its model, its files, and dates as text."""

from sheetgen.calendar.date_reader import DateReader, read_date, read_moment
from sheetgen.calendar.date_text import write_date, write_moment, write_year
from sheetgen.calendar.document import from_dict, to_dict
from sheetgen.calendar.load import load_calendar
from sheetgen.calendar.model import Calendar, Date, Era, Leap, Month

__all__ = [
    "Calendar",
    "Date",
    "DateReader",
    "Era",
    "Leap",
    "Month",
    "from_dict",
    "load_calendar",
    "read_date",
    "read_moment",
    "to_dict",
    "write_date",
    "write_moment",
    "write_year",
]
