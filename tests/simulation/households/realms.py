"""Campaigns with several places and noble houses."""

from functools import cache

from sheetgen import verbs
from sheetgen.calendar import load_calendar
from sheetgen.ruleset.model import Mix
from tests.campaigns import new_campaign

HUMANS = {"race": Mix({"Human": 1})}
SIZES = {"Fenwick": 60, "Oakley": 50, "Varnmouth": 120}


def with_places(campaign, sizes, mixes=None):
    for place, size in sizes.items():
        campaign = verbs.add_npcs(
            campaign, size, "households", mixes, mortality="Village", place=place
        )
    return campaign


@cache
def realm(calendar=None):
    """Two villages, a town, and two noble houses in a castle."""
    start = new_campaign("d20", calendar=calendar and load_calendar(calendar))
    campaign = with_places(start, SIZES)
    return verbs.add_npcs(campaign, 20, "nobles", HUMANS, mortality="Healthy", place="Castle")


@cache
def hamlets():
    return with_places(new_campaign("d20"), {"Fenwick": 45, "Oakley": 25}, HUMANS)


def with_varns(campaign, place="Fenwick"):
    """Add a duke and his family, as a GM would type them."""
    duke = {"father": "Aldric Varn", "mother": "Sela Varn"}
    for name, sex, age, kin in [
        ("Aldric Varn", "Male", 52, {}),
        ("Sela Varn", "Female", 48, {"spouse": "Aldric Varn"}),
        ("Edmund Varn", "Male", 24, duke),
        ("Oda Varn", "Female", 20, duke),
        ("Hugh Varn", "Male", 16, duke),
    ]:
        typed = {"name": name, "race": "Human", "sex": sex, "aged": age, **kin}
        campaign = verbs.add_person(campaign, typed | {"house": "Varn", "place": place})
    return campaign


def living_in(campaign, place, year):
    lives = campaign.lives.values()
    return [life for life in lives if life.is_here(year) and life.place_in(year) == place]


def young_family(campaign, place):
    """Give a wife of that place, her husband, and their children under age. She is to have more."""
    today, lives = campaign.today, campaign.lives.values()
    for wife in living_in(campaign, place, today):
        children = [life for life in lives if life.mother == wife.id]
        young = [life for life in children if life.is_here(today) and today - life.born < 17]
        if young and any(life.born > today + 1 for life in children):
            return wife, campaign.lives[wife.spouse_in(today)], young
    raise AssertionError(f"{place} has no such family")
