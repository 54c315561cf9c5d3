from bisect import bisect_right
from collections import Counter

import pytest

from sheetgen.errors import SheetgenError
from sheetgen.ruleset.model import Mix
from sheetgen.simulation.npcs.maker import make_people
from sheetgen.simulation.npcs.mixes import read_mixes
from tests.campaigns import new_campaign, rows_of, village
from tests.ruleset.drafts import SHIPPED, load_shipped


def made(count, mixes, names=()):
    """Make d20 villagers, and roll nothing of their future."""
    campaign = new_campaign("d20")
    people = make_people(campaign, count, "village", mixes, seed="1", mortality=None, names=names)
    return [biography.person for biography in people]


@pytest.fixture(scope="module")
def thousand():
    return rows_of(village("d20", 1000))


def test_human_villagers_follow_the_age_pyramid():
    people = made(8_000, {"race": Mix({"Human": 1})})
    bands = Counter(bisect_right([15, 45, 60, 70], 1000 - p.born) for p in people)
    shares = [100 * bands[band] / len(people) for band in range(5)]
    assert shares == pytest.approx([35.2, 44.8, 12.7, 4.8, 2.5], abs=2)


def test_each_race_has_the_pyramid_on_its_own_life_stages():
    elves = Counter(row["category"] for row in rows_of(village("d20", 1000, race="Elf")))
    assert elves["Child"] / 1000 == pytest.approx(0.352, abs=0.04)


@pytest.mark.parametrize("kind", ["village", "adventurers"])
@pytest.mark.parametrize("name", SHIPPED)
def test_everyone_is_alive_with_every_roll_made(name, kind):
    rows = rows_of(village(name, 100, kind=kind))
    assert {(row["status"], row["problem"]) for row in rows} == {("Alive", None)}


def test_a_smaller_village_is_the_start_of_a_larger_one(thousand):
    def without_trades(rows):  # which suit the size of the place
        return [row | {"trade": None, "fate_cause": None} for row in rows[:100]]

    assert without_trades(rows_of(village("d20", 100))) == without_trades(thousand)
    assert without_trades(rows_of(village("d20", 100, seed="2"))) != without_trades(thousand)


def test_names_are_unique_and_vary_by_race_and_sex(thousand):
    assert len({row["name"] for row in thousand}) == 1000

    def given(race, sex):
        return {r["name"].split()[0] for r in thousand if (r["race"], r["sex"]) == (race, sex)}

    assert given("Dwarf", "Male").isdisjoint(given("Dwarf", "Female") | given("Elf", "Male"))


def test_the_gms_names_come_first():
    people = made(3, {}, names=["A", "B"])
    assert [person.name for person in people[:2]] == ["A", "B"] and " " in people[2].name


@pytest.mark.parametrize(
    ("game", "fields"),
    [("d20", ["class"]), ("yagura", ["class_group", "level"]), ("pathfinder", ["class"])],
)
def test_children_have_no_class_level_or_starting_roll(game, fields):
    children = [row for row in rows_of(village(game, 300)) if row["category"] == "Child"]
    assert children
    assert {row[name] for row in children for name in (*fields, "starting_roll")} == {None}


def test_adventurers_are_at_their_starting_age():
    for game in ("d20", "yagura", "joyous-heroes"):
        rows = rows_of(village(game, 100, kind="adventurers"))
        assert all(row["age"] == row["starting_age"] and not row.get("start_over") for row in rows)


def test_a_mix_sets_the_shares():
    mixes = read_mixes(load_shipped("d20"), {"Species": "human:70, dwarf:30%"})
    races = Counter(person.entries["race"] for person in made(1000, mixes))
    assert set(races) == {"Human", "Dwarf"} and races["Dwarf"] == pytest.approx(300, abs=45)


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("Hlaf-Elf", 'Did you mean "Half-Elf"'),
        ("Elf:many", "needs a share"),
        ("Elf:3,Dwarf", "share"),
    ],
)
def test_a_bad_mix_is_refused(entry, message):
    with pytest.raises(SheetgenError, match=message):
        read_mixes(load_shipped("d20"), {"race": entry})


def test_people_who_cannot_exist_are_refused():
    with pytest.raises(SheetgenError, match="would be dead"):
        village("d20", 1, race="Human", age=200)
    with pytest.raises(SheetgenError, match="100,000 characters at most"):
        village("d20", 100_001)
