"""People made up."""

from pathlib import Path

from sheetgen import verbs
from sheetgen.api.arguments import PathLike, load
from sheetgen.api.campaigns.newcomers import (
    NO_MORTALITY,
    campaign_for,
    mortality_from,
    split_entries,
)
from sheetgen.api.campaigns.places import notes_on_new_places
from sheetgen.api.campaigns.saver import Output, Saved, Saver
from sheetgen.api.opening import Book
from sheetgen.language.values import Number
from sheetgen.ruleset.entries import Entries
from sheetgen.ruleset.model import Ruleset
from sheetgen.simulation.npcs.maker import ADVENTURERS
from sheetgen.simulation.npcs.mixes import read_mixes
from sheetgen.simulation.npcs.names import GivenName
from sheetgen.verbs.npcs import refuse_unknown_kind
from sheetgen.world.campaign import Progress
from sheetgen.world.mortality import VILLAGE


def npcs(
    ruleset: PathLike | Ruleset,
    count: int,
    out: Output | PathLike,
    entries: Entries | None = None,
    *,
    kind: str = "village",
    seed: int | str | None = None,
    year: Number | float | str | None = None,
    calendar: PathLike | None = None,
    names: PathLike | None = None,
    culture: str | None = None,
    population: int | None = None,
    mortality: str | None = None,
    place: str | None = None,
    into: Book | None = None,
    progress: Progress | None = None,
) -> Saved:
    """Make up `count` living people. An entry may be a mix, such as "Human:70,Dwarf:30"."""
    refuse_unknown_kind(kind)
    saver = Saver(out, progress)
    loaded = load(ruleset)
    settings, rest = split_entries(loaded, entries or {})
    campaign = campaign_for(
        saver, loaded, settings, seed=seed, year=year, into=into, calendar=calendar
    )
    given_names: list[GivenName] = []
    if names is not None:
        from sheetgen.importer import read_names

        saver.refuse_to_replace(names)
        given_names = read_names(Path(names))
        if len(given_names) < count:
            saver.notes.append(f"{names} has {len(given_names):,} names. The rest are made up.")
    before, campaign = (
        campaign,
        verbs.add_npcs(
            campaign,
            count,
            kind,
            read_mixes(campaign.ruleset, rest),
            seed=None if seed is None else str(seed),
            mortality=mortality_from(
                mortality or (NO_MORTALITY if kind == ADVENTURERS else VILLAGE)
            ),
            names=given_names,
            culture=culture,
            population=population,
            place=place,
        ),
    )
    saver.notes += notes_on_new_places(before, campaign)
    return saver.save(campaign)
