"""The chronicle and family trees as Markdown, for a wiki or a chat."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from sheetgen.exports.text import as_markdown
from sheetgen.story.annals import Annals
from sheetgen.story.trees import Tree, TreeEntry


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
