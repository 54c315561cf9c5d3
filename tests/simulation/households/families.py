"""Villages in real games, and small families written out by hand."""

from functools import cache

from sheetgen.simulation.households.first_village import first_village
from sheetgen.simulation.households.ruleset_game import RulesetGame
from sheetgen.simulation.households.village import carry_on
from sheetgen.world.life import Life
from sheetgen.world.place import Place
from sheetgen.world.typed_kin import TypedKin, with_edits
from tests.campaigns import new_campaign

YEAR = 1000
SEXES = {"M": "male", "F": "female", "": None}
HARROWS = """
    Edric Harrow,M,1290,1361,,,Maud Harrow
    Maud Harrow,F,1295,1370,,,Edric Harrow
    Joan Harrow,F,1318,,Edric Harrow,Maud Harrow
    Piers Harrow,M,1321,1358,Edric Harrow,Maud Harrow,Isolde Harrow
    Isolde Harrow,F,1325,,,,Piers Harrow
    Hugh Harrow,M,1326,,Edric Harrow,Maud Harrow
    Alys Harrow,F,1349,,Piers Harrow,Isolde Harrow
    Wat Harrow,M,1364,,Piers Harrow,Isolde Harrow
"""
STEPFAMILY = """
    Odo,M,1300,1360,,,Maud
    Maud,F,1302
    Ilse,F,1321,,,Maud
    Ralf,M,1322,1365,Odo
    Tam,M,1330,1370,Odo,Maud
"""


@cache
def game(name, mortality="Village"):
    return RulesetGame(new_campaign(name, year=YEAR), mortality)


def founded(rules, size, shares=None, seed="1"):
    first = first_village(
        rules, Place(seed=seed, size=size, shares=shares or rules.shares()), YEAR, 1
    )
    return carry_on(first, rules, YEAR, YEAR)


@cache
def village(name, size=200, seed="1"):
    return founded(game(name), size, seed=seed)


def read(table):
    """Lines of name, sex, born, died, father, mother and spouse. IDs count from 1, rows from 2."""
    people, typed = [], {}
    for id, line in enumerate(table.strip().splitlines(), 1):
        name, sex, born, died, *kin = [*line.strip().split(","), *[""] * 6][:7]
        born, died = (int(year) if year else None for year in (born, died))
        facts = {"sex": SEXES[sex], "born": born, "died": died, "where": f"row {id + 1}"}
        people.append(Life(id, name, f"own/{id}", id + 1, **facts))
        typed[id] = TypedKin(*kin)
    return link_kin(people, typed)


def family(table):
    people, problems = read(table)
    assert not problems
    return people


def ids_of(people):
    return {person.name.split()[0]: person.id for person in people}


def link_kin(people, typed):
    """As if all of it were typed today, into empty cells."""
    return with_edits(people, {id: (TypedKin(), kin) for id, kin in typed.items()}, YEAR, YEAR)
