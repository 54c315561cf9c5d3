import re
import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest

import sheetgen
from sheetgen.workbook import save
from sheetgen.workbook.read import read_workbook
from sheetgen.workbook.verify import PROGRAMS, compare, recalculated
from sheetgen.workbook.write import write_workbook
from tests.campaigns import (
    Editor,
    campaign_of,
    editing,
    roster_table,
    run,
    stored_roster,
    typed_rows,
)

pytestmark = pytest.mark.usefixtures("few_spare_rows")


@pytest.fixture
def one_office():
    """Here `verify` starts LibreOffice as it does for a GM."""


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("original")
    people = [{"name": "Ada", "born": 938, "str": 12}, {"name": "Bo", "born": 980, "str": 11}]
    save(campaign_of("fullplate", *people), folder / "book.xlsx")
    return folder / "book.xlsx"


@pytest.fixture
def book(original, tmp_path):
    return Path(shutil.copy(original, tmp_path))


def plant(path, pattern, replacement):
    with ZipFile(path) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    roster = read_workbook(path).file.parts["Roster"]
    parts[roster], count = re.subn(pattern, replacement, parts[roster])
    assert count == 1
    with ZipFile(path, "w") as archive:
        for name, xml in parts.items():
            archive.writestr(name, xml)


@pytest.mark.parametrize("program", PROGRAMS)
def test_a_wrong_formula_with_a_right_stored_result_is_caught(book, program):
    typed, at = (Editor(book).cell(label, 2).coordinate for label in ("Adult Str", "Str now"))
    plant(book, rf'(<c r="{at}"[^>]*>)<f [^>]*/>', rf"\1<f>{typed}+1</f>")
    assert stored_roster(book)[1]["Str now"] == 11
    result = run("verify", book, "--with", program, expect=1)
    assert (
        result.stdout
        == f"Roster!{at}, Bo, Str now: the workbook gives 12, but the rules give 11.\n"
    )


@pytest.mark.parametrize("program", PROGRAMS)
def test_a_stored_result_is_not_trusted(book, program):
    at = Editor(book).cell("Str now", 2).coordinate
    plant(book, rf'(<c r="{at}"[^>]*><f [^>]*/><v>)11', r"\g<1>999")
    assert sheetgen.verify(book, program).wrong == 0


def test_a_number_typed_over_a_formula_and_a_row_without_formulas_are_caught(book):
    with editing(book) as edit:
        edit.cell("Dex now", 2).value = 18
        edit.cell("Name", 70).value, edit.cell("Born", 70).value = "Below the spare rows", 990
    who = {difference.who for difference in sheetgen.verify(book).differences}
    assert {"Bo", "Below the spare rows"} <= who and "Ada" not in who


def test_the_advice_mends_a_workbook(book, here):
    with editing(book) as edit:
        edit.cell("Dex now", 2).value = 18
    assert "--allow-loss -o mended.xlsx" in run("verify", book, expect=1).stderr
    run("export", book, "--allow-loss", "-o", "mended.xlsx")
    run("verify", "mended.xlsx")


@pytest.mark.parametrize("program", PROGRAMS)
def test_the_formulas_are_live(book, program):
    with editing(book) as edit:
        edit.named("campaign_year").value = 1010
        edit.cell("Race", 2).value = "Dwarf"
        edit.named("setting_rounding").value = "Up"
        edit.named("rule_elders_str", 3).value = -7
        edit.named("rule_races", 6).value = "Goblin"
        edit.named("rule_races_lifespan", 6).value = "short"
        for label, entry in {"Name": "Snik", "Race": "Goblin", "Born": 965}.items():
            edit.cell(label, 4).value = entry
        edit.named("sheetgen_picked").value = "snik"
        edit.named("sheetgen_what_if", 3).value = 16
    with recalculated(book, program) as sheets:
        assert compare(read_workbook(book), sheets).wrong == 0
        people = roster_table(sheets("Roster"))
        character, summary = (list(sheets(title)) for title in ("Character", "Summary"))
        cells = [cell for title in ("Roster", "Workings") for row in sheets(title) for cell in row]
    assert [(p["Age"], p["Category"], p["Str now"]) for p in people[:4] if p["Name"]] == [
        (72, "Venerable", 12 - 7),
        (30, "Youth", 9),  # 3/4 of 11, rounded up
        (45, "Old Aged", 10 - 3),
    ]
    assert ["Str", 16, -3, 13] in [row[4:8] for row in character]
    assert ["Goblin", 1, 0] in [row[:3] for row in summary]
    cells += [cell for row in (*character, *summary) for cell in row]
    assert not [cell for cell in cells if str(getattr(cell, "value", cell)).startswith("#")]


@pytest.mark.parametrize("name", ["=Mags", "Who?", "<5", "a~b*", "_x0041_", "Ζωή 🐉", "#N/A"])
def test_any_name_stays_text_and_can_be_picked(tmp_path, name):
    path = tmp_path / "book.xlsx"
    write_workbook(typed_rows("srd5", {"name": name, "born": 900}, {"name": "Whom"}), path)
    book = read_workbook(path)
    assert book.campaign.characters[0].name == book.state.picked == name
    assert sheetgen.verify(path).wrong == 0
