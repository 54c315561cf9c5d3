"""Everyone in a campaign while its years are rolled, and the making of new people."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from hashlib import blake2b
from itertools import count

from sheetgen.simulation.households.customs import Game
from sheetgen.world.life import Group, Life, children_by_parent, keyed_sex, known_sexes
from sheetgen.world.parents import born_to
from sheetgen.world.person import Home, Sex

_NAME_TRIES = 5


def new_key(origin: str, sex: Sex | None = None) -> str:
    """Make a key that says where someone comes from, so that no other life has a say in theirs."""
    # The letter keeps a spreadsheet from reading it as a number.
    keys = (f"k{blake2b(f'{origin}/{n}'.encode(), digest_size=7).hexdigest()}" for n in count())
    return next(key for key in keys if sex in (None, keyed_sex(key)))


class Population:
    def __init__(
        self,
        people: Iterable[Life],
        game: Game,
        next_id: int,
        games: Mapping[str | None, Game] | None = None,
    ) -> None:
        """The `games` make the people of single places, by name, and `game` those of any other."""
        self.game, self._games = game, games or {}
        self.people = {person.id: person for person in people}
        everyone = self.people.values()
        self.next_id = next_id
        self.next_order = max((person.order for person in everyone), default=0) + 1
        self.keys = {person.key for person in everyone}
        self.children = children_by_parent(everyone)
        self.sexes = known_sexes(everyone)
        self._called: defaultdict[str, list[Life]] = defaultdict(list)
        for person in everyone:
            self._called[person.name].append(person)

    def game_at(self, place: str | None) -> Game:
        return self._games.get(place, self.game)

    def sex(self, person: Life) -> Sex:
        """Give the part that they take in a couple. Where their sex is unknown, the dice say."""
        return self.sexes.get(person.id) or keyed_sex(person.key)

    def mother_and_father(self, one: Life, other: Life) -> tuple[Life, Life] | None:
        """Put a couple in that order. Gives None if they are known to be of one sex."""
        surer, second = sorted((one, other), key=lambda p: (p.id not in self.sexes, p.key))
        if self.sexes.get(second.id) == self.sex(surer):
            return None
        return (surer, second) if self.sex(surer) == "female" else (second, surer)

    def blood(self, person: Life) -> set[int]:
        """Give their own ID, their parents' and their grandparents'. Close kin share one."""
        parents = (self.people[id] for id in person.parents if id in self.people)
        return {person.id, *person.parents, *(id for p in parents for id in p.parents)}

    def create(
        self,
        key: str,
        group: Group,
        year: int,
        home: Home,
        *,
        place: str | None = None,
        age: int = 0,
        surname: str = "",
        parents: tuple[Life, Life] | None = None,
        twin: str | None = None,
    ) -> Life | None:
        """Make a child of these parents, or else a newcomer. Gives None if they cannot be."""
        if key in self.keys:
            return None
        sex, game = keyed_sex(key), self.game_at(place)
        died = game.make(key, group, sex, year - age, year, twin)
        if died is not None and died <= year:
            return None
        family = [*parents, *self.children.get(parents[0].id, ())] if parents else []
        for attempt in range(_NAME_TRIES):
            given, own_surname = game.name(f"{key}/{attempt}", group, sex)
            name = f"{given} {surname or own_surname}"
            is_taken = any(p.died is None or year < p.died for p in self._called.get(name, ()))
            if not is_taken and all(name != other.name for other in family):
                break
        while self.next_id in self.people:
            self.next_id += 1
        person = Life(
            id=self.next_id,
            name=name,
            key=key,
            order=self.next_order,
            group=group,
            sex=sex,
            born=year - age,
            died=died,
            arrived=None if parents else year,
            parentage=born_to(parents[1].id, parents[0].id) if parents else (),
            house=home.house,
            trade=home.trade,
            place=place,
            generated=True,
        )
        self.next_id += 1
        self.next_order += 1
        self.people[person.id], self.sexes[person.id] = person, sex
        self.keys.add(key)
        self._called[name].append(person)
        for parent in person.parents:
            self.children.setdefault(parent, []).append(person)
        return person


def child_group(game: Game, mother: Life, father: Life) -> Group:
    return game.mixed_children.get((mother.group, father.group), mother.group)
