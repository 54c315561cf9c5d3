"""The rows of History that set someone's body apart from their age, as one cell of an export.

It reads "stasis 1305 to 1365 (told); magical_aging 1370 by 30". With it, the export comes back
with the same body ages and scores.
"""

import re
from collections.abc import Iterator

from sheetgen.language.values import Number, parse_number
from sheetgen.world.campaign import Campaign
from sheetgen.world.events import Aging, Death, Return
from sheetgen.world.history_rows import (
    DIES,
    MAGICAL_AGING,
    RETURNS,
    STASIS,
    STOPS_AGING,
    HistoryRow,
)

_NUMBER = r"(-?\d{1,9}(?:\.\d{1,9})?)"
_ENTRY = re.compile(
    rf"({STASIS}|{STOPS_AGING}|{DIES}|{RETURNS}|{MAGICAL_AGING}) {_NUMBER}"
    rf"(?: to {_NUMBER})?(?: by {_NUMBER})?( \(told\))?",
    re.ASCII,
)


def body_history_of(campaign: Campaign, id: int) -> str | None:
    if not campaign.rows_of(id):
        return None
    rows = sorted(_rows(campaign, id), key=lambda row: row.date)
    return "; ".join(map(_written, rows)) or None


def read_body_history(text: str, id: int) -> list[HistoryRow]:
    """Give the rows that `body_history_of` wrote. Raises ValueError for any other text."""
    rows = []
    for entry in filter(None, map(str.strip, text.split(";"))):
        if not (found := _ENTRY.fullmatch(entry)):
            raise ValueError(f'"{entry}" cannot be read. Type it on the History sheet.')
        date, until, years = (parse_number(n) if n else None for n in found.group(2, 3, 4))
        assert date is not None
        told = bool(found[5])
        rows.append(
            HistoryRow(
                date=date, what=found[1], who=id, until=until, years=years, players_know=told
            )
        )
    return rows


def _rows(campaign: Campaign, id: int) -> Iterator[HistoryRow]:
    """Leave out what other cells hold: their last death, and what a game's own events did."""
    yield from (row for row in campaign.rows_of(id) if row.what in (STASIS, STOPS_AGING))
    death = None
    for event in campaign.as_lived(id).events:
        date, told = event.date, event.players_know
        if date > campaign.today:
            break
        if isinstance(event, Death):
            death = event
        elif isinstance(event, Return) and death and not event.aged_while_dead:
            yield HistoryRow(date=death.date, what=DIES)
            yield HistoryRow(date=date, what=RETURNS, players_know=told)
        elif isinstance(event, Aging):
            yield HistoryRow(date=date, what=MAGICAL_AGING, years=event.years, players_know=told)


def _written(row: HistoryRow) -> str:
    text = f"{row.what} {_number(row.date)}"
    if row.until is not None:
        text += f" to {_number(row.until)}"
    if row.years is not None:
        text += f" by {_number(row.years)}"
    return f"{text} (told)" if row.players_know else text


def _number(number: Number) -> str:
    """Write it to within a day, and never later, so that what happened today has happened."""
    return f"{number * 1000 // 1 / 1000:.3f}".rstrip("0").removesuffix(".")
