import math
import operator
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from sheetgen.engine.evaluator import Engine
from tests.ruleset.drafts import draft, faults, load_shipped, values

HALF = Fraction(1, 2)
ON_TWO_NUMBERS = {
    "({} + {})": operator.add,
    "({} - {})": operator.sub,
    "({} * {})": operator.mul,
    "({} / {})": lambda a, b: Fraction(a) / b if b else None,
    "({} // {})": lambda a, b: a // b if b else None,
    "({} % {})": lambda a, b: a % b if b else None,
    "min({}, {})": min,
    "max({}, {})": max,
}
ON_ONE_NUMBER = {
    "(-{})": operator.neg,
    "({} ** 2)": lambda a: a * a,
    "abs({})": abs,
    "floor({})": math.floor,
    "ceil({})": math.ceil,
    "trunc({})": math.trunc,
    "round({})": lambda a: math.floor(a + HALF),
    'round_by({}, "Up")': math.ceil,
    'round_by({}, "Down")': math.floor,
    'round_by({}, "Nearest")': lambda a: math.floor(a + HALF),
}
COMPARING = {
    "({} < {})": operator.lt,
    "({} <= {})": operator.le,
    "({} > {})": operator.gt,
    "({} >= {})": operator.ge,
    "({} = {})": operator.eq,
    "({} <> {})": operator.ne,
}


def blank_if_any_is(function):
    return lambda *args: None if any(arg is None for arg in args) else function(*args)


def rules(table, *kinds):
    return [(text, blank_if_any_is(function), kinds) for text, function in table.items()]


N, B = "number", "yes/no"
RULES = {
    N: [
        *rules(ON_TWO_NUMBERS, N, N),
        *rules(ON_ONE_NUMBER, N),
        ("({} if {} else {})", lambda a, test, b: {True: a, False: b, None: None}[test], (N, B, N)),
        ("first({}, {})", lambda a, b: b if a is None else a, (N, N)),
        ("sum({}, {})", lambda a, b: (a or 0) + (b or 0), (N, N)),
        ("count({}, {})", lambda a, test: (a is not None) + (test is True), (N, B)),
    ],
    B: [
        *rules(COMPARING, N, N),
        *rules({"(not {})": operator.not_}, B),
        ("({} and {})", lambda a, b: a and b, (B, B)),
        ("({} or {})", lambda a, b: b if a is False else a, (B, B)),
        ("blank({})", lambda a: a is None, (N,)),
    ],
}
LEAVES = {N: ["x", "y", "1", "3", "0.7"], B: ["flag"]}


def expression(random, kind, depth):
    """Its text, and a plain function from the inputs to what it should give."""
    if not depth:
        leaf = random.choice(LEAVES[kind])
        return leaf, lambda inputs: inputs[leaf] if leaf.isalpha() else Fraction(leaf)
    pattern, function, kinds = random.choice(RULES[kind])
    texts, parts = zip(
        *(expression(random, k, random.randrange(depth)) for k in kinds), strict=True
    )
    return pattern.format(*texts), lambda inputs: function(*(part(inputs) for part in parts))


@pytest.mark.parametrize("seed", range(2))
def test_expressions_agree_with_a_plain_evaluator(seed):
    random = Random(seed)
    cases = {f"v{n}": expression(random, random.choice([N, N, B]), 3) for n in range(200)}
    written = "".join(f"  {name}: '{text}'\n" for name, (text, _) in cases.items())
    inputs = "inputs: {x: {}, y: {}, flag: {type: yes/no, default: blank}}"
    engine = Engine(draft(f"{inputs}\nvalues:\n{written}"))
    numbers = [None, 0, 90, -7, Fraction(-5, 2), Fraction(1, 3)]
    for x, y, flag in product(numbers, numbers, [None, True, False]):
        given = {"x": x, "y": y, "flag": flag}
        found = engine.values(given)
        for name, (text, plainly) in cases.items():
            assert found[name] == plainly(given), (text, given)


WORLD = """
tables:
  kin:
    columns: {size: {}, gift: {empty: 0}, dice: {}}
    rows: {Folk: [5, ~, 2d6+1], Imp: [~, 2, 3]}
  bands: {columns: [word], rows: {0: low, 10: high}}
inputs:
  x: {}
  kind: {one_of: kin}
"""


@pytest.mark.parametrize(
    ("text", "inputs", "result"),
    [
        ("floor(90 * 0.7)", {}, 63),
        ("-2 ** 2", {}, -4),
        ("1 < x <= 3", {"x": 3}, True),
        ('kind in ("imp", "Folk")', {}, True),
        ("x not in (1, 2)", {"x": 2}, False),
        ("kin[kind].size", {"kind": " imp "}, None),
        ("kin[kind].gift", {}, 0),
        ("kin[kind].gift", {"kind": "Ogre"}, None),
        ("bands[x].word", {"x": Fraction(99, 10)}, "low"),
        ("bands[x].word", {"x": 10}, "high"),
        ("bands[x].word", {"x": -1}, None),
        ('"Size " + x', {"x": Fraction(2, 3)}, "Size 0.67"),
        ('"Size " + x', {}, None),
        ('join(", ", kind, x, 1 > 0)', {}, "Folk, Yes"),
        ("signed(x)", {"x": 2}, "+2"),
        ("kin[kind].dice", {}, "2d6+1"),
        ("kin[kind].dice", {"kind": "Imp"}, "3"),
        ("x + kin[kind].dice", {"x": -3}, "2d6-2"),
        ("more_dice(kin[kind].dice, x)", {"x": -5}, "1d6+1"),
        ("dice(x, 8)", {}, None),
        ("lowest(kin[kind].dice)", {}, 3),
        ("highest(keep_lowest(4d6, 3))", {}, 18),
        ("category_at(x)", {"x": 60}, "Old"),
        ("rank(category)", {"age": 20}, 2),
        ("start_of(rank(category) + 1)", {"age": 20}, 60),
    ],
)
def test_an_expression_gives_what_the_manual_says(text, inputs, result):
    assert values(draft(f"{WORLD}values: {{a: '{text}'}}"), **inputs)["a"] == result


def test_so_far_adds_the_categories_lived_but_not_a_skipped_one():
    ruleset = draft("""
        tables: {t: {columns: [c], rows: {B: 1, C: 10, D: ~, E: 100}}}
        inputs: {skips: no}
        categories: {A: 0, B: 1, C: blank if skips else 2, D: 3, E: 4}
        values: {a: "so_far(t[category].c)"}
        """)
    ages = [None, 0, 1, 2, 3, 4]
    assert [values(ruleset, age=age)["a"] for age in ages] == [None, 0, 1, 11, 11, 111]
    assert [values(ruleset, age=age, skips=True)["a"] for age in ages] == [None, 0, 1, 1, 1, 101]


def test_a_category_starts_at_its_age_and_the_later_of_two_wins():
    ruleset = draft("categories: {A: 0, B: 10, C: 10, D: blank, E: 30}")
    shown = operator.itemgetter("category", "next_category", "next_at")
    assert shown(values(ruleset, age=Fraction(119, 12))) == ("A", "C", 10)
    assert shown(values(ruleset, age=10)) == ("C", "E", 30)
    assert shown(values(ruleset, age=30)) == ("E", None, None)


@pytest.mark.parametrize("age", [None, "", "old", -1])
@pytest.mark.parametrize("game", ["cphera", "d20", "fullplate", "pathfinder", "srd5"])
def test_an_unknown_age_never_gives_a_babys_scores(game, age):
    found = values(load_shipped(game), age=age)
    assert (found["category"], found["str_now"], found["next_at"]) == (None, None, None)


@pytest.mark.parametrize(
    ("entry", "value", "problem"),
    [
        (None, 10, None),
        ("  ", 10, None),
        (0, 0, None),
        *(
            (bad, None, "Luck must be a whole number from 0 to 20.")
            for bad in (21, HALF, "x", True)
        ),
    ],
)
def test_blank_takes_the_default_but_an_invalid_entry_does_not(entry, value, problem):
    ruleset = draft("inputs: {luck: {type: whole, default: 10, min: 0, max: 20}}")
    found = values(ruleset, luck=entry)
    assert (found["luck"], found["problem"]) == (value, problem)


def test_a_missing_roll_says_which_dice_to_roll_and_is_no_error():
    engine = Engine(draft("inputs: {life: {roll: 2d6}, gift: {roll: d4, optional: yes}}"))
    assert engine.checked_values({})["problem"] == "Roll 2d6 for Life."
    assert engine.checked_values({"life": 12})["problem"] is None
    assert faults(engine.checked_values, {"life": 13}) == ["Life must be possible on 2d6."]


def test_a_value_named_like_an_inputs_dice_does_not_disturb_them():
    ruleset = draft("""
        inputs: {n: 2, life: {roll: "dice(n + 1, 6)"}}
        values: {life_dice: "dice(n + 5, 6)"}
        """)
    found = values(ruleset)
    assert (found["problem"], found["life_dice"]) == ("Roll 3d6 for Life.", "7d6")


def test_a_setting_belongs_to_the_campaign_and_not_to_a_character():
    engine = Engine(draft("settings: {pace: 1}\nvalues: {a: age * pace}"), {"pace": 2})
    assert engine.values({"age": 5, "pace": 9})["a"] == 10


def test_given_tells_an_entry_from_its_default():
    ruleset = draft("inputs: {luck: 3}\nvalues: {typed: given(luck)}")
    assert [values(ruleset, luck=luck)["typed"] for luck in (3, None, "?")] == [True, False, False]
