"""The fields of the page's forms, and a ruleset as those need it."""

from collections.abc import Iterable
from typing import Any, Literal

from sheetgen.engine.evaluator import Engine
from sheetgen.language.fields import Field
from sheetgen.language.tree import Kind
from sheetgen.language.values import display
from sheetgen.page.held import Json
from sheetgen.ruleset.model import Ruleset

# With "text", any choices are only suggestions. A "tick" gives "Yes" or nothing.
Control = Literal["text", "choice", "tick", "date", "person"]


def form_field(
    name: str,
    label: str,
    control: Control = "text",
    choices: Iterable[str | tuple[str, str]] = (),
    **details: Any,
) -> Json:
    """Describe a field. A choice is its own label, or else a pair of a value and a label."""
    options = [(choice, choice) if isinstance(choice, str) else choice for choice in choices]
    usual = {"help": "", "default": "", "main": True, "secret": False, "required": False}
    return {"name": name, "label": label, "control": control, "options": options} | usual | details


def field_form(ruleset: Ruleset, field: Field) -> Json:
    """Describe one of a ruleset's fields."""
    choices = ["Yes", "No"] if field.kind is Kind.YES_NO else ruleset.choices(field)
    return form_field(
        field.name,
        field.label,
        "choice" if choices and not field.own_words else "text",
        choices,
        help=field.help,
        default=_default(ruleset, field),
        main=field.main,
        secret=field.secret,
    )


def game_form(ruleset: Ruleset) -> Json:
    group = ruleset.fields[ruleset.group_by] if ruleset.group_by else None
    return {
        "name": ruleset.name,
        "title": ruleset.title,
        "about": ruleset.about,
        "look": ruleset.theme,
        "settings": [field_form(ruleset, field) for field in ruleset.having("setting")],
        "cultures": list(ruleset.npcs.people.cultures),
        "group": field_form(ruleset, group) if group and group.role == "input" else None,
    }


def _default(ruleset: Ruleset, field: Field) -> str:
    """Give a field's default, if that is the same for everyone."""
    if field.default.op == "const":
        return display(field.default.data)
    if all(part.op in ("const", "cell") for part in field.default.walk()):
        return display(Engine(ruleset).compile([field.default])({})[0])
    return ""
