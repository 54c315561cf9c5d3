"""Whose birthday is coming."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from fractions import Fraction

from sheetgen.calendar.date_text import write_moment
from sheetgen.calendar.model import Date
from sheetgen.language.values import Number
from sheetgen.story.growth import Growth
from sheetgen.world.biography import Biography
from sheetgen.world.campaign import Campaign
from sheetgen.world.on_a_date import ALIVE

_A_MOMENT = Fraction(1, 10**6)


@dataclass(frozen=True)
class Birthday:
    name: str
    in_days: int  # 0 is today
    date: Date
    written: str  # the date, as the GM writes it
    age: int  # that they reach
    change: str  # such as "Reaches Middle age"
    scores: str


def coming_birthdays(campaign: Campaign, ids: Collection[int] | None = None) -> list[Birthday]:
    """Give the next birthday of each living person who has one, the soonest first.

    With `ids`, give only those of these people.
    """
    return sorted(
        _birthdays(campaign, None if ids is None else set(ids)),
        key=lambda birthday: birthday.in_days,
    )


def _birthdays(campaign: Campaign, ids: set[int] | None) -> Iterator[Birthday]:
    calendar, growth = campaign.calendar, Growth.of(campaign)
    assert calendar
    for one in campaign.on(campaign.today).people:
        if ids is not None and one.id not in ids:
            continue
        born = one.person.born
        if born is None or one.status != ALIVE or not one.person.has_birthday:
            continue
        day, age = calendar.next_birthday(born, campaign.today)
        change = scores = ""
        lived = age - one.biography.clock_on(campaign.today).behind
        for turn in growth.turns(one.inputs, lived - _A_MOMENT, lived) if one.is_aging else ():
            change = turn.words
            if turn.scores.before:
                scores = " -> ".join(turn.scores)
        if death := _death_by(one.biography, born + age):
            change, scores = death, ""
        in_days, written = calendar.days_between(campaign.today, day), write_moment(day, calendar)
        yield Birthday(one.name, in_days, calendar.date(day), written, age, change, scores)


def _death_by(biography: Biography, birthday: Number) -> str:
    """Warn of a death that comes first. The players' campaign has none in store."""
    death = biography.death_by(birthday)
    if not death:
        return ""
    return f"Secret: dies {'on the day' if death.date == birthday else 'before it'}"
