import pytest

from sheetgen.calendar import load_calendar
from sheetgen.errors import SheetgenError
from sheetgen.importer.files.gedcom import read_gedcom


def rows(*lines, char="UTF-8", encoding="utf-8", calendar=None):
    text = "\n".join(["0 HEAD", f"1 CHAR {char}", *lines, "0 TRLR"])
    found = read_gedcom(text.encode(encoding), "house.ged", calendar)
    return [{column: cell for column, cell in row.items() if cell} for row in found]


def test_a_person_is_a_row():
    person = ["0 @I1@ INDI", "1 NAME Ulric /Varn/", "1 SEX M"]
    assert rows(*person, "1 BIRT", "2 DATE 1310", "1 DEAT", "2 DATE 1366") == [
        {"Name": "Ulric Varn", "Sex": "Male", "Born": "1310", "Died": "1366"}
    ]
    for sign in ("1 DEAT Y", "1 BURI"):
        assert rows("0 @I1@ INDI", sign) == [{"Name": "Unknown", "Status": "Dead"}]


def test_a_calendar_reads_the_days_that_it_has():
    dates = {
        "12 MAR 1310": "12 March 1310",
        "INT 40 B.C. (3 May 41 BC)": "3 May 41 BC",
        "(0)": "1 BC",
        "Mar 1310": "March 1310",
        "15 MAR 44 B.C.": "15 March 44 BC",
        "31 FEB 1310": "1310",
        "BET 3 MAY 1310 AND 1320": "1310",
        "INT 1372 (15 Thaw 1372 AR)": "1372",
    }
    lines = (f"0 INDI\n1 BIRT\n2 DATE {date}" for date in dates)
    found = rows(*lines, calendar=load_calendar("gregorian"))
    assert [row["Born"] for row in found] == list(dates.values())


@pytest.mark.parametrize(
    ("date", "year"),
    [
        ("12 MAR 1310", "1310"),
        ("ABT 87", "87"),
        ("BET 3 MAY 1310 AND 1320", "1310"),
        ("30 B.C.", "-30"),
        ("30 BCE", "-30"),
        ("@#DJULIAN@ 1 FEB 1750/51", "1750"),
        ("INT 1372 (15 Thaw 1372 AR)", "1372"),
        ("(0)", "0"),
        ("(long ago)", None),
    ],
)
def test_a_date_gives_its_year(date, year):
    assert rows("0 @I1@ INDI", "1 BIRT", f"2 DATE {date}")[0].get("Born") == year


@pytest.mark.parametrize(
    ("char", "encoding"),
    [("UTF-8", "utf-8"), ("UTF-8", "utf-8-sig"), ("UNICODE", "utf-16"), ("ANSI", "cp1252")],
)
def test_accents_survive_every_usual_encoding(char, encoding):
    assert rows("0 @I1@ INDI", "1 NAME Zoë", char=char, encoding=encoding) == [{"Name": "Zoë"}]


def test_indents_and_pointers_to_nobody_do_no_harm():
    family = ["0 @F1@ FAM", "  1 HUSB @I1@", "  1 WIFE @VOID@", "  1 CHIL @I2@", "  1 CHIL @I9@"]
    assert rows("0 @I1@ INDI", "  1 NAME Odo", "0 @I2@ INDI", "  1 NAME Odo", *family) == [
        {"ID": "1", "Name": "Odo"},
        {"ID": "2", "Name": "Odo", "Father": "Odo #1"},
    ]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"Name,Born\nOdo,1300", "not a GEDCOM file"),
        (b"", "not a GEDCOM file"),
        (b"0 HEAD\n0 @I1@ INDI", "cut short"),
        (b"0 HEAD\n0 TRLR", "no people"),
    ],
)
def test_a_bad_file_is_named(data, words):
    with pytest.raises(SheetgenError, match=f"house.ged .*{words}"):
        read_gedcom(data, "house.ged")
