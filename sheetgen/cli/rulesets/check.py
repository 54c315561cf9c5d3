"""The command check."""

import click

import sheetgen
from sheetgen.cli.options import example
from sheetgen.cli.terminal import counted, echo, say


@click.command(epilog=example("sheetgen check my-world.yaml"))
@click.argument("ruleset")
def check(ruleset: str) -> None:
    """Find every fault in a ruleset, and run its examples."""
    checked = sheetgen.check(ruleset)
    say(*checked.notes)
    examples = counted(checked.examples, "example")
    if checked.left_out:
        echo(f"No faults were found in {checked.name}. {examples} passed.", checked.left_out)
    else:
        echo(
            f"{checked.name} has no faults. {examples} passed, and "
            f"{checked.cells:,} formula cells agree with the engine."
        )
