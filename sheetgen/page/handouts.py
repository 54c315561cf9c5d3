"""Files to download and pages to print."""

from pathlib import Path
from typing import Any

import sheetgen
from sheetgen import printing
from sheetgen.page.book import BOOK, Json, Opened, Request
from sheetgen.players import for_players, out_of_sight_notes
from sheetgen.printing import PrintOptions
from sheetgen.world.campaign import Campaign
from sheetgen.world.view import view_of


def export(request: Request, ending: str, players: bool, include: list[str]) -> Json:
    out = request.output(ending, players=players, include=include)
    saved = sheetgen.export(BOOK, out, progress=request.progress)
    return {"file": str(saved.path), "notes": saved.notes}


def printout(
    request: Request,
    what: str,
    who: list[int],
    gm: bool,
    include: list[str],
    since: str | None = None,
    **paper: Any,
) -> Json:
    """Print to HTML. People come from the workbook as last loaded, which keeps previews quick."""
    path = Path(request.output(".html").path)
    options = PrintOptions(progress=request.progress, **paper)
    # What was typed over a result has been told as the workbook was opened.
    anyway: dict[str, Any] = {"options": options, "force": True, "allow_loss": True}
    if what == "characters":
        campaign, wanted = _known(request.opened(), gm, include), set(who)
        view = view_of(campaign, ids=[id for id in campaign.by_id if id in wanted], include=include)
        notes = printing.print_characters(campaign, view, path, options)
    elif what == "roster":
        campaign = _known(request.opened(), gm, include)
        view = view_of(campaign, include=include)
        notes = printing.print_table(view, path, options, campaign.ruleset.theme)
    elif what == "chronicle":
        notes = sheetgen.chronicle(BOOK, path, since=since, gm=gm, **anyway).notes
    elif what == "birthdays":
        notes = sheetgen.birthdays(BOOK, out=path, players=not gm, **anyway).notes
    elif what == "trees":
        one = f"#{who[0]}" if who else None
        notes = sheetgen.tree(BOOK, path, one, gm=gm, **anyway).notes
    else:
        notes = sheetgen.print_cards(BOOK, path, what=what, **anyway).notes
    if what in ("characters", "roster") and not gm:
        notes += out_of_sight_notes(request.opened().campaign)
    return {"file": str(path), "notes": notes}


def _known(opened: Opened, gm: bool, include: list[str]) -> Campaign:
    """Give the campaign as the reader knows it, with these columns of the GM's."""
    if not include:
        return opened.shown(secrets=gm).campaign
    if gm:
        return opened.with_own_formulas
    return for_players(opened.with_own_formulas, include)
