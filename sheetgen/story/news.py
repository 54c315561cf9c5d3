"""What happened, a sentence at a time, for print."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import Enum
from math import floor
from typing import NamedTuple

from sheetgen.language.values import Number
from sheetgen.story.cast import Cast
from sheetgen.story.english import age_words, counted, joined
from sheetgen.story.happenings import Happening, Kind, happenings
from sheetgen.story.titles import TitleTeller
from sheetgen.world.events import Death
from sheetgen.world.life import AGE_OF_MAJORITY, Life, children_by_parent
from sheetgen.world.mortality import ILLNESS

_LONG_MARRIAGE = 40  # years


class NewsKind(Enum):
    """Each value is what one of them is called."""

    DEATH = "death"
    RETURN = "return from the dead"
    SUCCESSION = "succession"
    PARTING = "parting"
    WEDDING = "wedding"
    BIRTH = "birth"
    ARRIVAL = "arrival"
    LEAVING = "departure"
    GROWING = "change of age category"


# The order of telling on one date. Deaths, returns and successions keep the narrator's order.
_RANKS = {kind: rank for rank, kind in enumerate(NewsKind)}
_RANKS[NewsKind.RETURN] = _RANKS[NewsKind.SUCCESSION] = _RANKS[NewsKind.DEATH]


class News(NamedTuple):
    year: Number
    kind: NewsKind
    subject: str  # the sentence's first words
    rest: str
    who: tuple[int, ...]  # those whom it is about
    kin: tuple[int, ...] = ()  # others whom it concerns
    is_striking: bool = False


class _Mourners(NamedTuple):
    words: str
    ids: tuple[int, ...]
    is_striking: bool


def news_of(cast: Cast, since: Number) -> list[News]:
    """Tell what happened after that date, up to and including today, in order of time."""
    campaign = cast.campaign
    told = happenings(campaign, None if since == campaign.began else since, cast.year)
    told = [one for one in told if all(id in cast.people for id in one.who)]
    teller = _Teller(cast)
    found = [*teller.births(told), *filter(None, map(teller.sentence, told))]
    found = [news for news in found if _is_of_the_chosen(cast, news)]
    return sorted(found, key=lambda news: (news.year, _rank(cast, news)))


def _is_of_the_chosen(cast: Cast, news: News) -> bool:
    """A birth also happens to the parents, and a succession to the last holder."""
    others = news.kin if news.kind in (NewsKind.BIRTH, NewsKind.SUCCESSION) else ()
    return any(map(cast.is_chosen, (*news.who, *others)))


def _rank(cast: Cast, news: News) -> int:
    """Give its place among the news of one date. A birth comes before the baby's title."""
    if news.kind is NewsKind.SUCCESSION and cast.people[news.who[0]].born == news.year:
        return _RANKS[NewsKind.BIRTH]
    return _RANKS[news.kind]


class _Teller:
    def __init__(self, cast: Cast) -> None:
        self.cast, self.people, self.causes = cast, cast.people, cast.campaign.rules.causes
        self.children = children_by_parent(cast.people.values())
        self.of_titles = TitleTeller(cast)
        self.houses: dict[str | None, set[str | None]] = defaultdict(set)  # today's, by trade
        for person in self.people.values():
            if person.is_here(cast.year):
                house, trade = person.home_in(cast.year)
                self.houses[trade].add(house)

    def sentence(self, happening: Happening) -> News | None:
        """Word one happening. Print leaves out changes of scores, and notes for the GM."""
        tellers = {
            Kind.DEATH: self._death,
            Kind.RETURN: self._return,
            Kind.ACCESSION: self._succession,
            Kind.TITLE_END: self._succession,
            Kind.LINE: self._succession,
            Kind.REGENCY: self._succession,
            Kind.WEDDING: self._wedding,
            Kind.PARTING: self._parting,
            Kind.ARRIVAL: self._arrival,
            Kind.MOVE: self._move,
            Kind.LEAVING: self._leaving,
            Kind.GROWING: self._growing,
        }
        if tell := tellers.get(happening.kind):
            return tell(happening, self.people[happening.who[0]])
        return None

    def _by_sex(self, id: int, male: str, female: str, other: str) -> str:
        return {"male": male, "female": female, None: other}[self.cast.sexes.get(id)]

    def _their(self, id: int) -> str:
        return self._by_sex(id, "his", "her", "their")

    def _beside(self, id: int, other: Life) -> str:
        """Give a name without the surname that has just been said."""
        person = self.people[id]
        if person.surname and person.surname == other.surname:
            return person.name.removesuffix(f" {person.surname}")
        return person.name

    def _together(self, ids: Sequence[int]) -> str:
        *others, last = (self.people[id] for id in ids)
        return joined([*(self._beside(other.id, last) for other in others), last.name])

    def _death(self, happening: Happening, person: Life) -> News | None:
        assert isinstance(happening.event, Death)
        year, cause = happening.date, happening.event.cause
        is_away = person.left is not None and person.left < year
        if is_away and person.id not in self.cast.titles:
            return None
        words = " died"
        if cause in self.causes and cause != ILLNESS:
            words += f" of {cause}"
        words += _at_age(person, year)
        if cause and cause not in self.causes:
            words += f" ({cause})"
        mourners = self._mourners(person, year)
        rest = f"{self._placed(person, year)}{words}{mourners.words}."
        who = happening.who
        return News(
            year, NewsKind.DEATH, person.name, rest, who, mourners.ids, mourners.is_striking
        )

    def _return(self, happening: Happening, person: Life) -> News:
        rest = " came back from the dead."
        return News(happening.date, NewsKind.RETURN, person.name, rest, happening.who, (), True)

    def _placed(self, person: Life, year: Number) -> str:
        """Say who they were, for a reader who does not know the name."""
        has_family = person.id in self.children or person.marriages
        if person.parents and not has_family:
            child = self._by_sex(person.id, "son", "daughter", "child")
            return f", {child} of {joined([self._beside(id, person) for id in person.parents])},"
        trade = person.home_in(year).trade
        if not (trade and has_family) or self._holds_a_title(person, year):
            return ""
        article = "a"
        if len(self.houses[trade]) <= 1:
            article = "the"
        elif trade[0].lower() in "aeiou":
            article = "an"
        return f", {article} {trade.lower()},"

    def _holds_a_title(self, person: Life, year: Number) -> bool:
        """Tell whether they hold one, or held it until that very date."""
        return any(
            reign.holder == person.id
            and reign.start <= year
            and (reign.end is None or year <= reign.end)
            for reigns in self.cast.campaign.reigns.values()
            for reign in reigns
        )

    def _mourners(self, person: Life, year: Number) -> _Mourners:
        mourners = [child for child in self.children.get(person.id, ()) if child.is_alive(year)]
        are_young = bool(mourners) and all(_is_child(child, year) for child in mourners)
        young = "young " if are_young else ""
        parts = [counted(len(mourners), f"{young}child", f"{young}children")] if mourners else []
        is_striking = are_young
        spouse = self.people.get(person.spouse_in(year) or 0)
        if spouse and spouse.is_alive(year):
            mourners.insert(0, spouse)
            wed = next(m.year for m in reversed(person.marriages) if m.spouse == spouse.id)
            word = self._by_sex(spouse.id, "husband", "wife", "spouse")
            name, their = self._beside(spouse.id, person), self._their(person.id)
            if wed is not None and year - wed >= _LONG_MARRIAGE:
                parts, is_striking = [f"{name}, {their} {word} of {floor(year - wed)} years"], True
            else:
                parts.insert(0, f"{their} {word} {name}")
        words = f", leaving {joined(parts)}" if parts else ""
        return _Mourners(words, tuple(one.id for one in mourners), is_striking)

    def _succession(self, happening: Happening, _: Life) -> News | None:
        assert happening.event
        if not (told := self.of_titles.sentence(happening.event)):
            return None
        subject, rest, others = told
        return News(happening.date, NewsKind.SUCCESSION, subject, rest, happening.who, others)

    def births(self, told: Sequence[Happening]) -> Iterator[News]:
        """Word the births. Twins share a sentence."""
        litters: dict[object, list[Life]] = defaultdict(list)
        for happening in told:
            if happening.kind is Kind.BIRTH:
                baby = self.people[happening.who[0]]
                litters[happening.date, baby.parents or baby.id].append(baby)
        return map(self._birth, litters.values())

    def _birth(self, babies: list[Life]) -> News:
        first, ids, are_several = babies[0], tuple(baby.id for baby in babies), len(babies) > 1
        assert first.born is not None
        parents = tuple(id for id in first.parents if id not in first.adopted_by)
        if not parents:
            rest = " were born." if are_several else " was born."
            return News(first.born, NewsKind.BIRTH, self._together(ids), rest, ids)
        names = joined([self._beside(id, self.people[parents[-1]]) for id in ids])
        is_first = all(self.children[parent][0] is first for parent in parents)
        if are_several:
            what = {2: "twins", 3: "triplets"}.get(len(babies), f"{len(babies)} children")
        elif is_first:
            what = f"{'their' if len(parents) > 1 else self._their(parents[0])} first child"
        else:
            what = self._by_sex(first.id, "a son", "a daughter", "a child")
        subject, rest = self._together(parents), f" had {what}, {names}."
        return News(
            first.born, NewsKind.BIRTH, subject, rest, ids, parents, is_first or are_several
        )

    def _wedding(self, happening: Happening, person: Life) -> News:
        year, spouse = happening.date, self.people[happening.who[1]]
        is_again = any(m.year is None or m.year < year for m in person.marriages)
        is_newcomer = spouse.arrived == year
        name = f"a newcomer, {self._beside(spouse.id, person)}" if is_newcomer else spouse.name
        rest = f" married again, to {name}." if is_again else f" married {name}."
        kin = (*person.parents, *spouse.parents)
        return News(year, NewsKind.WEDDING, person.name, rest, happening.who, kin, not is_newcomer)

    def _parting(self, happening: Happening, person: Life) -> News:
        rest = f" parted from {self._beside(happening.who[1], person)}."
        return News(happening.date, NewsKind.PARTING, person.name, rest, happening.who)

    def _arrival(self, happening: Happening, person: Life) -> News:
        year, ids = happening.date, happening.who
        trade = person.home_in(year).trade
        work = f" as {trade.lower()}s" if trade and len(ids) > 1 else ""
        return News(year, NewsKind.ARRIVAL, self._together(ids), f" came to live here{work}.", ids)

    def _move(self, happening: Happening, person: Life) -> News:
        year = happening.date
        origin = person.place_before(year)
        rest = f" moved{f' from {origin}' if origin else ''} to {person.place_in(year)}."
        return News(year, NewsKind.LEAVING, person.name, rest, happening.who, person.parents)

    def _leaving(self, happening: Happening, person: Life) -> News:
        year = happening.date
        rest = f"{self._placed(person, year)} left home for good{_at_age(person, year)}."
        return News(year, NewsKind.LEAVING, person.name, rest, happening.who, person.parents)

    def _growing(self, happening: Happening, person: Life) -> News | None:
        year, turn = happening.date, happening.turn
        if not (turn and turn.is_of_body):
            return None
        verb = "reached" if turn.is_reached else "became"
        rest = f" {verb} {turn.category}{_at_age(person, year)}."
        return News(year, NewsKind.GROWING, person.name, rest, happening.who)


def _at_age(person: Life, year: Number) -> str:
    return "" if person.born is None else f" {age_words(year - person.born)}"


def _is_child(person: Life, year: Number) -> bool:
    return person.born is not None and year - person.born < AGE_OF_MAJORITY
