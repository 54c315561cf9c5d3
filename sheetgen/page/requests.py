"""The worker's one entry. page/src/python/verbs.ts has the shape of each request and reply."""

import json
import traceback
from collections.abc import Callable
from dataclasses import asdict

from sheetgen.errors import LossError, SheetgenError
from sheetgen.importer.questions import QuestionsError
from sheetgen.page import handouts, house_rules, person, person_form, roster, steps
from sheetgen.page.book import BOOK, Json, Request
from sheetgen.verbs.typed_fields import EntryError
from sheetgen.workbook.programs.ironcalc import IronCalcError
from sheetgen.world.campaign import Progress

_VERBS: dict[str, Callable[..., Json]] = {
    verb.__name__: verb
    for verb in (
        *(steps.identify, steps.open_book, steps.start, steps.npcs, steps.import_table),
        *(steps.advance, steps.apply, steps.edit, steps.remove, steps.update),
        *(steps.title, steps.end_title, steps.rename_title, steps.rename_campaign),
        *(roster.overview, person.person, person_form.entries),
        *(house_rules.first_rules, house_rules.check_rules),
        *(handouts.export, handouts.printout),
    )
}
_NO_CALCULATOR = (
    "This needs the results of your own formulas, which only a spreadsheet program can work out. "
    "Download the workbook, open and save it in one, and open it here again."
)
_UNFORESEEN = (
    "sheetgen met a fault of its own, and your campaign is as it was. Download the workbook, "
    "which you can go on with in a spreadsheet program."
)


def answer(verb: str, arguments: str, progress: Progress | None = None) -> str:
    """The request's files are in the current folder, and so is any that the reply names."""
    given = json.loads(arguments)
    request = Request(progress, given.pop("allow_loss", False))
    try:
        return json.dumps({"result": _VERBS[verb](request, **given)})
    except IronCalcError:
        refusal: Json = {"messages": [_NO_CALCULATOR]}
    except SheetgenError as error:
        refusal = {"messages": error.messages, "mayAllowLoss": isinstance(error, LossError)}
        has_campaign = BOOK.exists() or verb == steps.open_book.__name__
        refusal["isSecret"] = has_campaign and not isinstance(error, EntryError)
        if isinstance(error, QuestionsError):
            refusal |= {"questions": list(map(asdict, error.questions)), "preview": error.preview}
    except Exception as error:
        *_, last = traceback.extract_tb(error.__traceback__)
        details = f"{error!r} in {last.filename}:{last.lineno}"
        refusal = {"messages": [_UNFORESEEN], "details": details}
    return json.dumps({"refusal": refusal})
