"""The parts of a ruleset that are only for print: its rules in words, and its cards."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping

from pydantic import Field

from sheetgen.ruleset.document import KeyPath
from sheetgen.ruleset.spec import Flag, Label, Spec, Text

SETTING_IN_TEXT = re.compile(r"\{(\w+)\}")

# Where names are written, the names, what they may be, and that in words.
Mention = tuple[KeyPath, Iterable[str | None], Collection[str], str]


class RuleSpec(Spec):
    title: Label
    text: list[Text] = Field(description="Short paragraphs. {setting} shows a setting's value.")


class CardSpec(Spec):
    title: Label | None = None
    each: str | None = Field(
        default=None, description="One card per category, or per choice of an input."
    )
    timeline: Flag = False
    tables: list[str] = Field(
        default=[], description="Whole tables or, with `each`, that card's rows."
    )
    show: list[str] = Field(default=[], description="Values to show, worked out for each card.")
    odds: list[str] = Field(
        default=[], description="Rolled values whose range and average are shown."
    )
    rules: list[str] = Field(default=[], description="Names from the `rules` section.")


def mentions(
    rules: Mapping[str, RuleSpec],
    cards: Mapping[str, CardSpec],
    fields: Collection[str],
    choices: Collection[str],
    tables: Collection[str],
) -> Iterator[Mention]:
    for name, rule in rules.items():
        shown = SETTING_IN_TEXT.findall(" ".join(rule.text))
        yield ("rules", name, "text"), shown, fields, "a setting or value"
    for name, card in cards.items():
        path = ("cards", name)
        each = ["category", *choices]
        yield (*path, "each"), [card.each], each, "category or an input with one_of"
        yield (*path, "tables"), card.tables, tables, "a table"
        yield (*path, "show"), card.show, fields, "a value"
        yield (*path, "odds"), card.odds, fields, "a value"
        yield (*path, "rules"), card.rules, rules, "in the rules section"
