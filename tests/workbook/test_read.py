import shutil
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pytest

from sheetgen.errors import SheetgenError
from sheetgen.workbook import limits, load, save
from sheetgen.workbook.sheets import rules
from sheetgen.workbook.sheets.record import FORMAT
from tests.campaigns import editing, rows_of, village

pytestmark = pytest.mark.usefixtures("few_spare_rows")


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    save(village("srd5", 2), path := tmp_path_factory.mktemp("read") / "book.xlsx")
    return path


@pytest.fixture
def book(original, tmp_path):
    return Path(shutil.copy(original, tmp_path))


def refusal(path):
    with pytest.raises(SheetgenError) as caught:
        load(path)
    return str(caught.value)


def test_what_is_written_is_read_back(tmp_path):
    campaign = village("fullplate", 60, pace={"Rapid": 1, "Delayed": 1}, seed="2" * 30)
    save(campaign, tmp_path / "book.xlsx")
    again = load(tmp_path / "book.xlsx").campaign
    assert rows_of(again) == rows_of(campaign)
    assert (again.seed, again.next_id, again.ruleset.text) == ("2" * 30, 61, campaign.ruleset.text)


def test_a_workbook_that_is_not_ours_is_pointed_to_roster(tmp_path):
    openpyxl.Workbook().save(tmp_path / "other.xlsx")
    assert "was not made by sheetgen" in refusal(tmp_path / "other.xlsx")


@pytest.mark.parametrize("keep", [0, 0.5])
def test_a_damaged_file_gets_a_message(book, keep):
    book.write_bytes(book.read_bytes()[: int(book.stat().st_size * keep)])
    assert "damaged" in refusal(book)


def test_a_newer_format_is_refused(book):
    with editing(book) as edit:
        edit.workbook["sheetgen"]["B1"] = str(FORMAT + 1)
    assert f"format {FORMAT + 1}, which is newer" in refusal(book)


def test_a_workbook_that_unpacks_past_the_limit_is_refused(book, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 5_000_000)
    with ZipFile(book, "a") as archive:
        archive.writestr("xl/padding.bin", bytes(5_000_000))
    assert "unpacks to more than" in refusal(book)


def test_an_entry_past_the_limit_is_named(book):
    with editing(book) as edit:
        edit.roster["A500000"] = "stray"
    assert "Roster!A500000: this cell is past the limit" in refusal(book)


def test_a_bug_of_ours_is_not_called_a_damaged_file(book, monkeypatch):
    monkeypatch.setattr(rules, "read", lambda *_: {}["is:_step_53"])
    with pytest.raises(KeyError):
        load(book)


@pytest.mark.parametrize(
    ("name", "place", "entry", "message"),
    [
        ("campaign_year", 1, None, "Roster!B2: type the Campaign year"),
        ("rule_races_adulthood", 2, "fifty", 'Rules!B7: Adult for Dwarf: "fifty" is not a number'),
        ("rule_races", 10, "elf", 'Rules!A15: "elf" repeats "Elf"'),
        ("rule_races", 10, "Who?", "wildcards"),
    ],
)
def test_a_bad_edit_is_named_by_its_cell(book, name, place, entry, message):
    with editing(book) as edit:
        edit.named(name, place).value = entry
    assert message in refusal(book)


def test_a_bad_setting_is_named_by_its_cell(tmp_path):
    save(village("fullplate", 1), tmp_path / "book.xlsx")
    with editing(tmp_path / "book.xlsx") as edit:
        edit.named("setting_rounding").value = "Sideways"
    assert "Start!B19: Rounding is not one of the choices" in refusal(tmp_path / "book.xlsx")


def test_a_deleted_column_is_never_read_as_its_default(book):
    with editing(book) as edit:
        edit.roster.delete_cols(edit.cell("Born", 1).column)
    assert "the column Born of Roster has been deleted" in refusal(book)
