"""The exact back end: trees become one Python function, so 20,000 characters take a second.

Nothing that a ruleset says reaches the generated source. Its names and values are passed in as
numbered variables.
"""

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from itertools import count
from types import CodeType
from typing import Any, Protocol

from sheetgen.engine.roller import Roller, checked_dice
from sheetgen.errors import SheetgenError
from sheetgen.language.bands import LAST, TOP, bands_of
from sheetgen.language.fields import FAULT
from sheetgen.language.timeline import read_timeline
from sheetgen.language.tree import Kind, Lookup, Node
from sheetgen.language.values import Dice, Number, Value, decimal_text, parse_number, tidy, trim
from sheetgen.ruleset.model import Ruleset

Inputs = Mapping[str, Value]


class Evaluator(Protocol):
    def __call__(self, inputs: Inputs, roller: Roller | None = None, /) -> tuple[Any, ...]: ...


class Engine:
    """A ruleset under one campaign's settings."""

    def __init__(self, ruleset: Ruleset, settings: Inputs | None = None) -> None:
        self.ruleset = ruleset
        self.settings: Inputs = settings or {}
        self._tables = _Tables(ruleset)

    def compile(self, nodes: Sequence[Node]) -> Evaluator:
        """A function from a character's inputs to these results. It works out nothing else."""
        return _PythonWriter(self, self._tables).function(nodes)

    def compile_fields(self, names: Sequence[str]) -> Evaluator:
        return self.compile([self.ruleset.fields[name].ref for name in names])

    @cached_property
    def _everything(self) -> Evaluator:
        return self.compile_fields(list(self.ruleset.fields))

    def values(self, inputs: Inputs) -> dict[str, Value]:
        """Every field for one character, working ones included."""
        return dict(zip(self.ruleset.fields, self._everything(inputs), strict=True))

    def checked_values(self, inputs: Inputs) -> dict[str, Value]:
        """The same, for a caller who wants an error where a workbook would show a problem."""
        values = self.values(inputs)
        if values[FAULT]:
            raise SheetgenError(str(values[FAULT]))
        return values


def _divide(a: Number, b: Number) -> Number | None:
    if not b:
        return None
    return a // b if not a % b else Fraction(a, b)


def _yes_no(typed: Value) -> bool | None:
    if isinstance(typed, str):
        return {"yes": True, "no": False}.get(trim(typed).lower())
    return typed if isinstance(typed, bool) else None


def _least(*numbers: Number | None) -> Number | None:
    return min((number for number in numbers if number is not None), default=None)


def _most(*numbers: Number | None) -> Number | None:
    return max((number for number in numbers if number is not None), default=None)


def _nth(place: Number | None, *options: Value) -> Value:
    return options[int(place) - 1] if place and place in range(1, len(options) + 1) else None


_RUNTIME: dict[str, Any] = {
    "__builtins__": {},
    **{function.__name__: function for function in (min, max, abs, len, type, str)},
    "NUMBERS": (int, Fraction),
    "band": lambda number, *starts: bisect_right(starts, number) or None,
    "least": _least,
    "most": _most,
    "nth": _nth,
    "passed": bisect_right,
    "timeline": read_timeline,
    "dice": checked_dice,
    "divide": _divide,
    "join": lambda separator, *texts: separator.join(filter(None, texts)) or None,
    "text": lambda number: str(number) if type(number) is int else decimal_text(number),
    "tidy": tidy,
    "trim": lru_cache(maxsize=1024)(trim),
    "yes_no": _yes_no,
}
_INFIX = {
    "add": "+",
    "sub": "-",
    "mul": "*",
    "concat": "+",
    "all": "and",
    "any": "or",
    "eq": "==",
    "ne": "!=",
    "lt": "<",
    "le": "<=",
    "gt": ">",
    "ge": ">=",
}
_CALLS = {
    "band": "band({})",
    "div": "divide({})",
    "min": "min({})",
    "max": "max({})",
    "abs": "abs({})",
    "floor": "{} // 1",
    "nonzero": "({} or None)",
    "not": "not {}",
    "text": "text({})",
    "roll": "roller.roll(dice({}))",
}


@lru_cache(maxsize=256)
def _bytecode(source: str) -> CodeType:
    """The source holds no values, so it recurs for each choice, setting and campaign year."""
    return compile(source, "<ruleset>", "exec")


class _Tables:
    """A ruleset's tables in the forms that generated code reads, each made once."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._tables = ruleset.tables
        self.by_name = cache(self._by_name)
        self.by_number = cache(self._by_number)
        self.column = cache(self._column)

    def _by_name(self, name: str) -> dict[str, int]:
        return {row.lower(): place for row, place in self._tables[name].place_of_rows().items()}

    def _by_number(self, name: str) -> Callable[[Number], int]:
        places = self._tables[name].place_of_rows()
        starts, found = [parse_number(start) or 0 for start in places], [0, *places.values()]
        if LAST not in self._tables[name].columns:
            return lambda number: found[bisect_right(starts, number)]
        ends = [TOP, *(band.end for band in bands_of(self._tables[name]).values())]
        return lambda number: found[at] if number < ends[at := bisect_right(starts, number)] else 0

    def _column(self, lookup: Lookup) -> dict[int, Value]:
        table = self._tables[lookup.table]
        cells: dict[int, Value] = {}
        for key, place in table.place_of_rows().items():
            cell = key if lookup.column is None else table.rows[key][lookup.column]
            if cell is not None:
                cells[place] = cell.part(str(lookup.part)) if isinstance(cell, Dice) else cell
        return cells


class _PythonWriter:
    def __init__(self, engine: Engine, tables: _Tables) -> None:
        self.engine, self.ruleset, self.tables = engine, engine.ruleset, tables
        self.namespace = dict(_RUNTIME)
        self.numbers = count()
        self.variables: dict[str, str] = {}
        self.rolls: dict[int, str] = {}  # by the id of the node

    def function(self, nodes: Sequence[Node]) -> Evaluator:
        once, each_time = [], []
        for name in self.ruleset.needed(nodes):
            code = self.code(self.ruleset.fields[name].node)
            self.variables[name] = f"v{next(self.numbers)}"
            if name in self.ruleset.personal:
                each_time.append(f"    {self.variables[name]} = {code}")
            else:
                once.append(f"{self.variables[name]} = {code}")
        results = "".join(f"{self.code(node)}, " for node in nodes)
        head = ["def run(inputs, roller=None):", "    get = inputs.get"]
        head += [f"    {variable} = None" for variable in self.rolls.values()]
        source = "\n".join([*once, *head, *each_time, f"    return ({results})"])
        exec(_bytecode(source), self.namespace)
        run: Evaluator = self.namespace["run"]
        return run

    def bind(self, value: object) -> str:
        name = f"k{next(self.numbers)}"
        self.namespace[name] = value
        return name

    def held(self, node: Node) -> tuple[str, str]:
        """Code that evaluates the node, and a variable that holds the result afterwards."""
        code = self.code(node)
        if code.isidentifier():
            return code, code
        variable = f"t{next(self.numbers)}"
        return f"({variable} := {code})", variable

    def typed(self, name: str) -> tuple[str, str]:
        field = self.ruleset.fields.get(name)
        if field and field.role == "setting":
            variable = self.bind(self.engine.settings.get(name))
            return variable, variable
        variable = f"t{next(self.numbers)}"
        return f"({variable} := get({self.bind(name)}))", variable

    def code(self, node: Node) -> str:
        """A roll that is written once is made once, though `in` or `%` reads it twice."""
        code = self._code(node)
        if node.op not in ("roll", "pick"):
            return code
        variable = self.rolls.setdefault(id(node), f"r{next(self.numbers)}")
        return f"({variable} if {variable} is not None else ({variable} := {code}))"

    def _code(self, node: Node) -> str:
        match node.op:
            case "const":
                return "None" if node.data is None else self.bind(node.data)
            case "field":
                return self.variables[node.data]
            case "local":
                return f"get({self.bind(local_key(node.data))})"
            case "untyped":
                code, typed = self.typed(node.data)
                return f"({code} is None or type({typed}) is str and not trim({typed}))"
            case "typed":
                code, typed = self.typed(node.data)
                if node.kind is Kind.NUMBER:
                    return f"({typed} if type({code}) in NUMBERS else None)"
                if node.kind is Kind.TEXT:
                    return f"(trim({typed}) or None if type({code}) is str else None)"
                return f"yes_no({code})"
            case "if":
                code, test = self.held(node.args[0])
                then, otherwise = map(self.code, node.args[1:])
                return f"(None if {code} is None else {then} if {test} else {otherwise})"
            case "first":
                tried = (self.held(arg) for arg in node.args[:-1])
                options = "".join(f"{name} if {code} is not None else " for code, name in tried)
                return f"({options}{self.code(node.args[-1])})"
            case "blank":
                return f"({self.code(node.args[0])} is None)"
            case "join":
                return f"join({self.bind(node.data)}, {', '.join(map(self.code, node.args))})"
            case "least" | "most" | "nth":
                return f"{node.op}({', '.join(map(self.code, node.args))})"
            case "pick":
                choices = self.bind(list(self.ruleset.tables[node.data].rows))
                return f"{choices}[roller.below(len({choices}))]"
            case "at_age":
                then = self.bind(self.engine.compile(node.args[:1]))
                return f"{then}({{**inputs, 'age': {self.code(node.args[1])}}})[0]"
        return self.strict(node)

    def strict(self, node: Node) -> str:
        """An operation that is blank when any argument is."""
        held = [self.held(arg) for arg in node.args]
        args = [name for _, name in held]
        if node.op == "row":
            result = self.row(node.data, args[0])
        elif node.op == "cell":
            column = self.bind(self.tables.column(node.data))
            result = f"{column}.get({args[0]}, {self.bind(node.data.empty)})"
        elif node.op in ("passed", "point"):
            curve = f"{self.bind(node.data.points)}[{args[0]} - 1]"
            result = f"passed({curve}, {args[1]})" if node.op == "passed" else f"{curve}[{args[1]}]"
        elif node.op == "read":
            result = f"{self.bind(node.data.evaluate)}({', '.join(args)})"
        elif node.op == "moment":
            result = f"timeline({args[0]}).place({args[1]})"
        elif node.op == "recorded":
            result = (
                f"(timeline({args[0]}).states or [{{}}])[{args[1]}].get({self.bind(node.data)})"
            )
        elif node.op in ("eq", "ne") and node.args[0].kind is Kind.TEXT:
            result = f"{args[0]}.lower() {_INFIX[node.op]} {args[1]}.lower()"
        elif node.op in _INFIX:
            result = f" {_INFIX[node.op]} ".join(args)
            if node.op == "mul" and not node.whole:
                result = f"tidy({result})"
        else:
            result = _CALLS[node.op].format(", ".join(args))
        unknown = [
            f"{code} is None"
            for (code, _), arg in zip(held, node.args, strict=True)
            if arg.op != "const" or arg.data is None
        ]
        return f"(None if {' or '.join(unknown)} else {result})" if unknown else f"({result})"

    def row(self, table: str, key: str) -> str:
        if self.ruleset.tables[table].numeric:
            return f"{self.bind(self.tables.by_number(table))}({key})"
        return f"{self.bind(self.tables.by_name(table))}.get({key}.lower(), 0)"


def local_key(name: str) -> str:
    """Where an event keeps one of its own values among the inputs, without hiding any."""
    return f"_local_{name}"
