"""An event for one character."""

from dataclasses import dataclass
from typing import NamedTuple

from sheetgen import verbs
from sheetgen.api.arguments import PathLike
from sheetgen.api.campaigns.saver import Output, Saved, Saver
from sheetgen.language.fields import Field
from sheetgen.language.values import Value
from sheetgen.ruleset.entries import Entries
from sheetgen.verbs.history import When
from sheetgen.world.campaign import Campaign, Progress
from sheetgen.world.columns import CHANGE, shown_fields
from sheetgen.world.person_fields import FATE
from sheetgen.world.view import view_of


class FieldChange(NamedTuple):
    field: Field
    before: Value
    after: Value


@dataclass(frozen=True)
class Applied:
    saved: Saved
    changes: list[FieldChange]


def apply(
    book: PathLike,
    who: int | str,
    event: str,
    out: Output | PathLike,
    entries: Entries | None = None,
    *,
    on: When = None,
    tell: bool = False,
    progress: Progress | None = None,
) -> Applied:
    """Let an event happen to the character with this name or id, as a row of History.

    It happens today, or `on` another date. With `tell`, players know of it.
    """
    saver = Saver(out, progress)
    before = saver.open(book)
    after = verbs.apply_event(before, str(who), event, entries, on=on, tell=tell)
    return Applied(saver.save(after), _changes(before, after, before.find(str(who)).id))


def _changes(before: Campaign, after: Campaign, id: int) -> list[FieldChange]:
    """Give what is different about one person. Their fate stays a secret."""
    (old,), (new,) = (view_of(campaign, ids=[id]).rows for campaign in (before, after))
    fields = (field for field in shown_fields(after.rules) if field.name not in (CHANGE, FATE))
    return [
        FieldChange(f, old.get(f.name), new.get(f.name))
        for f in fields
        if old.get(f.name) != new.get(f.name)
    ]
