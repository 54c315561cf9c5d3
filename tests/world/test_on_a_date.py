"""The world on any date, past or to come."""

import pytest

from sheetgen import verbs
from tests.simulation.households.villages import MAUD, ODO, TAM, family, households


@pytest.mark.parametrize(
    ("year", "status", "age"),
    [(949, "Not yet born", None), (950, "Alive", 0), (1009, "Alive", 59), (1050, "Dead", 60)],
)
def test_an_age_runs_from_the_birth_to_the_death(year, status, age):
    odo = family(ODO | {"died": 1010}, MAUD).on(year).person(1)
    assert (odo.status, odo.age, odo.death is not None) == (status, age, status == "Dead")


def test_spouses_and_titles_are_those_of_the_date():
    odo = ODO | {"died": 1010, "spouse": "Maud (m. 975 to 990)"}
    campaign = verbs.bestow_title(family(odo, MAUD, TAM), "Earl", "Odo")
    assert [campaign.on(year).person(2).spouse for year in (974, 975, 990)] == [None, 1, None]
    titles = [campaign.on(year).titles for year in (999, 1000, 1010)]
    assert titles == [{}, {1: ("Earl",)}, {3: ("Earl",)}]


def test_a_change_shows_from_its_date_on():
    campaign = verbs.apply_event(family(MAUD), "Maud", "magical_aging", {"years": 10})
    before, after = (campaign.on(year).person(1) for year in (999, 1000))
    assert (before.inputs.get("physical_shift"), after.inputs["physical_shift"]) == (None, 10)
    assert (before.body_age, after.body_age, after.age) == (44, 55, 45)


def test_those_whom_the_dice_bring_are_listed_once_they_have_come():
    campaign = households("d20", 30)
    to_come = [life for life in campaign.lives.values() if life.came > 1000]
    assert any(life.arrived for life in to_come) and any(life.parents for life in to_come)
    for life in to_come:
        before, after = campaign.on(life.came - 1), campaign.on(life.came)
        assert life.id not in [one.id for one in before.people]
        assert life.id in [one.id for one in after.people]
        assert before.person(life.id).status == ("Not yet here" if life.arrived else "Not yet born")


def test_the_past_looks_the_same_from_any_later_year():
    def world(campaign):
        people = campaign.on(1010).people
        return [(p.name, p.status, p.inputs, p.spouse, p.home, p.body_age) for p in people]

    then = verbs.advance(households("yagura", 20), 10)
    assert world(verbs.advance(then, 60)) == world(then)
