"""People as rows of the page's roster."""

from functools import cached_property, lru_cache

from sheetgen.calendar.date_text import year_of
from sheetgen.language.values import Number, as_number, display
from sheetgen.page.held import Held, Json
from sheetgen.printing.characters.portraits import is_portrait
from sheetgen.printing.figures import shown
from sheetgen.printing.stages import stages_of
from sheetgen.world.campaign import Campaign
from sheetgen.world.columns import TITLE, Columns, ViewColumn, short_label
from sheetgen.world.on_a_date import ALIVE, DEAD, IN_STASIS, PersonOnDate
from sheetgen.world.person_fields import (
    ARRIVED,
    BODY_AGE,
    BORN,
    CAUSE,
    DIED,
    FATE,
    HOUSE,
    LEFT,
    PLACE,
    SEEMS,
    TRADE,
)
from sheetgen.world.view import Row, RowMaker

AGES = ("age", BODY_AGE)


class Rows:
    """Makes the rows of one reader's campaign, for any date."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.all_columns = Columns(campaign)
        kin, traits = self.all_columns.kin_keys, self.all_columns.trait_keys
        self._searched = ("status", CAUSE, SEEMS, *traits.values())  # besides the columns
        self.columns = _main_columns(self.all_columns)
        self.stages = stages_of(campaign.rules.engine)
        self._years = (BORN, DIED, kin.get(ARRIVED), kin.get(LEFT))
        self._ranks = {name: rank for rank, name in enumerate(self.stages)}

    @cached_property
    def maker(self) -> RowMaker:
        return RowMaker(self.campaign, self.all_columns)

    def headers(self) -> list[Json]:
        return [{"key": column.key, "label": short_label(column.label)} for column in self.columns]

    def row(self, one: PersonOnDate) -> Json:
        values = self.maker.row(one)
        category, status = display(values["category"]), display(values["status"])
        return {
            "id": one.id,
            "name": one.name,
            "status": status,
            "isLiving": status in (ALIVE, IN_STASIS),
            "category": category,
            "stage": "candle" if status == DEAD else self.stages.get(category, "hourglass"),
            "cells": [self.text(column, values) for column in self.columns],
            "numbers": [self._to_sort_by(column, values) for column in self.columns],
            "words": " ".join(display(values[key]) for key in self._searched if values.get(key)),
            "marks": _marks(one),
            "humanAge": self._human_age(one),
            "sex": display(values.get(self.campaign.ruleset.npcs.sex or "")),
            "place": one.place or "",
            "house": one.home.house or "",
            "spouse": one.spouse,
            "problem": display(values.get("problem")),
        }

    def text(self, column: ViewColumn, values: Row) -> str:
        value = values[column.key]
        if value is None:
            return ""
        if column.key in self._years and isinstance(value, Number):
            return year_of(value, self.campaign.calendar)
        if column.key in (*AGES, FATE) and isinstance(value, Number):
            return display(value // 1)
        if type(value) is int and value >= 0 and column.format == "number":
            return str(value)  # as most cells are, and this is much quicker
        return shown(value, column.format)

    def _to_sort_by(self, column: ViewColumn, values: Row) -> float | None:
        value = values[column.key]
        if column.key == "category":
            return self._ranks.get(display(value))
        if type(value) is int:
            return value
        number = as_number(value)
        return None if number is None else float(number)

    def _human_age(self, one: PersonOnDate) -> float | None:
        """Give the age of a human at the same stage of life, or else their own."""
        if (lived := as_number(one.inputs["age"])) is None:
            return None
        if not (found := self.campaign.rules.human_years.of(one.inputs)):
            return float(lived)
        scale, ahead = found
        return max(round(scale.forward(float(lived) + ahead), 2), 0)


@lru_cache(maxsize=2)
def rows_of(held: Held, *, secrets: bool) -> Rows:
    """Give the same maker of rows to all the screens of one step."""
    return Rows(held.known(secrets=secrets))


class TodaysRows:
    """Remembers its last rows, since a change leaves nearly all of them as they were."""

    def __init__(self) -> None:
        self._shared: object = None  # what all rows rest on
        self._rows: dict[int, tuple[object, Json]] = {}  # each with what it alone rests on

    def of(self, rows: Rows) -> list[Json]:
        campaign = rows.campaign
        shared = campaign.rules, campaign.today, campaign.calendar, campaign.disasters, rows.columns
        old = self._rows if shared == self._shared else {}
        world, problems, new = campaign.on(campaign.today), rows.maker.kin_problems, {}
        for person in campaign.track("Listing", campaign.people):
            if world.is_only_forecast(id := person.id):
                continue
            events = campaign.history.of(id), campaign.rows_of(id)
            basis = person, events, world.titles.get(id), problems.get(id)
            is_same = id in old and old[id][0] == basis
            new[id] = old[id] if is_same else (basis, rows.row(world.person(id)))
        self._shared, self._rows = shared, new
        return [row for _, row in new.values()]


def _main_columns(columns: Columns) -> list[ViewColumn]:
    """Give the roster's columns: who someone is first, and then their figures."""
    by_key = {column.key: column for column in columns.all}
    ours = columns.kin_keys | columns.trait_keys
    main = [c.key for c in columns.all if c.main and c.key != "status" and not is_portrait(c.key)]
    born = main.index(BORN)
    first = [
        *("name", "age", "category", BODY_AGE),
        *main[:born],
        *(ours.get(name, name) for name in (TITLE, TRADE, PLACE, HOUSE)),
        *(BORN, DIED),
    ]
    return [by_key[key] for key in dict.fromkeys((*first, *main)) if key in by_key]


def _marks(one: PersonOnDate) -> list[str]:
    """Say what stands beside a name. Death is left to the row's emblem."""
    marks = [] if one.status in (ALIVE, DEAD) else [one.status]
    if one.person.is_kept_from_players:
        marks.append("Hidden")
    if one.person.seems:
        marks.append("Disguised")
    return marks
