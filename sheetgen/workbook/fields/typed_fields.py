"""The fields that read a date under Born or Died, and say what is wrong with it."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from sheetgen.language import tree
from sheetgen.language.tree import Kind, Lookup, Node, Reader
from sheetgen.language.values import Value
from sheetgen.workbook.fields.builder import RosterBuilder
from sheetgen.workbook.fields.date_cells import LENGTH, MONTHS_TABLE, SLOTS_BEFORE, DateCells
from sheetgen.workbook.fields.field_names import CAMPAIGN_YEAR, KNOWN_BIRTH, SHOWN
from sheetgen.workbook.fields.typed_dates import TypedDates
from sheetgen.world.person_fields import BORN, DIED

# Years from today. A spreadsheet holds 31 July 1980 as 29433, and 15 July 1492 as -148812.
A_LIFE, _FAR_AHEAD, _FAR_OFF = 150, 1_000, 5_000

PROBLEM_IN_CELL = "_problem_in_cell"

HOW_TO_WRITE = "Under {}, type a year, or a date like "
OTHER_SPELLINGS = (
    ". The next sheetgen command reads other spellings, if they name one day on the Calendar."
)
_CLASH = "The date under {0} disagrees with Month {1} or Day {1}. Clear those two, or mend it."
_SERIAL = (
    "{0} is so far from today that it may be a date which the spreadsheet has made a number. "
    "Type the date or the year again, with ' before it."
)


class TypedDate(NamedTuple):
    year: Node  # a plain one
    slot: Node  # blank unless the text has a month


def parts_of(cells: DateCells) -> list[str]:
    """Name the fields with the month's place and the day of the text in the year's cell."""
    return [f"_{cells.year}_text_month", f"_{cells.year}_text_day"]


def _clash_of(cells: DateCells) -> str:
    return f"_{cells.year}_text_clashes"


def of_month(row: Node, column: str) -> Node:
    return tree.make("cell", Kind.NUMBER, row, data=Lookup(MONTHS_TABLE, column, empty=0))


def _read(step: Callable[..., Value], kind: Kind, *args: Node) -> Node:
    return tree.read(Reader(step.__name__, step), kind, *args)


def how_to_write(cells: DateCells, steps: TypedDates) -> Node:
    """Give what Problem says of text that formulas do not read."""
    example = _read(steps.example, Kind.TEXT, tree.typed_as(CAMPAIGN_YEAR, Kind.NUMBER))
    example = tree.first(example, tree.const("those on Lists"))
    return tree.concat(HOW_TO_WRITE.format(cells.year.title()), example, OTHER_SPELLINGS)


def add_typed_date(builder: RosterBuilder, cells: DateCells, steps: TypedDates) -> TypedDate:
    """Add the fields that read the text in a year's cell."""
    name, label = cells.year, builder.fields[cells.year].label

    def add(step: Callable[..., Value], kind: Kind, *args: Node) -> Node:
        said = f"{label} as text: {step.__name__.replace('_', ' ')}"
        return builder.step(f"_{name}_text_{step.__name__}", said, _read(step, kind, *args))

    text = tree.typed_as(name, Kind.TEXT)
    month_name = add(steps.month_name, Kind.TEXT, text)
    era_name = add(steps.era_name, Kind.TEXT, text, month_name)
    numbers = add(steps.numbers, Kind.TEXT, text, month_name, era_name)
    day = add(steps.day, Kind.NUMBER, numbers)
    number = add(steps.year_in_era, Kind.NUMBER, numbers)
    pieces = month_name, era_name, tree.first(day, tree.ZERO), number
    year = add(steps.year, Kind.NUMBER, text, *pieces)
    month = add(steps.month, Kind.NUMBER, text, month_name, year)

    known = {
        "month": month,
        "day": day,
        "length": of_month(month, LENGTH),
        "before": of_month(month, SLOTS_BEFORE),
        "own_month": tree.row_of(MONTHS_TABLE, builder[cells.month]),
        "own_day": builder[cells.day],
    }
    other_month = "first(month != own_month, no)"
    other_day = "first(own_day > length or own_day != first(day, own_day), no)"
    source = f"{other_month} or {other_day}"
    clashes = builder.step(_clash_of(cells), f"{label} as text: disagrees", source, **known)
    slot = builder.parse("before + first(day, own_day, 1)", **known)
    year = tree.first(tree.typed_as(name, Kind.NUMBER), tree.when(clashes, tree.BLANK, year))
    return TypedDate(year, slot)


def clash_fault(builder: RosterBuilder, cells: DateCells) -> tuple[Node, str]:
    """Give the test for a typed date that the cells beside it contradict, and what Problem says."""
    return builder[_clash_of(cells)], _CLASH.format(cells.year.title(), cells.year)


def shown_as(name: str, fields: Collection[str]) -> str:
    """The field that a result's cell shows."""
    if name == "problem" and PROBLEM_IN_CELL in fields:
        return PROBLEM_IN_CELL
    return SHOWN.get(name, name)


def note_far_years(builder: RosterBuilder) -> None:
    """Their format keeps a typed date as text, but a pasted cell brings its own.

    Only formulas need the note, since a command sees the format.
    """
    today = CAMPAIGN_YEAR
    is_recent_date = f"abs(1900 + year / 365.25 - {today}) < {A_LIFE}"
    is_far = f"year > {today} + {_FAR_AHEAD} or year < min({today}, 0) - {_FAR_OFF}"
    is_new = f"not first(abs(year - {KNOWN_BIRTH}) < 1, no)"
    ahead = f"year - most({today}, {BORN})"
    tests = {
        BORN: f"abs(year - {today}) > {A_LIFE} and {is_new} and ({is_recent_date} or {is_far})",
        DIED: f"{ahead} > ({A_LIFE} if {is_recent_date} else {_FAR_OFF})",
    }
    notes = []
    for name, test in tests.items():
        label, year = builder.fields[name].label, tree.typed_as(name, Kind.NUMBER)
        is_odd = builder.step(f"_{name}_is_odd", f"{label} may be a date", test, year=year)
        notes.append(tree.when(is_odd, tree.const(_SERIAL.format(label))))
    builder.step(PROBLEM_IN_CELL, "Problem", tree.first(*notes, builder["problem"]))
