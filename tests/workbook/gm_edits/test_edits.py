"""The workbook is the save file: what a GM does to it in LibreOffice counts, and is kept."""

import json
import shutil
from datetime import datetime
from itertools import takewhile
from pathlib import Path

import openpyxl
import pytest
from openpyxl.worksheet.table import Table

from sheetgen.workbook import save
from sheetgen.workbook.saved_file import SavedFile
from tests.campaigns import Editor, editing, exported, run, stored_roster, village
from tests.workbook.office import edit_in_libreoffice

pytestmark = pytest.mark.usefixtures("few_spare_rows")

EDITS = """
  roster.Columns.insertByIndex(2, 3)
  roster.getCellByPosition(2, 4).String = "Debt"
  roster.getCellByPosition(3, 4).String = "Twice the age"
  roster.getCellByPosition(4, 4).String = "Met on"
  For n = 2 To 4 : roster.getCellRangeByPosition(n, 5, n, 90).NumberFormat = 0 : Next
  Cell("Name", 1).String = "Abbot Zed"
  Cell("Spared", 1).String = "Yes"
  Cell("Debt", 1).String = "=owes 5 gp"
  Cell("Twice the age", 1).Formula = "=O6*2"
  Cell("Met on", 1).Value = 45000 : Cell("Met on", 1).NumberFormat = 36
  Cell("Name", 1).CellBackColor = RGB(255, 0, 255)
  Cell("Category", 1).CellBackColor = RGB(0, 255, 255)
  roster.Annotations.insertNew(Cell("Name", 1).CellAddress, "knows the way")
  roster.copyRange(Cell("Name", 32).CellAddress, Whole(3, 3).RangeAddress)
  Cell("Name", 32).String = "Zz the copy"
  Cell("Name", 33).String = "Snik" : Cell("Race", 33).String = "Goblin"
  Cell("Aged", 33).Value = 20
  roster.Rows.removeByIndex(4 + 2, 1)
  SortBy("Name", 32)
  roster.Rows.insertByIndex(4 + 10, 1)
  Cell("Name", 10).String = "Inserted" : Cell("Born", 10).Value = 990
  Named("setting_rounding", 1).String = "Up"
  Named("rule_elders_str", 1).Formula = "=-2*3"
  Named("rule_races", 6).String = "Goblin" : Named("rule_races_lifespan", 6).String = "Short"
  book.Sheets.insertNewByName("Plots", 2)
  plots = book.Sheets.getByName("Plots")
  plots.getCellByPosition(0, 0).Formula = "=campaign_year+1"
  plots.getCellByPosition(0, 0).CellBackColor = RGB(0, 255, 0)
  plots.Annotations.insertNew(plots.getCellByPosition(0, 0).CellAddress, "the siege")
  book.Sheets.getByName("Summary").getCellByPosition(0, 2).String = "my remark"
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A village is edited, touched by a ghost, and skips ten years twice."""
    folder = tmp_path_factory.mktemp("evening")
    new, edited, haunted, later, last = (folder / f"{number}.xlsx" for number in range(5))
    run("npcs", "fullplate", "-n", 30, "--seed", 3, "-o", new)
    edit_in_libreoffice(new, edited, EDITS)
    before = edited.read_bytes()
    run("apply", edited, "abbot zed", "magical_aging", "years=20", "-o", haunted)
    assert edited.read_bytes() == before
    run("advance", haunted, "--years", 10, "-o", later)
    run("advance", later, "--years", 10, "-o", last)
    return folder


@pytest.fixture(scope="module")
def last(folder):
    return Editor(folder / "4.xlsx")


@pytest.fixture(scope="module")
def abbot(folder):
    return [row["Name"] for row in stored_roster(folder / "4.xlsx")].index("Abbot Zed") + 1


@pytest.mark.parametrize("number", [0, 2, 3, 4])
def test_each_workbook_that_we_wrote_passes_verify(folder, number):
    run("verify", folder / f"{number}.xlsx")


def test_inserted_columns_leave_the_results_that_libreoffice_shows(folder):
    shown = {row["Name"]: row["Status"] for row in stored_roster(folder / "1.xlsx") if row["Name"]}
    assert shown.pop("Inserted") == ""
    assert set(shown.values()) == {"Alive"}


def test_the_last_passes_in_libreoffice_too(folder):
    run("verify", folder / "4.xlsx", "--with", "libreoffice")


def test_rows_keep_the_order_that_the_gm_gave_them(folder):
    names = list(exported(folder / "4.xlsx"))
    assert names == list(exported(folder / "1.xlsx")) and len(names) == 32
    assert names.pop(9) == "Inserted" and names == sorted(names, key=str.lower, reverse=True)


def test_a_copied_row_gets_its_own_id_and_the_original_keeps_its(folder):
    third = list(exported(folder / "0.xlsx"))[2]
    people = exported(folder / "4.xlsx")
    assert people[third]["id"] == 3 and len({person["id"] for person in people.values()}) == 32


def test_the_edits_change_nobody_elses_death(folder):
    run("advance", folder / "0.xlsx", "--years", 20, "-o", folder / "unedited.xlsx")
    unedited, edited = exported(folder / "unedited.xlsx"), exported(folder / "4.xlsx")
    deaths = {name: row["died"] for name, row in unedited.items() if name in edited}
    assert len(deaths) == 28 and any(deaths.values())
    assert deaths == {name: edited[name]["died"] for name in deaths}


def test_changed_settings_and_rules_count(folder):
    people = exported(folder / "4.xlsx")
    snik = people["Snik"]
    assert (snik["age"], snik["category"], snik["str_now"]) == (40, "Middle Aged", 10 - 6)
    assert exported(folder / "2.xlsx")["Inserted"]["str_now"] == 8  # 3/4 of 10, rounded up


def test_own_columns_keep_their_text_dates_and_formulas(folder, last, abbot):
    debt = last.cell("Debt", abbot)
    assert (debt.value, debt.data_type) == ("=owes 5 gp", "s")
    assert last.cell("Met on", abbot).value == datetime(2023, 3, 15)
    assert last.cell("Twice the age", abbot).value == f"=O{5 + abbot}*2"
    row = exported(folder / "4.xlsx")["Abbot Zed"]
    assert row["Twice the age"] == 2 * row["age"]


def test_colours_comments_and_own_sheets_are_kept(last, abbot):
    name, plots = last.cell("Name", abbot), last.workbook["Plots"]["A1"]
    assert (name.fill.fgColor.rgb, name.comment.text) == ("FFFF00FF", "knows the way")
    assert last.cell("Category", abbot).fill.fgColor.rgb == "FF00FFFF"
    assert (plots.value, plots.comment.text) == ("=campaign_year+1", "the siege")
    assert plots.fill.fgColor.rgb == "FF00FF00"
    assert last.workbook["Summary"]["A3"].value == "my remark"
    assert len(last.workbook["Summary"]._charts) == 1


def test_the_chronicle_keeps_every_commands_lines(folder):
    lines = list(SavedFile(folder / "4.xlsx").rows("Chronicle"))[4:]
    assert [lines[0][0], *lines[0][2:4]] == [
        1000,
        "Abbot Zed",
        "Magic changes their age by +20 years",
    ]
    years = [line[0] for line in lines]
    assert years == sorted(years) and years[1] <= 1010 < years[-1]


def test_a_yagura_party_goes_through_the_same(here):
    run(
        "npcs",
        "yagura",
        "-n",
        4,
        "--kind",
        "adventurers",
        "race=Human",
        "--seed",
        1,
        "-o",
        "0.xlsx",
    )
    edits = """
      Cell("Name", 2).String = "Жанна 李" : Cell("Born", 2).Value = 965
      Named("setting_death_dc", 1).String = "Rising"
      Named("rule_races_modifier", 1).Value = 2
      SortBy("Born", 4)
    """
    edit_in_libreoffice(here / "0.xlsx", here / "1.xlsx", edits)
    run("apply", "1.xlsx", "Жанна", "magical_aging", "years=30", "-o", "2.xlsx")
    run("advance", "2.xlsx", "--years", "2.5", "-o", "3.xlsx")
    run("advance", "3.xlsx", "--years", "2.5", "-o", "4.xlsx")
    for number in range(5):
        run("verify", f"{number}.xlsx")
    haunted = exported(here / "4.xlsx")["Жанна 李"]
    assert (haunted["physical_age"], haunted["mental_age"], haunted["category"]) == (
        70,
        40,
        "Venerable",
    )
    assert haunted["death_save_dc"] == 10 + 1 // 2


def typed(sheet, cell, entry):
    return lambda edit: edit.workbook[sheet].__setitem__(cell, entry)


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("original")
    save(village("srd5", 3), folder / "book.xlsx")
    return folder / "book.xlsx"


@pytest.fixture
def book(original, here):
    return Path(shutil.copy(original, here))


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (typed("Roster", "M7", 99), "Roster!M7: a formula of ours was typed over"),
        (typed("Roster", "M8", "=D8+1"), "Roster!M8: a formula of ours was typed over"),
        (typed("Start", "F2", "=Workings!B2"), "Start!F2: this points at cells of ours"),
        (typed("Summary", "B5", 12), "Summary!B5: a formula of ours was typed over"),
    ],
)
def test_a_loss_is_named_and_stops_the_command_until_the_gm_agrees(book, change, named):
    with editing(book) as edit:
        change(edit)
    command = ["advance", book, "--years", 1, "-o", "later.xlsx"]
    assert named in run(*command, expect=1).stderr
    assert not book.with_name("later.xlsx").exists()
    assert "would lose" in run(*command[:-1], book, "--force", "--allow-loss", expect=1).stderr
    run(*command, "--allow-loss")
    run("verify", "later.xlsx")


def test_newcomers_go_below_the_gms_own_notes_and_get_spare_rows(book, here):
    with editing(book) as edit:
        edit.cell("Race", 5).value = "Elf"
        edit.roster.cell(200, 300, "far below")
    (here / "more.csv").write_text("Name,Age,Job\nAda,30,smith\n")
    run("npcs", "srd5", "-n", 60, "--into", book, "-o", "more.xlsx")
    run("roster", "srd5", "more.csv", "--into", "more.xlsx", "-o", "most.xlsx")
    run("verify", "most.xlsx")
    people, edit = exported(here / "most.xlsx"), Editor(here / "most.xlsx")
    assert len(people) == len({row["id"] for row in people.values()}) == 64
    assert people["Ada"]["Job"] == "smith"
    assert edit.cell("Race", 4).value == "Elf" and edit.cell("Name", 4).value is None
    assert "far below" in [cell.value for cell in edit.roster[200]]
    assert [edit.cell("Category", n).data_type for n in (65, 66, 69, 70)] == ["f", "n", "f", "n"]
    assert edit.last_rows_highlighted == {74}


def test_a_deleted_sheet_of_ours_comes_back(book):
    with editing(book) as edit:
        del edit.workbook["Summary"]
    run("advance", book, "--years", 1, "-o", "later.xlsx")
    assert "Summary" in openpyxl.load_workbook("later.xlsx")
    run("verify", "later.xlsx")


def test_renamed_sheets_a_table_merged_cells_and_far_empty_rows_do_no_harm(book, here):
    run("advance", book, "--years", 30, "-o", "first.xlsx")
    with editing(here / "first.xlsx") as edit:
        edit.roster.auto_filter.ref = None
        edit.roster.add_table(Table(displayName="People", ref="A5:D8"))
        edit.roster.merge_cells("E20:E21")
        edit.roster.row_dimensions[1_048_576].height = 13
        edit.workbook["Summary"].title = "Census"
        edit.workbook.defined_names["sheetgen_census"].value = "Census!$A$4"
        lines = edit.workbook["Chronicle"].max_row
        edit.workbook["Chronicle"]["G200"].number_format = "0.0"
    run("npcs", "srd5", "-n", 2, "--into", "first.xlsx", "-o", "more.xlsx")
    run("advance", "more.xlsx", "--years", 60, "-o", "last.xlsx")
    run("verify", "last.xlsx")
    edit = Editor(here / "last.xlsx")
    assert (edit.roster.auto_filter.ref, edit.roster.tables["People"].ref) == (None, "A5:D10")
    assert "Summary" not in edit.workbook and edit.roster.max_row < 100
    years = [cell.value for cell in edit.workbook["Chronicle"]["A"][4:]]
    told = list(takewhile(bool, years))
    assert len(told) > lines - 4 and told[-1] > 1030 and not any(years[len(told) :])


def test_advance_names_those_whom_a_problem_may_have_kept_from_aging(book):
    with editing(book) as edit:
        edit.cell("Name", 2).value, edit.cell("Born", 2).value = "Odd", "last spring"
    assert "See their Problem: Odd." in run("advance", book, "--years", 1, "-o", "a.csv").stderr


def test_own_formulas_follow_a_time_skip_into_another_format(folder):
    run("advance", folder / "1.xlsx", "--years", 7, "-o", folder / "skipped.json")
    people = json.loads((folder / "skipped.json").read_text("utf-8"))
    abbot = next(row for row in people if row["name"] == "Abbot Zed")
    assert abbot["Twice the age"] == 2 * abbot["age"] == 2 * (1007 - abbot["born"])


def test_an_empty_column_before_the_names_is_nobodys(book, here):
    edit_in_libreoffice(book, here / "margin.xlsx", "roster.Columns.insertByIndex(0, 1)")
    assert exported(here / "margin.xlsx") == exported(book)
