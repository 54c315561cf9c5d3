"""Whose cards to print: by name or ID, and by what their columns hold."""

import re
from collections.abc import Iterator, Sequence

from sheetgen.campaign.households.kin.kindred import has_kin
from sheetgen.campaign.households.kin.view_columns import KinColumns
from sheetgen.campaign.model import Campaign, Character
from sheetgen.campaign.view import View, ViewColumn, view_of
from sheetgen.errors import SheetgenError, suggest
from sheetgen.language.values import (
    Number,
    Value,
    as_number,
    display,
    from_float,
    loose,
    parse_number,
)
from sheetgen.ruleset.entries import Entries

_NUMBER = r"(-?\d{1,15}(?:\.\d{1,15})?)"
_RANGE = re.compile(rf"{_NUMBER}? *(?:-|–|\.\.| to ) *{_NUMBER}|{_NUMBER} *[-+]")
_SEPARATOR = re.compile("[,;]")


def selected(
    campaign: Campaign, who: Sequence[str], entries: Entries, *, for_gm: bool
) -> list[Character]:
    """Those named, or else everyone, who match every entry as the reader sees them."""
    named = {id(character): character for words in who for character in _named(campaign, words)}
    characters = list(named.values()) or campaign.characters
    if has_kin(campaign):
        characters = KinColumns(campaign, for_gm=True).shown(characters)
        if to_come := [c.name for key, c in named.items() if key not in map(id, characters)]:
            raise SheetgenError(
                f"{', '.join(to_come)}: only rolled ahead. Type a later Campaign year first."
            )
    if not entries:
        return characters
    view = view_of(campaign, for_gm=True, characters=characters)
    kept = list(zip(view.rows, view.sources, strict=True))
    if not for_gm:
        kept = _as_players_see(campaign, view, [_column(view, written) for written in entries])
    for written, entry in entries.items():
        column = _column(view, written)
        wanted = _plain(from_float(entry) if isinstance(entry, float) else entry)
        present = dict.fromkeys(display(row[column.key]) for row, _ in kept)
        # A comma may be part of what is wanted, as in Name="Oda, the miller".
        items = [wanted] if wanted in map(_plain, present) else _items(wanted)
        for item in items:
            # A misspelling in a list would otherwise go unnoticed.
            cells = (row[column.key] for row, _ in kept)
            if not any(_matches(cell, item) for cell in cells) and not _is_choice(
                campaign, column, item
            ):
                kept, entry = [], item if len(items) > 1 else entry
        kept = [pair for pair in kept if any(_matches(pair[0][column.key], i) for i in items)]
        if not kept:
            advice = "" if _range(wanted) else suggest(str(entry), filter(None, present))
            raise SheetgenError(f'Nobody chosen has {column.label} "{entry}". {advice}'.strip())
    return [character for _, character in kept]


def _as_players_see(
    campaign: Campaign, true: View, columns: Sequence[ViewColumn]
) -> list[tuple[dict[str, Value], Character]]:
    """Each one's row for players, with the GM's own columns and the ID to choose by."""
    seen = view_of(campaign, for_gm=False, include=campaign.own_columns, characters=true.sources)
    public = {"id", "hidden", *(column.key for column in seen.columns)}
    for column in columns:
        if column.key not in public:
            raise SheetgenError(
                f"{column.label} is a secret, and cards that were chosen by it would tell it.",
                remedy="Choose people with --who, or add --gm.",
            )
    return [
        (row | {"id": character.inputs.get("id"), "hidden": False}, character)
        for row, character in zip(seen.rows, seen.sources, strict=True)
    ]


def _named(campaign: Campaign, words: str) -> Iterator[Character]:
    names = {_plain(character.name) for character in campaign.characters}
    for item in (
        [words] if _plain(words) in names else filter(None, map(str.strip, words.split(",")))
    ):
        if _plain(item) in names or not _range(item):
            yield campaign.find(item)
        elif found := [c for c in campaign.characters if _matches(c.inputs.get("id"), item)]:
            yield from found
        else:
            raise SheetgenError(f"Nobody in the roster has an ID in {item}.")


def _is_choice(campaign: Campaign, column: ViewColumn, item: str) -> bool:
    """Whether it is spelt right, though nobody has it."""
    field = campaign.ruleset.fields.get(column.key)
    choices = campaign.ruleset.choices(field) if field else []
    return bool(_range(item)) or parse_number(item) is not None or item in map(_plain, choices)


def _matches(cell: Value, item: str) -> bool:
    if item in (_plain(cell), *_items(_plain(cell))):
        return True
    number = parse_number(cell) if isinstance(cell, str) else as_number(cell)
    if number is None:
        return False
    if not (ends := _range(item)):
        return number // 1 == parse_number(item)
    least, most = ends
    # Someone of 70 and a half is 70.
    last = number // 1 if isinstance(most, int) else number
    return (least is None or number >= least) and (most is None or last <= most)


def _range(item: str) -> tuple[Number | None, Number | None] | None:
    """30-70, 30+ or ..70. A lone -5 is a number."""
    found = _RANGE.fullmatch(item)
    if not found or parse_number(item) is not None:
        return None
    least, most = (parse_number(end or "") for end in (found[1] or found[3], found[2]))
    return (
        (most, least) if least is not None and most is not None and most < least else (least, most)
    )


def _column(view: View, written: str) -> ViewColumn:
    for column in view.columns:
        if loose(written) in (loose(column.key), loose(column.label)):
            return column
    names = (column.key for column in view.columns)
    raise SheetgenError(f'"{written}" is not a column of the Roster. {suggest(written, names)}')


def _items(text: str) -> list[str]:
    return [item.strip() for item in _SEPARATOR.split(text) if item.strip()] or [""]


def _plain(value: Value) -> str:
    return display(value).strip().casefold()
