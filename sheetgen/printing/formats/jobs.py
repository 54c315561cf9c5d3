"""What is sent to WeasyPrint, and what comes back."""

from pathlib import Path
from typing import NamedTuple


class Job(NamedTuple):
    html: str
    folders: list[Path]  # the only places that it may take a file from
    tagged: bool = False


class Rendered(NamedTuple):
    pdf: bytes
    anchors: dict[str, tuple[int, float]]  # each mark's page, and how far down it stands
    undrawn: set[str]  # characters that no font has
    complaints: list[str]
