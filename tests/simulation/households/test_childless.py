"""Peoples who are made, and not born."""

import pytest

from sheetgen import verbs
from sheetgen.ruleset.model import Mix
from tests.campaigns import new_campaign
from tests.ruleset.drafts import faults, saved
from tests.simulation.households.villages import family


def born_here(campaign):
    return [life for life in campaign.lives.values() if life.parents]


@pytest.mark.parametrize(
    ("game", "field", "race"),
    [
        ("starfinder", "species", "Android"),
        ("srd5", "race", "Warforged"),
        ("pathfinder2", "ancestry", "Leshy"),
    ],
)
def test_a_village_of_the_made_has_no_births(game, field, race):
    campaign = verbs.add_npcs(new_campaign(game), 20, "households", {field: Mix({race: 1})})
    assert sum(life.is_here(campaign.today) for life in campaign.lives.values()) == 20
    assert born_here(campaign) == []


def test_childlessness_follows_a_row_that_is_copied_or_removed(tmp_path):
    copied = saved(tmp_path, "extends: srd5\ntables: {races: {Golem: {like: Warforged}}}")
    assert copied.npcs.childless == {"Warforged", "Golem"}
    removed = saved(tmp_path, "extends: srd5\ntables: {races: {Warforged: remove}}")
    assert removed.npcs.childless == set()
    assert (
        saved(tmp_path, "extends: srd5\nnpcs: {childless: {Warforged: no}}").npcs.childless == set()
    )


def test_a_misspelt_childless_race_gets_a_suggestion(tmp_path):
    text = "extends: srd5\nnpcs: {childless: {Tortel: yes}}"
    (fault,) = faults(lambda text: saved(tmp_path, text), text)
    assert 'Did you mean "Tortle"?' in fault


@pytest.mark.parametrize(("husband", "has_children"), [("Human", True), ("Warforged", False)])
def test_a_typed_couple_has_no_children_if_either_is_made(husband, has_children):
    ann = {"name": "Ann", "born": 980, "sex": "Female", "race": "Human", "spouse": "Bolt"}
    bolt = {"name": "Bolt", "born": 978, "sex": "Male", "race": husband}
    campaign = family(*({**row, "mortality": "Village"} for row in (ann, bolt)), game="srd5")
    campaign = verbs.add_npcs(campaign, 20, "households", {"race": Mix({"Human": 1})})
    later = verbs.advance(campaign, 30)
    assert any(1 in life.parents for life in born_here(later)) is has_children
