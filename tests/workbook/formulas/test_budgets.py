"""A row's formulas stay few, and short enough for a GM to follow."""

import pytest

from sheetgen.workbook.roster.column_order import arranged
from sheetgen.workbook.state import BookState
from tests.calendar.invented import vale
from tests.campaigns import typed_rows

CHARACTERS = {
    "d20": 10_600,
    "fullplate": 16_700,
    "cphera": 13_000,
    "joyous-heroes": 13_100,
    "yagura": 15_400,
    "pathfinder": 10_500,
    "brp": 10_400,
    "cepheus": 11_200,
    "pathfinder2": 6_400,
    "starfinder": 7_500,
    "srd5": 7_400,
}


def formulas_of(game, calendar=None):
    rows = typed_rows(game, calendar=calendar)
    rows.refresh_odds()
    state = BookState(rows)
    layout, _ = arranged(state)
    row = layout.first_row
    formulas = {key: state.plan.formula(key, layout.letter, row) for key in state.plan.computed}
    return {key: f"={formula}" for key, formula in formulas.items()}


@pytest.mark.parametrize("game", CHARACTERS)
def test_a_row_is_within_its_budget(game):
    assert sum(map(len, formulas_of(game).values())) <= CHARACTERS[game]


def test_a_calendar_is_within_its_budget():
    formulas = formulas_of("d20", vale())
    assert len(formulas) <= 139 and sum(map(len, formulas.values())) <= 20_000


def test_d20_has_few_formulas_and_its_results_can_be_read():
    formulas = formulas_of("d20")
    assert len(formulas) <= 93
    assert "INDEX(rule_categories," in formulas["is:category"] and len(formulas["is:category"]) < 60
    assert "INDEX(effects_str," in formulas["is:str_now"] and len(formulas["is:str_now"]) < 80
