"""What the chronicle and family trees share: whom they may tell of, and their file."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from sheetgen import printing
from sheetgen.api.arguments import PathLike, allowed, path_ending_in
from sheetgen.campaign.model import Campaign
from sheetgen.campaign.story.cast import Cast, cast_of
from sheetgen.campaign.time.advance import pass_time
from sheetgen.campaign.view import out_of_sight_notes
from sheetgen.exports.story import write_story
from sheetgen.files import writing
from sheetgen.printing import PrintOptions
from sheetgen.workbook import read_workbook


@dataclass(frozen=True)
class Story:
    path: Path
    campaign: Campaign
    cast: Cast
    options: PrintOptions
    force: bool
    losses: list[str]

    @classmethod
    def of(
        cls,
        book: PathLike,
        out: PathLike,
        options: PrintOptions | None,
        *,
        gm: bool,
        force: bool,
        allow_loss: bool,
    ) -> "Story":
        path, options = path_ending_in(out, ".pdf", ".html", ".md"), options or PrintOptions()
        opened = read_workbook(Path(book), options.progress, allow_loss=allow_loss)
        campaign = opened.campaign
        # The GM may have typed a later year. This gives what the next command will find.
        pass_time(campaign, 0)
        return cls(path, campaign, cast_of(campaign, for_gm=gm), options, force, opened.losses)

    def write(
        self, template: str, title: str, about: str, markdown: Iterable[str], **context: object
    ) -> list[str]:
        about += " · GM only" if self.cast.view.for_gm else ""
        notes = allowed(self.losses)
        notes += [] if self.cast.view.for_gm else out_of_sight_notes(self.campaign)
        with writing(self.path, force=self.force) as draft:
            if self.path.suffix.lower() == ".md":
                write_story(draft, title, about, markdown)
                return notes
            return notes + printing.print_document(
                f"{template}.html",
                draft,
                self.options,
                theme=self.campaign.ruleset.theme,
                title=title,
                topic="",
                about=about,
                landscape=False,
                **context,
            )
