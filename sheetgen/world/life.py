"""The outline of a life, as families, villages and titles need it. It sums up the events."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import inf
from typing import NamedTuple

from sheetgen.engine.roller import Roller
from sheetgen.language.values import Number
from sheetgen.world.person import Home, Sex

Group = str | None  # usually a race
OTHER_SEX: dict[Sex, Sex] = {"male": "female", "female": "male"}

AGE_OF_MAJORITY = 18  # in true years, whatever the race
PREGNANCY = Fraction(3, 4)  # of a year
SHARE_OF_BOYS = 0.512


@dataclass(frozen=True, slots=True)
class Marriage:
    spouse: int
    year: Number | None = None  # None: at some time in the past
    ended: Number | None = None  # by parting, since a death is in the spouse's life
    home: Home | None = None  # where the couple live. None: each stays where they were
    generated: bool = False

    def made_by(self, year: Number | float) -> bool:
        return self.year is None or self.year <= year

    def holds_in(self, year: Number) -> bool:
        return self.made_by(year) and (self.ended is None or year < self.ended)


class TimeDead(NamedTuple):
    """The time between a death and a return."""

    died: Number
    returned: Number

    def covers(self, date: Number) -> bool:
        return self.died <= date < self.returned


@dataclass(frozen=True, slots=True)
class Life:
    """Every fact is the GM's own, and is never overruled, unless it is marked as generated."""

    id: int
    name: str
    key: str = ""  # decides all their dice
    order: int = 0  # in the roster. Of two born at once, the first is the elder
    group: Group = None
    sex: Sex | None = None
    born: Number | None = None
    died: Number | None = None  # or will die
    arrived: Number | None = None  # None: here from birth
    left: Number | None = None
    father: int | None = None
    mother: int | None = None
    adopted_by: frozenset[int] = frozenset()  # those of the two parents who are not by blood
    marriages: tuple[Marriage, ...] = ()  # earliest first
    house: str | None = None  # that they were born to or came to; see home_in()
    trade: str | None = None
    generated: bool = False  # their birth or arrival
    leaving_generated: bool = False
    left_alone: bool = False  # is given no spouse and no child, as suits a player's character
    years_ahead: Number = 0  # by which the body is older than the true age
    times_dead: tuple[TimeDead, ...] = ()  # earliest first, and all before `died`
    where: str = field(default="", compare=False)  # for messages, such as "row 12"

    @property
    def surname(self) -> str:
        return self.name.rpartition(" ")[2] if " " in self.name else ""

    @property
    def parents(self) -> tuple[int, ...]:
        return tuple(parent for parent in (self.father, self.mother) if parent is not None)

    @property
    def came(self) -> Number | float:
        """The year from which they are here."""
        if self.arrived is not None:
            return self.arrived
        return -inf if self.born is None else self.born

    @property
    def gone(self) -> Number | float:
        """The year in which they die or leave."""
        return min(inf if self.died is None else self.died, inf if self.left is None else self.left)

    @property
    def seniority(self) -> tuple[float, int, int]:
        """Sorts the eldest first, and those of unknown age last."""
        return inf if self.born is None else float(self.born), self.order, self.id

    def came_before(self, other: "Life") -> bool:
        """Of a couple who come together, the second comes for the first."""
        return (self.came, self.id) < (other.came, other.id)

    def is_unborn(self, year: Number) -> bool:
        return self.born is not None and year < self.born

    def awaits_return(self, year: Number) -> bool:
        """Tell whether they are then dead, but come back later."""
        if not self.times_dead:  # as for nearly everyone, and a village asks very often
            return False
        return any(time.covers(year) for time in self.times_dead)

    def is_dead(self, year: Number) -> bool:
        return (self.died is not None and self.died <= year) or self.awaits_return(year)

    def is_alive(self, year: Number) -> bool:
        return not (self.is_unborn(year) or self.is_dead(year))

    def first_death_from(self, start: Number) -> Number | None:
        """Give the date on which a death ends something of theirs that began at `start`."""
        for time in self.times_dead:
            if time.returned > start:
                return max(time.died, start)
        return None if self.died is None else max(self.died, start)

    def is_here(self, year: Number) -> bool:
        return self.came <= year < self.gone and not self.awaits_return(year)

    def home_in(self, year: Number | float) -> Home:
        for marriage in reversed(self.marriages):
            if marriage.home and marriage.made_by(year):
                return marriage.home
        return Home(self.house, self.trade)

    def renumbered(self, ids: Mapping[int, int]) -> "Life":
        return replace(
            self,
            id=ids[self.id],
            order=ids[self.id],
            father=None if self.father is None else ids[self.father],
            mother=None if self.mother is None else ids[self.mother],
            adopted_by=frozenset(ids[id] for id in self.adopted_by),
            marriages=tuple(replace(m, spouse=ids[m.spouse]) for m in self.marriages),
        )

    def moved_to(self, home: Home, year: Number) -> "Life":
        """With this in place of the home that they have in that year."""
        if home == self.home_in(year):
            return self
        for marriage in reversed(self.marriages):
            if marriage.home and marriage.made_by(year):
                changed = (replace(m, home=home) if m is marriage else m for m in self.marriages)
                return replace(self, marriages=tuple(changed))
        return replace(self, house=home.house, trade=home.trade)

    def spouse_in(self, year: Number) -> int | None:
        """Their latest spouse by that year, living or not."""
        return next((m.spouse for m in reversed(self.marriages) if m.holds_in(year)), None)


def keyed_sex(key: str) -> Sex:
    """The sex of someone generated, which a game with no such input need not store."""
    return "male" if Roller(f"{key}/boy or girl").chance() < SHARE_OF_BOYS else "female"


def known_sexes(people: Collection[Life]) -> dict[int, Sex]:
    """As stated or generated, or as the GM implies by calling someone a father or a mother."""
    sexes: dict[int, Sex] = {}
    for child in people:
        if not child.generated and child.father is not None:
            sexes[child.father] = "male"
        if not child.generated and child.mother is not None:
            sexes[child.mother] = "female"
    for person in people:
        if person.sex or person.generated:
            sexes[person.id] = person.sex or keyed_sex(person.key)
    return sexes


def children_by_parent(people: Iterable[Life]) -> dict[int, list[Life]]:
    """Eldest first."""
    children: dict[int, list[Life]] = {}
    for child in sorted(people, key=lambda person: person.seniority):
        for parent in dict.fromkeys(child.parents):
            children.setdefault(parent, []).append(child)
    return children


def in_order(marriages: Iterable[Marriage]) -> tuple[Marriage, ...]:
    return tuple(sorted(marriages, key=lambda m: -inf if m.year is None else m.year))


def with_mutual_marriages(people: Iterable[Life]) -> list[Life]:
    """Put a marriage that only one of the two lives tells into both."""
    by_id = {person.id: person for person in people}
    for person in list(by_id.values()):
        for marriage in person.marriages:
            other = by_id.get(marriage.spouse)
            if other and all(theirs.spouse != person.id for theirs in other.marriages):
                marriages = in_order((*other.marriages, replace(marriage, spouse=person.id)))
                by_id[other.id] = replace(other, marriages=marriages)
    return list(by_id.values())


def among_themselves(people: Collection[Life]) -> list[Life]:
    """With no link to anyone else."""
    ids = {person.id for person in people}
    return [
        person
        if ids.issuperset(person.parents) and all(m.spouse in ids for m in person.marriages)
        else replace(
            person,
            father=person.father if person.father in ids else None,
            mother=person.mother if person.mother in ids else None,
            adopted_by=person.adopted_by & ids,
            marriages=tuple(m for m in person.marriages if m.spouse in ids),
        )
        for person in people
    ]


def as_of(people: Iterable[Life], date: Number, without: Collection[int] = ()) -> list[Life]:
    """Give the lives of those who have come by a date, with nothing that is still to come."""
    lives = []
    for life in people:
        if life.came <= date and not life.is_unborn(date) and life.id not in without:
            lives.append(_until(life, date))
    return among_themselves(lives)


def _until(life: Life, date: Number) -> Life:
    def past(when: Number | None) -> Number | None:
        return when if when is not None and when <= date else None

    marriages = (replace(m, ended=past(m.ended)) for m in life.marriages if m.made_by(date))
    died = next((time.died for time in life.times_dead if time.covers(date)), past(life.died))
    return replace(
        life,
        generated=False,
        leaving_generated=False,
        died=died,
        times_dead=tuple(time for time in life.times_dead if time.returned <= date),
        left=past(life.left) if life.left == life.gone else None,
        marriages=tuple(marriages),
    )
