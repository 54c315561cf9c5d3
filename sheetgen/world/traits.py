"""Someone's trade, look, manner and want: what the GM typed, and what the dice sketched."""

from typing import NamedTuple


class Traits(NamedTuple):
    trade: str | None = None
    look: str | None = None
    manner: str | None = None
    want: str | None = None  # the GM's secret


class Sketch(NamedTuple):
    """What the dice gave someone for their whole life. Their age decides which of it shows."""

    trade: str | None = None  # None: that of their house, if it has one
    manner: str | None = None
    want: str | None = None
    child_manner: str | None = None
    child_want: str | None = None
    body: str | None = None  # the kind of body, in whose tables the features stand
    features: tuple[str, ...] = ()  # as they are in youth, such as "red hair"
    years_worn: int = 0  # by which they look older than their age, or younger


NO_TRAITS = Traits()
CLEARED = ""  # typed in place of what the dice gave, to have nothing there


def with_typed(traits: Traits, name: str, text: str, *, has_sketch: bool) -> Traits:
    """Take over what the GM typed for one trait. Nothing at all wipes out what the dice gave."""
    typed = text.strip() or (CLEARED if has_sketch else None)
    return traits._replace(**{name: typed})
