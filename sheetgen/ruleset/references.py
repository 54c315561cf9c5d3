"""Checks across the parts of a ruleset: that names lead somewhere, and what may rest on what."""

from collections.abc import Collection, Iterable

from sheetgen.errors import suggest
from sheetgen.ruleset import printed
from sheetgen.ruleset.document import KeyPath
from sheetgen.ruleset.model import CATEGORY_TABLE, Ruleset, start_field
from sheetgen.ruleset.reporting import Faults
from sheetgen.ruleset.schema import RulesetSpec
from sheetgen.ruleset.scope import Scope


def check_names(spec: RulesetSpec, scope: Scope, faults: Faults) -> None:
    def check(
        path: KeyPath, names: Iterable[str | None], known: Collection[str], what: str
    ) -> None:
        for name in names:
            if name is not None and name not in known and name not in scope.failed:
                faults.report(path, f'"{name}" is not {what}. {suggest(name, known)}')

    fields = [name for name in scope.builders if name[0] != "_"]
    choices = [name for name, entry in spec.inputs.items() if entry.one_of is not None]
    check(("group_by",), [spec.group_by], choices, "an input with one_of")
    for name, value in spec.values.items():
        check(("values", name, "by"), [value.by], fields, "a value")
    for mention in printed.mentions(spec.rules, spec.cards, fields, choices, spec.tables):
        check(*mention)
    for index, example in enumerate(spec.examples):
        check(
            ("examples", index, "given"),
            example.given,
            ["age", *spec.inputs, *spec.settings],
            "an input or setting",
        )
        check(("examples", index, "expect"), example.expect, [*fields, "problem"], "a value")


def check_dependencies(ruleset: Ruleset, faults: Faults) -> None:
    follows_age = ruleset.following(["age"])
    for rank, category in enumerate(ruleset.categories, 1):
        if start_field(rank) in follows_age:
            faults.report(
                ("categories", category), f"the start of {category} cannot depend on age."
            )
    if "dies_at" in follows_age:
        faults.report(
            ("values", "dies_at"),
            "dies_at cannot depend on age or category, since age stops at it. "
            'Work from start ages instead, as in start_of("Old") + 20.',
        )
    for field in ruleset.having("setting"):
        if field.name in ruleset.personal:
            faults.report(
                ("settings", field.name), f"{field.name}: a setting cannot depend on an input."
            )
    by_category = {
        part.data
        for field in ruleset.fields.values()
        for part in field.node.walk()
        if part.op == "row" and part.args[0].options == CATEGORY_TABLE
    }
    categories = [category.lower() for category in ruleset.categories]
    for name in sorted(by_category):
        for key in ruleset.tables[name].rows:
            if key.lower() not in categories:
                faults.report(
                    ("tables", name, "rows", key),
                    f'{name} is looked up by category, but "{key}" is not one. '
                    f"{suggest(key, ruleset.categories)}",
                )
