"""Putting someone's highest rolls where their class needs them."""

from collections.abc import Collection

from sheetgen.language.values import Value, as_number
from sheetgen.ruleset.model import Ruleset


class BestScores:
    def __init__(self, ruleset: Ruleset, fixed: Collection[str]) -> None:
        """`fixed` names the inputs that the GM has set, which stay as they are."""
        self._best = ruleset.npcs.best_scores
        named = {name for choices in self._best.values() for s in choices.values() for name in s}
        # Any input that is rolled in the same way, and changes with age, can give up its roll.
        scores = named | {field.changes for field in ruleset.having("value") if field.changes}
        free = [ruleset.fields[name] for name in ruleset.fields if name in scores - set(fixed)]
        self._alike = {one.name: [f.name for f in free if f.dice == one.dice] for one in free}

    def arrange(self, inputs: dict[str, Value]) -> None:
        """Swap rolls, so that the first score named has the highest, and the next the next."""
        settled: set[str] = set()
        for chosen_by, by_choice in self._best.items():
            for name in by_choice.get(str(inputs.get(chosen_by)), ()):
                others = [n for n in self._alike.get(name, ()) if n in inputs and n not in settled]
                if name in others:
                    highest = max(others, key=lambda other: as_number(inputs[other]) or 0)
                    inputs[name], inputs[highest] = inputs[highest], inputs[name]
                    settled.add(name)
