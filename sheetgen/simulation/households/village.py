"""A village through the years: the first one, one made of a roster, and carrying either on."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from math import ceil, floor

from sheetgen.engine.human_years import Scale
from sheetgen.engine.roller import Roller
from sheetgen.errors import SheetgenError
from sheetgen.language.values import Number
from sheetgen.simulation.households.customs import LODGERS_AGED, Customs, Game
from sheetgen.simulation.households.houses import homes_of_group, housed
from sheetgen.simulation.households.neighbourhood import Neighbourhood
from sheetgen.simulation.households.population import Population
from sheetgen.simulation.households.prospects import still_possible
from sheetgen.world.life import Group, Life, among_themselves, keyed_sex, with_mutual_marriages
from sheetgen.world.person import Home

YEARS_FORESEEN = 30
PEOPLE_PER_HOUSE = 4.8
FEWEST_FOR_A_HOUSE = 3
# The first village has this many human years behind it, and grew to its size in the first part.
_HISTORY, _GROWTH = 100, 40
_LONGEST_HISTORY = 3000  # true years
_LODGER_TRIES = 50


@dataclass(frozen=True)
class Village:
    """The rows, and the few figures that are stored beside them."""

    people: tuple[Life, ...]
    seed: str
    size: int  # the target, which the GM may change
    shares: Mapping[Group, Number]  # of that size, as weights
    settled: Number  # the year of the last command. What is dated later is only foreseen
    rolled_to: Number  # nothing is known past this year
    next_id: int = 1


def first_village(
    game: Game, size: int, shares: Mapping[Group, Number], year: Number, seed: str, first_id: int
) -> Village:
    """Make exactly `size` people who are here, then the dead and departed who link them."""
    plans = _plans(seed, size, shares)
    groups = [group for group, (target, _) in plans.items() if target]
    people = [p for group in groups for p in _history(game, group, plans, year, seed)]
    people.sort(key=lambda p: (not p.is_here(year), p.home_in(year).house or "", p.seniority))
    ids: dict[Group, dict[int, int]] = {group: {} for group in plans}
    for id, person in enumerate(people, first_id):
        ids[person.group][person.id] = id
    renumbered = tuple(person.renumbered(ids[person.group]) for person in people)
    return Village(renumbered, seed, size, shares, year, year, first_id + len(people))


def village_of(people: Collection[Life], year: Number, seed: str) -> Village:
    """Make a village of a roster, which is to keep its size and mix. `carry_on` starts it."""
    shares = Counter(person.group for person in people if person.is_here(year))
    return Village(tuple(people), seed, shares.total(), dict(shares), year, year)


def carry_on(village: Village, game: Game, now: Number, until: Number) -> Village:
    """Bring the village to the year `until`, and roll it YEARS_FORESEEN further.

    `now` is the campaign year as the GM left it. All that was rolled before is kept if it can still
    happen, and any gap is filled only after `now`, since the years up to it have been shown.
    """
    shown = min(max(now, village.settled), village.rolled_to)
    people = with_mutual_marriages(village.people)
    people = housed(still_possible(people, village.settled, _unbearable(people, game, shown)))
    births = {p.id: p.born for p in people if p.generated and p.born is not None and p.born % 1}
    people = [_by_the_whole_year(person) for person in people]
    rolled_to = max(ceil(until) + YEARS_FORESEEN, village.rolled_to)
    years = range(ceil(shown) + 1, floor(rolled_to) + 1)
    population = Population(people, game, village.next_id)
    plans = _plans(village.seed, village.size, village.shares)
    # A group that only the GM has brought in keeps to their number, and draws no strangers.
    guests = Counter(p.group for p in people if p.group not in plans and not p.generated)
    groups_here = {person.group for person in people}
    neighbourhoods = {
        group: _neighbourhood(population, group, plans, village.seed, years)
        for group, (target, _) in plans.items()
        if target or group in groups_here
    }
    for group in sorted(groups_here - set(plans), key=str):
        neighbourhoods[group] = Neighbourhood(
            population,
            group,
            seed=village.seed,
            target=guests[group],
            homes=[],
            lodgings=[],
            years=years,
            takes_strangers=False,
        )
    for person in people:
        neighbourhoods[person.group].enrol(person)
    for _ in years:
        for each in neighbourhoods.values():
            each.pass_year()
    return replace(
        village,
        people=tuple(
            replace(p, born=births[p.id]) if p.id in births else p
            for p in population.people.values()
        ),
        settled=max(until, now, village.settled),
        rolled_to=rolled_to,
        next_id=population.next_id,
    )


def _by_the_whole_year(person: Life) -> Life:
    """Move a birthday on to the whole year in which the dice brought the child."""
    if person.generated and person.born is not None and person.born % 1:
        return replace(person, born=ceil(person.born))
    return person


def _unbearable(people: Collection[Life], game: Game, shown: Number) -> set[int]:
    """Give the children to come whose parents, as they now are, cannot have them."""
    by_id = {person.id: person for person in people}
    customs = cache(lambda group: Customs(game.stages(group)))
    found = set()
    for child in people:
        if not child.generated or child.born is None or child.born <= shown:
            continue
        if child.mother not in by_id or child.father not in by_id:
            continue
        mother, father = _by_the_whole_year(by_id[child.mother]), by_id[child.father]
        if not _can_have(child, mother, father, customs(mother.group)):
            found.add(child.id)
    return found


def _can_have(child: Life, mother: Life, father: Life, customs: Customs) -> bool:
    if mother.left_alone or father.left_alone:
        return False
    if mother.sex == "male" or father.sex == "female" or mother.group != child.group:
        return False
    return mother.born is not None and ceil(child.came) in customs.bearing_years(mother)


_Plans = dict[Group, tuple[int, list[Home]]]


def _plans(seed: str, size: int, shares: Mapping[Group, Number]) -> _Plans:
    """Give each group's target and houses, largest first. The targets add up to `size`."""
    groups = sorted((g for g in shares if shares[g] > 0), key=lambda g: (-shares[g], str(g)))
    total = sum(shares[group] for group in groups)
    exact = {group: Fraction(size * shares[group], total) for group in groups}
    targets = {group: floor(exact[group]) for group in groups}
    by_remainder = sorted(groups, key=lambda group: targets[group] - exact[group])
    for group in by_remainder[: size - sum(targets.values())]:
        targets[group] += 1
    plans = {}
    for number, (group, target) in enumerate(targets.items()):
        houses = round(target / PEOPLE_PER_HOUSE) if target >= FEWEST_FOR_A_HOUSE else 0
        plans[group] = target, homes_of_group(seed, number, len(groups), houses)
    return plans


def _neighbourhood(
    population: Population, group: Group, plans: _Plans, seed: str, years: range
) -> Neighbourhood:
    target, homes = plans[group]
    lodgings = next(iter(plans.values()))[1] or homes_of_group(seed, 0, len(plans), 1)
    return Neighbourhood(
        population, group, seed=seed, target=target, homes=homes, lodgings=lodgings, years=years
    )


def _history(game: Game, group: Group, plans: _Plans, year: Number, seed: str) -> list[Life]:
    """Make one group of the first village, by rolling the years that lead up to it."""
    size, homes = plans[group]
    stages = Customs(game.stages(group)).stages
    length = stages.back(_HISTORY) if homes else 1
    length = max(min(ceil(length), _LONGEST_HISTORY), 1)
    population = Population((), game, 1)
    folk = _neighbourhood(
        population, group, plans, seed, range(floor(year) - length + 1, floor(year) + 1)
    )
    for passed in range(1, length + 1):
        folk.target = ceil(size * min(passed / length * _HISTORY / _GROWTH, 1))
        folk.pass_year()

    people = population.people
    for person in [person for person in people.values() if person.is_here(year)]:
        # Made again at the age that they now have, which may bring a class or a level.
        assert person.born is not None
        died = game.make(person.key, group, keyed_sex(person.key), person.born, year)
        people[person.id] = replace(person, died=died)
    here = _with_lodgers(folk, size, year)
    for person in here:
        people[person.id] = _with_earlier_arrival(person, stages, year)
    in_order = sorted((people[person.id] for person in here), key=_first_to_go)
    return _with_their_links(in_order[len(here) - size :], people, year)


def _with_lodgers(folk: Neighbourhood, size: int, year: Number) -> list[Life]:
    """Give those who are here, with as many new lodgers as it takes to reach the size."""
    here = [person for person in folk.people.values() if person.is_here(year)]
    for number in range(size * _LODGER_TRIES):
        if len(here) >= size:
            break
        lodger = folk.take_lodger(-1 - number)
        if lodger and lodger.is_here(year):
            here.append(lodger)
    if len(here) < size:
        raise SheetgenError(f"No grown {folk.group or 'villager'} can be made. Check the rules.")
    return here


def _with_earlier_arrival(person: Life, stages: Scale, year: Number) -> Life:
    """Let a lodger have come in any year since they were grown, and not all in the last one."""
    this_year = floor(year)
    if person.arrived != this_year or person.marriages or person.born is None:
        return person
    grown = min(ceil(person.born + stages.back(LODGERS_AGED[0])), this_year)
    years_here = Roller(f"{person.key}/came").below(this_year - grown + 1)
    return replace(person, arrived=this_year - years_here)


def _first_to_go(person: Life) -> tuple[int, float]:
    """Rank people for cutting a village down: lodgers, then the single, then the latest couples."""
    if person.marriages:
        return 2, -float(person.came)
    return person.arrived is None, Roller(f"{person.key}/trimmed").chance()


def _with_their_links(here: list[Life], people: Mapping[int, Life], year: Number) -> list[Life]:
    """Add their late spouses, the parents of the single, and any ancestor whom two share."""
    living = {person.id for person in here}
    parents = {id for person in here for id in person.parents}
    branches = Counter(id for child in living | parents for id in people[child].parents)
    shared = {id for id, count in branches.items() if count > 1}
    kept = shared | {marriage.spouse for person in here for marriage in person.marriages}
    kept |= {id for person in here if not person.marriages for id in person.parents}
    kept |= {id for id in parents if any(p in shared or p in living for p in people[id].parents)}
    kept = living | {id for id in kept if not people[id].is_here(year)}
    return among_themselves([person for person in people.values() if person.id in kept])
