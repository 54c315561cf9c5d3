"""The people in a JSON file."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sheetgen.errors import SheetgenError
from sheetgen.importer.files.decoding import Note
from sheetgen.importer.files.foundry import actors_grid, is_actor
from sheetgen.importer.files.grids import KindOf, TextGrid
from sheetgen.importer.files.other_formats import refuse_other_json
from sheetgen.importer.files.records import Record, records_grid
from sheetgen.importer.text import folded
from sheetgen.importer.words import words


def parse_json(path: Path, text: str) -> Any:
    """Parse JSON, and leave its numbers as they were typed."""
    try:
        return json.loads(text, parse_int=str, parse_float=str, parse_constant=str, strict=False)
    except (ValueError, RecursionError) as error:
        if path.suffix.lower() == ".db":
            raise SheetgenError(
                f"{path} is a Foundry database, which is not read. In Foundry, right-click each "
                "actor and choose Export Data. Then give the folder of those files."
            ) from error
        where = ""
        if isinstance(error, json.JSONDecodeError):
            where = f" at line {error.lineno}, column {error.colno}"
        raise SheetgenError(
            f"{path} is not valid JSON{where}. Look for a stray or missing comma, bracket or "
            "quotation mark, or export it again."
        ) from error


def json_grids(path: Path, text: str, note: Note, kind_of: KindOf) -> list[TextGrid]:
    """Give a grid for each array at the top, or for an object with a person under each name."""
    data = parse_json(path, text)
    if actors := actors_in(data):
        labelled = {f"actor {number}": actor for number, actor in enumerate(actors, 1)}
        return [actors_grid(str(path), labelled, note)]
    refuse_other_json(path, data)
    try:
        return [
            records_grid(f'{path}, "{key}"' if key else str(path), _records(people, key))
            for key, people in _arrays(data, kind_of).items()
        ]
    except RecursionError as error:
        raise SheetgenError(f"{path} is nested too deeply to be a list of people.") from error


def actors_in(data: Any) -> list[dict[str, Any]]:
    """Find Foundry actors: one alone, an array of them, or those of an adventure or a world."""
    if is_actor(data):
        return [data]
    listed = data.get("actors", data.get("entries")) if isinstance(data, dict) else data
    return list(filter(is_actor, listed)) if isinstance(listed, list) else []


def _arrays(data: Any, kind_of: KindOf) -> dict[str, list[Any]]:
    if not isinstance(data, dict):
        return {"": data if isinstance(data, list) else [data]}
    arrays = {key: value for key, value in data.items() if _are_objects(value)}
    own_kinds = {kind_of(key) for key, value in data.items() if isinstance(value, str)}
    has_people = any(_lists_people(key, entries, kind_of) for key, entries in arrays.items())
    if "personal" in own_kinds or ("name" in own_kinds and not has_people):
        return {"": [data]}  # one person, whose arrays are their belongings
    if arrays:
        return arrays
    if _are_objects(list(data.values())):
        return {"": [{"name": key} | person for key, person in data.items()]}
    return {"": [data]}


def _lists_people(key: str, entries: list[dict[str, Any]], kind_of: KindOf) -> bool:
    keys = {key for entry in entries for key in entry}
    return folded(key) in words().people_notes or "personal" in map(kind_of, keys)


def _records(people: list[Any], section: str) -> list[Record]:
    records = []
    for number, person in enumerate(people, 1):
        cells = dict(_flat(person)) if isinstance(person, dict) else {"name": _text(person)}
        records.append(Record(f"entry {number}", cells, section))
    return records


def _are_objects(value: Any) -> bool:
    return bool(value) and isinstance(value, list) and all(isinstance(v, dict) for v in value)


def _flat(person: dict[str, Any], above: str = "") -> Iterator[tuple[str, str]]:
    for key, value in person.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{above}{key}.")
        else:
            yield above + key, _text(value)


def _text(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_text, value))
    if isinstance(value, bool):
        return "Yes" if value else "No"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, dict) else value or ""
