"""A ruleset that is being written: where to start, and what is wrong with it."""

import json
import re
from pathlib import Path

import yaml

from sheetgen.api.rulesets.check import check_in_engine
from sheetgen.errors import SheetgenError
from sheetgen.page.book import Json, Request
from sheetgen.page.forms import game_form
from sheetgen.ruleset.model import LITERAL
from sheetgen.ruleset.releases import todays_version
from sheetgen.ruleset.starter import starter_text
from sheetgen.world.campaign import Campaign


def ruleset_file(campaign: Campaign) -> Path:
    """The rules that its workbook carries, for a verb that wants them named."""
    ruleset = campaign.rules.as_written
    path = Path(f"{Path(ruleset.name).name}.yaml")
    path.write_text(ruleset.text, "utf-8")
    return path


def first_rules(request: Request) -> Json:
    """Suggestions for a built-in game, or else the whole of the GM's own ruleset."""
    campaign = request.opened().campaign
    stored = campaign.rules.as_written
    if game := todays_version(stored):
        title = json.dumps(f"{game.title} with house rules", ensure_ascii=False)
        _advice, extends, _title, rest = starter_text("", game, None).split("\n", 3)
        return {
            "text": f"{extends}\ntitle: {title}\n{rest}",
            "isOutdated": game.text != stored.text,
        }
    whole = json.loads(stored.text)
    whole.pop(LITERAL, None)  # so that the editor marks each spelling that was misread
    text = yaml.safe_dump(whole, sort_keys=False, allow_unicode=True, default_flow_style=None)
    return {"text": text, "isOutdated": False}


def check_rules(request: Request, path: str) -> Json:
    """As `check`, but for the formulas, since IronCalc cannot run in a browser.

    Faults that come with a game are only warnings.
    """
    try:
        ruleset, warnings = check_in_engine(path)
    except SheetgenError as error:
        return {"faults": [_placed(message, path) for message in error.messages], "game": None}
    return {"faults": [_placed(warning, path) for warning in warnings], "game": game_form(ruleset)}


def _placed(message: str, path: str) -> Json:
    found = re.fullmatch(rf"{re.escape(path)}:(\d+):\d+: (.*)", message, re.DOTALL)
    return (
        {"line": int(found[1]), "message": found[2]} if found else {"line": 0, "message": message}
    )
