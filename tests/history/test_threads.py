"""LibreOffice shares only long columns out among threads, so this workbook has its full size."""

import pytest

from tests.campaigns import run, stored_roster
from tests.workbook.office import edit_in_libreoffice


@pytest.fixture(scope="module")
def short_tables():
    """Keep all the room to grow."""


@pytest.mark.program
def test_libreoffice_does_not_crash_when_a_first_stasis_is_typed(tmp_path):
    village, kingdom, book = (tmp_path / f"{name}.xlsx" for name in "abc")
    run("npcs", "d20", "-n", 30, "--kind", "households", "--year", 1300, "--seed", 3, "-o", village)
    run("title", village, "King", 24, "--on", 1290, "-o", kingdom)
    run("update", kingdom, "--calendar", "gregorian", "-o", book)
    name = next(row["Name"] for row in stored_roster(book) if row["ID"] == 8)
    entries = {"when": "March 1306", "what": "Stasis", "who": name}
    edits = [f'Enter(Named("history_typed_{part}", 3), "{text}")' for part, text in entries.items()]
    edits.append('Enter(Named("campaign_year", 1), "1320")')
    typed = edit_in_libreoffice(book, tmp_path / "d.xlsx", "\n".join(edits))
    assert next(row["Status"] for row in stored_roster(typed) if row["ID"] == 8) == "In stasis"
