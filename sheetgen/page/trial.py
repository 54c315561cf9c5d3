"""A game by itself, with no campaign: one character with the working, and the game's own files."""

from pathlib import Path
from typing import Any

import sheetgen
from sheetgen import verbs, workbook
from sheetgen.api.arguments import engine_for, load
from sheetgen.calendar.load import calendar_for
from sheetgen.engine.evaluator import Engine
from sheetgen.language.values import display
from sheetgen.page.forms import field_form
from sheetgen.page.held import Json, Request
from sheetgen.page.person import life_ribbon, score
from sheetgen.page.refusals import beside_its_field, note
from sheetgen.printing import PrintOptions
from sheetgen.printing.figures import shown
from sheetgen.printing.stages import stages_of


def character_form(request: Request, game: str) -> Json:
    """Give what can be said of a character, starting with their age."""
    ruleset = load(game)
    fields = [field_form(ruleset, f) for f in ruleset.having("input") if f.name[0] != "_"]
    for field in fields:
        field["main"] |= field["name"] == "age"
    stages = stages_of(Engine(ruleset))
    return {
        "fields": sorted(fields, key=lambda field: field["name"] != "age"),
        "categories": [{"name": name, "stage": stage} for name, stage in stages.items()],
    }


def try_character(request: Request, game: str, entries: dict[str, str]) -> Json:
    """Work out one character, as `sheetgen show` does."""
    ruleset = load(game)
    labels = [{"name": f.name, "label": f.label} for f in ruleset.having("input", "setting")]
    with beside_its_field(labels):
        worked = sheetgen.show(game, entries)
    engine, inputs = engine_for(ruleset, entries)
    values, fields = worked.values, ruleset.fields
    results = [field for field in ruleset.having("value") if values[field.name] is not None]
    return {
        "category": display(values["category"]),
        "age": display(values["age"]),
        **life_ribbon(engine, {**inputs, "age": values["age"]}),
        "scores": [score(fields[name], values[name], how) for name, how in worked.working.items()],
        "facts": [
            {"label": field.label, "text": shown(values[field.name], field.format)}
            for field in results
            if field.name not in (*worked.working, "category", "problem") and field.name[0] != "_"
        ],
        "problem": display(worked.problem),
    }


def game_workbook(request: Request, game: str, settings: dict[str, str]) -> Json:
    """Make the game's empty workbook, as `sheetgen build` does."""
    ruleset, path = load(game), Path(request.output().path)
    engine, _ = engine_for(ruleset, settings)
    campaign = verbs.start_campaign(
        ruleset, seed=ruleset.name, settings=engine.settings, calendar=calendar_for(ruleset)
    )
    workbook.save(campaign, path, open_at="Start")
    return {"file": str(path), "notes": []}


def game_printout(
    request: Request, game: str, what: str, settings: dict[str, str], **paper: Any
) -> Json:
    options = PrintOptions(progress=request.progress, **paper)
    out = request.output(".html").path
    printed = sheetgen.print_cards(game, out, settings, what=what, options=options, force=True)
    return {"file": str(printed.path), "notes": [note(text) for text in printed.notes]}
