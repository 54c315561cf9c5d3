"""What cards and pages are made of. Templates are given these, and nothing that can do more."""

from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple

Suit = Literal["rules", "life", "category", "character", "secret", "roster"]
Align = Literal["left", "center", "right"]


@dataclass(frozen=True)
class Text:
    kind: ClassVar = "text"
    text: str
    title: str = ""
    aside: bool = False  # smaller, for a remark
    extra: bool = False  # said elsewhere too, so never worth a further card
    close: bool = False  # follows the block before with no gap
    voice: Literal["plain", "strong", "lead", "centred", "solemn", "small"] = "plain"


class Bar(NamedTuple):
    """A stretch of a life. Places are shares of the whole, from 0 to 1."""

    start: float
    length: float
    hollow: bool = False  # for the years in which the life may end
    stage: str = ""


class GridRow(NamedTuple):
    cells: tuple[str, ...]
    bar: Bar | None = None  # drawn in the second cell
    muted: bool = False


@dataclass(frozen=True)
class Grid:
    """A table whose first column names the rows."""

    kind: ClassVar = "grid"
    rows: tuple[GridRow, ...]
    aligns: tuple[Align, ...]
    head: tuple[str, ...] = ()
    title: str = ""
    note: str = ""
    widths: tuple[float, ...] = ()  # in ems, once it is fitted
    tight: bool = False  # its columns stand closer, so that they fit
    extra: bool = False

    @property
    def padding(self) -> float:
        """Of a cell, in ems, both sides together."""
        return 0.3 if self.tight else 0.5


class Tile(NamedTuple):
    label: str
    value: str
    change: str = ""


@dataclass(frozen=True)
class Tiles:
    """Figures side by side, each under its label. Fitting divides them into rows."""

    kind: ClassVar = "tiles"
    rows: tuple[tuple[Tile, ...], ...]
    title: str = ""
    width: float = 0  # in ems, once it is fitted
    small: bool = False
    extra: bool = False


@dataclass(frozen=True)
class Ribbon:
    """A life in one line. Places are shares of the whole, from 0 to 1."""

    kind: ClassVar = "ribbon"
    now: float
    next: float  # where the present category ends
    title: str = ""
    width: float = 0
    extra: bool = True


Block = Text | Grid | Tiles | Ribbon


@dataclass(frozen=True)
class Card:
    title: str
    suit: Suit
    label: str  # says in words what the suit's colour says
    blocks: tuple[Block, ...]
    subtitle: str = ""
    emblem: str = ""  # one of emblems.svg; a stage of life brings its colour too
    portrait: str = ""  # a picture's address
    beside: int = 0  # how many of the first blocks stand beside the portrait
    notes: bool = False  # any room that is left is for writing in


@dataclass(frozen=True)
class Face:
    """As much of a card as one piece of paper holds."""

    title: str
    title_size: str
    subtitle: str
    suit: Suit
    label: str
    blocks: tuple[Block, ...]
    air: int  # how loosely its rows are set, from 0 to 2
    part: int
    parts: int
    emblem: str = ""
    portrait: str = ""
    beside: int = 0
    note_lines: int = 0
    vignette: float = 0  # the height that is left for an ornament
