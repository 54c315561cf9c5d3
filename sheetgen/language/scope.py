"""What an expression can see, and where its working steps are kept."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from sheetgen.errors import suggest
from sheetgen.language import dice, limits
from sheetgen.language.budget import BUILDING, Budget
from sheetgen.language.fields import Field
from sheetgen.language.tables import Table
from sheetgen.language.tree import ExpressionError, Kind, Node
from sheetgen.language.values import part_names


class AlreadyReportedError(Exception):
    """A field that this one needs is faulty, and its own message says enough."""


@dataclass
class Scope:
    """Fields are built when first named, so a ruleset may declare them in any order."""

    tables: dict[str, Table]
    fields: dict[str, Field] = field(default_factory=dict)
    builders: dict[str, Callable[[], Node]] = field(default_factory=dict)
    names: dict[str, Node] = field(default_factory=dict)
    locals: dict[str, Node] = field(default_factory=dict)
    building: list[str] = field(default_factory=list)
    failed: set[str] = field(default_factory=set)
    budget: Budget = field(default_factory=Budget)
    may_roll: bool = False
    is_literal: bool = False  # spellings are taken as they stand, and not as a book means them

    def for_rolling(self) -> "Scope":
        """A scope for an event or a draw: it may roll dice and have names of its own."""
        return replace(self, locals={}, failed=set(self.failed), may_roll=True)

    def look_up(self, name: str) -> Node:
        if node := self.locals.get(name) or self.names.get(name):
            return node
        if name in self.failed:
            raise AlreadyReportedError
        if name in self.building:
            circle = [
                step for step in self.building[self.building.index(name) :] if step[:1] != "_"
            ]
            steps = " needs ".join([*circle, circle[0]]) if circle else "it needs itself"
            raise ExpressionError(f"this goes in a circle: {steps}. Break one link.")
        if name not in self.builders:
            if name in self.tables:
                raise ExpressionError(f"{name} is a table. Write {name}[row].column.")
            known = (n for n in (*self.locals, *self.builders, *self.names) if n[:1] != "_")
            hint = "" if name.islower() else ' Text needs "double quotes" inside the formula.'
            raise ExpressionError(f'"{name}" is not a known name. {suggest(name, known)}{hint}')
        if len(self.building) > limits.EXPRESSION_DEPTH:
            raise ExpressionError("too many values lead one into another. Use fewer steps.")
        self.building.append(name)
        try:
            self.names[name] = self.builders[name]()
        except AlreadyReportedError:
            self.failed.add(name)
            raise
        finally:
            self.building.pop()
        return self.names[name]

    def spend(self, node: Node) -> Node:
        self.budget.spend(node.parts * BUILDING)
        return node

    def add(self, new: Field) -> Node:
        self.fields[new.name] = new
        self.names[new.name] = new.ref
        return new.ref

    def keep(self, name: str, label: str, node: Node) -> Node:
        """Give a result a working field, so that it is computed once however often it is used."""
        if node.kind is Kind.DICE:
            terms = enumerate(dice.terms(node))
            parts = ((part_names(n)[key], part) for n, term in terms for key, part in term.items())
            kept = [self.keep(f"{name}_{n}", f"{label}: {n}", part) for n, part in parts]
            return dice.of(kept).written_as("same", node)
        if node.op in ("const", "field"):
            return node
        while name in self.fields and self.fields[name].node != node:
            name += "_"
        return self.add(Field(name, label, "working", node))
