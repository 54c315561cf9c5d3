import re
from dataclasses import replace
from io import BytesIO

import pytest
from ged4py import GedcomReader

from sheetgen.calendar import Calendar, Date, Era, Leap, Month, load_calendar, read_date
from sheetgen.exports.gedcom import Details, gedcom_text
from sheetgen.importer.files.gedcom import read_gedcom
from sheetgen.world.life import Life, Marriage, as_of
from sheetgen.world.typed_kin import TypedKin
from tests.campaigns import exported, run
from tests.simulation.households.families import YEAR, family, link_kin, village

GREGORIAN = load_calendar("gregorian")


def read_by_ged4py(text):
    reader = GedcomReader(BytesIO(text.encode()))
    return list(reader.records0("INDI")), list(reader.records0("FAM"))


def test_another_library_reads_a_village_back():
    people = as_of(village("d20", 60).people, YEAR)
    records, families = read_by_ged4py(gedcom_text(people, {1: Details(titles=["Earl"])}))
    assert records[0].sub_tag_value("TITL") == "Earl"
    for person, record in zip(people, records, strict=True):
        assert (record.name.format(), record.sex) == (person.name, person.sex[0].upper())
        assert record.sub_tag_value("BIRT/DATE").date.year == person.born
        death = record.sub_tag_value("DEAT/DATE")
        assert (death and death.date.year) == (person.died and person.died // 1)
        parents = [parent.xref_id for parent in (record.father, record.mother) if parent]
        assert parents == [f"@I{id}@" for id in person.parents]
    weddings = {
        (f.sub_tag("HUSB").xref_id, f.sub_tag("WIFE").xref_id, date.date.year)
        for f in families
        if (date := f.sub_tag_value("MARR/DATE"))
    }
    assert weddings == {
        (f"@I{p.id}@", f"@I{m.spouse}@", m.year)
        for p in people
        for m in p.marriages
        if p.sex == "male"
    }


def test_odd_years_and_names_stay_valid():
    fen = Calendar("Fen", (Month("Frost", 30), Month("Thaw", 30)), eras=(Era("AR"),))
    person = Life(1, "Zoë @I2@\n0 TRLR a/b", born=-30, died=fen.moment(Date(1372, 2, 15)))
    text = gedcom_text([person], calendar=fen)
    (record,), _ = read_by_ged4py(text)
    birth, death = (record.sub_tag_value(f"{tag}/DATE") for tag in ("BIRT", "DEAT"))
    assert (birth.date.year, birth.date.bc) == (30, True)
    assert (death.date.year, death.phrase) == (1372, "15 Thaw 1372 AR")
    assert read_gedcom(text.encode(), "x.ged")["I1"]["Name"] == "Zoë @I2@ 0 TRLR a b"


def test_our_own_file_comes_back_with_the_same_kin():
    people = family("""
        Odo Varn,M,-5,60,,,Maud (m. 20 to 30); Bo (m. 35)
        Maud,F,0
        Bo,M,3
        Odo Varn,M,22,,1,Maud
        Tam,,40,,1,Joan (adopted)
        Joan,F,4
        Cy,M,33,,1,Joan
    """)
    rows = read_gedcom(gedcom_text(people).encode(), "x.ged").values()
    assert [row["Born"] for row in rows] == [str(p.born or "year 0") for p in people]
    bare = [replace(p, parentage=(), marriages=()) for p in people]
    typed = {}
    for number, row in enumerate(rows, 1):
        cells = (row.get(column, "") for column in ("Father", "Mother", "Spouse"))
        typed[number] = TypedKin(*(re.sub(r"\[\[I(\d+)]]", r"#\1", cell) for cell in cells))
    linked, problems = link_kin(bare, typed)
    assert (linked, problems) == (people, [])


def date_lines(text):
    return re.findall(r"^2 DATE (.*?)\r?$", text, re.MULTILINE)


def birth_file(date, calendar):
    return gedcom_text([Life(1, "Ada", born=calendar.moment(date))], calendar=calendar)


@pytest.mark.parametrize(
    ("date", "written", "read_back"),
    [
        (Date(1297, 11, 21), "21 NOV 1297", "21 November 1297"),
        (Date(1296, 2, 29), "29 FEB 1296", "29 February 1296"),
        (Date(1300, 3, 1), "1 MAR 1300", "1 March 1300"),
        (Date(5, 12, 31), "31 DEC 5", "31 December 5"),
        (Date(1297), "1297", "1297"),
        # GEDCOM 5.5.1 has no year 0, and its grammar has B.C. only after a year alone.
        (Date(0), "1 B.C.", "1 BC"),
        (Date(-43), "44 B.C.", "44 BC"),
        (Date(0, 12, 25), "INT 1 B.C. (25 December 1 BC)", "25 December 1 BC"),
        (Date(-43, 3, 15), "INT 44 B.C. (15 March 44 BC)", "15 March 44 BC"),
    ],
)
def test_a_gregorian_date_is_written_as_the_standard_has_it(date, written, read_back):
    text = birth_file(date, GREGORIAN)
    assert date_lines(text) == [written]
    assert read_gedcom(text.encode(), "x.ged", GREGORIAN)["I1"]["Born"] == read_back


def test_another_library_reads_every_kind_of_gregorian_date():
    days = [(1270, 4, 2), (1290, 5, 3), (1297, 11, 21), (1299, 8, 9), (1300, 9, 1), (1310, 10, 7)]
    born, arrived, wed, parted, left, died = (GREGORIAN.moment(Date(*day)) for day in days)
    odo = Life(1, "Odo", born=born, arrived=arrived, left=left, died=died)
    odo = replace(odo, marriages=(Marriage(2, wed, parted),))
    (record, _), (couple,) = read_by_ged4py(gedcom_text([odo, Life(2, "Bo")], calendar=GREGORIAN))
    records = [record, record, couple, couple, record, record]
    tags = ["BIRT", "IMMI", "MARR", "DIV", "EMIG", "DEAT"]
    dates = [r.sub_tag_value(f"{tag}/DATE").date for r, tag in zip(records, tags, strict=True)]
    assert [(date.year, date.month_num, date.day) for date in dates] == days


@pytest.mark.parametrize(
    ("change", "written"),
    [
        ({"name": "Ours", "written": "month-day-year"}, "21 NOV 1297"),
        ({"eras": (Era("AF", year_one=1201),)}, "21 NOV 1297"),
        ({"leap": Leap(2, 4)}, "INT 1297 (21 November 1297)"),
        ({"leap": None}, "INT 1297 (21 November 1297)"),
        ({"months": (Month("Frost", 31), *GREGORIAN.months[1:])}, "INT 1297 (21 November 1297)"),
        ({"months": (Month("January", 30), *GREGORIAN.months[1:])}, "INT 1297 (21 November 1297)"),
    ],
)
def test_months_and_leap_rule_decide_whether_a_calendar_is_gregorian(change, written):
    calendar = replace(GREGORIAN, **change)
    text = birth_file(Date(1297, 11, 21), calendar)
    assert date_lines(text) == [written]
    born = read_gedcom(text.encode(), "x.ged", calendar)["I1"]["Born"]
    assert read_date(born, calendar) == Date(1297, 11, 21)


@pytest.mark.parametrize(
    ("year", "dates", "born_on"),
    [
        (
            "1300",
            ["1 JAN 1270", "3 MAR 1299", "1272", "21 NOV 1297", "2 FEB 1298"],
            "1 January 1270",
        ),
        (
            "40 BC",
            ["70 B.C.", "INT 44 B.C. (15 March 44 BC)", "72 B.C.", "50 B.C.", "45 B.C."],
            "70 BC",
        ),
    ],
)
@pytest.mark.usefixtures("few_spare_rows")
def test_gregorian_dates_come_back_the_same_through_a_workbook(here, year, dates, born_on):
    (here / "in.ged").write_text(
        "0 HEAD\n"
        "0 @I1@ INDI\n1 NAME Odo\n1 SEX M\n1 BIRT\n2 DATE {}\n1 DEAT\n2 DATE {}\n"
        "0 @I2@ INDI\n1 NAME Maud\n1 SEX F\n1 BIRT\n2 DATE {}\n"
        "0 @F1@ FAM\n1 HUSB @I1@\n1 WIFE @I2@\n1 MARR\n2 DATE {}\n1 DIV\n2 DATE {}\n"
        "0 TRLR\n".format(*dates)
    )
    options = ["--calendar", "gregorian", "--year", year, "--seed", 1]
    run("roster", "d20", "in.ged", *options, "-o", "a.xlsx")
    assert exported(here / "a.xlsx")["Odo"]["born_on"] == born_on
    run("export", "a.xlsx", "-o", "out.ged")
    assert date_lines((here / "out.ged").read_text("utf-8")) == dates
