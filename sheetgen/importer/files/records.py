"""People who each have keys of their own, as in notes and JSON, put into one grid."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from sheetgen.errors import SheetgenError
from sheetgen.importer.files.grids import Source, TextGrid, grid_of
from sheetgen.world import limits

KeyedText = dict[str, str]


class Record(NamedTuple):
    label: str  # what the GM would call it, such as "entry 3"
    cells: KeyedText
    section: str = ""  # the folder, heading or array that it stands in
    link: str = ""  # what its kin write to link to it: a note's path, or an ID


def records_grid(name: str, records: Sequence[Record], *, is_notes: bool = False) -> TextGrid:
    """Make a grid whose first row is the keys."""
    keys = list(dict.fromkeys(chain.from_iterable(record.cells for record in records)))
    if len(keys) > limits.TABLE_COLUMNS:
        raise SheetgenError(
            f"{name}: its people have {len(keys):,} different fields, and a table can have "
            f"{limits.TABLE_COLUMNS:,} columns at most. Import fewer of them at a time."
        )
    rows = ([record.cells.get(key, "") for key in keys] for record in records)
    source = Source(
        name,
        is_notes=is_notes,
        records=["the fields", *(record.label for record in records)],
        sections={number: record.section for number, record in enumerate(records, 1)},
        links={number: record.link for number, record in enumerate(records, 1) if record.link},
    )
    return grid_of(source, enumerate(chain([keys], rows)))
