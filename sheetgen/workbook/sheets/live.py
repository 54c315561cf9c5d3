"""The sheets besides the Roster that hold formulas of ours."""

from openpyxl import Workbook

from sheetgen.language.values import Value, display
from sheetgen.workbook.drawing.canvas import Canvas
from sheetgen.workbook.formulas.keys import result_key
from sheetgen.workbook.sheets import character, lists, new_character, summary
from sheetgen.workbook.sheets.workings import Workings
from sheetgen.workbook.state import BookState


def draw(workbook: Workbook, state: BookState) -> list[Canvas]:
    dice, drawn = new_character.draw(workbook, state)
    workings = Workings(workbook, state, drawn)
    people = _people(state, [*summary.columns_read(state), *lists.columns_read(state)])
    return [
        dice,
        workings.canvas,
        character.draw(workbook, state, workings),
        summary.draw(workbook, state, people),
        lists.draw(workbook, state, people),
    ]


def _people(state: BookState, columns: list[str]) -> list[dict[str, Value]]:
    """Each one's name, and what the Roster has for them in these columns."""
    keys = list(state.plan.computed)
    places = {name: keys.index(result_key(name)) for name in columns}
    evaluate = state.plan.evaluator(state.engine)
    people = []
    for person in state.campaign.characters:
        row = evaluate(person.inputs, person.row or 0)
        shown = {name: row[place] for name, place in places.items()}
        shown["name"] = display(person.inputs.get("name")) or None
        people.append(shown)
    return people
