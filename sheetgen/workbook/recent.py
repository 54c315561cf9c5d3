"""Keeping what is slow to make, for a program or a page that saves again under the same rules."""

from collections import deque
from collections.abc import Callable
from typing import Generic, TypeVar

Made = TypeVar("Made")
_MOST_KEPT = 16


class Recent(Generic[Made]):
    """Does the work of `lru_cache` for keys that have no hash, such as rulesets."""

    def __init__(self) -> None:
        self._kept: deque[tuple[object, Made]] = deque(maxlen=_MOST_KEPT)

    def get(self, key: object, make: Callable[[], Made]) -> Made:
        """Give what was made for an equal key, or else make it now."""
        for known, made in tuple(self._kept):  # a copy, as another thread may add to it
            if known is key or known == key:
                return made
        made = make()
        self._kept.appendleft((key, made))
        return made
