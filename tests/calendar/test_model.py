import datetime
from fractions import Fraction
from math import floor
from random import Random

import pytest

from sheetgen.calendar import Date, from_dict, load_calendar
from tests.calendar.invented import every_day, invent, vale

GREGORIAN = load_calendar("gregorian")
seeded = pytest.mark.parametrize("seed", range(30))


def age_by_count(born, today):
    return today.year - born.year - (today[1:] < born[1:])


@seeded
def test_days_match_a_day_by_day_count(seed):
    calendar, days, dice = from_dict(invent(seed)), every_day(invent(seed)), Random(seed)
    moments = [calendar.moment(day) for day in days]
    assert [calendar.date(moment) for moment in moments] == days
    assert [calendar.add_days(moment, 1) for moment in moments[:-1]] == moments[1:]
    for _ in range(100):
        one, two = dice.randrange(len(days)), dice.randrange(len(days))
        assert calendar.days_between(moments[one], moments[two]) == two - one
        assert calendar.add_days(moments[one], two - one) == moments[two]
        assert floor(moments[two] - moments[one]) == age_by_count(days[one], days[two])


@seeded
def test_only_counted_days_exist(seed):
    calendar, days = from_dict(invent(seed)), set(every_day(invent(seed)))
    tried = (Date(y, m, d) for y in range(-13, 13) for m in range(9) for d in range(12))
    for date in tried:
        assert (calendar.why_not(date) is None) == (date in days)


@seeded
def test_the_next_birthday_is_the_next_day_on_which_age_turns(seed):
    calendar, days, dice = from_dict(invent(seed)), every_day(invent(seed)), Random(seed)
    for _ in range(60):
        born, now = sorted(dice.sample(range(len(days) * 9 // 10), 2))
        ages = (
            (later, age_by_count(days[born], days[later]))
            for later in range(now, len(days))
            if age_by_count(days[born], days[later]) > age_by_count(days[born], days[later - 1])
        )
        later, age = next(ages)
        found = calendar.next_birthday(calendar.moment(days[born]), calendar.moment(days[now]))
        assert found == (calendar.moment(days[later]), age)


@seeded
def test_skips_of_months_add_up(seed):
    calendar, dice = from_dict(invent(seed)), Random(seed)
    for day in dice.sample(every_day(invent(seed)), 30):
        start = now = calendar.moment(day)
        aim, skips = None, [dice.randint(0, 7) for _ in range(4)]
        for months in skips:
            now, aim = calendar.add_months(now, months, aim)
        assert now == calendar.add_months(start, sum(skips))[0]
        assert now == calendar.start_of_day(now) >= start


@seeded
def test_a_rolled_birthday_keeps_the_age_and_can_be_any_day(seed):
    calendar, days = from_dict(invent(seed)), every_day(invent(seed))
    for today in Random(seed).sample([day for day in days if day.year > 0], 5):
        now = calendar.moment(today)
        rolled = {calendar.day_within(now - 8, now - 7, Fraction(n, 70)) for n in range(70)}
        expected = [day for day in days if age_by_count(day, today) == 7]
        assert sorted(rolled) == [calendar.moment(day) for day in expected]


def test_the_gregorian_calendar_is_pythons():
    dice, first = Random(1), GREGORIAN.moment(Date(1, 1, 1))
    for passed in (dice.randrange(3_000_000) for _ in range(500)):
        day = datetime.date.min + datetime.timedelta(passed)
        assert GREGORIAN.date(GREGORIAN.add_days(first, passed)) == (day.year, day.month, day.day)


@pytest.mark.parametrize(
    ("calendar", "start", "months", "end"),
    [
        (GREGORIAN, (2023, 1, 15), 13, (2024, 2, 15)),
        (GREGORIAN, (2023, 1, 31), 1, (2023, 2, 28)),
        (GREGORIAN, (2024, 1, 31), 1, (2024, 2, 29)),
        (GREGORIAN, (2024, 2, 29), 12, (2025, 2, 28)),
        (vale(), (10, 1, 12), 1, (10, 3, 12)),
        (vale(), (10, 2, 1), 1, (10, 3, 30)),
        (vale(), (10, 2, 1), 8, (11, 2, 1)),
    ],
)
def test_a_month_later_is_the_same_day_or_the_last(calendar, start, months, end):
    assert calendar.date(calendar.add_months(calendar.moment(Date(*start)), months)[0]) == end


def test_an_aim_is_dropped_once_the_date_has_been_changed():
    moment, aim = GREGORIAN.add_months(GREGORIAN.moment(Date(2023, 3, 10)), 1, aim=31)
    assert (GREGORIAN.date(moment), aim) == ((2023, 4, 10), 10)


def test_a_leap_day_birthday_falls_on_the_next_day_in_common_years():
    born = GREGORIAN.moment(Date(2000, 2, 29))
    moment, age = GREGORIAN.next_birthday(born, 2001)
    assert (GREGORIAN.date(moment), age) == ((2001, 3, 1), 1)
    assert GREGORIAN.start_of_day(born + 1) == moment


def test_a_plain_year_is_its_first_day_so_that_no_age_changes():
    assert GREGORIAN.date(-40) == (-40, 1, 1)
    assert GREGORIAN.moment(Date(1000)) - GREGORIAN.moment(Date(-40)) == 1040


def test_a_moment_inside_a_day_has_come_by_the_next_morning():
    moment = 2000 + Fraction(1, 4)  # 91.5 days into a leap year
    assert GREGORIAN.date(moment) == (2000, 4, 1)
    assert GREGORIAN.date(GREGORIAN.first_day_from(moment)) == (2000, 4, 2)
