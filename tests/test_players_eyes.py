"""Ways in which a secret could reach players, each as a GM would come upon it."""

import json
import re
import shutil
from pathlib import Path

import pytest
from openpyxl.worksheet.filters import FilterColumn, Filters

import sheetgen
from tests.campaigns import Editor, editing, exported, run
from tests.ruleset.drafts import SHIPPED

pytestmark = pytest.mark.usefixtures("few_spare_rows")

PEOPLE = """Name,Race,Sex,Age,Seems,Father
Ada,Human,Female,30,,Bram
Bram,Human,Male,60,,
Cora,Human,Female,32,,Bram
Dirk,Elf,Male,300,"Human, 30",
Elrin,Elf,Male,150,,
"""
FOR_PLAYERS = [
    ("export", "--players", "-o", "out.csv"),
    ("export", "--players", "-o", "out.ged"),
    ("export", "-o", "out.html"),
    ("advance", "--years", 1, "--players", "-o", "out.json"),
    ("cards", "-o", "out.html"),
    ("census", "-o", "out.md"),
    ("tree", "-o", "out.md"),
]


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """Ada's row is hidden by hand."""
    folder = tmp_path_factory.mktemp("original")
    people, book = folder / "people.csv", folder / "book.xlsx"
    people.write_text(PEOPLE)
    run("roster", "d20", people, "--year", 1300, "--seed", 1, "-o", book)
    with editing(book) as edit:
        edit.roster.row_dimensions[edit.header_row + 1].hidden = True
    return book


@pytest.fixture
def book(original, here):
    return Path(shutil.copy(original, here))


def filter_to_men(book):
    with editing(book) as edit:
        men = FilterColumn(edit.cell("Sex", 1).column - 1, filters=Filters(filter=["Male"]))
        edit.roster.auto_filter.filterColumn.append(men)
        edit.roster.row_dimensions[edit.header_row + 3].hidden = True


@pytest.mark.parametrize("words", FOR_PLAYERS, ids=lambda words: f"{words[0]} {words[-1]}")
def test_players_get_no_row_that_is_out_of_sight(book, here, words):
    with editing(book) as edit:
        edit.cell("Father", 5).value = "Bram (adopted)"
        edit.cell("Adult Str", 2).value = "=campaign_year-1290"
    filter_to_men(book)
    said = run(words[0], book, *words[1:]).output
    text = (here / words[-1]).read_text("utf-8")
    assert "Bram" in text and not re.search(r"\b(Ada|Cora)\b", text)
    assert "were left out: 2" in " ".join(said.split())


def test_a_row_that_is_dragged_shut_is_out_of_sight(book):
    with editing(book) as edit:
        edit.roster.row_dimensions[edit.header_row + 2].height = 0.5
    assert set(exported(book, "--players")) == {"Cora", "Dirk", "Elrin"}


def test_a_save_says_that_it_clears_the_filter(book):
    filter_to_men(book)
    said = " ".join(run("advance", book, "--years", 1, "-o", "later.xlsx").output.split())
    assert "filter was cleared. Rows that are back in sight: 2." in said
    assert not Editor("later.xlsx").roster.auto_filter.filterColumn


def test_a_filter_has_no_say_in_the_dice(book, here):
    run("update", book, "--households", "-o", "village.xlsx")
    with editing(here / "village.xlsx") as edit:
        edit.roster.row_dimensions[edit.header_row + 1].hidden = False
    run("advance", "village.xlsx", "--years", 60, "-o", "plain.json")
    filter_to_men(here / "village.xlsx")
    run("advance", "village.xlsx", "--years", 60, "-o", "filtered.json")
    assert (here / "filtered.json").read_text() == (here / "plain.json").read_text()


@pytest.mark.parametrize("ending", ["csv", "json", "md", "ged"])
def test_secrets_survive_every_format_that_is_read_back(book, here, ending):
    with editing(book) as edit:
        edit.cell("Hidden", 3).value = "Yes"
    run("export", book, "-o", f"gm.{ending}")
    run("roster", "d20", f"gm.{ending}", "--year", 1300, "--seed", 1, "-o", "again.xlsx")
    seen = exported(here / "again.xlsx", "--players")
    assert set(seen) == {"Bram", "Dirk", "Elrin"}
    assert (seen["Dirk"]["race"], seen["Dirk"]["age"]) == ("Human", 30)


@pytest.mark.parametrize("game", [n for n, p in SHIPPED.items() if "dies_at" in p.read_text()])
def test_players_get_no_age_of_death_for_the_living(game, here):
    for players in (False, True):
        out = sheetgen.Output(f"{players}.json", players=players)
        sheetgen.npcs(SHIPPED[game], 2, out, seed=1)
        assert ("dies_at" in json.loads((here / out.path).read_text())[0]) is not players


def test_nor_what_a_house_ruleset_makes_it_from(here):
    (here / "mine.yaml").write_text("""
categories: {Young: 0, Old: 60}
inputs:
  vigour: {roll: 3d6, default: 10}
  spare_years: {roll: 2d10}
values:
  vigour_now: {changes: vigour, is: vigour - 1}
  lifespan: 60 + spare_years + vigour
  years_left: lifespan - age
  dies_at: lifespan
""")
    run("npcs", "mine.yaml", "-n", 1, "--seed", 1, "--players", "-o", "seen.json")
    (person,) = json.loads((here / "seen.json").read_text())
    assert {"vigour", "vigour_now"} <= set(person)
    assert set(person).isdisjoint({"spare_years", "lifespan", "years_left", "dies_at"})


@pytest.mark.parametrize(
    ("entry", "names"), [("race=Elf", {"Elrin"}), ("age=..40", {"Cora", "Dirk"})]
)
def test_players_cards_are_chosen_by_what_players_see(book, here, entry, names):
    run("cards", book, entry, "-o", "cards.html")
    text = (here / "cards.html").read_text("utf-8")
    assert set(re.findall(r"Ada|Cora|Dirk|Elrin", text)) == names


def test_players_cards_cannot_be_chosen_by_a_secret(book):
    assert "is a secret" in run("cards", book, "max_age=0-500", "-o", "a.html", expect=1).output
    run("cards", book, "max_age=0-500", "--gm", "-o", "a.html")
