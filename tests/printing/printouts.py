"""Making things to print, and reading them back from the PDF itself."""

import re
from html import unescape
from typing import NamedTuple

import pdfplumber

from sheetgen.players import for_players
from sheetgen.workbook.rows.campaign_rows import CampaignRows, PersonRow
from sheetgen.world.rules import Rules
from sheetgen.world.view import view_of
from tests.campaigns import campaign_in, rules_of

MM = 25.4 / 72
BUNDLED = re.compile("Alegreya-Sans|Crimson-Text|Marcellus|Barlow|Chakra-Petch")


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def holds(self, other):
        return (
            self.left <= other.left
            and self.top <= other.top
            and other.right <= self.right
            and other.bottom <= self.bottom
        )


def in_mm(item):
    return Rect(*(item[side] * MM for side in ("x0", "top", "x1", "bottom")))


class Page(NamedTuple):
    size: tuple
    words: list  # of a text and its Rect
    painted: list
    lines: list
    letters: list
    text: str

    def text_in(self, rect):
        return " ".join(text for text, place in self.words if rect.holds(place))

    def cut_lines(self):
        """Where the marks in the margins say to cut: across the page, and down it."""
        upright = [r for r in self.lines if r.right - r.left < 0.3 and 3.9 < r.bottom - r.top < 4.1]
        level = [r for r in self.lines if r.bottom - r.top < 0.3 and 3.9 < r.right - r.left < 4.1]
        return (
            sorted({round((r.left + r.right) / 2, 2) for r in upright}),
            sorted({round((r.top + r.bottom) / 2, 2) for r in level}),
        )

    def patches(self, width, height=None):
        """The coloured areas of this size, in reading order. With no height, the banners."""
        by_corner = {
            (round(r.top, 2), round(r.left, 2)): Rect(*(round(side, 2) for side in r))
            for r in self.painted
            if abs(r.right - r.left - width) < 0.2
            and (abs(r.bottom - r.top - height) < 0.2 if height else 10 < r.bottom - r.top < 30)
        }
        return [by_corner[corner] for corner in sorted(by_corner)]


def read_pages(path):
    with pdfplumber.open(path) as pdf:
        return [
            Page(
                (page.width * MM, page.height * MM),
                [(word["text"], in_mm(word)) for word in page.extract_words(x_tolerance=1)],
                [in_mm(rect) for rect in page.rects if rect["fill"]],
                [in_mm(line) for line in page.lines],
                [(letter["fontname"], letter["size"]) for letter in page.chars],
                "".join(letter["text"] for letter in page.chars),
            )
            for page in pdf.pages
        ]


def poker_places_on_a4():
    left, top = (210 - 3 * 63) / 2, (297 - 3 * 88) / 2
    corners = [(left + 63 * across, top + 88 * down) for down in range(3) for across in range(3)]
    return [Rect(x, y, x + 63, y + 88) for x, y in corners]


def assert_words_are_inside_their_cards(pages, margin=2):
    safe = [
        Rect(r.left + margin, r.top + margin, r.right - margin, r.bottom - margin)
        for r in poker_places_on_a4()
    ]
    for page in pages:
        for text, place in page.words:
            assert any(card.holds(place) for card in safe), (text, place)


def squeezed(text):
    """Without spaces, capitals or curled quotation marks, which print may change."""
    return "".join(text.split()).casefold().translate(str.maketrans("’“”", '\'""'))


def html_text(path):
    body = path.read_text(encoding="utf-8").partition("<body>")[2]
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", body)).split())


def campaign_of(ruleset, *people, seed="test"):
    """`ruleset` is a shipped one's name, or a ruleset. A person's `own` are the GM's columns."""
    rules = rules_of(ruleset) if isinstance(ruleset, str) else Rules(ruleset)
    rows = CampaignRows(rules, seed, 1000, next_id=len(people) + 1)
    for number, person in enumerate(people, 1):
        cells = {"id": number, **person}
        own = cells.pop("own", {})
        rows.characters.append(PersonRow(cells, own=own, row=number))
        rows.own_columns += [header for header in own if header not in rows.own_columns]
    return campaign_in(rows)


def seen(campaign, for_gm=False, include=()):
    """Give the campaign as its reader knows it, and the view of that."""
    known = campaign if for_gm else for_players(campaign, include)
    return known, view_of(known)


def named(*names, ruleset="d20"):
    return campaign_of(ruleset, *({"name": name, "born": 970} for name in names))
