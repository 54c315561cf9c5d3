"""Families and titles whose rows the GM edits by hand."""

import pytest

from sheetgen import verbs
from sheetgen.workbook.rows.read_campaign import read_campaign
from sheetgen.world.problems import problems_of_kin
from tests.campaigns import campaign_in, rows_holding, rows_of
from tests.simulation.households.villages import (
    MAUD,
    ODO,
    TAM,
    by_name,
    expecting,
    family,
    households,
    typed_family,
)
from tests.workbook.rows.cells import row_of, run_command, saved, type_row


@pytest.fixture(scope="module")
def village():
    return households("d20", 40)


def holders(campaign):
    return [row["name"] for row in rows_of(campaign) if row["title"]]


def test_a_row_with_the_gm_s_notes_is_never_dropped(village):
    rows = rows_holding(village)
    (parent, children), *_ = expecting(village)
    noted, redated = (row_of(rows, child.id) for child in children[-2:])
    noted.own["Plot"] = "the chosen one"
    redated.inputs["born"] = 1001
    row_of(rows, parent.id).inputs["died"] = 1001
    run_command(rows, 20)
    born = {row["id"] for row in rows_of(run_command(rows, 20))}
    assert noted in rows.characters
    assert (noted.inputs["id"] in born, redated.inputs["id"] in born) == (False, True)


def test_a_spouse_typed_over_another_ends_that_marriage_on_both_rows(village):
    rows = rows_holding(village)
    wife = next(p for p, _ in expecting(village) if p.spouse_in(1000) and p.sex == "female")
    type_row(rows, {"name": "Sir Bors", "born": 970, "spared": True})
    row_of(rows, wife.id).inputs["spouse"] = "bors"
    campaign = run_command(rows, 1)
    now = {row["id"]: row for row in rows_of(campaign)}
    assert now[wife.id]["spouse_name"] == "Sir Bors"
    assert by_name(campaign)["Sir Bors"]["spouse"] == wife.id
    assert now[wife.spouse_in(1000)]["spouse"] is None
    assert row_of(rows, wife.spouse_in(1000)).inputs["spouse"].endswith(" to 1000)")


def test_a_copied_row_is_a_person_with_dice_of_their_own(village):
    rows = rows_holding(village)
    type_row(rows, rows.characters[0].inputs | {"name": "Twin"})
    campaign = campaign_in(rows)
    assert campaign.find("Twin").key != campaign.people[0].key == village.people[0].key


def test_typed_kin_outlast_a_new_name_and_a_namesake():
    rows = saved(typed_family(ODO, MAUD, TAM))
    _, maud, tam = (row.inputs for row in rows.characters)
    maud["name"] = "Matilda"
    type_row(rows, {"name": "Odo Fen", "born": 990})
    assert not problems_of_kin(run_command(rows))
    _, maud, tam, _ = (row.inputs for row in rows.characters)
    assert (tam["father"], tam["mother"]) == ("Odo Fen #1", "Matilda (adopted)")
    assert maud["spouse"] == "Odo Fen #1"


def test_a_parent_whose_row_is_deleted_is_still_named():
    rows = saved(typed_family(ODO, MAUD, TAM))
    del rows.characters[0]
    run_command(rows, 1)
    assert not problems_of_kin(run_command(rows, 1))
    assert row_of(rows, "Tam").inputs["father"] == "Odo Fen"


def test_clearing_a_spouse_clears_both_rows():
    rows = saved(typed_family(ODO, MAUD))
    row_of(rows, "Maud Fen").inputs["spouse"] = None
    assert [row.inputs.get("spouse") for row in saved(rows).characters] == [None, None]


def test_what_names_nobody_is_kept_and_stays_a_problem():
    rows = saved(typed_family(ODO | {"spouse": "Maud; Joan"}, MAUD, TAM | {"father": "Otto"}))
    campaign = run_command(rows, 5)
    assert row_of(rows, "Odo Fen").inputs["spouse"] == "Maud; Joan"
    assert by_name(campaign)["Tam"]["father_name"] == "Otto"
    assert by_name(campaign, for_gm=False)["Tam"]["father_name"] is None
    assert [problem.column for problem in problems_of_kin(campaign)] == ["spouse", "father"]


def earls(*people):
    """Give the rows of a family whose first was made earl 30 years ago."""
    return rows_holding(verbs.advance(verbs.bestow_title(family(*people), "Earl", 1), 30))


def test_a_title_outlasts_the_rows_of_its_holders():
    heirs = [{"name": name, "born": 999, "father": "Tam"} for name in ("Wat", "Alys")]
    rows = earls(ODO | {"died": 1010}, MAUD, TAM | {"died": 1020}, *heirs)
    for deleted, holder in (("Odo Fen", "Wat"), ("Wat", "Alys"), ("Tam", "Alys")):
        rows.characters.remove(row_of(rows, deleted))
        assert holders(run_command(rows, 1)) == [holder]


def test_a_title_outlasts_the_row_of_a_parent_who_never_held_it():
    wat = {"name": "Wat", "born": 999, "father": "Tam"}
    uncle = {"name": "Hugh", "born": 985, "father": "Odo"}
    rows = earls(ODO | {"died": 1010}, MAUD, TAM | {"died": 1005}, wat, uncle)
    rows.characters.remove(row_of(rows, "Tam"))
    assert holders(run_command(rows, 1)) == ["Wat"]


def test_an_elder_son_who_is_typed_in_late_unseats_nobody():
    rows = earls(ODO | {"died": 1010}, MAUD, TAM)
    type_row(rows, {"name": "Hugh", "born": 975, "father": "Odo Fen", "spared": True})
    for _ in range(2):
        campaign = run_command(rows)
        assert holders(campaign) == ["Tam"]
        assert verbs.heirs_to(campaign, "Earl") == [campaign.find("Hugh").id]


def clear_id(rows, row):
    row.inputs["id"] = None


def retype(rows, row):
    rows.characters.remove(row)
    type_row(rows, {name: row.inputs[name] for name in ("name", "race", "sex", "born")})


@pytest.mark.parametrize("slip", [clear_id, retype])
def test_a_villager_who_loses_their_id_is_found_again_by_name(village, slip):
    father = next(
        village.lives[life.father]
        for life in village.lives.values()
        if life.is_here(1000) and life.father and village.lives[life.father].is_here(1000)
    )
    before = verbs.bestow_title(village, "Reeve", father.id)
    rows = rows_holding(before)
    slip(rows, row_of(rows, father.id))
    for _ in range(2):
        after = run_command(rows)
        assert after.find(father.name).id == father.id
        assert holders(after) == [father.name]
        kin = [
            {row["id"]: (row["father"], row["spouse"]) for row in rows_of(campaign)}
            for campaign in (before, after)
        ]
        assert kin[0] == kin[1]


def test_of_two_namesakes_without_an_id_neither_is_guessed_at():
    rows = saved(typed_family(ODO, MAUD, TAM))
    del rows.characters[0]
    for born in (950, 951):
        type_row(rows, {"name": "Odo Fen", "born": born})
    campaign, _, (note,) = read_campaign(rows)
    assert 1 not in campaign.by_id
    assert "Odo Fen has no ID" in note and "with ID 1" in note
