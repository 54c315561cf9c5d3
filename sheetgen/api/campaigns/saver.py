"""Saving a campaign in the format that the file's ending names."""

from bisect import insort
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from sheetgen.api.arguments import PathLike, allowed
from sheetgen.campaign.disguise_news import disguise_news
from sheetgen.campaign.households.kin.kindred import has_kin
from sheetgen.campaign.households.report import kin_notes
from sheetgen.campaign.model import Campaign, ChronicleLine, Progress
from sheetgen.campaign.story.cast import cast_of
from sheetgen.campaign.view import View, out_of_sight_notes, view_of
from sheetgen.errors import LossError, SheetgenError
from sheetgen.exports import text
from sheetgen.exports.dates import with_dates
from sheetgen.exports.gedcom import write_gedcom
from sheetgen.exports.players_workbook import write_plain_workbook
from sheetgen.files import open_in, writing
from sheetgen.workbook import Book, read_workbook, write_workbook
from sheetgen.workbook.gm_edits.entry_formulas import refuse_unknown_results
from sheetgen.workbook.read import work_out_own_formulas
from sheetgen.workbook.write import rewrite_workbook

_WRITERS = {
    ".xlsx": write_plain_workbook,
    ".csv": text.write_csv,
    ".json": text.write_json,
    ".md": text.write_markdown,
}

_PRINTED = (".pdf", ".html")
_GEDCOM = ".ged"


@dataclass(frozen=True)
class Output:
    """Where a roster goes, and for whom. A verb takes one of these, or just a path."""

    path: PathLike
    players: bool | None = None  # None: yes for print, no for anything else
    include: Sequence[str] = ()  # the GM's own columns that players may see
    paper: str = "a4"
    force: bool = False
    allow_loss: bool = False


@dataclass
class Saved:
    path: Path
    campaign: Campaign
    count: int  # of the characters written
    for_players: bool
    notes: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    chronicle: list[ChronicleLine] = field(default_factory=list)
    secrets: list[str] = field(default_factory=list)  # notes that only the GM may read


class Saver:
    """Made before the work starts, so that what can be refused at once is."""

    def __init__(self, out: Output | PathLike, progress: Progress | None) -> None:
        self.progress = progress
        self.notes: list[str] = []
        self.chronicle: list[ChronicleLine] = []
        self.output = out if isinstance(out, Output) else Output(out)
        self.path = Path(self.output.path)
        self.suffix = self.path.suffix.lower()
        if self.suffix not in (*_WRITERS, _GEDCOM, *_PRINTED):
            endings = ", ".join((*_WRITERS, _GEDCOM, *_PRINTED))
            raise SheetgenError(f"{self.path}: the ending picks the format. Use one of {endings}.")
        players = self.output.players
        self.for_players = self.suffix in _PRINTED if players is None else players
        self.is_live = self.suffix == ".xlsx" and not self.for_players
        self._book: Book | None = None
        self._is_changed = False
        self._shows_own_columns = not self.is_live and (self.output.include or not self.for_players)

    def open(self, path: PathLike, *, to_change: bool = True) -> Campaign:
        """The campaign of a workbook, whose other contents will be saved along with it."""
        self._book = book = read_workbook(
            Path(path), self.progress, allow_loss=self.output.allow_loss
        )
        if program := open_in(book.path):
            self.notes.append(
                f"{path} is open in {program}. Edits not yet saved there are left out."
            )
        self._is_changed = to_change or self.is_live
        if self._shows_own_columns and not self._is_changed:
            work_out_own_formulas(book)
        self._accept(book.losses)
        if not self.is_live:
            self.refuse_to_replace(book.path)
        return book.campaign

    def take_instead(self, campaign: Campaign) -> None:
        """Save this in place of the opened campaign, whose people it has under other rules."""
        assert self._book
        rules = campaign.as_written or campaign.ruleset
        self._book.state = replace(self._book.state, campaign=campaign, as_written=rules)

    def refuse_to_replace(self, source: PathLike) -> None:
        if self.path.exists() and Path(source).exists() and self.path.samefile(source):
            raise SheetgenError(
                f"Writing this over {source} would lose part of it.",
                remedy="Choose another name with -o.",
            )

    def save(self, campaign: Campaign) -> Saved:
        saved = Saved(self.path, campaign, len(campaign.characters), self.for_players)
        saved.notes, saved.chronicle = self.notes, self.chronicle
        disguise_lines: list[ChronicleLine] = []
        if self.is_live or self.chronicle:
            notes, saved.secrets, disguise_lines = disguise_news(campaign)
            saved.notes += notes
            for line in disguise_lines:
                insort(self.chronicle, line, key=lambda each: each.year)
        with (
            writing(self.path, force=self.output.force) as draft,
            TemporaryDirectory(prefix="sheetgen-") as folder,
        ):
            book, lines = self._book, self.chronicle
            if book and self._must_recalculate(book):
                book, lines = self._recalculated(book, Path(folder, book.path.name)), []
                saved.campaign = campaign = book.campaign
            if book and self.is_live:
                self._rewrite(book, draft, lines)
            elif self.is_live:
                write_workbook(campaign, draft, lines=disguise_lines)
            else:
                saved.count = self._export(campaign, draft)
        if self.for_players:
            saved.notes += out_of_sight_notes(campaign)
        elif has_kin(campaign):
            saved.notes += kin_notes(campaign, is_workbook=self.is_live)
        return saved

    def _rewrite(self, book: Book, path: Path, lines: Sequence[ChronicleLine]) -> None:
        rewritten = rewrite_workbook(book, path, lines)
        if self.is_live:
            self._accept(rewritten.losses)
            self.notes += rewritten.notes

    def _export(self, campaign: Campaign, path: Path) -> int:
        """Write anything but a live workbook. Gives the number of people written."""
        for_gm = not self.for_players
        if for_gm:
            self.notes += _filter_notes(campaign)
        if self.suffix == _GEDCOM:
            cast = cast_of(campaign, for_gm=for_gm)
            write_gedcom(cast, path)
            return len(cast.people)
        view = view_of(campaign, for_gm=for_gm, include=self.output.include)
        self.notes += self._write(view, path, campaign.ruleset.theme)
        return len(view.rows)

    def _accept(self, losses: list[str]) -> None:
        if not (losses and self._book):
            return
        if not self.output.allow_loss:
            raise LossError(
                f"Not everything in {self._book.path} can be carried into the new file:",
                *(f"  {loss}" for loss in losses),
                "Nothing was written.",
                assurance="The old file is kept.",
            )
        self.refuse_to_replace(self._book.path)
        self.notes += allowed(losses)

    def _must_recalculate(self, book: Book) -> bool:
        """Whether what is to be written rests on formulas of the GM's that the change may alter."""
        if not self._is_changed:
            return False
        if book.file.entry_formulas:
            return True
        cells = (cell for row in book.rows.kept.values() for cell in row.cells.values())
        return bool(self._shows_own_columns) and any(cell.formula for cell in cells)

    def _recalculated(self, book: Book, path: Path) -> Book:
        """Save the change to `path` and read it back, with the GM's formulas worked out."""
        self._rewrite(book, path, self.chronicle)
        changed = read_workbook(path, self.progress)
        refuse_unknown_results(book.file, changed.file)
        if self._shows_own_columns:
            work_out_own_formulas(changed)
        if not self.is_live:  # then the GM's workbook keeps its filter
            filtered_out = {c.row for c in book.campaign.characters if c.is_filtered_out}
            for character in changed.placed:
                character.is_filtered_out = character.row in filtered_out
        return changed

    def _write(self, view: View, path: Path, theme: str) -> list[str]:
        if self.suffix in _WRITERS:
            _WRITERS[self.suffix](with_dates(view, in_words=self.suffix != ".json"), path)
            return []
        from sheetgen.printing import PrintOptions, print_table

        return print_table(
            view, path, PrintOptions(paper=self.output.paper, progress=self.progress), theme
        )


def _filter_notes(campaign: Campaign) -> list[str]:
    """Warn that a file of the GM's does not keep what a filter hides from players."""
    count = sum(character.is_filtered_out for character in campaign.characters)
    if not count:
        return []
    return [f"The Roster's filter does not count here: the {count:,} behind it are not Hidden."]
