"""The people first, then one thin row, then the spare rows."""

import shutil
from pathlib import Path

import pytest
from openpyxl.comments import Comment
from openpyxl.styles import PatternFill

from sheetgen.workbook import save
from sheetgen.workbook.read import read_workbook
from tests.campaigns import HEADER_ROW, Editor, campaign_of, editing, exported, run, stored_roster
from tests.workbook.office import edit_in_libreoffice


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("original")
    people = [
        {"name": name, "born": born} for name, born in (("Ada", 980), ("Bo", 950), ("Cy", 970))
    ]
    save(campaign_of("srd5", *people), folder / "book.xlsx")
    return folder / "book.xlsx"


@pytest.fixture
def book(original, here):
    return Path(shutil.copy(original, here))


def plan_of(path):
    """A letter for each row: a person's first, _ for a row with only formulas, and - for none."""
    edit = Editor(path)
    rows = range(1, edit.roster.max_row - HEADER_ROW + 1)
    names, ages = ([edit.cell(label, n).value for n in rows] for label in ("Name", "Age"))
    return "".join(
        name[0] if name else "_" if age else "-" for name, age in zip(names, ages, strict=True)
    )


def test_an_empty_roster_has_no_thin_row_and_its_spare_rows_shrink_once_it_is_used(here):
    save(campaign_of("srd5"), here / "empty.xlsx")
    assert plan_of("empty.xlsx") == "_" * 200
    with editing(here / "empty.xlsx") as edit:
        edit.cell("Name", 1).value, edit.cell("Aged", 1).value = "Ada", 30
    run("export", "empty.xlsx", "-o", "one.xlsx")
    assert plan_of("one.xlsx") == "A-" + "_" * 50


def test_people_close_up_with_all_that_is_theirs(book):
    with editing(book) as edit:
        edit.roster["ZZ5"], edit.roster["ZZ12"] = "Debt", "a heading"
        edit.cell("Name", 4).value, edit.cell("Name", 20).value = "Thin", "Zed"
        zed = edit.cell("Born", 20)
        zed.value, zed.comment = 990, Comment("or so", "GM")
        zed.fill = PatternFill("solid", fgColor="FFFF00FF")
        edit.roster["ZZ25"] = f"={zed.coordinate}+1"
        edit.workbook["Start"]["F2"] = "=Roster!A25"
        edit.workbook["Start"]["F3"] = "=COUNTA(Roster!A6:A59)"
    run("export", book, "-o", "saved.xlsx")
    edit = Editor("saved.xlsx")
    assert plan_of("saved.xlsx") == "ABCT_Z-" + "_" * 50
    zed = edit.cell("Born", 6)
    assert (zed.value, zed.comment.text, zed.fill.fgColor.rgb) == (990, "or so", "FFFF00FF")
    assert [edit.cell("Debt", n).value for n in (5, 6)] == ["a heading", f"={zed.coordinate}+1"]
    assert [edit.workbook["Start"][at].value for at in ("F2", "F3")] == [
        "=Roster!A11",
        "=COUNTA(Roster!A6:A62)",
    ]
    assert [edit.roster.row_dimensions[row].height for row in (9, 12)] == [None, 4]
    assert edit.roster.print_area == f"'Roster'!$A$1:${edit.cell('Cha now', 6).column_letter}$62"


SORT = """
  frame = book.CurrentController
  frame.setActiveSheet(roster)
  frame.select(Cell("Age", 1))
  helper = createUnoService("com.sun.star.frame.DispatchHelper")
  helper.executeDispatch(frame.Frame, ".uno:SortDescending", "", 0, Array())
"""
CUT_AND_PASTE = """
  roster.moveRange(Cell("Born", 9).CellAddress, Cell("Born", 1).RangeAddress)
  Cell("Born", 1).Value = 960
  roster.moveRange(Cell("Race", 3).CellAddress, Cell("Born", 8).RangeAddress)
  Cell("Problem", 1).String = "OK"
  book.Sheets.getByName("Summary").Rows.insertByIndex(2, 2)
  book.Sheets.getByName("Character").Columns.insertByIndex(1, 1)
  book.Sheets.getByName("Character").getCellByPosition(1, 8).Formula = "=Roster.A7"
  book.Sheets.getByName("Summary").getCellByPosition(1, 2).String = "Alive"
"""


def test_libreoffices_sort_leaves_the_spare_rows_out_and_a_command_mends_dragged_formulas(
    book, here
):
    edit_in_libreoffice(book, here / "edited.xlsx", SORT + CUT_AND_PASTE)
    assert plan_of("edited.xlsx") == "BCA-" + "_" * 50
    run("advance", "edited.xlsx", "--years", 0, "-o", "mended.xlsx")
    assert exported(here / "mended.xlsx")["Bo"]["age"] == 40
    run("verify", "mended.xlsx")
    mended = Editor("mended.xlsx").workbook
    character, summary = (
        [c.value for row in mended[t] for c in row] for t in ("Character", "Summary")
    )
    assert "=Roster!A7" in character and summary.count("Alive") == 3
    assert [len(mended[title]._charts) for title in ("Character", "Summary")] == [1, 1]


def test_each_spare_row_keeps_its_own_luck_and_hands_it_to_whoever_is_typed_there(book, here):
    run("export", book, "-o", "1.xlsx")
    luck = [row["Luck: Illness or accident"] for row in stored_roster(here / "1.xlsx")[4:]]
    with editing(here / "1.xlsx") as edit:
        edit.cell("Name", 7).value, edit.cell("Aged", 7).value = "Zed", 30
    run("export", "1.xlsx", "-o", "2.xlsx")
    assert plan_of("2.xlsx") == "ABCZ-" + "_" * 50 and len(set(luck)) > 45
    assert stored_roster(here / "2.xlsx")[3]["Luck: Illness or accident"] == luck[2]


def test_a_row_hidden_by_hand_is_told_from_one_that_a_filter_hides(book, here):
    with editing(book) as edit:
        edit.roster.auto_filter.add_filter_column(0, ["Ada", "Bo"])
        edit.roster.row_dimensions[7].hidden = edit.roster.row_dimensions[8].hidden = True
    run("export", book, "-o", "saved.xlsx")
    for path in (book, here / "saved.xlsx"):
        assert [c.out_of_sight for c in read_workbook(path).placed] == [False, True, False]


@pytest.mark.parametrize("own", [None, "$A$5:$C$7"])
def test_the_print_area_takes_in_newcomers_unless_the_gm_set_it(here, own):
    run("npcs", "srd5", "-n", 2, "--seed", 1, "-o", "few.xlsx")
    with editing(here / "few.xlsx") as edit:
        edit.roster.print_area = own or edit.roster.print_area
    run("npcs", "srd5", "-n", 20, "--seed", 2, "--into", "few.xlsx", "-o", "more.xlsx")
    area = Editor(here / "more.xlsx").roster.print_area
    assert area.endswith(own) if own else int(area.rpartition("$")[2]) >= 5 + 22


def test_a_sort_leaves_the_dates_above_and_those_still_to_come_below(here):
    village = ("--kind", "households", "--calendar", "gregorian", "--year", "12 March 1371")
    run("npcs", "srd5", "-n", 20, "--seed", 1, *village, "-o", "village.xlsx")
    sort = 'Go(Cell("Age", 3)) : Dispatch("SortDescending")'
    edit_in_libreoffice(here / "village.xlsx", here / "sorted.xlsx", sort)
    ages = [
        row["Age"]
        for row in stored_roster(here / "village.xlsx")
        if row["Status"] in ("Alive", "Dead", "Left")
    ]
    on_top = [row["Age"] for row in stored_roster(here / "sorted.xlsx")][: len(ages)]
    assert on_top == sorted(ages, reverse=True) != ages
    assert exported(here / "sorted.xlsx").keys() == exported(here / "village.xlsx").keys()


def test_a_note_in_a_row_inserted_above_the_header_keeps_its_height(here):
    run("npcs", "srd5", "-n", 2, "--seed", 1, "-o", "few.xlsx")
    steps = """roster.Rows.insertByIndex(header, 1) : roster.Rows(header).OptimalHeight = True
    roster.getCellByPosition(0, header).String = "Ask about the mill"
    """
    edit_in_libreoffice(here / "few.xlsx", here / "noted.xlsx", steps)
    run("update", "noted.xlsx", "-o", "saved.xlsx")
    roster = Editor(here / "saved.xlsx").roster
    note = next(cell for cell in roster["A"] if cell.value == "Ask about the mill")
    assert (roster.row_dimensions[note.row].height or 15) > 12
    assert not any(f"A{note.row}" in rule.sqref for rule in roster.data_validations.dataValidation)
