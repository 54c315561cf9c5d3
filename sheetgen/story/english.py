"""Small pieces of English."""

from collections.abc import Sequence
from math import floor

from sheetgen.language.values import Number

_SMALL = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def in_words(count: int) -> str:
    return _SMALL[count] if count < len(_SMALL) else f"{count:,}"


def counted(count: int, one: str, many: str = "") -> str:
    return f"{in_words(count)} {one if count == 1 else many or one + 's'}"


def joined(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))


def joined_clauses(parts: Sequence[str]) -> str:
    """Join with a comma before "and", for parts that are long or hold an "and" themselves."""
    return ", and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))


def with_article(noun: str) -> str:
    if not noun:
        return ""
    return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"


def capitalised(words: str) -> str:
    """Start with a capital, and leave the other letters as they are."""
    return words[:1].upper() + words[1:]


def age_words(age: Number) -> str:
    return f"at {floor(age):,}" if age >= 1 else "as a baby"
