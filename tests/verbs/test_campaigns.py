import pytest

from sheetgen import verbs
from sheetgen.calendar import Date
from sheetgen.errors import SheetgenError
from tests.calendar.invented import vale
from tests.campaigns import campaign_in, new_campaign, rows_holding, rows_of
from tests.ruleset.drafts import load_shipped


def test_a_new_campaign_is_empty_and_begins_in_the_year_1000():
    campaign = verbs.start_campaign(load_shipped("d20"), seed="1")
    assert (campaign.today, campaign.began, rows_of(campaign)) == (1000, 1000, [])
    assert verbs.advance(campaign, 5).today == 1005


@pytest.mark.parametrize(("today", "date"), [(None, Date(500, 3, 15)), (0, Date(0, 1, 1))])
def test_a_new_campaign_begins_on_its_calendars_today_unless_it_is_given_a_date(today, date):
    calendar = vale(today="15 Thaw 500 AR")
    campaign = verbs.start_campaign(load_shipped("d20"), seed="1", calendar=calendar, today=today)
    assert calendar.date(campaign.today) == date


def test_a_name_heads_the_handouts_until_it_is_cleared():
    named = verbs.name_campaign(new_campaign("d20"), "  The Vale\nof Ash ")
    assert named.title == campaign_in(rows_holding(named)).title == "The Vale of Ash"
    assert verbs.name_campaign(named, " ").title == load_shipped("d20").title


def test_a_name_that_fits_no_heading_is_refused():
    with pytest.raises(SheetgenError, match="up to 100 letters"):
        verbs.name_campaign(new_campaign("d20"), "x" * 101)
