"""Quicker fractions, for use inside a function that does much arithmetic.

Under a calendar most ages and years are fractions, and Python's own are slow. quicktions is the
same class written in C. The rest of sheetgen never sees one: each result is turned back.
"""

from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    QuickFraction = Fraction
else:
    try:
        from quicktions import Fraction as QuickFraction
    except ImportError:  # as in a browser
        QuickFraction = Fraction

# The same dates and ages come up again and again, and finding one is quicker than making it.
_fraction = lru_cache(maxsize=50_000)(Fraction)


def quick(value: Any) -> Any:
    """Turn a fraction into a quick one, and leave any other value as it is."""
    if type(value) is Fraction:
        return QuickFraction(*value.as_integer_ratio())
    return value


def quick_number(value: object) -> int | Fraction | None:
    """Do the same for a number, but give None for any other value."""
    if type(value) is int or type(value) is QuickFraction:
        return value
    return quick(value) if type(value) is Fraction else None


def ordinary(*values: Any) -> tuple[Any, ...]:
    """Turn each quick fraction among the values back into one of Python's."""
    if QuickFraction is Fraction or QuickFraction not in map(type, values):
        return values
    return tuple(
        [
            _fraction(value.numerator, value.denominator) if type(value) is QuickFraction else value
            for value in values
        ]
    )
