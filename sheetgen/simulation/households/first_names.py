"""The names of a place's first people: the GM's own, and none that another has."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from sheetgen.language.values import Number
from sheetgen.simulation.households.customs import Game
from sheetgen.simulation.households.population import NAME_TRIES, given_name
from sheetgen.simulation.npcs.names import GivenName, NameList
from sheetgen.world.life import Life, keyed_sex


def with_first_names(
    lives: Sequence[Life],
    listed: Iterable[GivenName | str],
    others: Iterable[Life],
    game: Game,
    today: Number,
) -> list[Life]:
    """Give the GM's names to the living, and a new one to anybody whose name is taken.

    Each group's past was rolled on its own, and knew nothing of the `others` in the campaign.
    """
    taken: set[str] = set()
    in_house: defaultdict[str | None, set[str]] = defaultdict(set)

    def note(life: Life) -> Life:
        taken.add(life.name)
        if life.is_here(today):
            in_house[life.home_in(today).house].add(given_name(life))
        return life

    def is_taken(life: Life) -> bool:
        house = in_house[life.home_in(today).house] if life.is_here(today) else ()
        return life.name in taken or given_name(life) in house

    for other in others:
        note(other)
    names, named = NameList(listed, taken), {}
    for life in lives:
        if life.is_here(today) and (name := names.take(life.sex)):
            # A given name alone keeps the family's surname.
            named[life.id] = note(replace(life, name=name if " " in name else _full(name, life)))
    for life in (life for life in lives if life.id not in named):
        renamed = life
        for attempt in range(NAME_TRIES):
            if not is_taken(renamed):
                break
            given, _ = game.name(f"{life.key}/again/{attempt}", life.group, keyed_sex(life.key))
            renamed = replace(life, name=_full(given, life))
        named[life.id] = note(renamed)
    return [named[life.id] for life in lives]


def _full(given: str, life: Life) -> str:
    return f"{given} {life.surname}"
