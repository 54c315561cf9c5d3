"""Workbooks with live formulas: writing them, reading them back and proving them."""

from sheetgen.workbook.reading import Book, read_workbook
from sheetgen.workbook.writing import write_workbook

__all__ = ["Book", "read_workbook", "write_workbook"]
