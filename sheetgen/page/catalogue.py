"""What the page offers before Python has started. The build asks for it."""

import sheetgen
from sheetgen.api.arguments import load
from sheetgen.page.forms import game_form
from sheetgen.page.held import Json
from sheetgen.printing import options, paper_sizes
from sheetgen.verbs.npcs import KINDS
from sheetgen.world.campaign import DEFAULT_YEAR


def catalogue() -> Json:
    return {
        "games": [game_form(load(game.name)) for game in sheetgen.list_rulesets()],
        "kinds": KINDS,
        "year": DEFAULT_YEAR,
        "papers": paper_sizes.PAPERS,
        "sizes": paper_sizes.CARD_SIZES,
        "sides": options.SIDES,
        "looks": options.LOOKS,
    }
