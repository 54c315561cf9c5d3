"""A ruleset once it is loaded and checked."""

import dataclasses
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from sheetgen.ruleset import tree
from sheetgen.ruleset.tree import BLANK, Kind, Node
from sheetgen.ruleset.values import Cell, Format, Number, Value

if TYPE_CHECKING:
    from sheetgen.ruleset.printed import CardSpec, RuleSpec
    from sheetgen.ruleset.schema import ExampleSpec, SourceSpec

# Names of our own start with an underscore, which a ruleset's names cannot.
CATEGORY_TABLE = "_categories"
CATEGORY_AGE = "_category_age"
CATEGORY_RANK = "_category_rank"
YEARS_AHEAD = "_years_ahead"
FAULT = "_fault"
REMINDER = "_reminder"
YEARS_DEAD = "years_dead"

Role = Literal["setting", "input", "value", "working"]


def start_field(rank: int) -> str:
    """The field that holds the start of the category with this rank, counting from 1."""
    return f"_start_{rank}"


@dataclass(frozen=True)
class Column:
    name: str
    label: str
    kind: Kind
    format: Format = "number"
    options: str | None = None
    empty: Value = None


@dataclass(frozen=True)
class Table:
    name: str
    label: str
    key_label: str
    columns: Mapping[str, Column]
    rows: Mapping[str, Mapping[str, Cell]]
    help: str = ""
    numeric: bool = False  # rows are named by numbers, each the start of a band
    open: bool = True  # a new row could be put to use
    # Where each row stands, from 1. Only a workbook's tables, which may have gaps, set this.
    places: Mapping[str, int] = dataclasses.field(default_factory=dict)

    @property
    def is_choice_list(self) -> bool:
        return self.name.startswith("_")

    @cached_property
    def spellings(self) -> dict[str, str]:
        """The rows' names, by their lower case."""
        return {key.lower(): key for key in self.rows}

    def place_of_rows(self) -> Mapping[str, int]:
        return self.places or {key: place for place, key in enumerate(self.rows, 1)}


@dataclass(frozen=True)
class Field:
    """A setting, input or value. For the first two, `node` applies the default and the checks."""

    name: str
    label: str
    role: Role
    node: Node
    format: Format = "number"
    help: str = ""
    main: bool = False
    secret: bool = False  # as marked; whatever is computed from it is secret too
    aliases: tuple[str, ...] = ()
    default: Node = BLANK
    minimum: Number | None = None
    maximum: Number | None = None
    whole: bool = False
    complaint: Node = BLANK  # what to say when the entry is not valid
    dice: Node | None = None
    optional: bool = False
    changes: str | None = None
    by: str = "category"
    chart: bool = False

    @property
    def kind(self) -> Kind:
        return self.node.kind

    @property
    def options(self) -> str | None:
        return self.node.options

    @property
    def ref(self) -> Node:
        return tree.refer(self.name, self.node)

    @property
    def invalid(self) -> Node:
        """Whether something was typed that this setting or input does not accept."""
        return tree.when(tree.untyped(self.name), tree.NO, tree.is_blank(self.ref))

    @cached_property
    def mentions(self) -> list[str]:
        """The fields that it reads directly."""
        return _mentions([self.node])


@dataclass(frozen=True)
class Step:
    condition: Node
    sets: Mapping[str, Node]
    say: Node = BLANK
    dies: Node = BLANK
    refuse: Node = BLANK

    def nodes(self) -> list[Node]:
        return [self.condition, *self.sets.values(), self.say, self.dies, self.refuse]


@dataclass(frozen=True)
class Event:
    name: str
    label: str
    help: str
    at: Node | None  # None: only the GM applies it
    every: Node
    revives: bool
    asks: Mapping[str, Field]
    let: Mapping[str, Node]
    steps: tuple[Step, ...]

    @property
    def can_kill(self) -> bool:
        return any(step.dies != BLANK for step in self.steps)

    def opening(self) -> list[Node]:
        """All that is worked out before the steps."""
        asked = [ask.node for ask in self.asks.values()]
        return [self.at or BLANK, self.every, *asked, *self.let.values()]

    def nodes(self) -> list[Node]:
        """All that decides what the event does, which leaves out its words."""
        in_steps = [
            node for step in self.steps for node in (step.condition, *step.sets.values(), step.dies)
        ]
        return [*self.opening(), *in_steps]


@dataclass(frozen=True)
class Mix:
    """Weights for an input's values. `others` is the weight of each choice not named."""

    weights: Mapping[Value, Number]
    others: Number = 0


@dataclass(frozen=True)
class Npcs:
    draws: Mapping[str, Mapping[str, Node | Mix]]  # by kind of NPC, then by input
    again_if: Node
    sex: str | None
    name_styles: Mapping[str, str]
    human_years: Mapping[str, Number]


@dataclass(frozen=True)
class Ruleset:
    name: str
    title: str
    about: str
    sources: tuple["SourceSpec", ...]
    readings: tuple[str, ...]
    tables: Mapping[str, Table]
    fields: Mapping[str, Field]
    group_by: str | None
    events: Mapping[str, Event]
    after_events: tuple[Step, ...]
    npcs: Npcs
    rules: Mapping[str, "RuleSpec"]
    cards: Mapping[str, "CardSpec"]
    examples: tuple["ExampleSpec", ...]
    text: str  # the whole ruleset as JSON with nothing left to extend, for a workbook to carry
    places: Mapping[tuple[str | int, ...], str]  # where categories, cells and examples stand

    @property
    def categories(self) -> list[str]:
        return list(self.tables[CATEGORY_TABLE].rows)

    @property
    def rule_tables(self) -> list[Table]:
        return [table for table in self.tables.values() if not table.is_choice_list]

    def having(self, *roles: Role) -> list[Field]:
        return [field for field in self.fields.values() if field.role in roles]

    def choices(self, field: Field) -> list[str]:
        return list(self.tables[field.options].rows) if field.options else []

    def needed(self, nodes: Iterable[Node], stop_at: Collection[str] = ()) -> list[str]:
        return needed_fields(self.fields, nodes, stop_at)

    def sizes(self, nodes: Iterable[Node]) -> Iterator[int]:
        """The parts in each piece that is compiled for these nodes, with all that it rests on."""
        for node in nodes:
            for piece in (node, *(part.args[0] for part in node.walk() if part.op == "at_age")):
                yield piece.parts + sum(self.fields[n].node.parts for n in self.needed([piece]))

    def inputs_behind(self, nodes: Iterable[Node]) -> list[str]:
        return [name for name in self.needed(nodes) if self.fields[name].role == "input"]

    def following(self, names: Collection[str], stop_at: Collection[str] = ()) -> set[str]:
        """These fields and all that are computed from them, except by way of `stop_at`."""
        found = set(names)
        for name in self.needed(field.ref for field in self.fields.values()):
            if name not in stop_at and not found.isdisjoint(self.fields[name].mentions):
                found.add(name)
        return found

    @property
    def starts(self) -> list[Node]:
        """Each category's start, in the years that the categories follow."""
        return [self.fields[start_field(rank + 1)].ref for rank in range(len(self.categories))]

    @property
    def tracked(self) -> list[Field]:
        """The values whose change with age is worth a chart or a line in the chronicle."""
        return [field for field in self.having("value") if field.changes or field.chart]

    @cached_property
    def personal(self) -> set[str]:
        """The fields that can differ between two characters of one campaign."""
        inputs = {field.name for field in self.having("input")}
        # A reminder to roll asks whether an input was typed without reading its value.
        asking = {
            name
            for name, field in self.fields.items()
            if any(part.op == "untyped" and part.data in inputs for part in field.node.walk())
        }
        return self.following(inputs | asking)


def _mentions(nodes: Iterable[Node]) -> list[str]:
    names = (part.data for node in nodes for part in node.walk() if part.op == "field")
    return list(dict.fromkeys(names))


def needed_fields(
    fields: Mapping[str, Field], nodes: Iterable[Node], stop_at: Collection[str] = ()
) -> list[str]:
    """The fields that the nodes rest on, each after those that it rests on itself."""
    order: dict[str, None] = {}
    seen: set[str] = set()
    pending = [(name, False) for name in reversed(_mentions(nodes))]
    while pending:
        name, ready = pending.pop()
        if ready:
            order[name] = None
        elif name not in seen:
            seen.add(name)
            pending.append((name, True))
            if name not in stop_at:
                pending += [(other, False) for other in reversed(fields[name].mentions)]
    return list(order)
