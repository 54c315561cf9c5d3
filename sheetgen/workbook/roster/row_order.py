"""Which row of the Roster each person gets: the people, one thin empty row, then those to come."""

from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import count

from sheetgen.campaign.fields.roster import is_typed
from sheetgen.campaign.households.kin.kindred import comes_in
from sheetgen.campaign.model import Campaign, Character
from sheetgen.workbook.read import Book

SPARE_ROWS, SPARE_ROWS_WHEN_EMPTY = 50, 200
_LEFT_BEHIND = ("id", "fate")  # folded away, so they stay when a GM clears a row


@dataclass
class RowOrder:
    first: int
    rows: dict[int, Character] = field(default_factory=dict)  # notes and spare rows too
    moved: dict[int, int] = field(default_factory=dict)  # from a saved row to its new one
    last_used: int = 0
    last: int = 0  # that has formulas
    last_before: int = 0  # the same in the saved workbook

    @property
    def thin_row(self) -> int | None:
        """Without it, LibreOffice sorts the rows below in with the people."""
        return self.last_used + 1 if self.last_used >= self.first else None


def row_order(
    campaign: Campaign, first: int, book: Book | None = None, commented: Collection[int] = ()
) -> RowOrder:
    """People and notes close up in their order, with newcomers next, and the rolled ahead last."""
    order, entries = RowOrder(first), book.rows.entries if book else {}
    used, spare, below = _saved_rows(book, commented) if book else ([], [], [])
    seats = [(old, entries.get(old, Character({}))) for old in used]
    known = {id(character) for _, character in seats}
    newcomers = [character for character in campaign.characters if id(character) not in known]
    seats += [(spare[n] if n < len(spare) else 0, new) for n, new in enumerate(newcomers)]
    spare = spare[len(newcomers) :]
    comings = {
        id(c): year for c in campaign.characters if (year := comes_in(campaign, c)) is not None
    }
    seats.sort(key=lambda seat: (id(seat[1]) in comings, comings.get(id(seat[1]), 0)))
    order.last_used = first + len(seats) - len(comings) - 1
    numbers = (number for number in count(first) if number != order.thin_row)
    for (old, character), number in zip(seats, numbers, strict=False):
        order.rows[number], order.moved[old], character.row = character, number, number

    wanted = SPARE_ROWS if campaign.characters else SPARE_ROWS_WHEN_EMPTY
    filled = {old for old in spare if book and book.rows.kept[old].cells}
    plain = [old for old in spare if old not in filled][: max(wanted - len(filled), 0)]
    spare = [*sorted({*filled, *plain}), *[0] * (wanted - len(filled) - len(plain))]
    hidden = [campaign.spare_row(entries[old].inputs if old in entries else {}) for old in spare]
    for old, inputs, number in zip(spare, hidden, numbers, strict=False):
        order.rows[number], order.moved[old], order.last = Character(inputs), number, number

    if book:
        order.last_before = max([book.layout.header_row, *used, *_live_rows(book)])
        held = [old for old in below if old in entries or old in commented]
        shift = max(order.last + 1 - min(held, default=order.last + 1), 0)
        order.moved |= {old: old + shift for old in below if old + shift > order.last}
    order.moved.pop(0, None)
    return order


def _live_rows(book: Book) -> list[int]:
    return [number for number, row in book.rows.kept.items() if row.is_live]


def _saved_rows(book: Book, commented: Collection[int]) -> tuple[list[int], list[int], list[int]]:
    """Those in use, the spare ones, and those below all of them."""
    rows, staying = book.rows, set(map(id, book.campaign.characters))
    gone = {id(character) for character in book.placed} - staying
    typed = {
        number
        for number, character in rows.entries.items()
        if any(
            n[0] != "_" and n not in _LEFT_BEHIND and is_typed(v)
            for n, v in character.inputs.items()
        )
    }
    end = max([book.layout.header_row, *typed, *_live_rows(book)])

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
    for number in sorted({*rows.kept, *(n for n in commented if n > book.layout.header_row)}):
        if number > end:
            below.append(number)
        elif id(rows.entries.get(number)) in gone:
            continue
        elif number in typed or holds_a_note(number):
            used.append(number)
        elif rows.kept[number].is_live:
            spare.append(number)
    return used, spare, below
