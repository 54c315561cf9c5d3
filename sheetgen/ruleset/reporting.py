"""Collecting every fault of a ruleset, each with its file, line and column."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, get_args

from pydantic import BaseModel, ValidationError

from sheetgen.errors import SheetgenError, suggest
from sheetgen.ruleset.document import KeyPath, Map, Place, locate
from sheetgen.ruleset.schema import RulesetSpec
from sheetgen.ruleset.scope import AlreadyReportedError
from sheetgen.ruleset.tree import ExpressionError

MOST_FAULTS = 100
_SHAPES = {
    "dict_type": "must be a set of `name: value` entries",
    "model_type": "must be a set of `name: value` entries",
    "list_type": "must be a list, such as [a, b]",
    "string_type": "must be text. Put quotes around it",
}


class Faults:
    def __init__(self, document: Map, file: str, messages: list[str]) -> None:
        self.document, self.file, self.messages = document, file, messages

    def place(self, path: KeyPath) -> Place:
        return locate(self.document, path, Place(self.file, 1, 1))

    def report(self, path: KeyPath, message: str) -> None:
        self.messages.append(f"{self.place(path)}: {message}")
        if len(self.messages) >= MOST_FAULTS:
            self.raise_any()

    @contextmanager
    def at(self, *path: str | int) -> Iterator[None]:
        """Report a fault in the block, and abandon whatever was waiting for its result."""
        try:
            yield
        except ExpressionError as error:
            self.report(path, f"{_dotted(path[1:] or path)}: {error}")
            raise AlreadyReportedError from error

    def raise_any(self) -> None:
        if self.messages:
            raise SheetgenError(*dict.fromkeys(self.messages))

    def validate(self) -> RulesetSpec:
        """The document as a spec. Unknown keys are reported and dropped, so checking can go on."""
        try:
            return RulesetSpec.model_validate(self.document)
        except ValidationError as failure:
            errors = failure.errors(include_url=False)
        for error in errors:
            self.report(error["loc"], _explain(error))
        if any(error["type"] != "extra_forbidden" for error in errors):
            self.raise_any()
        for error in errors:
            holder: Any = self.document
            for key in error["loc"][:-1]:
                holder = holder[key]
            del holder[error["loc"][-1]]
        return self.validate()


def _dotted(path: KeyPath) -> str:
    return ".".join(str(key + 1 if isinstance(key, int) else key) for key in path)


def _explain(error: Any) -> str:
    path, context = error["loc"], error.get("ctx", {})
    where = _dotted(path)
    match error["type"]:
        case "extra_forbidden":
            return f'"{path[-1]}" is not a key here. {suggest(path[-1], _keys_at(path[:-1]))}'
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
