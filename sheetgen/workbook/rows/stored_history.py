"""The lines of the History sheet, and what is stored of those that sheetgen has dealt with."""

from dataclasses import dataclass, fields
from typing import NamedTuple

from sheetgen.calendar.model import Precision
from sheetgen.language.values import Value, display, from_float, to_plain
from sheetgen.workbook.rows.exact import Exact
from sheetgen.world.history_rows import HistoryRow, State

Plain = int | float | str | None


class EventLine(NamedTuple):
    when: Value = None
    what: Value = None
    who: Value = None
    years: Value = None
    until: Value = None
    words: Value = None
    players_know: Value = None

    @property
    def key(self) -> tuple[str, ...]:
        """Give what tells it from another line. Formulas join the same cells."""
        return tuple(display(cell) for cell in self[:-1])

    @property
    def is_empty(self) -> bool:
        return not "".join(self.key).strip()


class DisasterLine(NamedTuple):
    when: Value = None
    name: Value = None
    kills: Value = None
    sex: Value = None
    youngest: Value = None
    oldest: Value = None
    place: Value = None

    @property
    def is_empty(self) -> bool:
        return not "".join(map(display, self)).strip()


@dataclass(frozen=True)
class DoneRow:
    """A row of History that has changed the campaign's people or events."""

    date: Exact
    what: str
    who: int | None = None
    years: Exact | None = None
    until: Exact | None = None
    words: str = ""
    other: int | None = None
    players_know: bool = False
    precision: Precision = Precision.YEAR
    own_date: Exact | None = None
    brings_back: bool = False

    @classmethod
    def of(cls, row: HistoryRow) -> "DoneRow":
        return cls(**{field.name: getattr(row, field.name) for field in fields(cls)})

    def row(self) -> HistoryRow:
        parts = {field.name: getattr(self, field.name) for field in fields(self)}
        return HistoryRow(**parts, state=State.DONE)


@dataclass(frozen=True)
class SavedLine:
    """A line as it was saved, which was either done or had a problem that only sheetgen sees."""

    plain: tuple[Plain, ...]
    done: DoneRow | None = None
    problem: str = ""

    @classmethod
    def of(cls, line: EventLine, done: DoneRow | None, problem: str) -> "SavedLine":
        plain = (to_plain(cell) for cell in line[:-1])
        return cls(tuple(display(c) if isinstance(c, bool) else c for c in plain), done, problem)

    @property
    def cells(self) -> EventLine:
        return EventLine(*(from_float(c) if isinstance(c, float) else c for c in self.plain))
