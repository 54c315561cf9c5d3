"""Labelled facts and figures as blocks of a page."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from sheetgen.printing.layout.blocks import Block, Grid, GridRow, Text, Tile, Tiles

_LONGEST_FACT = 30  # letters


def facts(pairs: Iterable[tuple[str, str]], title: str = "") -> list[Block]:
    """Labels and their values as a list, and any prose among them as paragraphs."""
    known = [(label, value) for label, value in pairs if value]
    rows = tuple(GridRow(pair) for pair in known if not _is_prose(pair[1]))
    prose = [Text(f"{label}: {value}") for label, value in known if _is_prose(value)]
    blocks: list[Block] = [*([Grid(rows, ("left", "right"))] if rows else []), *prose]
    return [replace(blocks[0], title=title), *blocks[1:]] if blocks else []


def _is_prose(text: str) -> bool:
    return len(text) > _LONGEST_FACT or text.endswith(".")


def tiles(figures: Sequence[Tile], title: str = "", *, small: bool = True) -> list[Block]:
    """Figures side by side, and any prose among them as paragraphs."""
    short = tuple(tile for tile in figures if tile.value and not _is_prose(tile.value))
    prose = facts((tile.label, tile.value) for tile in figures if tile not in short)
    blocks: list[Block] = [*([Tiles((short,), small=small)] if short else []), *prose]
    return [replace(blocks[0], title=title), *blocks[1:]] if blocks else []
