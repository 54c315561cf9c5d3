"""Which row of the Roster each person gets: the people, one thin empty row, then those to come."""

from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import count

from sheetgen.language.values import Number
from sheetgen.workbook.fields.dated_ruleset import is_typed
from sheetgen.workbook.limits import SPARE_ROWS, SPARE_ROWS_WHEN_EMPTY
from sheetgen.workbook.roster.saved_rows import SavedRoster
from sheetgen.workbook.rows.campaign_rows import CampaignRows, PersonRow
from sheetgen.workbook.rows.saved_kin import saved_kin_in

_LEFT_BEHIND = ("id", "fate")  # folded away, so they stay when a GM clears a row


@dataclass
class RowOrder:
    first: int
    rows: dict[int, PersonRow] = field(default_factory=dict)  # notes and spare rows too
    moved: dict[int, int] = field(default_factory=dict)  # from a saved row to its new one
    last_used: int = 0
    last: int = 0  # that has formulas
    last_before: int = 0  # the same in the saved workbook

    @property
    def thin_row(self) -> int | None:
        """Without it, LibreOffice sorts the rows below in with the people."""
        return self.last_used + 1 if self.last_used >= self.first else None


def row_order(
    campaign: CampaignRows,
    first: int,
    saved: SavedRoster | None = None,
    commented: Collection[int] = (),
) -> RowOrder:
    """People and notes close up in their order, with newcomers next, and the rolled ahead last."""
    order, entries = RowOrder(first), saved.rows.entries if saved else {}
    used, spare, below = _saved_rows(campaign, saved, commented) if saved else ([], [], [])
    seats = [(old, entries.get(old, PersonRow({}))) for old in used]
    known = {id(character) for _, character in seats}
    newcomers = [character for character in campaign.characters if id(character) not in known]
    seats += [(spare[n] if n < len(spare) else 0, new) for n, new in enumerate(newcomers)]
    spare = spare[len(newcomers) :]
    comings = {
        id(c): year for c in campaign.characters if (year := _comes_in(campaign, c)) is not None
    }
    seats.sort(key=lambda seat: (id(seat[1]) in comings, comings.get(id(seat[1]), 0)))
    order.last_used = first + len(seats) - len(comings) - 1
    numbers = (number for number in count(first) if number != order.thin_row)
    for (old, character), number in zip(seats, numbers, strict=False):
        order.rows[number], order.moved[old], character.row = character, number, number

    wanted = SPARE_ROWS if campaign.characters else SPARE_ROWS_WHEN_EMPTY
    filled = {old for old in spare if saved and saved.rows.kept[old].cells}
    plain = [old for old in spare if old not in filled][: max(wanted - len(filled), 0)]
    spare = [*sorted({*filled, *plain}), *[0] * (wanted - len(filled) - len(plain))]
    hidden = [campaign.spare_row(entries[old].inputs if old in entries else {}) for old in spare]
    for old, inputs, number in zip(spare, hidden, numbers, strict=False):
        order.rows[number], order.moved[old], order.last = PersonRow(inputs), number, number

    if saved:
        order.last_before = max([saved.layout.header_row, *used, *_live_rows(saved)])
        held = [old for old in below if old in entries or old in commented]
        shift = max(order.last + 1 - min(held, default=order.last + 1), 0)
        order.moved |= {old: old + shift for old in below if old + shift > order.last}
    order.moved.pop(0, None)
    return order


def _comes_in(campaign: CampaignRows, row: PersonRow) -> Number | None:
    """Give the year of the birth or arrival of someone who is only rolled ahead, or called off."""
    record, recorded_to = saved_kin_in(row), campaign.stored.recorded_to
    if not record or record.origin.came is None or recorded_to is None:
        return None
    return record.origin.came if record.origin.came > recorded_to or record.origin.is_off else None


def _live_rows(saved: SavedRoster) -> list[int]:
    return [number for number, row in saved.rows.kept.items() if row.is_live]


def _saved_rows(
    campaign: CampaignRows, saved: SavedRoster, commented: Collection[int]
) -> tuple[list[int], list[int], list[int]]:
    """Those in use, the spare ones, and those below all of them."""
    rows, staying = saved.rows, set(map(id, campaign.characters))
    gone = {id(character) for character in saved.placed} - staying
    typed = {
        number
        for number, character in rows.entries.items()
        if any(
            n[0] != "_" and n not in _LEFT_BEHIND and is_typed(v)
            for n, v in character.inputs.items()
        )
    }
    end = max([saved.layout.header_row, *typed, *_live_rows(saved)])

    def holds_a_note(number: int) -> bool:
        """What a formula of the GM's shows in a spare row does not make it any less spare."""
        row = rows.kept.get(number)
        return number in commented or any(
            not cell.is_empty
            and not (row and row.is_live and cell.formula)
            and not any(span.holds(number, column) and row and row.is_live for span in rows.arrays)
            for column, cell in (row.cells.items() if row else ())
        )

    used, spare, below = [], [], []
    for number in sorted({*rows.kept, *(n for n in commented if n > saved.layout.header_row)}):
        if number > end:
            below.append(number)
        elif id(rows.entries.get(number)) in gone:
            continue
        elif number in typed or holds_a_note(number):
            used.append(number)
        elif rows.kept[number].is_live:
            spare.append(number)
    return used, spare, below
