"""What is ours is still known after a program has renamed it, as Google Sheets is said to."""

import re
import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.worksheet.datavalidation import DataValidation

from tests.campaigns import Editor, editing, run

pytestmark = pytest.mark.usefixtures("few_spare_rows")

HOUSE_RULES = """
extends: d20
tables:
  races:
    Goblin: {like: Half-Orc, adulthood: 10}
inputs:
  str: {max: 40}
  luck: {type: whole, default: 1}
values:
  luck_now: {main: yes, is: luck + 1}
"""


def without_our_names(source, target):
    with ZipFile(source) as old, ZipFile(target, "w") as new:
        for name in old.namelist():
            xml = re.sub(rb' (prompt|error)Title="[^"]*"', b"", old.read(name))
            new.writestr(name, xml.replace(b"sheetgen chart", b"Chart"))


def rules_of(path):
    return {
        (sheet.title, str(rule.sqref), rule.promptTitle, rule.formula1, rule.formula2)
        for sheet in Editor(path).workbook
        for rule in sheet.data_validations.dataValidation
    }


def charts_of(path):
    return {sheet.title: len(sheet._charts) for sheet in Editor(path).workbook if sheet._charts}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("original")
    run("npcs", "d20", "-n", 3, "--seed", 1, "-o", folder / "book.xlsx")
    return folder / "book.xlsx"


@pytest.fixture
def book(original, here):
    (here / "house.yaml").write_text(HOUSE_RULES)
    return Path(shutil.copy(original, here))


def test_our_charts_and_rules_for_typing_are_drawn_anew_and_not_doubled(book):
    without_our_names(book, "renamed.xlsx")
    run("update", book, "--rules", "house.yaml", "-o", "expected.xlsx")
    run("update", "renamed.xlsx", "--rules", "house.yaml", "-o", "updated.xlsx")
    assert charts_of("updated.xlsx") == {"Character": 1, "Summary": 1}
    assert rules_of("updated.xlsx") == rules_of("expected.xlsx") != rules_of(book)


def test_the_gms_own_stay_though_they_are_much_like_ours(book):
    with editing(book) as edit:
        summary, chart = edit.workbook["Summary"], BarChart()
        chart.add_data(Reference(summary, 2, 4, 2, 9), titles_from_data=True)
        chart.set_categories(Reference(summary, 1, 5, 1, 9))
        summary.add_chart(chart, "N4")
        far = edit.roster.cell(edit.header_row, edit.roster.max_column + 1, "Paid").column_letter
        edit.roster.add_data_validation(DataValidation("list", '"Yes,No"', sqref=f"{far}6"))
        edit.roster.add_data_validation(DataValidation("whole", "1", "5", sqref=f"{far}7"))
    without_our_names(book, "renamed.xlsx")
    run("update", "renamed.xlsx", "--rules", "house.yaml", "-o", "updated.xlsx")
    assert charts_of("updated.xlsx") == {"Character": 1, "Summary": 2}
    paid = Editor("updated.xlsx").cell("Paid", 1).column_letter
    theirs = {
        ("Roster", f"{paid}6", None, '"Yes,No"', None),
        ("Roster", f"{paid}7", None, "1", "5"),
    }
    assert theirs <= rules_of("updated.xlsx")
