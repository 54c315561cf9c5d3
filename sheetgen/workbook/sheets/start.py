"""Start: how to use the workbook, its settings, and where its rules come from."""

from collections.abc import Iterable
from dataclasses import replace

from openpyxl import Workbook

from sheetgen.simulation.households.village import YEARS_FORESEEN
from sheetgen.workbook.drawing import styles
from sheetgen.workbook.drawing.canvas import Canvas
from sheetgen.workbook.state import BookState

_STEPS = {
    "Set the year": "At the top of Roster, type the year in which your campaign begins, in both "
    "Campaign year and It began in.",
    "Add people": "Type in the yellow cells of an empty row. A name, and the year Born or the age "
    "Aged, are enough. For someone who joins in a later year, type that year under In year too.",
    "Pass time": "Change the Campaign year. Everyone ages, and dies when their time comes. Lists "
    "tells who is next, and who has changed since the year in Compare with year.",
    "Your own events": "On History, type a stasis, a death, a return or a plague, a row each. "
    "Delete the row to undo it.",
    "Secrets": "When each will die is folded away at the far right: click the + above it. Spared "
    "keeps someone alive, and Fate picks their last age. Problem says what needs mending.",
    "Look closer": 'Character shows one life and lets you ask "what if". Summary counts heads.',
    "House rules": "Change a setting below, or any yellow cell on Rules. Every result follows.",
}
_WITH_CALENDAR = {
    "Set the year": "At the top of Roster, give the day on which your campaign begins, both as "
    "Today and as It began on.",
    "Pass time": "Change Today. Everyone ages on their birthday, and dies when their time comes. "
    "Lists tells who is next, and who has changed since the day in Compare with.",
    "Birthdays": (
        "Fill in Month born and Day born, or type a whole date under Born with its month and era "
        "in full. Calendar holds the months and the eras."
    ),
}
_HOUSEHOLDS = (
    f"The grey rows at the foot of Roster are the next {YEARS_FORESEEN} years' children and "
    "newcomers. A later year brings them in. Type a year under Died, and whatever rested on that "
    "person is called off. Places has the size that they keep near."
)
_SPARE_ROWS = "Each name that you type brings up the next yellow row."


def draw(workbook: Workbook, state: BookState) -> Canvas:
    campaign, ruleset = state.campaign, state.campaign.ruleset
    canvas = Canvas.new(workbook, "Start")
    canvas.widths(22, 18, 72)
    canvas.heading(f"{ruleset.title}: aging", ruleset.about)
    canvas.put(4, 1, "How to use this workbook", styles.SECTION)
    row = 5
    for label, text in (_STEPS | (_WITH_CALENDAR if campaign.calendar else {})).items():
        canvas.put(row, 1, label, replace(styles.RESULT, bold=True))
        canvas.put(row, 2, text, replace(styles.RESULT, wrap=True), span=2)
        row += 1
    canvas.put(row, 2, _SPARE_ROWS, styles.HINT)
    row += 2
    if settings := ruleset.having("setting"):
        canvas.put(row, 1, "Settings", styles.SECTION)
        for field in settings:
            row += 1
            canvas.put(row, 1, field.label, replace(styles.LABEL, wrap=True))
            look = replace(styles.INPUT.of(field.kind, field.format), align="center")
            cell = canvas.put(row, 2, campaign.rules.settings.get(field.name), look)
            canvas.put(row, 3, field.help and f" {field.help}", replace(styles.HINT, wrap=True))
            canvas.name(state.plan.names.setting(field.name), row, 2)
            canvas.restrict_to_field(cell.coordinate, field, state.plan.names)
        row += 2
    row = _paragraphs(canvas, row, "Households", [_HOUSEHOLDS] if campaign.stored.village else [])
    row = _paragraphs(canvas, row, "How we read the rules", (f"• {r}" for r in ruleset.readings))
    credits = ("\n".join(filter(None, (s.name, s.url, s.credit))) for s in ruleset.sources)
    _paragraphs(canvas, row, "Source", credits)
    canvas.set_up_printing()
    return canvas


def _paragraphs(canvas: Canvas, row: int, title: str, texts: Iterable[str]) -> int:
    paragraphs = list(texts)
    if not paragraphs:
        return row
    canvas.put(row, 1, title, styles.SECTION)
    for offset, text in enumerate(paragraphs, 1):
        canvas.put(row + offset, 1, text, styles.PROSE, span=3)
    return row + len(paragraphs) + 2
