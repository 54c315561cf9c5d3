"""The chronicle, the census and family trees as Markdown, for a wiki or a chat."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from sheetgen.exports.text import as_markdown
from sheetgen.story.annals import Annals
from sheetgen.story.census import Resident, Settlement
from sheetgen.story.trees import Tree, TreeEntry


def write_story(path: Path, title: str, about: str, blocks: Iterable[str]) -> None:
    top = f"# {as_markdown(title)}", f"*{as_markdown(about)}*"
    path.write_text("\n\n".join((*top, *blocks)) + "\n", "utf-8", newline="\n")


def chronicle_blocks(annals: Annals) -> Iterator[str]:
    yield as_markdown(annals.opening)
    for section in annals.sections:
        yield f"## {as_markdown(f'{section.heading} {section.about}'.strip())}"
        for before, name, after in section.paragraphs:
            yield _spaced(before) + (f"**{as_markdown(name)}**" if name else "") + _spaced(after)
    if annals.closing:
        yield f"*{annals.closing}*"
    if annals.years:
        yield "## Year by year"
    for date, news, categories in annals.years:
        words = [f"**{as_markdown(date)}.**", *(as_markdown(n.subject + n.rest) for n in news)]
        yield " ".join([*words, f"*{as_markdown(categories)}*"] if categories else words)


def _spaced(text: str) -> str:
    """Escape a piece of a paragraph, and keep the spaces at its ends."""
    return " " * text.startswith(" ") + as_markdown(text.strip()) + " " * text.endswith(" ")


def census_blocks(places: Iterable[Settlement]) -> Iterator[str]:
    for place in places:
        if place.name:
            yield f"## {as_markdown(place.name)}"
            yield f"*{place.about}*"
        for household in place.households:
            if household.name:
                yield f"{'###' if place.name else '##'} {as_markdown(household.name)}"
            yield "\n".join(map(_resident_line, household.residents))


def _resident_line(one: Resident) -> str:
    age = "age unknown" if one.age == "?" else one.age
    line = f"- **{as_markdown(one.name)}**, {as_markdown(', '.join(filter(None, (age, one.who))))}"
    if one.look:
        line += f": *{as_markdown(one.look)}*"
    return f"{line} ({as_markdown(one.secrets)})" if one.secrets else line


def tree_blocks(trees: Iterable[Tree]) -> Iterator[str]:
    """Give each tree as a list, since Markdown cannot draw."""
    for tree in trees:
        yield f"## {tree.number}. {as_markdown(tree.heading)}"
        if tree.about:
            yield f"*{as_markdown(tree.about)}*"
        yield "\n".join(map(_tree_line, tree.entries))


def _tree_line(entry: TreeEntry) -> str:
    name = f"**{as_markdown(entry.name)}**" if entry.is_alive else as_markdown(entry.name)
    details = as_markdown(", ".join(filter(None, (entry.years, entry.notes))))
    start = "  " * entry.line.depth + ("- = " if entry.line.is_spouse else "- ")
    return start + name + (details and f" ({details})")
