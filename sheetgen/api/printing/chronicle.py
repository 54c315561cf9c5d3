"""What happened while the players were away."""

from sheetgen.api.arguments import PathLike
from sheetgen.api.campaigns.dates import moment_from
from sheetgen.api.choosing import Choice, Who
from sheetgen.api.opening import Book
from sheetgen.api.printing.printed import Printed
from sheetgen.api.printing.story import Story
from sheetgen.errors import SheetgenError
from sheetgen.exports.story import chronicle_blocks
from sheetgen.language.values import Number
from sheetgen.printing import PrintOptions
from sheetgen.ruleset.entries import Entries
from sheetgen.story.annals import annals_of
from sheetgen.story.cast import Cast


def chronicle(
    book: Book,
    out: PathLike,
    entries: Entries | None = None,
    *,
    who: Who = None,
    since: Number | float | str | None = None,
    in_full: bool = False,
    gm: bool = False,
    options: PrintOptions | None = None,
    force: bool = False,
    allow_loss: bool = False,
) -> Printed:
    """Tell the years after `since`, by default the workbook's Compare with year.

    A long chronicle keeps what matters most. `in_full` adds everything, year by year.
    With `who` or `entries`, it tells only what happened to those people.
    """
    choice = Choice.of(who, entries)
    story = Story.of(book, out, options, choice, gm=gm, force=force, allow_loss=allow_loss)
    annals = annals_of(story.cast, _first_year(story.cast, since), in_full=in_full)
    blocks = chronicle_blocks(annals)
    about = story.with_name(annals.span)
    notes = story.write("chronicle", "While you were away", about, blocks, annals=annals)
    if annals.closing:
        notes.append(
            f"Of {annals.told + annals.untold:,} happenings, the {annals.told:,} that matter most "
            "are told. For the others too, add --all."
        )
    return Printed(story.path, "chronicle", annals.told, notes)


def _first_year(cast: Cast, since: Number | float | str | None) -> Number:
    campaign = cast.campaign
    years = [campaign.compared_with, campaign.began]
    if since is not None:
        years = [moment_from(since, campaign.calendar, "The year to start after")]
    for year in years:
        if year is not None and year < campaign.today:
            return year
    raise SheetgenError(
        f"It is the year {cast.year_words(campaign.today)}, and there are no years to tell. "
        "Let time pass first, or start from an earlier year.",
        remedy=f'For the last twenty, use --since "{cast.year_words(campaign.today - 20)}"',
    )
