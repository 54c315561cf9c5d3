"""In a real spreadsheet, a typed year and a typed death give what `advance` gives."""

import json
import shutil
from functools import cache
from pathlib import Path

import pytest

import sheetgen
from sheetgen import verbs
from sheetgen.simulation.succession import LAWS
from sheetgen.workbook import load, save
from sheetgen.workbook.fields import households as fields
from sheetgen.workbook.rows.campaign_rows import PersonRow
from sheetgen.workbook.saved_file import SavedFile
from tests.campaigns import (
    HEADER_ROW,
    Editor,
    campaign_in,
    editing,
    exported,
    roster_table,
    rows_holding,
    run,
    stored_roster,
)
from tests.ruleset.drafts import ROOT
from tests.simulation.households.villages import expecting, family, households, rows
from tests.workbook.office import edit_in_libreoffice, resave_in_libreoffice

pytestmark = pytest.mark.usefixtures("few_spare_rows")

# Fullplate has no input for sex.
CASES = [("d20", None), ("fullplate", None), ("pathfinder", "gregorian")]
YEAR = 1028


@cache
def titled(game, calendar):
    campaign = households(game, 30 if game == "d20" else 18, calendar=calendar, race="Human")
    for law, (parent, _) in zip(LAWS, expecting(campaign), strict=False):
        campaign = verbs.bestow_title(campaign, f"Lord {law}", parent.id, law)
    return campaign


def places_in(path):
    """Give each ID's place among the Roster's people, counting from 1."""
    return {row["ID"]: place for place, row in enumerate(stored_roster(path), 1)}


@pytest.fixture(scope="module")
def books(tmp_path_factory):
    """By game and edit: the workbook as LibreOffice saved it."""
    folder, made = tmp_path_factory.mktemp("households"), {}
    for game, calendar in CASES:
        campaign = titled(game, calendar)
        parents = [parent.id for parent, _ in expecting(campaign)][:3]
        save(campaign, path := folder / f"{game}.xlsx")
        first, second, third = map(places_in(path).get, parents)
        book = Editor(path)
        book.named("campaign_year").value = YEAR
        made[game, "year"] = folder / f"{game}-year.xlsx"
        book.workbook.save(made[game, "year"])
        book.cell("Died", first).value = 1002
        book.cell("Died", second).value = 1012
        book.cell("Left", third).value = 1005
        made[game, "death"] = folder / f"{game}-death.xlsx"
        book.workbook.save(made[game, "death"])
    return dict(
        zip(made, resave_in_libreoffice(list(made.values()), folder / "saved"), strict=True)
    )


def shown(path):
    table = (row for row in roster_table(SavedFile(path).rows("Roster")) if row["Name"])
    labels = "Name", "Status", "Household", "Married to", "Title"
    return {int(row["ID"]): tuple(row[label] or None for label in labels) for row in table}


def as_it_should_show(campaign):
    people = {row["id"]: row for row in rows(campaign)}

    def cells(row):
        spouse = people.get(row["spouse"])
        is_wed = spouse and row["status"] == "Alive" and spouse["status"] != "Dead"
        house = None if row["status"] == "Left" else row["house"]
        return row["name"], row["status"], house, spouse["name"] if is_wed else None, row["title"]

    return {id: cells(row) for id, row in people.items()}


def have_come(people):
    return {id: cells for id, cells in people.items() if cells[1] in ("Alive", "Dead", "Left")}


@pytest.mark.parametrize(("game", "calendar"), CASES)
def test_a_typed_year_shows_what_advance_gives(books, game, calendar):
    campaign = titled(game, calendar)
    first = len(rows(campaign))
    campaign = verbs.advance(campaign, YEAR - 1000)
    assert have_come(shown(books[game, "year"])) == as_it_should_show(campaign)
    assert len(rows(campaign)) > first + 10


@pytest.mark.parametrize("game", [game for game, _ in CASES])
def test_a_typed_death_calls_children_off_and_the_next_command_keeps_what_was_shown(books, game):
    path = books[game, "death"]
    seen, unedited = shown(path), shown(books[game, "year"])
    assert sum(cells[1] == "Called off" for cells in seen.values()) > 2
    assert [cells[4] for cells in seen.values()] != [cells[4] for cells in unedited.values()]
    loaded = load(path)
    assert have_come(seen) == as_it_should_show(loaded.as_saved)
    assert have_come(seen) == as_it_should_show(loaded.campaign)
    people = loaded.campaign.lives
    assert all(p.born <= people[p.mother].gone for p in people.values() if p.mother)
    assert sheetgen.verify(path).differences == []


def test_sorting_and_deleting_rows_is_followed(tmp_path):
    campaign = titled("d20", None)
    (parent, children), *_ = expecting(campaign)
    save(campaign, tmp_path / "v.xlsx")
    edits = f"""
        roster.Rows.removeByIndex({HEADER_ROW + places_in(tmp_path / "v.xlsx")[parent.id] - 1}, 1)
        SortBy("Name", {len(campaign.people) - 1})
        Named("campaign_year", 1).Value = 1040"""
    path = edit_in_libreoffice(tmp_path / "v.xlsx", tmp_path / "edited.xlsx", edits)
    seen = shown(path)
    assert {seen[child.id][1] for child in children} == {"Called off"}
    assert have_come(seen) == as_it_should_show(load(path).as_saved)
    assert "rolled only to 1030" in str(list(SavedFile(path).rows("Roster"))[1])


def test_with_a_calendar_a_title_passes_on_the_day(tmp_path):
    campaign = titled("srd5", "gregorian")
    first_end = min(reigns[0].end for reigns in campaign.reigns.values())
    campaign = verbs.advance_to(campaign, first_end)
    assert campaign.today % 1
    save(campaign, tmp_path / "v.xlsx")
    assert sheetgen.verify(tmp_path / "v.xlsx").differences == []


def test_a_title_follows_any_number_of_deaths(tmp_path):
    """Of fifty children, fifteen reign for a year each, and 33 more die before their turn."""
    earl = {"name": "Earl", "born": 900, "died": 1001}
    children = [{"name": f"Child {n}", "born": 930 + n, "father": "Earl"} for n in range(1, 51)]
    campaign = family(earl, *children)
    for law in ("eldest", "seniority"):
        campaign = verbs.bestow_title(campaign, law, "Earl", law)
    save(campaign, path := tmp_path / "k.xlsx")
    with editing(path) as book:
        book.named("campaign_year").value = 1020
        for n in range(1, 49):
            book.cell("Died", n + 1).value = 1000 if n <= 33 else 1001 + n - 33
    (saved,) = resave_in_libreoffice([path], tmp_path / "saved")
    held = {row["Name"]: row["Title"] for row in stored_roster(saved) if row["Title"]}
    assert held == {"Child 49": "eldest, seniority"}
    assert sheetgen.verify(saved).differences == []


def test_what_the_kin_sheet_reads_rests_on_no_other_row():
    ruleset = rows_holding(titled("d20", None)).dated_ruleset
    read = (ruleset.fields[name].ref for name in (fields.DIES, fields.UNTIL, fields.AS_ROLLED))
    assert not {fields.IS_OFF, fields.WED_TO, fields.MOVED_TO, fields.HOLDS} & {
        *ruleset.needed(read)
    }


def test_exports_and_cards_of_a_year_past_those_rolled_equal_advance(here):
    run("npcs", "srd5", "-n", 15, "--kind", "households", "--seed", 1, "-o", "v.xlsx")
    run("advance", "v.xlsx", "--years", 70, "--players", "-o", "advanced.json")
    with editing(here / "v.xlsx") as edit:
        edit.named("campaign_year").value, edit.named("compare_year").value = 1070, 1000
    run("export", "v.xlsx", "--players", "-o", "typed.json")
    typed, advanced = (json.loads(Path(f"{n}.json").read_bytes()) for n in ("typed", "advanced"))
    assert typed == advanced
    youngest = max(advanced, key=lambda person: person["born"])
    assert youngest["born"] > 1031
    run("cards", "v.xlsx", "--who", youngest["name"], "-o", "card.html")


def test_those_rolled_ahead_stand_last_and_get_no_card(tmp_path):
    campaign = households("d20", 20)
    campaign = verbs.advance(verbs.add_person(campaign, {"name": "Latecomer", "born": 980}), 5)
    save(campaign, path := tmp_path / "v.xlsx")
    statuses = [row["Status"] for row in stored_roster(path) if row["Name"]]
    come = len(rows(campaign))
    assert set(statuses[come:]) == {"Not yet born", "Not yet here"}
    assert "no card" not in run("cards", path, "--gm", "-o", tmp_path / "c.html").output


def test_a_problem_with_kin_shows_until_its_row_is_changed(here):
    odo, wat = {"name": "Odo", "born": 900, "died": 950}, {"name": "Wat", "born": 960}
    save(family(odo, wat | {"father": "Odo"}), path := here / "k.xlsx")
    problem = "Wat (row 7) cannot have Odo (row 6) as father"
    assert stored_roster(path)[1]["Problem"].startswith(problem)
    assert problem in run("advance", path, "--years", 1, "-o", "later.xlsx").output
    with editing(path) as book:
        book.cell("Born", 2).value = 940
    (saved,) = resave_in_libreoffice([path], here / "saved")
    assert not stored_roster(saved)[1]["Problem"]


def test_the_size_on_places_is_what_the_village_keeps_to(here):
    run("npcs", "srd5", "race=Human", "-n", 20, "--kind", "households", "--seed", 1, "-o", "v.xlsx")
    with editing(here / "v.xlsx") as edit:
        edit.named("sheetgen_places").offset(0, 1).value = 60
    run("advance", "v.xlsx", "--years", 60, "-o", "later.xlsx")
    assert 48 <= int(run("export", "later.xlsx", "-o", "x.xlsx").output.split()[0]) <= 72


def test_a_game_s_or_a_gm_s_own_names_win(here):
    for name in ("house.xlsx", "fullplate.xlsx"):
        shutil.copy(ROOT / "tests" / "fixtures" / "format-1" / name, here)
    was = exported(here / "house.xlsx")["Ysolde Brine"]
    run("update", "house.xlsx", "--households", "-o", "h.xlsx")
    run("title", "h.xlsx", "Warden", "Ysolde Brine", "-o", "t.xlsx")
    now = exported(here / "t.xlsx")["Ysolde Brine"]
    assert (now["trade"], now["title"], now["kin_title"]) == (was["trade"], "Reeve", "Warden")
    run("verify", "t.xlsx")
    run("update", "fullplate.xlsx", "--households", "-o", "f.xlsx")
    mothers = [
        (r["Mother"], r["mother"]) for r in exported(here / "f.xlsx").values() if r["Mother"]
    ]
    assert mothers == [("Maud Ashden", None), ("Gara Ashden", None)]


@pytest.fixture(scope="module")
def two_futures(tmp_path_factory):
    """One present, with other secrets: fates, and so all that is to come, and hidden kin."""
    paths = []
    for secret, count in (("Spy", 1), ("Assassin", 3)):
        campaign = titled("d20", None)
        typed = rows_holding(campaign)
        by_id = {row.inputs["id"]: row for row in typed.characters}
        for parent, _ in expecting(campaign)[:count]:
            by_id[parent.id].inputs["fate"] = 1000 + count - parent.born
        child = next(row for row in typed.characters if not row.inputs.get("father"))
        child.inputs["father"] = f"{secret} 0"
        typed.characters[:0] = (
            PersonRow({"name": f"{secret} {n}", "born": 850 - n, "hidden": True, "spared": True})
            for n in range(count)
        )
        campaign = campaign_in(typed)
        paths.append(tmp_path_factory.mktemp("futures") / "book.xlsx")
        save(campaign, paths[-1])
    return paths


@pytest.mark.parametrize(
    "command",
    [f"export --players x{end}" for end in (".json", ".csv", ".md", ".xlsx", ".html", ".ged")]
    + ["cards c.html", "tree t.md", "chronicle --since 950 c.md"],
)
def test_no_secret_changes_a_byte(two_futures, command):
    verb, *options, name = command.split()
    for book in two_futures:
        run(verb, book, *options, "-o", book.with_name(name))
    one, other = (book.with_name(name).read_bytes() for book in two_futures)
    assert one == other
