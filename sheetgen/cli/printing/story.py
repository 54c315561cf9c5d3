"""What the commands chronicle, census and tree share."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from sheetgen.cli.options import force_option, out_option, paper_option, together
from sheetgen.cli.printing.options import (
    gm_option,
    look_options,
    take_print_options,
    typed_over_option,
)
from sheetgen.cli.terminal import counted, progress_bar, say

if TYPE_CHECKING:
    from sheetgen.api.printing.printed import Printed

story_options = together(
    out_option("The file: .pdf, .html or .md."),
    gm_option,
    paper_option,
    look_options,
    typed_over_option,
    force_option,
)


def print_story(verb: Callable[..., "Printed"], arguments: dict[str, Any], unit: str) -> None:
    with progress_bar() as progress:
        options = take_print_options(arguments, progress)
        printed = verb(**arguments, options=options)
    whom = "the GM only" if arguments["gm"] else "players"
    say(*printed.notes, f"Wrote {printed.path}: {counted(printed.count or 0, unit)}, for {whom}.")
