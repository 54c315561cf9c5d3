"""The fields that a table's columns can hold."""

from dataclasses import replace

from sheetgen.language import tree
from sheetgen.language.fields import Field
from sheetgen.language.tree import Kind
from sheetgen.ruleset.model import Ruleset
from sheetgen.world.campaign import Campaign
from sheetgen.world.columns import shown_fields
from sheetgen.world.person_fields import (
    ARRIVED,
    BORN,
    DIED,
    FAMILY_FIELDS,
    KIN_FIELDS,
    LEFT,
    PLACE,
    TRAIT_FIELDS,
    label_of,
    name_of,
)

# No ruleset can have taken a name with a point in it.
MONTH_OF = {BORN: "born.month", DIED: "died.month"}
DAY_OF = {BORN: "born.day", DIED: "died.day"}
_OTHER_HEADERS = {BORN: ("Birthday", "Birth month"), DIED: ("Death month",)}


def table_fields(campaign: Campaign, *, with_kin: bool) -> Ruleset:
    """Give the campaign's ruleset with all that a table may say of a person."""
    game, ruleset = campaign.ruleset, campaign.rules.for_people.ruleset
    fields = dict(ruleset.fields) | {field.name: field for field in shown_fields(campaign.rules)}
    for ours in TRAIT_FIELDS:
        field = fields[name_of(game, ours)]
        fields[field.name] = replace(field, label=label_of(game, campaign.own_columns, field.label))
    for ours in FAMILY_FIELDS:
        field = fields.pop(name_of(game, ours))
        if with_kin and (ours in (*KIN_FIELDS, PLACE, ARRIVED, LEFT) or campaign.households):
            label = label_of(game, campaign.own_columns, field.label)
            fields[field.name] = replace(field, label=label)
    if campaign.calendar:
        for date, headers in _OTHER_HEADERS.items():
            month = plain_field(MONTH_OF[date], f"Month {date}", Kind.NUMBER)
            fields[month.name] = replace(month, aliases=headers)
            fields[DAY_OF[date]] = plain_field(DAY_OF[date], f"Day {date}", Kind.NUMBER)
    return replace(ruleset, fields=fields)


def plain_field(name: str, label: str, kind: Kind) -> Field:
    return Field(name, label, "input", tree.typed_as(name, kind))
