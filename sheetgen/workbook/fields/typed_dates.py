"""The text under Born or Died that formulas read: a plain year, or a date as we write it."""

import re
from collections.abc import Iterable
from dataclasses import replace

from sheetgen.calendar.date_reader import LONGEST_TEXT, DateReader
from sheetgen.calendar.date_text import write_date
from sheetgen.calendar.model import NEVER, YEAR_FIRST, Calendar, Date, Leap
from sheetgen.errors import SheetgenError
from sheetgen.language.values import Number, trim
from sheetgen.workbook.fields.date_cells import places_of

NO_NAME = "(none)"
LONGEST_NUMBER, NUMBER_WIDTH = 9, 20  # in characters
EXAMPLE_DAY = 15
_WHOLE_NUMBER = re.compile("0|[1-9][0-9]{0,8}|-[1-9][0-9]{0,7}")


def key_of(text: str) -> str:
    """Leave out what does not matter in a date: letter case and stray spaces."""
    return trim(text).lower()


class TypedDates:
    """Gives the result of each formula in `workbook/formulas/typed_dates.py`."""

    def __init__(self, calendar: Calendar) -> None:
        self.calendar = calendar
        self._months = [key_of(month.name) for month in calendar.months]
        self._eras = [key_of(era.name) for era in calendar.eras if era.shown != NEVER]
        # The leap day is read in any year, so that Problem can say when the year has none.
        every_year = Leap(calendar.leap.month, every=1) if calendar.leap else None
        self._reader = DateReader(replace(calendar, leap=every_year, today=None))

    def date(self, text: str) -> Date | None:
        """Read a date, but only if writing it gives the same text."""
        if _WHOLE_NUMBER.fullmatch(trim(text)):
            return Date(int(text))
        try:
            date = self._reader.read(trim(text))
        except SheetgenError:
            return None
        if key_of(write_date(date, self.calendar)) != key_of(text):
            return None
        return date

    def year(self, text: str, *_pieces: object) -> int | None:
        """Give the plain year of a date that formulas read."""
        date = self.date(text)
        return date.year if date else None

    def month(self, text: str, *_pieces: object) -> int | None:
        """Give the place of its month on the Calendar sheet."""
        date = self.date(text)
        if date is None or date.month is None:
            return None
        return places_of(self.calendar)[date.month - 1]

    def example(self, year: Number) -> str:
        """Write a day of this year's longest month."""
        longest = max(self.calendar.lengths)
        month = self.calendar.lengths.index(longest) + 1
        return write_date(Date(int(year // 1), month, min(EXAMPLE_DAY, longest)), self.calendar)

    # A formula has to cut the text into pieces first. A workbook stores each piece in a cell.

    def month_name(self, text: str) -> str:
        """Find the month's name, passing over one that is part of the era's name."""
        longest = _longest_name([*self._months, *self._eras], _words(text))
        era = longest if longest in self._eras else NO_NAME
        return _longest_name(self._months, _without(era, _words(text)))

    def era_name(self, text: str, month: str) -> str:
        return _longest_name(self._eras, _without(month, _words(text)))

    def numbers(self, text: str, month: str, era: str) -> str | None:
        """Give what is left without the names, spaced out so that each word has its own place."""
        rest = _without(era, _without(month, _words(text))).replace(",", "")
        return trim(rest).replace(" ", " " * NUMBER_WIDTH) or None

    def day(self, numbers: str) -> int | None:
        if len(numbers) <= NUMBER_WIDTH:
            return None
        return _number_at_end(numbers, is_first=self.calendar.written != YEAR_FIRST)

    def year_in_era(self, numbers: str) -> int | None:
        return _number_at_end(numbers, is_first=self.calendar.written == YEAR_FIRST)


def _words(text: str) -> str:
    return f" {text[:LONGEST_TEXT].lower()} "


def _without(name: str, words: str) -> str:
    return words.replace(f" {name} ", " ", 1)


def _longest_name(names: Iterable[str], words: str) -> str:
    """Find the longest name among the words. Of two that are as long, the later wins."""
    found = [name for name in names if f" {name} " in words]
    return max(reversed(found), key=len, default=NO_NAME)


def _number_at_end(numbers: str, is_first: bool) -> int | None:
    word = trim(numbers[:NUMBER_WIDTH] if is_first else numbers[-NUMBER_WIDTH:])
    return int(word) if _WHOLE_NUMBER.fullmatch(word) else None
