"""From a completed draft to a person, with the events that the table tells of."""

from collections.abc import Iterator
from dataclasses import replace
from math import floor

from sheetgen.calendar.date_text import day_of
from sheetgen.calendar.model import Precision
from sheetgen.importer.drafts.draft import Draft
from sheetgen.importer.people.game import Game
from sheetgen.language.values import Number, Value, as_number, display, tidy
from sheetgen.simulation import death as deaths
from sheetgen.simulation.aging import new_biography
from sheetgen.world.biography import Biography
from sheetgen.world.campaign import Campaign
from sheetgen.world.events import Arrival, Event, Leaving
from sheetgen.world.parents import born_to
from sheetgen.world.person import Home, Person, key_for
from sheetgen.world.person_fields import (
    AGED,
    ARRIVED,
    BORN,
    CAUSE,
    DIED,
    FATE,
    HOUSE,
    IN_YEAR,
    LEFT,
    LEFT_ALONE,
    PLACE,
    SEEMS,
    TRAIT_FIELDS,
    name_of,
)
from sheetgen.world.place import known_as
from sheetgen.world.problems import DIED_BEFORE_BIRTH
from sheetgen.world.traits import Traits

# The fields whose entry may be of no use. It is then kept as it was typed, with a problem.
_CHECKED = (BORN, AGED, IN_YEAR, DIED, "spared", "hidden", "mortality", FATE, "approximate")
_BORN_OR_AGED = "Born and Aged disagree. Clear one."


def biography_of(game: Game, draft: Draft) -> Biography:
    """Make the person, with their death if the table gives one."""
    person, today = _person(game, draft), game.campaign.today
    # What magic did to the dead, it did while they lived. Nobody lives through a stasis.
    lived_to = today if draft.died is None else min(draft.died, today)
    if lived := game.campaign.life_as_lived(Biography(person)):
        lived_to = lived.own_date(lived_to) if lived.rows else lived_to
    biography = new_biography(game.rules, replace(person, recorded_to=lived_to))
    if draft.died is None:
        return biography
    cause, precision = _text(draft.inputs.get(CAUSE)), _precision(draft, DIED)
    death = deaths.stated_death(game.rules, person, draft.died, cause, precision)
    return biography.with_person(recorded_to=today).with_events([death])


def comings_and_goings(game: Game, draft: Draft) -> Iterator[Event]:
    for name, kind in ((ARRIVED, Arrival), (LEFT, Leaving)):
        if (date := as_number(_of_kin(game, draft, name))) is not None:
            yield kind(date=date, who=(draft.id,), by_gm=True)


def problem_of(game: Game, draft: Draft) -> str | None:
    """Say what is wrong with the entries that any person has, whatever the game."""
    calendar = game.campaign.calendar
    for name in _invalid(game, draft):
        if calendar and name in (BORN, DIED):
            example = day_of(game.campaign.today, calendar)
            return f"Under {name.title()}, type a year, or a date like {example}."
        return display(game.complaint(name)(draft.inputs)[0])
    if draft.born is not None and draft.died is not None and draft.died < draft.born:
        return DIED_BEFORE_BIRTH
    if _born_and_aged_disagree(game, draft):
        return _BORN_OR_AGED
    return None


def _person(game: Game, draft: Draft) -> Person:
    campaign, inputs, invalid = game.campaign, draft.inputs, _invalid(game, draft)
    valid = {name: inputs.get(name) for name in _CHECKED if name not in invalid}
    entry_names = (field.name for field in campaign.ruleset.having("input"))
    rolled = filter(None, (_text(inputs.get("rolled")), *draft.rolled))
    return Person(
        id=draft.id,
        name=draft.name,
        key=key_for(campaign.seed, draft.id),
        entries={name: inputs[name] for name in entry_names if inputs.get(name) is not None},
        own=draft.own,
        born=draft.born,
        birth_precision=_precision(draft, BORN),
        aged=as_number(valid.get(AGED)),
        aged_on=_aged_on(game, draft),
        age_is_approximate=bool(valid.get("approximate")),
        age_as_written=_text(inputs.get("age_as_written")),
        rolled=", ".join(rolled) or None,
        spared=bool(valid.get("spared")),
        mortality=_text(valid.get("mortality")),
        fate=as_number(valid.get(FATE)),
        hidden=bool(inputs.get("hidden")),  # any mark but No hides, even a misspelt one
        seems=None if SEEMS in campaign.ruleset.fields else _text(inputs.get(SEEMS)),
        parentage=born_to(None, draft.mother),
        first_home=Home(_text(_of_kin(game, draft, HOUSE))),
        traits=Traits(*(_text(_of_kin(game, draft, name)) for name in TRAIT_FIELDS)),
        first_place=_place(game, draft),
        left_alone=True if _of_kin(game, draft, LEFT_ALONE) is True else None,
        recorded_to=campaign.today,
        unread=_unread(game, draft, invalid) | draft.kin,
        problem=problem_of(game, draft),
        where=f"row {draft.row.number}",
    )


def place_in(campaign: Campaign, draft: Draft) -> str:
    """Give where they live as the table has it. Empty if it does not say."""
    return _text(draft.inputs.get(name_of(campaign.ruleset, PLACE))) or ""


def _place(game: Game, draft: Draft) -> str | None:
    written = place_in(game.campaign, draft)
    return known_as(written, game.campaign.place_names) if written else None


def _invalid(game: Game, draft: Draft) -> list[str]:
    typed = (name for name in _CHECKED if draft.inputs.get(name) is not None)
    return [name for name in typed if game.complaint(name)(draft.inputs)[0]]


def _unread(game: Game, draft: Draft, invalid: list[str]) -> dict[str, Value]:
    """Give the entries that go back into their cells, for the GM to mend."""
    names = list(invalid)
    if draft.died is None:
        names.append(CAUSE)
    if draft.born is None:
        names += [AGED, IN_YEAR]
    if _born_and_aged_disagree(game, draft):
        names.append(BORN)
    return {name: draft.inputs[name] for name in names if draft.inputs.get(name) is not None}


def _aged_on(game: Game, draft: Draft) -> Number | None:
    """Give the date on which they were as old as Aged says."""
    date, aged = as_number(draft.inputs.get(IN_YEAR)), as_number(draft.inputs.get(AGED))
    if aged is None:
        return date
    if date is None:
        date = game.campaign.began
    if game.campaign.calendar and draft.born is not None:
        # In year may give only the year, in which their birthday is still to come.
        birthday = tidy(draft.born + aged)
        if floor(birthday) == floor(date):
            return max(date, birthday)
    return date


def _born_and_aged_disagree(game: Game, draft: Draft) -> bool:
    aged, date = as_number(draft.inputs.get(AGED)), _aged_on(game, draft)
    if draft.born is None or aged is None or date is None:
        return False
    if game.campaign.calendar:
        return floor(date - draft.born) != floor(aged)
    return date - draft.born != aged


def _precision(draft: Draft, name: str) -> Precision:
    month, day = draft.month_and_day(name)
    if month is not None:
        return Precision.MONTH if day is None else Precision.DAY
    is_from_an_age = name == BORN and (draft.needs_birthday or AGED in draft.inputs)
    if is_from_an_age or draft.died == draft.born:
        return Precision.YEAR
    return Precision.of_moment(as_number(draft.inputs.get(name)) or 0, draft.reading.calendar)


def _of_kin(game: Game, draft: Draft, ours: str) -> Value:
    return draft.inputs.get(name_of(game.campaign.ruleset, ours))


def _text(entry: Value) -> str | None:
    return display(entry).strip() or None
