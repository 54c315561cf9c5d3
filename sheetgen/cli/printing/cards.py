"""The command cards."""

from typing import Any

import click

import sheetgen
from sheetgen.cli.options import (
    Command,
    entries_argument,
    example,
    force_option,
    include_option,
    out_option,
    paper_option,
    who_option,
)
from sheetgen.cli.printing.options import (
    gm_option,
    look_options,
    take_print_options,
    typed_over_option,
)
from sheetgen.cli.terminal import counted, progress_bar, say
from sheetgen.printing.options import SIDES
from sheetgen.printing.paper_sizes import CARD_SIZES

_WHAT = {"rules": "deck", "handout": "handout", "screen": "screen"}

_WORDS = {"deck": "the reference deck", "handout": "the handout", "screen": "the GM screen"}


def _choice(flag: str, choices: list[str], hint: str) -> Command:
    choice = click.Choice(choices, case_sensitive=False)
    return click.option(flag, type=choice, default=choices[0], show_default=True, help=hint)


@click.command(
    epilog=example(
        "sheetgen cards fullplate pace=Rapid -o deck.pdf",
        "sheetgen cards village.xlsx race=Dwarf,Elf age=30-200 --sides duplex -o some.pdf",
    )
)
@click.argument("source", metavar="RULESET|BOOK.xlsx")
@entries_argument
@out_option("The file: .pdf or .html.")
@click.option("--rules", is_flag=True, help="A workbook's reference deck, with its house rules.")
@click.option("--handout", is_flag=True, help="All of the rules as a page from a rulebook.")
@click.option("--screen", is_flag=True, help="Landscape panels for a GM screen.")
@who_option
@gm_option
@include_option
@paper_option
@click.option(
    "--size",
    default="poker",
    show_default=True,
    metavar=f"[{'|'.join(CARD_SIZES)}|WxH]",
    help="The size of a card: a name, or millimetres like 57x89.",
)
@_choice("--sides", list(SIDES), "Fronts only, backs on the next page, or backs to fold over.")
@click.option(
    "--back-offset",
    type=(float, float),
    default=(0, 0),
    metavar="RIGHT DOWN",
    help="Millimetres by which to move duplex backs.",
)
@click.option("--bleed", type=float, default=0, metavar="MM", help="Colour past each card's edge.")
@click.option("--marks/--no-marks", default=True, show_default=True, help="Marks to cut by.")
@click.option("--one-per-page", is_flag=True, help="Pages of a card's size, for a print shop.")
@look_options
@typed_over_option
@force_option
def cards(**arguments: Any) -> None:
    """Print a game's reference deck, or a card for each character in a workbook.

    For a deck, handout or screen, FIELD=VALUE sets a setting or an input. For characters, it picks
    the rows that have that value, one in a list, or one in a range. Their cards are safe to hand to
    players unless you add --gm.
    """
    asked = [what for flag, what in _WHAT.items() if arguments.pop(flag)]
    if len(asked) > 1:
        raise click.UsageError("Choose one of --rules, --handout and --screen.")
    with progress_bar() as progress:
        options = take_print_options(arguments, progress)
        printed = sheetgen.print_cards(**arguments, what=next(iter(asked), None), options=options)
    whom = "the GM only" if arguments["gm"] else "players"
    made = _WORDS.get(printed.what) or f"{counted(printed.count or 0, 'character')}, for {whom}"
    say(*printed.notes, f"Wrote {printed.path}: {made}.")
