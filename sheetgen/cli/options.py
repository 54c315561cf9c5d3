"""The options and arguments that the commands share."""

from collections.abc import Callable, Sequence
from functools import reduce
from pathlib import Path
from typing import Any

import click

from sheetgen.printing.paper_sizes import PAPERS

Command = Callable[..., Any]

PATH = click.Path(path_type=Path)


_CHOOSING = (
    "FIELD=VALUE chooses the people who have that value, one in a list or one in a range: "
    "status=Alive, race=Elf,Dwarf or age=30-70."
)


def example(*commands: str) -> str:
    return "\b\nExample:\n" + "\n".join(f"  {command}" for command in commands)


def choosing_example(*commands: str) -> str:
    """Give the end of the help of a command that can be kept to some people."""
    return f"{_CHOOSING}\n\n{example(*commands)}"


def pairs(
    ctx: click.Context | None, parameter: click.Parameter | None, words: Sequence[str]
) -> dict[str, str]:
    found: dict[str, str] = {}
    for word in words:
        name, equals, value = word.partition("=")
        if not (name and equals):
            raise click.BadParameter(f'"{word}" needs a name, an = and a value, with no spaces.')
        if name in found:
            raise click.BadParameter(f"{name} is given twice. Remove one.")
        found[name] = value
    return found


entries_argument = click.argument("entries", nargs=-1, metavar="[FIELD=VALUE]...", callback=pairs)
who_option = click.option("--who", multiple=True, help="Names or IDs, like Ada,Bram or 3-9.")
calendar_option = click.option(
    "--calendar",
    metavar="FILE",
    help="Your calendar, in YAML or as another tool exports it; or gregorian.",
)

force_option = click.option(
    "--force", is_flag=True, help="Replace a file that holds something else."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
include_option = click.option(
    "--include",
    multiple=True,
    metavar="HEADER",
    help="A column of your own that players may see. Repeat it for more.",
)
paper_option = click.option(
    "--paper",
    type=click.Choice(list(PAPERS), case_sensitive=False),
    default="a4",
    show_default=True,
    help="The paper to print on.",
)


book_argument = click.argument("book", type=PATH, metavar="BOOK.xlsx")


def out_option(hint: str, name: str = "out", *, required: bool = True) -> Command:
    return click.option(
        "-o", "--out", name, type=PATH, required=required, metavar="FILE", help=hint
    )


def together(*options: Command) -> Command:
    """Several options as one decorator."""
    return lambda command: reduce(lambda so_far, option: option(so_far), reversed(options), command)
