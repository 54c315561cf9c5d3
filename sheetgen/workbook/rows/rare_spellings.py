"""Dates under Born and Died that formulas cannot read, but commands can, such as "15 Tha 1492"."""

import re
from dataclasses import replace

from sheetgen.calendar.date_reader import DateReader
from sheetgen.calendar.model import YEAR_FIRST, Calendar, Date
from sheetgen.engine.evaluator import Inputs
from sheetgen.errors import SheetgenError
from sheetgen.language.values import Value, trim
from sheetgen.workbook.fields.date_cells import DateCells, as_cells
from sheetgen.workbook.fields.typed_dates import TypedDates

# Such a mark, as in "1492?" or "<1492", says something that three cells cannot keep.
_OTHER_MARK = re.compile(r"[^\w\s.,:/'\u2019\u0300-\u036f\u2010-\u2015\u2212-]")
_JOINED_NUMBERS = re.compile(r"\d[-/]")


class RareSpellings:
    def __init__(self, calendar: Calendar) -> None:
        self._calendar = calendar
        self._formulas = TypedDates(calendar)
        # Without today, a year that names no era is a plain one, as a number in the cell is.
        self._reader = DateReader(replace(calendar, today=None))
        self._any_order = DateReader(replace(calendar, today=None, numbers=None))
        self._marks_in_names: set[str] = set()
        for month in calendar.months:
            self._marks_in_names.update(month.name, *month.also)
        for era in calendar.eras:
            self._marks_in_names.update(era.name, *era.also)

    def read(self, inputs: Inputs, cells: DateCells) -> dict[str, Value] | None:
        """Give the three cells that say the same as the text. None if the text is to stay."""
        text = inputs.get(cells.year)
        if not isinstance(text, str) or self._formulas.date(text):
            return None
        try:
            date = self._date(text)
        except SheetgenError:
            return None
        if self._may_mean_more(text):
            return None
        found = as_cells(cells, date, self._calendar)
        for name in (cells.month, cells.day):
            own = inputs.get(name)
            if own is None or not trim(str(own)):
                continue
            if found[name] is not None and str(found[name]).lower() != trim(str(own)).lower():
                return None
            found[name] = own
        return found

    def _date(self, text: str) -> Date:
        try:
            return self._reader.read(text)
        except SheetgenError:
            if self._calendar.numbers != YEAR_FIRST:
                raise
        # Where the year usually comes first, "31/7/1980" still has only one meaning.
        return self._any_order.read(text)

    def _may_mean_more(self, text: str) -> bool:
        """Whether the GM may have meant something other than the date that was read."""
        if set(_OTHER_MARK.findall(text)) - self._marks_in_names:
            return True
        # Two numbers without a dash, as in "1 492", may well be one year.
        tokens = self._reader.tokens(text)
        is_two_numbers = tokens.month is None and len(tokens.figures) == 2
        return is_two_numbers and not _JOINED_NUMBERS.search(text)
