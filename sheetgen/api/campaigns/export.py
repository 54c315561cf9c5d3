"""A workbook's people in another format."""

from sheetgen.api.arguments import PathLike
from sheetgen.api.campaigns.saver import App, Output, Saved, Saver
from sheetgen.api.choosing import Choice, Who
from sheetgen.api.opening import Book
from sheetgen.ruleset.entries import Entries
from sheetgen.world.campaign import Progress


def export(
    book: Book,
    out: Output | PathLike,
    entries: Entries | None = None,
    *,
    who: Who = None,
    app: App | None = None,
    progress: Progress | None = None,
) -> Saved:
    """Write a workbook's people, as it now shows them, in another format or for players.

    With `who` or `entries`, it writes only those people. With `app`, it writes a folder of notes
    for "obsidian", or a journal for "foundry".
    """
    saver = Saver(out, progress, Choice.of(who, entries), app)
    return saver.save(saver.open(book, to_change=False))
