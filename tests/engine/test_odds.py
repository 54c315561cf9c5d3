from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import pytest

from sheetgen.engine.evaluator import Engine
from sheetgen.engine.odds import odds_of
from tests.ruleset.drafts import draft, faults, load_shipped


def counted(sides, result):
    """The chance of each result, from every way that dice with these sides can fall."""
    ways = Counter(result(*faces) for faces in product(*(range(1, n + 1) for n in sides)))
    return {outcome: Fraction(n, ways.total()) for outcome, n in sorted(ways.items())}


def engine_of(name):
    return Engine(load_shipped(name))


def again(first, second):
    return second if first <= 5 else first


@pytest.mark.parametrize(
    ("game", "field", "inputs", "sides", "result"),
    [
        ("fullplate", "max_age", {}, [20] * 3, lambda *faces: 70 + sum(faces)),
        (
            "fullplate",
            "max_age",
            {"race": "Orc", "pace": "Rapid"},
            [10] * 2,
            lambda *faces: Fraction(3, 4) * (60 + sum(faces)),
        ),
        ("d20", "starting_age", {"class": "Wizard"}, [6] * 2, lambda a, b: 15 + a + b),
        ("d20", "weight", {}, [10, 10, 4, 4], lambda a, b, c, d: 120 + (a + b) * (c + d)),
        ("d20", "weight", {"height_roll": 7}, [4, 4], lambda c, d: 120 + 7 * (c + d)),
        ("d20", "str_now", {"age": 70}, [6] * 3, lambda *faces: max(1, sum(faces) - 6)),
        ("special-dice", "might", {}, [6] * 4, lambda *faces: sum(faces) - min(faces)),
        (
            "special-dice",
            "dies_at",
            {"fortune": "Cursed"},
            [20] * 3,
            lambda *faces: 60 + sum(faces) - max(faces),
        ),
        (
            "special-dice",
            "dies_at",
            {"fortune": "Blessed"},
            [20] * 4,
            lambda a, b, c, d: 60 + again(a, b) + again(c, d),
        ),
    ],
)
def test_odds_equal_a_count_of_every_way(game, field, inputs, sides, result):
    odds, expected = odds_of(engine_of(game), field, inputs), counted(sides, result)
    assert list(odds.outcomes.items()) == list(expected.items())
    assert odds.mean == sum(outcome * chance for outcome, chance in expected.items())


@pytest.mark.parametrize(
    ("formula", "result"),
    [
        ("a + a + b", lambda a, b, c: 2 * a + b),
        ("a * b + b + sum(c)", lambda a, b, c: a * b + b + (c if a == 1 else 0)),
        ("b + first(c, 9) + a", lambda a, b, c: b + (c if a == 1 else 9) + a),
        ("a > b", lambda a, b, c: a > b),
        ("category_at(10 * b)", lambda a, b, c: "Young" if b < 2 else "Adult" if b < 6 else "Old"),
    ],
)
def test_rolls_that_are_shared_or_depend_on_one_another_are_counted_rightly(formula, result):
    rolls = "inputs: {a: {roll: d4}, b: {roll: d6}, c: {roll: d8 if a == 1 else blank}}"
    engine = Engine(draft(f"{rolls}\nvalues: {{v: '{formula}'}}"))
    assert odds_of(engine, "v", {}).outcomes == counted([4, 6, 8], result)


def test_optional_rolls_count_only_when_taken():
    engine = engine_of("joyous-heroes")
    assert odds_of(engine, "trait_years", {}).outcomes == {0: 1}
    taken = odds_of(engine, "trait_years", {}, taken=["learned", "wealthy"])
    assert taken.outcomes == counted([6, 6, 6], lambda a, b, c: a + b + c + 6)


@pytest.mark.parametrize(
    ("field", "base", "per_die"),
    [
        ("starting_age", 15, lambda a, b: a + (b if b <= 2 else 0) if a <= 2 else 0),
        ("bonus_talents", 0, lambda a, b: 1 + (b == 6) if a <= 2 else int(a == 6)),
    ],
)
def test_five_dice_with_their_re_rolls_have_exact_odds(field, base, per_die):
    expected = Counter()
    for falls in product(counted([6, 6], per_die).items(), repeat=5):
        amounts, chances = zip(*falls, strict=True)
        expected[base + sum(amounts)] += prod(chances)
    assert odds_of(engine_of("joyous-heroes"), field, {}).outcomes == expected


def test_the_largest_built_in_roll_is_covered():
    odds = odds_of(engine_of("fullplate"), "max_age", {"lifespan": "Eternal"})
    assert (odds.mean, odds.outcomes[3000]) == (2505, Fraction(1, 100**10))


def test_text_has_no_mean():
    assert odds_of(engine_of("d20"), "category", {"age": 1}).mean is None


def test_a_blank_value_says_what_to_give():
    assert "class=VALUE" in faults(odds_of, engine_of("d20"), "starting_age", {})[0]
