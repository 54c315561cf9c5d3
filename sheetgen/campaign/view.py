"""A roster as plain values, for the GM or for players. Every export starts here."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from sheetgen.campaign.calendar import Calendar
from sheetgen.campaign.calendar.cells import ROW_CELLS
from sheetgen.campaign.calendar.view_dates import LABELS, dates_in_words
from sheetgen.campaign.disguises import disguise_of, seeming
from sheetgen.campaign.fields.death import MISHAP, RULES_FATE
from sheetgen.campaign.fields.inputs import ROSTER_INPUTS, YIELDING
from sheetgen.campaign.fields.roster import is_typed
from sheetgen.campaign.fields.timelines import FORESEEN, MOMENT, UNKNOWN, dated_inputs
from sheetgen.campaign.households.kin.kindred import has_kin
from sheetgen.campaign.households.kin.view_columns import KinColumns
from sheetgen.campaign.life import (
    AGED,
    BIRTH,
    BORN,
    CAUSE,
    DEAD,
    DIED,
    FATE,
    LAST_AGE,
    TRUE_AGE,
    UNBORN,
    Life,
)
from sheetgen.campaign.model import Campaign, Character
from sheetgen.campaign.mortality import ILLNESS, SEASONS
from sheetgen.campaign.torn_rows import refuse_torn_rows
from sheetgen.errors import SheetgenError, suggest
from sheetgen.language.fields import Field
from sheetgen.language.values import Format, Number, Value, as_number, loose, tidy
from sheetgen.ruleset.model import Ruleset

YOURS = " (yours)"  # tells a GM's own column from one of ours with the same header
_FIRST = (BORN, "age", "category", "status")
_PUBLIC_ENTRIES = ("name", BORN, DIED, CAUSE, "approximate")


@dataclass(frozen=True)
class ViewColumn:
    key: str  # a field's name, or the header of a GM's own column
    label: str
    format: Format = "number"
    main: bool = False  # belongs in a table that has room for only a few
    secret: bool = False


@dataclass(frozen=True)
class View:
    title: str
    year: Number
    for_gm: bool
    columns: list[ViewColumn]
    rows: list[dict[str, Value]]
    characters: list[Character]  # one for each row, as they now are and seem to this reader
    sources: list[Character]  # one for each row, as the campaign has them
    calendar: Calendar | None = None
    kin_years: Sequence[str] = ()  # the keys of the years of arriving and leaving


def secret_fields(ruleset: Ruleset) -> set[str]:
    """Those marked secret and all that follows from them. Anyone can see age and status."""
    marked = [field.name for field in ruleset.fields.values() if field.secret]
    return ruleset.following(marked, stop_at=("age", "status", TRUE_AGE, FORESEEN, MOMENT, UNKNOWN))


def is_main(field: Field) -> bool:
    """Whether it belongs in a table that has room for only a few columns."""
    return field.main or field.name in _FIRST


def short_label(label: str) -> str:
    """Str for "Str now", where the heading above it already says when."""
    return label.removesuffix(" now")


def shown_fields(ruleset: Ruleset) -> list[Field]:
    """A dated ruleset's inputs and values, starting with those that a GM looks at first."""
    fields = [field for field in ruleset.having("input", "value") if field.name[0] != "_"]
    main_inputs = [f.name for f in fields if f.main and f.role == "input"]
    main_values = [f.name for f in fields if f.main and f.role == "value"]
    inputs = [name for name in main_inputs if name not in ("name", *_FIRST)]
    first = dict.fromkeys(("name", *inputs, *_FIRST, *main_values))
    rest = sorted((f for f in fields if f.name not in first), key=lambda f: f.role == "input")
    return [*(ruleset.fields[name] for name in first), *rest]


def view_of(
    campaign: Campaign,
    *,
    for_gm: bool,
    include: Collection[str] = (),
    characters: Sequence[Character] | None = None,
) -> View:
    """`include` names the GM's own columns that players may see."""
    if not for_gm:
        refuse_torn_rows(campaign)
    ruleset = campaign.dated_ruleset
    private = set(ROSTER_INPUTS) - {*_PUBLIC_ENTRIES, *campaign.ruleset.fields}
    secrets = secret_fields(ruleset) | private
    fields = [field for field in shown_fields(ruleset) if for_gm or field.name not in secrets]
    characters = campaign.characters if characters is None else characters
    kin = KinColumns(campaign, for_gm=for_gm) if has_kin(campaign) else None
    if kin:
        fields = [field for field in fields if field.name not in kin.replaced]
        characters = kin.shown(characters)
    fields = [field for field in fields if field.name not in ROW_CELLS]
    columns = [
        ViewColumn(f.name, _label(campaign, f), f.format, is_main(f), f.name in secrets)
        for f in fields
    ]
    columns += (
        [ViewColumn(key, label, main=main) for key, label, main in kin.columns] if kin else []
    )
    calendar = campaign.calendar
    dates = [key for key in LABELS if calendar and key not in ruleset.fields]
    columns += [ViewColumn(key, LABELS[key]) for key in dates]
    named = [_own_column(campaign, header) for header in include]
    taken = {text for column in columns for text in (column.key, column.label)}
    own = {
        header: header + YOURS if header in taken else header
        for header in campaign.own_columns
        if for_gm or header in named
    }
    columns += [ViewColumn(key, key, main=True, secret=h not in named) for h, key in own.items()]

    describe = _Describer(campaign, fields, for_gm)
    rows, kept, sources = [], [], []
    for character in campaign.track("Listing", characters):
        if seen := describe(character):
            if calendar:
                words = dates_in_words(seen[0], seen[1].inputs, calendar)
                seen[0].update((key, words[key]) for key in dates)
            row = kin.added_to(seen[0], character) if kin else seen[0]
            rows.append(row | {key: character.own.get(header) for header, key in own.items()})
            kept.append(seen[1])
            sources.append(character)
    years = kin.years if kin else ()
    return View(ruleset.title, campaign.year, for_gm, columns, rows, kept, sources, calendar, years)


def out_of_sight_notes(campaign: Campaign) -> list[str]:
    """Tell the GM how many people players do not get, because their rows are out of sight."""
    by_hand = sum(character.out_of_sight for character in campaign.characters)
    by_filter = sum(character.is_filtered_out for character in campaign.characters)
    if not (by_hand or by_filter):
        return []
    how = "clear its filter" if by_filter else "unhide them"
    return [
        f"Rows that are out of sight on the Roster were left out: {by_hand + by_filter:,}. "
        f"For players to get those people, {how}."
    ]


def _label(campaign: Campaign, field: Field) -> str:
    is_taken = field.name in YIELDING and field.label in campaign.own_columns
    return f"{field.label} (sheetgen)" if is_taken else field.label


class _Describer:
    def __init__(self, campaign: Campaign, fields: list[Field], for_gm: bool) -> None:
        self.campaign, self.for_gm = campaign, for_gm
        self.names = [field.name for field in fields]
        self.dated = [name for name in dated_inputs(campaign.ruleset) if name != DIED]
        # An invalid entry counts as blank. It is still what the GM wrote, but may tell a secret.
        self.as_written = [
            f.name
            for f in fields
            if f.role == "input"
            and f.name not in self.dated
            and (for_gm or f.own_words or f.name == "name")
        ]
        extras = ["hidden", BIRTH, LAST_AGE, RULES_FATE, MISHAP, *self.dated]
        self.evaluate = campaign.dated_engine().compile_fields([*self.names, *extras])

    def __call__(
        self, character: Character, *, as_they_are: bool = False
    ) -> tuple[dict[str, Value], Character] | None:
        values, inputs = self.evaluate(character.inputs), character.inputs
        row = dict(zip(self.names, values, strict=False))
        hidden, birth, last_age, by_saves, mishap, *dated = values[len(self.names) :]
        life = (
            None if birth is None else Life(birth, None if last_age is None else birth + last_age)
        )
        if not self.for_gm:
            if character.is_kept_from_players(hidden) or row["status"] == UNBORN:
                return None
            if not as_they_are and disguise_of(self.campaign, character):
                return self._disguise(seeming(self.campaign, character, life))
            if self._has_unread_dates(row, inputs, life):
                row["status"] = None
        row |= {name: inputs.get(name) for name in self.as_written if row[name] is None}
        if self.for_gm and row[FATE] is None and row[DIED] is None:
            drawn = [age for age in (by_saves, mishap) if age is not None]
            # A typed age may lie past what was drawn.
            row[FATE] = max(min(drawn), last_age or min(drawn)) if drawn else None
        if self.for_gm and character.out_of_sight:
            row["hidden"] = True  # a table has no other way to say so
        if life:
            row[BORN] = life.birth
        if row["status"] == DEAD and row[DIED] is None and life:
            row[DIED] = life.death
        if not self.for_gm:
            row[DIED] = row[DIED] if row["status"] == DEAD else None
            row[CAUSE] = (
                row[CAUSE] if row["status"] == DEAD and row[CAUSE] in self.campaign.causes else None
            )
        if self.dated:
            now = dict(zip(self.dated, dated, strict=True))
            character = Character({**inputs, **now}, character.own, character.row)
        return row, character

    def _disguise(self, person: Character) -> tuple[dict[str, Value], Character] | None:
        """The dice kill at an age in whole seasons, but counted from the true birthday."""
        born, died = (as_number(person.inputs.get(name)) for name in (BORN, DIED))
        if born is None or died is None or person.inputs.get(CAUSE) != ILLNESS:
            return self(person, as_they_are=True)
        season = tidy(born + Fraction((died - born) * SEASONS // 1, SEASONS))
        seen = self(replace(person, inputs=person.inputs | {DIED: season}), as_they_are=True)
        return seen and (seen[0] | {DIED: died}, seen[1])

    @staticmethod
    def _has_unread_dates(
        row: dict[str, Value], inputs: dict[str, Value], life: Life | None
    ) -> bool:
        """Then nobody can say that they live."""
        no_birth = life is None and (is_typed(inputs.get(BORN)) or is_typed(inputs.get(AGED)))
        return row["status"] != DEAD and (
            no_birth or (row[DIED] is None and is_typed(inputs.get(DIED)))
        )


def _own_column(campaign: Campaign, written: str) -> str:
    for header in (*(h for h in campaign.own_columns if h == written), *campaign.own_columns):
        if loose(header) == loose(written):
            return header
    raise SheetgenError(
        f'"{written}" is not one of your own columns. {suggest(written, campaign.own_columns)}'
    )
