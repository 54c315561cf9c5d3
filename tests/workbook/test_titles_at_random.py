"""In random dynasties with random decrees, formulas and commands agree on who rules."""

from contextlib import suppress
from random import Random

import pytest

from sheetgen import verbs
from sheetgen.errors import SheetgenError
from sheetgen.simulation.succession import LAWS
from sheetgen.workbook import load, save
from sheetgen.workbook.verify import recalculated
from tests.campaigns import campaign_in, editing, roster_table, rows_holding, rows_of
from tests.simulation.households.villages import family

pytestmark = pytest.mark.usefixtures("few_spare_rows")

TITLES = ["Duke of Varn", "Jarl/Jarlkona", "Reeve"]


def dynasty(dice):
    """Give two short-lived families. Some children are illegitimate."""
    people = []
    for number in range(30):
        born = 960 + 3 * number + dice.randrange(3)
        cells = {"name": f"Kin{number}", "born": born, "died": born + dice.randint(25, 75)}
        cells["sex"] = dice.choice(["Male", "Female"])
        parents = [one for one in people if one["born"] + 18 <= born < one["died"]]
        if parents and number not in (8, 9):
            parent = dice.choice(parents)
            role = "father" if parent["sex"] == "Male" else "mother"
            cells[role] = parent["name"] + " (illegitimate)" * (dice.random() < 0.2)
        people.append(cells)
    return family(*people)


def with_a_decree(campaign, dice):
    title, on = dice.choice(TITLES), campaign.today + dice.choice([0, 0, 0, -6, 7, 20])
    living = [id for id, life in campaign.lives.items() if life.is_alive(on)]
    who = dice.choice(living)
    marked = [id for id in living if campaign.lives[id].legitimacy] or living
    decrees = [
        lambda: verbs.name_heir(campaign, title, who, on=on),
        lambda: verbs.name_heir(campaign, title, who, on=on),
        lambda: verbs.bar_from_title(campaign, title, who, on=on),
        lambda: verbs.legitimise(campaign, dice.choice(marked), on=on),
        lambda: verbs.name_regent(campaign, title, who, on=on),
        lambda: verbs.abdicate(campaign, title, dice.choice([None, None, who]), on=on),
        lambda: verbs.bestow_title(campaign, title, who, on=on, by_force=True),
        lambda: verbs.change_law(campaign, title, dice.choice(LAWS), on=on),
    ]
    with suppress(SheetgenError):
        return dice.choice(decrees)()
    return campaign


def played(seed):
    dice = Random(seed)
    campaign = dynasty(dice)
    for title in TITLES:
        living = [id for id, life in campaign.lives.items() if life.is_alive(1000)]
        campaign = verbs.bestow_title(campaign, title, dice.choice(living[:5]), dice.choice(LAWS))
    for _ in range(24):
        campaign = verbs.advance(with_a_decree(campaign, dice), dice.choice([0, 0, 1, 3]))
    return campaign


@pytest.mark.parametrize("seed", range(12))
def test_saving_and_skipping_change_no_reign(seed):
    campaign = played(seed)
    assert campaign_in(rows_holding(campaign)).title_events == campaign.title_events
    later = campaign_in(rows_holding(verbs.advance(campaign, 11)))
    assert verbs.advance(later, 20).title_events == verbs.advance(campaign, 31).title_events


@pytest.mark.parametrize(("seed", "program"), [(1, "ironcalc"), (3, "libreoffice")])
def test_formulas_follow_typed_years_and_deaths(tmp_path, seed, program):
    campaign, dice, path = played(seed), Random(seed), tmp_path / "book.xlsx"
    save(campaign, path)
    for years in (-9, 12, 30):
        year = campaign.today + years
        with editing(path) as edit:
            edit.named("campaign_year").value = year
            holders = list(campaign.on(year - 4).titles)
            if years > 0 and holders:
                edit.cell("Died", dice.choice(holders)).value = year - 3
        with recalculated(path, program) as sheets:
            rows = [row for row in roster_table(sheets("Roster")) if row["Name"]]
        shown = {row["Name"]: (row["Title"] or None, row["Regent"] or None) for row in rows}
        loaded = rows_of(load(path).campaign)
        assert shown == {row["name"]: (row["title"], row["regent"]) for row in loaded}, year
