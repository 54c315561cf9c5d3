import re

import pytest

import sheetgen
from sheetgen.errors import SheetgenError
from sheetgen.ruleset.load import built_in, load_ruleset
from sheetgen.ruleset.releases import releases, todays_version
from sheetgen.verbs import advance, change_rules
from sheetgen.workbook import load, save
from tests.campaigns import campaign_of, editing, exported, rows_of, run, village
from tests.ruleset.drafts import ROOT

pytestmark = pytest.mark.usefixtures("few_spare_rows")
FIXTURES = ROOT / "tests" / "fixtures" / "format-1"
RACES = "extends: {}\ntables:\n  races:\n    rows:\n      {}\n"


def house(folder, row, game="d20"):
    (folder / "house.yaml").write_text(RACES.format(game, row))
    return folder / "house.yaml"


@pytest.fixture
def book(tmp_path):
    people = [
        {"name": "Ada", "race": "Human", "born": 968},
        {"name": "Dain", "race": "Dwarf", "born": 880},
        {"name": "Gone", "race": "Human", "born": 900, "died": 920},
        {"name": "Pip", "race": "Gnome", "born": 950},
    ]
    save(campaign_of("d20", *people), tmp_path / "book.xlsx")
    return tmp_path / "book.xlsx"


def test_every_release_is_recorded():
    """If this fails, run scripts/record_release.py."""
    changelog = (ROOT / "CHANGELOG.md").read_text("utf-8")
    headings = re.findall(r"^## \[?(\d[\d.]+)(.*)", changelog, re.M)
    versions = [version for version, remark in headings if remark != " (not yet released)"]
    assert versions
    assert set(versions) <= set(releases())


@pytest.mark.parametrize("game", releases()["1.0.0"])
def test_a_released_game_is_brought_up_to_date_and_keeps_its_people(game):
    campaign = load(FIXTURES / f"{game}.xlsx").campaign
    today = todays_version(campaign.rules.as_written)
    assert today.text == load_ruleset(game).text
    keys = ("name", "born", "died", "status", "age")
    before = [[row[key] for key in keys] for row in rows_of(campaign)]
    after = rows_of(change_rules(campaign, today)[0])
    assert [[row[key] for key in keys] for row in after] == before


def test_a_house_file_with_a_games_name_is_not_that_game(tmp_path):
    assert all(todays_version(load_ruleset(game)) for game in built_in())
    path = house(tmp_path, "Human: {middle: 30}").rename(tmp_path / "d20.yaml")
    assert todays_version(load_ruleset(path)) is None


def test_edits_are_kept_unless_the_new_rules_change_the_same_cell(book):
    places = load_ruleset("d20").tables["races"].place_of_rows()
    with editing(book) as edit:
        edit.named("rule_races_middle", places["Human"]).value = 38
        edit.named("rule_races_middle", places["Dwarf"]).value = 100
    rules, new = house(book.parent, "Human: {middle: 30}"), book.with_name("new.xlsx")
    said = run("update", book, "--rules", rules, "-o", new).output
    assert "the new rules' 30 replaces your 38" in said
    assert re.search(r"Ada +Category Adult\w* -> Middle", said)
    assert not re.search("Dain|Pip", said)
    rows = load(new).campaign.ruleset.tables["races"].rows
    assert (rows["Human"]["middle"], rows["Dwarf"]["middle"]) == (30, 100)
    assert exported(new)["Ada"]["category"].startswith("Middle")
    assert "your own" in sheetgen.update(new, book.with_name("again.xlsx")).saved.notes[-1]


@pytest.mark.parametrize("game", ["d20", "yagura"])
def test_only_those_whom_it_touches_get_new_fates_and_nobody_dies_in_the_past(tmp_path, game):
    campaign = village(game, 60, race={"Human": 1, "Dwarf": 1})
    campaign = advance(campaign, 10)
    before = rows_of(campaign)
    rules = load_ruleset(house(tmp_path, "Human: {middle: 20, old: 24, venerable: 28}", game))
    campaign, differences, _ = change_rules(campaign, rules)
    after = rows_of(campaign)
    for row in (*before, *after):
        del row["look"], row["fate_cause"]  # words that go by human years, which these rules change
    for pick in (lambda r: r["race"] == "Dwarf" and r, lambda r: (r["status"], r["died"])):
        assert list(map(pick, after)) == list(map(pick, before))
    assert {one.id for one in differences} <= {r["id"] for r in after if r["race"] == "Human"}
    assert any(a["fate"] != b["fate"] for a, b in zip(after, before, strict=True))


def test_a_removed_race_or_field_stops_it(book):
    new = book.with_name("new.xlsx")
    rules = house(book.parent, "Gnome: remove")
    said = run("update", book, "--rules", rules, "-o", new, expect=1).output
    assert "no Race Gnome, which is that of Pip" in said
    said = run("update", book, "--rules", "cphera", "-o", new, expect=1).output
    assert "no Race, which is filled in for Ada, Dain, Gone" in said
    assert not new.exists()


def test_a_village_keeps_its_living_when_those_to_come_are_called_off(tmp_path):
    old = village("d20", 20, kind="households", race="Human")
    rules = load_ruleset(house(tmp_path, "Human: {middle: 20, old: 22, venerable: 24}"))
    new, differences, _ = change_rules(old, rules)
    assert differences
    before, after = (
        {row["name"]: (row["status"], row["father"]) for row in rows_of(one)} for one in (old, new)
    )
    assert after == before


@pytest.mark.parametrize("kind", ["village", "households"])
@pytest.mark.parametrize("game", ["d20", "yagura", "fullplate"])
def test_the_same_rules_change_nothing_past_or_to_come(game, kind):
    old = advance(village(game, 20, kind=kind), 20)
    new, differences, notes = change_rules(old, old.ruleset)
    assert (differences, notes) == ([], [])
    assert set(map(repr, new.history)) == set(map(repr, old.history))


def test_someone_too_old_for_the_new_rules_has_one_last_year(tmp_path):
    old = campaign_of("d20", {"name": "Eld", "born": 930, "max_age_roll": 10})
    rules = load_ruleset(house(tmp_path, "Human: {middle: 20, old: 24, venerable: 28}"))
    new, differences, notes = change_rules(old, rules)
    assert "the last year of Eld" in notes[-1]
    assert ("Age at death", "81", "71") in [(d.label, d.before, d.after) for d in differences]
    assert [rows_of(advance(new, years))[0]["status"] for years in (0, 1)] == ["Alive", "Dead"]


def test_rules_that_lack_someones_race_are_refused(tmp_path):
    campaign = campaign_of("d20", {"name": "Pip", "race": "Gnome", "born": 950})
    with pytest.raises(SheetgenError, match="no Race Gnome, which is that of Pip"):
        change_rules(campaign, load_ruleset(house(tmp_path, "Gnome: remove")))


def test_a_calendar_or_households_leave_old_rules_as_they_are(here):
    old = ROOT / "tests" / "fixtures" / "format-1" / "srd5.xlsx"  # today's srd5 kills the old
    updated = sheetgen.update(old, "new.json", calendar="gregorian", households=True)
    assert updated.saved.campaign.ruleset.text == load(old).campaign.ruleset.text
    assert not updated.differences
