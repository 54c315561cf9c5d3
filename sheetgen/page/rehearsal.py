"""Getting ready for a game, while the GM is still filling in the form that starts it."""

from contextlib import suppress

from sheetgen import verbs
from sheetgen.api.arguments import load
from sheetgen.errors import SheetgenError
from sheetgen.page.held import MEMORY, Held, Json, Request
from sheetgen.page.person import describe
from sheetgen.page.rows import TodaysRows, rows_of
from sheetgen.page.snapshot import OwnFormulas, SnapshotWriter
from sheetgen.verbs.npcs import HOUSEHOLDS
from sheetgen.world.mortality import VILLAGE

_A_FEW = 6


def prepare(request: Request, game: str) -> Json:
    """Try a game on a few people, which reads its rules and compiles them."""
    with suppress(SheetgenError):  # the real request will say what is wrong
        campaign = MEMORY.with_ready_rules(verbs.start_campaign(load(game), seed=""))
        campaign = verbs.add_npcs(campaign, _A_FEW, HOUSEHOLDS, mortality=VILLAGE)
        held = Held(verbs.add_person(campaign, {"name": "Someone", "aged": 20}))
        SnapshotWriter().write(held.campaign, OwnFormulas())
        for secrets in (False, True):
            first, *_ = TodaysRows().of(rows_of(held, secrets=secrets))
            describe(held, first["id"], secrets=secrets)
    return {}
