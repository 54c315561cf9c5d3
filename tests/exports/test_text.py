import csv
import json
from dataclasses import replace
from fractions import Fraction
from zipfile import ZipFile

import openpyxl
import pytest

from sheetgen import workbook
from sheetgen.exports.players_workbook import write_plain_workbook
from sheetgen.exports.text import write_csv, write_json, write_markdown
from sheetgen.world.columns import ViewColumn
from sheetgen.world.view import View
from tests.campaigns import run
from tests.printing.printouts import campaign_of

NAMES = ["=Mags", "+1 Tom", "-Dash", "@home", 'A|B *c* <b>"d"', "Éowen"]


def save(path, *, seed="1", roll=30, plot="is the abbot", extras=()):
    people = [{"name": name, "born": 960, "max_age_roll": roll} for name in NAMES]
    people += [{"name": "Late", "born": 900, "died": 950, "cause": "a fall"}, *extras]
    people[0]["own"] = {"Job": "=smith", "Plot": plot}
    people[1] |= {"died": 1000 + roll, "cause": plot}
    workbook.save(campaign_of("fullplate", *people, seed=seed), path)
    return path


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return save(tmp_path_factory.mktemp("exports") / "book.xlsx")


@pytest.fixture(scope="module")
def other_secrets(book):
    extras = [{"name": "Spy", "born": 970, "hidden": True}, {"name": "Heir", "born": 1005}]
    return save(book.with_name("other.xlsx"), seed="2", roll=5, plot="is a lich", extras=extras)


@pytest.mark.parametrize("ending", ["xlsx", "csv", "json", "md", "pdf", "html"])
def test_what_players_get_does_not_depend_on_any_secret(book, other_secrets, here, ending):
    options = [] if ending in ("pdf", "html") else ["--players"]
    for source, name in ((book, "one"), (other_secrets, "two")):
        run("export", source, *options, "--include", "job", "-o", f"{name}.{ending}")
    assert (here / f"one.{ending}").read_bytes() == (here / f"two.{ending}").read_bytes()
    if ending not in ("xlsx", "pdf"):
        text = (here / f"one.{ending}").read_text("utf-8")
        assert "smith" in text and "abbot" not in text


def test_the_players_workbook_is_one_sheet_of_values(book, here):
    run("export", book, "--players", "-o", "players.xlsx")
    (sheet,) = openpyxl.load_workbook("players.xlsx")
    assert [(cell.value, cell.data_type) for cell in sheet["A"][3:9]] == [(n, "s") for n in NAMES]
    with ZipFile("players.xlsx") as archive:
        xml = b"".join(map(archive.read, archive.namelist()))
    assert b"<f>" not in xml and b"smith" not in xml and b"Fate" not in xml


def test_csv_opens_rightly_in_excel_and_runs_nothing(book, here):
    run("export", book, "-o", "all.csv")
    content = (here / "all.csv").read_bytes()
    assert content.startswith(b"\xef\xbb\xbfName,")
    rows = list(csv.DictReader(content.decode("utf-8-sig").splitlines()))
    assert [row["Name"] for row in rows[:6]] == [f"'{name}" for name in NAMES[:4]] + NAMES[4:]
    assert (rows[0]["Job"], rows[0]["Age"], rows[0]["Timeless"]) == ("'=smith", "40", "No")


def test_json_is_flat_and_keyed_by_field_name(book, here):
    run("export", book, "-o", "all.json")
    first = json.loads((here / "all.json").read_text("utf-8"))[0]
    expected = {"name": "=Mags", "age": 40, "timeless": False, "died": None, "Plot": "is the abbot"}
    assert expected.items() <= first.items() and 100 < first["fate"] < 102


def test_markdown_keeps_a_name_in_its_cell(book, here):
    run("export", book, "-o", "all.md")
    assert r'| A\|B \*c\* \<b\>"d" | Human | 960 | 40 |' in (here / "all.md").read_text("utf-8")


def test_players_get_two_decimals_but_in_json_and_the_gms_csv_is_exact(here):
    row = {"up": Fraction(283, 7), "down": Fraction(-515, 183), "share": Fraction(1, 8)}
    columns = [ViewColumn("up", "Up", main=True), ViewColumn("down", "Down", main=True)]
    columns.append(ViewColumn("share", "Share", "fraction", main=True))
    view = View("T", 1000, False, columns, [row], [])
    for write in (write_csv, write_json, write_markdown):
        write(view, here / write.__name__)
    write_plain_workbook(view, here / "plain.xlsx")
    assert (here / "write_csv").read_text("utf-8").splitlines()[1] == "40.43,-2.81,0.125"
    assert "| 40.43 | -2.81 | 1/8 |" in (here / "write_markdown").read_text("utf-8")
    assert [c.value for c in openpyxl.load_workbook("plain.xlsx").active[4]] == [
        40.43,
        -2.81,
        0.125,
    ]
    assert json.loads((here / "write_json").read_text("utf-8"))[0]["up"] == 283 / 7
    write_csv(replace(view, for_gm=True), here / "gm.csv")
    assert (here / "gm.csv").read_text("utf-8").splitlines()[1].startswith(f"{283 / 7},")
