"""Houses that the GM typed, noble houses, and the GM's own people."""

from functools import cache

import pytest

from sheetgen import verbs
from sheetgen.errors import SheetgenError
from sheetgen.world.problems import problems_of_kin
from tests.campaigns import campaign_in, new_campaign, rows_holding
from tests.simulation.households.realms import HUMANS, hamlets, living_in, realm, with_varns
from tests.simulation.households.test_village import check_lives
from tests.simulation.households.villages import rows


@cache
def varns():
    return with_varns(hamlets())


def born_to(campaign, house):
    return [life for life in campaign.lives.values() if life.house == house]


def test_a_typed_house_keeps_its_name_and_gets_no_trade():
    campaign = verbs.advance(verbs.resize_place(varns(), "Fenwick", 70), 100)
    family = born_to(campaign, "Varn")
    assert len(family) > 10
    assert {life.home_in(year) for life in family for year in range(1000, 1101)} == {("Varn", None)}
    ids = {life.id for life in family}
    assert not any(row["trade"] for row in rows(campaign) if row["id"] in ids)


def test_nobles_marry_their_own_rank_and_are_never_sent_away():
    campaign = verbs.advance(verbs.set_noble(realm_with_varns(), "varn"), 150)
    lives, nobles = campaign.lives, campaign.noble_houses
    everyone = [life for life in lives.values() if life.house in nobles]
    couples = [(life, lives[m.spouse]) for life in everyone for m in life.marriages]
    assert all(spouse.house in nobles for _, spouse in couples)
    assert any(life.house == "Varn" != spouse.house for life, spouse in couples)
    assert any(spouse.arrived and spouse.surname != life.surname for life, spouse in couples)
    assert not any(life.left or life.home_in(1150).trade for life in everyone)
    assert all(life.surname == life.house for life in everyone if life.parents)
    assert any(life.is_here(1150) for life in born_to(campaign, "Varn"))
    check_lives(lives.values())


def realm_with_varns():
    return with_varns(realm(), "Varnmouth")


def test_an_heir_marries_and_has_children_however_full_the_place_is():
    crowded = verbs.resize_place(verbs.set_noble(varns(), "Varn"), "Fenwick", 5)
    later = verbs.advance(crowded, 60)
    born_later = [life for life in later.lives.values() if life.born > 1030 and life.parents]
    assert {life.house for life in born_later if life.place == "Fenwick"} == {"Varn"}


def test_a_small_place_grows_to_hold_a_noble_house():
    campaign = verbs.set_noble(with_varns(hamlets(), "Oakley"), "Varn")
    assert [place.size for place in campaign.places] == [45, 30]


def test_an_unknown_house_gets_a_suggestion():
    with pytest.raises(SheetgenError, match=r'no house called "Varm"\. Did you mean "Varn"'):
        verbs.set_noble(varns(), "Varm")


@pytest.mark.parametrize(
    ("game", "count", "mixes"), [("d20", 1, HUMANS), ("d20", 40, None), ("fullplate", 12, None)]
)
def test_made_up_nobles_are_as_many_as_asked_for_and_have_a_past(game, count, mixes):
    campaign = verbs.add_npcs(new_campaign(game), count, "nobles", mixes, mortality="Healthy")
    lives = campaign.lives
    living = [life for life in lives.values() if life.is_here(1000)]
    assert len(living) == count
    assert {life.home_in(1000).house for life in living} <= campaign.noble_houses
    assert count == 1 or any(lives[id].parents for life in living for id in life.parents)
    assert not problems_of_kin(campaign)
    check_lives(lives.values())


@pytest.mark.parametrize(("left_alone", "has_children"), [(None, False), ("No", True)])
def test_the_dice_leave_a_player_character_alone_unless_asked(left_alone, has_children):
    hero = {"name": "Bryn", "race": "Human", "sex": "Female", "aged": 20, "place": "Fenwick"}
    hero |= {"spouse": "Edmund Varn", "player_character": "yes", "left_alone": left_alone}
    campaign = verbs.add_person(verbs.set_noble(varns(), "Varn"), hero)
    later = verbs.advance(campaign_in(rows_holding(campaign)), 25)
    assert any(row["mother_name"] == "Bryn" for row in rows(later)) == has_children


def test_the_dice_wed_nobody_whom_the_gm_has_promised_to_another():
    campaign = verbs.set_noble(varns(), "Varn")
    edmund = campaign.find("Edmund Varn").id
    rolled = campaign.lives[edmund].marriages[0].year
    campaign = verbs.add_person(campaign, {"name": "Bryn", "aged": 20, "place": "Fenwick"})
    campaign = verbs.apply_event(campaign, "Bryn", "marries", {"spouse": edmund}, on=rolled + 3)
    assert campaign.lives[edmund].marriages[0].spouse == campaign.find("Bryn").id


def test_a_named_heir_does_not_marry_out_of_her_house():
    campaign = verbs.set_noble(realm_with_varns(), "Varn")
    campaign = verbs.advance(campaign, 30)
    bride, wedding = next(
        (life, life.marriages[0])
        for life in campaign.lives.values()
        if life.is_here(1030) and life.house in campaign.noble_houses
        if life.marriages and (life.marriages[0].year or 0) > 1031
        if life.marriages[0].home.house != life.house
    )
    assert campaign.lives[wedding.spouse].house == wedding.home.house
    campaign = verbs.bestow_title(campaign, "Count", living_in(campaign, "Oakley", 1030)[0].id)
    campaign = verbs.advance(verbs.name_heir(campaign, "Count", bride.id), 40)
    assert campaign.lives[bride.id].marriages
    assert campaign.lives[bride.id].home_in(1070).house == bride.house


@pytest.mark.parametrize("place", ["Fenwick", "Oakley"])
def test_a_cottager_who_marries_into_a_typed_house_lives_there_and_gives_up_her_trade(place):
    campaign = varns()
    bride = next(
        life
        for life in living_in(campaign, place, 1000)
        if life.sex == "female" and life.born < 982 and life.spouse_in(1000) is None
    )
    biography = campaign.biography(bride.id)
    sketch = biography.person.sketch._replace(trade="Weaver")
    campaign = campaign.with_biographies([biography.with_person(sketch=sketch)])
    campaign = verbs.apply_event(campaign, "Edmund Varn", "marries", {"spouse": bride.id}, on=1001)

    def house_and_trade(campaign):
        (row,) = (row for row in rows(campaign_in(rows_holding(campaign))) if row["id"] == bride.id)
        return row["house"], row["trade"]

    married = verbs.advance(campaign_in(rows_holding(campaign)), 1)
    assert house_and_trade(campaign) == (bride.house, "Weaver")
    assert house_and_trade(married) == ("Varn", None)
    undone = verbs.remove_row(married, married.history_rows[-1])
    assert house_and_trade(undone) == (bride.house, "Weaver")
