from dataclasses import replace

import pytest

import sheetgen
from sheetgen import verbs
from sheetgen.errors import SheetgenError
from sheetgen.players import for_players
from sheetgen.printing import PrintOptions
from sheetgen.story.cast import cast_of
from sheetgen.story.census import census_of
from tests.campaigns import new_campaign, rows_of, village
from tests.printing.printouts import Rect, read_pages, squeezed
from tests.story.harrows import harrows, person


@pytest.fixture(scope="module")
def fen():
    campaign = verbs.advance(village("d20", 60, kind="households"), 10)
    return verbs.name_campaign(campaign, "The Fen")


def housed(campaign, **homes):
    """Put everyone in a house and a place, which are given by their surname."""
    lives = [
        replace(life, house=homes[life.surname][0], place=homes[life.surname][1])
        for life in campaign.lives.values()
    ]
    return campaign.with_kin(lives)


def test_the_living_are_listed_by_place_and_household(tmp_path):
    spy = person("Spy Reed", "Male", 1350, hidden=True)
    campaign = housed(harrows(spy), Harrow=("Fen Hall", "Fenwick"), Reed=(None, "Ely"))
    printed = sheetgen.census(campaign, tmp_path / "c.md")
    assert printed.count == 6
    assert printed.path.read_text("utf-8").split("\n\n") == [
        "# Who lives here",
        "*In the year 1372: six people*",
        "## Fenwick",
        "*five people in one household*",
        "### Fen Hall",
        "- **Alys Harrow**, 23, Countess of Fen\n"
        "- **Maud Harrow**, 77, Alys’s grandmother\n"
        "- **Isolde Harrow**, 47, Alys’s mother\n"
        "- **Wat Harrow**, 20, Isolde’s son\n"
        "- **Nan Harrow**, 20, Isolde’s daughter",
        "## Ely",
        "*one person*",
        "- **Tom Reed**, 42\n",
    ]
    for_gm = sheetgen.census(campaign, tmp_path / "gm.md", gm=True).path.read_text("utf-8")
    assert "GM only" in for_gm and "**Spy Reed**, 22, hidden" in for_gm


def test_it_has_everyone_whom_the_roster_has_alive_with_their_age_trade_and_look(fen):
    (place,) = census_of(cast_of(for_players(fen)))
    listed = {one.name: (home.name, one) for home in place.households for one in home.residents}
    alive = [row for row in rows_of(fen) if row["status"] == "Alive"]
    assert place.size == len(alive) == len(listed) > 40
    for row in alive:
        house, one = listed[row["name"]]
        assert (house, one.age, one.look) == (row["house"], str(row["age"] // 1), row["look"])
        assert (row["trade"] or "").lower() in one.who.lower()
    assert any(row["trade"] for row in alive)


def test_only_the_gm_is_told_what_people_want(fen, tmp_path):
    wants = [row["want"] for row in rows_of(fen) if row["status"] == "Alive" and row["want"]]
    players, gms = (
        sheetgen.census(fen, tmp_path / f"{gm}.md", gm=gm).path.read_text("utf-8")
        for gm in (False, True)
    )
    assert players.startswith("# The Fen\n\n*Who lives here in the year 1010: ")
    assert wants and all(want in gms and want not in players for want in wants)


def test_nothing_is_clipped(fen, tmp_path):
    options = PrintOptions(theme="scifi", paper="letter")
    assert sheetgen.census(fen, tmp_path / "c.pdf", gm=True, options=options).notes == []
    pages = read_pages(tmp_path / "c.pdf")
    for page in pages:
        inside = Rect(13, 10, page.size[0] - 13, page.size[1] - 9)
        assert all(inside.holds(place) for _, place in page.words)
    text = squeezed("".join(page.text for page in pages))
    alive = (row for row in rows_of(fen) if row["status"] == "Alive")
    assert all(squeezed(row[key]) in text for row in alive for key in ("name", "look"))


def test_a_campaign_with_nobody_alive_is_refused(tmp_path):
    with pytest.raises(SheetgenError, match="is alive and here"):
        sheetgen.census(new_campaign("d20"), tmp_path / "c.md")
    assert not list(tmp_path.iterdir())


def test_those_who_live_alone_under_their_own_name_share_one_heading():
    campaign = harrows(person("Dagna", "Female", 1340))
    lives = [replace(one, house=one.surname or one.name) for one in campaign.lives.values()]
    (place,) = census_of(cast_of(campaign.with_kin(lives)))
    assert [home.name for home in place.households] == ["The Harrow household", "On their own"]
    assert [one.name for one in place.households[1].residents] == ["Dagna", "Tom Reed"]


def test_the_children_of_two_marriages_stand_eldest_first():
    campaign = harrows(
        person("Hob Fenn", "Male", 1320, spouse="Joan Fenn (m. 1360)"),
        person("Joan Fenn", "Female", 1335),
        person("Elder Fenn", "Male", 1350, father="Hob Fenn"),
        person("Younger Fenn", "Male", 1362, father="Hob Fenn", mother="Joan Fenn"),
    )
    homes = {name: (name, None) for name in ("Fenn", "Harrow", "Reed")}
    (place,) = census_of(cast_of(housed(campaign, **homes)))
    names = [one.name.split()[0] for one in place.households[0].residents]
    assert names == ["Hob", "Joan", "Elder", "Younger"]
