import html
import json
import re
from fractions import Fraction

import pytest

from sheetgen.engine.evaluator import Engine
from sheetgen.engine.odds import Odds, odds_of
from sheetgen.exports.roll_tables import foundry_table, obsidian_table
from tests.ruleset.drafts import load_shipped

HEIGHTS = Odds({60: Fraction(1, 500), 61: Fraction(1, 4), 72: Fraction(187, 250)})


def test_a_foundry_table_has_the_exact_odds():
    assert json.loads(foundry_table("Height", HEIGHTS, "length")) == {
        "name": "Height",
        "formula": "1d500",
        "replacement": True,
        "displayRoll": True,
        "results": [
            {"type": "text", "text": text, "description": text, "weight": weight, "range": rolls}
            for text, weight, rolls in [
                ("5'", 1, [1, 1]),
                ("5'1\"", 125, [2, 126]),
                ("6'", 374, [127, 500]),
            ]
        ],
        "_stats": {"coreVersion": "12.331"},
    }


def test_an_obsidian_table_has_dice_ranges_and_a_block_id():
    assert obsidian_table("Adult height", HEIGHTS, "number").splitlines() == [
        "| dice: 1d500 | Adult height |",
        "|---|---|",
        "| 1 | 60 |",
        "| 2-126 | 61 |",
        "| 127-500 | 72 |",
        "",
        "^adult-height",
    ]


def test_odds_too_fine_for_a_million_sides_leave_no_gap_and_no_empty_weight():
    odds = odds_of(Engine(load_shipped("fullplate")), "max_age", {"race": "Elf"})
    table = json.loads(foundry_table("Maximum age", odds, "number"))
    assert table["formula"] == "1d1000000"
    end = 0
    for result, (age, chance) in zip(table["results"], odds.outcomes.items(), strict=True):
        assert result["text"] == str(age) and result["weight"] >= 1
        assert result["range"] == [end + 1, end + result["weight"]]
        assert result["weight"] == pytest.approx(chance * 1_000_000, abs=2, rel=0.001)
        end += result["weight"]
    assert end == 1_000_000


@pytest.mark.parametrize("key", ["text", "description"])
def test_a_rulesets_text_stays_text(key):
    text = "<b>a|b</b> & [[/r 1d6]] `dice: 1d4` *c*"
    odds = Odds({text: Fraction(1)})
    shown = json.loads(foundry_table(text, odds, "number"))["results"][0][key]
    assert not re.search(r"<|\[\[", shown)
    assert html.unescape(shown).replace("\N{WORD JOINER}", "") == text
    header, _, row, *_ = obsidian_table(text, odds, "number").splitlines()
    for line in (header, row):
        _, _, cell, _ = line.split("|")
        assert not re.search(r"[<\[`*]", cell) and html.unescape(cell).strip() == text
