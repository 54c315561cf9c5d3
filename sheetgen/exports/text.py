"""A view of the roster as text: CSV, JSON or Markdown."""

import csv
import json
import re
from fractions import Fraction
from pathlib import Path

from sheetgen.calendar.date_text import today_in_words
from sheetgen.language.values import Value, decimal_text, display, tidy, to_plain
from sheetgen.world.columns import ViewColumn
from sheetgen.world.view import View

# A spreadsheet would run such a cell as a formula. A plain number like -4 is harmless.
_FORMULA = re.compile(r"(?!-\d+\Z)\s*[-=+@]|[\t\r]")
_MARKUP = re.compile(r"[\\`*_\[\]<>|&~$]")


def write_csv(view: View, path: Path) -> None:
    # Without the byte-order mark, Excel takes the file for another encoding.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(_csv_cell(column.label) for column in view.columns)
        for row in view.rows:
            writer.writerow(_csv_cell(rounded(view, c, row[c.key])) for c in view.columns)


def rounded(view: View, column: ViewColumn, value: Value) -> Value:
    """Round a number of ours to two decimals for players. The GM's files may be read back."""
    if view.for_gm or column.is_own or not isinstance(value, Fraction):
        return value
    if "/" in display(value, column.format):  # as people write it: 1/8
        return value
    return tidy(Fraction(decimal_text(value)))


def _csv_cell(value: Value) -> object:
    if isinstance(value, str):
        return f"'{value}" if _FORMULA.match(value) else value
    return display(value) if isinstance(value, bool) else to_plain(value)


def write_json(view: View, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write("[")
        for number, row in enumerate(view.rows):
            plain = {key: to_plain(value) for key, value in row.items()}
            file.write(("," if number else "") + "\n" + json.dumps(plain, ensure_ascii=False))
        file.write("\n]\n")


def write_markdown(view: View, path: Path) -> None:
    """People read this one, so a column that is empty for everyone is left out."""
    columns = [
        column
        for column in view.columns
        if column.main or any(row[column.key] is not None for row in view.rows)
    ]

    def line(texts: list[str]) -> str:
        return f"| {' | '.join(map(as_markdown, texts))} |\n"

    with path.open("w", encoding="utf-8", newline="\n") as file:
        today = today_in_words(view.year, view.calendar).removeprefix("the ")
        file.write(f"# {as_markdown(view.title)}, {as_markdown(today)}\n\n")
        file.write(line([column.label for column in columns]) + line(["---"] * len(columns)))
        file.writelines(line([display(row[c.key], c.format) for c in columns]) for row in view.rows)


def as_markdown(text: str) -> str:
    return "<br>".join(_MARKUP.sub(r"\\\g<0>", text).splitlines())
