"""Workbooks with live formulas, which are also a campaign's save file."""

from sheetgen.workbook.loading import Loaded, load
from sheetgen.workbook.saving import save

__all__ = ["Loaded", "load", "save"]
