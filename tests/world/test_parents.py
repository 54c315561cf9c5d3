"""Families as they are: any number of parents, and couples who marry twice."""

import pytest

from sheetgen import verbs
from sheetgen.exports.gedcom import write_gedcom
from sheetgen.importer import import_table
from sheetgen.story.chronicle import chronicle_lines
from sheetgen.world.problems import problems_of_kin
from tests.campaigns import campaign_in, new_campaign, rows_holding
from tests.simulation.households.villages import by_name, family
from tests.workbook.rows.cells import row_of

TWICE = "Odo (m. 1001 to 1004); Odo (m. 1008)"


@pytest.fixture(scope="module")
def campaign():
    return family(
        {"name": "Ann", "sex": "Female", "born": 950, "spouse": "Bea"},
        {"name": "Bea", "sex": "Female", "born": 951},
        {"name": "Cat", "sex": "Female", "born": 960, "spouse": TWICE},
        {"name": "Odo", "sex": "Male", "born": 958},
        {"name": "Pip", "born": 980, "mother": "Ann; Bea"},
        {"name": "Tam", "born": 985, "father": "Odo", "mother": "Ann (adopted);Cat; bea (adopted)"},
    )


def outline(campaign):
    name = {id: life.name for id, life in campaign.lives.items()}
    return {
        life.name: (
            {(name[parent.id], parent.role, parent.adopted) for parent in life.parentage},
            [(name[m.spouse], m.year, m.ended) for m in life.marriages],
        )
        for life in campaign.lives.values()
    }


def test_two_mothers_and_both_kinds_of_parent_are_read(campaign):
    assert not problems_of_kin(campaign)
    assert outline(campaign)["Pip"][0] == {("Ann", "mother", False), ("Bea", "mother", False)}
    tam = by_name(campaign)["Tam"]
    assert (tam["father_name"], tam["mother_name"]) == ("Odo", "Cat")
    assert tam["other_parents"] == "Ann (adoptive mother); Bea (adoptive mother)"


def test_a_couple_part_and_marry_again(campaign):
    later = verbs.advance(campaign, 10)
    assert [later.lives[4].spouse_in(year) for year in (1000, 1001, 1004, 1008)] == [
        None,
        3,
        None,
        3,
    ]
    told = [(line.year, line.what.split()[0]) for line in chronicle_lines(later)]
    assert [one for one in told if one[1] in ("Marries", "Parts")] == [
        (1001, "Marries"),
        (1004, "Parts"),
        (1008, "Marries"),
    ]


def test_one_of_two_weddings_can_be_struck_out(campaign):
    cells = rows_holding(campaign)
    assert row_of(cells, "Cat").inputs["spouse"] == TWICE
    row_of(cells, "Cat").inputs["spouse"] = "Odo (m. 1008)"
    assert outline(campaign_in(cells))["Odo"][1] == [("Cat", 1008, None)]


def test_they_survive_saving_and_a_family_tree_file(campaign, tmp_path):
    later = verbs.advance(campaign, 10)
    assert outline(campaign_in(rows_holding(later))) == outline(later)
    write_gedcom(later, path := tmp_path / "tree.ged")
    read = import_table(new_campaign("d20", year=1010), path, year_given=True)
    assert outline(read.campaign) == outline(later)
