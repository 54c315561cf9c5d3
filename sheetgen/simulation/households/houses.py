"""The houses of a village. Each keeps its name and its trade while families come and go."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Any

import yaml

from sheetgen.engine.roller import Roller
from sheetgen.world.life import Life
from sheetgen.world.person import Home


@cache
def _words() -> dict[str, Any]:
    text = files("sheetgen.simulation.households").joinpath("houses.yaml").read_text("utf-8")
    return dict(yaml.safe_load(text))


@cache
def _names(seed: str) -> list[str]:
    starts, endings = _words()["starts"].split(), _words()["endings"].split()
    roller = Roller(f"{seed}/houses")
    return sorted((f"{a} {b}" for a in starts for b in endings), key=lambda _: roller.chance())


def lodgers_trade() -> str:
    return str(_words()["lodging"])


def homes_of_group(seed: str, number: int, groups: int, length: int) -> list[Home]:
    """Name the houses of one of so many groups. All differ, and a longer list starts the same."""
    names, trades = _names(seed), _words()["trades"]
    first_trade = Roller(f"{seed}/trades/{number}").below(len(trades)) if number else 0
    homes = []
    for place in range(length):
        lap, name = divmod(place * groups + number, len(names))
        farms = (place + number) % 2
        trade = _words()["farming"] if farms else trades[(first_trade + place // 2) % len(trades)]
        homes.append(Home(names[name] + (f" {lap + 1}" if lap else ""), trade))
    return homes


def is_cottage(house: str) -> bool:
    """Tell whether it is a name that the dice give to houses."""
    start, _, rest = house.partition(" ")
    ending, _, lap = rest.partition(" ")
    is_named_so = start in _words()["starts"].split() and ending in _words()["endings"].split()
    return is_named_so and (not lap or lap.isdecimal())


def own_house(person: Life) -> str:
    """Name a house after someone who has no other."""
    return person.surname or person.name


def housed(people: Iterable[Life]) -> list[Life]:
    """Give the GM's homeless people a parent's or a spouse's house, or one of their own name."""
    by_id = {person.id: person for person in people}
    homeless = [person for person in by_id.values() if not (person.house or person.generated)]
    for person in sorted(homeless, key=lambda person: person.seniority):
        kin = (*person.parents, *(marriage.spouse for marriage in person.marriages))
        host = next((by_id[id] for id in kin if id in by_id and by_id[id].house), None)
        house = host.house if host else own_house(person)
        trade = person.trade or (host.trade if host else None)
        by_id[person.id] = replace(person, house=house, trade=trade)
    return list(by_id.values())
