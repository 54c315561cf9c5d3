"""The ways to start a campaign or to change it. Each gives a new workbook."""

from collections.abc import Callable, Container
from dataclasses import asdict
from pathlib import Path
from typing import Any

import sheetgen
from sheetgen import verbs
from sheetgen.api.arguments import load
from sheetgen.api.campaigns.newcomers import campaign_for, split_entries
from sheetgen.api.campaigns.notes import Census
from sheetgen.api.campaigns.saver import Saved, Saver
from sheetgen.page.book import BOOK, Json, Request, Shown
from sheetgen.page.house_rules import ruleset_file
from sheetgen.page.roster import cell_text, main_columns
from sheetgen.players import for_players
from sheetgen.workbook.saved_file import SavedFile
from sheetgen.workbook.sheets.record import RECORD_SHEET
from sheetgen.world.campaign import Campaign
from sheetgen.world.columns import Columns, short_label
from sheetgen.world.view import view_of

_PREVIEWED = 12


def identify(request: Request, path: str) -> Json:
    return {
        "isCampaign": path.lower().endswith(".xlsx") and RECORD_SHEET in SavedFile(Path(path)).parts
    }


def open_book(request: Request, path: str) -> Json:
    opened = request.opened(Path(path))
    return {"file": path, "notes": opened.losses, "lines": [], "name": opened.campaign.name}


def start(
    request: Request,
    game: str,
    seed: str,
    entries: dict[str, str],
    year: str | None = None,
    calendar: str | None = None,
) -> Json:
    """Start a campaign with nobody in it. The entries are its settings."""
    saver, ruleset = Saver(request.output(), request.progress), load(game)
    settings, _ = split_entries(ruleset, entries)
    campaign = campaign_for(
        saver, ruleset, settings, seed=seed, year=year, into=None, calendar=calendar
    )
    return _changed(saver.save(campaign))


def rename_campaign(request: Request, name: str) -> Json:
    return _changed(_apply(request, lambda campaign: verbs.name_campaign(campaign, name)))


def npcs(request: Request, game: str | None = None, **options: Any) -> Json:
    return _changed(sheetgen.npcs(**_joining(request, game), **options))


def import_table(request: Request, game: str | None = None, **options: Any) -> Json:
    known = {} if game else request.opened().campaign.by_id
    saved = sheetgen.import_roster(**_joining(request, game), **options)
    added = _added(saved.campaign, known)
    view = view_of(saved.campaign, ids=added[:_PREVIEWED])
    columns = main_columns(view)
    rows = [[cell_text(view, column, row) for column in columns] for row in view.rows]
    return _changed(saved) | {
        "notes": [*saved.problems, *_notes(saved)],
        "added": len(added),
        "questions": list(map(asdict, saved.questions)),
        "preview": [[short_label(column.label) for column in columns], *rows],
    }


def advance(request: Request, **span: str) -> Json:
    return _changed(sheetgen.advance(BOOK, out=request.output(), progress=request.progress, **span))


def apply(request: Request, id: int, event: str, entries: dict[str, str]) -> Json:
    out, progress = request.output(), request.progress
    return _changed(sheetgen.apply(BOOK, f"#{id}", event, out, entries, progress=progress).saved)


def title(request: Request, id: int, title: str, law: str | None = None) -> Json:
    out, progress = request.output(), request.progress
    bestowed = sheetgen.title(BOOK, title, f"#{id}", out, law=law, progress=progress)
    return _changed(bestowed.saved) | {"id": id, "heirs": bestowed.heirs}


def end_title(request: Request, title: str) -> Json:
    return _changed(_apply(request, lambda campaign: verbs.end_title(campaign, title)))


def rename_title(request: Request, title: str, name: str) -> Json:
    return _changed(_apply(request, lambda campaign: verbs.rename_title(campaign, title, name)))


def edit(request: Request, id: int | None, entries: dict[str, str]) -> Json:
    """Change the person with this ID, or add one if there is none."""
    saver = Saver(request.output(), request.progress)
    before = saver.open(BOOK)
    if id is None:
        after = verbs.add_person(before, entries)
        (id,) = _added(after, before.by_id)
    else:
        after = verbs.edit_person(before, id, entries)
    return _changed(saver.save(after)) | {"id": id}


def remove(request: Request, id: int) -> Json:
    saved = _apply(request, lambda campaign: verbs.remove_person(campaign, id))
    return _changed(saved) | {"id": id}


def update(request: Request, **changes: Any) -> Json:
    updated = sheetgen.update(BOOK, request.output(), progress=request.progress, **changes)
    differences = []
    if updated.differences:
        campaign = updated.saved.campaign
        known = for_players(campaign)
        public = {column.label for column in Columns(known).all}
        plain_to_see = {id for id in known.by_id if not campaign.by_id[id].seems}
        for one in updated.differences:
            is_public = one.label in public and one.id in plain_to_see
            differences.append(asdict(one) | {"secret": not is_public})
    return _changed(updated.saved) | {"differences": differences}


def _apply(request: Request, verb: Callable[[Campaign], Campaign]) -> Saved:
    saver = Saver(request.output(), request.progress)
    return saver.save(verb(saver.open(BOOK)))


def _added(campaign: Campaign, known: Container[int]) -> list[int]:
    """Give the IDs of the GM's new people. In a village, the dice may have added others."""
    return [p.id for p in campaign.people if p.id not in known and not p.came_by_dice]


def _joining(request: Request, game: str | None) -> dict[str, Any]:
    """People start a campaign of that game or, without one, join the open campaign."""
    return {
        "ruleset": game or ruleset_file(request.opened().campaign),
        "into": None if game else BOOK,
        "out": request.output(),
        "progress": request.progress,
    }


def _changed(saved: Saved) -> Json:
    lines = list(map(Shown(saved.campaign).line, saved.chronicle))
    return {"file": str(saved.path), "notes": _notes(saved), "lines": lines}


def _notes(saved: Saved) -> list[str]:
    """The People tab has a census of its own."""
    return [note for note in saved.notes if not isinstance(note, Census)]
