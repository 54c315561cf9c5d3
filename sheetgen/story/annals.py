"""The years as a handout: an opening, then chapters that keep what matters most."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import ceil, floor
from operator import add

from sheetgen.language.values import Number
from sheetgen.story.cast import Cast
from sheetgen.story.english import counted, in_words, joined
from sheetgen.story.news import News, NewsKind, news_of
from sheetgen.world.life import Life
from sheetgen.world.reigns import holder_in
from sheetgen.world.title_forms import as_held

SENTENCES = 120  # about three pages
_MOST_CHAPTERS = 12
_ONE_CHAPTER, _BY_THE_DAY = 15, 3  # years
_ALWAYS_TOLD = (
    NewsKind.SUCCESSION,
    NewsKind.RETURN,
    NewsKind.DISASTER,
    NewsKind.UNCANNY,
    NewsKind.NOTE,
)
# Of the room in a chapter. Categories get what is left.
_SHARES = {
    NewsKind.DEATH: 8,
    NewsKind.WEDDING: 6,
    NewsKind.BIRTH: 5,
    NewsKind.ARRIVAL: 1,
    NewsKind.LEAVING: 1,
    NewsKind.PARTING: 1,
}
_PLURALS = {NewsKind.GROWING: "changes of age category"}


@dataclass(frozen=True)
class Chapter:
    heading: str  # empty if it is the only one
    years: list[tuple[str, list[News]]]
    untold: str  # a sentence that counts the rest


@dataclass(frozen=True)
class Annals:
    span: str
    opening: str
    chapters: list[Chapter]
    today: list[str]
    told: int
    untold: int


def annals_of(cast: Cast, since: Number, *, in_full: bool = False) -> Annals:
    news = news_of(cast, since)
    first, last = floor(since), floor(cast.year)
    length = _chapter_length(last - first)
    parts = [
        (start, list(own))
        for start, own in groupby(news, lambda n: max(floor(n.year) - first - 1, 0) // length)
    ]
    total = len(news) if in_full else SENTENCES
    minor = [sum(n.kind is NewsKind.GROWING for n in own) for _, own in parts]
    rooms = _rooms([len(own) - count for (_, own), count in zip(parts, minor, strict=True)], total)
    rooms = list(map(add, rooms, _rooms(minor, total - sum(rooms))))
    dated = cast.date_words if cast.year - since <= _BY_THE_DAY else cast.year_words
    editor, chapters, told = _Editor(cast, since), [], 0
    for (number, own), room in zip(parts, rooms, strict=True):
        kept = editor.chosen(own, room)
        told += len(kept)
        start = min(first + number * length + 1, floor(own[0].year))
        heading = _span(*map(cast.year_words, (start, min(first + (number + 1) * length, last))))
        years = [(when, list(its)) for when, its in groupby(kept, lambda n: dated(n.year))]
        untold = Counter(n.kind for n in own) - Counter(n.kind for n in kept)
        chapters.append(Chapter(heading if parts[1:] else "", years, _besides(untold)))
    opening = " ".join(_opening(cast, since, news))
    span = _span(cast.date_words(since), cast.date_words(cast.year))
    return Annals(span, opening, chapters, list(_today(cast)), told, len(news) - told)


def _span(first: str, last: str) -> str:
    return first if first == last else f"{first} to {last}"


def _chapter_length(years: int) -> int:
    if years <= _ONE_CHAPTER:
        return _ONE_CHAPTER
    lengths = (step * 10**power for power in range(len(str(years)) + 1) for step in (5, 10, 25))
    return min(int(length) for length in lengths if years <= length * _MOST_CHAPTERS)


def _rooms(sizes: Sequence[int], total: int) -> list[int]:
    """Share the room evenly among chapters. What a quiet one does not need goes to the others."""
    rooms = [0] * len(sizes)
    for done, index in enumerate(sorted(range(len(sizes)), key=sizes.__getitem__)):
        rooms[index] = min(sizes[index], ceil(total / (len(sizes) - done)))
        total -= rooms[index]
    return rooms


class _Editor:
    """Chooses what to tell. It stays with those told of, so that it follows some families."""

    def __init__(self, cast: Cast, since: Number) -> None:
        self.told: set[int] = set()
        self.fame = {
            id: 8 * (id in cast.titles)
            + 4 * (id >= cast.campaign.next_id)  # the GM's own, whose IDs come from their names
            + person.is_here(since)
            for id, person in cast.people.items()
        }

    def _worth(self, news: News) -> int:
        own, kin = ([self.fame[id] for id in ids] for ids in (news.who, news.kin))
        threads = 2 * (not self.told.isdisjoint(news.who)) + (not self.told.isdisjoint(news.kin))
        return 2 * max(own, default=0) + max(kin, default=0) + 2 * threads

    def chosen(self, news: list[News], room: int) -> list[News]:
        ranked = {}
        for kind in NewsKind:
            own = [(place, n) for place, n in enumerate(news) if n.kind is kind]
            # Among equals, a stride through the chapter keeps its first years from taking all.
            own.sort(key=lambda pair: (-self._worth(pair[1]), pair[0] * 0.618 % 1))
            for rank, (place, _) in enumerate(own, 1):
                ranked[place] = _tier(kind), rank / _SHARES.get(kind, 1)
        room = max(room, sum(n.kind in _ALWAYS_TOLD for n in news))
        kept = [news[place] for place in sorted(sorted(ranked, key=ranked.__getitem__)[:room])]
        self.told.update(id for n in kept for id in (*n.who, *n.kin))
        return kept


def _tier(kind: NewsKind) -> int:
    if kind in _ALWAYS_TOLD:
        return 0
    return 1 if kind in _SHARES else 2


def _besides(untold: Counter[NewsKind]) -> str:
    """Count what is left out. Categories are worth a mention only if nothing else is."""
    kinds = [kind for kind in _SHARES if untold[kind]] or list(untold)
    counts = [counted(untold[kind], kind.value, _PLURALS.get(kind, "")) for kind in kinds]
    return f"Besides these: {joined(counts)}." if counts else ""


def _opening(cast: Cast, since: Number, news: list[News]) -> Iterator[str]:
    years = cast.year - since
    people = [person for person in cast.people.values() if cast.is_chosen(person.id)]
    passed = f"{counted(max(floor(years), 1), 'year has', 'years have')} passed."
    if years % 1:
        passed = f"over {passed}" if years > 1 else f"less than {passed}"
    yield passed.capitalize()
    dated = [person for person in people if not _may_be_dead(cast, person)]
    known = [person for person in dated if person.is_here(since)]
    stay = sum(person.is_here(cast.year) for person in known)
    left = sum(person.left is not None for person in known)
    fates = [
        counted(count, *words)
        for count, *words in (
            (len(known) - stay - left, "has died", "have died"),
            (left, "has moved away", "have moved away"),
            (stay, "is still here", "are still here"),
        )
        if count
    ]
    if known[1:]:
        those = f"Of the {in_words(len(known))} who were here in {cast.year_words(since)}"
        told = joined(fates) if fates[1:] else f"all {fates[0].split(' ', 1)[1]}"
        yield f"{those}, {told}."
    births = sum(len(n.who) for n in news if n.kind is NewsKind.BIRTH)
    weddings = sum(n.kind is NewsKind.WEDDING for n in news)
    if births or weddings:
        counts = [counted(n, what) for n, what in ((weddings, "wedding"), (births, "birth")) if n]
        yield f"These years saw {joined(counts)}."
    if (here := sum(person.is_here(cast.year) for person in dated)) != stay:
        yield f"Today {counted(here, 'person lives', 'people live')} here."
    if not news:
        yield "There is nothing more to tell."


def _may_be_dead(cast: Cast, person: Life) -> bool:
    """Tell whether players cannot be told that someone lives, since a date of theirs is unread."""
    campaign = cast.campaign
    return (
        campaign.is_for_players and person.died is None and bool(campaign.by_id[person.id].unread)
    )


def _today(cast: Cast) -> Iterator[str]:
    for title, reigns in cast.campaign.reigns.items():
        is_theirs = any(cast.is_chosen(one.holder) for one in reigns if one.start <= cast.year)
        if is_theirs and (holder := cast.people.get(holder_in(reigns, cast.year) or 0)):
            age = "" if holder.born is None else f", aged {floor(cast.year - holder.born)}"
            own = as_held(title, cast.sexes.get(holder.id))
            yield f"{own[0].upper()}{own[1:]}: {holder.name}{age}."
