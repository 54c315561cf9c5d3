"""Trades, looks, manners and wants: who has them, how they age, and what the GM may type."""

from collections import Counter

import pytest

import sheetgen
from sheetgen import verbs
from sheetgen.players import for_players
from sheetgen.world.traits import Sketch
from tests.campaigns import campaign_in, new_campaign, rows_holding, rows_of, village
from tests.ruleset.drafts import SHIPPED

TRAITS = ("trade", "look", "manner", "want")


def traits(row):
    return [row[name] for name in TRAITS]


def one_human(age, game="d20", **sketch):
    """Make someone whom nothing kills, with these parts in their sketch."""
    campaign = village(game, 1, race="Human", age=age, mortality=None)
    campaign = verbs.edit_person(campaign, 1, {"spared": "yes"})
    biography = campaign.biography(1)
    changed = biography.person.sketch._replace(years_worn=0, **sketch)
    return campaign.with_biographies([biography.with_person(sketch=changed)])


def row_after(campaign, years):
    return rows_of(verbs.advance(campaign, years))[0]


@pytest.fixture(scope="module")
def hamlet():
    return village("d20", 200, kind="households", race="Human")


@pytest.mark.parametrize("game", [game for game in SHIPPED if game != "dragon"])
def test_adults_are_grown_and_have_all_four(game):
    for row in rows_of(village(game, 40, kind="adults")):
        assert all(traits(row))
        assert row["category"] not in ("Baby", "Infant", "Child", "Childhood", "Youth")


@pytest.mark.parametrize(("game", "grown"), [("d20", 15), ("srd5", 18), ("cphera", 16)])
def test_a_trade_comes_with_the_games_own_adulthood(game, grown):
    humans = {} if game == "cphera" else {"race": "Human"}
    rows = rows_of(village(game, 300, **humans))
    assert {row["age"] for row in rows} >= {grown - 1, grown}
    assert all(bool(row["trade"]) == (row["age"] >= grown) for row in rows)


def test_an_elf_of_ninety_is_a_child():
    (row,) = rows_of(village("d20", 1, race="Elf", age=90))
    assert row["trade"] is None and row["look"]


def test_every_grown_villager_has_a_trade_and_no_child_has(hamlet):
    for row in rows_of(verbs.advance(hamlet, 40)):
        assert bool(row["trade"]) == (row["category"] != "Child")


def test_trades_suit_the_size_of_the_place():
    def trades(population):
        campaign = verbs.add_npcs(new_campaign("d20"), 300, "adults", population=population)
        return Counter(row["trade"] for row in rows_of(campaign))

    hamlet, city = trades(50), trades(20_000)
    assert hamlet["Farmer"] > 60 > 10 > city["Farmer"]
    assert hamlet["Merchant"] == 0 < city["Merchant"]


def test_a_small_crowd_shares_no_manner_or_want():
    rows = rows_of(village("d20", 30, kind="adults"))
    assert len({row["manner"] for row in rows}) == len({row["want"] for row in rows}) == 30


def test_the_red_hair_goes_grey_and_the_scar_stays():
    campaign = one_human(5, features=("tall", "red hair", "a scar through one eyebrow"))
    assert [row_after(campaign, years)["look"] for years in (0, 20, 45, 60, 75)] == [
        "red hair",
        "tall, red hair, a scar through one eyebrow",
        "tall, fading red hair, a scar through one eyebrow",
        "tall, grey hair, a scar through one eyebrow",
        "tall but stooped, snow-white hair, a scar through one eyebrow",
    ]


def test_a_look_follows_the_body_and_the_rest_follows_the_mind():
    child = one_human(8, features=("red hair",))
    (row,) = rows_of(verbs.apply_event(child, "1", "magical_aging", {"years": 55}))
    assert traits(row) == [None, "grey hair", *traits(rows_of(child)[0])[2:]]


def test_someone_is_the_same_person_forty_years_on():
    campaign = one_human(20)
    now, then = row_after(campaign, 0), row_after(campaign, 40)
    assert all(now[name] == then[name] for name in ("trade", "manner", "want"))


def test_children_get_only_what_fits_a_child():
    campaign = one_human(1, manner="adult's", want="adult's", child_manner="a", child_want="b")
    shown = [traits(row_after(campaign, years))[2:] for years in (0, 7, 20)]
    assert shown == [[None, None], ["a", "b"], ["adult's", "adult's"]]


def test_children_take_after_their_parents(hamlet):
    def share_alike(pairs):
        hair = [[hamlet.by_id[id].sketch.features[2] for id in ids] for ids in pairs]
        return sum(child in parents for child, *parents in hair) / len(hair)

    families = [(id, *life.parents) for id, life in hamlet.lives.items() if len(life.parents) == 2]
    strangers = [(one[0], *other[1:]) for one, other in zip(families, families[::-1], strict=True)]
    assert share_alike(families) > 0.85 and share_alike(strangers) < 0.45


def test_a_people_looks_like_itself():
    for row in rows_of(village("srd5", 20, race="Dragonborn")):
        assert "scales" in row["look"] and "hair" not in row["look"]
    dwarves = rows_of(village("d20", 40, kind="adults", race="Dwarf", age=100))
    assert all(("beard" in row["look"]) == (row["sex"] == "Male") for row in dwarves)


def test_the_gms_own_people_get_nothing_until_the_gm_asks():
    campaign = verbs.add_person(new_campaign("d20"), {"name": "Orla", "aged": 30, "trade": "Spy"})
    campaign = verbs.add_person(campaign, {"name": "Kit", "aged": 30, "player_character": "yes"})
    assert [traits(row) for row in rows_of(campaign)] == [["Spy", None, None, None], [None] * 4]
    orla, kit = rows_of(verbs.give_traits(campaign))
    assert orla["trade"] == "Spy" and all(traits(orla)) and not any(traits(kit))
    assert all(traits(rows_of(verbs.give_traits(campaign, ["kit"]))[1]))


def test_asking_twice_changes_nothing():
    campaign = verbs.add_person(village("d20", 3), {"name": "Orla", "aged": 30})
    once = verbs.give_traits(campaign)
    assert verbs.give_traits(once).people == once.people
    assert once.people[:3] == campaign.people[:3]


def test_what_the_gm_types_wins_and_stays():
    typed = {"look": " red hair ", "trade": "Page", "want": ""}
    campaign = verbs.edit_person(one_human(8), 1, typed)
    for years in (0, 70):
        trade, look, manner, want = traits(row_after(campaign, years))
        assert (trade, look, want) == ("Page", "red hair", None) and manner
    assert rows_of(verbs.give_traits(campaign, [1]))[0]["want"]


def test_a_form_that_hands_back_the_same_look_lets_it_go_on_aging():
    campaign = verbs.edit_person(one_human(20, features=("red hair",)), 1, {"look": "red hair"})
    assert row_after(campaign, 45)["look"] == "grey hair"


def test_saving_and_loading_changes_nobody(hamlet):
    campaign = verbs.edit_person(hamlet, 1, {"trade": "Spy", "manner": ""})
    again = campaign_in(rows_holding(campaign))
    assert [(p.traits, p.sketch) for p in again.people] == [
        (p.traits, p.sketch) for p in campaign.people
    ]


def test_a_cell_that_is_typed_over_stays_and_the_others_age():
    rows = rows_holding(one_human(20, features=("red hair",)))
    cells = rows.characters[0].inputs
    assert cells["look"] == "red hair"
    cells |= {"manner": "sulks", "want": "  ", "born": 935, "look": "red hair "}
    assert traits(rows_of(campaign_in(rows))[0])[1:] == ["grey hair", "sulks", None]


def test_players_get_all_but_the_want():
    campaign = one_human(30)
    known = for_players(verbs.edit_person(campaign, 1, {"want": "to kill the king"}))
    assert known.people == for_players(campaign).people
    assert campaign.people[0].sketch.want not in repr(known.people)
    assert campaign.people[0].sketch.child_want not in repr(known.people)
    (row,) = rows_of(known)
    assert "want" not in row
    assert [row[name] for name in TRAITS[:3]] == traits(rows_of(campaign)[0])[:3]


def test_a_disguise_looks_like_what_it_seems():
    campaign = village("srd5", 1, race="Dragonborn", age=60)
    campaign = verbs.edit_person(campaign, 1, {"seems": "Human, 25"})
    (row,) = rows_of(for_players(campaign))
    assert "skin" in row["look"] and "scales" not in row["look"]
    assert rows_of(for_players(verbs.edit_person(campaign, 1, {"look": "fangs"}))) == [row]


def test_a_villager_from_an_older_workbook_follows_their_house(hamlet):
    bare = (hamlet.biography(id).with_person(sketch=Sketch()) for id in hamlet.by_id)
    campaign = hamlet.with_biographies(bare)
    for one in campaign.on(campaign.today).people:
        assert one.traits == (one.home.trade if one.age >= 15 else None, None, None, None)


@pytest.mark.parametrize(
    ("game", "best"),
    [("d20", {"Barbarian": "str", "Wizard": "int"}), ("pathfinder", {"Witch": "int"})],
)
def test_scores_suit_the_class(game, best):
    for name, score in best.items():
        for row in rows_of(village(game, 40, kind="adventurers", **{"class": name})):
            assert row[score] == max(row[n] for n in ("str", "dex", "con", "int", "wis", "cha"))
            assert row[score] >= 13


def test_a_score_that_the_gm_fixes_stays():
    rows = rows_of(village("d20", 5, kind="adventurers", str=9, **{"class": "Barbarian"}))
    assert {row["str"] for row in rows} == {9}


@pytest.mark.parametrize(
    ("game", "score", "modifier"),
    [("d20", 9, -1), ("srd5", 15, 2), ("pathfinder", 10, 0), ("cepheus", 5, -1), ("cepheus", 9, 1)],
)
def test_a_game_names_its_modifiers(game, score, modifier):
    assert new_campaign(game).rules.modifiers({"age": 20, "str": score})["str_now"] == modifier


@pytest.mark.parametrize(("game", "half"), [("d20", 8), ("srd5", 9), ("cepheus", 9), ("brp", 9)])
def test_small_children_have_no_scores(game, half):
    engine = new_campaign(game).rules.engine
    assert [engine.values({"age": age, "str": 17})["str_now"] for age in (half - 1, half)] == [
        None,
        17,
    ]


def test_a_youth_has_outgrown_a_small_childs_ways():
    small = ["hides behind the nearest grown-up", "to stop being afraid of the dark"]
    campaign = one_human(6, "srd5", child_manner=small[0], child_want=small[1])
    assert traits(row_after(campaign, 5))[2:] == small
    assert traits(row_after(campaign, 10))[2:] == [
        "mumbles, and looks at the floor",
        "to live down having once run away",
    ]


@pytest.mark.parametrize(("game", "says_so"), [("d20", False), ("srd5", True)])
def test_no_look_contradicts_a_rolled_height(game, says_so):
    rows = rows_of(village(game, 40, kind="adults", race="Human"))
    assert any(row["look"].startswith(("tall", "short")) for row in rows) == says_so


def test_a_small_crowd_shares_no_mark():
    people = village("d20", 18, kind="adults").people
    assert len({person.sketch.features[-1] for person in people}) == 18


def test_most_lodgers_have_a_trade_of_their_own():
    campaign = village("srd5", 60, kind="households")
    world = campaign.on(campaign.today)
    lodgers = [one for one in world.people if one.life.arrived and not one.life.marriages]
    trades = [one.traits.trade for one in lodgers if one.traits.trade]
    assert len(trades) > 5 and trades.count("Labourer") < len(trades) / 2


def test_a_table_for_reading_has_all_four_and_players_get_no_want(tmp_path):
    campaign = one_human(30)
    trade, look, manner, want = traits(rows_of(campaign)[0])
    sheetgen.export(campaign, tmp_path / "gm.md")
    sheetgen.export(campaign, sheetgen.Output(tmp_path / "players.md", players=True))
    gms, players = ((tmp_path / name).read_text("utf-8") for name in ("gm.md", "players.md"))
    assert f"| {trade} | {look} | {manner} | {want} |" in gms
    assert f"| {trade} | {look} | {manner} |" in players and want not in players
