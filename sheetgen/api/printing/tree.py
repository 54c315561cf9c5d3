"""Family trees."""

from sheetgen.api.arguments import PathLike
from sheetgen.api.printing.printed import Printed
from sheetgen.api.printing.story import Story
from sheetgen.errors import SheetgenError
from sheetgen.exports.story import tree_blocks
from sheetgen.printing import PrintOptions
from sheetgen.story.trees import trees_of


def tree(
    book: PathLike,
    out: PathLike,
    who: int | str | None = None,
    *,
    gm: bool = False,
    options: PrintOptions | None = None,
    force: bool = False,
    allow_loss: bool = False,
) -> Printed:
    """Draw every family, or those that the person with this name or ID comes from."""
    story = Story.of(book, out, options, gm=gm, force=force, allow_loss=allow_loss)
    chosen = None if who is None else _shown_id(story, str(who))
    trees = trees_of(story.cast, chosen)
    if not trees:
        raise SheetgenError(
            f"Nobody in {book} has any family{'' if gm else ' that players may know of'}. "
            "Kin come from the Roster's columns Father, Mother and Spouse.",
            remedy=f'To get them, run: sheetgen update "{book}" --households -o families.xlsx',
        )
    title = "Family trees" if chosen is None else story.cast.people[chosen].name
    year = story.cast.year_words(story.campaign.today)
    about = f"{'In' if chosen is None else 'Family, in'} the year {year}"
    notes = story.write("tree", title, about, tree_blocks(trees), trees=trees)
    return Printed(story.path, "tree", trees[-1].number, notes)


def _shown_id(story: Story, who: str) -> int:
    person = story.campaign.find(who)
    if person.id in story.cast.people:
        return person.id
    if story.cast.campaign.is_for_players:
        raise SheetgenError(
            f"{person.name}: hidden or still to come, so not for players.", remedy="Add --gm."
        )
    raise SheetgenError(f"{person.name} has not yet been born, or has yet to come.")
