"""Spreadsheet files are zips, which can unpack to far more than they take on disk."""

from pathlib import Path
from zipfile import BadZipFile, ZipFile

from sheetgen.errors import SheetgenError


def refuse_oversized_archive(path: Path, most_bytes: int) -> None:
    """A file that is no zip passes: whoever reads it next can say best what is wrong."""
    try:
        with ZipFile(path) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
    except (BadZipFile, NotImplementedError, OSError, ValueError):
        return
    if unpacked > most_bytes:
        raise SheetgenError(
            f"{path} unpacks to more than the limit of {most_bytes // 1000:,} kB. "
            "Delete the sheets and pictures that you don't need, or split it."
        )
