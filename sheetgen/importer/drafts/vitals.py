"""Taking down whether someone lives. Whatever could mean either is asked about."""

import re
from contextlib import suppress
from dataclasses import replace

from sheetgen.importer.cells.ages import Years
from sheetgen.importer.cells.choices import read_tick
from sheetgen.importer.cells.deaths import Said, heads_the_dead, read_life, remark_in, spelt_out
from sheetgen.importer.cells.years import latest_year_in
from sheetgen.importer.drafts.draft import Draft, HeadedCell
from sheetgen.importer.drafts.years import take_year
from sheetgen.importer.tables.headers import Fit, Use
from sheetgen.importer.text import folded, keyed, quoted, split_aside
from sheetgen.importer.words import says_nothing, words
from sheetgen.world.person_fields import BORN, CAUSE, DIED

DEAD, ALIVE = "dead", "alive"
_LIFESPAN = re.compile(r"(\d{3,6}) ?- ?(\d{3,6})?", re.ASCII)


def take_words(draft: Draft, cell: HeadedCell, written: str) -> Said:
    """Words from the cell, or the GM's answer for it."""
    said, word = read_life(written)
    draft.death = draft.death or word
    draft.is_living |= said is Said.ALIVE
    if said is Said.DOUBTED:
        draft.ask(cell, "leaves their death in doubt, so they live.", (ALIVE, DEAD))
    elif said is Said.UNCLEAR:
        _ask_which(draft, cell)
    elif said is Said.DEAD and DIED not in draft.inputs and latest_year_in(written) is not None:
        try:
            take_year(draft, replace(cell, meant=spelt_out(written)), DIED)
        except ValueError:
            draft.tally("Dead, but their year of death could not be told")
    return said


def take_answer(draft: Draft, cell: HeadedCell, answer: str) -> None:
    """The GM has said "dead" or "alive" of the cell. "Fell in 1360" still gives its year."""
    year = latest_year_in(cell.written) if cell.meaning.is_vital else None
    take_words(draft, cell, answer if year is None else f"{answer} {year}")


def take_remark(draft: Draft, cell: HeadedCell) -> None:
    """As in "Ada †" and "52 (deceased)". What is struck out may mean a death, or may not."""
    if cell.written.startswith("~~"):
        _ask_which(draft, cell)
    elif remark := remark_in(cell.written):
        take_words(draft, cell, remark)


def take_status(draft: Draft, cell: HeadedCell) -> None:
    text = folded(cell.meant)
    if read_tick(text) is not None or text in words().unclear_statuses:
        _ask_which(draft, cell)
    elif take_words(draft, cell, cell.meant) is Said.NOTHING and not (
        text in words().statuses or says_nothing(text)
    ):
        draft.ask(cell, "tells of no death, so they live.", (ALIVE, DEAD))


def take_tick_or_year(draft: Draft, cell: HeadedCell) -> None:
    """Under Alive, Dead or Died, where any word is meant to say which they are."""
    use, text = cell.meaning.use, folded(cell.meant)
    # Under "Dead", 1 and 0 are ticks. Under "Died" they are years.
    ticked = None if use is Use.DIED and text.isdigit() else read_tick(text)
    has_year = use is not Use.LIVING and any(map(str.isdigit, text))
    if ticked is not None:
        take_words(draft, cell, ALIVE if ticked == (use is Use.LIVING) else DEAD)
    elif has_year and read_life(text)[0] is not Said.DOUBTED:
        _take_year_of_death(draft, cell)
    elif text not in words().nothing:
        draft.keep(cell)
        if take_words(draft, cell, cell.meant) is Said.NOTHING:
            _ask_which(draft, cell)


def take_lifespan(draft: Draft, cell: HeadedCell) -> None:
    """The years of "1210-1275" and "Aldric (1210-1275)", where the rest of the row allows."""
    main, aside = split_aside(keyed(cell.meant))
    found = _LIFESPAN.fullmatch(spelt_out(aside if cell.name == "name" else main))
    if not found or _is_another_span(draft, int(found[1]), found[2]):
        return
    for name, year in zip((BORN, DIED), found.groups(), strict=True):
        if year and name not in draft.inputs:
            take_year(draft, replace(cell, meant=year), name)
            draft.tally(f'Took the years under "{cell.header.text}" for their birth and death')


def take_other_signs(draft: Draft, headings: list[str]) -> None:
    """Years after the name, a heading such as Deceased, and a cause of death."""
    if "name" in draft.cells:
        take_lifespan(draft, draft.cells["name"])
    for heading in filter(heads_the_dead, headings):
        draft.death = draft.death or DEAD
        draft.tally(f"Dead, since they stand under {quoted(heading)}")
    is_settled = draft.is_living or draft.is_dead
    if not is_settled and CAUSE in draft.cells and _is_a_cause_of_death(draft.cells[CAUSE]):
        draft.death = DEAD
        draft.tally("Dead, since they have a cause of death")


def _is_a_cause_of_death(cell: HeadedCell) -> bool:
    """A column that is headed only "Cause" may hold what they fight for."""
    text = folded(cell.meant)
    is_none = says_nothing(text) or read_tick(text) is False or read_life(text)[0] is Said.ALIVE
    return cell.meaning.fit <= Fit.LABEL and not is_none


def _is_another_span(draft: Draft, first: int, last: str | None) -> bool:
    """Such as a reign, or the 350-750 years that elves live."""
    if last and draft.is_living:
        return True
    if draft.born is not None:
        return draft.born // 1 != first
    if isinstance(draft.age, Years):
        return not last or not -1 <= int(last) - first - draft.age.number <= 1
    return False


def _take_year_of_death(draft: Draft, cell: HeadedCell) -> None:
    try:
        take_year(draft, cell, DIED)
    except ValueError as error:
        draft.keep(cell)
        draft.death = draft.death or DEAD
        draft.complain(DIED, f"{error} They are taken to be dead.")
        may_have_era = draft.reading.calendar and any(map(str.isalpha, cell.meant))
        latest = None if may_have_era else latest_year_in(folded(cell.meant))
        if latest is not None and latest <= (draft.reading.year or latest):
            with suppress(ValueError):
                take_year(draft, replace(cell, meant=str(latest)), DIED)


def _ask_which(draft: Draft, cell: HeadedCell) -> None:
    draft.ask(cell, "could mean dead or alive. Which?", (DEAD, ALIVE), required=True)
