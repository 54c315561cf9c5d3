"""Exact odds as tables that a virtual tabletop can roll on."""

import html
import json
import re
from collections.abc import Iterator
from itertools import accumulate, pairwise
from math import floor, lcm

from sheetgen.engine.odds import Odds
from sheetgen.language.values import Format, display, slug

MOST_SIDES = 1_000_000
FOUNDRY_VERSION = "12.331"  # Foundry refuses a file from a version later than its own

# What Markdown, Obsidian or Dice Roller would take for markup. Entities, unlike backslashes,
# also get past a reader that splits a row at every bar.
_MARKUP = re.compile(r"[\\`*_~=\[\]<>|&#$^%{}]")
# Foundry reads [[/r 1d6]] as a roll and @UUID[...] as a link, unless this parts the brackets.
_WORD_JOINER = "\u2060"


def foundry_text(text: str) -> str:
    """Give text as HTML in which Foundry finds no markup, roll or link."""
    escaped = html.escape(text, quote=False).replace("[", f"{_WORD_JOINER}[")
    return escaped.replace("\n", "<br>")


def foundry_table(title: str, odds: Odds, format: Format) -> str:
    """JSON that Foundry VTT 12 and later import as a RollTable."""
    rows = list(_rows(odds, format))
    results = []
    for low, high, text in rows:
        shown = foundry_text(text)
        results.append(
            {
                "type": "text",
                "text": shown,  # as version 12 calls it
                "description": shown,  # as version 13 and later call it
                "weight": high - low + 1,
                "range": [low, high],
            }
        )
    table = {
        "name": title,
        "formula": f"1d{rows[-1][1]}",
        "replacement": True,
        "displayRoll": True,
        "results": results,
        "_stats": {"coreVersion": FOUNDRY_VERSION},
    }
    return json.dumps(table, ensure_ascii=False, indent=2) + "\n"


def obsidian_table(title: str, odds: Odds, format: Format) -> str:
    """A Markdown table that Obsidian's Dice Roller looks its roll up in."""
    rows = list(_rows(odds, format))
    lines = [f"| dice: 1d{rows[-1][1]} | {_markdown(title)} |", "|---|---|"]
    lines += [
        f"| {low if low == high else f'{low}-{high}'} | {_markdown(text)} |"
        for low, high, text in rows
    ]
    block_id = slug(title).replace("_", "-") or "odds"
    return "\n".join([*lines, "", f"^{block_id}", ""])


def _markdown(text: str) -> str:
    return _MARKUP.sub(lambda mark: f"&#{ord(mark[0])};", " ".join(text.split()))


def _rows(odds: Odds, format: Format) -> Iterator[tuple[int, int, str]]:
    """Each outcome with the lowest and highest roll that gives it."""
    weights = _weights(odds)
    for outcome, weight, high in zip(odds.outcomes, weights, accumulate(weights), strict=True):
        yield high - weight + 1, high, display(outcome, format)


def _weights(odds: Odds) -> list[int]:
    chances = list(odds.outcomes.values())
    sides = lcm(*(chance.denominator for chance in chances))
    if sides <= MOST_SIDES:
        return [int(chance * sides) for chance in chances]
    # One side each, so that the rarest stays possible. Rounding the running total of the other
    # sides keeps each share within one side of its due and leaves none over.
    spare = MOST_SIDES - len(chances)
    ends = [0, *(floor(total * spare) for total in accumulate(chances))]
    return [1 + end - before for before, end in pairwise(ends)]
