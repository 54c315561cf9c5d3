"""Reading FIELD=VALUE for people to be made up, where a value may be a mix: Human:70,Dwarf:30."""

from sheetgen.errors import suggest
from sheetgen.language.bands import read_band
from sheetgen.language.fields import Field
from sheetgen.language.tree import Kind
from sheetgen.language.values import Number, Value, loose, parse_number
from sheetgen.ruleset.entries import Entries, find_field, naming, read_entry
from sheetgen.ruleset.model import Mix, Ruleset


def read_mixes(ruleset: Ruleset, entries: Entries) -> dict[str, Mix]:
    mixes = {}
    for written, entry in entries.items():
        if loose(written) == "category" and not ruleset.chosen_category:
            written = "age"
        field = find_field(written, ruleset.having("input"), ruleset.name)
        with naming(field):
            mixes[field.name] = _mix(ruleset, field, entry)
    return mixes


def _mix(ruleset: Ruleset, field: Field, entry: Value | float) -> Mix:
    is_free_text = field.kind is Kind.TEXT and not field.options
    if not isinstance(entry, str) or is_free_text or entry in ruleset.choices(field):
        return Mix({read_entry(ruleset, field, entry): 1})
    weights: dict[Value, Number] = {}
    parts = [part.partition(":") for part in entry.split(",")]
    for written, colon, share in parts:
        weight = parse_number(share.strip().removesuffix("%")) if colon else 1
        if weight is None or weight < 0 or colon != parts[0][1]:
            raise ValueError(f'"{written}" needs a share of 0 or more, as in {written}:30.')
        value = (_ages(ruleset, written) if field.name == "age" else None) or read_entry(
            ruleset, field, written
        )
        weights[value] = weights.get(value, 0) + weight
    return Mix(weights)


def _ages(ruleset: Ruleset, written: str) -> str | None:
    """Read a category or a range, within which each one's age is drawn."""
    if parse_number(written) is not None or not written.strip():
        return None
    named = [name for name in ruleset.categories if loose(name) == loose(written)]
    if not (named or read_band(written)):
        raise ValueError(
            f'"{written}" is not a number, a range such as 45-59, or a category. '
            + suggest(written, ruleset.categories)
        )
    return named[0] if named else written
