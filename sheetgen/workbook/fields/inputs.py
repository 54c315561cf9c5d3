"""What every Roster takes besides its game's inputs."""

from typing import Any

from sheetgen.ruleset.schema import InputSpec, SettingSpec
from sheetgen.workbook.fields.field_names import (
    CAMPAIGN_YEAR,
    COMPARE_YEAR,
    DIED_EXACTLY,
    KNOWN_AS,
    KNOWN_BIRTH,
    RAN_TO,
    START_YEAR,
)
from sheetgen.world.person_fields import PERSON_FIELDS

YEARS = {
    CAMPAIGN_YEAR: SettingSpec(label="Campaign year", help="Change it, and everyone ages."),
    COMPARE_YEAR: SettingSpec(
        label="Compare with year",
        help="Change shows what is different since then. Empty: since the campaign began.",
    ),
    START_YEAR: SettingSpec(
        label="Campaign began in", help="Set it once. A typed age is the age in this year."
    ),
}


def hidden(label: str, **details: Any) -> InputSpec:
    """An input that only commands write."""
    return InputSpec(label=label, **details)


ROSTER_INPUTS = {
    **PERSON_FIELDS,
    RAN_TO: hidden("Events have run to"),
    DIED_EXACTLY: hidden("Moment of death"),
    KNOWN_AS: hidden("Name when saved", type="text"),
    KNOWN_BIRTH: hidden("Birth when saved"),
}
