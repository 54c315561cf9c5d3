"""A formula in a yellow cell gives its result for the campaign as a command leaves it."""

import shutil
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.campaigns import Editor, editing, exported, run, stored_roster

pytestmark = pytest.mark.usefixtures("few_spare_rows")

HIDDEN_LATER = '=IF(campaign_year>=1303,"Yes","No")'


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """Saved in 1300, with the results that its formulas then had."""
    folder = tmp_path_factory.mktemp("original")
    first, saved = folder / "a.xlsx", folder / "saved.xlsx"
    run("npcs", "d20", "-n", 3, "race=Human", "age=25", "--year", 1300, "--seed", 3, "-o", first)
    with editing(first) as edit:
        edit.cell("Name", 1).value = "The Spy"
        edit.cell("Hidden", 1).value = HIDDEN_LATER
        edit.cell("Name", 2).value = "The Smith"
        edit.cell("Adult Str", 2).value = "=10+campaign_year-1300"
        edit.cell("Adult Dex", 2).value = "=6+7"
        edit.named("rule_races_middle").value = "=IF(campaign_year>=1303,26,35)"
        for person in (1, 2):
            edit.cell("Spared", person).value = "Yes"
    run("advance", first, "--years", 0, "-o", saved)
    assert "The Spy" in exported(saved, "--players")
    return saved


@pytest.fixture
def book(original, here):
    return Path(shutil.copy(original, here))


def test_a_skip_stores_the_results_of_the_new_year(book, here):
    run("advance", book, "--years", 5, "-o", "later.xlsx")
    spy, smith = stored_roster("later.xlsx")[:2]
    assert (spy["Hidden"], smith["Adult Str"], smith["Category"]) == ("Yes", 15, "Middle Age")
    assert Editor("later.xlsx").cell("Hidden", 1).value == HIDDEN_LATER
    assert "The Spy" not in exported(here / "later.xlsx", "--players")
    run("verify", "later.xlsx")


def test_a_skip_straight_into_a_file_for_players_leaves_the_hidden_out(book, here):
    run("advance", book, "--years", 5, "--players", "-o", "later.csv")
    text = (here / "later.csv").read_text("utf-8")
    assert "The Smith" in text and "The Spy" not in text


def test_a_result_that_an_earlier_save_left_out_of_date_is_not_believed(book, here):
    with ZipFile(book) as old, ZipFile(here / "stale.xlsx", "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"campaign_year&gt;=1303", b"campaign_year"))
    assert stored_roster("stale.xlsx")[0]["Hidden"] == "No"
    assert "The Spy" not in exported(here / "stale.xlsx", "--players")


def test_a_result_that_cannot_be_worked_out_stops_the_skip_by_its_cell(book, here, monkeypatch):
    monkeypatch.setitem(sys.modules, "ironcalc", None)
    said = run("advance", book, "--years", 5, "-o", "later.xlsx", expect=1).output
    edit = Editor(book)
    assert f"Roster!{edit.cell('Hidden', 1).coordinate}" in said
    assert edit.cell("Adult Dex", 2).coordinate not in said
    assert not (here / "later.xlsx").exists()


def test_it_stops_no_change_that_leaves_its_cells_as_they_are(book, here, monkeypatch):
    monkeypatch.setitem(sys.modules, "ironcalc", None)
    run("title", book, "Reeve", "The Smith", "-o", "titled.xlsx")
    assert exported(here / "titled.xlsx")["The Smith"]["str"] == 10
