"""Every command, ruleset and program in the docs runs, and every link leads somewhere."""

import re
import shlex
import shutil

import pytest

from tests.campaigns import run
from tests.ruleset.drafts import ROOT

pytestmark = pytest.mark.usefixtures("few_spare_rows")

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r'^```(\w*)(?: title="([^"]+)")?\n(.*?)^```', re.MULTILINE | re.DOTALL)
WITH_EXAMPLES = [page for page in PAGES if re.search(r"```(console|python|yaml)", page.read_text())]
RELEASED = sorted((ROOT / "tests" / "fixtures").glob("docs-*/*.md"))


def blocks_of(page):
    return BLOCK.findall(page.read_text("utf-8"))


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
def test_a_pages_examples_run_in_order(page, here):
    run_blocks(blocks_of(page), ROOT / "docs" / "examples", here)


def released_blocks(page):
    """Up to the last that today's pages lack, since a block may need the files of earlier ones."""
    blocks, today = blocks_of(page), {block for page in PAGES for block in blocks_of(page)}
    while blocks and blocks[-1] in today:
        blocks.pop()
    return blocks


@pytest.mark.parametrize(
    "page", [*filter(released_blocks, RELEASED)], ids=lambda page: f"{page.parent.name}/{page.name}"
)
def test_the_examples_of_every_release_still_run(page, here):
    rulesets = page.parent.with_name(page.parent.name.replace("docs", "rulesets"))
    run_blocks(released_blocks(page), rulesets, here)


def run_blocks(blocks, examples, here):
    shutil.copytree(examples, here / "examples")
    for language, title, text in blocks:
        assert title or language != "yaml"
        if title:
            (here / title).parent.mkdir(exist_ok=True)
            (here / title).write_text(text, "utf-8")
            if language == "yaml":
                run("list", title)
        elif language == "python":
            exec(text, {})
        elif language == "console":
            for command, *shown in (part.splitlines() for part in re.split(r"(?m)^\$ ", text)[1:]):
                program, *words = shlex.split(command, comments=True)
                assert program == "sheetgen"
                printed = " ".join(run(*words).output.split())
                lines = [" ".join(line.split()) for line in shown if line not in ("", "...")]
                in_order = ".*".join(rf"(?<!\w){re.escape(line)}(?!\w)" for line in lines)
                assert re.search(in_order, printed)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_links_lead_somewhere(page):
    text = re.sub(r"`[^`]*`", "", BLOCK.sub("", page.read_text("utf-8")))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
