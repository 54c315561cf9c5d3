"""Names for generated people: the GM's own, or drawn from the tables of their people."""

from collections import deque
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from sheetgen.engine.roller import Roller
from sheetgen.errors import SheetgenError, suggest
from sheetgen.ruleset.model import Ruleset
from sheetgen.ruleset.people.tables import PLAIN, Style
from sheetgen.world.life import Group
from sheetgen.world.person import Sex

# In a crowd too large for the tables, names repeat after this many tries.
_TRIES = 30


class GivenName(NamedTuple):
    """A name from the GM's list."""

    name: str
    sex: Sex | None = None


def style_faults(ruleset: Ruleset) -> list[str]:
    tables = ruleset.npcs.people
    return [
        f'{ruleset.name}, npcs.names.styles: "{style}" is not a style of name. '
        + suggest(style, (PLAIN, *tables.styles))
        for style in dict.fromkeys(tables.named_styles.values())
        if style not in (PLAIN, *tables.styles)
    ]


def read_culture(ruleset: Ruleset, written: str | None) -> str | None:
    """Find a culture by its name in any letter case. Any style of names can serve as one."""
    if written is None or not written.strip():
        return None
    tables = ruleset.npcs.people
    for style in tables.styles:
        if style.lower() == written.strip().lower():
            return style
    raise SheetgenError(f'"{written}" is not a culture. {suggest(written, tables.cultures)}')


class NameList:
    """The GM's names, handed out in order, each to someone whose sex it fits."""

    def __init__(self, names: Iterable[GivenName | str], taken: Iterable[str]) -> None:
        self._waiting: dict[Sex | None, deque[tuple[int, str]]] = {}
        self._waiting |= {"male": deque(), "female": deque(), None: deque()}
        known = set(taken)
        for order, given in enumerate(names):
            name, sex = GivenName(given) if isinstance(given, str) else given
            if name not in known:
                self._waiting[sex].append((order, name))

    def next_sex(self) -> Sex | None:
        """Give the sex of the first name that is left, if it has one."""
        left = [sex for sex, names in self._waiting.items() if names]
        return min(left, key=lambda sex: self._waiting[sex][0], default=None)

    def take(self, sex: Sex | None) -> str | None:
        """Give the first name that fits. Any fits someone of no known sex."""
        fitting = [q for own, q in self._waiting.items() if q and (not sex or own in (None, sex))]
        return min(fitting, key=lambda names: names[0]).popleft()[1] if fitting else None


class Namer:
    """Makes up names, and avoids those that are taken."""

    def __init__(
        self, ruleset: Ruleset, taken: Iterable[str] = (), culture: str | None = None
    ) -> None:
        if faults := style_faults(ruleset):
            raise SheetgenError(*faults)
        self.taken = set(taken)
        self._tables, self._culture = ruleset.npcs.people, culture
        self._style = cache(self._style_of)

    def name(self, roller: Roller, group: Group, sex: Sex | None) -> str:
        for _ in range(_TRIES):
            name = " ".join(self.parts(roller, group, sex))
            if name not in self.taken:
                break
        self.taken.add(name)
        return name

    def parts(self, roller: Roller, group: Group, sex: Sex | None) -> tuple[str, str]:
        """Draw a given name and a family name, whether they are taken or not."""
        style = self._style(group)
        is_male = roller.below(2) if sex is None else sex == "male"
        given = style.male if is_male else style.female
        return given[roller.below(len(given))], style.family[roller.below(len(style.family))]

    def _style_of(self, group: Group) -> Style:
        tables = self._tables
        # A culture of the ruleset's own is gone if the rules have been changed since.
        culture = self._culture if self._culture in tables.styles else None
        return tables.styles[tables.people(group, culture).style]
