"""The building blocks of the schema."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, PlainValidator, StringConstraints

from sheetgen.ruleset import limits
from sheetgen.ruleset.values import parse_yes_no


def _scalar(value: object) -> object:
    if isinstance(value, dict | list):
        raise ValueError("must be one value. Put quotes around text that starts with a bracket")
    return value


def _flag(value: object) -> bool:
    flag = parse_yes_no(str(value))
    if flag is None:
        raise ValueError("must be yes or no")
    return flag


_Plain = str | int | float | bool | None
Scalar = Annotated[_Plain, PlainValidator(_scalar, json_schema_input_type=_Plain)]
Flag = Annotated[bool, PlainValidator(_flag, json_schema_input_type=bool | Literal["yes", "no"])]
Text = Annotated[str, StringConstraints(max_length=limits.TEXT_LENGTH)]
Label = Annotated[str, StringConstraints(min_length=1, max_length=2 * limits.NAME_LENGTH)]


class Spec(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        defer_build=True,
        coerce_numbers_to_str=True,
    )
