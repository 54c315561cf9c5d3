"""Write docs/games.md from the built-in rulesets, so that the page cannot drift from them."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from sheetgen.engine.evaluator import Engine
from sheetgen.language.fields import Field
from sheetgen.language.tree import BLANK, Kind
from sheetgen.language.values import display
from sheetgen.ruleset.inputs import describe_number
from sheetgen.ruleset.load import built_in, everyday_names, load_ruleset
from sheetgen.ruleset.model import Event, Ruleset

TARGET = Path(__file__).parent.parent / "docs" / "games.md"

INTRODUCTION = """\
# The built-in games

Give a game's name wherever a command takes a ruleset. Settings and inputs are what you may set
with `FIELD=VALUE`, and values are what comes out. A reading says how we settled something that
the source leaves open; [house rules](rulesets.md) can change any of them.

`python scripts/games.py` writes this page from the files in [rulesets/](../rulesets).
"""


def table(header: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    headings = list(header)
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def takes(ruleset: Ruleset, field: Field) -> str:
    if choices := ruleset.choices(field):
        return ", ".join(choices)
    if field.dice:
        return "a roll"
    return describe_number(field) if field.kind is Kind.NUMBER else str(field.kind)


def entry_rows(ruleset: Ruleset) -> Iterator[list[str]]:
    defaults = Engine(ruleset).values({})
    for field in ruleset.having("setting", "input"):
        note = " (setting)" if field.role == "setting" else " (secret)" if field.secret else ""
        default = display(defaults[field.name], field.format)
        if field.default != BLANK and ruleset.inputs_behind([field.default]):
            default = "follows other inputs"
        yield [f"`{field.name}`", field.label + note, takes(ruleset, field), default]


def event_row(event: Event) -> list[str]:
    given = ", ".join(f"`{name}`" for name in event.asks)
    when = (
        "by itself"
        if event.at or event.at_creation
        else f"applied, with {given}"
        if given
        else "applied"
    )
    return [f"`{event.name}`", when, event.help]


def section(ruleset: Ruleset) -> Iterator[str]:
    yield f"## {ruleset.name}"
    yield f"**{ruleset.title}.** {ruleset.about}"
    yield f"Categories: {', '.join(ruleset.categories)}."
    yield table(["Setting or input", "Label", "Takes", "Default"], entry_rows(ruleset))
    yield f"Values: {', '.join(f'`{field.name}`' for field in ruleset.having('value'))}."
    if ruleset.events:
        yield table(["Event", "Happens", "What it does"], map(event_row, ruleset.events.values()))
    yield "Readings:"
    yield "\n".join(f"- {reading}" for reading in ruleset.readings)
    yield "Sources:"
    links = ((f"[{s.name}]({s.url})" if s.url else s.name, s.credit) for s in ruleset.sources)
    yield "\n".join(f"- {link}. {credit}".rstrip() for link, credit in links)


def page_text() -> str:
    games = [load_ruleset(name) for name in built_in()]
    others = {game: ", ".join(f"`{n}`" for n in names) for game, names in everyday_names().items()}
    rows = ([f"[`{g.name}`](#{g.name})", g.title, others.get(g.name, "")] for g in games)
    overview = table(["Name", "Game", "Also answers to"], rows)
    blocks = [INTRODUCTION.rstrip(), overview, *(block for g in games for block in section(g))]
    return "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    TARGET.write_text(page_text(), encoding="utf-8")
