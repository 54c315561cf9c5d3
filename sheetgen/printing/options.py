"""What a GM can choose about paper and ink. Lengths are millimetres."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from sheetgen.errors import SheetgenError, suggest
from sheetgen.printing.paper_sizes import PAPERS, Size, card_size

if TYPE_CHECKING:
    from sheetgen.world.campaign import Progress


SIDES = ("single", "duplex", "fold")
LOOKS = ("tome", "modern", "scifi")
THEME_CHOICES = ("colour", "ink-saver", *LOOKS)  # the first two are the ruleset's own look
MOST_BLEED = 10
MOST_BACK_OFFSET = 5  # any more would push a back into the margin that printers cannot reach


@dataclass(frozen=True)
class PrintOptions:
    paper: str = "a4"
    size: str = "poker"
    sides: str = "single"
    back_offset: tuple[float, float] = (0, 0)  # right and down, looking at the backs
    bleed: float = 0
    marks: bool = True
    one_per_page: bool = False
    theme: str = "colour"
    templates: Path | None = None
    progress: "Progress | None" = None
    save_ink: bool = False

    @property
    def saves_ink(self) -> bool:
        return self.save_ink or self.theme == "ink-saver"

    @property
    def card(self) -> Size:
        return card_size(self.size)

    def __post_init__(self) -> None:
        choices = {"paper": PAPERS, "sides": SIDES, "theme": THEME_CHOICES}
        for name, known in choices.items():
            if (chosen := getattr(self, name)) not in known:
                raise SheetgenError(f'"{chosen}" is no choice for {name}. {suggest(chosen, known)}')
        card_size(self.size)
        if not 0 <= self.bleed <= MOST_BLEED:
            raise SheetgenError(f"The bleed is {self.bleed:g} mm. Give 0 to {MOST_BLEED}.")
        if not all(abs(shift) <= MOST_BACK_OFFSET for shift in self.back_offset):
            raise SheetgenError(
                f"The back offset may be {MOST_BACK_OFFSET} mm either way at most.",
                remedy="If your printer drifts more, use --sides fold.",
            )
        if any(self.back_offset) and self.sides != "duplex":
            raise SheetgenError(
                "A back offset is for two-sided printing.", remedy="Add --sides duplex."
            )
        if self.templates and not self.templates.is_dir():
            raise SheetgenError(f"{self.templates}: there is no such folder of templates.")
