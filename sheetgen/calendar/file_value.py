"""A value in a calendar file, which can say where it is."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any
from unicodedata import normalize

from sheetgen.errors import SheetgenError, suggest
from sheetgen.language import limits
from sheetgen.language.values import parse_number, parse_yes_no
from sheetgen.ruleset.yaml_reader import Map, Seq

MOST_ENTRIES = 400  # a year of named days
_UNWRITABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class FileValue:
    value: Any
    place: str
    path: str = ""

    def __bool__(self) -> bool:
        return self.value is not None and self.value != ""

    def __getitem__(self, key: str) -> "FileValue":
        """Look up an entry. One that is missing is empty, and so is everything under it."""
        if self and not isinstance(self.value, Mapping):
            raise self.fault('This must be a set of "name: value" lines.')
        path = f"{self.path}.{key}".lstrip(".")
        if not self or key not in self.value:
            return replace(self, value=None, path=path)
        place = self.value.places[key] if isinstance(self.value, Map) else self.place
        return FileValue(self.value[key], str(place), path)

    def fault(self, message: str) -> SheetgenError:
        return SheetgenError(": ".join(filter(None, (self.place, self.path, message))))

    def allow(self, *keys: str) -> None:
        for key in self.value if isinstance(self.value, Mapping) else ():
            if key not in keys:
                raise self[key].fault(f"This is not part of a calendar. {suggest(key, keys)}")

    def entries(self) -> list["FileValue"]:
        if not self:
            return []
        if not isinstance(self.value, list | tuple):
            raise self.fault("This must be a list.")
        if len(self.value) > MOST_ENTRIES:
            raise self.fault(f"This has more than {MOST_ENTRIES} entries. Trim it.")
        places = self.value.places if isinstance(self.value, Seq) else None
        return [
            FileValue(
                value, str(places[index]) if places else self.place, f"{self.path}[{index + 1}]"
            )
            for index, value in enumerate(self.value)
        ]

    def whole(self, least: int, most: int, default: int | None = None) -> int:
        if not self and default is not None:
            return default
        number = parse_number(str(self.value))
        if not isinstance(number, int) or not least <= number <= most:
            raise self._not(f"a whole number from {least:,} to {most:,}")
        return number

    def flag(self, default: bool = False) -> bool:
        if not self:
            return default
        if self.value in (0, 1, "0", "1"):
            return bool(int(self.value))
        if (answer := parse_yes_no(str(self.value))) is None:
            raise self._not("yes or no")
        return answer

    def text(self, default: str | None = None) -> str:
        if not self and default is not None:
            return default
        if not self or not isinstance(self.value, str | int):
            raise self._not("some text")
        return _UNWRITABLE.sub("", " ".join(normalize("NFC", str(self.value)).split()))

    def name(self) -> str:
        name = self.text()
        if len(name) > limits.NAME_LENGTH or not any(map(str.isalpha, name)):
            raise self._not(f"a name with a letter in it, of up to {limits.NAME_LENGTH} characters")
        return name

    def one_of(self, choices: Sequence[str]) -> str:
        """Read one of the choices. The first is the default."""
        word = self.text(choices[0]).lower()
        if word not in choices:
            raise self.fault(f'"{word[:80]}" is not known. {suggest(word, choices)}')
        return word

    def _not(self, wanted: str) -> SheetgenError:
        found = f'"{str(self.value)[:80]}" will not do' if self else "This is missing"
        return self.fault(f"{found}. Give {wanted}.")
