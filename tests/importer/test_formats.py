import datetime
import json
import shutil
import subprocess
import sys
import zipfile
from fractions import Fraction

import openpyxl
import pytest

from sheetgen.errors import SheetgenError
from sheetgen.files import refuse_oversized_archive
from sheetgen.world import limits

CLEAN = """\
Name,Race,Age,Str,Notes
Zoë Muñoz,Human,28,13,miller
Dagna,Dwarf,140,16,"brewer, widowed"
Ash O'Fen,Half-Orc,70,12,hermit
"""
PEOPLE = [
    ("Zoë Muñoz", "Human", 28, "Adult", 13, "miller"),
    ("Dagna", "Dwarf", 140, "Middle Age", 16, "brewer, widowed"),
    ("Ash O'Fen", "Half-Orc", 70, "Venerable", 12, "hermit"),
]
KEYS = ("name", "race", "age", "category", "str_now", "Notes")
CELLS = [["Name", "Race", "Age", "Str", "Notes"], *([*p[:3], *p[4:]] for p in PEOPLE)]
EUROPEAN = """\
Folk of the fen;;;;
;;;;
NPC; SPECIES ;Age (years);Strength;Notes
Zoë Muñoz;human;28,0;13;miller
;;;;
Dagna;dwarf;140;16;brewer, widowed
Ash O'Fen;half orc;70;12;hermit
"""
NOTE = """\
# The fen

Go left | right at the fork.

| Item | Price |
|---|---|
| Eel | 2 |

| Name | Race | Age | Str | Notes |
|:--|---|--:|---|---|
| **Zoë Muñoz** | Human | 28 | 13 | miller |
| [[People/Dagna\\|Dagna]] | [Dwarf](races.md) | 140 | 16 (+3) | brewer, widowed |

## Outside

> Notes | Name | Race | Age | Str
> --- | --- | --- | --- | ---
> hermit | Ash O'Fen | Half-Orc | 70 | 12
"""


def joined(separator):
    return "".join(separator.join(map(str, row)) + "\n" for row in CELLS)


def save(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return book


TEXTS = {
    "clean": CLEAN,
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Excel's Unicode text": joined("\t").encode("utf-16"),
    "Windows, semicolons and a title": EUROPEAN.replace("\n", "\r\n").encode("cp1252"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "bars": joined("|"),
    "a sep line": "sep=;\n" + joined(";"),
    "spaces after commas": CLEAN.replace(",", ", ").replace(",  ", ", "),
    "trailing separators": CLEAN.replace("\n", ",,\n") + ",,,,\n",
    "a code fence": f"```csv\n{CLEAN}```\n",
    "a title that is also a header word": "NPCs\n" + CLEAN,
    "a total": CLEAN + "Total,,238,41,\n",
    "a total with no label": CLEAN + ",,238,41,\n",
    "units": CLEAN.replace("Notes\n", "Notes\n,,(years),-,\n"),
    "a footnote": CLEAN + "Ages are those of last spring.\n",
    "the header again": CLEAN.replace("Ash", "Outside\nName,Race,Age,Str,Notes\nAsh"),
    "a header in two rows": CLEAN.replace("Str,Notes\n", "Scores,Notes\n,,,Str,\n"),
    "headings after gaps": CLEAN.replace("Zoë", "Mill\nZoë").replace("Ash", "\nFar fen\nAsh"),
    "accents apart, and odd spaces": CLEAN.replace("ë ", "e\u0308\u00a0"),
    "control characters": CLEAN.replace("Dagna", "\x1b[1mDagna\x1b[0m\0"),
}


@pytest.mark.parametrize("content", TEXTS.values(), ids=TEXTS)
def test_a_text_table_gives_the_same_people_however_it_was_saved(read, content):
    result = read(content)
    assert result.pick(*KEYS) == PEOPLE
    assert list(result.campaign.own_columns) == ["Notes"]
    assert result.problems == []


def test_every_table_of_characters_in_a_note_is_read(read):
    result = read(NOTE, file="fen.MD")
    assert result.pick(*KEYS) == PEOPLE
    assert "fen.MD, line 5: the table there does not list characters" in result.notes


def test_what_cannot_be_seen_before_a_bar_shifts_no_column(read):
    assert read(NOTE.replace("| Name", "\u200b| Name", 1), file="fen.md").pick(*KEYS) == PEOPLE


@pytest.mark.parametrize("name", ["低溃凯拨", "Nase 👨‍🔬 ✅", "Борис"])
def test_utf_8_is_never_taken_for_another_alphabet(read, name):
    assert read(f"Name,Age\n{name},3\n").column("name") == [name]


def test_a_guessed_alphabet_is_named(read):
    text = "Name;Age;Notes\nБорис Иванов;24;кузнец\nМария;30;трактирщица\n"
    result = read(text.encode("cp1251"))
    assert result.column("name") == ["Борис Иванов", "Мария"]
    assert "Windows-1251" in result.notes


def test_a_short_row_is_blank_at_its_end(read):
    assert read("Name,Age,Notes\nAda,30\nBo,4,shy\n").column("Notes") == [None, "shy"]


def test_an_unquoted_comma_is_refused_rather_than_shifting_cells(read):
    with pytest.raises(SheetgenError, match=r"npcs.csv, row 3 has 4 cells, but the header has 3"):
        read("Name,Age,Str\nAda,30,9\nPip,0,5,8\nBo,4,3\n")


def test_an_unclosed_quotation_mark_swallows_nobody(read):
    with pytest.raises(SheetgenError, match=r"npcs.csv, row 2: .* quotation mark"):
        read('Name,Age,Notes\nAda,30,"tall\nBo,4,shy\n')


def test_quotation_marks_between_tabs_may_be_the_gms_own(read):
    result = read('Name\tAge\n"Red" Jack\t30\nBo\t4\n', file="npcs.tsv")
    assert result.column("name") == ['"Red" Jack', "Bo"]


def test_a_table_is_found_on_a_later_sheet_away_from_the_corner(read):
    shifted = [[], [None, "Folk of the fen"], [], *([None, *row] for row in CELLS)]
    save("fen.xlsx", Empty=[], Loot=[["Name", "Weight"], ["Eel", 2]], Folk=shifted)
    result = read(None, file="fen.xlsx")
    assert result.pick(*KEYS) == PEOPLE
    assert [person.where for person in result.campaign.people] == ["row 5", "row 6", "row 7"]
    assert 'sheet "Loot", row 1: the table there does not list characters' in result.notes


def test_what_libreoffice_saves_is_read(read, tmp_path_factory):
    book = save("fen.xlsx", Empty=[], Folk=[[], [], *CELLS])
    sheet = book["Folk"]
    sheet.row_dimensions[5].hidden = True
    sheet["G3"], sheet["G4"] = "Home", "mill"
    sheet.merge_cells("G4:G5")
    book.save("fen.xlsx")
    office = shutil.which("soffice") or pytest.fail("LibreOffice is needed: run make test.")
    profile = f"-env:UserInstallation={(tmp_path_factory.getbasetemp() / 'office').as_uri()}"
    subprocess.run([office, profile, "--headless", "--convert-to", "ods", "fen.xlsx"], check=True)
    for file in ("fen.ods", "fen.xlsx"):
        result = read(None, file=file)
        assert result.pick(*KEYS) == PEOPLE
        assert result.pick("Home") == [("mill",), ("mill",), (None,)]
        assert result.column("hidden") == [False, True, False]


def test_an_xls_is_refused_with_the_way_out(read):
    with pytest.raises(SheetgenError, match=r"old \.xls format.*save a copy as \.xlsx"):
        read(bytes.fromhex("d0cf11e0a1b11ae1") + bytes(1000), file="fen.xls")


def test_without_calamine_a_spreadsheet_is_refused_with_a_way_out(read, monkeypatch):
    save("fen.xlsx", Folk=CELLS)
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    with pytest.raises(SheetgenError, match='Save the table as "CSV UTF-8"'):
        read(None, file="fen.xlsx")
    assert read("Name,Age,Hidden\nAda,30,Yes\nBo,4,\n").column("hidden") == [True, False]


def test_a_stray_cell_far_down_is_left_out(read):
    book = save("fen.xlsx", Folk=CELLS)
    book["Folk"]["A200000"] = "x"
    book.save("fen.xlsx")
    result = read(None, file="fen.xlsx")
    assert result.pick(*KEYS) == PEOPLE
    assert 'stray cell: "x" (row 200000)' in result.notes


def test_a_stray_cell_that_would_cost_gigabytes_is_named(read):
    book = save("fen.xlsx", Folk=CELLS)
    book["Folk"]["XFD1048576"] = "x"
    book.save("fen.xlsx")
    with pytest.raises(SheetgenError, match="the cell XFD1048576 is far from the table"):
        read(None, file="fen.xlsx")


RECORDS = [dict(zip(CELLS[0], row, strict=True)) for row in CELLS[1:]]


@pytest.mark.parametrize(
    "data",
    [RECORDS, {"version": 2, "npcs": RECORDS}, {record["Name"]: record for record in RECORDS}],
)
def test_json_gives_the_same_people(read, data):
    assert read(json.dumps(data), file="fen.json").pick(*KEYS) == PEOPLE


@pytest.mark.parametrize(
    ("file", "content"),
    [
        ("names.txt", "Zoë\nBorin, son of Dain\nCy\n"),
        ("names.md", "# Folk\n\nWhom we met.\n\n- Zoë\n- [[Borin, son of Dain]]\n- Cy\n"),
        ("names.json", '["Zoë", "Borin, son of Dain", "Cy"]'),
    ],
)
def test_a_bare_list_of_names_loses_nobody(read, file, content):
    assert read(content, file=file).column("name") == ["Zoë", "Borin, son of Dain", "Cy"]


@pytest.mark.parametrize(
    "data",
    [
        {"name": "Ada", "age": 30, "items": [{"name": "sword"}]},
        {"name": "Fen", "npcs": [{"name": "Ada", "age": 30}], "inns": [{"name": "Eel"}] * 2},
    ],
)
def test_json_gives_people_and_not_their_things(read, data):
    assert read(json.dumps(data), file="fen.json").pick("name", "age") == [("Ada", 30)]


def test_a_name_that_is_also_a_header_word_loses_nobody(read):
    assert read("Ada\nFate\nCy\n").column("name") == ["Ada", "Fate", "Cy"]


def test_a_vault_gives_its_people_and_nothing_else(read, tmp_path):
    notes = {
        "People/Ada.md": "---\nrace: [[Elf]]\nborn: 1200-02-30\nalive: false\n---\nA cook.",
        "People/Bo.md": "---\ntags: [npc]\n---\n",
        "People/cy.md": "---\nname: Cy: the Bold\nage: 040\n---\n- Race:: Dwarf",
        "Places/Dray.md": "---\ntype: town\nage: 300\n---\n",
        "Session 1.md": "Note: they met [[Ada]].",
        "Templates/NPC.md": "---\ntype: npc\n---\n",
        ".trash/Di.md": "Age: 4",
    }
    for name, text in notes.items():
        (path := tmp_path / "vault" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    result = read(None, file="vault")
    assert result.pick("name", "race", "status") == [
        ("Ada", "Elf", "Dead"),
        ("Bo", "Human", "Alive"),
        ("Cy: the Bold", "Dwarf", "Alive"),
    ]
    assert result.column("born")[::2] == [1200, 1332]
    assert result.column("Text of the note") == ["A cook.", None, None]
    assert "about no person: Places/Dray.md, Session 1.md." in result.notes


def test_a_sheet_for_each_town_makes_one_roster(read):
    save("fen.xlsx", Mill=CELLS[:3], Outside=[CELLS[0], CELLS[3]])
    assert read(None, file="fen.xlsx").pick(*KEYS) == PEOPLE


def test_a_copy_of_a_sheet_is_refused_unless_hidden(read):
    book = save(
        "fen.xlsx", Now=CELLS, Backup=[CELLS[0], *([*r[:2], r[2] - 1, *r[3:]] for r in CELLS[1:])]
    )
    with pytest.raises(SheetgenError, match=r'sheet "Backup".* are in an earlier one too'):
        read(None, file="fen.xlsx")
    book["Backup"].sheet_state = "hidden"
    book.save("fen.xlsx")
    result = read(None, file="fen.xlsx")
    assert result.pick(*KEYS) == PEOPLE
    assert 'sheet "Backup" is hidden' in result.notes


def test_a_cell_merged_down_holds_for_each_of_its_rows(read):
    rows = [["Name", "Race", "Age"], ["Ada", "Elf", 200], ["Bo", None, 300], ["Cy", None, 30]]
    book = save("fen.xlsx", Folk=[[None, *row] for row in rows])
    book["Folk"].merge_cells("C2:C3")
    book.save("fen.xlsx")
    assert read(None, file="fen.xlsx").column("race") == ["Elf", "Elf", "Human"]


def test_a_spreadsheets_dates_and_errors_are_named_and_its_fractions_exact(read):
    ages = [datetime.date(2024, 1, 2), "#DIV/0!", 1 / 3]
    save("fen.xlsx", Folk=[["Name", "Age"], *zip("ABC", ages, strict=True)])
    result = read(None, file="fen.xlsx")
    assert result.column("age") == [None, None, Fraction(1, 3)]
    assert 'row 2, Age: "2024-01-02" is a date' in result.problems[0]
    assert 'row 3, Age: "#DIV/0!" is a spreadsheet\'s error' in result.problems[1]


def test_our_own_workbook_is_sent_to_the_commands_that_take_one(read):
    book = save("fen.xlsx", Roster=CELLS, sheetgen=[["format", 1]])
    book["sheetgen"].sheet_state = "hidden"
    book.save("fen.xlsx")
    with pytest.raises(SheetgenError, match=r"a sheetgen workbook already.*--into"):
        read(None, file="fen.xlsx")


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("npcs.csv", "", "has no table with characters"),
        ("npcs.csv", "Name,Age\n", "has no table with characters"),
        ("npcs.csv", "Name,Age\nTotal,0\n", "only headings"),
        ("npcs.md", "Just prose.\n", "has no table with characters"),
        ("npcs.csv", "Ada,30\nBo,4\n", "has no header"),
        ("npcs.xlsx", "Name,Age\nAda,30\n", "cannot be read as a spreadsheet"),
        ("npcs.csv", "Ada,cook\nBo,page\n", "has no header"),
        ("npcs.json", "[{", "is not valid JSON"),
        ("npcs.pdf", "%PDF", "cannot be read from a .pdf file"),
        ("gone.csv", None, "there is no such file"),
        ("npcs.csv", "Name" + ",x" * limits.TABLE_COLUMNS, "1,000 columns at most"),
        ("npcs.csv", "Name,Age\n" + "a" * 40_000 + ",3", "32,767 characters at most"),
        ("npcs.csv", "Name,Age\n" + "a,3\n" * 102_000, "more than 100,000 rows"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_file_that_holds_no_roster_is_refused_with_the_cause(read, file, content, message):
    with pytest.raises(SheetgenError, match=message):
        read(content, file=file)


def test_an_archive_is_judged_by_its_unpacked_size(tmp_path):
    path = tmp_path / "big.xlsx"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.xml", " " * 30_000)
        archive.writestr("b.xml", " " * 30_000)
    refuse_oversized_archive(path, 60_000)
    with pytest.raises(SheetgenError, match="unpacks to more than the limit of 59 kB"):
        refuse_oversized_archive(path, 59_999)
