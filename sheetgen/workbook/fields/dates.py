"""What a calendar adds to the Roster's fields: with a month and a day, a year becomes a moment."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from sheetgen.calendar.model import Calendar, Leap
from sheetgen.language import tree
from sheetgen.language.tree import Kind, Node
from sheetgen.ruleset.schema import InputSpec, SettingSpec
from sheetgen.workbook.fields.builder import RosterBuilder
from sheetgen.workbook.fields.date_cells import (
    BIRTH_DATE,
    CAMPAIGN_DATES,
    DAY_LENGTH,
    DEATH_DATE,
    LEAP_RULE,
    LEAP_SLOT,
    LENGTH,
    MEASURES,
    MONTHS_TABLE,
    SLOTS,
    SLOTS_BEFORE,
    DateCells,
    months_table,
)
from sheetgen.workbook.fields.death import MISHAP_BASIS
from sheetgen.workbook.fields.field_names import (
    BIRTH,
    CAMPAIGN_YEAR,
    DIED_EXACTLY,
    KNOWN_BIRTH,
    RAN_TO,
    START_YEAR,
)
from sheetgen.workbook.fields.inputs import hidden
from sheetgen.workbook.fields.timelines import BASIS, HORIZONS
from sheetgen.workbook.fields.typed_dates import TypedDates
from sheetgen.workbook.fields.typed_fields import (
    HOW_TO_WRITE,
    OTHER_SPELLINGS,
    TypedDate,
    add_typed_date,
    clash_fault,
    how_to_write,
    of_month,
)
from sheetgen.world.person_fields import AGED, BORN, DIED, IN_YEAR

AGED_ON = "_aged_on"  # In year shows only the whole year
SHIFT = "_birthday_shift"  # how far a birthday typed since the last command has moved the life
HAS_BIRTHDAY, TURNS = "_has_birthday", "_turns"
BIRTHDAY_TICK, DAYS_TO_BIRTHDAY = "_birthday_tick", "_days_to_birthday"
_YEAR_IN_HINTS = 1492
_AS_SAVED = "_ran_to_as_saved"
_NO_LEAP_DAY = "The year under {} has no leap day. Mend the year, or the day."
_MONTHS: dict[DateCells, dict[str, Any]] = {
    BIRTH_DATE: {"help": "With Day born, their birthday.", "aliases": ["Birthday", "Birth month"]},
    DEATH_DATE: {"help": "With Day died, the day of their death.", "aliases": ["Death month"]},
}


def add_dates(builder: RosterBuilder, calendar: Calendar) -> None:
    """Before anything reads the years."""
    builder.scope.tables[MONTHS_TABLE] = months_table(calendar)
    for name in (*MEASURES, *LEAP_RULE.values()):
        builder.entry(name, SettingSpec(label=name.removeprefix("_calendar_").title()), "setting")
    for cells in CAMPAIGN_DATES:
        builder.entry(cells.month, SettingSpec(**_month("Month")), "setting")
        builder.entry(cells.day, SettingSpec(label="Day", type="whole", min=1), "setting")
        builder.change(cells.year, _moment(builder, cells))
    steps = TypedDates(calendar)
    example = steps.example(_YEAR_IN_HINTS)
    for cells, details in _MONTHS.items():
        word = cells.year
        builder.entry(cells.month, InputSpec(**_month(f"Month {word}"), **details))
        builder.entry(cells.day, InputSpec(label=f"Day {word}", type="whole", min=1))
        hint = HOW_TO_WRITE.format(word.title()) + example + OTHER_SPELLINGS
        complaint = how_to_write(cells, steps)
        builder.fields[word] = replace(builder.fields[word], complaint=complaint, help=hint)
    builder.change(BORN, _moment(builder, BIRTH_DATE, add_typed_date(builder, BIRTH_DATE, steps)))
    _add_death_date(builder, add_typed_date(builder, DEATH_DATE, steps))
    for cells in _MONTHS:  # a text that names no day gives no moment
        is_text = tree.is_known(tree.typed_as(cells.year, Kind.TEXT))
        is_no_day = tree.condition("all", is_text, _lacks_leap_day(builder, cells))
        moment = builder.fields[cells.year].node
        builder.change(cells.year, tree.when(is_no_day, tree.BLANK, moment))
    # An age counts on the day in that year on which the row was saved, or the campaign began.
    builder.entry(AGED_ON, hidden("Day on which Aged counts"))
    builder.step(_AS_SAVED, "Events had run to", builder.fields[RAN_TO].node)
    days = ", ".join(f"{n} if floor({n}) == year else blank" for n in (AGED_ON, _AS_SAVED, "began"))
    source = f"first({days}, year)"
    year = builder.fields[IN_YEAR].node
    builder.change(IN_YEAR, builder.parse(source, year=year, began=builder[START_YEAR]))


def _month(label: str) -> dict[str, Any]:
    return {"label": label, "one_of": MONTHS_TABLE, "default": None}


def _slot(cells: DateCells) -> str:
    return f"_{cells.year.strip('_')}_slot"


def typed_year_of(cells: DateCells) -> str:
    return f"_{cells.year.strip('_')}_as_typed"


def _moment(builder: RosterBuilder, cells: DateCells, typed: TypedDate | None = None) -> Node:
    """`typed` is what the year's cell says, if it takes a date."""
    field, day = builder.fields[cells.year], builder[cells.day]
    year = builder.step(typed_year_of(cells), field.label, typed.year if typed else field.node)
    before = of_month(_row(builder, cells), SLOTS_BEFORE)
    slot = builder.parse("before + first(day, 1)", before=before, day=day)
    slot = tree.first(typed.slot, slot) if typed else slot
    slot = builder.step(_slot(cells), f"{field.label}: day of the year", slot)
    source = f"year + (first(slot, 1) - 1 if year == floor(year) else 0) * {DAY_LENGTH}"
    return builder.parse(source, year=year, slot=slot)


def _row(builder: RosterBuilder, cells: DateCells) -> Node:
    return tree.row_of(MONTHS_TABLE, builder[cells.month])


def _add_death_date(builder: RosterBuilder, typed: TypedDate) -> None:
    """The dice may kill between two days. The cells then show the later, as Status does."""
    on = _moment(builder, DEATH_DATE, typed)
    on = builder.step("_died_on", "Day of death", on)
    slot, year = _slot(DEATH_DATE), typed_year_of(DEATH_DATE)
    reach = f"(2 if {slot} == {LEAP_SLOT} % {SLOTS} + 1 else 1) * {DAY_LENGTH}"
    source = (
        f"first({DIED_EXACTLY} if floor({DIED_EXACTLY}) == {year} else blank,"
        f" {BORN} if floor({BORN}) == {year} else blank, {year}) if blank({slot}) else"
        f" first({DIED_EXACTLY} if {DIED_EXACTLY} <= on and on - {DIED_EXACTLY} < {reach}"
        " else blank, on)"
    )
    builder.change(DIED, builder.parse(source, on=on))


@lru_cache(maxsize=4096)
def is_leap(year: int, offset: int, every: int, but: int, unless: int) -> bool:
    """Test a year against the leap rule, in which 0 stands for an empty cell."""
    return every != 0 and Leap(0, every, but, unless, offset).falls_in(year)


def _leap_test(builder: RosterBuilder, source: str, **names: Node) -> Node:
    """Test the year that an expression gives. Its own formula is half as long as `%` would be."""
    words = "offset", "every", "except", "unless"
    rule = [builder.parse(f"first({LEAP_RULE[word]}, 0)") for word in words]
    reader = tree.Reader("is_leap", is_leap)
    return tree.read(reader, Kind.YES_NO, builder.parse(source, **names), *rule)


def _lacks_leap_day(builder: RosterBuilder, cells: DateCells) -> Node:
    """Whether the date is the leap day of a year that has none."""
    year, label = typed_year_of(cells), builder.fields[cells.year].label
    if (name := f"{year}_lacks_leap_day") not in builder.fields:
        source = f"first({_slot(cells)} == {LEAP_SLOT}, no) and first(not leap, no)"
        leap = _leap_test(builder, f"floor({year})")
        builder.step(name, f"{label}: no leap day", source, leap=leap)
    return builder[name]


def add_birthday(builder: RosterBuilder) -> None:
    """Once the birth is worked out. With Aged, it is the last birthday that gives that age."""
    slot = _slot(BIRTH_DATE)
    by_age = f"first({IN_YEAR}, _began) - {AGED}"
    latest = builder.step("_latest_birth", "Born by, to be so old", by_age)
    part = f"({slot} - 1) * {DAY_LENGTH}"
    source = f"first({BORN}, floor(latest - {part}) + {part}, latest)"
    builder.change(BIRTH, builder.parse(source, latest=latest))
    moved = f"{BIRTH} - {KNOWN_BIRTH}"
    builder.step(SHIFT, "Birthday moved by", f"first({moved} if abs({moved}) < 1 else 0, 0)")
    builder.change(RAN_TO, builder.parse(f"{_AS_SAVED} + {SHIFT}"))
    source = f"not blank({slot}) or first({BORN} != floor({BORN}), no)"
    builder.step(HAS_BIRTHDAY, "Has a birthday", source)


def date_faults(builder: RosterBuilder) -> list[tuple[Node, Node]]:
    """Each a test, and what Problem then says."""
    found = [clash_fault(builder, BIRTH_DATE), clash_fault(builder, DEATH_DATE)]
    for cells in (*CAMPAIGN_DATES, BIRTH_DATE, DEATH_DATE):
        month, day = (builder.fields[name] for name in cells[1:])
        names = {
            "unread": tree.condition("any", month.invalid, day.invalid),
            "day": day.ref,
            "length": of_month(_row(builder, cells), LENGTH),
        }
        # A day with no month beside it may go with one in the year's cell.
        source = f"unread or first(day > length, no) or not blank(day) and blank({_slot(cells)})"
        no_day = builder.parse(source, **names)
        not_leap = _lacks_leap_day(builder, cells)
        if cells in CAMPAIGN_DATES:
            say = "A date at the top of this sheet is not on the Calendar. Mend its month or day."
            found.append((tree.condition("any", no_day, not_leap), say))
        else:
            found += [
                (no_day, f"{month.label} and {day.label} are no day on the Calendar. Mend them."),
                (not_leap, _NO_LEAP_DAY.format(cells.year.title())),
            ]
    return [(test, tree.const(say)) for test, say in found]


def keep_fates(builder: RosterBuilder, also: Iterable[str]) -> None:
    """A new birthday moves what was rolled ahead along with it, and undoes none of it."""
    as_saved = builder.parse(f"{BIRTH} - {SHIFT}")
    in_stamps = tree.number("floor", as_saved)
    swaps = {MISHAP_BASIS: in_stamps, BASIS: in_stamps, **dict.fromkeys(also, as_saved)}
    for name, birth in swaps.items():
        if name in builder.fields:
            builder.change(name, builder.fields[name].node.with_swapped({builder[BIRTH]: birth}))
    for name in filter(builder.fields.__contains__, HORIZONS):
        builder.change(name, builder.parse(f"year + {SHIFT}", year=builder.fields[name].node))
    # What has happened stays where it is.
    moved = f"year if year < min({_AS_SAVED}, {RAN_TO}) else max({_AS_SAVED}, year - {SHIFT})"
    for name, field in list(builder.fields.items()):
        for part in {part for part in field.node.walk() if part.op == "moment"}:
            year = builder.parse(f"first({moved}, year)", year=part.args[1])
            look_up = replace(part, args=(part.args[0], year))
            builder.change(name, builder.fields[name].node.with_swapped({part: look_up}))


def add_next_birthday(builder: RosterBuilder) -> None:
    """A tick counts slots from the year 0. In a common year, the leap slot is no day."""
    builder.step("_tick", "Today, in days", f"floor({CAMPAIGN_YEAR} * {SLOTS})")
    year = builder.step(
        "_leap_year", "Year of the last leap slot", f"(_tick + 1 - {LEAP_SLOT}) // {SLOTS}"
    )
    for name, which in (("_no_day_behind", "year"), ("_no_day", "(year + 1)")):
        leap = _leap_test(builder, which, year=year)
        is_no_day = f"{LEAP_SLOT} > 0 and not leap"
        source = f"{which} * {SLOTS} + {LEAP_SLOT} - 1 if {is_no_day} else blank"
        builder.step(name, "Leap slot that is no day", source, year=year, leap=leap)
    source = "_tick - (2 if first(_no_day_behind == _tick - 1, no) else 1)"
    builder.step("_yesterday", "Yesterday", source)
    source = f"max(1, floor(_yesterday * {DAY_LENGTH} - {BIRTH}) + 1)"
    is_due = f"{HAS_BIRTHDAY} and _lived >= 0 and not _is_dead"
    builder.step(TURNS, "Turns", f"{source} if {is_due} else blank")
    tick = builder.step("_due", "Next birthday, in slots", f"ceil(({BIRTH} + {TURNS}) * {SLOTS})")
    source = "max(_tick, tick + (1 if first(tick == _no_day, no) else 0))"
    builder.step(BIRTHDAY_TICK, "Next birthday", source, tick=tick)
    skipped = f"1 if first(_no_day < {BIRTHDAY_TICK}, no) else 0"
    builder.step(
        DAYS_TO_BIRTHDAY, "Days to their birthday", f"{BIRTHDAY_TICK} - _tick - ({skipped})"
    )


def on_real_days(builder: RosterBuilder, *names: str) -> None:
    """Each of these ticks moves on by one if it is the leap slot of a common year."""
    is_no_day = f"tick % {SLOTS} + 1 == {LEAP_SLOT} and not leap"
    for name in names:
        tick = builder.step(f"{name}_slot", builder.fields[name].label, builder.fields[name].node)
        leap = _leap_test(builder, f"tick // {SLOTS}", tick=tick)
        source = f"tick + (1 if {is_no_day} else 0)"
        builder.change(name, builder.parse(source, tick=tick, leap=leap))
