"""Actors that Foundry VTT has exported. Where each game system keeps what is in shapes.yaml."""

import re
from collections.abc import Mapping
from typing import Any

from sheetgen.errors import SheetgenError, some_of
from sheetgen.importer.files.decoding import Note
from sheetgen.importer.files.grids import TextGrid
from sheetgen.importer.files.other_formats import has_shape, shapes, value_at
from sheetgen.importer.files.records import KeyedText, Record, records_grid

Json = dict[str, Any]

_ITEM = "item: "
_WHOLE = re.compile(r"[-+]?\d{1,9}", re.ASCII)
_DOCUMENT_ID = re.compile(r"(?=.*[a-z][A-Z\d])[A-Za-z\d]{16}")


def is_actor(data: Any) -> bool:
    return has_shape(data, shapes()["foundry"]["actor"]) and isinstance(data["items"], list)


def actors_grid(name: str, actors: Mapping[str, Json], note: Note) -> TextGrid:
    """Give a row for each actor who is a person. The keys of `actors` say where each stands."""
    records, others = [], []
    for label, actor in actors.items():
        actor = {"system": actor.get("data"), **actor}
        system = _system_of(actor, f"{name}, {label}")
        if actor["type"] not in shapes()["foundry"]["people"]:
            others.append(f"{actor.get('name')} ({actor['type']})")
            continue
        records.append(Record(label, _details(actor, system) | _scores(actor, system)))
        if "note" in system:
            note(system["note"])
    if not records:
        raise SheetgenError(f"{name} has no character or NPC, but only {some_of(others)}.")
    if others:
        note(f"Left out, as actors who are not people: {some_of(others)}.")
    return records_grid(name, records)


def _system_of(actor: Json, place: str) -> Json:
    foundry = shapes()["foundry"]
    systems: dict[str, Json] = foundry["systems"]
    named = _first_text(actor, foundry["system_named_at"])
    if named in systems:
        return systems[named]
    for system in systems.values():
        if not named and has_shape(actor, system["has"]):
            return system
    raise SheetgenError(
        f"{place} is a Foundry actor for {named or 'another game system'}, and only those for "
        f"{', '.join(sorted(systems))} are read. {shapes()['way_out']}"
    )


def _details(actor: Json, system: Json) -> KeyedText:
    cells = {"Name": _text(actor.get("name"))}
    for header, paths in system["columns"].items():
        text = _first_text(actor, paths)
        if text and text.casefold() not in shapes()["foundry"]["says_nothing"]:
            cells[header] = text
    if race := system.get("races", {}).get(cells.get("Heritage")):
        cells["Race"] = race
    if _is_marked_dead(actor):
        cells["Status"] = "Dead"
    return cells


def _scores(actor: Json, system: Json) -> KeyedText:
    prefix = ""
    if rule := system.get("scores_are_adult"):
        prefix = "" if _text(value_at(actor, rule["at"])) in ("", rule["unless"]) else "Adult "
    cells = {}
    for score, path in system.get("scores", {}).items():
        stored = _text(value_at(actor, path)).removesuffix(".0")
        if _WHOLE.fullmatch(stored):
            stored = str(int(stored) + _added_to(score, actor, system))
        if stored:
            cells[prefix + score] = stored
    return cells


def _added_to(score: str, actor: Json, system: Json) -> int:
    """Add up the plain numbers by which an item, such as the race, changes a score."""
    if not (rule := system.get("score_changes")):
        return 0
    total = 0
    for item in _items(actor, rule["item"]):
        for change in _objects(value_at(item, rule["at"])):
            amount = _text(change.get(rule["adds"]))
            if score.lower() in map(change.get, rule["score"]) and _WHOLE.fullmatch(amount):
                total += int(amount)
    return total


def _is_marked_dead(actor: Json) -> bool:
    """Tell whether their token has the skull on it."""
    effects = (effect for effect in _objects(actor.get("effects")) if not effect.get("disabled"))
    statuses = (_first_text(effect, ["statuses", "flags.core.statusId"]) for effect in effects)
    return any("dead" in listed.split(", ") for listed in statuses)


def _first_text(data: Json, paths: list[str]) -> str:
    for path in paths:
        if path.startswith(_ITEM):
            text = " / ".join(_text(i.get("name")) for i in _items(data, path.removeprefix(_ITEM)))
        else:
            text = _text(value_at(data, path))
        # Where a race is an item, the actor holds only that item's ID.
        if text and not _DOCUMENT_ID.fullmatch(text):
            return text
    return ""


def _items(actor: Json, type: str) -> list[Json]:
    items = (item for item in _objects(actor["items"]) if item.get("type") == type)
    return [{"system": item.get("data"), **item} for item in items]


def _objects(value: Any) -> list[Json]:
    """Give the objects in a collection, which Foundry stores as an array or by ID."""
    listed = list(value.values()) if isinstance(value, dict) else value
    return (
        [entry for entry in listed if isinstance(entry, dict)] if isinstance(listed, list) else []
    )


def _text(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(entry for entry in value if isinstance(entry, str))
    return value.strip() if isinstance(value, str) else ""
