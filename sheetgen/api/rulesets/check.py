"""Every fault of a ruleset, in the engine and as formulas."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from sheetgen import verbs, workbook
from sheetgen.api.arguments import PathLike
from sheetgen.api.campaigns.verify import verify
from sheetgen.calendar.load import calendar_for
from sheetgen.engine.checks import example_faults, order_faults
from sheetgen.engine.life_warnings import life_warnings
from sheetgen.engine.table_gaps import table_warnings
from sheetgen.errors import SheetgenError
from sheetgen.language.values import Value, as_number, tidy
from sheetgen.printing.rules.deck import loose_ends
from sheetgen.ruleset.entries import read_entries
from sheetgen.ruleset.load import load_ruleset
from sheetgen.ruleset.model import Ruleset
from sheetgen.simulation.npcs.names import style_faults
from sheetgen.verbs.samples import sample_campaign
from sheetgen.workbook.programs.installed import WHAT_TO_INSTALL, installed_program
from sheetgen.world.biography import Biography
from sheetgen.world.campaign import DEFAULT_YEAR, Campaign
from sheetgen.world.person import Person, key_for

_SEED = "examples"


@dataclass(frozen=True)
class Checked:
    name: str
    examples: int
    cells: int
    notes: list[str]  # of what is allowed, but unlikely to be meant
    left_out: str = ""  # what could not be checked on this computer, and what to install for it


def check_in_engine(ruleset: PathLike) -> tuple[Ruleset, list[str]]:
    """The ruleset and its warnings. All that `check` does without a spreadsheet program."""
    loaded = load_ruleset(ruleset)
    calendar_for(loaded)
    if faults := [*order_faults(loaded), *example_faults(loaded), *style_faults(loaded)]:
        raise SheetgenError(*faults)
    warnings = [*loaded.warnings, *table_warnings(loaded), *life_warnings(loaded)]
    return loaded, [*warnings, *loose_ends(loaded)]


def check(ruleset: PathLike) -> Checked:
    """Raise with every fault of the ruleset, and of its examples in the engine and as formulas."""
    loaded, warnings = check_in_engine(ruleset)
    program = installed_program()
    cells = 0
    with TemporaryDirectory(prefix="sheetgen-") as folder:
        path = Path(folder, "examples.xlsx")
        for campaign in (sample_campaign(loaded), *_example_campaigns(loaded)):
            # Writing finds faults even with no program, such as a formula too long for Excel.
            workbook.save(campaign, path)
            if program:
                cells += _check_formulas(loaded, path, program)
    left_out = "" if program else f"The results of its formulas were not checked. {WHAT_TO_INSTALL}"
    return Checked(loaded.name, len(loaded.examples), cells, warnings, left_out)


def _check_formulas(ruleset: Ruleset, path: Path, program: str) -> int:
    """Raise if a formula in the workbook differs from the engine. Return how many were compared."""
    verdict = verify(path, program)
    if verdict.wrong:
        raise SheetgenError(
            f"As formulas, {ruleset.name} gives other results. Spreadsheets keep only 15 "
            "digits, so look for very large or very fine numbers.",
            *map(str, verdict.differences[:10]),
        )
    return verdict.cells


def _example_campaigns(ruleset: Ruleset) -> list[Campaign]:
    """Make a campaign for each set of settings, since those hold for a whole workbook."""
    by_settings: dict[tuple[tuple[str, Value], ...], list[Biography]] = defaultdict(list)
    for number, example in enumerate(ruleset.examples, 1):
        settings, entries = read_entries(ruleset, example.given)
        by_settings[tuple(settings.items())].append(_example_person(number, entries))
    campaigns = []
    for shared, people in by_settings.items():
        empty = verbs.start_campaign(ruleset, seed=_SEED, settings=dict(shared))
        campaigns.append(empty.with_biographies(people))
    return campaigns


def _example_person(number: int, entries: dict[str, Value]) -> Biography:
    """Make someone who has just these entries, with nothing rolled, and who does not die."""
    age = as_number(entries.get("age"))
    person = Person(
        id=number,
        name=f"example {number}",
        key=key_for(_SEED, number),
        entries={name: value for name, value in entries.items() if name != "age"},
        born=None if age is None else tidy(DEFAULT_YEAR - age),
        spared=True,
        recorded_to=DEFAULT_YEAR,
    )
    return Biography(person)
