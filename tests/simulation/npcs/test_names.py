import re
from collections import Counter

import pytest

from sheetgen import verbs
from sheetgen.errors import SheetgenError
from sheetgen.ruleset.model import Mix
from sheetgen.simulation.npcs.names import GivenName
from tests.campaigns import campaign_in, new_campaign, rows_holding, rows_of, village
from tests.ruleset.drafts import load_shipped

STYLES = load_shipped("d20").npcs.people.styles
MIX = {"race": Mix({"Human": 3, "Dwarf": 1})}


def given_names(campaign, race):
    return {life.name.split()[0] for life in campaign.lives.values() if life.group == race}


def all_given(style):
    return {*STYLES[style].male, *STYLES[style].female}


@pytest.mark.parametrize("style", STYLES)
def test_each_style_has_a_hundred_names_for_each_sex(style):
    for names in STYLES[style]:
        assert len(set(names)) >= 100
        assert [name for name in names if not re.fullmatch(r"[A-Z][a-z]+", name)] == []
        assert [name for name in names if re.search(r"(.)\1\1", name.lower())] == []


def test_a_culture_names_the_humans_and_their_children_after_a_save():
    campaign = verbs.add_npcs(new_campaign("d20"), 40, "households", MIX, culture=" Norse ")
    later = verbs.advance(campaign_in(rows_holding(campaign)), 60)
    assert len(later.people) > len(campaign.people)
    assert given_names(later, "Human") <= all_given("norse")
    assert given_names(later, "Dwarf") <= all_given("stone")


def test_science_fiction_has_its_own_names():
    assert given_names(village("cepheus", 30), "Human") <= all_given("spacer")


def test_an_unknown_culture_gets_a_suggestion():
    with pytest.raises(SheetgenError, match=r'"nors" is not a culture\. Did you mean "norse"'):
        verbs.add_npcs(new_campaign("d20"), 1, culture="nors")


def test_a_village_of_500_repeats_no_name_and_no_house_has_namesakes():
    campaign = verbs.advance(village("d20", 500, kind="households"), 30)
    assert len({person.name for person in campaign.people}) == len(campaign.people)
    for year in range(1000, 1060, 5):
        here = (life for life in campaign.lives.values() if life.is_here(year))
        called = Counter((life.home_in(year).house, life.name.split()[0]) for life in here)
        assert max(called.values()) == 1


def test_more_households_take_no_name_that_is_there():
    campaign = village("d20", 150, kind="households", race="Elf")
    campaign = verbs.add_npcs(campaign, 150, "households", {"race": Mix({"Half-Elf": 1})})
    assert len({person.name for person in campaign.people}) == len(campaign.people)


@pytest.mark.parametrize("kind", ["village", "households"])
def test_the_gms_names_go_to_their_own_sex(kind):
    names = [GivenName(f"Ann{n} X", "female") for n in range(5)] + [GivenName("Bob X", "male")]
    campaign = verbs.add_npcs(
        new_campaign("d20"), 6 if kind == "village" else 30, kind, names=names
    )
    sexes = {row["name"]: row["sex"].lower() for row in rows_of(campaign)}
    assert [(name, sexes[name]) for name, _ in names] == names
