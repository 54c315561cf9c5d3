"""A workbook's people in another format."""

from sheetgen.api.arguments import PathLike
from sheetgen.api.campaigns.saver import Output, Saved, Saver
from sheetgen.world.campaign import Progress


def export(book: PathLike, out: Output | PathLike, *, progress: Progress | None = None) -> Saved:
    """Write a workbook's people, as it now shows them, in another format or for players."""
    saver = Saver(out, progress)
    return saver.save(saver.open(book, to_change=False))
