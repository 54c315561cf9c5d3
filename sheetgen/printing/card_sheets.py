"""Cards of any sort as sheets to cut up: the size of their type, and the room on each."""

import re
from functools import partial

from sheetgen.printing.formats.document import Document, FaceRoom
from sheetgen.printing.layout import fit
from sheetgen.printing.layout.blocks import Card
from sheetgen.printing.layout.imposition import impose
from sheetgen.printing.layout.typeface import Style, in_ems, width_of, wrap
from sheetgen.printing.paper_sizes import CARD_SIZES, Size

# Small type is 0.9 of the body's, and must not fall under 7 points.
_POKER_POINTS, _LEAST_POINTS = 8, 7.8
_MARGINS, _FOOTER = 2.8, 2.35  # ems
_PART_NUMBER = " · 9 of 9"
FACES_PER_JOB = 54


def print_card_sheets(document: Document, cards: list[Card], game: str, what: str) -> list[str]:
    options, small = document.options, document.theme.small
    # A larger card has larger type.
    scale = min(own / poker for own, poker in zip(options.card, CARD_SIZES["poker"], strict=True))
    points = max(_POKER_POINTS * scale, _LEAST_POINTS)
    card = in_ems(options.card, points)
    width = card.width - _MARGINS
    room = FaceRoom(
        "cards.html", width, card.height - _FOOTER, partial(impose, options=options), FACES_PER_JOB
    )
    longest_label = max(width_of(one.label + _PART_NUMBER, small) for one in cards)
    return document.print_cards(
        cards,
        room,
        title=f"{game}: {what}",
        points=points,
        card=card,
        bleed=options.bleed,
        folded=options.sides == "fold",
        game=_whole_name(game, document.theme.heading, width - 3, lines=2),
        short_game=_whole_name(game, small, width - longest_label - width_of(" · ", small)),
        portrait=Size(fit.PORTRAIT_WIDTH, fit.PORTRAIT_HEIGHT),
        note_line=fit.NOTE_LINE,
    )


def _whole_name(game: str, style: Style, width: float, lines: int = 1) -> str:
    """Give a game's name, or as much before a bracket or a comma as fits. It may be nothing."""
    ends = [len(game), *reversed([mark.start() for mark in re.finditer(r" *[(:,]| [-–] ", game)])]
    fits = (game[:end] for end in ends if len(wrap(game[:end], style, max(width, 1))) <= lines)
    return next((name for name in fits if name.count("(") == name.count(")")), "")
