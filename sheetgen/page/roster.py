"""A whole campaign for the screen. With its secrets covered, it is the players' view."""

from sheetgen.calendar.date_text import day_of, year_of
from sheetgen.page.actions import action_forms
from sheetgen.page.forms import game_form
from sheetgen.page.held import Json, Request
from sheetgen.page.person_form import person_fields
from sheetgen.page.rows import TodaysRows, rows_of
from sheetgen.page.years import Stops, holder_on
from sheetgen.world.campaign import Campaign
from sheetgen.world.problems import people_with_faults, problems_of_kin

_TODAYS_ROWS = {True: TodaysRows(), False: TodaysRows()}  # with secrets, and without


def overview(request: Request, secrets: bool) -> Json:
    campaign = request.held.known(secrets=secrets)
    rows = rows_of(request.held, secrets=secrets)
    return {
        "game": game_form(campaign.ruleset),
        "year": year_of(campaign.today, campaign.calendar),
        "date": day_of(campaign.today, campaign.calendar) if campaign.calendar else "",
        "calendar": _calendar(campaign),
        "hasKin": campaign.has_kin,
        "hasHouseholds": campaign.households is not None,
        "places": campaign.place_names,
        "columns": rows.headers(),
        "rows": _TODAYS_ROWS[secrets].of(rows),
        "categories": [{"name": name, "stage": stage} for name, stage in rows.stages.items()],
        "ownColumns": campaign.own_columns,
        "inputs": person_fields(request.campaign, campaign),
        "actions": action_forms(campaign),
        "stops": Stops.of(campaign).as_json(),
        "titles": [
            {"title": title, "holder": holder_on(campaign, title, campaign.today)}
            for title in campaign.titles
        ],
    }


def problems(request: Request) -> Json:
    """Tell whether anyone has a problem. It is asked apart, so that the roster need not wait."""
    campaign = request.campaign
    return {"hasProblems": bool(people_with_faults(campaign) or problems_of_kin(campaign))}


def _calendar(campaign: Campaign) -> Json | None:
    """Give what a picker of dates needs."""
    if not (calendar := campaign.calendar):
        return None
    today = calendar.date(calendar.first_day_from(campaign.today))
    months = zip(calendar.months, calendar.lengths, strict=True)
    return {
        "months": [{"name": month.name, "days": days} for month, days in months],
        "month": today.month,
        "day": today.day,
        "order": calendar.written.split("-"),
    }
