"""Numbers that YAML cuts at a comma: between { }, `Wyrm: 1,200` is 1 and an entry named 200."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

_COLON = re.compile(r"\s*:")


def has_thousands_comma(before: Any, after: Any) -> bool:
    """Tell whether two items of a list are written as one number is, like 1,200."""
    return _touch(before, after) and bool(re.match(r"\d{3}(?!\d)", after.value))


def rejoined(events: Iterator[Any], text: str) -> Iterator[Any]:
    """Give the parser's events, with each number that lacks a colon joined to its neighbour."""
    listed = list(events)
    joined: list[Any] = []
    at = 0
    while at < len(listed):
        event = listed[at]
        if not _is_stray_number(listed, at, text):
            joined.append(event)
            at += 1
            continue
        before, after = joined[-1], listed[at + 2]
        if not _touch(before, event) and _is_plain(after) and after.value[:1].isdigit():
            listed[at + 2] = _as_one(event, after, text)  # a row's name: 2, 12 or 1,001-1,200
        elif _is_plain(before) and before.value[-1:].isdigit():
            joined[-1] = _as_one(before, event, text)
        else:
            joined += listed[at : at + 2]
        at += 2
    return iter(joined)


def _is_stray_number(events: list[Any], at: int, text: str) -> bool:
    """Tell whether this is a name between { } that starts with a digit and has no colon."""
    name = events[at]
    if not (_is_plain(name) and name.value[:1].isdigit()):
        return False
    value = events[at + 1]  # YAML gives such a name an empty value
    return _is_plain(value) and not value.value and not _COLON.match(text, name.end_mark.index)


def _is_plain(event: Any) -> bool:
    return isinstance(event, yaml.ScalarEvent) and not event.style


def _touch(before: Any, after: Any) -> bool:
    """Tell whether one ends in a digit, with only a comma between it and the other."""
    if not (_is_plain(before) and _is_plain(after) and before.value[-1:].isdigit()):
        return False
    return bool(before.end_mark.index + 1 == after.start_mark.index)


def _as_one(first: Any, second: Any, text: str) -> Any:
    comma = text[first.end_mark.index : second.start_mark.index]
    value = first.value + ("," if comma == "," else ", ") + second.value
    return yaml.ScalarEvent(
        first.anchor, first.tag, first.implicit, value, first.start_mark, second.end_mark
    )
