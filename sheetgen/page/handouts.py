"""Files to download and pages to print."""

from pathlib import Path
from typing import Any

import sheetgen
from sheetgen import printing
from sheetgen.campaign.view import out_of_sight_notes, view_of
from sheetgen.page.book import BOOK, Json, Request
from sheetgen.printing import PrintOptions
from sheetgen.workbook.read import work_out_own_formulas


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
    """People are printed from the workbook as it was last read, which keeps previews quick."""
    path = Path(request.output(".html").path)
    options = PrintOptions(progress=request.progress, **paper)
    campaign = request.opened().campaign
    if include:
        work_out_own_formulas(request.opened().book)
    # What was typed over a result has been told as the workbook was opened.
    anyway: dict[str, Any] = {"options": options, "force": True, "allow_loss": True}
    if what == "characters":
        wanted = set(who)
        chosen = [one for one in campaign.characters if one.inputs["id"] in wanted]
        view = view_of(campaign, for_gm=gm, include=include, characters=chosen)
        notes = printing.print_characters(campaign, view, path, options)
    elif what == "roster":
        view = view_of(campaign, for_gm=gm, include=include)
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
        notes += out_of_sight_notes(campaign)
    return {"file": str(path), "notes": notes}
