"""One group's houses in a village, and what happens in them from year to year.

Years that were rolled before are rolled again, to fill any gap that an edit has left. That must add
nothing where there is no gap. So whatever is dated this year or later may only prevent a thing,
and never bring it about.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from math import ceil, floor

from sheetgen.engine.roller import Roller
from sheetgen.simulation.households.customs import TWINS, Customs
from sheetgen.simulation.households.houses import lodgers_trade
from sheetgen.simulation.households.population import Population, new_key
from sheetgen.world.life import AGE_OF_MAJORITY, OTHER_SEX, Group, Life, Marriage
from sheetgen.world.person import Home

NEIGHBOURS_EACH_WAY = 6
# How far past its target a group may grow by each means: a share, and at least so many people.
ROOM_FOR_BIRTHS = 0.10, 2
ROOM_FOR_SPOUSES = 0.14, 3
ROOM_FOR_SPOUSES_IF_CROWDED = 0.04, 1  # with more households than houses, children come first
LODGERS_UNDER = 0.9
MOST_STRANGERS = 0.02, 2  # a year
MOST_STRANGERS_IF_CHILDLESS = 0.06, 2
_NEAREST_FIRST = sorted(range(-NEIGHBOURS_EACH_WAY, NEIGHBOURS_EACH_WAY + 1), key=abs)
_ON_OFFER_EVERY = 5  # human years, which gives the neighbours' children a chance at an empty house
_PROMISED_FOR = 10  # human years before a wedding, in which no other couple takes the house


class Neighbourhood:
    def __init__(
        self,
        population: Population,
        group: Group,
        *,
        seed: str,
        target: int,
        homes: Sequence[Home],
        lodgings: Sequence[Home],
        years: range,
        takes_strangers: bool = True,
    ) -> None:
        """Start just before the first of the `years`. With no `lodgings`, lodgers get no house."""
        self.population, self.people, self.group = population, population.people, group
        self.key, self.target, self.years = f"{seed}/{group}", target, years
        self.customs = Customs(population.game.stages(group))
        self.sexes = population.game.sexes(group)
        self.breeds = len(self.sexes) == 2 and self.customs.latest_wedding > AGE_OF_MAJORITY
        self.homes, self.lodgings = homes if self.breeds else [], homes or lodgings
        self.takes_strangers = takes_strangers
        self.year = years.start - 1
        self.count = 0  # of those here this year, with any who leave in it
        self._changes: Counter[int] = Counter()
        self._strangers: Counter[int] = Counter()
        # By year, each suitor and the spouse whom they have lost.
        self._suitors: defaultdict[int, set[tuple[int, int | None]]] = defaultdict(set)
        self._births: defaultdict[int, set[tuple[int, int]]] = defaultdict(set)
        self._would_marry: set[int] = set()
        self._residents: defaultdict[str | None, set[int]] = defaultdict(set)
        self._places = {home.house: place for place, home in enumerate(self.homes)}
        self._houses_at = [[home.house] for home in self.homes] or [[]]
        self._crowded: bool | None = None

    def enrol(self, person: Life) -> None:
        """Count someone in, and put down the years in which something may happen to them."""
        if person.gone <= self.year:
            return
        self._tally(person, 1)
        self._move_in(person, person.house)
        if person.generated and person.arrived is not None and not self._came_to_wed(person):
            self._strangers[ceil(person.arrived)] += 1
        only_lodges = person.generated and person.arrived is not None and not self.homes
        if self.breeds and not (person.left_alone or only_lodges):
            courtships = self.customs.courtships(person, self.population.sex(person))
            if courtships:
                self._would_marry.add(person.id)
            self._expect(person, courtships)
        for marriage in person.marriages:
            self._enrol_marriage(person, marriage)

    def pass_year(self) -> None:
        self.year += 1
        self.count += self._changes.pop(self.year, 0)
        self._crowded = None
        couples = [(self.people[m], self.people[f]) for m, f in self._births.pop(self.year, ())]
        for mother, father in sorted(couples, key=lambda couple: (couple[0].key, couple[1].key)):
            self._bear(mother, father)
        suitors = (
            id
            for id, late in self._suitors.pop(self.year, ())
            if late == next((m.spouse for m in reversed(self.people[id].marriages)), None)
        )
        for id in sorted(suitors, key=lambda id: self.people[id].key):
            self._court(self.people[id])
        if self.takes_strangers and self.count < self.target:
            self._fill_empty_houses()
            for number in range(self._most_strangers()):
                if self.count < self.target * LODGERS_UNDER and self._may_come():
                    self.take_lodger(number)

    def take_lodger(self, number: int) -> Life | None:
        origin = f"{self.key}/lodger/{self.year}/{number}"
        roller = Roller(origin)
        key = new_key(origin, self.sexes[roller.below(len(self.sexes))])
        age, house = self.customs.lodger_age(roller), None
        if self.lodgings:
            first = roller.below(len(self.lodgings))
            near = [h.house for h in self.lodgings[first : first + NEIGHBOURS_EACH_WAY]]
            house = next(filter(self._household, near), near[0])
        return self._create(key, Home(house, lodgers_trade()), age=age)

    # Keeping track

    def _tally(self, person: Life, sign: int) -> None:
        first, end = ceil(max(person.came, self.year)), self.years.stop
        if person.died is not None:
            end = min(end, ceil(person.died))
        if person.left is not None:
            end = min(end, floor(person.left) + 1)
        if first < end:
            if first == self.year:
                self.count += sign
            else:
                self._changes[first] += sign
            self._changes[end] -= sign

    def _move_in(self, person: Life, house: str | None) -> None:
        self._residents[house].add(person.id)
        if house not in self._places:
            self._places[house] = Roller(f"{self.key}/{house}").below(len(self._houses_at))
            self._houses_at[self._places[house]].append(house)

    def _expect(self, person: Life, courtships: range, late: int | None = None) -> None:
        for year in courtships:
            if year > self.year and year > person.came and year in self.years:
                self._suitors[year].add((person.id, late))

    def _enrol_marriage(self, person: Life, marriage: Marriage) -> None:
        if marriage.home:
            self._move_in(person, marriage.home.house)
        spouse = self.people.get(marriage.spouse)
        if not spouse or spouse is person or person.left_alone or person.born is None:
            return
        if self.breeds:
            sex = self.population.sex(person)
            self._expect(person, self.customs.courtships_after(person, sex, spouse), spouse.id)
        couple = self.population.mother_and_father(person, spouse)
        if couple and couple[0] is person and not spouse.left_alone and spouse.born is not None:
            wed = self.year if marriage.year is None else ceil(marriage.year)
            first = max(self.year, wed, ceil(spouse.born) + AGE_OF_MAJORITY) + 1
            last = ceil(min(person.gone, spouse.gone, self.years.stop)) - 1
            for year in self.customs.fertile_years(person, first, last):
                if marriage.holds_in(year):
                    self._births[year].add((person.id, spouse.id))

    def _came_to_wed(self, person: Life) -> bool:
        spouses = (self.people.get(m.spouse) for m in person.marriages if m.year == person.arrived)
        return any(spouse and spouse.came_before(person) for spouse in spouses)

    def _create(self, key: str, home: Home, *, age: int) -> Life | None:
        if person := self.population.create(key, self.group, self.year, home, age=age):
            self.enrol(person)
        return person

    def _household(self, house: str | None) -> list[Life]:
        """Give those who live there as the year begins, or are to live there."""
        household = []
        for id in list(self._residents[house]):
            person = self.people[id]
            if self._lives_at(person, house):
                household.append(person)
            else:
                self._residents[house].remove(id)
        return household

    def _lives_at(self, person: Life, house: str | None) -> bool:
        if person.died is not None and person.died <= self.year:
            return False
        if person.left is not None and person.left < self.year:
            return False
        if not person.marriages or person.home_in(self.year - 1).house == house:
            return True
        return any(self._will_bring_to(marriage, house) for marriage in person.marriages)

    def _will_bring_to(self, marriage: Marriage, house: str | None) -> bool:
        """Tell whether the wedding is this year or later, and the couple are to live there."""
        if marriage.home is None or marriage.home.house != house:
            return False
        return not marriage.made_by(self.year - 1)

    def _has_room(self, room: tuple[float, int]) -> bool:
        share, least = room
        return self.count < self.target + max(share * self.target, least)

    def _age(self, person: Life) -> float:
        return 0 if person.born is None else float(self.year - person.born)

    # Births

    def _bear(self, mother: Life, father: Life) -> None:
        year = self.year
        if not (mother.is_here(year) and father.is_here(year) and self._has_room(ROOM_FOR_BIRTHS)):
            return
        rest, others = self.customs.rest, self.population.children.get(mother.id, ())
        if any(other.born is not None and -rest < year - other.born < rest for other in others):
            return
        married_in = any(m.spouse == father.id and m.home for m in mother.marriages)
        is_hers = married_in and mother.house == mother.home_in(year).house != father.house
        head = mother if is_hers else father
        home, origin = head.home_in(year), f"{mother.key}/child/{year}"
        only_sex = self.sexes[0] if len(self.sexes) == 1 else None
        count = 1 + (Roller(origin).chance() < TWINS)
        keys = [new_key(f"{origin}/{number}", only_sex) for number in range(count)]
        for key, twin in zip(keys, [None, *keys], strict=False):
            if child := self.population.create(
                key,
                self.group,
                year,
                home,
                surname=head.surname,
                parents=(mother, father),
                twin=twin,
            ):
                self.enrol(child)

    # Weddings

    def _court(self, suitor: Life) -> None:
        if suitor.left is not None or not suitor.is_here(self.year):
            return
        if suitor.marriages:
            if self._is_widowed(suitor):
                self._wed_newcomer(suitor, suitor.home_in(self.year))
            return
        home = self._home_for_couple(suitor)
        if home is None:
            self._send_away_if_no_room(suitor)
        elif spouse := self._match(suitor):
            self._wed(suitor, spouse, home)
        else:
            self._wed_newcomer(suitor, home)

    def _home_for_couple(self, suitor: Life) -> Home | None:
        """Find where they would live once wed. The GM's own people can always stay at home."""
        home = suitor.home_in(self.year)
        if self._has_head(home.house):
            if empty := self._empty_house_near(home.house):
                return empty
            return None if suitor.generated else home
        if not suitor.generated:
            return home
        if self._is_promised(home.house):
            return None
        if suitor.arrived is not None and self.homes:
            return self.homes[self._places[home.house]]  # a lodger takes up the house's trade
        return home

    def _is_widowed(self, person: Life) -> bool:
        spouses = (self.people.get(m.spouse) for m in person.marriages if m.ended is None)
        return all(m.made_by(self.year - 1) for m in person.marriages) and all(
            spouse and spouse.died is not None and spouse.died < self.year for spouse in spouses
        )

    def _has_head(self, house: str | None) -> bool:
        last_year = self.year - 1
        return any(
            person.spouse_in(last_year) is not None
            and self._age(person) < self.customs.head_until
            and person.home_in(last_year).house == house
            for person in self._household(house)
        )

    def _is_promised(self, house: str | None) -> bool:
        soon = self.year + self.customs.span(_PROMISED_FOR)
        return any(
            self._will_bring_to(m, house) and m.made_by(soon)
            for person in self._household(house)
            for m in person.marriages
        )

    def _places_near(self, house: str | None) -> list[int]:
        place, places = self._places[house], len(self._houses_at)
        return list(dict.fromkeys((place + step) % places for step in _NEAREST_FIRST))

    def _empty_house_near(self, house: str | None) -> Home | None:
        near = (self.homes[place] for place in self._places_near(house) if self.homes)
        return next((home for home in near if not self._household(home.house)), None)

    def _match(self, suitor: Life) -> Life | None:
        """Find a neighbour of fitting age who is no close kin, and whom their house can spare."""
        sex, age = self.population.sex(suitor), self._age(suitor)
        blood = self.population.blood(suitor)
        houses = (h for place in self._places_near(suitor.house) for h in self._houses_at[place])
        fitting = []
        for house in houses:
            for id in self._would_marry & self._residents[house] if house != suitor.house else ():
                other = self.people[id]
                if other.marriages or other.left is not None or self.population.sex(other) == sex:
                    continue
                theirs = self._age(other)
                husband, wife = (age, theirs) if sex == "male" else (theirs, age)
                if (
                    self.customs.earliest_wedding <= theirs < self.customs.latest_wedding
                    and other.came < self.year < other.gone
                    and self.customs.are_of_an_age(husband, wife)
                    and blood.isdisjoint(self.population.blood(other))
                ):
                    fitting.append(other)
        fitting.sort(key=lambda other: Roller(f"{suitor.key}/{other.key}").chance())
        return next(filter(self._can_be_spared, fitting), None)

    def _can_be_spared(self, person: Life) -> bool:
        if not person.generated or person.arrived is not None or self._has_head(person.house):
            return True
        return any(
            other.id != person.id
            and other.came < self.year
            and other.mother == person.mother
            and other.spouse_in(self.year - 1) is None
            for other in self._household(person.house)
        )

    def _wed_newcomer(self, suitor: Life, home: Home) -> None:
        if self._crowded is None:
            self._crowded = len(self._places) > len(self.homes) and len(self.homes) < sum(
                bool(self._household(house)) for house in self._places
            )
        if not self._has_room(ROOM_FOR_SPOUSES_IF_CROWDED if self._crowded else ROOM_FOR_SPOUSES):
            return
        origin, sex = f"{suitor.key}/spouse/{self.year}", self.population.sex(suitor)
        age = self.customs.spouse_age(Roller(origin), self._age(suitor), sex)
        key = new_key(origin, OTHER_SEX[sex])
        spouse = self.population.create(
            key, self.group, self.year, home, age=age, surname=suitor.surname
        )
        if spouse:
            self._tally(spouse, 1)
            self._wed(suitor, spouse, home)

    def _wed(self, one: Life, other: Life, home: Home) -> None:
        self.population.wed(one, other, self.year, home)
        for person in (self.people[one.id], self.people[other.id]):
            self._enrol_marriage(person, person.marriages[-1])

    # Coming and going

    def _send_away_if_no_room(self, person: Life) -> None:
        """Let someone leave who was born here, if a couple are at the head of their house."""
        if person.arrived is not None or not self._has_head(person.home_in(self.year).house):
            return
        self._tally(person, -1)
        self.people[person.id] = replace(person, left=self.year, leaving_generated=True)
        self._tally(self.people[person.id], 1)

    def _most_strangers(self) -> int:
        share, least = MOST_STRANGERS if self.homes else MOST_STRANGERS_IF_CHILDLESS
        return max(ceil(share * self.target / min(self.customs.years_per_human_year, 1)), least)

    def _may_come(self) -> bool:
        return self._strangers[self.year] < self._most_strangers()

    def _fill_empty_houses(self) -> None:
        every = self.customs.span(_ON_OFFER_EVERY)
        for home in self.homes[self.year % every :: every]:
            if self.count < self.target and self._may_come() and not self._household(home.house):
                origin = f"{self.key}/{home.house}/{self.year}"
                age = self.customs.wedding_age(Roller(origin), "male")
                if founder := self._create(new_key(origin, "male"), home, age=age):
                    self._wed_newcomer(founder, home)
