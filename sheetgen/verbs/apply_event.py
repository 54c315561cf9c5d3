"""An event of the ruleset's that the GM applies to one person."""

from dataclasses import replace

from sheetgen.errors import SheetgenError, suggest
from sheetgen.language.fields import FAULT, YEARS_DEAD
from sheetgen.language.values import Number, Value, display, loose
from sheetgen.ruleset.entries import Entries, find_field, naming, read_entry
from sheetgen.ruleset.model import Event, Ruleset
from sheetgen.simulation import death as deaths
from sheetgen.simulation.aging import change_of
from sheetgen.verbs.time import catch_up
from sheetgen.world.biography import Biography
from sheetgen.world.campaign import Campaign
from sheetgen.world.events import Change, Return
from sheetgen.world.on_a_date import ALIVE, DEAD, PersonOnDate
from sheetgen.world.problems import NO_AGE


def find_event(ruleset: Ruleset, written: str) -> Event:
    for event in ruleset.events.values():
        if loose(written) in (loose(event.name), loose(event.label)):
            return event
    raise SheetgenError(
        f'"{written}" is not an event in {ruleset.name}. {suggest(written, ruleset.events)}'
    )


def apply_event(
    campaign: Campaign, who: int | str, event_name: str, given: Entries | None = None
) -> Campaign:
    """Let an event happen to someone today. `given` answers what the event asks."""
    rules, today = campaign.rules, campaign.today
    event = find_event(campaign.ruleset, event_name)
    subject = campaign.on(today).person(campaign.find(who).id)
    _refuse_unfit(campaign, subject, event)
    answers = _answers(campaign.ruleset, event, given or {})
    biography = _turned_back(subject.biography, today)
    person, entries = biography.person, biography.recorded_entries
    assert person.born is not None
    age = today - person.born
    _refuse_too_early(campaign, subject, event, age)
    if subject.death:
        answers[YEARS_DEAD] = today - subject.death.date
        person = deaths.without_spent_fate(person, age)
        biography = biography.with_events([Return(date=today, who=(person.id,), by_gm=True)])
    outcome = rules.events.apply(event, entries, age, person.key, answers)
    if fault := rules.for_people.compile_fields([FAULT])({**outcome.after, "age": age})[0]:
        raise SheetgenError(f"{event.name} cannot be applied so. {fault}")
    change = change_of(rules, person, outcome)
    change = replace(change, by_gm=True, words=change.words or (event.label,))
    biography = Biography(replace(person, accident_age=None), biography.events)
    if death := deaths.death_by_event(campaign, person, outcome):
        biography = biography.without_death().with_events([change, death])
    else:
        biography = biography.with_events([change])
    # Someone who was dead when they were typed in has had no rolls.
    return catch_up(campaign.with_biographies([biography]), typed=[person.id], touched=[person.id])


def _turned_back(biography: Biography, today: Number) -> Biography:
    """Drop what the dice made after today, which is also recorded if the GM is looking back."""
    for event in biography.events:
        if isinstance(event, Change) and event.by_gm and event.date > today:
            raise SheetgenError(
                f"You applied an event to {biography.person.name} in {display(event.date)}, and "
                "this one would come before it. Type that Campaign year or a later one first."
            )
    return biography.with_person(recorded_to=today).without_forecast()


def _refuse_unfit(campaign: Campaign, subject: PersonOnDate, event: Event) -> None:
    if subject.status != (DEAD if event.revives else ALIVE):
        raise SheetgenError(
            f"{subject.name} is {subject.status.lower()}, and {event.name} is for "
            f"the {'dead' if event.revives else 'living'}. Check the name and the Campaign year."
        )
    (fault,) = campaign.rules.for_people.compile_fields([FAULT])(subject.inputs)
    problem = subject.person.problem or fault
    if problem or subject.age is None:
        raise SheetgenError(f"Mend {subject.name}'s row first. {problem or NO_AGE}")


def _refuse_too_early(campaign: Campaign, subject: PersonOnDate, event: Event, age: Number) -> None:
    if not event.at:
        return
    (due,) = campaign.rules.engine.compile([event.at])({**subject.inputs, "age": 0})
    if due is None or age < due:
        raise SheetgenError(
            f"{event.name} comes with age, and is not due for {subject.name}. "
            "To let time pass, use sheetgen advance."
        )


def _answers(ruleset: Ruleset, event: Event, given: Entries) -> dict[str, Value]:
    answers = {}
    for written, entry in given.items():
        ask = find_field(written, list(event.asks.values()), event.name)
        with naming(ask):
            answers[ask.name] = read_entry(ruleset, ask, entry)
    return answers
