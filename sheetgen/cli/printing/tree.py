"""The command tree."""

from typing import Any

import click

import sheetgen
from sheetgen.cli.options import book_argument, choosing_example, pairs, who_option
from sheetgen.cli.printing.story import print_story, story_options


@click.command(epilog=choosing_example("sheetgen tree village.xlsx -o families.pdf"))
@book_argument
@click.argument("words", nargs=-1, metavar="[WHO]... [FIELD=VALUE]...")
@who_option
@story_options
def tree(words: tuple[str, ...], **arguments: Any) -> None:
    """Print every family's tree, or those that some people come from.

    WHO is a name or an ID, as for --who.
    """
    arguments["who"] += tuple(word for word in words if "=" not in word)
    arguments["entries"] = pairs(None, None, [word for word in words if "=" in word])
    print_story(sheetgen.tree, arguments, "tree")
