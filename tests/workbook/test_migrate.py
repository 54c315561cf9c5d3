"""A campaign saved with the first release must open whole in every later one.

The fixture is a Fullplate village that had a ghost's touch and ten years pass, and was then edited
and saved in LibreOffice 7.4. Never remake it.
"""

import re
from collections import Counter
from datetime import datetime
from pathlib import Path

import openpyxl
import pytest

from sheetgen.workbook import load, save
from sheetgen.workbook.saved_file import SavedFile
from sheetgen.workbook.verify import recalculated
from tests.campaigns import Editor, exported, run, stored_roster
from tests.workbook.old_exports import people_in, with_true_fate

pytestmark = pytest.mark.usefixtures("few_spare_rows")

FIXTURE = Path(__file__).parents[1] / "fixtures" / "format-1.xlsx"
SHOWN = ["Name", "Race", "Age", "Category", "Status", "Str now", "Wis now", "Next at age", "Debt"]


@pytest.fixture(scope="module")
def reopened(tmp_path_factory):
    path = tmp_path_factory.mktemp("format-1") / "reopened.xlsx"
    run("advance", FIXTURE, "--years", 0, "-o", path)
    return path


def people(path, labels):
    return [[row[label] for label in labels] for row in stored_roster(path) if row["Name"]]


def test_everyone_is_as_libreoffice_showed_them(reopened):
    old, new = (people(path, SHOWN) for path in (FIXTURE, reopened))
    # This row had no formulas until now.
    assert old.pop(9)[0] == "Inserted" and new.pop(9)[:4] == ["Inserted", "", 20, "Mature"]
    for row in old:
        row[2] = row[2] // 1 if row[4] == "Dead" else row[2]
    assert len(old) == 31 and new == old
    run("verify", reopened)


def test_the_dice_still_give_the_fates_that_it_stores(reopened):
    old = dict(people(FIXTURE, ["Name", "Fate"]))
    new = {name: row["fate"] for name, row in exported(reopened).items()}
    fated = [name for name, fate in old.items() if fate and name != "Zz the copy"]
    assert len(fated) > 20
    assert [new[name] for name in fated] == pytest.approx([old[name] for name in fated])


def test_all_that_the_gm_added_is_there(reopened):
    edit = Editor(reopened)
    abbot = people(reopened, ["Name"]).index(["Abbot Zed"]) + 1
    assert edit.cell("Name", abbot).comment.text == "knows the way"
    assert edit.cell("Met on", abbot).value == datetime(2023, 3, 15)
    assert edit.cell("Twice the age", abbot).data_type == "f"
    assert edit.workbook["Plots"]["A1"].value == "=campaign_year+1"
    assert edit.named("rule_races", 6).value == "Goblin"
    assert edit.named("setting_rounding").value == "Up"
    old, new = (list(SavedFile(path).rows("Chronicle")) for path in (FIXTURE, reopened))
    # A line gets today's name and a whole year. Its words stay.
    assert len(old) > 10 and [row[3:] for row in new[: len(old)]] == [row[3:] for row in old]


FOLDER = FIXTURE.with_suffix("")
OUR_SHEETS = ("Start", "Character", "Roster", "Summary", "Rules", "Workings", "sheetgen")
GAMES = sorted(path.stem for path in FOLDER.glob("*.xlsx"))


# Where 1.0 was wrong.
MENDED = {
    # An edit to the ages of Human changed when people of other races died.
    "d20-40-years-on": {"Ragdar Bearback"},
    "srd5-40-years-on": {"Eldwick Hedgegarden", "Valadan Evenglade", "Syliel Fernpetal"},
    # Their Fate had not followed an edit to the aging table, though their future did.
    "house": {"Garine Barleyfield", "Wendard Stanstead"},
    # The spared did not grow old.
    "house-40-years-on": {"Mother Gull"},
}
OF_AGE = ("Twice the age", "Years to 60")  # the GM's formulas; Age now shows the dead's whole years


def assert_same_people(path, expected):
    """Problem may be reworded, and a later release may tell more."""
    saved = people_in(FOLDER / f"{expected.stem.removesuffix('-40-years-on')}.json")
    had_died = {person["name"] for person in saved if person["cause"]}
    for person, old in zip(people_in(path), people_in(expected), strict=True):
        if old["name"] in MENDED.get(expected.stem, ()):
            continue
        then = with_true_fate(old, person)
        # 1.0 took anyone whose sex was not given for a man, with a man's height and weight.
        invented = ("sex", "height", "weight") if person.get("sex", "") is None else ()
        keys = [key for key in then if not key.startswith(("problem", *invented))]
        if then["status"] == "Dead" and then["age"] % 1:
            keys = [key for key in keys if key not in OF_AGE]
        if then["cause"] == "illness or accident" and then["name"] not in had_died:
            assert person["cause"] not in (None, then["cause"])  # it now says which
            keys.remove("cause")
        if then["id"] is None:  # loading makes the rolls that a typed row lacks
            keys = [key for key in keys if then[key] is not None]
        assert {key: person[key] for key in keys} == {key: then[key] for key in keys}


@pytest.fixture(scope="module", params=GAMES)
def game(request):
    return request.param


@pytest.fixture(scope="module")
def upgraded(game, tmp_path_factory):
    path = tmp_path_factory.mktemp(game) / "upgraded.xlsx"
    run("export", FOLDER / f"{game}.xlsx", "-o", path)
    return path


def test_the_people_and_their_future_are_the_same_before_and_after_a_save(game, upgraded, here):
    for number, book in enumerate((FOLDER / f"{game}.xlsx", upgraded)):
        run("export", book, "-o", f"{number}.json")
        assert_same_people(here / f"{number}.json", FOLDER / f"{game}.json")
    run("advance", upgraded, "--years", 40, "-o", "later.json")
    assert_same_people(here / "later.json", FOLDER / f"{game}-40-years-on.json")


def listed_edits(game):
    """From the fixtures' own notes: what kind of edit, on which sheet, and in which cell."""
    notes = (FOLDER / "README.md").read_text("utf-8").split(f"## {game}\n")[1].split("\n## ")[0]
    return re.findall(r"\| (Rule|Setting|Comment|Fill|Note) \| (\w+)!(\w+)", notes)


def test_every_edit_survives_and_nothing_of_ours_is_taken_for_one(game, upgraded, tmp_path):
    old, new = (openpyxl.load_workbook(path) for path in (FOLDER / f"{game}.xlsx", upgraded))
    edits = listed_edits(game)
    assert len(edits) >= 4
    for kind, title, address in edits:
        was = old[title][address]
        cells = [cell for row in new[title].iter_rows() for cell in row]
        if kind == "Comment":
            (cell,) = [cell for cell in cells if cell.comment]
            assert cell.comment.text == was.comment.text
        elif kind == "Fill":
            (cell,) = [cell for cell in cells if cell.fill.fgColor.rgb == was.fill.fgColor.rgb]
        elif kind == "Note":
            (cell,) = [cell for cell in cells if cell.value == was.value]
        else:
            continue
        assert cell.value == was.value or was.data_type == "f"
        if title == "Roster":
            assert new[title].cell(cell.row, 1).value == old[title].cell(was.row, 1).value

    save(load(upgraded).campaign, tmp_path / "fresh.xlsx")
    fresh = openpyxl.load_workbook(tmp_path / "fresh.xlsx")
    notes = {old[title][address].value for kind, title, address in edits if kind == "Note"}
    for title in ("Start", "Character", "Summary", "Rules"):
        kept, drawn = (texts_on(book[title]) for book in (new, fresh))
        assert set(kept - drawn) <= notes
        assert len(new[title]._charts) == len(fresh[title]._charts)
    for title in ("Roster", "Rules"):
        kept, drawn = (len(b[title].data_validations.dataValidation) for b in (new, fresh))
        assert kept == drawn
    assert Editor(upgraded).last_rows_highlighted == {new["Roster"].max_row}


def texts_on(sheet):
    return Counter(
        c.value for row in sheet.iter_rows() for c in row if c.data_type == "s" and c.value
    )


def test_the_gms_own_formulas_give_what_they_gave(game, upgraded):
    before, after = SavedFile(FOLDER / f"{game}.xlsx"), SavedFile(upgraded)
    (title,) = set(before.parts) - {*OUR_SHEETS, "Chronicle"}
    gave = [before.value(title, row, 2) for row in range(1, 10)]
    with recalculated(upgraded, "ironcalc") as sheets:
        gives = [row[1] for row in sheets(title)]
    assert "" not in gives
    assert gives == pytest.approx(gave)
    for row, result in zip(after.rows(title), gave, strict=True):
        # A number that rests on another formula is not stored.
        if row[1] != "" or isinstance(result, str):
            assert row[1] == pytest.approx(result)
    run("verify", upgraded)


def test_the_chronicle_goes_on_where_it_stopped(reopened, here):
    run("advance", reopened, "--years", 30, "-o", "later.xlsx")
    old, new = (list(SavedFile(path).rows("Chronicle")) for path in (reopened, here / "later.xlsx"))
    assert len(new) > len(old) and new[: len(old)] == old
