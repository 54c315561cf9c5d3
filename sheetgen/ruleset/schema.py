"""The shape of a ruleset file, once `extends` and lists are written out."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, PlainValidator, StringConstraints

from sheetgen.ruleset import limits
from sheetgen.ruleset.values import Format, parse_yes_no


def _scalar(value: object) -> object:
    if isinstance(value, dict | list):
        raise ValueError("must be one value. Put quotes around text that starts with a bracket")
    return value


def _flag(value: object) -> bool:
    flag = parse_yes_no(str(value))
    if flag is None:
        raise ValueError("must be yes or no")
    return flag


_Plain = str | int | float | bool | None
Scalar = Annotated[_Plain, PlainValidator(_scalar, json_schema_input_type=_Plain)]
Flag = Annotated[bool, PlainValidator(_flag, json_schema_input_type=bool | Literal["yes", "no"])]
Text = Annotated[str, StringConstraints(max_length=limits.TEXT_LENGTH)]
Label = Annotated[str, StringConstraints(min_length=1, max_length=2 * limits.NAME_LENGTH)]


class Spec(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        defer_build=True,
        coerce_numbers_to_str=True,
    )


class SourceSpec(Spec):
    name: Text
    url: Text = ""
    credit: Text = Field("", description="The notice that the source's licence asks for.")


class ColumnSpec(Spec):
    label: Label | None = None
    format: Format | None = None
    one_of: str | list[Label] | None = Field(None, description="A table's name, or the choices.")
    empty: Scalar = Field(None, description="What an empty cell or a missing row counts as.")


class TableSpec(Spec):
    label: Label | None = None
    key: Label | None = Field(None, description="The heading over the rows' names.")
    help: Text = ""
    format: Format | None = Field(None, description="The format of every column that has none.")
    empty: Scalar = Field(None, description="What an empty cell or a missing row counts as.")
    columns: dict[str, ColumnSpec] = Field(max_length=limits.TABLE_COLUMNS)
    rows: dict[str, dict[str, Scalar]] = Field(min_length=1, max_length=limits.TABLE_ROWS)


class CategorySpec(Spec):
    at: Scalar = Field(description="The age at which it starts. Blank skips the category.")


class SettingSpec(Spec):
    label: Label | None = None
    help: Text = ""
    type: Literal["number", "whole", "text", "yes/no"] | None = None
    one_of: str | list[Label] | None = Field(None, description="A table's name, or the choices.")
    default: Scalar = None
    min: Scalar = None
    max: Scalar = None
    format: Format = "number"


class InputSpec(SettingSpec):
    aliases: list[Label] = Field([], description="Other headings for it in a GM's table.")
    roll: Scalar = Field(None, description="The dice that it is rolled with.")
    optional: Flag = Field(False, description="Blank means 'not taken', so no roll is asked for.")
    secret: Flag = False
    main: Flag = Field(False, description="Shown first in the Roster, and in printed tables.")


class ValueSpec(Spec):
    formula: Scalar = Field(alias="is")
    label: Label | None = None
    help: Text = ""
    format: Format = "number"
    changes: str | None = Field(None, description="The input that this is today's version of.")
    by: str = Field("category", description="The category that explains the change.")
    main: Flag = Field(False, description="Shown first in the Roster, and in printed tables.")
    chart: Flag = Field(False, description="Drawn in the Character sheet's chart.")
    working: Flag = Field(False, description="A step towards other values, not shown.")


class CheckSpec(Spec):
    condition: Scalar = Field(alias="if")
    say: Text


class StepSpec(Spec):
    condition: Scalar = Field(True, alias="if")
    set: dict[str, Scalar] = {}
    say: Text | None = Field(None, description="A line for the chronicle.")
    dies: Text | None = Field(None, description="The cause of death.")
    refuse: Text | None = Field(None, description="Why the event cannot be applied.")


class EventSpec(Spec):
    label: Label | None = None
    help: Text = ""
    at: Scalar = Field(None, description="The true age at which it first happens by itself.")
    entering: str | None = Field(None, description="It happens on entering this category.")
    every: Scalar = Field(None, description="Years between repeats.")
    revives: Flag = Field(False, description="It is applied to the dead, who then live.")
    asks: dict[str, SettingSpec] = Field({}, description="What the GM may give when applying it.")
    let: dict[str, Scalar] = Field({}, description="Rolls and results that the steps share.")
    steps: list[StepSpec]


class NamesSpec(Spec):
    sex: str | None = Field(None, description="The input that given names follow.")
    styles: dict[str, str] = Field({}, description="A style of name for each group.")


Draws = dict[str, dict[str, Scalar] | Scalar]


class NpcsSpec(Spec):
    everyone: Draws = {}
    village: Draws = {}
    adventurers: Draws = {}
    again_if: Scalar = Field(None, description="A generated character is rolled again if so.")
    names: NamesSpec | None = None
    human_years: dict[str, Scalar] = Field({}, description="A human's age as a category starts.")


class ExampleSpec(Spec):
    given: dict[str, Scalar]
    expect: dict[str, Scalar]


class RuleSpec(Spec):
    title: Label
    text: list[Text] = Field(description="Short paragraphs. {setting} shows a setting's value.")


class CardSpec(Spec):
    title: Label | None = None
    each: str | None = Field(None, description="One card per category, or per choice of an input.")
    timeline: Flag = False
    tables: list[str] = Field([], description="Whole tables or, with `each`, that card's rows.")
    show: list[str] = Field([], description="Values to show, worked out for each card.")
    odds: list[str] = Field([], description="Rolled values whose range and average are shown.")
    rules: list[str] = Field([], description="Names from the `rules` section.")


class RulesetSpec(Spec):
    title: Label | None = None
    about: Text = ""
    sources: dict[str, SourceSpec] = {}
    readings: list[Text] = Field([], description="How unclear points of the source were read.")
    lists: dict[str, Any] = {}
    settings: dict[str, SettingSpec] = Field({}, max_length=limits.FIELDS)
    tables: dict[str, TableSpec] = Field({}, max_length=limits.FIELDS)
    categories: dict[str, CategorySpec] = Field(min_length=1, max_length=limits.CATEGORIES)
    categories_follow: Scalar = Field("age", description="The age that decides the category.")
    group_by: str | None = Field(None, description="The choice that people are counted by.")
    inputs: dict[str, InputSpec] = Field({}, max_length=limits.FIELDS)
    values: dict[str, ValueSpec] = Field({}, max_length=limits.FIELDS)
    checks: dict[str, CheckSpec] = Field({}, max_length=limits.FIELDS)
    events: dict[str, EventSpec] = Field({}, max_length=limits.FIELDS)
    after_events: list[StepSpec] = Field([], description="Steps that follow every applied event.")
    npcs: NpcsSpec | None = None
    rules: dict[str, RuleSpec] = Field({}, description="The rules in words, for print.")
    cards: dict[str, CardSpec] = {}
    examples: list[ExampleSpec] = Field([], max_length=limits.TABLE_ROWS)
