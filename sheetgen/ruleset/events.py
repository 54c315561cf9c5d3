"""Events and NPC draws: the two parts of a ruleset that set inputs and may roll dice."""

from collections.abc import Mapping, Sequence

from sheetgen.errors import suggest
from sheetgen.ruleset import tree
from sheetgen.ruleset.document import KeyPath
from sheetgen.ruleset.expressions import parse, parse_message
from sheetgen.ruleset.functions import call, expect_choice
from sheetgen.ruleset.inputs import build_input
from sheetgen.ruleset.model import (
    CATEGORY_TABLE,
    YEARS_AHEAD,
    YEARS_DEAD,
    Event,
    Field,
    Mix,
    Npcs,
    Step,
)
from sheetgen.ruleset.reporting import Faults
from sheetgen.ruleset.schema import Draws, EventSpec, NpcsSpec, StepSpec
from sheetgen.ruleset.scope import Scope
from sheetgen.ruleset.spec import Scalar
from sheetgen.ruleset.tables import label_for, read_cell
from sheetgen.ruleset.tree import BLANK, ExpressionError, Kind, Node
from sheetgen.ruleset.values import Dice, Number, Value, parse_number

NPC_KINDS = ("village", "adventurers")
OTHERS = "others"


def build_event(name: str, spec: EventSpec, outer: Scope, faults: Faults) -> Event:
    path = ("events", name)
    with faults.at(*path):
        at = _first_age(spec, outer)
    with faults.at(*path, "every"):
        every = parse(spec.every, outer, Kind.NUMBER)
        if every.op == "const" and every.data is not None and every.data <= 0:
            raise ExpressionError("this must be a number of years above 0, such as 1/12.")
    scope = outer.for_rolling()
    if spec.revives:
        scope.locals[YEARS_DEAD] = tree.make("local", Kind.NUMBER, data=YEARS_DEAD)
    asks, let = {}, {}
    for key, ask in spec.asks.items():
        with faults.at(*path, "asks", key):
            asks[key] = build_input(key, ask, "input", scope)
            _declare_local(key, asks[key].node, scope)
    for key, source in spec.let.items():
        with faults.at(*path, "let", key):
            let[key] = _declare_local(key, parse(source, scope), scope)
    steps = build_steps(spec.steps, scope, faults, (*path, "steps"))
    label = spec.label or label_for(name)
    return Event(name, label, spec.help, at, every, spec.revives, asks, let, steps)


def _first_age(spec: EventSpec, scope: Scope) -> Node | None:
    if spec.entering is not None and spec.at is not None:
        raise ExpressionError("give `at` or `entering`, not both.")
    if spec.entering is not None:
        start = call("start_of", [tree.const(spec.entering)], scope)
        at = tree.number("sub", start, scope.look_up(YEARS_AHEAD))
    elif spec.at is not None:
        at = parse(spec.at, scope, Kind.NUMBER)
    elif spec.every is not None:
        raise ExpressionError("`every` needs `at`, the age at which it first happens.")
    else:
        return None
    if spec.asks or spec.revives:
        raise ExpressionError("an event that happens by itself cannot have `asks` or `revives`.")
    return at


def _declare_local(name: str, node: Node, scope: Scope) -> Node:
    if name in scope.builders or name in scope.locals:
        raise ExpressionError("this name is in use already. Choose another.")
    if node.kind is Kind.DICE:
        raise ExpressionError("dice must be rolled here, as in roll(1d20).")
    scope.locals[name] = tree.refer(name, node, "local")
    return node


def build_steps(
    specs: Sequence[StepSpec], scope: Scope, faults: Faults, path: KeyPath
) -> tuple[Step, ...]:
    steps = []
    for index, spec in enumerate(specs):
        with faults.at(*path, index, "if"):
            test = parse(spec.condition, scope, Kind.YES_NO)
        sets = {}
        for name, source in spec.set.items():
            with faults.at(*path, index, "set", name):
                if name == "age":
                    raise ExpressionError(
                        "true age follows the calendar. Set an input that `categories_follow` adds."
                    )
                sets[name] = _new_value(_input(name, scope), source, scope)
        with faults.at(*path, index):
            words = [
                parse_message(text or "", scope) for text in (spec.say, spec.dies, spec.refuse)
            ]
        steps.append(Step(test, sets, *words))
    return tuple(steps)


def _input(name: str, scope: Scope) -> Field:
    if name in scope.builders:
        scope.look_up(name)
    inputs = {field.name: field for field in scope.fields.values() if field.role == "input"}
    if name not in inputs:
        raise ExpressionError(f'"{name}" is not an input. {suggest(name, inputs)}')
    return inputs[name]


def _new_value(field: Field, source: Scalar, scope: Scope) -> Node:
    if field.options and source in scope.tables[field.options].rows:
        return tree.const(str(source))
    node = parse(source, scope, field.kind)
    return expect_choice(node, field.options, scope) if field.options else node


def build_npcs(spec: NpcsSpec, outer: Scope, faults: Faults) -> Npcs:
    scope = outer.for_rolling()
    everyone = _draws(spec.everyone, scope, faults, "everyone")
    draws = {
        kind: everyone | _draws(getattr(spec, kind), scope, faults, kind) for kind in NPC_KINDS
    }
    with faults.at("npcs", "again_if"):
        again_if = BLANK if spec.again_if is None else parse(spec.again_if, outer, Kind.YES_NO)
    with faults.at("npcs", "names", "sex"):
        sex = _input(spec.names.sex, scope).name if spec.names and spec.names.sex else None
    human_years = {}
    for category, age in spec.human_years.items():
        with faults.at("npcs", "human_years", category):
            known = expect_choice(tree.const(category), CATEGORY_TABLE, scope)
            human_years[known.data] = _amount(age)
    return Npcs(draws, again_if, sex, spec.names.styles if spec.names else {}, human_years)


def _draws(specs: Draws, scope: Scope, faults: Faults, kind: str) -> dict[str, Node | Mix]:
    draws: dict[str, Node | Mix] = {}
    for name, source in specs.items():
        with faults.at("npcs", kind, name):
            field = _input(name, scope)
            if isinstance(source, dict):
                draws[name] = _mix(field, source, scope)
            else:
                draws[name] = _new_value(field, source, scope)
    return draws


def _mix(field: Field, written: Mapping[str, Scalar], scope: Scope) -> Mix:
    weights: dict[Value, Number] = {}
    for key, weight in written.items():
        if key == OTHERS:
            continue
        if field.options:
            value = expect_choice(tree.const(key), field.options, scope).data
        else:
            try:
                value = read_cell(key, field.kind)
            except ValueError as error:
                raise ExpressionError(f'"{key}" is not {field.kind}.') from error
        assert not isinstance(value, Dice)
        weights[value] = _amount(weight)
    mix = Mix(weights, _amount(written.get(OTHERS, 0)))
    if not (mix.others or any(weights.values())):
        raise ExpressionError("give at least one choice a weight above 0.")
    return mix


def _amount(written: Scalar) -> Number:
    amount = parse_number(str(written))
    if amount is None or amount < 0:
        raise ExpressionError(f'"{written}" must be a number, 0 or more.')
    return amount
