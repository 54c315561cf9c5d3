"""A place whose people marry and have children, such as a village."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from sheetgen.language.values import Number
from sheetgen.ruleset.model import Mix
from sheetgen.world.life import Group


@dataclass(frozen=True, kw_only=True)
class Place:
    seed: str
    size: int  # that births and newcomers keep it near
    shares: Mapping[Group, Number]  # of that size, as weights
    mortality: str | None  # of those whom the dice bring
    mixes: Mapping[str, Mix] = field(default_factory=dict)  # the GM's, for their entries
    forecast_to: Number  # no birth, wedding or move is known past this year
    checksum: str = ""  # of all that the forecast rests on. While it holds, none is made again
