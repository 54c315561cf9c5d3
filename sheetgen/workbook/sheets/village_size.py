"""The setting on Start for the size that a village keeps to."""

from dataclasses import replace

from openpyxl.worksheet.datavalidation import DataValidation

from sheetgen.errors import SheetgenError
from sheetgen.simulation.households.village import YEARS_FORESEEN
from sheetgen.workbook.drawing import styles
from sheetgen.workbook.drawing.canvas import Canvas
from sheetgen.workbook.rows.campaign_rows import CampaignRows
from sheetgen.workbook.saved_file import SavedFile

NAME = "sheetgen_village_size"
_LABEL, _LARGEST = "Village size", 20_000
_HINT = " Births and newcomers keep it near this. A change counts from the next command on."
_WANTED = f"Type a whole number of people, up to {_LARGEST:,}."
_HOW = (
    f"The grey rows at the foot of Roster are the next {YEARS_FORESEEN} years' children and "
    "newcomers. A later year brings them in. Type a year under Died, and whatever rested on that "
    "person is called off."
)


def draw(canvas: Canvas, row: int, campaign: CampaignRows) -> int:
    """Gives the next free row."""
    if not campaign.stored.village:
        return row
    settings = campaign.stored.places[0]
    canvas.put(row, 1, "Households", styles.SECTION)
    canvas.put(row + 1, 1, _HOW, styles.PROSE, span=3)
    canvas.put(row + 2, 1, _LABEL, styles.LABEL)
    cell = canvas.put(row + 2, 2, settings.size, replace(styles.INPUT, align="center"))
    canvas.put(row + 2, 3, _HINT, replace(styles.HINT, wrap=True))
    canvas.name(NAME, row + 2, 2)
    rule = DataValidation("whole", "0", str(_LARGEST), operator="between")
    canvas.restrict(cell.coordinate, rule, _LABEL, error=_WANTED)
    return row + 4


def read(file: SavedFile, campaign: CampaignRows) -> None:
    if campaign.stored.village and file.find(NAME):
        settings = campaign.stored.places[0]
        spot = file.column(NAME, _LABEL)[0]
        if spot.value != settings.size:
            if type(spot.value) is not int or not 0 <= spot.value <= _LARGEST:
                raise SheetgenError(f"{spot.place}: {_LABEL} cannot be that. {_WANTED}")
            campaign.stored = replace(campaign.stored, places=[replace(settings, size=spot.value)])
