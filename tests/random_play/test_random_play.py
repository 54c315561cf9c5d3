"""Whatever a GM types and runs, in any order, the workbook and the commands agree."""

import pytest

from sheetgen import verbs, workbook
from sheetgen.workbook.cells import held
from sheetgen.workbook.verify import recalculated
from tests.campaigns import editing, roster_table
from tests.random_play import promises
from tests.random_play.games import ALIKE, GAMES, rules_for
from tests.random_play.gm import RandomGm

TURNS = 6
KINDS = {
    "plain": {"is_dated": False, "has_households": False},
    "dated": {"is_dated": True, "has_households": False},
    "households": {"is_dated": False, "has_households": True},
    "dated households": {"is_dated": True, "has_households": True},
}


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("game", GAMES)
def test_every_promise_holds_after_every_command(game, kind):
    seed = GAMES.index(game) * len(KINDS) + list(KINDS).index(kind)
    RandomGm(rules_for(game), seed, **KINDS[kind]).play(TURNS)


@pytest.mark.parametrize("kind", ["dated", "households"])
@pytest.mark.parametrize("game", ALIKE)
def test_every_promise_holds_in_the_games_that_are_like_those(game, kind):
    RandomGm(rules_for(game), 1, **KINDS[kind]).play(TURNS)


@pytest.mark.parametrize("seed", range(6, 12))
def test_every_promise_holds_among_places_and_nobles(seed):
    rules = rules_for(["d20", "fullplate", "srd5"][seed % 3])
    RandomGm(rules, seed, is_dated=seed > 9, has_households=True, has_places=True).play(10)


@pytest.mark.usefixtures("few_spare_rows")
@pytest.mark.parametrize(
    ("game", "kind", "program"),
    [
        ("d20", "dated households", "ironcalc"),
        ("two-killers", "plain", "ironcalc"),
        ("joyous-heroes", "households", "ironcalc"),
        ("yagura", "dated households", "libreoffice"),
    ],
)
def test_a_year_typed_after_random_play_is_recalculated_as_advance_gives_it(
    tmp_path, game, kind, program
):
    campaign = RandomGm(rules_for(game), 100, **KINDS[kind]).play(12)
    path = tmp_path / "played.xlsx"
    workbook.save(campaign, path)
    promises.are_the_same(campaign, workbook.load(path).campaign)
    with editing(path) as editor:
        editor.named("campaign_year").value += 24
    with recalculated(path, program) as sheets:
        shown = {row["ID"]: row for row in roster_table(sheets("Roster"))}
    expected = promises.table(verbs.advance(campaign, 24))
    assert expected != promises.table(campaign)
    for id, row in expected.items():
        for label in ("Status", "Category", "Title"):
            assert (shown[id][label] or None) == held(row[label.lower()]), (id, label)
        if row["age"] is not None:
            assert shown[id]["Age"] // 1 == row["age"] // 1, id
