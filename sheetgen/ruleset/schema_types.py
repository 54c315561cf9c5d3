"""The building blocks of the schema."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, PlainValidator, StringConstraints

from sheetgen.language import limits
from sheetgen.language.values import parse_yes_no


def _scalar(value: object) -> object:
    if isinstance(value, dict | list):
        raise ValueError("must be one value. Put quotes around text that starts with a bracket")
    return value


def _flag(value: object) -> bool:
    flag = parse_yes_no(str(value))
    if flag is None:
        raise ValueError("must be yes or no")
    return flag


def _choices(value: object) -> object:
    if isinstance(value, str):
        return value
    if not isinstance(value, list) or any(isinstance(item, dict | list | None) for item in value):
        raise ValueError("must be a table's name, or a list such as [Small, Large]")
    return [str(item) for item in value]


def _several(value: object) -> object:
    listed = value if isinstance(value, list) else [] if value is None else [value]
    if len(listed) > limits.ARGUMENTS:
        raise ValueError(f"lists more than {limits.ARGUMENTS} things")
    return [_scalar(item) for item in listed]


def _amounts(value: object) -> object:
    return _several(value) if isinstance(value, list) else _scalar(value)


def _draw(value: object) -> object:
    if isinstance(value, dict):
        return {choice: _scalar(weight) for choice, weight in value.items()}
    return _scalar(value)


# Pydantic would report a fault in a union once for each of its members, so these check their own.
_Plain = str | int | float | bool | None
Scalar = Annotated[_Plain, PlainValidator(_scalar, json_schema_input_type=_Plain)]
Several = Annotated[
    list[_Plain], PlainValidator(_several, json_schema_input_type=_Plain | list[_Plain])
]
_Amounts = _Plain | list[_Plain]
Amounts = Annotated[_Amounts, PlainValidator(_amounts, json_schema_input_type=_Amounts)]
_Choices = str | list[str]
Choices = Annotated[_Choices, PlainValidator(_choices, json_schema_input_type=_Choices)]
_Draw = _Plain | dict[str, _Plain]
Draw = Annotated[_Draw, PlainValidator(_draw, json_schema_input_type=_Draw)]
Flag = Annotated[bool, PlainValidator(_flag, json_schema_input_type=bool | Literal["yes", "no"])]
Text = Annotated[str, StringConstraints(max_length=limits.TEXT_LENGTH)]
Label = Annotated[str, StringConstraints(min_length=1, max_length=2 * limits.NAME_LENGTH)]


class Spec(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, defer_build=True, coerce_numbers_to_str=True
    )
