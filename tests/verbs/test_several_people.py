"""The verbs for several people at once, and for the GM's own columns."""

import pytest

from sheetgen import verbs, workbook
from sheetgen.players import for_players
from sheetgen.world.reigns import holder_in
from tests.campaigns import campaign_of


@pytest.fixture
def family():
    return campaign_of(
        "d20",
        {"name": "Odo", "aged": 60, "spared": True},
        {"name": "Ann", "aged": 30, "spared": True},
        {"name": "Wat", "aged": 25, "spared": True},
    )


def with_heirs(campaign):
    campaign = verbs.bestow_title(campaign, "Earl", "Odo", on=990)
    for child in ("Ann", "Wat"):
        campaign = verbs.edit_person(campaign, child, {"father": "Odo"})
    return campaign


def holder(campaign):
    return campaign.by_id[holder_in(campaign.reigns["Earl"], campaign.today)].name


def test_a_title_passes_over_an_heir_who_is_removed_with_its_holder(family):
    campaign = with_heirs(family)
    campaign = verbs.remove_people(campaign, [campaign.find(name).id for name in ("Odo", "Ann")])
    assert [person.name for person in campaign.people] == ["Wat"]
    assert holder(campaign) == "Wat"


def test_people_are_hidden_and_shown_again(family):
    ids = [family.find(name).id for name in ("Odo", "Wat")]
    hidden = verbs.hide_people(family, ids)
    assert [person.name for person in for_players(hidden).people] == ["Ann"]
    assert verbs.hide_people(hidden, ids, hidden=False) == family


@pytest.mark.usefixtures("few_spare_rows")
def test_what_is_written_in_an_own_column_replaces_the_workbook_s_cell(family, tmp_path):
    odo, ann, wat = (person.id for person in family.people)
    for id in (odo, ann, wat):
        family = verbs.set_own_entries(family, id, {"Notes": "old"})
    workbook.save(family, tmp_path / "old.xlsx")
    loaded = workbook.load(tmp_path / "old.xlsx")
    campaign = verbs.set_own_entries(loaded.campaign, odo, {"Notes": "new", "Debt": 12})
    campaign = verbs.set_own_entries(campaign, ann, {"Notes": None})
    workbook.save(campaign, tmp_path / "new.xlsx", into=loaded)
    saved = workbook.load(tmp_path / "new.xlsx").campaign
    assert [person.own for person in saved.people] == [
        {"Notes": "new", "Debt": 12},
        {},
        {"Notes": "old"},
    ]
