"""The shape of a ruleset file, once `extends` and lists are written out."""

from typing import Any, Literal

from pydantic import Field

from sheetgen.language import limits
from sheetgen.language.values import Format
from sheetgen.ruleset.people_schema import PeopleSpec
from sheetgen.ruleset.print_schema import CardSpec, PrintedTableSpec, RuleSpec, ThemeName
from sheetgen.ruleset.schema_types import (
    Amounts,
    Choices,
    Draw,
    Flag,
    Label,
    Scalar,
    Several,
    Spec,
    Text,
)


class SourceSpec(Spec):
    name: Text
    url: Text = ""
    credit: Text = Field(default="", description="The notice that the source's licence asks for.")


class ColumnSpec(Spec):
    label: Label | None = None
    format: Format | None = None
    one_of: Choices | None = Field(default=None, description="A table's name, or the choices.")
    empty: Scalar = Field(
        default=None, description="What an empty cell or a missing row counts as."
    )


class TableSpec(Spec):
    label: Label | None = None
    key: Label | None = Field(default=None, description="The heading over the rows' names.")
    help: Text = ""
    format: Format | None = Field(
        default=None, description="The format of every column that has none."
    )
    empty: Scalar = Field(
        default=None, description="What an empty cell or a missing row counts as."
    )
    columns: dict[str, ColumnSpec] = Field(max_length=limits.TABLE_COLUMNS)
    rows: dict[str, dict[str, Scalar]] = Field(min_length=1, max_length=limits.TABLE_ROWS)


class CategorySpec(Spec):
    at: Scalar = Field(description="The age at which it starts. Blank skips the category.")


class SettingSpec(Spec):
    label: Label | None = None
    help: Text = ""
    type: Literal["number", "whole", "text", "yes/no"] | None = None
    one_of: Choices | None = Field(default=None, description="A table's name, or the choices.")
    default: Scalar = None
    min: Scalar = None
    max: Scalar = None
    format: Format = "number"


class InputSpec(SettingSpec):
    aliases: list[Label] = Field(default=[], description="Other headings for it in a GM's table.")
    roll: Scalar = Field(default=None, description="The dice that it is rolled with.")
    share_of: Scalar = Field(
        default=None, description="Points that are spread over all the inputs that name them."
    )
    optional: Flag = Field(
        default=False, description="Blank means 'not taken', so no roll is asked for."
    )
    secret: Flag = False
    main: Flag = Field(
        default=False, description="Shown first in the Roster, and in printed tables."
    )


class ValueSpec(Spec):
    formula: Scalar = Field(alias="is")
    label: Label | None = None
    help: Text = ""
    format: Format = "number"
    changes: str | None = Field(
        default=None, description="The input that this is today's version of."
    )
    by: str = Field(default="category", description="The category that explains the change.")
    main: Flag = Field(
        default=False, description="Shown first in the Roster, and in printed tables."
    )
    chart: Flag = Field(default=False, description="Drawn in the Character sheet's chart.")
    modifier: Scalar = Field(default=None, description="The bonus that cards show beside it.")
    working: Flag = Field(default=False, description="A step towards other values, not shown.")


class CheckSpec(Spec):
    condition: Scalar = Field(alias="if")
    say: Text


class StepSpec(Spec):
    repeat: Scalar = Field(default=None, description="How many times the step is taken.")
    let: dict[str, Scalar] = Field(default={}, description="Worked out anew each time.")
    condition: Scalar = Field(default=True, alias="if")
    set: dict[str, Scalar] = {}
    change: dict[str, Amounts] = Field(
        default={}, description="What to add to inputs, for good. A list is dealt out at random."
    )
    choose: Scalar = Field(
        default=None, description="Only so many of the inputs change, picked at random."
    )
    ends: Label | None = Field(default=None, description="Why they leave play, though alive.")
    say: Text | None = Field(default=None, description="A line for the chronicle.")
    dies: Text | None = Field(default=None, description="The cause of death.")
    refuse: Text | None = Field(default=None, description="Why the event cannot be applied.")
    do: str | None = Field(default=None, description="An event whose steps are taken here.")
    steps: list["StepSpec"] = Field(default=[], description="Steps inside this one.")
    until: Scalar = Field(default=None, description="The step is taken again until this holds.")

    def with_inner(self) -> list["StepSpec"]:
        return [self, *(inner for step in self.steps for inner in step.with_inner())]


class EventSpec(Spec):
    label: Label | None = None
    help: Text = ""
    at: Several = Field(default=[], description="The true ages at which it happens, or creation.")
    entering: Several = Field(default=[], description="It happens on entering these categories.")
    every: Scalar = Field(default=None, description="Years between repeats.")
    revives: Flag = Field(default=False, description="It is applied to the dead, who then live.")
    asks: dict[str, SettingSpec] = Field(
        default={}, description="What the GM may give when applying it."
    )
    let: dict[str, Scalar] = Field(
        default={}, description="Rolls and results that the steps share."
    )
    steps: list[StepSpec]


class NamesSpec(Spec):
    sex: str | None = Field(default=None, description="The input that given names follow.")
    styles: dict[str, str] = Field(default={}, description="A style of name for each group.")


Draws = dict[str, Draw]


class NpcsSpec(Spec):
    everyone: Draws = {}
    village: Draws = {}
    adventurers: Draws = {}
    again_if: Scalar = Field(
        default=None, description="A generated character is rolled again if so."
    )
    names: NamesSpec | None = None
    people: PeopleSpec | None = Field(
        default=None, description="Changes to the tables of names, trades, looks and so on."
    )
    best_scores: dict[str, dict[str, Choices]] = Field(
        default={}, description="For an input's choices, the scores that get the highest rolls."
    )
    old_age_kills: Flag = Field(
        default=False, description="For a game whose rules end no life: people die when very old."
    )
    human_years: dict[str, Scalar] = Field(
        default={}, description="A human's age as a category starts."
    )
    children: dict[str, dict[str, str]] = Field(
        default={}, description="What two races' children are, as in Human: {Elf: Half-Elf}."
    )
    childless: dict[str, Flag] = Field(
        default={}, description="Races that are made and not born, as in Golem: yes."
    )


class ExampleSpec(Spec):
    given: dict[str, Scalar]
    expect: dict[str, Scalar]


class RulesetSpec(Spec):
    title: Label | None = None
    about: Text = ""
    sources: dict[str, SourceSpec] = {}
    readings: list[Text] = Field(
        default=[], description="How unclear points of the source were read."
    )
    lists: dict[str, Any] = {}
    settings: dict[str, SettingSpec] = Field(default={}, max_length=limits.FIELDS)
    tables: dict[str, TableSpec] = Field(default={}, max_length=limits.FIELDS)
    categories: dict[str, CategorySpec] = Field(min_length=1, max_length=limits.CATEGORIES)
    categories_follow: Scalar = Field(
        default="age", description="The age, or the choice, that decides the category."
    )
    group_by: str | None = Field(default=None, description="The choice that people are counted by.")
    inputs: dict[str, InputSpec] = Field(default={}, max_length=limits.FIELDS)
    values: dict[str, ValueSpec] = Field(default={}, max_length=limits.FIELDS)
    checks: dict[str, CheckSpec] = Field(default={}, max_length=limits.FIELDS)
    ends: dict[str, Scalar] = Field(
        default={},
        max_length=limits.CATEGORIES,
        description="Ways to leave play other than death, each with its condition.",
    )
    events: dict[str, EventSpec] = Field(default={}, max_length=limits.FIELDS)
    after_events: list[StepSpec] = Field(
        default=[], description="Steps that follow every applied event."
    )
    npcs: NpcsSpec | None = None
    rules: dict[str, RuleSpec] = Field(default={}, description="The rules in words, for print.")
    printed_tables: dict[str, PrintedTableSpec] = Field(
        default={}, description="How tables are set in print, where that differs."
    )
    cards: dict[str, CardSpec] = {}
    calendar: dict[str, Any] | str | None = Field(
        default=None, description="The calendar of new campaigns: gregorian, or one written out."
    )
    theme: ThemeName = Field(default="modern", description="The look of all that is printed.")
    examples: list[ExampleSpec] = Field(default=[], max_length=limits.EXAMPLES)

    def all_steps(self) -> list[StepSpec]:
        outer = (*(s for event in self.events.values() for s in event.steps), *self.after_events)
        return [inner for step in outer for inner in step.with_inner()]
