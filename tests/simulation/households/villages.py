"""Campaigns with households or kin, and ways to look at them."""

from dataclasses import replace

from sheetgen.calendar import load_calendar
from sheetgen.players import for_players
from sheetgen.world.view import view_of
from tests.campaigns import campaign_in, typed_rows, village

ODO = {"name": "Odo Fen", "born": 950, "sex": "Male", "spouse": "Maud"}
MAUD = {"name": "Maud Fen", "born": 955, "sex": "Female"}
TAM = {"name": "Tam", "born": 980, "father": "odo", "mother": "Maud (adopted)"}


def households(game, count, *, seed="1", calendar=None, **fixed):
    calendar = calendar and load_calendar(calendar)
    return village(game, count, kind="households", seed=seed, calendar=calendar, **fixed)


def typed_family(*people, game="d20"):
    """Type people into a Roster with kin, from row 6 on. IDs count from 1."""
    typed = typed_rows(game, *({"spared": True, **cells} for cells in people))
    typed.start_year = typed.year
    typed.stored = replace(typed.stored, has_kin=True)
    return typed


def family(*people, game="d20"):
    return campaign_in(typed_family(*people, game=game))


def rows(campaign, *, for_gm=True):
    return view_of(campaign if for_gm else for_players(campaign)).rows


def by_name(campaign, *, for_gm=True):
    return {row["name"]: row for row in rows(campaign, for_gm=for_gm)}


def expecting(campaign):
    """Give those here today who are to have children, with those children. Most children first."""
    lives = campaign.lives.values()
    to_come = [life for life in lives if life.came > campaign.today]
    parents = []
    for life in lives:
        children = [child for child in to_come if life.id in child.parents]
        if children and life.is_here(campaign.today):
            parents.append((life, children))
    return sorted(parents, key=lambda pair: -len(pair[1]))
