"""A disaster or a note, as a row of a workbook's History."""

from sheetgen import verbs
from sheetgen.api.arguments import PathLike
from sheetgen.api.campaigns.saver import Output, Saved, Saver
from sheetgen.errors import SheetgenError
from sheetgen.language.values import parse_number
from sheetgen.ruleset.entries import Entries
from sheetgen.verbs.history import When
from sheetgen.world.campaign import Progress


def disaster(
    book: PathLike,
    name: str,
    out: Output | PathLike,
    entries: Entries | None = None,
    *,
    kills: float | str,
    on: When = None,
    progress: Progress | None = None,
) -> Saved:
    """Let a disaster kill so many in a hundred. `entries` may give a sex, an age and a place."""
    percent = parse_number(str(kills).strip().removesuffix("%").strip())
    if percent is None or not 0 <= percent <= 100:
        raise SheetgenError(f'"{kills}" is not a share to kill. Give a percentage from 0 to 100.')
    saver = Saver(out, progress)
    return saver.save(verbs.add_disaster(saver.open(book), name, percent, entries, on=on))


def note(
    book: PathLike,
    text: str,
    out: Output | PathLike,
    *,
    on: When = None,
    tell: bool = False,
    progress: Progress | None = None,
) -> Saved:
    """Add a line in your own words to the chronicle. With `tell`, players get it too."""
    saver = Saver(out, progress)
    return saver.save(verbs.add_note(saver.open(book), text, on=on, tell=tell))
