"""Shared points, chosen categories, ends, and what a first-time author types."""

import csv

import pytest

import sheetgen
from sheetgen import verbs
from sheetgen.simulation.npcs.mixes import read_mixes
from sheetgen.story.chronicle import news_since
from sheetgen.workbook import load
from sheetgen.workbook.fields.field_names import LAST_AGE
from tests.campaigns import campaign_in, rows_holding
from tests.ruleset.drafts import SHIPPED, draft, faults, load_shipped, saved, values
from tests.workbook.rows.cells import rows_under, run_command, shown, type_into_spare_rows

AGELESS = """
    tables: {races: {columns: [adult, old], rows: {Man: [15, 60], Fey: [40, ~]}}}
    categories: {Child: 0, Adult: "races[race].adult", Old: "races[race].old"}
    inputs: {race: {one_of: races}, ageless: no}
"""


def people(ruleset, count=40, kind="village", **entries):
    """Give new people, as the Roster's formulas show them."""
    campaign, mixes = verbs.start_campaign(ruleset, seed="1"), read_mixes(ruleset, entries)
    return shown(rows_holding(verbs.add_npcs(campaign, count, kind, mixes, mortality="Village")))


@pytest.mark.parametrize(
    ("placed", "shares", "problem"),
    [
        ((None, None, None), [3, 2, 2], None),
        ((None, 4, None), [2, 4, 1], None),
        ((9, None, None), [9, 0, 0], "Too many points are spread. Take 2 from"),
        ((1, 1, 1), [1, 1, 1], "Spread 4 more over"),
    ],
)
def test_points_that_are_not_placed_are_spread_evenly(placed, shares, problem):
    names = [f"{score}_given_up" for score in ("brawn", "grace", "grit")]
    found = values(load_shipped("spread-points"), age=60, **dict(zip(names, placed, strict=True)))
    assert [found[name] for name in names] == shares
    assert found["problem"].startswith(problem) if problem else found["problem"] is None


def test_categories_need_no_years():
    made = people(load_shipped("chosen-category"))
    assert {(p["category"], p["vigour"], p["age"], p["problem"]) for p in made} == {
        ("Green", 14, None, None),
        ("Ripe", 12, None, None),
        ("Withered", 9, None, None),
    }


@pytest.mark.parametrize(
    ("entries", "first", "last"),
    [({"age": "Old"}, 53, 69), ({"category": "old"}, 53, 69), ({"age": "45-59"}, 45, 59)],
)
def test_an_age_is_drawn_within_a_category_or_a_range(entries, first, last):
    ages = {p["age"] for p in people(load_shipped("d20"), race="Human", **entries)}
    assert len(ages) > 8
    assert ages <= set(range(first, last + 1))


def test_a_ruleset_may_draw_the_category_first():
    made = people(draft("npcs: {everyone: {age: {Young: 1, Old: 1}}}"))
    assert {person["category"] for person in made} == {"Young", "Old"}


def test_a_villager_is_old_enough_for_a_class_and_a_category():
    made = people(load_shipped("d20"), **{"class": "Cleric"})
    assert all(person["age"] >= person["starting_age"] for person in made)
    assert min(p["age"] for p in people(draft("categories: {Squire: 15, Knight: 21}"))) >= 15


def test_leaving_play_is_dated_and_is_no_death():
    rows = rows_under("ends: {Retired: age >= 65}", {"born": 950})
    lines = news_since(campaign_in(rows), run_command(rows, 30))
    assert (1015, "Leaves play, aged 65: Retired") in [(line.year, line.what) for line in lines]
    (found,) = shown(rows)
    assert (found["status"], found["out_of_play"]) == ("Alive", "Retired")


def test_a_rolled_end_shows_from_its_year_on():
    rows = rows_under("events: {e: {at: 55, steps: [{ends: Retired}]}}", {"born": 950})
    lines = news_since(campaign_in(rows), run_command(rows, 9))
    assert "Leaves play, aged 55: Retired" in [line.what for line in lines]
    for rows.year, end in ((1004, None), (1005, "Retired")):
        assert shown(rows)[0]["out_of_play"] == end


@pytest.mark.parametrize(
    ("entries", "dies"),
    [({"race": "Fey"}, False), ({"race": "Man", "ageless": "yes"}, False), ({"race": "Man"}, True)],
)
def test_age_does_not_wear_out_the_ageless(entries, dies):
    ruleset = draft(AGELESS)
    assert {p[LAST_AGE] is not None for p in people(ruleset, **entries)} == {dies}
    typed = {"born": 980, "mortality": "Village", **entries}
    rows = type_into_spare_rows(rows_under(AGELESS), typed)
    assert (shown(rows)[0][LAST_AGE] is not None) == dies
    run_command(rows, 900)
    assert (rows.characters[0].inputs.get("died") is not None) == dies


def test_a_start_that_waits_for_a_roll_is_not_skipped():
    ruleset = draft("categories: {Young: 0, Old: 50 + r}\ninputs: {r: {roll: d6}}")
    assert [values(ruleset, age=70, r=r)["category"] for r in (None, 3)] == [None, "Old"]


def test_an_age_is_rolled_on_the_dice_of_a_rolled_row():
    ruleset = draft("""
        tables: {start: {columns: [age], rows: {1-3: 19+1d2, 4-6: 59+1d2}}}
        npcs: {everyone: {age: "start[d6].age"}}
    """)
    assert {person["age"] for person in people(ruleset)} == {20, 21, 60, 61}


def test_a_shown_roll_of_no_dice_is_its_fixed_number():
    assert values(draft("inputs: {skills: {roll: 4, main: yes}}"))["skills"] == 4


def test_a_list_of_people_gives_the_chosen_category(tmp_path):
    (tmp_path / "list.csv").write_text("Name,Category\nAda,ripe\n")
    sheetgen.import_roster(SHIPPED["chosen-category"], tmp_path / "list.csv", tmp_path / "out.csv")
    (ada,) = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert (ada["Category"], ada["Vigour"], ada["Age"], ada["Problem"]) == ("Ripe", "12", "", "")


def test_a_copied_race_has_the_names_of_its_model(tmp_path):
    ruleset = saved(tmp_path, "extends: d20\ntables: {races: {Marshfolk: {like: halfling}}}")
    assert ruleset.npcs.people.people("Marshfolk").style == "hearth"


def test_a_message_names_the_cause():
    assert "a table with a row" in faults(draft, "values: {v: 2 ** age}")[0]
    assert "category_at" in faults(draft, "values: {v: 'at_age(category, 3)'}")[0]
    assert "d1 as a die" in draft("events: {e: {let: {d1: 3}, steps: []}}").warnings[0]


def test_printed_dice_and_rows_work_as_formulas_and_come_back_from_rules(tmp_path):
    ruleset = saved(
        tmp_path,
        """
        tables:
          t:
            columns: [d]
            rows: {5 or less: (2d6+6)*5, 6-8: 2d6-1d4+1, "10, 12": 4d6kh3, 13+: 40+1d6!*10}
        categories: {Young: 0, Old: 9}
        inputs: {r: {roll: d}}
        values: {d: "t[age].d", low: lowest(d), high: highest(d)}
        examples:
          - {given: {age: 0}, expect: {d: (2d6+6)×5, low: 40}}
          - {given: {age: 8.5}, expect: {d: 2d6-1d4+1, low: -1, high: 12}}
          - {given: {age: 9}, expect: {d: ~}}
          - {given: {age: 12}, expect: {d: 4d6 (highest 3)}}
          - {given: {age: 50}, expect: {d: 1d6!×10+40, high: 640}}
        """,
    )
    assert len(sheetgen.check(tmp_path / "mine.yaml").notes) == 2
    sheetgen.npcs(tmp_path / "mine.yaml", 3, tmp_path / "v.xlsx", seed=1)
    assert load(tmp_path / "v.xlsx").campaign.ruleset.tables["t"].rows == ruleset.tables["t"].rows
