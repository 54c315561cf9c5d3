"""The sheets besides the Roster that hold formulas of ours."""

from collections.abc import Collection

from openpyxl import Workbook

from sheetgen.workbook.canvas import Canvas, Results
from sheetgen.workbook.scene import Scene
from sheetgen.workbook.sheets import character, summary
from sheetgen.workbook.sheets.workings import Workings


def draw(workbook: Workbook, scene: Scene) -> list[Canvas]:
    workings = Workings(workbook, scene)
    return [workings.page, character.draw(workbook, scene, workings), summary.draw(workbook, scene)]


def sketch(scene: Scene) -> list[Canvas]:
    """The sheets as they should be, in a workbook of their own."""
    return draw(Workbook(), scene)


def refresh(workbook: Workbook, scene: Scene, to_redraw: Collection[str]) -> dict[str, Results]:
    """Their results. A sheet that is still as we drew it stays, with all that the GM added."""
    results = {}
    kept = {sheet.title: sheet for sheet in workbook if sheet.title not in to_redraw}
    for page in draw(workbook, scene):
        title = page.sheet.title
        results[title] = page.results
        if title in kept:
            # openpyxl reads charts back only roughly, so these are the new ones.
            kept[title]._charts = page.sheet._charts  # type: ignore[attr-defined]
            workbook._sheets[workbook.index(page.sheet)] = kept[title]  # type: ignore[attr-defined]
    return results
