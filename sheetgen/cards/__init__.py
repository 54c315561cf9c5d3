"""Print: reference decks, character cards, handouts, GM screens and roster tables."""

from sheetgen.cards.options import PrintOptions
from sheetgen.cards.pango import MissingPangoError
from sheetgen.cards.printing import (
    print_characters,
    print_deck,
    print_handout,
    print_screen,
    print_table,
)

__all__ = [
    "MissingPangoError",
    "PrintOptions",
    "print_characters",
    "print_deck",
    "print_handout",
    "print_screen",
    "print_table",
]
