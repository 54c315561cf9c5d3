"""Files of other programs that would pass for a table, and are refused by name."""

import re
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml

from sheetgen.errors import SheetgenError


@cache
def shapes() -> Any:
    """Load shapes.yaml, which says what each of its parts is for."""
    return yaml.safe_load(files(__package__).joinpath("shapes.yaml").read_text("utf-8"))


def value_at(data: Any, path: str) -> Any:
    """Follow a path such as "system.details.age". Gives None where it leads nowhere."""
    for key in path.split("."):
        data = data.get(key) if isinstance(data, dict) else None
    return data


def has_shape(data: Any, alternatives: list[list[str]]) -> bool:
    """Tell whether the data has all the paths of one of the alternatives."""
    return any(all(value_at(data, path) is not None for path in paths) for paths in alternatives)


def refuse_other_json(path: Path, data: Any) -> None:
    first = data[0] if isinstance(data, list) and data else data
    for other in shapes()["other_json"]:
        if has_shape(first, other["has"]):
            raise _refusal(path, other)


def refuse_other_text(path: Path, text: str) -> None:
    for other in shapes()["other_text"]:
        if re.match(other["starts"], text):
            raise _refusal(path, other)


def _refusal(path: Path, other: dict[str, str]) -> SheetgenError:
    way_out = other.get("way_out", shapes()["way_out"])
    return SheetgenError(f"{path} is {other['is']}, which is not read as people. {way_out}")
