import pytest

from sheetgen.calendar import load_calendar
from sheetgen.errors import SheetgenError
from sheetgen.importer.files.gedcom import read_gedcom


def rows(*lines, calendar=None):
    text = "\n".join(["0 HEAD", "1 CHAR UTF-8", *lines, "0 TRLR"])
    return list(read_gedcom(text.encode(), "house.ged", calendar).values())


def tree(*records):
    """Write records with / between their lines."""
    return "\n".join(["0 HEAD", *(r.replace(" / ", "\n") for r in records), "0 TRLR", ""])


def test_a_person_is_a_row():
    person = ["0 @I1@ INDI", "1 NAME Ulric /Varn/", "1 SEX M"]
    assert rows(*person, "1 BIRT", "2 DATE 1310", "1 DEAT", "2 DATE 1366") == [
        {"Name": "Ulric Varn", "Sex": "Male", "Born": "1310", "Died": "1366"}
    ]
    for sign in ("1 DEAT Y", "1 BURI"):
        assert rows("0 @I1@ INDI", sign) == [{"Name": "Unknown", "Died": "Yes"}]


def test_a_calendar_reads_the_days_that_it_has():
    dates = {
        "12 MAR 1310": "12 March 1310",
        "INT 40 B.C. (3 May 41 BC)": "3 May 41 BC",
        "(0)": "1 BC",
        "Mar 1310": "March 1310",
        "15 MAR 44 B.C.": "15 March 44 BC",
        "31 FEB 1310": "1310",
        "BET 3 MAY 1310 AND 1320": "between 1310 and 1320",
        "INT 1372 (15 Thaw 1372 AR)": "1372",
    }
    lines = (f"0 INDI\n1 BIRT\n2 DATE {date}" for date in dates)
    found = rows(*lines, calendar=load_calendar("gregorian"))
    assert [row["Born"] for row in found] == list(dates.values())


@pytest.mark.parametrize(
    ("date", "year"),
    [
        ("12 MAR 1310", "1310"),
        ("ABT 87", "about 87"),
        ("BEF 1310", "before 1310"),
        ("BEF 3 MAY 1310", "before 1311"),
        ("AFT 1310", "after 1310"),
        ("BET 3 MAY 1310 AND 1320", "between 1310 and 1320"),
        ("30 B.C.", "-30"),
        ("30 BCE", "-30"),
        ("@#DJULIAN@ 1 FEB 1750/51", "1750"),
        ("INT 1372 (15 Thaw 1372 AR)", "1372"),
        ("(0)", "year 0"),
        ("(long ago)", "(long ago)"),
    ],
)
def test_a_date_gives_its_year(date, year):
    assert rows("0 @I1@ INDI", "1 BIRT", f"2 DATE {date}")[0].get("Born") == year


@pytest.mark.parametrize(
    ("char", "encoding"),
    [("UTF-8", "utf-8"), ("UTF-8", "utf-8-sig"), ("UNICODE", "utf-16"), ("ANSI", "cp1252")],
)
def test_accents_survive_every_usual_encoding(read, char, encoding):
    text = tree(f"1 CHAR {char}", "0 @I1@ INDI / 1 NAME Zoë")
    assert read(text.encode(encoding), file="a.ged").column("name") == ["Zoë"]


def test_the_formats_own_alphabet_puts_an_accent_before_its_letter(read):
    content = tree("1 CHAR ANSEL", "0 @I1@ INDI / 1 NAME Zo\xe8e").encode("latin-1")
    assert read(content, file="a.ged").column("name") == ["Zoë"]


def test_indents_and_pointers_to_nobody_do_no_harm():
    family = ["0 @F1@ FAM", "  1 HUSB @I1@", "  1 WIFE @VOID@", "  1 CHIL @I2@", "  1 CHIL @I9@"]
    assert rows("0 @I1@ INDI", "  1 NAME Odo", "0 @I2@ INDI", "  1 NAME Odo", *family) == [
        {"Name": "Odo"},
        {"Name": "Odo", "Father": "[[I1]]"},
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


def test_a_burial_or_an_age_dates_a_death(read):
    text = tree(
        "0 @I1@ INDI / 1 BIRT / 2 DATE 1300 / 1 DEAT / 2 AGE 55y 3m",
        "0 @I2@ INDI / 1 BIRT / 2 DATE 1320 / 1 DEAT / 2 PLAC Ford / 1 BURI / 2 DATE 9 JUN 1350",
        "0 @I3@ INDI / 1 DEAT / 2 DATE 1340 / 2 AGE 40",
        "0 @I4@ INDI / 1 BAPM / 2 DATE 1330 / 1 DEAT / 2 AGE STILLBORN",
        "0 @I5@ INDI / 1 BIRT / 2 DATE 1330 / 1 DEAT / 2 DATE unknown",
    )
    result = read(text, file="tree.txt")
    lives = [(1300, 1355), (1320, 1350), (1300, 1340), (1330, 1330), (1330, 1372)]
    assert (result.pick("born", "died"), result.problems) == (lives, [])


def test_a_bound_is_no_date_and_the_roll_fits_the_kin(read):
    text = tree(
        "0 @I1@ INDI / 1 BIRT / 2 DATE BEF 1340",
        "0 @I2@ INDI / 1 BIRT / 2 DATE 1340",
        "0 @I3@ INDI / 1 BIRT / 2 DATE 1320 / 1 DEAT / 2 DATE AFT 1372",
        "0 @F1@ FAM / 1 HUSB @I1@ / 1 CHIL @I2@",
    )
    result = read(text, file="a.ged")
    assert 1280 <= result.rows[0]["born"] <= 1322
    assert (result.pick("status", "died")[2], result.problems) == (("Alive", None), [])


@pytest.mark.parametrize(
    ("date", "calendar"),
    [("@#DFRENCH R@ 12 GERM 5", "French"), ("HEBREW 5100", "Hebrew"), ("3 TSH 5100", "Hebrew")],
)
def test_a_year_of_another_calendar_is_never_a_plain_one(read, date, calendar):
    result = read(tree(f"0 @I1@ INDI / 1 BIRT / 2 DATE {date}"), file="a.ged")
    assert result.column("age") == [None]
    assert f"is in the {calendar}" in result.problems[0]


def test_links_go_by_id_and_a_couple_may_marry_twice(read):
    text = tree(
        "0 @I1@ INDI / 1 NAME (Anna) Marit",
        "0 @I2@ INDI / 1 NAME Anna Marit",
        "0 @I3@ INDI / 1 NAME Nel / 1 FAMC @F1@",
        "0 @I4@ INDI / 1 NAME Hal; Jr., #2",
        "0 @F1@ FAM / 1 WIFE @I1@ / 1 HUSB @I4@ / 1 MARR / 2 DATE 1358 / 1 DIV / 2 DATE 1361",
        "1 MARR / 2 DATE 1366",
    )
    result = read(text, file="a.ged")
    anna, _, nel, hal = result.campaign.lives.values()
    assert (nel.parents, result.problems) == ((hal.id, anna.id), [])
    assert [(m.year, m.ended) for m in anna.marriages] == [(1358, 1361), (1366, None)]
