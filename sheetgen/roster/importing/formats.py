"""Opening a GM's file with the reader for its format."""

from io import StringIO
from math import inf
from pathlib import Path

from sheetgen.errors import SheetgenError
from sheetgen.files import read_bytes
from sheetgen.roster import limits
from sheetgen.roster.importing.delimited import delimited_grid
from sheetgen.roster.importing.grids import Grid
from sheetgen.roster.importing.markdown import markdown_grids

MARKDOWN = (".md", ".markdown")
SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".ods")
DELIMITED = (".csv", ".tsv", ".tab", ".txt", "")
# Given every code page to choose from, a few short names are too little: Muñoz becomes Muńoz.
_ENCODINGS = ["utf_8", "utf_16", "cp1252", "cp1251"]
_SAVE_AS_UTF_8 = 'save it as "CSV UTF-8" or as .xlsx'


def read_grids(path: Path, notes: list[str]) -> list[Grid]:
    suffix = path.suffix.lower()
    if suffix in SPREADSHEETS:
        from sheetgen.roster.importing.spreadsheets import spreadsheet_grids

        return spreadsheet_grids(path, read_bytes(path, limits.TABLE_BYTES), notes)
    if suffix in MARKDOWN:
        return markdown_grids(str(path), read_text(path, notes))
    if suffix in DELIMITED:
        return [delimited_grid(str(path), read_text(path, notes))]
    raise SheetgenError(
        f"{path}: a table cannot be read from a {suffix} file. "
        "Save it as .csv, .tsv, .xlsx, .xls, .ods or .md."
    )


def read_text(path: Path, notes: list[str]) -> str:
    """With every kind of line end as a line feed."""
    from charset_normalizer import from_bytes

    content = read_bytes(path, limits.TABLE_BYTES)
    readings = from_bytes(content, cp_isolation=_ENCODINGS, threshold=inf)
    # Valid UTF-8 is never chance, however odd its emoji and names look.
    decoded = min(readings, key=lambda reading: "utf" not in reading.encoding, default=None)
    if decoded is None:
        raise SheetgenError(f"{path} is not text that can be read. Open it, and {_SAVE_AS_UTF_8}.")
    if "utf" not in decoded.encoding:
        notes.append(
            f"{path} does not say what alphabet it is in, and was read as "
            f"Windows-{decoded.encoding.removeprefix('cp')}. "
            f"If a name looks wrong, {_SAVE_AS_UTF_8}."
        )
    return StringIO(str(decoded), newline=None).read()
