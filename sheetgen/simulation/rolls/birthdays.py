"""Giving people birthdays, which changes nobody's age in years and nobody's age at death."""

from collections.abc import Iterable
from dataclasses import replace

from sheetgen.calendar.model import Precision
from sheetgen.engine.roller import Roller
from sheetgen.language.values import Number
from sheetgen.world.biography import Biography
from sheetgen.world.campaign import Campaign
from sheetgen.world.events import dated


def with_birthdays(campaign: Campaign, ids: Iterable[int]) -> Campaign:
    """Give each of the living among these a birthday: the last one before the birth they had."""
    if not (calendar := campaign.calendar):
        return campaign
    next_category_at = campaign.rules.engine.compile_fields(["next_at"])
    twins_days: dict[tuple[int, Number], Number] = {}
    moved = []
    for id in ids:
        biography = campaign.biography(id)
        person = biography.person
        if person.born is None or biography.death_by(campaign.today):
            continue
        age = campaign.today - person.born
        (next_at,) = next_category_at({**biography.entries_on(campaign.today), "age": age})
        earliest = campaign.today - _next_age_that_matters(biography, age, next_at)
        share = Roller(f"{campaign.seed}/{id}/birthday").chance()
        born = calendar.day_within(earliest, person.born, share)
        if person.mother is not None:
            twins_day = twins_days.setdefault((person.mother, person.born), born)
            born = twins_day if twins_day > earliest else born
        if born <= person.born:  # or else no day starts in so short a time
            moved.append(_born_on(campaign, biography, born))
    return campaign.with_biographies(moved)


def _next_age_that_matters(biography: Biography, age: Number, next_at: Number | None) -> Number:
    """Give the next age at which anything happens. A birthday must not bring that forward."""
    assert biography.person.born is not None
    ages = [age // 1 + 1, next_at]
    ages += (event.date - biography.person.born for event in biography.events)
    return min(later for later in ages if later is not None and later > age)


def _born_on(campaign: Campaign, biography: Biography, born: Number) -> Biography:
    """Move the whole life, since the dice made all of it. What the GM has dated stays."""
    person = biography.person
    assert person.born is not None
    by = born - person.born
    events = [
        event if event.by_gm else dated(event, event.date + by, campaign.calendar)
        for event in biography.events
    ]
    forecast_to = None if person.forecast_to is None else person.forecast_to + by
    moved = replace(person, born=born, birth_precision=Precision.DAY, forecast_to=forecast_to)
    return Biography(moved).with_events(events)
