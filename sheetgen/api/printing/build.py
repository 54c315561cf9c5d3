"""All of a game's files."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path

from sheetgen import printing, verbs, workbook
from sheetgen.api.arguments import PathLike, load
from sheetgen.calendar.load import calendar_for
from sheetgen.engine.evaluator import Engine
from sheetgen.errors import SheetgenError
from sheetgen.files import writing
from sheetgen.printing.paper_sizes import BOTH_PAPERS
from sheetgen.ruleset.load import built_in
from sheetgen.world.campaign import Progress

_PRINTS = {
    "cards": printing.print_deck,
    "handout": printing.print_handout,
    "screen": printing.print_screen,
}


@dataclass
class Built:
    paths: list[Path] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def build(
    rulesets: Sequence[PathLike] = (),
    folder: PathLike = "output",
    *,
    calendar: PathLike | None = None,
    paper: str = "a4",
    theme: str = "colour",
    save_ink: bool = False,
    force: bool = False,
    progress: Progress | None = None,
) -> Built:
    """Make a workbook, cards, a handout and a GM screen for each ruleset, or all built-in ones.

    With the paper "both", the files for Letter end in -letter.pdf and stand beside those for A4.
    """
    papers = {"": "a4", "-letter": "letter"} if paper == BOTH_PAPERS else {"": paper}
    by_ending = {
        ending: printing.PrintOptions(paper=name, theme=theme, save_ink=save_ink)
        for ending, name in papers.items()
    }
    built = Built()
    named = [rulesets] if isinstance(rulesets, str | Path) else rulesets or list(built_in())
    games = [load(ruleset) for ruleset in dict.fromkeys(named)]
    if len({game.name for game in games}) < len(games):
        raise SheetgenError(
            "Two of these rulesets have one name, and so would their files. Rename one."
        )
    for game, days in [(game, calendar_for(game, calendar)) for game in games]:
        campaign = verbs.start_campaign(game, seed=game.name, calendar=days)
        built.paths.append(Path(folder, f"{game.name}.xlsx"))
        with writing(built.paths[-1], force=force) as draft:
            workbook.save(campaign, draft, open_at="Start")
    try:
        for done, game in enumerate(games):
            if progress:
                progress("Printing", done, len(games))
            for (ending, options), (what, print_it) in product(by_ending.items(), _PRINTS.items()):
                path = Path(folder, f"{game.name}-{what}{ending}.pdf")
                with writing(path, force=force) as draft:
                    built.notes += print_it(Engine(game), {}, draft, options)
                built.paths.append(path)
    except printing.MissingPangoError as error:
        built.notes.append(f"Only the workbooks were made. {error}")
    built.notes = list(dict.fromkeys(built.notes))
    return built
