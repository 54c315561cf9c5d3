"""The words of a date: numbers, ordinals, weekdays, and the names of months and eras."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from sheetgen.calendar.model import Calendar, Era
from sheetgen.errors import SheetgenError, suggest

_PIECE = re.compile(r"\d+|[^\W\d_]+")
_ORDINALS = {"st", "nd", "rd", "th"}
FILLERS = {"the", "of", "in", "on", "year", "day", *_ORDINALS}
_MINUS = re.compile(r"(?:^|[\s,/])-$")
_WEEKDAY = re.compile(r"\s*[^\d\s]+(?:[ -]day)?\s*", re.IGNORECASE)
_SHORTEST_ABBREVIATION = 3


@dataclass(frozen=True)
class Figure:
    """A number in a date, with what the words around it say."""

    value: int
    long: bool  # three digits or a minus sign
    is_day: bool
    is_year: bool
    at: int


@dataclass
class Tokens:
    """Each `at` tells where in the text one stands."""

    figures: list[Figure] = field(default_factory=list)
    month: int | None = None
    month_at: int = 0
    era: Era | None = None
    era_at: int = 0


def name_key(name: str) -> str:
    """Give what two spellings of one name share."""
    return _joined(_PIECE.findall(_plain(name).removeprefix("the ")))


@lru_cache(maxsize=8)
def names_of(calendar: Calendar) -> dict[str, int | Era]:
    """Give each month's place and each era, by the keys of its names."""
    names: dict[str, int | Era] = {}
    for place, month in enumerate(calendar.months, 1):
        names |= {name_key(name): place for name in (month.name, *month.also)}
    for era in calendar.eras:
        names |= {name_key(name): era for name in (era.name, *era.also)}
    return names


def month_named(name: str, calendar: Calendar) -> int | None:
    place = names_of(calendar).get(name_key(name))
    return place if isinstance(place, int) else None


def tokens_of(text: str, calendar: Calendar) -> Tokens:
    """Split a date up. An unknown word before the first comma is taken for a weekday."""
    head, comma, rest = text.partition(",")
    try:
        return _tokens(text, calendar)
    except SheetgenError:
        if not comma or not _WEEKDAY.fullmatch(head):
            raise
        tokens = _tokens(rest, calendar)
        if tokens.month is None and len(tokens.figures) < 3:
            raise
        return tokens


def _plain(text: str) -> str:
    """Take out case, accents and typographers' dashes."""
    letters = unicodedata.normalize("NFKD", re.sub("[\u2010-\u2015\u2212]", "-", text)).casefold()
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _joined(pieces: Iterable[str]) -> str:
    """Join words. Two numbers stay apart, or the 2nd of Month 1 would be Month 12."""
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(pieces))


def _tokens(text: str, calendar: Calendar) -> Tokens:
    text, names = _plain(text), names_of(calendar)
    matches = list(_PIECE.finditer(text))
    pieces = [match[0] for match in matches]
    tokens, at, previous = Tokens(), 0, ""
    while at < len(pieces):
        piece = pieces[at]
        named, length = _longest_name(pieces[at:], calendar)
        if named is None and piece.isdecimal():
            minus = bool(_MINUS.search(text[: matches[at].start()]))
            value, long = -int(piece) if minus else int(piece), minus or len(piece) > 2
            # Where an era is called RD, "3rd" is still a day, but "3 RD" and "410RD" are years.
            ending = "".join(pieces[at + 1 : at + 2])
            is_attached = text.startswith(ending, matches[at].end()) and not long
            is_ordinal = ending in _ORDINALS and (is_attached or ending not in names)
            length += is_ordinal
            is_day = is_ordinal or previous == "day"
            tokens.figures.append(Figure(value, long, is_day, previous == "year", at))
        elif isinstance(named, Era):
            if tokens.era not in (None, named):
                raise SheetgenError("It names two eras. Keep one.")
            tokens.era, tokens.era_at = named, at
        elif named or piece not in FILLERS:
            month = named or _abbreviated(piece, calendar)
            if tokens.month not in (None, month):
                raise SheetgenError("It names two months. Keep one.")
            tokens.month, tokens.month_at = month, at
        previous = "" if named else piece
        at += length
    return tokens


def _longest_name(pieces: list[str], calendar: Calendar) -> tuple[int | Era | None, int]:
    names = names_of(calendar)
    for length in range(len(pieces), 0, -1):
        if named := names.get(_joined(pieces[:length])):
            return named, length
    return None, 1


def _abbreviated(word: str, calendar: Calendar) -> int:
    months = dict(enumerate((month.name for month in calendar.months), 1))
    fitting = [place for place, name in months.items() if name_key(name).startswith(word)]
    if len(word) < _SHORTEST_ABBREVIATION or not fitting:
        known = [*(era.name for era in calendar.eras), *months.values()]
        raise SheetgenError(f'"{word}" is no month or era of the calendar. {suggest(word, known)}')
    if len(fitting) > 1:
        choices = " or ".join(months[place] for place in fitting)
        raise SheetgenError(f'"{word}" could be {choices}. Write the name in full.')
    return fitting[0]
