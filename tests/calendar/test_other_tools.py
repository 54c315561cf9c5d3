"""Each tool's layout, around one invented calendar."""

import json

import pytest

from sheetgen.calendar import Date, Leap, load_calendar, read_date, write_date, write_year
from sheetgen.errors import SheetgenError

PARTS = [("Frost", 30, "month"), ("Frolic", 1, "intercalary"), ("Thaw", 28, "month")]
SPANS = [{"name": name, "length": days, "type": kind, "interval": 1} for name, days, kind in PARTS]


def simple_calendar(gains=(0, 0, 1), rule="custom", name="Vale"):
    months = [
        {
            "name": month,
            "abbreviation": month[:3],
            "numberOfDays": days,
            "numberOfLeapYearDays": days + gain,
            "intercalary": kind == "intercalary",
        }
        for (month, days, kind), gain in zip(PARTS, gains, strict=True)
    ]
    return {
        "name": name,
        "months": months,
        "leapYear": {"rule": rule, "customMod": 4},
        "year": {"prefix": "", "postfix": " AR"},
        "currentDate": {"year": 1492, "month": 2, "day": 14},
    }


def fantasy_calendar(leaps=({},), eras=None, spans=SPANS):
    leap = {"name": "Oath Day", "intercalary": False, "timespan": 2, "day": 0, "interval": "4"}
    year = {"timespans": spans, "leap_days": [leap | changes for changes in leaps]}
    eras = eras or [era("After Ruin", 1, "Year {{year}} AR")]
    return {
        "name": "Vale",
        "static_data": {"year_data": year, "eras": eras, "settings": {}},
        "dynamic_data": {"year": 1492, "timespan": 2, "day": 15},
    }


def era(name, year, style="{{era_year}} {{era_name}}", **settings):
    return {"name": name, "formatting": style, "settings": settings, "date": {"year": year}}


def calendarium(eras=None, **changes):
    leap = {"name": "Oath Day", "timespan": 2, "interval": [{"interval": 4}]} | changes
    eras = eras or [{"name": "After Ruin", "format": "{{year}} AR", "isStartingEra": True}]
    static = {"months": SPANS, "leapDays": [leap], "eras": eras}
    return {"name": "Vale", "static": static, "current": {"year": 1492, "month": 2, "day": 15}}


def kanka(**changes):
    leap = {"amount": 1, "month": 3, "offset": 4, "start": 0}
    data = {"name": "Vale", "months": SPANS, "date": "1492-3-15", "suffix": "AR"}
    return data | {"has_leap_year": True} | {f"leap_year_{k}": v for k, v in leap.items()} | changes


@pytest.fixture
def load(tmp_path):
    def load(data, pick=""):
        (tmp_path / "export.json").write_text(json.dumps(data), "utf-8-sig")
        return load_calendar(f"{tmp_path / 'export.json'}{pick}")

    return load


@pytest.mark.parametrize(
    "export",
    [
        {"calendar": simple_calendar()},
        {"exportVersion": 2, "calendars": [simple_calendar()]},
        fantasy_calendar(),
        calendarium(),
        {"calendars": [calendarium()]},
        {"data": kanka()},
        {"data": [kanka()]},
        kanka(months=json.dumps(SPANS), has_leap_year=1, leap_year_offset="4"),
        kanka(calendar=kanka(name="Parent", months=SPANS[:1]), calendars=[]),
    ],
)
def test_every_tool_gives_the_same_calendar(load, export):
    calendar = load(export)
    months = [(month.name, month.days, month.festival) for month in calendar.months]
    assert months == [("Frost", 30, False), ("Frolic", 1, True), ("Thaw", 28, False)]
    assert (calendar.name, calendar.leap) == ("Vale", Leap(3, 4))
    assert write_date(calendar.today, calendar) == "15 Thaw 1492 AR"


@pytest.mark.parametrize(
    ("export", "leap"),
    [
        (simple_calendar(rule="gregorian"), Leap(3, 4, 100, 400)),
        (simple_calendar(rule="none"), None),
        (fantasy_calendar([{"interval": "400,!100,4", "offset": 2}]), Leap(3, 4, 100, 400, 2)),
        (fantasy_calendar([{"interval": "+4", "offset": 2}]), Leap(3, 4)),
        (
            calendarium(interval=[{"interval": 100, "exclusive": True}, {"interval": 4}]),
            Leap(3, 4, 100),
        ),
        (kanka(leap_year_start=233), Leap(3, 4, offset=233)),
        (kanka(leap_year_start=1495), Leap(3, 4, offset=1495)),
        (kanka(leap_year_offset=None, leap_year_start=None), Leap(3, 1)),
        (kanka(has_leap_year=False), None),
        (
            simple_calendar() | {"leapYear": {"rule": "custom", "customMod": 4, "startingYear": 3}},
            Leap(3, 4, offset=3),
        ),
    ],
)
def test_leap_rules(load, export, leap):
    assert load(export).leap == leap


@pytest.mark.parametrize(
    ("export", "place"),
    [
        (fantasy_calendar([{"intercalary": True, "day": 0}]), 3),
        (fantasy_calendar([{"intercalary": True, "day": 28}]), 4),
        (calendarium(timespan=1), 3),
    ],
)
def test_a_leap_day_outside_the_months_is_a_festival(load, export, place):
    calendar = load(export)
    assert read_date("Oath Day 1492", calendar) == (1492, place, 1)
    assert write_date(calendar.today, calendar) == "15 Thaw 1492 AR"


def test_leap_days_that_come_every_year_are_plain_days(load):
    yearly = {"interval": "1", "intercalary": True, "timespan": 0, "day": 30}
    days = [yearly | {"name": "Eve"}, {}, yearly | {"name": "Morrow"}, {"interval": "1"}]
    calendar = load(fantasy_calendar([*days, yearly | {"name": "Dawn", "day": 0}]))
    assert [(month.name, month.days) for month in calendar.months] == [
        ("Dawn", 1),
        ("Frost", 30),
        ("Eve", 1),
        ("Morrow", 1),
        ("Frolic", 1),
        ("Thaw", 29),
    ]
    assert calendar.leap == Leap(6, 4)
    assert write_date(calendar.today, calendar) == "15 Thaw 1492 AR"


def test_a_bare_year_is_in_todays_era_and_leap_years_stay_put(load):
    eras = [
        era("Before Kings", -1, "{{abs_year}} BK", starting_era=True),
        era("Old Kingdom", 1),
        era("New Kingdom", 1002, restart=True),
    ]
    calendar = load(fantasy_calendar(eras=eras))
    assert calendar.today.year == 491
    assert calendar.is_leap(491)  # the tool's 1492
    written = [write_year(Date(year), calendar) for year in (1, 0, -1000, -1001)]
    assert written == ["1 New Kingdom", "1001 Old Kingdom", "1 Old Kingdom", "1 BK"]
    assert read_date("1001 OK", calendar).year == 0


def test_an_era_starts_on_its_day(load):
    leap = {"intercalary": True, "timespan": 0}
    new = era("Kings", 0, "{{era_nth_year}} year of the {{era_name}}", restart=True)
    new["date"] = {"year": 1492, "timespan": 2, "day": 16}
    theirs = {"name": "Kings", "format": "{{era_year}} {{era_name}}"}
    theirs["date"] = {"year": 1492, "month": 2, "day": 16}
    old = {"name": "After Ruin", "format": "{{year}} AR", "isStartingEra": True}
    for export in (
        fantasy_calendar([leap], [era("After Ruin", 1, "{{year}} AR"), new]),
        calendarium([old, theirs]),
    ):
        calendar = load(export)
        days = calendar.today, calendar.today._replace(day=16)
        assert [write_date(day, calendar) for day in days] == ["15 Thaw 1492 AR", "16 Thaw 1 Kings"]
        assert calendar.today.year == 1492


def test_eras_that_are_written_alike(load):
    ages = [era("Dawn", 1, "AR {{year}}"), era("Dusk", 900, "AR {{year}}")]
    assert write_year(Date(950), load(fantasy_calendar(eras=ages))) == "AR 950"
    ages[1] = era("Dusk", 900, "AR {{era_year}}", restart=True)
    assert write_year(Date(50), load(fantasy_calendar(eras=ages))) == "Dusk 50"


def test_an_era_may_carry_on_the_count(load):
    eras = [
        {"name": "Dawn", "format": "{{year}} {{era_name}}", "isStartingEra": True},
        {"name": "Dusk", "format": "{{year}} {{era_name}}", "date": {"year": 900}},
    ]
    calendar = load(calendarium(eras))
    assert [write_year(Date(year), calendar) for year in (899, 900)] == ["899 Dawn", "900 Dusk"]
    with pytest.raises(SheetgenError, match="Dusk had not begun"):
        read_date("5 Dusk", calendar)


@pytest.mark.parametrize(
    ("export", "message"),
    [
        (simple_calendar(gains=(1, 0, 1)), "Both Frost and Thaw change"),
        (simple_calendar(gains=(0, 0, -1)), "Thaw changes by -1 days"),
        (fantasy_calendar([{}, {"name": "Odd Day"}]), r"2 leap days \(Oath Day, Odd Day\)"),
        (fantasy_calendar([{"interval": "7,4"}]), "The rule for Oath Day"),
        (fantasy_calendar([{"intercalary": True, "day": 9}]), "Oath Day falls in the middle"),
        (fantasy_calendar(spans=[SPANS[0] | {"interval": 3}]), "Frost comes only every 3 years"),
        (fantasy_calendar(eras=[era("Ruin", 5000, ends_year=True)]), "Ruin cuts a year short"),
        (kanka(leap_year_amount=4), "Thaw changes by 4 days"),
        (kanka(leap_year_start=1496), "Thaw gains no leap day until the year 1496"),
        (kanka(months='[{"name'), "export.json: months: This is no list of months"),
        (kanka(months=[{"name": "Frost"}]), r"export.json: months\[1\].length: This is missing"),
    ],
)
def test_what_cannot_be_followed_is_refused_by_name(load, export, message):
    with pytest.raises(SheetgenError, match=message):
        load(export)


def test_one_of_several_calendars_is_picked_by_name(load):
    export = {"calendars": [simple_calendar(), simple_calendar(name="Hill Folk")]}
    with pytest.raises(SheetgenError, match=r"2 calendars: Vale, Hill Folk.*export\.json#Vale"):
        load(export)
    assert load(export, "#hill folk").name == "Hill Folk"
    with pytest.raises(SheetgenError, match='2 calendars are called "Vale"'):
        load([kanka(), kanka()], "#Vale")


def test_a_month_is_written_without_its_nickname_and_read_by_either(load):
    spans = [*SPANS[:2], SPANS[2] | {"name": "Thaw (The Long Drip)", "short": "Thaw"}]
    calendar = load(fantasy_calendar(spans=spans))
    for text in ("3 Thaw 1492", "3rd of the Long Drip, 1492", "3 Thaw (The Long Drip) 1492"):
        assert write_date(read_date(text, calendar), calendar) == "3 Thaw 1492 AR"


def named(*names):
    return kanka(months=[{"name": name, "length": 30} for name in names])


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        (["01 - Frost", "Frolic", "2.  Thaw"], ["Frost", "Frolic", "Thaw"]),
        (["1 Moon", "2 Moon", "3 Moon"], None),
        (["1st Frost", "2nd Frolic", "3rd Thaw"], None),
        (["Frost", "3 Kings", "7 Stars"], None),
        (["Frost &amp; Fog", "Ebb&not", ""], ["Frost & Fog", "Ebb&not", "Month 3"]),
        (
            ["Rest", "Frost", "Rest", "Thaw"],
            ["Rest after Thaw", "Frost", "Rest after Frost", "Thaw"],
        ),
    ],
)
def test_months_get_names_that_can_stand_in_a_date(load, theirs, ours):
    calendar = load(named(*theirs))
    assert [month.name for month in calendar.months] == (ours or theirs)
    assert read_date(write_date(calendar.today, calendar), calendar) == (1492, 3, 15)


def test_a_day_is_not_taken_for_the_number_of_its_month(load):
    assert read_date("3 Thaw 1492", load(named("1 Frost", "2 Frolic", "3 Thaw"))) == (1492, 3, 3)


@pytest.mark.parametrize(
    ("changes", "today"),
    [
        ({"format": "M d, y s"}, "Thaw 15, 1492 AR"),
        ({"format": "d M, y s", "date": "1492-03"}, "1 Thaw 1492 AR"),
        ({"date": "-5-3-2", "leap_year_start": -9}, "2 Thaw -5 AR"),
        ({"date": "-5-3-29", "leap_year_start": -9, "skip_year_zero": 1}, "29 Thaw -5 AR"),
        ({"date": "3-3-29", "leap_year_start": -9, "skip_year_zero": 1}, "29 Thaw 3 AR"),
    ],
)
def test_kankas_today_is_written_as_kanka_writes_it(load, changes, today):
    calendar = load(kanka(**changes))
    assert write_date(calendar.today, calendar) == today


def test_several_eras_may_come_before_year_one(load):
    eras = [
        {"name": "Dawn", "format": "{{year}} {{era_name}}", "date": {"year": -600}},
        {"name": "Noon", "format": "{{era_year}} {{era_name}}", "date": {"year": -200}},
        {"name": "Dusk", "format": "{{year}} {{era_name}}", "date": {"year": 1}},
    ]
    calendar = load(calendarium(eras))
    for year, text in {-500: "-500 Dawn", -200: "1 Noon", 0: "201 Noon", 1: "1 Dusk"}.items():
        assert write_year(Date(year), calendar) == text
        assert read_date(text, calendar).year == year
    with pytest.raises(SheetgenError, match="Dawn has no year past"):
        read_date("500 Dawn", calendar)
    alike = load(calendarium([each | {"format": "{{year}} AR"} for each in eras]))
    assert read_date("500 AR", alike).year == 500


def test_a_year_that_was_cut_short_long_ago_is_no_obstacle(load):
    assert load(fantasy_calendar(eras=[era("Ruin", 5, ends_year=True)])).eras[0].name


def test_seasons_and_stars_has_its_festivals_beside_the_months(load):
    export = {
        "translations": {"en": {"label": "Vale"}},
        "year": {"currentYear": 1495, "prefix": "", "suffix": " VR"},
        "leapYear": {"rule": "custom", "interval": 4},
        "months": [{"name": "Frost", "days": 30}, {"name": "Thaw", "length": 31}],
        "intercalary": [
            {"name": "Lantern Night", "after": "Frost"},
            {"name": "Moot", "after": "Frost", "leapYearOnly": True},
            {"name": "Yule", "before": "Frost", "days": 2},
        ],
    }
    calendar = load(export)
    assert [(month.name, month.days) for month in calendar.months] == [
        *(("Yule", 2), ("Frost", 30), ("Lantern Night", 1), ("Moot", 0), ("Thaw", 31))
    ]
    assert (calendar.name, calendar.eras[0].name, calendar.today.year) == ("Vale", "VR", 1495)
    assert [calendar.is_leap(year) for year in (1495, 1496)] == [False, True]
