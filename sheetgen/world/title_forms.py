"""What a title is called when a man holds it, and when a woman does."""

from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

import yaml

from sheetgen.world.person import Sex

# What follows one of these is no rank of the holder's, as in "Hand of the King".
_ENDS_THE_RANK = ("of", "to", "in", "for", "under", "over")


class Forms(NamedTuple):
    male: str
    female: str


def as_held(title: str, sex: Sex | None) -> str:
    """Give "Duchess of Varn" for a woman who holds "Duke of Varn" or "Duke/Duchess of Varn"."""
    if sex is None:
        return title
    forms = forms_of(title)
    return forms.male if sex == "male" else forms.female


@lru_cache(maxsize=1000)
def forms_of(title: str) -> Forms:
    words = title.replace("/", " / ").split()
    for place, word in enumerate(words):
        left, right = words[:place], words[place + 1 :]
        if word == "/" and left and right and (both := _written_out(left, right)):
            return both
    return _by_rank(title)


def _written_out(left: list[str], right: list[str]) -> Forms | None:
    """Read the words on either side of a slash. Gives None if it does not part two forms."""
    if left[-1] == right[-1]:  # Duke of Varn/Duchess of Varn
        one, other = left, right
    elif any(word.lower() in _ENDS_THE_RANK for word in left):  # Warden of North/South
        return None
    elif left[0] == right[0]:  # Grand Duke/Grand Duchess of Varn
        one, other = left + right[len(left) :], right
    else:  # Grand Duke/Duchess of Varn
        one, other = left + right[1:], left[:-1] + right
    if _is_a_womans(one) and not _is_a_womans(other):
        one, other = other, one
    return Forms(" ".join(one), " ".join(other))


def _by_rank(title: str) -> Forms:
    words = title.split()
    place = _place_of_rank(words)
    if place is None:
        return Forms(title, title)
    male, female = (
        " ".join([*words[:place], _spelt_like(words[place], form), *words[place + 1 :]])
        for form in _ranks()[words[place].lower()]
    )
    return Forms(male, female)


def _is_a_womans(words: list[str]) -> bool:
    place = _place_of_rank(words)
    if place is None:
        return False
    rank = words[place].lower()
    return _ranks()[rank].female.lower() == rank


def _place_of_rank(words: list[str]) -> int | None:
    for place, word in enumerate(words):
        if word.lower() in _ENDS_THE_RANK:
            break
        if word.lower() in _ranks():
            return place
    return None


def _spelt_like(typed: str, word: str) -> str:
    if typed.isupper():
        return word.upper()
    return word.lower() if typed.islower() else word


@cache
def _ranks() -> dict[str, Forms]:
    """Give both forms of each known rank, under either of them in lower case."""
    text = files("sheetgen.world").joinpath("ranks.yaml").read_text("utf-8")
    ranks: dict[str, Forms] = {}
    for male, female in yaml.safe_load(text).items():
        ranks[male.lower()] = Forms(male, female)
        ranks.setdefault(female.lower(), Forms(male, female))
    return ranks
