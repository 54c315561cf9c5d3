"""The ties of drafts that have their IDs, as the Roster's Father, Mother and Spouse cells."""

from collections.abc import Sequence
from dataclasses import replace

from sheetgen.importer.cells.kin import Remark
from sheetgen.importer.drafts.draft import Draft, Tie
from sheetgen.language.values import Number, display
from sheetgen.world.campaign import Campaign
from sheetgen.world.life import Life
from sheetgen.world.person_fields import SPOUSE
from sheetgen.world.typed_kin import TypedKin, unread_kin, with_edits

Couple = frozenset[int]


def write_kin(campaign: Campaign, drafts: Sequence[Draft]) -> None:
    """Fill in each draft's cells. A relative who was found is given by ID."""
    marriages = _marriages(drafts)
    for draft in drafts:
        entries: dict[str, dict[str, None]] = {}
        for tie in draft.ties:
            id, notes = _id_of(tie), [f" ({tie.remark.note})" if tie.remark.note else ""]
            if tie.role == SPOUSE:
                told = [tie.remark] if id is None else marriages[frozenset((draft.id, id))]
                notes = _notes_on(told, _last_day_together(campaign, draft, tie))
            name = tie.relative if id is None else f"#{id}"
            entries.setdefault(tie.role, {}).update((f"{name}{note}", None) for note in notes)
        draft.kin = {role: "; ".join(own) for role, own in entries.items()}


def _id_of(tie: Tie) -> int | None:
    if isinstance(tie.relative, Draft):
        return tie.relative.id
    return tie.relative if isinstance(tie.relative, int) else None


def _marriages(drafts: Sequence[Draft]) -> dict[Couple, list[Remark]]:
    """Put together what the two rows of each couple say of their marriages."""
    told: dict[Couple, dict[Number | None, Remark]] = {}
    for draft in drafts:
        for tie in draft.ties:
            if tie.role == SPOUSE and (id := _id_of(tie)) is not None:
                by_year = told.setdefault(frozenset((draft.id, id)), {})
                by_year[tie.remark.wed] = _joined(tie.remark, by_year.get(tie.remark.wed))
    marriages = {}
    for couple, by_year in told.items():
        undated = by_year.pop(None, None)
        dated = sorted(by_year.values(), key=lambda remark: remark.wed or 0)
        if undated and dated and not _is_earlier(undated, dated[0]):
            dated[-1], undated = _joined(dated[-1], undated), None
        marriages[couple] = [undated, *dated] if undated else dated
    return marriages


def _is_earlier(one: Remark, other: Remark) -> bool:
    return one.parted is not None and other.wed is not None and one.parted <= other.wed


def _joined(one: Remark, other: Remark | None) -> Remark:
    if other and other.has_parted and one.parted is None:
        return replace(one, has_parted=True, parted=other.parted)
    return one


def _last_day_together(campaign: Campaign, draft: Draft, tie: Tie) -> Number:
    deaths = [draft.died, tie.relative.died if isinstance(tie.relative, Draft) else None]
    return min(date for date in (campaign.today, *deaths) if date is not None)


def _notes_on(marriages: list[Remark], last_day: Number) -> list[str]:
    """Write a couple's marriages. A parting with no date comes as late as it can."""
    notes = []
    for marriage in reversed(marriages):
        wed = "?" if marriage.wed is None else str(marriage.wed)
        if marriage.has_parted:
            latest = last_day if marriage.wed is None else max(last_day, marriage.wed)
            notes.append(f" (m. {wed} to {latest if marriage.parted is None else marriage.parted})")
        else:
            notes.append("" if marriage.wed is None else f" (m. {wed})")
        if marriage.wed is not None:
            last_day = marriage.wed
    return notes[::-1]


def linked_lives(campaign: Campaign, drafts: Sequence[Draft]) -> list[Life]:
    """Outline everyone's life with their kin. The newcomers have no dates yet."""
    lives = list(campaign.lives.values())
    typed = {p.id: (TypedKin(), unread_kin(p)) for p in campaign.people if any(unread_kin(p))}
    for draft in drafts:
        group, _ = campaign.rules.group_and_body({**draft.inputs, "age": 0})
        lives.append(Life(draft.id, draft.name, order=len(lives), group=display(group) or None))
        typed[draft.id] = TypedKin(), TypedKin(**draft.kin)
    linked, _ = with_edits(lives, typed, campaign.recorded_to, campaign.today)
    return linked
