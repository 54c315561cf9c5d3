"""A workbook of values only, for players. It is made from a view, so it can hold no secret."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from openpyxl import Workbook
from openpyxl.utils import get_column_letter

from sheetgen.calendar.date_text import when
from sheetgen.exports.text import rounded
from sheetgen.language.tree import Kind
from sheetgen.language.values import Value, display
from sheetgen.workbook.drawing import styles
from sheetgen.workbook.drawing.canvas import Canvas
from sheetgen.workbook.drawing.new_file import new_file_of
from sheetgen.workbook.drawing.streamed_rows import plain_rows
from sheetgen.world.view import View

_HEADER_ROW = 3
_WIDEST = 44


def write_plain_workbook(view: View, path: Path) -> None:
    workbook = Workbook()
    workbook.properties.title, workbook.properties.creator = view.title, "sheetgen"
    workbook.remove(workbook.worksheets[0])
    canvas = Canvas.new(workbook, "Roster")
    canvas.heading(f"People {when(view.year, view.calendar)}", view.title)
    looks = {}
    for number, column in enumerate(view.columns, 1):
        values = [row[column.key] for row in view.rows]
        is_text = any(isinstance(value, str) for value in values)
        look = styles.RESULT.of(Kind.TEXT if is_text else Kind.NUMBER, column.format)
        looks[number] = canvas.style_id(look)
        header = replace(styles.HEADER, align=look.align, vertical="top")
        canvas.dress(canvas.write(_HEADER_ROW, number, column.label), header)
        longest = max(len(column.label) * 0.6, 6, *(len(display(value)) for value in values))
        canvas.sheet.column_dimensions[get_column_letter(number)].width = min(longest + 3, _WIDEST)

    def lines() -> Iterator[list[Value]]:
        for row in view.rows:
            yield [
                display(row[c.key], c.format)
                if c.format == "length"
                else rounded(view, c, row[c.key])
                for c in view.columns
            ]

    rows = plain_rows(canvas.sheet, _HEADER_ROW + 1, len(view.rows), looks, lines())
    canvas.sheet.row_dimensions[_HEADER_ROW].height = 44
    canvas.filter_rows(_HEADER_ROW, rows.last, rows.width)
    canvas.sheet.freeze_panes = f"B{_HEADER_ROW + 1}"
    canvas.sheet.print_title_rows = f"{_HEADER_ROW}:{_HEADER_ROW}"
    main = [number for number, column in enumerate(view.columns, 1) if column.main]
    last_main = next(number for number in main if number + 1 not in main)
    canvas.sheet.print_area = f"A1:{get_column_letter(last_main)}{rows.last}"
    canvas.set_up_printing(landscape=True)
    new_file_of(workbook, {}, [rows]).save(path)
