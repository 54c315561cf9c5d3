"""Cards, a handout or a GM screen."""

from collections.abc import Sequence
from pathlib import Path

from sheetgen import printing
from sheetgen.api.arguments import PathLike, allowed, engine_for, load, path_ending_in
from sheetgen.api.printing.printed import Printed
from sheetgen.api.printing.selection import selected
from sheetgen.campaign.time.advance import roll_village_to_today
from sheetgen.campaign.view import out_of_sight_notes, view_of
from sheetgen.errors import SheetgenError, suggest
from sheetgen.files import writing
from sheetgen.printing import PrintOptions
from sheetgen.printing.characters.portraits import is_portrait, without_true_faces
from sheetgen.ruleset.entries import Entries
from sheetgen.workbook.read import read_workbook, work_out_own_formulas

CHARACTERS = "characters"

_REFERENCES = {
    "deck": printing.print_deck,
    "handout": printing.print_handout,
    "screen": printing.print_screen,
}


def print_cards(
    source: PathLike,
    out: PathLike,
    entries: Entries | None = None,
    *,
    what: str | None = None,
    who: Sequence[str] = (),
    gm: bool = False,
    include: Sequence[str] = (),
    options: PrintOptions | None = None,
    force: bool = False,
    allow_loss: bool = False,
) -> Printed:
    """Print from a ruleset, or from a workbook with its settings and house rules.

    `what` is "deck", "handout", "screen" or "characters": by default a ruleset's deck, or a
    workbook's characters. For characters, `who` and `entries` choose among the rows. For the
    others, `entries` are settings and inputs.
    """
    path, options = path_ending_in(out, ".pdf", ".html"), options or PrintOptions()
    is_book = Path(source).suffix.lower() == ".xlsx"
    what = what or (CHARACTERS if is_book else "deck")
    if what not in (kinds := [*_REFERENCES, CHARACTERS]):
        raise SheetgenError(f'"{what}" cannot be printed. {suggest(what, kinds)}')
    if (what == CHARACTERS and not is_book) or (what != CHARACTERS and (who or include)):
        raise SheetgenError(
            "Only character cards have rows and columns to choose, and they come from a workbook.",
            remedy="For example: sheetgen cards village.xlsx --who 7 -o hero.pdf",
        )

    if what == CHARACTERS:
        book = read_workbook(Path(source), options.progress, allow_loss=allow_loss)
        campaign, notes = book.campaign, allowed(book.losses)
        portraits = list(filter(is_portrait, campaign.own_columns))
        if gm or include or entries or portraits:
            work_out_own_formulas(book)
        roll_village_to_today(campaign)
        named = [who] if isinstance(who, str) else who
        chosen = selected(campaign, named, entries or {}, for_gm=gm)
        view = view_of(campaign, for_gm=gm, include=[*include, *portraits], characters=chosen)
        if not (gm or any(map(is_portrait, include))):
            view, faceless = without_true_faces(campaign, view)
            if faceless:
                notes.append(
                    f"{faceless:,} in disguise got no portrait. If the pictures show the "
                    "disguises, add --include Portrait."
                )
        if who and not view.rows:
            names = ", ".join(character.name for character in chosen)
            raise SheetgenError(
                f"{names}: hidden or not yet born, so not for players.", remedy="Add --gm."
            )
        with writing(path, force=force) as draft:
            notes += printing.print_characters(campaign, view, draft, options, Path(source).parent)
        if left_out := len(chosen) - len(view.rows):
            notes.append(f"{left_out:,} hidden or not yet born got no card. Add --gm for theirs.")
        notes += [] if gm else out_of_sight_notes(campaign)
        return Printed(path, what, len(view.rows), notes)

    if is_book:
        # The rules do not rest on the Roster, whatever was typed over there.
        campaign = read_workbook(Path(source), options.progress, allow_loss=True).campaign
        engine, inputs = engine_for(campaign.ruleset, entries, campaign.settings)
    else:
        engine, inputs = engine_for(load(source), entries)
    with writing(path, force=force) as draft:
        return Printed(path, what, None, _REFERENCES[what](engine, inputs, draft, options))
