"""The fifty townsfolk, and the dice that they are made with."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from statistics import correlation

import pytest

from sheetgen.language.fields import FAULT
from sheetgen.simulation.npcs.townsfolk import MANNER, MESSAGE, NAME, TRADE, Townsfolk
from sheetgen.simulation.rolls.seeded import NO_SEED
from tests.campaigns import rules_of
from tests.ruleset.drafts import SHIPPED


@cache
def town_of(game):
    return Townsfolk(rules_of(game))


@cache
def crowd():
    return [person for seed in range(100) for person in town_of("d20").people(seed)]


@pytest.mark.parametrize("game", SHIPPED)
def test_each_has_a_name_of_their_own_and_the_values_that_the_rules_give(game):
    town, rules = town_of(game), rules_of(game)
    people, fault_of = town.people(7), rules.engine.compile_fields([FAULT])
    assert len({person[NAME] for person in people}) == 50
    for person in people:
        assert not person[NAME][-1].isdigit()
        has_traits = game != "dragon"  # whose ruleset asks for names alone
        assert bool(person.get(TRADE)) == bool(person.get(MANNER)) == has_traits
        entries = {name: person[name] for name in town.entered}
        values = rules.engine.values(entries)
        assert fault_of(entries) == (None,) and person["category"] is not None
        assert values.get("dies_at") is None or person["age"] < values["dies_at"]
        for name in ("category", *(field.name for field in town.scores)):
            assert person[name] == values[name]


@pytest.mark.parametrize("game", ["d20", "fullplate", "yagura", "joyous-heroes"])
def test_a_stage_of_life_gives_only_people_in_it(game):
    for stage in rules_of(game).ruleset.categories:
        assert {person["category"] for person in town_of(game).people(3, None, stage)} == {stage}


def test_a_race_can_be_picked_in_any_letter_case_and_children_have_no_trade():
    people = town_of("d20").people(1, " elf ", "CHILD")
    assert {person["race"] for person in people} == {"Elf"}
    assert 80 < max(person["age"] for person in people) < 110
    assert not any(person[TRADE] for person in people)


@pytest.mark.parametrize("seed", [None, "seven", 10**15, -(10**18)])
def test_a_seed_that_is_no_short_number_gives_a_message_and_nobody(seed):
    for person in town_of("d20").people(seed):
        assert person.pop(MESSAGE) == NO_SEED and not any(person.values())


def test_near_seeds_give_other_people():
    seeds = 0, 1, -1, Fraction(3, 2), 10**15 - 1
    names = [person[NAME] for seed in seeds for person in town_of("d20").people(seed)]
    assert len(set(names)) > 245


def test_races_come_in_the_rulesets_mix():
    races = Counter(person["race"] for person in crowd())
    for race, percent in {"Human": 64, "Dwarf": 8, "Halfling": 9, "Gnome": 4}.items():
        assert races[race] / len(crowd()) == pytest.approx(percent / 100, abs=0.02)


@pytest.mark.parametrize("score", ["str", "dex", "con", "int", "wis", "cha"])
def test_a_score_falls_as_3d6_does_whatever_else_they_have(score):
    ways = Counter(map(sum, product(range(1, 7), repeat=3)))
    rolled = [person[score] for person in crowd()]
    found, due = Counter(rolled), {total: len(rolled) * n / 216 for total, n in ways.items()}
    # Chi-square, with 15 degrees of freedom, passes 38 once in a thousand times.
    assert sum((found[total] - n) ** 2 / n for total, n in due.items()) < 38
    for other in {"str", "wis", "age"} - {score}:
        assert abs(correlation(rolled, [person[other] for person in crowd()])) < 0.06
    for step in (1, 50):  # the next line, and the next seed
        assert abs(correlation(rolled[step:], rolled[:-step])) < 0.06
