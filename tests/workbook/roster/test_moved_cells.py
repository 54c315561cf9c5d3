"""Some of a row's cells are moved away from the rest, with LibreOffice's own commands."""

import re
import shutil
from zipfile import ZipFile

import pytest
from openpyxl.utils import get_column_letter

from sheetgen.errors import SheetgenError
from sheetgen.players import for_players
from sheetgen.workbook import load
from sheetgen.workbook.read import read_workbook
from sheetgen.workbook.roster.column_order import arranged
from sheetgen.workbook.saved_file import SavedFile
from sheetgen.workbook.state import BookState
from sheetgen.world.view import view_of
from tests.campaigns import editing, run, typed_rows
from tests.workbook.office import edit_in_libreoffice

# Rows 6 to 11 are saved: 6 is disguised, and 7 hidden. Row 12 is the thin one.
# Rows 13 to 15 are typed in: Tia is hidden, Udo has a score, and Vik has only his first cells.
TYPED = {
    1: {"Name": "Tia", "Race": "Elf", "Born": 1250, "Hidden": "Yes", "Adult Str": 17, "Job": "spy"},
    2: {"Name": "Udo", "Race": "Human", "Born": 1340, "Adult Str": 5},
    3: {"Name": "Vik", "Race": "Dwarf", "Born": 1300},
}
LAYOUT, _ = arranged(BookState(typed_rows("d20")))
HIDDEN, SEEMS, BESIDE_HIDDEN, DIED, STR, CHA = (
    LAYOUT.letter(f"in:{name}") for name in ("hidden", "seems", "spared", "died", "str", "cha")
)
PROBLEM = LAYOUT.letter("is:problem")
JOB = get_column_letter(LAYOUT.width + 1)  # a column of the GM's own
# Fewer spare rows are quicker to save, and to undo is quicker than to open anew.
START = """book.CurrentController.setActiveSheet(roster)
createUnoService("com.sun.star.sheet.GlobalSheetSettings").ReplaceCellsWarning = False
roster.Rows.removeByIndex(28, 33)
book.UndoManager.clear()
"""
KEEP_AND_UNDO = """book.storeToURL("{}", Array(Setting("FilterName", "Calc MS Excel 2007 XML")))
Do While book.UndoManager.isUndoPossible() : book.UndoManager.undo() : Loop
roster = book.Sheets.getByName("Roster")
"""


def at(cells):
    return f'Dispatch("GoToCell", Array(Setting("ToPoint", "{cells}")))\n'


def cut(cells, to, how="Cut"):
    return f'{at(cells)}Dispatch("{how}")\n{at(to)}Dispatch("Paste")\n'


def drag(cells, to):
    corner, area = (f'roster.getCellRangeByName("{one}")' for one in (to, cells))
    return f"roster.moveRange({corner}.CellAddress, {area}.RangeAddress)\n"


def shift(cells, command, way):
    return f'{at(cells)}Dispatch("{command}", Array(Setting("Flags", "{way}")))\n'


def enter(cell, text):
    return f'Enter(roster.getCellRangeByName("{cell}"), "{text}")\n'


def clear(cells):
    return f'{at(cells)}Dispatch("ClearContents")\n'


HARMLESS = {
    "whole rows": cut("7:7", "A20") + cut("14:14", "A28"),
    "a whole row copied and cleared": cut("7:7", "A20", "Copy") + clear("7:7"),
    "sorted": at("6:11") + 'Dispatch("SortDescending")\n',
    "rows inserted and deleted": "roster.Rows.insertByIndex(7, 2)\n"
    + "roster.Rows.removeByIndex(20, 2)\n",
    "there and back": cut("A9:G9", "A23") + cut("A23:G23", "A9"),
    "empty cells": shift(f"{DIED}6", "InsertCell", "V"),
    "spare rows": cut("A20:G21", "A24"),
}
# Each with the rows that the stop must name.
STOPPED = {
    "to a spare row": (cut("A7:G7", "A20"), [7, 20]),
    "a typed one to a spare row": (cut("A13:G13", "A21"), [13, 21]),
    "with results": (cut(f"A6:{PROBLEM}6", "A22"), [6, 22]),
    "to the thin row": (drag("A9:G9", "A12"), [9, 12]),
    "below the spare rows": (cut("A10:G10", "A90"), [10, 90]),
    "twice": (cut("A7:G7", "A20") + cut("A20:G20", "A21"), [7, 21]),
    "several": (drag("A6:G7", "A20"), [6, 7, 20, 21]),
    "then sorted": (cut("A7:G7", "A20") + at("6:11") + 'Dispatch("SortDescending")\n', [20]),
    "one score": (cut(f"{STR}14", f"{STR}15"), [14, 15]),
    "all of one onto another": (cut("A15:G15", "A14"), [14, 15]),
    "Seems left by a copy": (cut("A6:G6", "A20", "Copy") + clear("A6:G6"), [6, 20]),
    "Hidden left by a copy": (
        cut("A7:G7", "A20", "Copy") + clear("A7:G7") + enter("E20", "1111"),
        [7, 20],
    ),
    "scores left by a copy": (cut("A11:G11", "A25", "Copy") + clear("A11:G11"), [11, 25]),
    "out of a hidden row": (at("15:15") + 'Dispatch("HideRow")\n' + drag("A15:G15", "A20"), [15]),
    "Hidden down": (shift(f"{HIDDEN}6", "InsertCell", "V"), [7, 8, 13, 14]),
    "Hidden up": (shift(f"{HIDDEN}6", "DeleteCell", "U"), [6, 7]),
    "Seems down": (shift(f"{SEEMS}6", "InsertCell", "V"), [6, 7]),
    "fronts down": (shift("A7:G7", "InsertCell", "V"), [7, 8]),
    "typed fronts up": (shift("A13:G13", "DeleteCell", "U"), [13, 14]),
    "typed names down": (shift("A13", "InsertCell", "V"), [13, 14]),
    "right": (shift(f"{HIDDEN}7", "InsertCell", ">"), [7]),
    "left": (shift("C13", "DeleteCell", "L"), [13]),
    "onto another": (cut("A7:G7", "A9"), [7, 9]),
    "onto a typed one": (cut("A13:G13", "A14"), [13, 14]),
    "scores onto another": (cut(f"{STR}7:{CHA}7", f"{STR}9"), [7, 9]),
    "Hidden onto another": (drag(f"{HIDDEN}7", f"{HIDDEN}9"), [7, 9]),
    "Hidden aside": (drag(f"{HIDDEN}7", f"{BESIDE_HIDDEN}7"), [7]),
    "askew": (cut("A13:E13", "B20"), [13, 20]),
    "row used again": (cut("A13:G13", "A20") + enter("A13", "Wyn"), [13, 20]),
    "other details": (cut("A7:G7", "A20") + enter(f"{STR}20", "18"), [7, 20]),
}
OTHERS = {
    "untouched": "",
    "approved": STOPPED["Hidden down"][0] + enter(f"{PROBLEM}7", "ok"),
    "approved elsewhere": STOPPED["Hidden down"][0]
    + cut(f"{STR}9:{CHA}9", f"{STR}10")
    + enter(f"{PROBLEM}9", "OK"),
    "room made": shift("A15:G15", "InsertCell", "V"),
    "namesake": cut("A11:G11", "A25", "Copy") + clear("A11:G11") + enter("E25", "1111"),
    "copied": cut("A7:G7", "A20", "Copy") + enter("A20", "Twin"),
    "copied and cleared": cut("A13:G13", "A20", "Copy") + clear("A13:G13"),
}


@pytest.fixture(scope="module")
def books(tmp_path_factory):
    folder = tmp_path_factory.mktemp("moved")
    run("npcs", "d20", "-n", 6, "--year", 1372, "--seed", 1, "-o", source := folder / "v.xlsx")
    written = shutil.copy(source, folder / "written.xlsx")
    with editing(source) as book:
        book.roster[f"{JOB}5"], book.roster[f"{JOB}7"] = "Job", "witch"
        book.cell("Seems", 1).value, book.cell("Hidden", 2).value = "Human, 20", "Yes"
        for person, entries in TYPED.items():
            for label, entry in entries.items():
                book.cell(label, 7 + person).value = entry
    cases = HARMLESS | {name: steps for name, (steps, _) in STOPPED.items()} | OTHERS
    paths = {name: folder / f"{number}.xlsx" for number, name in enumerate(cases)}
    edits = (steps + KEEP_AND_UNDO.format(paths[name].as_uri()) for name, steps in cases.items())
    edit_in_libreoffice(source, folder / "last.xlsx", START + "".join(edits))
    return paths | {"as we wrote it": written}


def people_in(path):
    characters = read_workbook(path).campaign.characters
    return {c.name: (c.inputs, c.own.get("Job")) for c in characters}


def names_for_players(path):
    view = view_of(for_players(load(path).campaign))
    return {row["name"] for row in view.rows}


@pytest.fixture(scope="module")
def before(books):
    return people_in(books["untouched"])


@pytest.mark.parametrize("case", HARMLESS)
def test_a_move_that_displaces_nothing_changes_nobody(books, before, case):
    assert people_in(books[case]) == before


@pytest.mark.parametrize("case", STOPPED)
def test_any_other_move_stops_with_the_rows(books, case):
    with pytest.raises(SheetgenError, match="moved or shifted away") as stop:
        read_workbook(books[case], allow_loss=True)
    listed = re.search(r"Roster, rows? (.*?):", str(stop.value))[1]
    assert set(STOPPED[case][1]) <= set(map(int, re.findall(r"\d+", listed)))


def test_a_typed_person_may_move_with_all_their_entries(books):
    people = {c.name: c for c in read_workbook(books["room made"]).campaign.characters}
    assert (people["Vik"].row, people["Vik"].inputs["born"]) == (16, 1300)


def test_a_namesake_may_follow_someone_who_had_no_secret(books, before):
    assert people_in(books["namesake"])[list(before)[5]][0]["born"] == 1111


def test_a_stop_names_the_people_and_makes_nothing(books, before, here):
    for words in (["export", "--players", "-o", "p.csv"], ["update", "-o", "p.xlsx"]):
        said = run(words[0], books["Hidden down"], *words[1:], expect=1).output
        assert f"7 ({list(before)[1]})" in said and "OK over Problem in row 7." in said
    assert not list(here.iterdir())


def test_ok_over_problem_lets_that_move_stand_and_no_other(books, before):
    names = list(before)
    assert set(names) - names_for_players(books["approved"]) == {names[2], "Udo"}
    with pytest.raises(SheetgenError, match="Problem in row 7"):
        read_workbook(books["approved elsewhere"])


def test_a_secret_that_a_typed_person_left_behind_stops_all_for_players(books):
    with pytest.raises(SheetgenError, match="row 13: Hidden or Seems is filled in, but nobody"):
        names_for_players(books["copied and cleared"])
    assert "Tia" in people_in(books["copied and cleared"])


def test_copied_cells_make_a_new_person(books, before):
    now = people_in(books["copied"])
    assert not {"id", "hidden", "str"} & set(now.pop("Twin")[0]) and now == before


def with_roster_xml(source, target, change):
    part = SavedFile(source).parts["Roster"]
    with ZipFile(source) as old, ZipFile(target, "w") as new:
        for name in old.namelist():
            data = old.read(name)
            new.writestr(name, change(data.decode()) if name == part else data)
    return target


def test_a_move_is_noticed_where_references_break_as_in_excel(books, here):
    def broken(row):
        return re.sub(r'(?<![A-Z"])[A-G]21\b', "#REF!", row[0])

    def change(xml):
        return re.sub(r'<row r="21".*?</row>', broken, xml)

    moved = with_roster_xml(books["a typed one to a spare row"], here / "x.xlsx", change)
    with pytest.raises(SheetgenError, match=r"rows 13, 21 \(Tia\):"):
        read_workbook(moved)


def test_a_shift_is_noticed_in_shared_formulas(books, here):
    def change(xml):
        return re.sub(rf'(?<![A-Z"]){STR}6\b', f"{STR}7", xml)

    with pytest.raises(SheetgenError, match=r"rows 6 .*, 11 "):
        read_workbook(with_roster_xml(books["as we wrote it"], here / "x.xlsx", change))
