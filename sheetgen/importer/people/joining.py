"""Adding a table's drafts to a campaign, as people."""

from collections.abc import Sequence
from dataclasses import replace

from sheetgen import verbs
from sheetgen.importer.drafts.draft import Draft
from sheetgen.importer.people.biographies import biography_of, comings_and_goings, place_in
from sheetgen.importer.people.completion import complete
from sheetgen.importer.people.game import Game
from sheetgen.importer.tables.listings import Listing
from sheetgen.simulation.rolls.birthdays import with_birthdays
from sheetgen.verbs.places import with_places_named
from sheetgen.world.biography import Biography
from sheetgen.world.body_history import read_body_history
from sheetgen.world.campaign import Campaign
from sheetgen.world.columns import BIRTHDAY, BODY_HISTORY, LABELS
from sheetgen.world.history import History
from sheetgen.world.history_rows import HistoryRow
from sheetgen.world.ids import NewIds
from sheetgen.world.person import key_for


def add_drafts(
    campaign: Campaign, listings: Sequence[Listing], drafts: Sequence[Draft], seed: str | None
) -> Campaign:
    """Complete the drafts and add them. What they lack is rolled with `seed`, if there is one."""
    if seed is None:
        seed = campaign.seed
    _give_ids(campaign, drafts, seed)
    campaign = with_places_named(campaign, (place_in(campaign, draft) for draft in drafts))
    rows = (row for draft in drafts for row in _history_of(draft))
    campaign = replace(campaign, history_rows=(*campaign.history_rows, *rows))
    game = Game(campaign)
    complete(game, drafts)
    campaign = _with_own_columns(campaign, listings, drafts)
    biographies = [biography_of(game, draft) for draft in drafts]
    if by_age := [draft.id for draft in drafts if draft.needs_birthday]:
        biographies = _with_birthdays(replace(campaign, seed=seed), biographies, by_age)
    events = [event for draft in drafts for event in comings_and_goings(game, draft)]
    return verbs.add_people(campaign.with_events(events), biographies)


def _history_of(draft: Draft) -> list[HistoryRow]:
    try:
        return read_body_history(draft.written(BODY_HISTORY), draft.id)
    except ValueError as error:
        draft.complain(BODY_HISTORY, str(error))
        return []


def _give_ids(campaign: Campaign, drafts: Sequence[Draft], seed: str) -> None:
    """Keep the ID that an export gives someone, if it is free. Everyone else gets a new one."""
    ids, lacking = NewIds(campaign.by_id), []
    for draft in drafts:
        given = draft.inputs.get("id")
        if isinstance(given, int) and given not in ids.taken:
            draft.id = given
            ids.taken.add(given)
        else:
            lacking.append(draft)
    for draft in lacking:
        draft.id = ids.for_name(draft.name)
    for draft in drafts:
        draft.key = key_for(seed, draft.id)


def _with_birthdays(
    campaign: Campaign, biographies: Sequence[Biography], ids: Sequence[int]
) -> list[Biography]:
    """Roll a birthday for those with these IDs, and list it among what was rolled."""
    newcomers = replace(campaign, people=(), history=History()).with_biographies(biographies)
    dated, result = with_birthdays(newcomers, ids), []
    for old in biographies:
        new = dated.biography(old.person.id)
        if new.person.has_birthday and not old.person.has_birthday:
            rolled = filter(None, (new.person.rolled, LABELS[BIRTHDAY]))
            new = new.with_person(rolled=", ".join(rolled))
        result.append(new)
    return result


def _with_own_columns(
    campaign: Campaign, listings: Sequence[Listing], drafts: Sequence[Draft]
) -> Campaign:
    """Add the GM's own columns. One that is there already, in any letter case, is the same."""
    headers = [header for listing in listings for header in listing.headers]
    # An export may have a Class of ours and a Class of the GM's, and only theirs sets the order.
    kept_in_part = {text for draft in drafts for text in draft.own}
    kept_in_part -= {header.text for header in headers if not header.meaning and header.carried}
    spelling = {text.casefold(): text for text in campaign.own_columns}
    own_columns = list(campaign.own_columns)
    for header in headers:
        is_kept = header.carried or header.text in kept_in_part
        if is_kept and header.text.casefold() not in spelling:
            spelling[header.text.casefold()] = header.text
            own_columns.append(header.text)
    for draft in drafts:
        draft.own = {spelling[text.casefold()]: value for text, value in draft.own.items()}
    return replace(campaign, own_columns=tuple(own_columns))
