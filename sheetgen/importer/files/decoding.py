"""A file's bytes as text. Every reader of text gets it here."""

from collections.abc import Callable
from io import StringIO
from pathlib import Path

from sheetgen.errors import SheetgenError
from sheetgen.files import read_bytes
from sheetgen.world import limits

Note = Callable[[str], None]

# Given every code page to choose from, a few short names are too little: Muñoz becomes Muńoz.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1251"]


def read_text(path: Path, note: Note = lambda _: None) -> str:
    """Read a text file, with every kind of line end as a line feed."""
    import chardet

    content = read_bytes(path, limits.TABLE_BYTES)
    if not content:
        return ""
    guess = chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=limits.TABLE_BYTES)
    encoding = str(guess["encoding"])
    way_out = 'save it as "CSV UTF-8" or as .xlsx'
    if path.suffix.lower() not in (".csv", ".tsv", ".tab"):
        way_out = "save it as UTF-8"
    try:
        text = content.decode(encoding)
    except (LookupError, UnicodeError) as error:
        raise SheetgenError(
            f"{path} is not text that can be read. Open it, and {way_out}."
        ) from error
    if encoding.startswith("Windows") and not text.isascii():
        note(
            f"{path} does not say what alphabet it is in, and was read as {encoding}. "
            f"If a name looks wrong, {way_out}."
        )
    return StringIO(text, newline=None).read()
