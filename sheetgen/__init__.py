"""Character aging for tabletop games. Each verb is loaded on first use, to keep start-up quick."""

from importlib import import_module
from typing import Any

from sheetgen.errors import SheetgenError

_HOMES = {
    "Output": "saving",
    "advance": "history",
    "apply": "history",
    "build": "building",
    "check": "proving",
    "describe": "rulesets",
    "export": "people",
    "import_roster": "people",
    "list_rulesets": "rulesets",
    "new": "rulesets",
    "npcs": "people",
    "odds": "chances",
    "print_cards": "printing",
    "show": "rulesets",
    "verify": "proving",
}
__all__ = ["SheetgenError", *_HOMES]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.api.{_HOMES[name]}"), name)
