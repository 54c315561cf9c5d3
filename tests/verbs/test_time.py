from collections import Counter
from dataclasses import replace
from fractions import Fraction
from math import exp

import pytest

from sheetgen.errors import SheetgenError
from sheetgen.story.chronicle import news_since
from sheetgen.verbs import advance, advance_to
from sheetgen.world.events import Note
from tests.campaigns import campaign_in, campaign_of, rows_holding, rows_of, village
from tests.workbook.rows.cells import shown

GAMES = ["fullplate", "yagura", "d20", "cphera", "aging-rolls", "entering-a-category"]


def state(campaign):
    return {row["id"]: row | {"change": None} for row in rows_of(campaign)}


def deaths(rows):
    return {row["id"]: (row["status"], row["age"]) for row in rows}


@pytest.fixture(scope="module", params=[(g, m) for g in GAMES for m in ("Village", None)], ids=str)
def start_and_end(request):
    """Give a village, and the same 70 years later."""
    game, mortality = request.param
    start = village(game, 60, mortality=mortality)
    return start, advance(start, 70)


def test_several_skips_equal_one(start_and_end):
    start, once = start_and_end
    in_steps, lines = start, []
    for years in (10, Fraction(1, 12), Fraction(119, 12), 0, 50):
        before, in_steps = in_steps, advance(in_steps, years)
        lines += news_since(before, in_steps)
    assert lines == news_since(start, once) != []
    assert state(once) == state(in_steps)


def test_typing_a_later_year_agrees_with_advance(start_and_end):
    start, advanced = start_and_end
    rows = rows_holding(start)
    rows.year = 1070
    assert deaths(shown(rows)) == deaths(rows_of(advanced))
    typed = campaign_in(rows)
    assert news_since(start, typed) == news_since(start, advanced)
    assert state(typed) == state(advanced)


def test_other_rows_have_no_say():
    whole = village("fullplate", 60)
    rows = rows_holding(whole)
    rows.characters = rows.characters[::-2]
    part = state(advance(campaign_in(rows), 60))
    assert len(part) == 30 and part.items() <= state(advance(whole, 60)).items()


def test_the_chronicle_tells_who_changed_how_and_who_died_of_what():
    start = campaign_of("d20", {"name": "Ada", "born": 950, "str": 12, "max_age_roll": 2})
    end = advance(start, 30)
    lines = news_since(start, end)
    assert [(line.year, line.name, line.what) for line in lines] == [
        (1003, "Ada", "Becomes Old, aged 53"),
        (1020, "Ada", "Becomes Venerable, aged 70"),
        (1023, "Ada", "Dies of old age, aged 73"),
    ]
    assert lines[0].before == "Str 11, Dex 9, Con 9, Int 11, Wis 11, Cha 11"
    assert lines[0].after == "Str 9, Dex 7, Con 7, Int 12, Wis 12, Cha 12"
    assert (rows_of(end)[0]["died"], end.compared_with) == (1023, 1000)


@pytest.mark.parametrize("game", ["fullplate", "yagura", "d20"])
def test_the_spared_live_on(game):
    campaign = campaign_of(game, {"born": 980, "spared": True, "mortality": "Harsh"})
    assert deaths(rows_of(advance(campaign, 500))) == {1: ("Alive", 520)}


def test_a_typed_row_is_rolled_so_that_they_live():
    campaign = campaign_of("d20", {"aged": 105}, {"aged": 200})
    old, impossible = rows_of(campaign)
    assert (old["status"], old["spared"]) == ("Alive", False) and old["max_age_roll"] >= 35
    assert (impossible["status"], impossible["spared"]) == ("Alive", False)
    assert deaths(rows_of(advance(campaign, 1)))[2] == ("Dead", 201)


def test_turning_the_year_back_runs_no_event_twice():
    start = village("yagura", 60, mortality=None)
    rows = rows_holding(advance(start, 60))
    rows.year = 1030
    assert state(advance(campaign_in(rows), 50)) == state(advance(start, 80))


def test_a_roll_that_an_edit_made_impossible_is_made_again():
    campaign = advance(campaign_of("d20", {"born": 970, "race": "Human", "max_age_roll": 200}), 100)
    (note,) = campaign.history.every(Note)
    assert note.words == "Maximum age roll is made again, since its dice cannot give 200"
    assert deaths(rows_of(campaign)) == {1: ("Dead", 70 + int(note.after) + 1)}


def test_time_does_not_run_backwards():
    with pytest.raises(SheetgenError, match="earlier Campaign year"):
        advance(campaign_of("d20"), -1)
    with pytest.raises(SheetgenError, match="That date has passed"):
        advance_to(campaign_of("d20"), 999)


def test_time_leaves_the_old_campaign_as_it_was():
    start = village("yagura", 10)
    before = rows_of(start)
    assert rows_of(advance(start, 60)) != before
    assert rows_of(replace(start)) == before


def exact_odds(chance_to_fail, fatal, saves):
    """For each save, the chance that it is the fatal failure."""
    alive, odds = [1.0] + [0.0] * (fatal - 1), {}
    for save in range(1, saves + 1):
        fail = chance_to_fail(save)
        odds[save] = alive[-1] * fail
        alive = [
            now * (1 - fail) + fewer * fail for now, fewer in zip(alive, [0, *alive], strict=False)
        ]
    return odds


def assert_matches(found, odds):
    count, times = len(found), Counter(found)
    for outcome in {*found, *odds}:
        chance = odds.get(outcome, 0)
        spread = (count * chance * (1 - chance)) ** 0.5
        assert abs(times[outcome] - count * chance) <= 4 * spread + (chance > 0), outcome


def death_ages(game, inputs, count=1500):
    rows = rows_of(advance(campaign_of(game, *[inputs] * count), 130))
    return [row["died"] - inputs["born"] for row in rows]


def test_fullplate_deaths_match_the_exact_odds():
    # In month n, d20 - n must reach 14, so it fails on 13 + n faces. Four failures kill.
    odds = exact_odds(lambda month: min(13 + month, 20) / 20, fatal=4, saves=12)
    ages = death_ages("fullplate", {"born": 901, "max_age_roll": 30})
    assert_matches([(age - 100) * 12 for age in ages], odds)


def test_yagura_deaths_match_the_exact_odds():
    # Con 14 gives +2 and Fragile -2. Two failures bring the illness, which kills a year later.
    odds = exact_odds(lambda year: (10 + 4 // year - 1) / 20, fatal=2, saves=60)
    ages = death_ages(
        "yagura", {"born": 931, "con": 14, "starting_roll": 1, "height_roll": 2, "weight_roll": 2}
    )
    assert_matches([age - 70 - 1 for age in ages], odds)


def test_ordinary_deaths_match_the_hazard():
    def survival(age):
        infancy = 0.29731 / 0.8128 * (1 - exp(-0.8128 * age))
        return exp(-infancy - 0.0076764 * age - 0.00018881 / 0.084127 * (exp(0.084127 * age) - 1))

    campaign = campaign_of("srd5", *[{"born": 1000, "mortality": "Village"}] * 3000)
    decades = [-(-row["fate"] // 10) for row in rows_of(campaign)]
    assert_matches(decades, {n: survival(10 * n - 10) - survival(10 * n) for n in range(1, 13)})
