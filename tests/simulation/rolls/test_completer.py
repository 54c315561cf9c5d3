from collections import Counter
from itertools import product

import pytest

from sheetgen.simulation.rolls.completer import Completer, rolled_note
from tests.campaigns import rules_of


def completed(game, count, age, known=None, *, with_defaults=True, rolled=None, **entries):
    """Give the entries and the values of so many people."""
    rules = rules_of(game)
    completer = Completer(rules, with_defaults=with_defaults)
    results = []
    for number in range(count):
        rolls = completer.missing(entries, f"1/{number}", age, known or {})
        values = rules.engine.values({**entries, **rolls, "age": age})
        results.append(values | {"rolled": rolled_note(rules, rolled, rolls)})
    return results


def test_only_what_is_missing_is_rolled_and_marked():
    (result,) = completed("d20", 1, 30, with_defaults=False, height_roll=7, rolled="Age")
    assert (result["height_roll"], result["str"]) == (7, 10)
    assert result["rolled"] == "Age, Weight roll, Maximum age roll"


def test_scores_are_rolled_on_request():
    assert len({result["str"] for result in completed("d20", 30, 30)}) > 5


def test_a_roll_keeps_its_odds_among_the_totals_that_leave_them_alive():
    # A human of 105 needs 35 or more on 2d20.
    ways = Counter(a + b for a, b in product(range(1, 21), repeat=2) if a + b >= 35)
    results = completed("d20", 1000, 105, with_defaults=False)
    rolled = Counter(result["max_age_roll"] for result in results)
    assert rolled.keys() == ways.keys()
    for total, count in ways.items():
        assert rolled[total] / 1000 == pytest.approx(count / ways.total(), abs=0.04)


def test_where_no_roll_keeps_them_alive_the_longest_life_is_taken():
    assert completed("d20", 1, 200)[0]["max_age_roll"] == 40


def test_nobody_starts_their_career_after_today():
    results = completed("d20", 40, 19, **{"class": "Wizard"})
    assert {result["starting_age"] for result in results} == {17, 18, 19}


def test_a_young_hero_has_had_few_hard_knocks():
    assert max(result["starting_age"] for result in completed("joyous-heroes", 40, 16)) == 16


def test_two_rolls_together_come_to_a_known_value():
    # 120 + 35 pounds: 5 × 7 or 7 × 5, since the weight roll is at most 8.
    results = completed("d20", 30, 30, {"weight": 155})
    assert {(r["height_roll"], r["weight_roll"]) for r in results} == {(5, 7), (7, 5)}


def test_a_value_just_out_of_reach_gets_the_nearest_roll():
    assert {result["height"] for result in completed("d20", 5, 30, {"height": 80})} == {78}


def test_a_childs_height_does_not_make_the_shortest_adult():
    assert len({result["height"] for result in completed("d20", 20, 4, {"height": 40})}) > 5


def test_a_known_value_outweighs_staying_alive():
    assert completed("d20", 1, 90, {"max_age": 80})[0]["max_age"] == 80
