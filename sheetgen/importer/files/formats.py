"""Opening a GM's file with the reader for its format."""

from collections.abc import Callable
from importlib.util import find_spec
from io import StringIO
from pathlib import Path

from sheetgen.calendar import Calendar
from sheetgen.errors import SheetgenError, some_of
from sheetgen.files import read_bytes
from sheetgen.importer.files.delimited import delimited_grid
from sheetgen.importer.files.grids import KindOf, TextGrid
from sheetgen.importer.files.markdown import list_grid, markdown_grids
from sheetgen.importer.files.records import json_grids, notes_in, person_in, records_grid
from sheetgen.world import limits

MARKDOWN = (".md", ".markdown")
SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".ods")
DELIMITED = (".csv", ".tsv", ".tab", ".txt", "")
# Given every code page to choose from, a few short names are too little: Muñoz becomes Muńoz.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1251"]
_SAVE_AS_UTF_8 = 'save it as "CSV UTF-8" or as .xlsx'


Note = Callable[[str], None]


def read_grids(
    path: Path,
    note: Note = lambda _: None,
    kind_of: KindOf = lambda _: "",
    calendar: Calendar | None = None,
) -> list[TextGrid]:
    name, suffix = str(path), path.suffix.lower()
    if path.is_dir():
        return [_folder_grid(path, note, kind_of)]
    if suffix in SPREADSHEETS:
        return _spreadsheet_grids(path, note)
    if suffix in MARKDOWN:
        if grids := markdown_grids(name, text := read_text(path, note)):
            return grids
        person = person_in(path, text, kind_of)
        return [records_grid(name, {"the note": person}) if person else list_grid(name, text)]
    if suffix == ".json":
        return json_grids(name, read_text(path, note), kind_of)
    if suffix == ".ged":
        return [_gedcom_grid(name, read_bytes(path, limits.TABLE_BYTES), calendar)]
    if suffix in DELIMITED:
        return [delimited_grid(name, read_text(path, note))]
    raise SheetgenError(
        f"{path}: a table cannot be read from a {suffix} file. "
        "Save it as .csv, .tsv, .xlsx, .ods, .json, .md or .ged."
    )


def _spreadsheet_grids(path: Path, note: Note) -> list[TextGrid]:
    if not find_spec("python_calamine"):
        raise SheetgenError(
            f"{path}: reading a spreadsheet needs python-calamine, which is not made for "
            'Python 3.15 on Windows for Arm. Save the table as "CSV UTF-8", with Yes in a Hidden '
            "column for any hidden row. Or install sheetgen with Python 3.14."
        )
    from sheetgen.importer.files.spreadsheets import spreadsheet_grids

    return spreadsheet_grids(path, read_bytes(path, limits.TABLE_BYTES), note)


def _gedcom_grid(name: str, content: bytes, calendar: Calendar | None) -> TextGrid:
    from sheetgen.importer.files.gedcom import read_gedcom

    people = {
        f"person {number}": {"Number in file" if h == "ID" else h: v for h, v in row.items() if v}
        for number, row in enumerate(read_gedcom(content, name, calendar), 1)
    }
    return records_grid(name, people)


def _folder_grid(folder: Path, note: Note, kind_of: KindOf) -> TextGrid:
    found = {
        path.relative_to(folder).as_posix(): person_in(path, read_text(path, note), kind_of)
        for path in notes_in(folder)
    }
    if not (people := {name: person for name, person in found.items() if person}):
        raise SheetgenError(
            f'{folder} has no note about a person. Give each a line such as "Age: 30".'
        )
    if others := [name for name in found if name not in people]:
        note(f"Left out, as notes about no person: {some_of(others)}.")
    return records_grid(str(folder), people, (Path(name).parent.name for name in people))


def read_text(path: Path, note: Note = lambda _: None) -> str:
    """With every kind of line end as a line feed."""
    import chardet

    content = read_bytes(path, limits.TABLE_BYTES)
    if not content:
        return ""
    guess = chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=limits.TABLE_BYTES)
    encoding = str(guess["encoding"])
    try:
        text = content.decode(encoding)
    except (LookupError, UnicodeError) as error:
        raise SheetgenError(
            f"{path} is not text that can be read. Open it, and {_SAVE_AS_UTF_8}."
        ) from error
    if encoding.startswith("Windows") and not text.isascii():
        note(
            f"{path} does not say what alphabet it is in, and was read as {encoding}. "
            f"If a name looks wrong, {_SAVE_AS_UTF_8}."
        )
    return StringIO(text, newline=None).read()
