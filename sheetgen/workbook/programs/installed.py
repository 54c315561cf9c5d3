"""Choosing a program that is installed, to work out a workbook's formulas."""

from importlib.util import find_spec

from sheetgen.errors import SheetgenError
from sheetgen.workbook.programs.libreoffice import libreoffice_path

WHAT_TO_INSTALL = (
    "Working out formulas needs IronCalc or LibreOffice, and neither is installed. "
    "Get LibreOffice from libreoffice.org."
)


def installed_program() -> str | None:
    """Name the fastest program that is installed. IronCalc is not made for every computer."""
    if find_spec("ironcalc"):
        return "ironcalc"
    if libreoffice_path():
        return "libreoffice"
    return None


def choose_program(wanted: str | None) -> str:
    """Name the program to use: the one that was asked for, or else one that is installed."""
    installed = installed_program()
    if installed is None:
        raise SheetgenError(WHAT_TO_INSTALL)
    if wanted == "ironcalc" and installed != "ironcalc":
        raise SheetgenError(
            "IronCalc is not installed, but LibreOffice can do the same.",
            remedy="Leave out --with.",
        )
    return wanted or installed
