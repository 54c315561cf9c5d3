"""The looks and their type. Each has a stylesheet and a file of ornaments in templates/."""

from dataclasses import dataclass
from functools import cached_property

from sheetgen.printing.layout.typeface import BOLD, FALLBACK, REGULAR, Font, Style


def family_of(name: str) -> list[Font]:
    return [Font(name), Font(name, BOLD), Font(name, REGULAR, "italic")]


@dataclass(frozen=True)
class Theme:
    """The templates take their sizes from these styles, so what is measured is what is set."""

    name: str
    family: str  # of the text
    display: Font  # for titles
    numerals: Font  # for figures, and for headings, which may hold them
    title_scale: float
    heading_size: float
    heading_spacing: float

    @property
    def fonts(self) -> list[Font]:
        return list(dict.fromkeys([*family_of(self.family), self.display, self.numerals]))

    @cached_property
    def body(self) -> Style:
        return Style(Font(self.family), 1, 1.2)

    @cached_property
    def strong(self) -> Style:
        return Style(Font(self.family, BOLD), 1, 1.2)

    @cached_property
    def lead(self) -> Style:
        return Style(Font(self.family, BOLD), 1.15, 1.35)

    @cached_property
    def small(self) -> Style:
        return Style(Font(self.family), 0.9, 1.05)

    @cached_property
    def column_head(self) -> Style:
        return Style(Font(self.family, BOLD), 0.9, 1.05)

    @cached_property
    def heading(self) -> Style:
        return Style(self.numerals, self.heading_size, 1.25, True, self.heading_spacing)

    @cached_property
    def figure(self) -> Style:
        return Style(self.numerals, 1.5, 1.5)

    @cached_property
    def value(self) -> Style:
        return Style(self.numerals, 1, 1.2)

    @cached_property
    def masthead(self) -> Style:
        return Style(self.display, 2.7 * self.title_scale, 2.9)

    @cached_property
    def titles(self) -> dict[str, Style]:
        sizes = {"large": (1.9, 2), "medium": (1.55, 1.7), "small": (1.2, 1.3)}
        return {
            name: Style(self.display, size * self.title_scale, line)
            for name, (size, line) in sizes.items()
        }


_TECHNICAL = Font("Chakra Petch", BOLD)
THEMES = {
    theme.name: theme
    for theme in (
        Theme(
            "tome", "Crimson Text", Font("Marcellus"), Font("Crimson Text", BOLD), 0.95, 0.95, 0.06
        ),
        Theme("modern", FALLBACK, Font(FALLBACK, BOLD), Font(FALLBACK, BOLD), 1, 0.95, 0.07),
        Theme("scifi", "Barlow Semi Condensed", _TECHNICAL, _TECHNICAL, 0.88, 0.9, 0.06),
    )
}
