"""The one exception that bad input raises, and help with wording it."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from heapq import nlargest
from itertools import pairwise

MOST_CHOICES_LISTED = 12
_MOST_COMPARED = 60


class SheetgenError(Exception):
    """Something the user can put right. Each message names the place and the way out.

    A way out that only the command line has, such as an option to add, is the `remedy`. It stands
    apart because the page has buttons instead.
    """

    def __init__(self, *messages: str, remedy: str = "") -> None:
        super().__init__("\n".join(filter(None, (*messages, remedy))))
        self.messages, self.remedy = messages, remedy


class LossError(SheetgenError):
    """Going on would pass over something of the GM's, so it waits for them to allow that."""

    def __init__(self, *messages: str, assurance: str = "") -> None:
        super().__init__(
            *messages, remedy=f"To go on anyway, add --allow-loss. {assurance}".strip()
        )


def some_of(items: Sequence[str], most: int = 6) -> str:
    """The first few of many, as in "Ada, Bo and 12 more"."""
    others = len(items) - most
    return ", ".join(items[:most]) + (f" and {others:,} more" if others > 0 else "")


def suggest(wrong: str, choices: Iterable[str], unlisted: Iterable[str] = ()) -> str:
    """A sentence that offers the likeliest choice, or else lists them.

    One of `unlisted` may be offered too.
    """
    choices_by_lower = {choice.lower(): choice for choice in choices}
    by_lower = {other.lower(): other for other in unlisted} | choices_by_lower
    wanted = wrong[:80].lower()
    # Comparing is slow, so of very many choices only those with the most letters in common are.
    pairs = set(pairwise(wanted))
    likely = nlargest(_MOST_COMPARED, by_lower, key=lambda c: len(pairs.intersection(pairwise(c))))
    if close := get_close_matches(wanted, likely, n=1):
        return f'Did you mean "{by_lower[close[0]]}"?'
    if not by_lower:
        return "There are none to choose from."
    listed = list(choices_by_lower.values())
    more = ", ..." if len(listed) > MOST_CHOICES_LISTED else "."
    return f"Choose from: {', '.join(listed[:MOST_CHOICES_LISTED])}{more}"
