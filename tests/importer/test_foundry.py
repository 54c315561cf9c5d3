"""Actors from Foundry VTT, and other programs' files that are no table."""

import json
from pathlib import Path

import pytest

from sheetgen.errors import SheetgenError

ROPE = {"name": "Rope", "type": "loot", "system": {"quantity": 1}}
DETAILS = {"age": "140", "gender": "Female"}
SKULL = {"name": "Dead", "statuses": ["dead"]}


def actor(system_id, system, *items, **more):
    named = {"_stats": {"systemId": system_id}} if system_id else {}
    items = [ROPE, *items]
    return {"name": "Mirel", "type": "character", "system": system, "items": items, **named, **more}


def dnd5e(system_id="dnd5e", **more):
    system = {
        "abilities": {"str": {"value": 12}},
        "details": DETAILS | {"race": "fkicaQa81kNeBqbg"},
    }
    return actor(system_id, system, {"name": "Elf, High", "type": "race"}, **more)


def pf1(**traits):
    changes = [{"formula": "2", "target": "dex"}, {"formula": "-2", "target": "con"}]
    abilities = {name: {"value": 12} for name in ("str", "dex", "con")}
    race = {"name": "Elf", "type": "race", "system": {"changes": changes}}
    return actor("pf1", {"abilities": abilities, "details": DETAILS, "traits": traits}, race)


def pf2e(ancestry="Elf", heritage="Woodland Elf"):
    details = {name: {"value": value} for name, value in DETAILS.items()}
    items = [{"name": ancestry, "type": "ancestry"}, {"name": heritage, "type": "heritage"}]
    return actor("pf2e", {"abilities": None, "details": details}, *items)


@pytest.mark.parametrize("data", [dnd5e(), dnd5e(None), [dnd5e()], pf1(), pf2e()])
def test_an_actor_is_one_person_and_their_things_are_none(read, data):
    result = read(json.dumps(data), file="actor.json")
    assert result.pick("name", "race", "sex", "age") == [("Mirel", "Elf", "Female", 140)]
    assert result.problems == []


def test_scores_are_those_on_the_actors_sheet(read):
    keys = ("str_now", "dex_now", "con_now")
    assert read(json.dumps(dnd5e()), file="a.json").column("str_now") == [12]
    assert read(json.dumps(pf1(ageCategory="adult")), file="a.json").pick(*keys) == [(12, 14, 10)]
    aged = pf1(ageCategory="middleAge")
    aged["system"]["details"] = {"age": "200"}
    assert read(json.dumps(aged), file="a.json").pick(*keys) == [(11, 13, 9)]


def test_a_folder_of_actors_gives_its_people(read):
    files = {
        "a": dnd5e(effects=[SKULL]),
        "b": pf2e("Human", "Aiuvarin") | {"name": "Jir"},
        "c": dnd5e(type="vehicle", name="Cart"),
        "d": ROPE,
    }
    Path("actors").mkdir()
    for name, data in files.items():
        Path("actors", f"fvtt-Actor-{name}.json").write_text(json.dumps(data))
    result = read(None, file="actors")
    assert result.pick("name", "race", "status") == [
        *(("Mirel", "Elf", "Dead"), ("Jir", "Half-Elf", "Alive"))
    ]
    assert "Cart (vehicle)" in result.notes


@pytest.mark.parametrize(
    ("file", "content", "named"),
    [
        ("a.json", dnd5e("swade"), "a Foundry actor for swade"),
        ("a.json", ROPE | {"effects": []}, "a Foundry item"),
        ("a.json", {"name": "Lore", "pages": [{"name": "Ada"}], "_stats": {}}, "a Foundry journal"),
        ("a.json", {"build": {"ancestry": "Elf", "abilities": {}}}, "a Pathbuilder character"),
        ("a.json", {"calendars": [{"name": "Vale"}]}, "a calendar"),
        ("actors.db", f"{json.dumps(dnd5e())}\n" * 2, "a Foundry database"),
        ("a.csv", "<!DOCTYPE html><table>", "a web page"),
        ("a.txt", '<?xml version="1.0"?><database/>', "an XML file"),
    ],
)
def test_a_known_format_that_is_not_read_is_refused_by_name(read, file, content, named):
    with pytest.raises(SheetgenError, match=named):
        read(content if isinstance(content, str) else json.dumps(content), file=file)


def test_the_things_of_a_character_in_an_unknown_format_are_no_people(read):
    data = {"name": "Ada", "bio": {"level": 3}, "gear": [{"name": "Rapier"}]}
    assert read(json.dumps(data), file="a.json").column("name") == ["Ada"]


@pytest.mark.parametrize(("sort", "race"), [("beast", "beast"), ("humanoid", "Human")])
def test_a_beast_does_not_pass_for_a_human(read, sort, race):
    wolf = actor("dnd5e", {"details": {"type": {"value": sort, "subtype": ""}}}, type="npc")
    result = read(json.dumps(wolf), file="actor.json")
    assert (result.column("race"), bool(result.problems)) == ([race], sort == "beast")
