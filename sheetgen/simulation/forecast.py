"""The one function that makes the future. Every change to a campaign ends with it."""

from collections.abc import Collection
from dataclasses import replace

from sheetgen.language.values import Number
from sheetgen.simulation.aging import forecast_life, needs_longer_forecast
from sheetgen.simulation.history import (
    forecast_with_history,
    forecast_without_history,
    recorded_with_history,
)
from sheetgen.simulation.households.forecast_village import forecast_village, refuse_too_many_years
from sheetgen.simulation.households.places import settled_in
from sheetgen.simulation.titles import forecast_titles
from sheetgen.world.campaign import Campaign
from sheetgen.world.person import Person
from sheetgen.world.told_causes import with_causes_told


def forecast(
    campaign: Campaign, touched: Collection[int] = (), until: Number | None = None
) -> Campaign:
    """Roll the future of the `touched` lives anew, and whatever rests on anything that changed.

    It is then the date `until`, or still today, and all up to that date is recorded as fact.
    """
    until = campaign.today if until is None else until
    refuse_too_many_years(campaign, until)
    campaign = forecast_lives(campaign, set(touched), until)
    campaign = forecast_village(settled_in(campaign), until)
    campaign = forecast_titles(campaign)
    return with_causes_told(campaign, _record(campaign, until))


def forecast_lives(campaign: Campaign, touched: set[int], until: Number) -> Campaign:
    """Roll only what each life does by itself: its changes and its death."""
    biographies = []
    for person in campaign.track("Rolling fates", campaign.people):
        if campaign.has_history(person.id):
            biography = campaign.biography(person.id)
            is_touched = person.id in touched
            biographies.append(
                forecast_with_history(campaign, biography, until, is_touched=is_touched)
            )
        elif person.has_history:
            biography = campaign.biography(person.id)
            biographies.append(forecast_without_history(campaign, biography, until))
        elif person.id in touched or person.recorded_to < until:
            biography = campaign.biography(person.id)
            if person.id in touched or needs_longer_forecast(biography, until):
                biographies.append(forecast_life(campaign, biography, until))
    return campaign.with_biographies(biographies)


def _record(campaign: Campaign, until: Number) -> Campaign:
    """Make it that date. What was forecast up to it is fact from now on."""
    own = {}  # those whose own dates are not the true ones
    for id in campaign.by_id if campaign.disasters else campaign.rows_by_person:
        if biography := recorded_with_history(campaign, id, until):
            own[id] = biography
    campaign = campaign.with_biographies(
        biography for id, biography in own.items() if biography.person is not campaign.by_id[id]
    )
    if campaign.today == until <= campaign.recorded_to and not any(
        _lags(person, until) for person in campaign.people if person.id not in own
    ):
        return campaign
    people = tuple(p if p.id in own else _recorded(campaign, p, until) for p in campaign.people)
    recorded_to = max(campaign.recorded_to, until)
    return replace(campaign, people=people, today=until, recorded_to=recorded_to)


def _lags(person: Person, until: Number) -> bool:
    return person.recorded_to < until and not person.waits_for_gm


def _recorded(campaign: Campaign, person: Person, until: Number) -> Person:
    if not _lags(person, until):
        return person
    if person.accident_age is not None and campaign.biography(person.id).death_by(until):
        return replace(person, recorded_to=until, accident_age=None)
    return replace(person, recorded_to=until)
