"""A field: a setting, an input or a value, and the fields that it rests on."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from sheetgen.language import tree
from sheetgen.language.tree import BLANK, Kind, Node
from sheetgen.language.values import Format, Number

# Names of our own start with an underscore, which a ruleset's names cannot.
CATEGORY_TABLE = "_categories"
CATEGORY_AGE = "_category_age"
CATEGORY_RANK = "_category_rank"
YEARS_AHEAD = "_years_ahead"
FAULT = "_fault"
REMINDER = "_reminder"
YEARS_DEAD = "years_dead"

# A ruleset has these only if it asks for them.
CHOSEN_CATEGORY = "age_category"
OUT_OF_PLAY, LEFT_PLAY = "out_of_play", "left_play"

Role = Literal["setting", "input", "value", "working"]


def start_field(rank: int) -> str:
    """The field that holds the start of the category with this rank, counting from 1."""
    return f"_start_{rank}"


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
    least: Node = BLANK  # the same two limits, which here may also be formulas
    most: Node = BLANK
    whole: bool = False
    complaint: Node = BLANK  # what to say when the entry is not valid
    dice: Node | None = None
    optional: bool = False
    own_words: bool = False  # a choice in which other words are no fault, and count as blank
    changes: str | None = None
    by: str = "category"
    chart: bool = False

    @property
    def kind(self) -> Kind:
        return self.node.kind

    @property
    def options(self) -> str | None:
        return self.node.options

    @cached_property
    def ref(self) -> Node:
        return tree.refer(self.name, self.node)

    @cached_property
    def invalid(self) -> Node:
        """Whether something was typed that this setting or input does not accept."""
        default = self.default
        if default.data is not None and (default.op == "const" or default.args == (tree.ONE,)):
            return tree.is_blank(self.ref)
        return tree.when(tree.untyped(self.name), tree.NO, tree.is_blank(self.ref))

    @cached_property
    def mentions(self) -> list[str]:
        """The fields that it reads directly."""
        return _mentions([self.node])


def _mentions(nodes: Iterable[Node]) -> list[str]:
    names = (part.data for node in nodes for part in node.walk() if part.op == "field")
    return list(dict.fromkeys(names))


def entries_read(fields: Mapping[str, Field], nodes: Iterable[Node]) -> list[str]:
    """The inputs that the nodes rest on, with any of which they ask only whether it was typed."""
    nodes = list(nodes)
    read = set(needed_fields(fields, nodes))
    for node in (*nodes, *(fields[name].node for name in list(read))):
        read.update(part.data for part in node.walk() if part.op in ("typed", "untyped"))
    return [name for name, field in fields.items() if name in read and field.role == "input"]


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
