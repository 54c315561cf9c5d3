"""What the page offers before Python has started. The build asks for it."""

import sheetgen
from sheetgen.api.arguments import load
from sheetgen.page.book import Json
from sheetgen.page.forms import game_form
from sheetgen.printing import options, paper_sizes
from sheetgen.ruleset.npcs import NPC_KINDS
from sheetgen.simulation.succession import LAWS
from sheetgen.world.campaign import DEFAULT_YEAR


def catalogue() -> Json:
    return {
        "games": [game_form(load(game.name)) for game in sheetgen.list_rulesets()],
        "kinds": ["households", *NPC_KINDS],
        "laws": LAWS,
        "year": DEFAULT_YEAR,
        "papers": list(paper_sizes.PAPERS),
        "sizes": list(paper_sizes.CARD_SIZES),
        "sides": options.SIDES,
        "looks": options.LOOKS,
    }
