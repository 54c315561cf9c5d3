from math import floor
from random import Random

import pytest

from sheetgen.calendar import (
    Date,
    DateReader,
    from_dict,
    load_calendar,
    read_date,
    read_moment,
    write_date,
    write_year,
)
from sheetgen.errors import SheetgenError
from tests.calendar.invented import every_day, invent, vale

GREGORIAN, VALE = load_calendar("gregorian"), vale()
AGES = vale(eras=[{"name": "SA", "years": 450, "also": "Second Age"}, "TA"])


@pytest.mark.parametrize(
    ("calendar", "date", "spellings"),
    [
        (
            VALE,
            (1492, 3, 15),
            "15 Thaw 1492 AR|Thaw 15, 1492 AR|the 15th of Thaw, 1492 AR|Fifth-day, 15 Thaw 1492|"
            "1492-Thaw-15|15-tha-1492|AR 1492 Thaw 15| 15\xa0THAW 1492ar |15 Thaw 1,492|"
            "Thaw the 15th in the year 1492|1492–Thaw–15|Thaw 15,1492",
        ),
        (VALE, (492, 3, 15), "Thaw 15,492"),
        (VALE, (20, 3, 15), "15 Thaw 20|Thaw 15 20|20 AR Thaw 15|20 Thaw 15th"),
        (VALE, (-5, 3, 15), "15 Thaw -5|−5-Thaw-15"),
        (VALE, (1372, 3, None), "Thaw 1372|1372 Thaw|Thaw, 1372 AR"),
        (VALE, (15, 3, None), "Thaw 15 AR|Thaw, year 15"),
        (VALE, (1372, 2, 1), "Lantern Night 1372|lantern-night, 1372|1 Lantern Night 1372"),
        (VALE, (1372, 4, 31), "31 Sower's Moon 1372|31 Sower’s Moon 1372|31 sowers moon 1372"),
        (VALE, (1372, 6, 2), "2 Émber 1372|2nd ember 1372"),
        (VALE, (1372, 8, 2), "2 Reaping 1372"),
        (VALE, (1372, 1, 2), "1372-01-02"),
        (VALE, (1812, None, None), "AR 1812|1812 ar|1812 A.R.|1812|1,812|1812.0|Year 1812"),
        (vale(festivals_numbered="yes"), (1492, 7, 15), "1492-07-15"),
        (vale(festivals_numbered="no"), (1492, 9, 15), "1492-07-15"),
        (vale(numbers="month-day-year"), (1492, 1, 5), "1/5/1492|1492-1-5"),
        (GREGORIAN, (1980, 7, 31), "31-7-1980|7/31/1980|31.07.1980|1980-07-31 00:00:00"),
        (GREGORIAN, (1980, 9, 3), "Wednesday, Sept. 3, 1980|3 sep 1980 CE"),
        (GREGORIAN, (1499, 3, None), "1499-03|03/1499"),
        (GREGORIAN, (-43, 3, 15), "15 March 44 BC|March 15, 44 B.C.E.|15 March -44"),
        (AGES, (0, None, None), "450 SA|Second Age 450"),
        (
            vale(eras=[{"name": "RD", "years": 450}, "TA"]),
            (0, 3, 3),
            "3rd Thaw 450 RD|3 Thaw 450RD",
        ),
        (vale(months={"Month 1": 30, "Month 12": 30}, leap=None), (1492, 1, 2), "Month 1 2, 1492"),
    ],
)
def test_spellings(calendar, date, spellings):
    for text in spellings.split("|"):
        assert read_date(text, calendar) == date, text


@pytest.mark.parametrize(
    ("calendar", "text", "cause"),
    [
        (VALE, "1492-07-15", "15 Mist 1492 AR or 15 Sowthistle 1492 AR, since some count fest"),
        (GREGORIAN, "3/7/1980", "3 July 1980 or 7 March 1980, since its numbers fit more"),
        (VALE, "Thaw 15", "15 could be the day or the year"),
        (VALE, "15-Thaw-20", "Either 15 or 20 could be the year"),
        (VALE, "1 Sow 1492", "Sower's Moon or Sowthistle"),
        (VALE, "1499.03", "part of a year or a month"),
        (VALE, "15 Thaw", "no year"),
        (VALE, "the 15th", "needs a month"),
        (VALE, "31 Thaw 1492", "Thaw has 30 days"),
        (VALE, "Oath Day 1373", "Oath Day comes only in leap years"),
        (GREGORIAN, "1900-02-29", "29 February comes only in leap years"),
        (GREGORIAN, "1900-13-02", "no month 13"),
        (GREGORIAN, "0", "no year 0"),
        (VALE, "15 Thaww 1492", 'Did you mean "Thaw"'),
        (VALE, "before, 1492", '"before" is no month or era'),
        (VALE, "Thaw or Mist 1492", '"or" is no month'),
        (VALE, "", "Write it like 1 Frost 1000 AR"),
        (VALE, "9" * 5000, "longer than"),
        (AGES, "460 SA", "SA has no year past 450. Did you mean 10 TA"),
        (vale(eras=[{"name": "BR", "counts_down": True}, "AR"], today="9 BR"), "40", "such as BR"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_refusal_names_the_cause(calendar, text, cause):
    with pytest.raises(SheetgenError, match=cause):
        read_date(text, calendar)


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("Thaw 15", (None, 3, 15)),
        ("15th of Thaw", (None, 3, 15)),
        ("Oath Day", (None, 5, 1)),
        ("25/1", (None, 1, 25)),
        ("15 Thaw 1492", (1492, 3, 15)),
    ],
)
def test_a_birthday_needs_no_year(text, date):
    assert DateReader(VALE, birthday=True).read(text) == date


def test_a_column_settles_what_one_date_cannot():
    assert DateReader(GREGORIAN, ["31-7-1980", "?", "1975"]).read("3-7-1980") == (1980, 7, 3)
    assert DateReader(VALE, ["1492-10-01"]).read("1492-07-15") == (1492, 7, 15)
    mixed = DateReader(GREGORIAN, ["31-7-1980", "7-31-1980"]).read
    assert mixed("7-31-1980") == (1980, 7, 31)
    with pytest.raises(SheetgenError, match="more than one order"):
        mixed("3-7-1980")


def test_ages_run_across_eras():
    now, old, young = (read_date(text, AGES).year for text in ("500", "410 SA", "470 TA"))
    assert (now, now - old, now - young) == (500, 540, 30)
    assert write_year(Date(read_date("1 TA", AGES).year - 1), AGES) == "450 SA"


def test_an_era_may_start_within_a_year():
    calendar = vale(eras=[{"name": "SA", "years": 450}, {"name": "TA", "month": "Thaw", "day": 15}])
    written = [write_date(Date(*date), calendar) for date in ((0, 9, 1), (1, 3, 14), (1, 3, 15))]
    assert written == ["1 Mist 449 SA", "14 Thaw 450 SA", "15 Thaw 1 TA"]
    starts = [calendar.date(read_moment(text, calendar)) for text in ("450 SA", "1 TA", "2 TA")]
    assert starts == [(1, 1, 1), (1, 3, 15), (2, 1, 1)]


def test_a_death_before_the_birthday_is_at_the_lower_age():
    born, died = (GREGORIAN.moment(read_date(t, GREGORIAN)) for t in ("1340-11-20", "1371-02-03"))
    assert floor(died - born) == 30


@pytest.mark.parametrize(
    ("calendar", "date", "text"),
    [
        (VALE, (1492, 3, 15), "15 Thaw 1492 AR"),
        (VALE, (1492, 2, 1), "Lantern Night 1492 AR"),
        (VALE, (None, 3, 15), "15 Thaw"),
        (VALE, (0,), "0 AR"),
        (vale(year_zero="no"), (0,), "-1 AR"),
        (vale(written="month-day-year"), (1492, 3, 15), "Thaw 15, 1492 AR"),
        (vale(eras=[{"name": "AR", "shown": "before"}]), (1492, 3), "Thaw AR 1492"),
        (GREGORIAN, (1, 1, 1), "1 January 1"),
        (GREGORIAN, (0, 12, 31), "31 December 1 BC"),
    ],
)
def test_writing(calendar, date, text):
    assert write_date(Date(*date), calendar) == text


@pytest.mark.parametrize("seed", range(60))
def test_what_is_written_reads_back(seed):
    calendar = from_dict(invent(seed))
    for day in Random(seed).sample(every_day(invent(seed)), 50):
        assert read_date(write_date(day, calendar), calendar) == day
        assert read_date(write_year(day, calendar), calendar) == Date(day.year)
