"""A date's three cells, and the numbers that formulas know a calendar by."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from sheetgen.calendar.model import Calendar, Date
from sheetgen.language.tables import Column, Table
from sheetgen.language.tree import Kind
from sheetgen.language.values import Value, as_number, tidy
from sheetgen.workbook.fields.field_names import CAMPAIGN_YEAR, COMPARE_YEAR, START_YEAR
from sheetgen.world.person_fields import BORN, DIED


class DateCells(NamedTuple):
    """The fields' names. A year with a fraction is a whole moment, and needs no other cell."""

    year: str
    month: str
    day: str


TODAY = DateCells(CAMPAIGN_YEAR, "_campaign_month", "_campaign_day")
COMPARED_WITH = DateCells(COMPARE_YEAR, "_compare_month", "_compare_day")
BEGAN = DateCells(START_YEAR, "_start_month", "_start_day")
CAMPAIGN_DATES = (TODAY, COMPARED_WITH, BEGAN)
# No ruleset can have taken a name with a point or a space in it.
BIRTH_DATE = DateCells(BORN, "born.month", "born.day")
DEATH_DATE = DateCells(DIED, "died.month", "died.day")
ROW_CELLS = (*BIRTH_DATE[1:], *DEATH_DATE[1:])
MONTHS_TABLE = "calendar months"

SLOTS, DAY_LENGTH, LEAP_SLOT = MEASURES = "_calendar_slots", "_calendar_day", "_calendar_leap_slot"
LEAP_RULE = {word: f"_calendar_{word}" for word in ("every", "except", "unless", "offset")}
SETTINGS = (*(n for cells in CAMPAIGN_DATES for n in cells[1:]), *MEASURES, *LEAP_RULE.values())
SLOTS_BEFORE, LENGTH = "before", "length"


def places_of(calendar: Calendar) -> Sequence[int]:
    return calendar.places or range(1, len(calendar.months) + 1)


def months_table(calendar: Calendar) -> Table:
    columns = {n: Column(n, n.title(), Kind.NUMBER, empty=0) for n in (SLOTS_BEFORE, LENGTH)}
    parts = zip(calendar.months, calendar.before, calendar.lengths, strict=True)
    rows = {month.name: {SLOTS_BEFORE: before, LENGTH: length} for month, before, length in parts}
    places = dict(zip(rows, places_of(calendar), strict=True))
    return Table(MONTHS_TABLE, "Months", "Month", columns, rows, places=places)


def as_cells(cells: DateCells, date: Date, calendar: Calendar) -> dict[str, Value]:
    month = None if date.month is None else calendar.months[date.month - 1].name
    return dict(zip(cells, (date.year, month, date.day), strict=True))


def settings_of(calendar: Calendar, moments: Mapping[str, Value]) -> dict[str, Value]:
    """The cells of the campaign's dates, and the calendar's measures."""
    found: dict[str, Value] = {
        SLOTS: calendar.slots,
        DAY_LENGTH: tidy(Fraction(1, calendar.slots)),
        LEAP_SLOT: calendar.leap_slot or 0,
    }
    if leap := calendar.leap:
        rule = leap.every, leap.except_every, leap.unless_every, leap.offset or None
        found |= dict(zip(LEAP_RULE.values(), rule, strict=True))
    for cells in CAMPAIGN_DATES:
        moment = as_number(moments[cells.year])
        if moment is not None and calendar.start_of_day(moment) == moment:
            found |= as_cells(cells, calendar.date(moment), calendar)
    return found
