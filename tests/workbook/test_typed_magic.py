"""Years typed under "Years aged by magic" count from the year in which they were typed."""

import pytest

from sheetgen.workbook import load, save
from sheetgen.workbook.read import read_workbook
from sheetgen.workbook.verify import PROGRAMS, compare, recalculated
from tests.campaigns import campaign_of, editing, roster_table, rows_of

pytestmark = pytest.mark.usefixtures("few_spare_rows")

MAGIC = "Years aged by magic"


def ada_in(folder, game, **cells):
    """Ada is 25 in 1000, when the GM types that magic has aged her by 20 years."""
    ada = {"name": "Ada", "born": 975, "str": 16, "spared": True, **cells}
    save(campaign_of(game, ada), path := folder / "book.xlsx")
    with editing(path) as edit:
        edit.cell(MAGIC, 1).value = 20
    return path


def saved_again(path):
    loaded = load(path)
    save(loaded.campaign, again := path.with_name("again.xlsx"), into=loaded)
    return again


def first_row(path, program, year, compared=None):
    """Give Ada's age, category and change in a typed year. A command must give the same."""
    with editing(path) as edit:
        edit.named("campaign_year").value, edit.named("compare_year").value = year, compared
    with recalculated(path, program) as sheets:
        row = roster_table(sheets("Roster"))[0]
    shown = row["Age"], row["Category"], row["Change"] or None
    (ada,) = rows_of(load(path).campaign)
    assert (ada["age"], ada["category"], ada["change"]) == shown
    return shown


@pytest.mark.parametrize("program", PROGRAMS)
def test_an_earlier_year_is_without_it_before_and_after_a_save(tmp_path, program):
    typed = ada_in(tmp_path, "d20")
    for path in (saved_again(typed), typed):
        assert first_row(path, program, 975) == (0, "Child", None)
        assert first_row(path, program, 1000, compared=999) == (25, "Middle Age", "Was Adult")


def test_it_counts_for_someone_who_has_died(tmp_path):
    typed = ada_in(tmp_path, "d20", died=995)
    for path in (saved_again(typed), typed):
        assert first_row(path, "ironcalc", 1000) == (20, "Middle Age", None)
        assert first_row(path, "ironcalc", 975) == (0, "Child", None)


def life_of(sheets):
    """Give the table behind Character's chart, without its mark for today."""
    rows = (row[9:] for row in list(sheets("Character"))[7:])
    return [[row[0], *(cell for cell in row[2:] if cell)] for row in rows if row and row[0]]


@pytest.mark.parametrize(
    ("game", "first", "program"),
    [("fullplate", "Baby", "libreoffice"), ("d20", "Child", "ironcalc")],
)
def test_the_chart_shows_a_life_without_it(tmp_path, game, first, program):
    path = ada_in(tmp_path, game)
    again = saved_again(path)
    with recalculated(again, program) as sheets:
        assert compare(read_workbook(again), sheets).wrong == 0
        assert [MAGIC, 20] in [row[0:3:2] for row in sheets("Character")]
        with_magic = life_of(sheets)
    with editing(path) as edit:
        edit.cell(MAGIC, 1).value = None
    with recalculated(path, program) as sheets:
        assert with_magic == life_of(sheets)
    assert with_magic[0][0] == first
    if first == "Baby":
        assert with_magic[0][1] < 5
