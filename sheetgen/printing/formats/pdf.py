"""Making a PDF. WeasyPrint is loaded only then, since it fails without Pango."""

import io
import os
import platform
from contextlib import redirect_stdout
from importlib import import_module
from pathlib import Path

from sheetgen.errors import SheetgenError
from sheetgen.printing.formats.jobs import Job, Rendered


class MissingPangoError(SheetgenError):
    def __init__(self) -> None:
        super().__init__(
            "Making a PDF needs the Pango library, which is not installed. To get it:",
            "  Debian or Ubuntu: "
            "sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0",
            "  macOS: brew install pango",
            "  Windows: install MSYS2, then run: pacman -S mingw-w64-ucrt-x86_64-pango",
            "Or end the file's name in .html, and print the same pages from a browser.",
        )


def _search_homebrew_too() -> None:
    """Add Homebrew's folder to those in which WeasyPrint looks for Pango on Apple silicon.

    Only Homebrew's own Python looks there by itself. ctypes reads the variable at each search,
    so it is not too late to set it.
    """
    if platform.system() != "Darwin" or platform.machine() != "arm64":
        return
    homebrew = str(Path(os.environ.get("HOMEBREW_PREFIX", "/opt/homebrew"), "lib"))
    # Setting the variable turns off the usual folders, so they are listed again.
    usual = f"{homebrew}:{Path.home() / 'lib'}:/usr/local/lib:/usr/lib"
    folders = os.environ.get("DYLD_FALLBACK_LIBRARY_PATH") or usual
    if homebrew not in folders.split(":"):
        folders += f":{homebrew}"
    os.environ["DYLD_FALLBACK_LIBRARY_PATH"] = folders


def require_pango() -> None:
    _search_homebrew_too()
    try:
        with redirect_stdout(io.StringIO()):  # WeasyPrint prints a banner before it fails
            import_module("weasyprint")
    except OSError as error:
        raise MissingPangoError from error


def render(job: Job) -> Rendered:
    require_pango()
    from sheetgen.printing.formats.weasyprint import to_pdf

    return to_pdf(job)
