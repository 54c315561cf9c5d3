"""What the Roster's own formulas show for a row, before any command has read it."""

from fractions import Fraction

import pytest

from sheetgen.workbook.fields.death import SAVED_MISHAP
from sheetgen.workbook.fields.field_names import LAST_AGE
from tests.campaigns import campaign_in, rows_of, typed_rows
from tests.ruleset.drafts import SHIPPED
from tests.workbook.rows.cells import rows_under, run_command, saved, shown, type_into_spare_rows


def shown_and_loaded(inputs, game="d20", year=1000, compare_year=None):
    """Give one row as its formulas show it, and as an export does."""
    rows = typed_rows(game, inputs, year=year)
    rows.compare_year = compare_year
    return shown(rows)[0], rows_of(campaign_in(rows))[0]


@pytest.mark.parametrize(
    ("inputs", "year", "age", "status"),
    [
        ({"born": 4629, "died": 4716}, 4724, 87, "Dead"),
        ({"born": 4629, "died": 4716}, 4700, 71, "Alive"),
        ({"born": -1}, 1, 2, "Alive"),
        ({"born": Fraction(1, 2)}, 3, Fraction(5, 2), "Alive"),
        ({"aged": 45, "in_year": 990}, 1000, 55, "Alive"),
        ({"born": 1001}, 1000, None, "Not yet born"),
        ({"born": 900, "fate": 40}, 1000, 40, "Dead"),
        ({"born": 900, "max_age_roll": 10}, 1000, 70 + 10 + 1, "Dead"),
        ({"born": 900, "max_age_roll": 10, "fate": 40, "spared": True}, 1000, 100, "Alive"),
        ({"born": 900, "died": 950, "spared": True}, 1000, 50, "Dead"),
    ],
)
def test_age_runs_from_birth_and_stops_at_death(inputs, year, age, status):
    for found in shown_and_loaded(inputs, year=year):
        assert (found["age"], found["status"]) == (age, status)


@pytest.mark.parametrize(
    ("inputs", "change"),
    [
        ({"born": 960}, "Was Adult"),
        ({"born": 970}, None),
        ({"born": 995}, "Born"),
        ({"born": 960, "died": 995}, "Died"),
        ({"born": 960, "died": 985}, None),
    ],
)
def test_change_tells_what_is_different_since_the_compared_year(inputs, change):
    for found in shown_and_loaded(inputs, compare_year=990):
        assert found["change"] == change


@pytest.mark.parametrize(
    ("inputs", "problem"),
    [
        ({"born": 990, "died": 980}, "Died is before"),
        ({"born": "spring"}, "Born must be a number"),
        ({"aged": -1, "in_year": 1000}, "Aged must be a number, 0 or more"),
        ({"born": 990, "aged": 30, "in_year": 1000}, "Born and Aged disagree"),
    ],
)
def test_a_slip_in_the_dates_is_a_problem(inputs, problem):
    for found in shown_and_loaded(inputs, "srd5"):
        assert problem in found["problem"]


def test_an_age_without_a_first_year_is_a_problem_until_a_command_dates_it():
    typed, loaded = shown_and_loaded({"aged": 30}, "srd5")
    assert "the year in which the campaign began" in typed["problem"]
    assert (loaded["in_year"], loaded["problem"]) == (1000, None)


def typed_in(game, *people):
    return type_into_spare_rows(typed_rows(game), *people)


def assert_alive_at_their_typed_ages(rows):
    expected = [("Alive", row.inputs["aged"]) for row in rows.characters]
    before = shown(rows)
    assert [(row["status"], row["age"]) for row in before] == expected
    assert all(row[LAST_AGE] is None or row[LAST_AGE] > row["age"] for row in before)
    assert [(row["status"], row["age"]) for row in rows_of(run_command(rows))] == expected
    assert [(row["status"], row["age"]) for row in shown(rows)] == expected
    return before


@pytest.mark.parametrize("game", SHIPPED)
def test_someone_typed_in_with_an_age_is_alive_at_it(game):
    people = [{"aged": age} for age in (30, 98, 100, 150, 5_000)]
    rows = typed_in(game, *people, *({**p, "mortality": "Village"} for p in people))
    assert_alive_at_their_typed_ages(rows)


@pytest.mark.parametrize(
    ("game", "person"),
    [
        ("cphera", {"aged": 100}),
        ("cphera", {"aged": 84, "end": 5}),
        ("d20", {"aged": 100, "max_age_roll": 15}),
        ("d20", {"aged": 108, "max_age_roll": 40, "mortality": "Village"}),
    ],
)
def test_one_who_is_older_than_their_rules_allow_is_in_their_last_year(game, person):
    rows = typed_in(game, person)
    (before,) = assert_alive_at_their_typed_ages(rows)
    assert "their last year" in before["problem"]
    (after,) = rows_of(run_command(rows, 1))
    assert (after["status"], after["age"]) == ("Dead", person["aged"] + 1)


def test_a_death_that_was_rolled_for_later_in_the_year_stands():
    rows = saved(typed_in("srd5", {"aged": 30, "in_year": 1000}))
    rows.characters[0].inputs[SAVED_MISHAP] = Fraction(61, 2)
    assert [(row[LAST_AGE], row["problem"]) for row in shown(rows)] == [(30.5, None)]
    assert [(row["fate"], row["problem"]) for row in rows_of(campaign_in(rows))] == [(30.5, None)]


def test_a_star_with_no_age_is_at_their_starting_age():
    for found in shown_and_loaded({"roll_1": 2, "learned": 7}, "joyous-heroes"):
        assert found["age"] == 15 + 2 + 7


@pytest.mark.parametrize(("edit", "moves"), [({"pace": "Rapid"}, True), ({"cha": 3}, False)])
def test_only_an_edit_that_bears_on_fate_moves_it(edit, moves):
    rows = saved(typed_rows("fullplate", {"born": 980, "max_age_roll": 30}))
    (before,) = shown(rows)
    rows.characters[0].inputs |= edit
    (after,) = shown(rows)
    assert not after["problem"]
    if moves:
        assert 75 < after[LAST_AGE] < 77
    else:
        assert after[LAST_AGE] == before[LAST_AGE]
    assert rows_of(campaign_in(rows))[0]["fate"] == after[LAST_AGE]


@pytest.mark.parametrize(
    "rules",
    [
        "inputs: {"
        + ", ".join(f"r{n}: {{roll: d2}}" for n in range(8))
        + "}\nvalues: {dies_at: 70 * r0 * r1 * r2 * r3 * r4 * r5 * r6 * r7}",
        "inputs: {wear: {default: 0}}\nevents:\n"
        + "".join(f"  e{n}: {{at: {n + 40}, steps: [{{set: {{wear: 1}}}}]}}\n" for n in range(260)),
    ],
    ids=["many rolls", "many events"],
)
def test_a_ruleset_at_the_limits_has_room_for_a_roster(rules):
    rows = rows_under(rules, {"born": 970})
    for (row,) in (shown(rows), rows_of(campaign_in(rows))):
        assert (row["status"], row["age"]) == ("Alive", 30)
