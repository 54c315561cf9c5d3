"""Every command chooses people in the same way."""

import json

import openpyxl
import pytest

import sheetgen
from tests.campaigns import run

pytestmark = pytest.mark.usefixtures("few_spare_rows")

PEOPLE = """\
Name,Sex,Born,Died,Father,Spouse,Haunt,Hidden
Odo Varn,M,3 May 1310,1366,,Sela Varn (m. 1334),Keep,
Sela Varn,F,4 May 1312,,,,Keep,
Tam Varn,M,5 May 1345,,Odo Varn,,Keep,
Spy,M,6 May 1346,,Odo Varn,,Keep,yes
Wat Reed,M,7 May 1315,1368,,,Mill,
Nan Reed,F,8 May 1350,,Wat Reed,,Mill,
"""


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    table = tmp_path_factory.mktemp("choosing") / "people.csv"
    table.write_text(PEOPLE)
    book = table.with_suffix(".xlsx")
    run("roster", "d20", table, "--calendar", "gregorian", "--year", 1372, "--seed", 1, "-o", book)
    return book


@pytest.mark.parametrize(
    "command",
    [
        *("chronicle --since 1340 a.md", "tree a.md", "birthdays a.html"),
        *("export --players a.csv", "export --players a.ged"),
    ],
)
def test_a_column_and_a_list_of_names_choose_the_same_people(book, tmp_path, command):
    verb, *options, name = command.split()
    path, texts = tmp_path / name, []
    for choice in (["haunt=keep"], ["--who", "Odo,Sela,Tam,Spy"]):
        run(verb, book, *choice, *options, "--force", "-o", path)
        texts.append(path.read_text("utf-8"))
    assert texts[0] == texts[1]
    assert "Tam" in texts[0]
    assert "Reed" not in texts[0]
    assert "Spy" not in texts[0]


def test_the_chronicle_counts_only_the_chosen(book, tmp_path):
    told = sheetgen.chronicle(book, tmp_path / "a.md", {"Haunt": "Mill"}, since=1351)
    assert "Of the two who were here in 1351" in told.path.read_text("utf-8")


def test_conditions_add_up(book, tmp_path):
    saved = sheetgen.export(book, tmp_path / "a.json", {"status": "Alive", "age": "..30"})
    names = [row["name"] for row in json.loads(saved.path.read_text("utf-8"))]
    assert names == ["Tam Varn", "Spy", "Nan Reed"]


def test_a_workbook_of_some_people_is_plain_and_never_replaces_the_whole(book, tmp_path):
    said = run("export", book, "--who", "Nan", "-o", tmp_path / "nan.xlsx").output
    assert "plain values" in said
    assert openpyxl.load_workbook(tmp_path / "nan.xlsx").sheetnames == ["Roster"]
    said = run("export", book, "--who", "Nan", "--force", "-o", book, expect=1).output
    assert "would lose part of it" in said


def test_a_misspelt_value_gets_a_suggestion(book, tmp_path):
    said = run("tree", book, "haunt=Kepe", "-o", tmp_path / "a.md", expect=1).output
    assert 'Did you mean "Keep"?' in said
    assert not (tmp_path / "a.md").exists()


def test_a_title_is_found_by_either_of_its_forms(book, tmp_path):
    titled = sheetgen.title(book, "Duke of Varn", "Sela", tmp_path / "a.xlsx").saved.path
    saved = sheetgen.export(titled, tmp_path / "a.json", {"title": "duke of varn"})
    (row,) = json.loads(saved.path.read_text("utf-8"))
    assert (row["name"], row["title"]) == ("Sela Varn", "Duchess of Varn")
