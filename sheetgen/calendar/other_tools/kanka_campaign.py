"""The calendars in Kanka's export of a whole campaign: a zip, or the folder that it unpacks to."""

import json
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from sheetgen.errors import SheetgenError
from sheetgen.files import read_bytes, reading

_ZIP_BYTES = 20_000_000_000  # it holds the campaign's pictures too, which are never unpacked
_CALENDAR = re.compile(r"(?:^|/)calendars/(?!\._)[^/]*\.json$")  # macOS adds the "._" files


def is_campaign(path: Path) -> bool:
    return path.suffix.lower() == ".zip" or path.is_dir()


def calendars_in(path: Path, most_bytes: int) -> list[Any]:
    """Give the calendars that have months. Kanka lets an entry be one in name only."""
    found = []
    for name, content in (_in_folder if path.is_dir() else _in_zip)(path, most_bytes):
        try:
            data = json.loads(content)
        except (ValueError, RecursionError) as error:
            raise SheetgenError(f"{path}: {name} is not JSON. Export it again.") from error
        if isinstance(data, dict) and data.get("months") not in (None, "", "[]", []):
            found.append(data)
    if not found:
        raise SheetgenError(
            f"{path} is no Kanka campaign with a calendar that has months. Export the campaign "
            "as JSON, not Markdown, or give the calendar's own file."
        )
    return found


def _in_folder(path: Path, most_bytes: int) -> Iterator[tuple[str, bytes]]:
    for file in sorted(path.glob("calendars/*.json")):
        if _CALENDAR.search(name := file.relative_to(path).as_posix()):
            yield name, read_bytes(file, most_bytes)


def _in_zip(path: Path, most_bytes: int) -> Iterator[tuple[str, bytes]]:
    try:
        with reading(path, _ZIP_BYTES), ZipFile(path) as archive:
            members = [each for each in archive.infolist() if _CALENDAR.search(each.filename)]
            if sum(member.file_size for member in members) > most_bytes:
                raise SheetgenError(
                    f"{path}: its calendars are larger than the limit of {most_bytes // 1000:,} "
                    "kB. Unpack it, and give the one that you want."
                )
            for member in members:
                with archive.open(member) as file:
                    yield member.filename, file.read(member.file_size)
    except (BadZipFile, EOFError, RuntimeError, ValueError, zlib.error) as error:
        raise SheetgenError(
            f"{path} is not a zip, or it is damaged or has a password. Download it again."
        ) from error
