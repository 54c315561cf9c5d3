"""Dates of birth and death by the campaign's calendar, which may stand among other words."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from sheetgen.calendar import Calendar, Date, DateReader, Era
from sheetgen.calendar.date_reader import LONGEST_TEXT
from sheetgen.calendar.date_words import name_key, names_of
from sheetgen.errors import SheetgenError
from sheetgen.importer.cells.ages import without_hedges
from sheetgen.importer.cells.years import WrittenYear, main_and_aside, read_year
from sheetgen.importer.text import split_aside, unmarked
from sheetgen.importer.words import words
from sheetgen.language.values import loose


class DateColumn:
    """Reads one column's dates by the campaign's calendar. Each raises ValueError."""

    def __init__(self, calendar: Calendar, header: str, *columns: Sequence[str]) -> None:
        """Its own cells come first, and then the table's other dates."""
        self.calendar = calendar
        self._date = DateReader(calendar, *columns).read
        self._birthday = DateReader(calendar, *columns, birthday=True).read
        self._eras = {key for key, named in names_of(calendar).items() if isinstance(named, Era)}
        self._months = names_of(calendar).keys() - self._eras
        # "Born (SA)" gives the era of each year that names none.
        self._era = aside if name_key(aside := split_aside(header)[1]) in self._eras else ""

    def birthday(self, written: str) -> Date:
        try:
            return self._birthday(unmarked(written))
        except SheetgenError as error:
            raise ValueError(str(error)) from None

    def year(self, written: str) -> WrittenYear:
        text = unmarked(written)
        main, aside = main_and_aside(" ".join(text.casefold().split()))
        bare, faults = without_hedges(main), []
        for attempt in (text, *([] if self._names_in(aside) else [bare])):
            try:
                date = self._read(attempt)
            except SheetgenError as error:
                faults.append(str(error))
            else:
                is_hedged = bare != main or "?" in text or loose(aside) in words().about
                moment = self.calendar.moment(date)
                return WrittenYear(moment, "", is_hedged, in_part=attempt != text, date=date)
        # What is left may be a year among other words, or a decade.
        names = self._names_in(text)
        if names & self._months or len(names) > 1 or len(re.findall(r"\d+", text)) > 1:
            raise ValueError(faults[0])
        try:
            year = read_year(written, None)
            if len(names) != bool(year.era) or year.number % 1:
                raise ValueError
            ends = (year.number, year.number + year.span - 1)
            number = min(self._read(f"{end} {year.era}").year or 0 for end in ends)
        except (ValueError, SheetgenError):
            raise ValueError(faults[0]) from None
        return replace(year, number=number, era="")

    def _read(self, text: str) -> Date:
        lacks_era = self._era and not self._names_in(text) & self._eras
        return self._date(f"{text} {self._era}" if lacks_era else text)

    def _names_in(self, text: str) -> set[str]:
        pieces = [name_key(piece) for piece in re.findall(r"[^\W\d_]+", text[:LONGEST_TEXT])]
        runs = {"".join(pieces[a:b]) for a, b in combinations(range(len(pieces) + 1), 2)}
        return runs & (self._eras | self._months)
