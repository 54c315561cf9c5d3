"""Names for generated people, put together from word parts."""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files

import yaml

from sheetgen.engine.roller import Roller
from sheetgen.errors import SheetgenError, suggest
from sheetgen.language.values import Value
from sheetgen.ruleset.model import Ruleset
from sheetgen.ruleset.yaml_reader import QUICK_LOADER

# In a crowd too large for the word parts, names repeat after this many tries.
_TRIES = 30


@cache
def _styles() -> dict[str, dict[str, list[str]]]:
    text = files("sheetgen.simulation.npcs").joinpath("names.yaml").read_text("utf-8")
    return {
        style: {part: words.split() for part, words in parts.items()}
        for style, parts in yaml.load(text, Loader=QUICK_LOADER).items()
    }


def style_faults(ruleset: Ruleset) -> list[str]:
    return [
        f'{ruleset.name}, npcs.names.styles: "{style}" is not a style of name. '
        + suggest(style, _styles())
        for style in dict.fromkeys(ruleset.npcs.name_styles.values())
        if style not in _styles()
    ]


class Namer:
    """Hands out the GM's names in order, and then names of its own."""

    def __init__(self, ruleset: Ruleset, taken: Iterable[str], given: Iterable[str] = ()) -> None:
        if faults := style_faults(ruleset):
            raise SheetgenError(*faults)
        self.styles = _styles()
        self.chosen: dict[Value, str] = dict(ruleset.npcs.name_styles.items())
        self.has_styles = bool(self.chosen)
        self.taken = set(taken)
        self.given = (name for name in given if name not in self.taken)

    def name(self, roller: Roller, group: Value, sex: Value) -> str:
        name = next(self.given, None)
        if name is None:
            parts = self.styles[self._style(group)]
            for _ in range(_TRIES):
                name = self._compose(parts, roller, str(sex).lower())
                if name not in self.taken:
                    break
        assert name is not None
        self.taken.add(name)
        return name

    def _style(self, group: Value) -> str:
        """Give a group's style of names. One that the ruleset gives none still keeps to one."""
        if group not in self.chosen:
            styles = list(self.styles)
            pick = Roller(f"style/{group}").below(len(styles)) if self.has_styles else 0
            self.chosen[group] = styles[pick]
        return self.chosen[group]

    @staticmethod
    def _compose(parts: dict[str, list[str]], roller: Roller, sex: str) -> str:
        endings = sex if sex in ("male", "female") else ("male", "female")[roller.below(2)]
        stem, ending, head, tail = (
            parts[part][roller.below(len(parts[part]))]
            for part in ("stems", endings, "heads", "tails")
        )
        return f"{_fuse(stem, ending)} {_fuse(head, tail)}"


def _fuse(start: str, end: str) -> str:
    """Join two parts without a doubled vowel or a tripled letter at the seam."""
    clash = start[-1] == end[0] and (end[0] in "aeiou" or start[-2] == end[0])
    return start + end[clash:]
