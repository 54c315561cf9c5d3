"""IDs for the GM's own people."""

from collections.abc import Iterable

from sheetgen.engine.roller import Roller

# They come from the name, so that nobody else has a say in a person's dice.
_NAMED_IDS = range(200_000, 1_000_000)


class NewIds:
    def __init__(self, taken: Iterable[int]) -> None:
        self.taken = set(taken)
        self._rollers: dict[str, Roller] = {}

    def for_name(self, name: str) -> int:
        """Give an ID that nobody has yet."""
        roller = self._rollers.setdefault(name, Roller(f"id/{name}"))
        while True:
            id = _NAMED_IDS[roller.below(len(_NAMED_IDS))]
            if id not in self.taken:
                self.taken.add(id)
                return id
