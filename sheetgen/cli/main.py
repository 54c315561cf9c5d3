"""The list of commands, and how an error or Ctrl-C ends one."""

import errno
from importlib import import_module
from typing import Any

import click

from sheetgen.cli.options import example
from sheetgen.cli.terminal import say
from sheetgen.errors import SheetgenError

_INTERRUPTED = 130
# Where each command is, in the order of --help. Only the one that runs is imported.
_COMMANDS = {
    "list": "rulesets.describe:list_",
    "build": "printing.build:build",
    "show": "rulesets.show:show",
    "npcs": "campaigns.npcs:npcs",
    "roster": "campaigns.roster:roster",
    "traits": "campaigns.traits:traits",
    "advance": "campaigns.advance:advance",
    "apply": "campaigns.apply:apply",
    "disaster": "campaigns.history:disaster",
    "note": "campaigns.history:note",
    "title": "campaigns.title:title",
    "titles": "campaigns.titles:titles",
    "place": "campaigns.places:place",
    "house": "campaigns.places:house",
    "update": "campaigns.update:update",
    "export": "campaigns.export:export",
    "cards": "printing.cards:cards",
    "chronicle": "printing.chronicle:chronicle",
    "census": "printing.census:census",
    "tree": "printing.tree:tree",
    "birthdays": "printing.birthdays:birthdays",
    "odds": "rulesets.odds:odds",
    "new": "rulesets.new:new",
    "check": "rulesets.check:check",
    "verify": "campaigns.verify:verify",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        # Click suggests a name for a mistyped command from those that have been added.
        wanted = [cmd_name] if cmd_name in _COMMANDS else _COMMANDS
        for name in wanted:
            module, function = _COMMANDS[name].split(":")
            self.add_command(getattr(import_module(f"sheetgen.cli.{module}"), function))
        return self.commands.get(cmd_name)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except SheetgenError as error:
            say(str(error))
        except KeyboardInterrupt:
            say("Stopped. No file was left half written.")
            ctx.exit(_INTERRUPTED)
        except OSError as error:
            if error.errno == errno.EPIPE:
                raise  # Click ends quietly on a closed pipe
            say(f"{error.filename or 'The command'} could not go on: {error.strerror}.")
        raise click.exceptions.Exit(1)


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog=example("sheetgen npcs d20 -n 200 -o village.xlsx"),
)
@click.version_option(package_name="sheetgen")
def main() -> None:
    """Character aging for tabletop games: live workbooks, printed cards and NPC tables.

    RULESET is a built-in game (see `sheetgen list`) or a .yaml file of your own.
    """
