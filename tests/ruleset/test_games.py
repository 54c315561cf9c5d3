"""The aging rolls of the built-in games, held to their books, and the names that games go by."""

from collections import Counter

import pytest

from sheetgen.ruleset.load import built_in, everyday_names, load_ruleset
from tests.campaigns import rules_of
from tests.ruleset.drafts import saved

THROWS = 1_500


def applied(game, event, age, times=THROWS, **inputs):
    rules = rules_of(game)
    event = rules.ruleset.events[event]
    if event.at:  # as it comes round, which is far quicker than applying it
        lives = (rules.events.between(inputs, str(n), age - 1, age) for n in range(times))
        return [next(life, None) for life in lives]
    return [rules.events.apply(event, inputs, age, str(n), {}) for n in range(times)]


def lost(outcome, *scores):
    return tuple(outcome.changes.get(f"{score}_lost", 0) if outcome else 0 for score in scores)


def test_a_year_of_basic_roleplaying_costs_each_of_four_scores_two_ninths_of_a_point():
    losses = [lost(o, "str", "con", "dex", "cha") for o in applied("brp", "aging_roll", 41)]
    for score in zip(*losses, strict=True):
        assert sum(score) / THROWS == pytest.approx(2 / 9, abs=0.04)
    assert set(applied("brp", "aging_roll", 40, 50)) == {None}
    assert set(applied("brp", "aging_roll", 60, 50, ages_well=True)) == {None}


@pytest.mark.parametrize(("age", "points"), [(50, 1), (69, 2), (79, 3), (80, 6), (95, 9)])
def test_an_old_starting_character_loses_the_books_points(age, points):
    (outcome,) = applied("brp", "start_older", age, 1)
    assert sum(lost(outcome, "str", "con", "dex", "cha")) == points


def test_the_eighth_term_of_cepheus_has_the_odds_of_2d6_less_8():
    found = Counter(
        (*sorted(lost(outcome, "str", "dex", "end")), sum(lost(outcome, "int", "edu")))
        for outcome in applied("cepheus", "aging_roll", 50)
    )
    ways = {(2, 2, 2, 1): 1, (2, 2, 2, 0): 2, (1, 2, 2, 0): 3, (1, 1, 2, 0): 4, (1, 1, 1, 0): 5}
    ways |= {(0, 1, 1, 0): 6, (0, 0, 1, 0): 5, (0, 0, 0, 0): 10}
    assert found.keys() == ways.keys()
    for losses, count in ways.items():
        assert found[losses] / THROWS == pytest.approx(count / 36, abs=0.03)


def test_an_aging_crisis_kills_unless_it_is_treated():
    (untreated,) = applied("cepheus", "aging_roll", 90, 1, end=2)
    (treated,) = applied("cepheus", "aging_roll", 90, 1, end=2, medical_care=1)
    assert (untreated.cause, treated.cause, lost(treated, "end")) == ("an aging crisis", None, (1,))


def test_a_term_on_anagathics_counts_before_that_terms_roll():
    events = rules_of("cepheus").events
    lives = (events.between({"anagathics": True}, str(n), 18, 80) for n in range(30))
    assert {name for life in lives for outcome in life for name in outcome.changes} == {
        "drug_terms"
    }


def test_stopping_anagathics_costs_a_roll_without_their_help():
    (outcome,) = applied("cepheus", "stop_anagathics", 90, 1, anagathics=True, drug_terms=18)
    assert (outcome.changes["drug_terms"], lost(outcome, "str", "dex", "end")) == (0, (2, 2, 2))


@pytest.mark.parametrize(
    ("name", "game"),
    [
        ("5e", "srd5"),
        ("DnD5e", "srd5"),
        ("D&D 3.5", "d20"),
        ("3.5", "d20"),
        ("pf1", "pathfinder"),
        ("PF2e", "pathfinder2"),
        ("Pathfinder 2", "pathfinder2"),
        ("Pathfinder (second edition)", "pathfinder2"),
        ("5th Edition", "srd5"),
    ],
)
def test_a_game_answers_to_its_everyday_names(name, game):
    assert load_ruleset(name).name == game
    assert set(everyday_names()) <= set(built_in())


def test_a_file_of_the_gms_goes_before_an_everyday_name(tmp_path):
    saved(tmp_path, "categories: {Mine: 0}", "5e.yaml")
    assert saved(tmp_path, "extends: 5e").categories == ["Mine"]
    assert saved(tmp_path, "extends: 3.5").categories[-1] == "Venerable"


def test_a_race_that_a_house_rule_writes_out_lives_in_its_villages(tmp_path):
    house = saved(
        tmp_path, "extends: srd5\ntables: {races: {Orc: [12, 60], Kenku: {lifespan: 70}}}"
    )
    mix = house.npcs.draws["village"]["race"]
    assert [mix.weights.get(race, mix.others) for race in ("Orc", "Kenku", "Human")] == [5, 0, 64]
