"""Rows that a GM edits after a command has rolled their future."""

import pytest

from sheetgen import verbs
from sheetgen.errors import SheetgenError
from sheetgen.players import for_players
from sheetgen.story.chronicle import news_since
from tests.campaigns import campaign_in, rows_of, typed_rows
from tests.workbook.rows.cells import (
    rows_under,
    run_command,
    saved,
    shown,
    type_into_spare_rows,
    type_row,
)


def under(rules, **inputs):
    return rows_under(rules, inputs)


def scores(rows):
    return [[row[f"{n}_now"] for n in ("muscle", "reflex", "health")] for row in shown(rows)]


@pytest.mark.parametrize("died", [995, 1005])
def test_clearing_died_makes_nobody_immortal(died):
    rows = saved(typed_rows("yagura", {"born": 960, "died": died}))
    rows.characters[0].inputs["died"] = None
    rows.year = 1400
    (row,) = shown(rows)
    assert row["status"] == "Dead" and 70 < row["age"] < 110


def test_scores_fall_until_a_death_that_is_still_to_come():
    typed, passed = (saved(typed_rows("aging-rolls", {"born": 950, "died": 1020})) for _ in "12")
    typed.year = 1030
    run_command(passed, 30)
    assert scores(typed) == scores(passed) != [[7, 7, 7]]


def test_an_earlier_fate_takes_back_the_later_losses():
    rows = saved(typed_rows("aging-rolls", {"born": 980, "fate": 90}), 60)
    assert scores(rows) != [[7, 7, 7]]
    rows.characters[0].inputs["fate"] = 30
    assert scores(rows) == [[7, 7, 7]]


def test_an_end_that_an_event_brings_forward_comes_no_earlier_than_the_event():
    rules = """
        inputs: {wear: {default: 0}}
        values: {dies_at: 70 - wear}
        events: {toil: {at: 60, steps: [{set: {wear: 30}}]}}
        """
    rows = saved(under(rules, born=980))
    rows.year = 1100
    assert shown(rows)[0]["age"] == 60


def test_a_category_that_rests_on_an_unknown_roll_is_blank():
    rules = """
        categories: {Young: 0, Old: 60 - wear}
        inputs: {wear: {default: 0}}
        events: {toil: {at: 30, steps: [{set: {wear: roll(d6)}}]}}
        """
    rows = under(rules, born=980)
    rows.start_year, rows.year = 1000, 1050
    assert shown(rows)[0]["category"] is None
    assert shown(saved(rows))[0]["category"] == "Old"


def test_the_year_0_is_a_year_like_any_other():
    rows = saved(typed_rows("d20", {"born": -75, "max_age_roll": 4}, year=-10), 10)
    assert shown(rows)[0]["died"] == 0
    rows.year = -5
    younger = verbs.apply_event(campaign_in(rows), 1, "magical_aging", {"years": -20})
    assert rows_of(verbs.advance(younger, 10))[0]["status"] == "Alive"


def test_a_partial_sort_with_a_newcomer_is_noticed_but_a_namesake_is_no_sort():
    rows = saved(typed_rows("d20", {"name": "Spy", "born": 970, "hidden": True}))
    rows.characters[0].inputs |= {"name": "Baker", "born": 950}
    newcomer = type_row(rows, {"name": "Spy", "born": 970})
    with pytest.raises(SheetgenError, match="only some columns were sorted"):
        campaign_in(rows)
    newcomer.inputs["born"] = 999
    assert len(for_players(campaign_in(rows)).people) == 1


def test_an_unknown_input_is_not_taken_for_an_empty_one():
    rows = typed_rows("entering-a-category", {"born": 950, "sight": 9}, year=1009)
    rows.start_year = 1000
    assert shown(rows)[0]["sight_now"] == 9
    rows.year = 1010
    (row,) = shown(rows)
    assert row["sight_now"] is None and "rolls are due" in row["problem"]


WEAR = """
    inputs: {wear: {default: 0}}
    values: {vigour: 100 - wear, dies_at: 60}
    events: {toil: {at: 31, every: 1, steps: [{set: {wear: wear + 1}}]}}
    """


def test_a_later_death_blanks_nothing_where_no_event_is_due():
    rows = saved(under(WEAR.replace("every: 1, ", ""), born=970))
    rows.year, rows.characters[0].inputs["died"] = 1050, 1045
    assert [(row["vigour"], row["problem"]) for row in shown(rows)] == [(99, None)]


def test_events_may_read_a_category_that_they_move():
    rules = """
        inputs: {wear: {default: 0}}
        categories: {Young: 0, Old: 60 - wear}
        events:
          toil: {at: 31, every: 1, steps: [{if: category == "Young", set: {wear: wear + 1}}]}
        """
    rows = saved(under(rules, born=970))
    rows.year = 1030
    assert [(row["wear"], row["category"]) for row in shown(rows)] == [(15, "Old")]


def test_no_score_is_stale_between_the_rolled_death_and_a_later_typed_one():
    rows = saved(under(WEAR, born=970))
    rows.year = 1050
    assert [(r["status"], r["vigour"], r["problem"]) for r in shown(rows)] == [("Dead", 71, None)]
    rows.characters[0].inputs["died"] = 1045
    for year, vigour in ((1020, 80), (1040, None), (1050, None)):
        rows.year = year
        (row,) = shown(rows)
        assert row["vigour"] == vigour and bool(row["problem"]) == (vigour is None)
    assert shown(saved(rows))[0]["vigour"] == 55


@pytest.mark.parametrize("dice", ["3d10", "4d10 drop lowest"])
def test_a_roll_that_shortens_life_is_drawn_to_fit_a_typed_age(dice):
    rules = f"inputs: {{frailty: {{roll: {dice}}}}}\nvalues: {{dies_at: 100 - frailty}}"
    people = [{"born": 910}] * 40 + [{"born": 990}] * 200
    rows = shown(type_into_spare_rows(rows_under(rules), *people))
    assert all(row["status"] == "Alive" and row["frailty"] < 10 for row in rows[:40])
    mean = sum(row["frailty"] for row in rows[40:]) / 200
    assert abs(mean - (16.5 if dice == "3d10" else 19.5)) < 1


@pytest.mark.parametrize("default", ["blank", "0"])
def test_an_input_that_an_event_fills_in_counts_as_given_in_a_typed_year(default):
    rules = f"""
        inputs: {{scars: {{default: {default}}}}}
        values: {{is_marked: given(scars)}}
        events: {{duel: {{at: 40, steps: [{{set: {{scars: 2}}}}]}}}}
        """
    rows = saved(under(rules, born=970))
    for year, is_marked in ((1009, False), (1010, True)):
        rows.year = year
        assert shown(rows)[0]["is_marked"] is is_marked


def seen_a_century_later(**edits):
    rows = saved(typed_rows("fullplate", {"born": 950, "max_age_roll": 10}))
    rows.year = 1100
    assert shown(rows)[0]["status"] == "Dead"
    rows.characters[0].inputs |= edits
    (row,) = rows_of(campaign_in(rows))
    return row["status"], row["age"]


def test_an_edit_that_outdates_a_death_undoes_it():
    assert seen_a_century_later(undying=True) == ("Alive", 150)


def test_an_edit_that_only_moves_a_death_raises_nobody():
    status, age = seen_a_century_later(max_age_roll=20)
    assert status == "Dead" and 90 < age < 92


def test_a_typed_fate_outlasts_the_rules():
    assert seen_a_century_later(fate=160) == ("Alive", 150)


def test_a_fate_that_the_gm_typed_and_saw_come_true_stands():
    assert seen_a_century_later(fate=55) == ("Dead", 55)


def test_a_world_that_is_set_before_the_workbooks_year_ages_from_its_own():
    rows = saved(typed_rows("fullplate", {"born": 980, "max_age_roll": 16}))
    spare = rows.spare_row({})
    rows.year = 591
    rows.characters[0].inputs["born"] = 533
    type_row(rows, {"name": "Typed", "born": 533, "max_age_roll": 16, **spare})
    start = run_command(rows)
    run_command(rows, 40)
    end = run_command(rows, 40)
    assert [(row["status"], row["age"] // 1) for row in rows_of(end)] == [("Dead", 86)] * 2
    assert [line.year for line in news_since(start, end) if "Old Aged" in line.what] == [593, 593]


def test_years_typed_under_aged_by_magic_count_from_that_year():
    rows = saved(typed_rows("d20", {"born": 980, "spared": True}), 10)
    rows.characters[0].inputs["physical_shift"] = 30
    run_command(rows, 5)
    for rows.year, category in ((981, "Child"), (1009, "Adult"), (1010, "Old"), (1015, "Old")):
        assert shown(rows)[0]["category"] == category
        assert rows_of(campaign_in(rows))[0]["category"] == category
