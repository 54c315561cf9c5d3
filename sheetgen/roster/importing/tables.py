"""Finding the tables in a grid: the header row, and the rows under it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import zip_longest

from sheetgen.errors import SheetgenError
from sheetgen.roster.importing.grids import Grid, Row, Source
from sheetgen.roster.importing.text import unmarked

_MOST_TITLE_ROWS = 50
_MOST_ROWS_NAMED = 5
_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


@dataclass(frozen=True)
class Table:
    source: Source
    titles: list[Row]  # what stands above the header
    header: Row
    rows: list[Row]

    @property
    def place(self) -> str:
        return self.source.at(self.header.number)

    def headers(self) -> dict[int, str]:
        """A different one for each column in use, by index."""
        headers: dict[int, str] = {}
        taken: set[str] = set()
        for index, written in enumerate(self.header.cells):
            if not written and not any(row.cell(index) for row in self.rows):
                continue
            header = first = unmarked(written) or f"Column {_letters(index)}"
            copies = 1
            while header.casefold() in taken:
                copies += 1
                header = f"{first} ({copies})"
            taken.add(header.casefold())
            headers[index] = header
        return headers

    def refuse_overlong_rows(self) -> None:
        """A separator inside a cell shifts all after it, and nothing says which cell it was."""
        width = len(self.header.cells)
        if overlong := [row for row in self.rows if any(row.cells[width:])]:
            raise SheetgenError(
                *(
                    f"{self.source.at(row.number)} has {len(row.cells)} cells, but the header has "
                    f"{width}."
                    for row in overlong[:_MOST_ROWS_NAMED]
                ),
                'Put quotation marks round a cell that holds the separator, like "smith, retired" '
                "(in Markdown, write \\|), or give every column a header.",
            )


def tables_in(grid: Grid, is_known: Callable[[str], bool]) -> Iterator[Table]:
    """The header is the early row with the most known words. It may come again further down."""
    rows = grid.rows
    if not rows:
        return
    known = [
        {index for index, cell in enumerate(row.cells) if cell and is_known(cell)}
        for row in rows[:_MOST_TITLE_ROWS]
    ]
    # An earlier table must not pass for titles because a later one has more columns.
    top = max(range(len(known)), key=lambda index: min(len(known[index]), 2))
    if not known[top]:
        top = max(range(len(known)), key=lambda index: sum(map(bool, rows[index].cells)))
    titles, header, below = rows[:top], rows[top], top + 1
    for upper in (top - 1, top):
        if 0 <= upper < len(known) - 1 and known[upper] and known[upper + 1]:
            lower = rows[upper + 1]
            if all(lower.cell(index) in ("", rows[upper].cells[index]) for index in known[upper]):
                titles, header, below = rows[:upper], _joined(rows[upper], lower), upper + 2
                break
    header_words = {cell.casefold() for cell in header.cells if cell}
    body: list[Row] = []
    for row in rows[below:]:
        repeated = header_words.intersection(map(str.casefold, row.cells))
        if sum(map(is_known, repeated)) >= 2:
            yield Table(grid.source, titles, header, body)
            titles, header, body = [], row, []
        else:
            body.append(row)
    yield Table(grid.source, titles, header, body)


def _joined(upper: Row, lower: Row) -> Row:
    """A header in two rows, where "Scores" stands over each score's name."""
    pairs = zip_longest(upper.cells, lower.cells, fillvalue="")
    return Row(lower.number, [under or over for over, under in pairs])


def _letters(index: int) -> str:
    before, last = divmod(index, len(_LETTERS))
    return (_letters(before - 1) if before else "") + _LETTERS[last]
