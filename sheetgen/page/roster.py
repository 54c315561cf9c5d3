"""A whole campaign for the screen. With its secrets covered, it is the players' view."""

from sheetgen.calendar.date_text import day_of, year_of
from sheetgen.language.values import Number, as_number, display
from sheetgen.page.book import Json, Request
from sheetgen.page.forms import event_form, field_form, game_form
from sheetgen.page.person_form import form_fields
from sheetgen.printing.figures import shown
from sheetgen.printing.stages import stages_of
from sheetgen.story.birthdays import coming_birthdays
from sheetgen.story.chronicle import chronicle_lines
from sheetgen.world.campaign import Campaign
from sheetgen.world.columns import ViewColumn, short_label
from sheetgen.world.on_a_date import DEAD, PersonOnDate
from sheetgen.world.person_fields import AGED, BORN, DIED, FATE
from sheetgen.world.reigns import holder_in
from sheetgen.world.view import Row, View

_ON_A_PHONE = ("name", "age", "category")  # which has room for no more
_BIRTHDAYS = 5
_YEARS, _AGES = (BORN, DIED), ("age", FATE)


def overview(request: Request, secrets: bool) -> Json:
    opened = request.opened()
    known = opened.shown(secrets=secrets)
    campaign, view, true_view = known.campaign, known.view, opened.for_gm.view
    ruleset, stages = campaign.ruleset, stages_of(campaign.rules.engine)
    columns = main_columns(view)
    secret = {column.key for column in true_view.columns if column.secret} - {AGED}

    def row_of(row: Row, one: PersonOnDate) -> Json:
        category, numbers = display(row["category"]), (as_number(row[c.key]) for c in columns)
        return {
            "id": one.id,
            "name": one.name,
            "status": display(row["status"]),
            "category": category,
            "stage": "candle" if row["status"] == DEAD else stages.get(category, "hourglass"),
            "cells": [cell_text(view, column, row) for column in columns],
            "numbers": [None if number is None else float(number) for number in numbers],
            "humanAge": _human_age(campaign, one),
            "sex": display(row.get(ruleset.npcs.sex or "")),
            "problem": display(row.get("problem")),
        }

    return {
        "game": game_form(ruleset),
        "year": year_of(campaign.today, campaign.calendar),
        "date": day_of(campaign.today, campaign.calendar) if campaign.calendar else "",
        "hasKin": campaign.has_kin,
        "hasHouseholds": campaign.village is not None,
        "titles": campaign.titles,
        "vacantTitles": [
            title
            for title, reigns in campaign.reigns.items()
            if holder_in(reigns, campaign.today) is None
        ],
        "birthdays": _birthdays(campaign),
        "columns": [
            {
                "label": short_label(column.label),
                "numeric": not any(isinstance(row[column.key], str | bool) for row in view.rows),
            }
            for column in columns
        ],
        "rows": list(map(row_of, view.rows, view.people)),
        "stages": stages,
        "hasProblems": any(row["problem"] for row in true_view.rows),
        "ownColumns": campaign.own_columns,
        "inputs": [
            field_form(campaign.rules.for_people.ruleset, field) | {"secret": field.name in secret}
            for field in form_fields(opened.campaign)
        ],
        "events": [event_form(ruleset, e) for e in ruleset.events.values() if e.at is None],
        "chronicle": list(map(known.line, chronicle_lines(campaign))),
    }


def main_columns(view: View) -> list[ViewColumn]:
    """Status is left to the row's emblem, and the year of death tells more."""
    columns = [c for c in view.columns if c.main and c.key != "status"]
    born = next(at for at, column in enumerate(columns) if column.key == BORN)
    columns[born + 1 : born + 1] = [c for c in view.columns if c.key == DIED and not c.main]
    columns.sort(key=lambda column: column.key not in _ON_A_PHONE)
    return [c for c in columns if c.key == "name" or any(r[c.key] is not None for r in view.rows)]


def cell_text(view: View, column: ViewColumn, row: Row) -> str:
    value = row[column.key]
    if column.key in (*_YEARS, *view.kin_years) and isinstance(value, Number):
        return year_of(value, view.calendar)
    if column.key in _AGES and isinstance(value, Number):
        return display(value // 1)
    return shown(value, column.format)


def _human_age(campaign: Campaign, one: PersonOnDate) -> float | None:
    """Give the age of a human at the same stage of life, or else their own."""
    if one.age is None:
        return None
    if not (found := campaign.rules.human_years.of(one.inputs)):
        return float(one.age)
    scale, ahead = found
    return max(round(scale.forward(float(one.age) + ahead), 1), 0)


def _birthdays(campaign: Campaign) -> list[Json]:
    if not campaign.calendar:
        return []
    return [
        {"name": one.name, "date": one.written, "age": one.age, "change": one.change}
        for one in coming_birthdays(campaign)[:_BIRTHDAYS]
    ]
