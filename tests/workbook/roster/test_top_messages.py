"""A workbook that no command has saved, in a GM's hands: what it warns of."""

import pytest

from sheetgen.workbook import save
from sheetgen.workbook.roster import row_order
from sheetgen.workbook.roster.top_messages import ALL_IS_WELL
from sheetgen.workbook.saved_file import SavedFile
from tests.campaigns import new_campaign, run, stored_roster
from tests.workbook.office import edit_in_libreoffice


def people(count):
    return f"""For p = 1 To {count}
        Cell("Name", p).String = "Person" & p : Cell("Aged", p).Value = 10 + p Mod 7
    Next
    """


STEPS = {
    "few": people(5),
    "full": people(15),
    "refilled": people(15)
    + """Go(roster.getCellRangeByName("A30:AMJ39")) : Dispatch("InsertRowsBefore")
        Go(Whole(15 + 1, 24)) : Dispatch("Copy") : Go(Cell("Name", 25)) : Dispatch("Paste")""",
    "below": people(5)
    + """Go(Whole(1, 1)) : Dispatch("Copy") : Go(Cell("Name", 26))
        Dispatch("Paste")""",
    "date": people(5) + 'Enter(Cell("Born", 6), "1980-07-31")',
    "old date": people(5) + 'Enter(Cell("Died", 2), "1492-07-15")',
    "by input": people(5) + 'Go(Cell("Aged", 1)) : Dispatch("SortDescending")',
    "by result": people(5) + 'Go(Cell("Age", 1)) : Dispatch("SortDescending")',
    "selected": people(5) + 'SortBy("Age", 5)',
    "inserted": people(5)
    + """Go(Cell("Name", 3)) : Dispatch("InsertRowsBefore")
        Enter(Cell("Name", 3), "New") : Enter(Cell("Born", 3), "990")""",
    "overrun": """For p = 30 To 41
        book.Sheets.getByName("Rules").getCellByPosition(0, p + 4).String = "Folk" & p
    Next""",
    "heading": people(5)
    + """Go(Cell("Name", 3)) : Dispatch("InsertRowsBefore")
        Enter(Cell("Name", 3), "THE DOCKS") : Go(Cell("Name", 1)) : Dispatch("DeleteRows")""",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hints")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(row_order, "SPARE_ROWS_WHEN_EMPTY", 25)
        save(new_campaign("srd5"), folder / "empty.xlsx")
    edits = (
        f'{steps}\nSaveAndStartOver("{(folder / name).as_uri()}.xlsx")'
        for name, steps in STEPS.items()
    )
    edit_in_libreoffice(folder / "empty.xlsx", folder / "last.xlsx", "\n".join(edits))
    return folder


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("few", ALL_IS_WELL),
        ("heading", ALL_IS_WELL),
        ("by input", ALL_IS_WELL),
        ("refilled", ALL_IS_WELL),
        ("below", "People below the spare rows do not print"),
        ("full", "Few spare rows are left"),
        ("by result", "The sort put the empty rows first"),
        ("date", "Born or Died is thousands of years off"),
        ("old date", "Born or Died is thousands of years off"),
        ("inserted", "Row 8 has no formulas"),
    ],
)
def test_the_second_line_tells_what_is_amiss(folder, name, words):
    assert SavedFile(folder / f"{name}.xlsx").value("Roster", 3, 3).startswith(words)


@pytest.mark.parametrize("name", ["by input", "selected"])
def test_typed_people_can_be_sorted_oldest_first(folder, name):
    rows = stored_roster(folder / f"{name}.xlsx")[:5]
    assert [(row["Name"], row["Age"]) for row in rows] == [
        (f"Person{n}", 10 + n) for n in range(5, 0, -1)
    ]


def test_races_pasted_over_the_next_table_are_told_of_and_stop_a_command(folder, here):
    saved = SavedFile(folder / "overrun.xlsx")
    assert saved.value("Roster", 2, 6) == saved.value("Rules", 3, 1)
    assert "runs on over the next one" in saved.value("Rules", 3, 1)
    refusal = run("export", saved.path, "-o", "a.csv", expect=1).stderr
    assert "Rules!A40: A table on Rules runs on" in refusal
    assert SavedFile(folder / "few.xlsx").value("Rules", 3, 1) is None
