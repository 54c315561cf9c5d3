"""The chronicle and family trees as Markdown, for a wiki or a chat."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from sheetgen.exports.text import as_markdown
from sheetgen.story.annals import Annals
from sheetgen.story.trees import Tree


def write_story(path: Path, title: str, about: str, blocks: Iterable[str]) -> None:
    top = f"# {as_markdown(title)}", f"*{as_markdown(about)}*"
    path.write_text("\n\n".join((*top, *blocks)) + "\n", "utf-8", newline="\n")


def chronicle_blocks(annals: Annals) -> Iterator[str]:
    yield as_markdown(annals.opening)
    for chapter in annals.chapters:
        yield from [f"## {as_markdown(chapter.heading)}"] if chapter.heading else []
        for year, news in chapter.years:
            yield f"**{as_markdown(year)}.** " + " ".join(
                as_markdown(n.subject + n.rest) for n in news
            )
        yield from [f"*{chapter.untold}*"] if chapter.untold else []
    if annals.today:
        yield "## Today"
        yield "\n".join(f"- {as_markdown(line)}" for line in annals.today)


def tree_blocks(trees: Iterable[Tree]) -> Iterator[str]:
    """One list for each chart, since Markdown has no pages."""
    lists: list[tuple[Tree, list[str]]] = []
    for tree in trees:
        lists += [] if tree.is_continued else [(tree, [])]
        for entry in tree.entries:
            name = f"**{as_markdown(entry.name)}**" if entry.is_alive else as_markdown(entry.name)
            details = as_markdown(", ".join(filter(None, (entry.years, entry.notes))))
            start = "  " * entry.line.depth + ("- = " if entry.line.is_spouse else "- ")
            lists[-1][1].append(start + name + (details and f" ({details})"))
    for tree, lines in lists:
        yield f"## {tree.number}. {as_markdown(tree.heading)}"
        yield from [f"*{as_markdown(tree.about)}*"] if tree.about else []
        yield "\n".join(lines)
