"""People who each have keys of their own: a folder of Markdown notes, or JSON."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import Any

import yaml

from sheetgen.errors import SheetgenError
from sheetgen.importer.files.grids import KindOf, Source, TextGrid, grid_of
from sheetgen.importer.text import folded
from sheetgen.importer.words import words
from sheetgen.world import limits

KeyedText = dict[str, str]

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)\n(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
# "**Race:** Elf", "- **Race**: Elf", "Race:: Elf" and "Race: Elf".
_FIELD = re.compile(
    r"^[-*> \t]{0,8}+(\w[\w ]{0,30}+)(\*\*:+|:+\*\*|::|:(?= ))[ \t]*+(\S.*)", re.MULTILINE
)


def records_grid(
    name: str, records: Mapping[str, KeyedText], sections: Iterable[str] = ()
) -> TextGrid:
    """`records` are by what the GM would call each, and `sections` are where each stands."""
    keys = list(dict.fromkeys(chain.from_iterable(records.values())))
    rows = ([record.get(key, "") for key in keys] for record in records.values())
    source = Source(name, records=["the keys", *records], sections=dict(enumerate(sections, 1)))
    return grid_of(source, enumerate(chain([keys], rows)))


def json_grids(name: str, text: str, kind_of: KindOf) -> list[TextGrid]:
    """One for each array at the top, or for an object with a person under each name."""
    try:
        data = json.loads(text, parse_int=str, parse_float=str, parse_constant=str, strict=False)
        return [
            records_grid(f'{name}, "{key}"' if key else name, _entries(people), [key])
            for key, people in _arrays(data, kind_of).items()
        ]
    except (ValueError, RecursionError) as error:
        raise SheetgenError(f"{name} is not valid JSON ({error}). Mend it there.") from error


def _arrays(data: Any, kind_of: KindOf) -> dict[str, list[Any]]:
    if not isinstance(data, dict):
        return {"": data if isinstance(data, list) else [data]}
    if any(kind_of(key) == "personal" and isinstance(data[key], str) for key in data):
        return {"": [data]}  # one person, whose arrays are their belongings
    if arrays := {key: value for key, value in data.items() if _are_objects(value)}:
        return arrays
    if _are_objects(list(data.values())):
        return {"": [{"name": key} | person for key, person in data.items()]}
    return {"": [data]}


def _entries(people: list[Any]) -> dict[str, KeyedText]:
    records = (dict(_flat(p)) if isinstance(p, dict) else {"name": _text(p)} for p in people)
    return {f"entry {number}": record for number, record in enumerate(records, 1)}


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


def notes_in(folder: Path) -> list[Path]:
    """Without a vault's settings, its bin and its templates."""
    return [
        path
        for path in sorted(folder.rglob("*.[mM][dD]"))
        if path.is_file()
        and not any(
            part.startswith(".") or folded(part) in words().template_folders
            for part in path.relative_to(folder).parts
        )
    ]


def person_in(note: Path, text: str, kind_of: KindOf) -> KeyedText | None:
    """Most notes are of places and things, which say so, or else have no age, race or sex."""
    front = _FRONT_MATTER.match(text)
    record = _fields(text, kind_of)
    record |= {key.capitalize(): value for key, value in _properties(front[1] if front else "")}
    said = " ".join(record.get(key.capitalize(), "") for key in words().note_kinds)
    kinds = set(re.findall(r"\w+", said.casefold()))
    parts = {kind_of(key) for key, value in record.items() if value}
    is_personal = "personal" in parts and kinds.isdisjoint(words().other_notes)
    if not is_personal and kinds.isdisjoint(words().people_notes):
        return None
    lines = text[front.end() if front else 0 :].split("\n")
    prose = "\n".join(
        line for line in lines if not line.startswith("#") and not _fields(line, kind_of)
    )
    record.setdefault("Text of the note", prose.strip()[: limits.CELL_CHARACTERS])
    return record if "name" in parts else {"Name": ""} | record | {"Name": note.stem}


def _fields(text: str, kind_of: KindOf) -> KeyedText:
    """A plain colon is prose, unless a known header stands before it."""
    record: KeyedText = {}
    for key, mark, value in _FIELD.findall(text):
        if mark != ":" or kind_of(key):
            record.setdefault(key.strip().capitalize(), value.strip())
    return record


def _properties(front_matter: str) -> Iterable[tuple[str, str]]:
    """As they were typed: loading them would make 010 eight, and refuse a 30th of February."""
    try:
        root = yaml.compose(front_matter, Loader=yaml.SafeLoader)
    except (yaml.YAMLError, RecursionError):
        return [(key, value) for key, _, value in _FIELD.findall(front_matter)]
    pairs = root.value if isinstance(root, yaml.MappingNode) else []
    return [(_typed(key), _typed(value)) for key, value in pairs]


def _typed(node: yaml.Node, depth: int = 2) -> str:
    """Two lists deep, since that is what YAML makes of a [[link]]."""
    if isinstance(node, yaml.ScalarNode):
        return "" if node.tag.endswith(":null") else str(node.value)
    if not depth:
        return ""
    if isinstance(node, yaml.MappingNode):
        return ", ".join(f"{_typed(k, 0)}: {_typed(v, 0)}" for k, v in node.value)
    return ", ".join(_typed(item, depth - 1) for item in node.value[:100])
