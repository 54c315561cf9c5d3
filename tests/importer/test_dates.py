"""Dates in a table, under a calendar."""

import pytest

from sheetgen.calendar.date_reader import read_moment
from sheetgen.calendar.document import from_dict
from tests import campaigns

MONTHS = {"Frost": 30, "Harvestide": 1, "Thaw": 30}
AGES = [{"name": "TA", "years": 3021}, {"name": "FO"}]


@pytest.fixture
def dated(read):
    def dated(table, today, **more):
        calendar = from_dict({"name": "Vale", "months": MONTHS, **more}, "vale.yaml")
        year = read_moment(today, calendar)
        return read(table, into=campaigns.new_campaign("d20", year=year, calendar=calendar))

    return dated


def test_one_era_throughout_is_that_of_a_calendar_with_none(dated):
    result = dated("Name,Born\nAda,15 Thaw 1460 VR\nBo,1460 VR\n", "1491")
    assert (result.column("born_on"), result.problems) == (["15 Thaw 1460", "1460"], [])


def test_a_misspelt_festival_is_a_problem_with_a_suggestion(dated):
    result = dated("Name,Born,Died\nAda,Harvesttide 1460,\nBo,1440,Harvesttide 1460\n", "1495")
    assert ['Did you mean "Harvestide"?' in problem for problem in result.problems] == [True] * 2


@pytest.mark.parametrize("today", ["3020 TA", "10 FO"])
def test_a_year_with_no_era_raises_nobody(dated, today):
    result = dated("Name,Born,Died\nBor,TA 2978,26 Thaw 3019\n", today, eras=AGES)
    assert result.pick("status", "died_on") == [("Dead", "26 Thaw 3019 TA")]


def test_a_year_far_ahead_is_in_the_one_earlier_era_that_can_have_it(dated):
    eras = [{"name": "SA", "years": 500}, *AGES]
    result = dated("Name,Born\nAda,2\nBo,2978\nCy,400\n", "10 FO", eras=eras)
    assert result.column("born_on") == ["2 FO", "2978 TA", None]
    (problem,) = result.problems
    assert '"400" could be in more than one era' in problem
