"""Trades, looks, manners and wants for the GM's own people."""

from collections.abc import Sequence

from sheetgen import verbs
from sheetgen.api.arguments import PathLike
from sheetgen.api.campaigns.saver import Output, Saved, Saver
from sheetgen.world.campaign import Progress


def traits(
    book: PathLike,
    out: Output | PathLike,
    who: Sequence[int | str] | int | str = (),
    *,
    progress: Progress | None = None,
) -> Saved:
    """Roll the traits that these people lack, or all the living but the player characters."""
    saver = Saver(out, progress)
    before = saver.open(book)
    named = [who] if isinstance(who, int | str) else list(who)
    after = verbs.give_traits(before, named or None)
    count = sum(person != before.by_id[person.id] for person in after.people)
    if count:
        saver.notes.append(f"People who got the traits that they lacked: {count:,}.")
    else:
        saver.notes.append("Nobody lacks a trait. For a player character, give their name.")
    return saver.save(after)
