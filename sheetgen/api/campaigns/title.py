"""Giving, ending or renaming a title, which passes from one holder to the next."""

from dataclasses import dataclass

from sheetgen import verbs
from sheetgen.api.arguments import PathLike
from sheetgen.api.campaigns.saver import Output, Saved, Saver
from sheetgen.errors import SheetgenError
from sheetgen.verbs.titles import find_title, law_of
from sheetgen.world.campaign import Campaign, Progress
from sheetgen.world.reigns import holder_in


@dataclass(frozen=True)
class Bestowed:
    saved: Saved
    title: str
    law: str
    holder: str  # empty if nobody holds it
    heirs: list[str]  # the names of those in line today, first to last


def title(
    book: PathLike,
    title: str,
    who: int | str | None = None,
    out: Output | PathLike | None = None,
    *,
    law: str | None = None,
    end: bool = False,
    rename: str | None = None,
    progress: Progress | None = None,
) -> Bestowed:
    """Name a title's holder from the campaign year on. A new title's law is eldest.

    Without `who`, either `end` the title from today on, or `rename` it in all of its past too.
    """
    if out is None:
        raise TypeError("title() needs `out`, the file to write.")
    if [who is not None, end, rename is not None].count(True) != 1:
        raise SheetgenError(
            "Say either who gets the title, or that it ends, or what its new name is.",
            remedy="Give one of WHO, --end and --rename.",
        )
    if law is not None and who is None:
        raise SheetgenError("A law comes with a holder.", remedy="Give WHO, or leave out --law.")
    saver = Saver(out, progress)
    campaign = saver.open(book)
    if end:
        name = find_title(campaign, title)
        saved = saver.save(verbs.end_title(campaign, name))
        return Bestowed(saved, name, law_of(campaign, name), "", [])
    if rename is not None:
        return _save(saver, verbs.rename_title(campaign, title, rename), rename)
    return _save(saver, verbs.bestow_title(campaign, title, str(who), law), title)


def _save(saver: Saver, campaign: Campaign, title: str) -> Bestowed:
    """Save the campaign, and tell how the title stands today."""
    name = find_title(campaign, title)
    holder, heirs = "", []
    id = holder_in(campaign.reigns[name], campaign.today)
    if id is not None and id in campaign.by_id:
        holder = campaign.by_id[id].name
        heirs = [campaign.by_id[heir].name for heir in verbs.heirs_to(campaign, name)]
    return Bestowed(saver.save(campaign), name, law_of(campaign, name), holder, heirs)
