"""Rolling the lives that the GM's History or a disaster has changed.

History may hold a death off, or undo it. So such a life is rolled on as far as the rules allow, and
keeps only the ages that would end it. `world/as_lived.py` makes deaths of those.
"""

from dataclasses import replace

from sheetgen.language.values import Number, tidy
from sheetgen.simulation import death as deaths
from sheetgen.simulation.aging import forecast_life, rolled_on
from sheetgen.world.biography import Biography
from sheetgen.world.campaign import Campaign
from sheetgen.world.causes import mortality_of
from sheetgen.world.course import NEVER
from sheetgen.world.events import Change, Death
from sheetgen.world.mortality import ILLNESS, PROFILES
from sheetgen.world.rules import Rules


def forecast_with_history(
    campaign: Campaign, biography: Biography, until: Number, *, is_touched: bool
) -> Biography:
    """Roll the life of someone who has rows in History, if it needs that."""
    if biography.person.waits_for_gm:
        return biography
    if not biography.person.has_history:
        biography, is_touched = _with_death_as_an_age(biography), True
    person, death = biography.person, biography.death
    if death and not death.by_gm and death.date > person.recorded_to:
        biography = with_death_in_store(campaign.rules, biography)
    if is_touched:
        if biography.person.accident_age is None:
            biography = deaths.with_accident_drawn(campaign.rules, biography, person.recorded_to)
        biography = rolled_on(campaign, biography, person.recorded_to)
    lived = campaign.life_as_lived(biography)
    assert lived
    death = biography.death
    if death and not death.by_gm and death not in lived.biography().events:
        biography = with_death_in_store(campaign.rules, biography)
    if biography.person.forecast_to is not None:
        biography = rolled_on(campaign, biography, lived.own_date(until))
    return biography


def _with_death_as_an_age(biography: Biography) -> Biography:
    """Get someone ready for their first row. A death that is recorded, or the GM's, stays."""
    person, death = biography.person, biography.death
    assert person.born is not None
    biography = biography.with_person(has_history=True)
    if death is None:
        return biography
    if death.by_gm or death.date <= person.recorded_to:
        last_day = min(person.recorded_to, max(death.date, person.born))
        return biography.with_person(recorded_to=last_day)
    age = tidy(death.date - person.born)
    if death.is_settled and age not in (person.accident_age, person.fate):
        biography = biography.with_person(span_age=age)
    return biography.without_death()


def with_death_in_store(rules: Rules, biography: Biography) -> Biography:
    """Let a recorded death be one that is still to come, since History has put it off."""
    person, death = biography.person, biography.death
    assert person.born is not None
    assert death
    age, mortality = tidy(death.date - person.born), mortality_of(rules, person)
    if death.cause in rules.ruleset.npcs.people.phrases:
        death = replace(death, cause=ILLNESS)  # its words are chosen anew when it comes
    is_accident = mortality is not None and death.cause == PROFILES[mortality].cause
    span = rules.events.certain_death(biography.recorded_entries)
    if is_accident and age not in (person.fate, span):
        biography = biography.with_person(accident_age=age)
    elif person.has_history and age != person.fate:
        biography = biography.with_person(span_age=age)
    biography = biography.without_death()
    if person.has_history:
        return biography
    return biography.with_events([replace(death, is_settled=True)])


def forecast_without_history(campaign: Campaign, biography: Biography, until: Number) -> Biography:
    """Roll the life of someone whose last row has gone. The ages that were to end it stand."""
    person, death = biography.person, biography.death
    ages = [age for age in (person.span_age, person.accident_age) if age is not None]
    if person.fate is not None:
        ages = [person.fate]
    biography = biography.with_person(has_history=False, span_age=None)
    if death is None and ages and not person.spared and person.born is not None:
        entries = biography.entries_on(person.born + min(ages))
        death = deaths.death_at(campaign, biography.person, entries, min(ages), is_settled=True)
        if death.date > person.recorded_to:
            rolled = forecast_life(campaign, biography, until)
            if rolled.death and rolled.death.date == death.date:
                return rolled
        biography = biography.with_events([death])
    return forecast_life(campaign, _until_death(biography, death), until)


def _until_death(biography: Biography, death: Death | None) -> Biography:
    if death is None:
        return biography
    kept = (e for e in biography.events if e.by_gm or e.date <= death.date)
    return Biography(biography.person, tuple(kept))


def recorded_with_history(campaign: Campaign, id: int, until: Number) -> Biography | None:
    """Record a life up to the own date that it has come to. None if that is the true date."""
    biography = campaign.biography(id)
    person = biography.person
    lived = campaign.life_as_lived(biography)
    if lived is None or person.waits_for_gm:
        return None
    date, death = max(until, campaign.recorded_to), biography.death
    if not lived.rows:
        disaster = lived.course.stages[0].dies
        if disaster > date or disaster == (death.date if death else NEVER):
            return None
    by_gm = (e.date for e in biography.events if e.by_gm and isinstance(e, Change))
    own_date = max([lived.own_date(date), *by_gm])
    if death and not (death.by_gm or lived.rows) and own_date < death.date <= person.recorded_to:
        biography = with_death_in_store(campaign.rules, biography)
    if own_date == person.recorded_to:
        return biography
    return biography.with_person(recorded_to=own_date)
