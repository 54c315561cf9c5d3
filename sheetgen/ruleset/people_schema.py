"""The shape of the tables of people, in a ruleset and in the files under people/."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, field_validator

from sheetgen.language.bands import read_band
from sheetgen.language.values import parse_number
from sheetgen.ruleset.schema_types import Flag, Label, Spec

# The least number of people in each size of place.
SIZES = {"hamlet": 0, "village": 100, "town": 1_000, "city": 8_000}

_HEAVIEST = 1_000_000


def _as_list(value: object) -> object:
    return value if isinstance(value, list) else [value]


def _as_weights(value: object) -> object:
    weights = []
    for written in value if isinstance(value, list) else [value]:
        weight = parse_number(str(written).removesuffix("%"))
        if weight is None or not 0 <= weight <= _HEAVIEST:
            raise ValueError(f"must be a number from 0 to {_HEAVIEST:,}")
        weights.append(float(weight))
    return weights


def _in_lower_case(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


class EntrySpec(Spec):
    weight: Annotated[
        list[float], BeforeValidator(_as_weights, json_schema_input_type=float | list[float])
    ] = Field(default=[1], description="For a trade, it may be one for each size of place.")
    ages: Label | None = Field(default=None, description="In human years, such as 15-45 or 60+.")
    sex: Annotated[Literal["male", "female"] | None, BeforeValidator(_in_lower_case)] = None
    trades: Annotated[
        list[Label], BeforeValidator(_as_list, json_schema_input_type=str | list[str])
    ] = Field(default=[], description="The only trades that a cause of death strikes.")
    after_birth: Flag = Field(default=False, description="A cause that strikes only new mothers.")
    later: dict[int, Label] = Field(
        default={},
        description="What a look, or a child's manner or want, turns into from each age on. "
        "{} is its first words.",
    )

    @field_validator("weight")
    @classmethod
    def _one_or_one_for_each_size(cls, weights: list[float]) -> list[float]:
        if len(weights) not in (1, len(SIZES)):
            raise ValueError(f"must be one number, or one each for {', '.join(SIZES)}")
        return weights

    @field_validator("ages")
    @classmethod
    def _is_a_range(cls, ages: str | None) -> str | None:
        band = None if ages is None else read_band(ages)
        if ages is not None and (band is None or band.first == band.last):
            raise ValueError("must be a range, such as 15-45 or 60+")
        return ages


def _as_entries(table: object) -> object:
    """Write out the short forms: a list of words, and words with only a weight."""
    if isinstance(table, list):
        if any(isinstance(words, dict | list | None) for words in table):
            raise ValueError("must list plain words. To give weights, leave out the dashes")
        return {str(words): {} for words in table}
    if not isinstance(table, dict):
        raise ValueError("must be a list, such as [Ferryman, Witch], or a weight for each")
    entries = {}
    for words, entry in table.items():
        if entry is None or isinstance(entry, dict):
            entries[words] = entry or {}
        else:
            entries[words] = {"weight": entry}
    return entries


def _as_names(names: object) -> object:
    return names.replace(",", " ").split() if isinstance(names, str) else names


Entries = Annotated[
    dict[Label, EntrySpec],
    BeforeValidator(
        _as_entries,
        json_schema_input_type=list[str] | dict[str, EntrySpec | float | list[float] | None],
    ),
]
Names = Annotated[list[Label], BeforeValidator(_as_names, json_schema_input_type=str | list[str])]


class StyleSpec(Spec):
    male: Names = Field(default=[])
    female: Names = Field(default=[])
    family: Names = Field(default=[], description="Each is one word.")


class TablesSpec(Spec):
    trades: Entries | None = None
    manners: Entries | None = None
    child_manners: Entries | None = None
    wants: Entries | None = None
    child_wants: Entries | None = None
    marks: Entries | None = Field(default=None, description="What life adds to a look.")
    causes: Entries | None = Field(default=None, description="Deaths by illness or accident.")
    looks: dict[str, dict[str, Entries]] = Field(
        default={}, description="For each kind of body, the parts that children inherit."
    )
    names: dict[str, StyleSpec] = Field(default={}, description="By style.")


class PeopleSpec(Spec):
    set: Annotated[Literal["fantasy", "scifi", "none"], BeforeValidator(_in_lower_case)] = Field(
        default="fantasy", description="The built-in tables to start from."
    )
    add: TablesSpec | None = Field(default=None, description="More entries, or other weights.")
    instead: TablesSpec | None = Field(default=None, description="Tables in place of the set's.")
    bodies: dict[str, str] = Field(default={}, description="A kind of body for each group.")
