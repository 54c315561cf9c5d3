"""The workbook that comes with a request. The page keeps nothing else of a campaign."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from sheetgen import workbook
from sheetgen.api.campaigns.saver import Output
from sheetgen.calendar.date_text import year_of
from sheetgen.errors import SheetgenError
from sheetgen.players import for_players
from sheetgen.story.cast import Cast, cast_of
from sheetgen.story.chronicle import ChronicleLine
from sheetgen.world.campaign import Campaign, Progress
from sheetgen.world.view import View, view_of

Json = dict[str, Any]

BOOK = Path("campaign.xlsx")


@dataclass(frozen=True)
class Shown:
    """A campaign as one reader knows it, with what several screens need of it."""

    campaign: Campaign

    @cached_property
    def view(self) -> View:
        return view_of(self.campaign)

    @cached_property
    def cast(self) -> Cast:
        return cast_of(self.campaign)

    def view_of_one(self, id: int) -> View:
        view = view_of(self.campaign, ids=[id])
        if not view.rows:
            raise SheetgenError("That person is not in this campaign.")
        return view

    def line(self, line: ChronicleLine) -> Json:
        """Give a line of the chronicle with its year in words."""
        return line._asdict() | {"year": year_of(line.year, self.campaign.calendar)}


class Opened:
    """A workbook that is loaded for looking at. A change starts from the file again."""

    def __init__(self, path: Path, progress: Progress | None) -> None:
        self.progress = progress  # that of the latest request
        loaded = workbook.load(path, self._report, allow_loss=True)
        self.campaign, self.losses = loaded.campaign, loaded.losses
        self.for_gm = Shown(self.campaign)

    @cached_property
    def for_players(self) -> Shown:
        return Shown(for_players(self.campaign))

    @cached_property
    def with_own_formulas(self) -> Campaign:
        """Load the open campaign again, with the results of the GM's own formulas."""
        return workbook.load(BOOK, self._report, allow_loss=True, own_formulas=True).campaign

    def shown(self, *, secrets: bool) -> Shown:
        return self.for_gm if secrets else self.for_players

    def _report(self, task: str, done: int, count: int) -> None:
        if self.progress:
            self.progress(task, done, count)


_last_opened: dict[bytes, Opened] = {}


@dataclass(frozen=True)
class Request:
    progress: Progress | None = None
    allow_loss: bool = False

    def opened(self, path: Path = BOOK) -> Opened:
        """Load a workbook, unless the request before was about the same one."""
        if (content := path.read_bytes()) not in _last_opened:
            _last_opened.clear()
            _last_opened[content] = Opened(path, self.progress)
        _last_opened[content].progress = self.progress
        return _last_opened[content]

    def output(self, ending: str = ".xlsx", **options: Any) -> Output:
        return Output(
            f"made-by-sheetgen{ending}", force=True, allow_loss=self.allow_loss, **options
        )
