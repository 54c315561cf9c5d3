"""Exact numbers in JSON."""

from fractions import Fraction
from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator

from sheetgen.language.values import Number, tidy


def exact(saved: Any) -> Number:
    """Read a number from JSON, where a fraction is text. Anything else is a ValueError."""
    if type(saved) is int:
        return saved
    if type(saved) not in (str, Fraction):
        raise ValueError(f"{saved!r} is not a number.")
    try:
        return tidy(Fraction(saved))
    except ZeroDivisionError as error:
        raise ValueError(f"{saved!r} is not a number.") from error


def _as_json(number: Number) -> int | str:
    return number if isinstance(number, int) else str(number)


Exact = Annotated[Number, PlainValidator(exact), PlainSerializer(_as_json)]
