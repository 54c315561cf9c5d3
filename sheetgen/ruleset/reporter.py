"""Turning what is wrong with a part of a ruleset into a fault at its file, line and column."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from sheetgen.errors import suggest
from sheetgen.language.scope import AlreadyReportedError
from sheetgen.language.tree import CellError, ExpressionError
from sheetgen.ruleset.faults import Faults, FilePlace
from sheetgen.ruleset.schema import RulesetSpec
from sheetgen.ruleset.yaml_reader import KeyPath, Map, locate

# Checking can go on without one of these keys, but not without part of one of these sections.
_DISPENSABLE = ("label", "help", "format")
_INDISPENSABLE = ("tables", "categories")
_FIELD_SECTIONS = ("settings", "inputs", "values")
_SHAPES = {
    "dict_type": "must be a set of `name: value` entries",
    "model_type": "must be a set of `name: value` entries",
    "list_type": "must be a list, such as [a, b]",
    "string_type": "must be text. Put quotes around it",
}


class Reporter:
    def __init__(self, document: Map, file: str, faults: Faults) -> None:
        self.document, self.file, self.faults = document, file, faults
        self.warnings: list[str] = []
        self.dropped: set[str] = set()  # names whose entries were too malformed to check further

    def place(self, path: KeyPath) -> FilePlace:
        return locate(self.document, path, FilePlace(self.file, 1, 1))

    def report(self, path: KeyPath, message: str) -> None:
        self.faults.add(self.place(path), message)

    def warn(self, path: KeyPath, message: str) -> None:
        self.warnings.append(f"{self.place(path)}: {message}")

    @contextmanager
    def at(self, *path: str | int) -> Iterator[None]:
        """Report a fault in the block, and abandon whatever was waiting for its result."""
        try:
            yield
        except CellError as error:
            self.report(error.path, str(error))
            raise AlreadyReportedError from error
        except ExpressionError as error:
            self.faults.add(self.place(path), str(error), _dotted(path[1:] or path))
            raise AlreadyReportedError from error

    @contextmanager
    def going_on(self, *path: str | int) -> Iterator[None]:
        """Report a fault in the block, and carry on after it."""
        with suppress(AlreadyReportedError), self.at(*path):
            yield

    def validate(self) -> RulesetSpec:
        """The document as a spec. What is malformed is reported and dropped, to check the rest."""
        try:
            return RulesetSpec.model_validate(self.document)
        except ValidationError as failure:
            errors = failure.errors(include_url=False)
        for error in errors:
            self.report(error["loc"], _explain(error))
        for error in errors:
            self._drop(error["loc"], unknown=error["type"] == "extra_forbidden")
        return self.validate()

    def _drop(self, path: KeyPath, *, unknown: bool) -> None:
        if not (unknown or (len(path) > 2 and path[-1] in _DISPENSABLE)):
            if path[0] in _INDISPENSABLE or (len(path) == 1 and path[0] in _FIELD_SECTIONS):
                self.faults.raise_any()
            path = path[: 2 if isinstance(self.document.get(str(path[0])), Map) else 1]
            if path[0] in (*_FIELD_SECTIONS, "rules"):
                self.dropped.add(str(path[-1]))
        holder: Any = self.document
        with suppress(LookupError):  # it went with an earlier drop
            for key in path[:-1]:
                holder = holder[key]
            del holder[path[-1]]


def _dotted(path: KeyPath) -> str:
    return ".".join(str(key + 1 if isinstance(key, int) else key) for key in path)


def _explain(error: ErrorDetails) -> str:
    path, context = error["loc"], error.get("ctx", {})
    where = _dotted(path)
    match error["type"]:
        case "extra_forbidden":
            return f'"{path[-1]}" is not a key here. {suggest(str(path[-1]), _keys_at(path[:-1]))}'
        case "missing":
            return f"{_dotted(path[:-1]) or 'the ruleset'} needs `{path[-1]}`. Add it."
        case "literal_error":
            return f"{where} must be {context['expected']}."
        case "too_long" | "string_too_long":
            return f"{where} is past the limit of {context['max_length']:,}. Shorten it."
        case "too_short" | "string_too_short":
            return f"{where} is empty. Fill it in or remove it."
        case "value_error":
            return f"{where} {context['error']}."
    return f"{where} {_SHAPES.get(error['type'], 'is not written as expected')}."


def _keys_at(path: KeyPath) -> list[str]:
    annotation: Any = RulesetSpec
    for key in path:
        if model := _model(annotation):
            fields = {spec.alias or name: spec for name, spec in model.model_fields.items()}
            annotation = fields[str(key)].annotation
        else:
            annotation = get_args(annotation)[-1]
    model = _model(annotation)
    return [spec.alias or name for name, spec in model.model_fields.items()] if model else []


def _model(annotation: Any) -> type[BaseModel] | None:
    optional = type(None) in get_args(annotation)
    inner = get_args(annotation)[0] if optional else annotation
    return inner if isinstance(inner, type) and issubclass(inner, BaseModel) else None
