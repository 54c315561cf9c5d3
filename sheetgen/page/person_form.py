"""The form in which the GM adds or edits a person: its fields, and what they hold at first."""

from dataclasses import replace

from sheetgen.language.fields import Field
from sheetgen.language.values import Value, display
from sheetgen.page.book import Json, Request
from sheetgen.verbs.people import kin_as_typed
from sheetgen.verbs.typed_fields import typed_fields
from sheetgen.world.campaign import Campaign
from sheetgen.world.columns import BORN_ON, DIED_ON, Columns
from sheetgen.world.on_a_date import ALIVE, PersonOnDate
from sheetgen.world.person_fields import AGED, BORN, CAUSE, DIED, FATE, SEEMS, name_of
from sheetgen.world.view import Row

_A_DATE = "A year, or a whole date."


def form_fields(campaign: Campaign) -> list[Field]:
    """Give the fields that the GM can type, starting with those that a new person needs."""
    fields = {field.name: field for field in typed_fields(campaign) if field.name[0] != "_"}
    hints = {"name": "", AGED: "Or give the year of birth.", BORN: ""}
    if campaign.calendar:
        hints[BORN] = _A_DATE
        fields[DIED] = replace(fields[DIED], help=_A_DATE)
    first = [replace(fields.pop(name), help=hint, main=True) for name, hint in hints.items()]
    return [*first, *fields.values()]


def entries(request: Request, id: int) -> Json:
    """Give what the GM would type for someone, with both their birth and their age now."""
    shown = request.opened().for_gm
    campaign, view = shown.campaign, shown.view_of_one(id)
    one, row = view.people[0], view.rows[0]
    typed = (
        _of_any_game(one, row)
        | campaign.biography(one.id).recorded_entries
        | dict(one.person.unread)
    )
    if campaign.has_kin:
        typed |= _kin(campaign, id, row)
    return {field.name: display(typed.get(field.name)) for field in form_fields(campaign)}


def _of_any_game(one: PersonOnDate, row: Row) -> dict[str, Value]:
    person = one.person
    typed: dict[str, Value] = {
        "name": person.name,
        BORN: row.get(BORN_ON) or row[BORN],
        DIED: row.get(DIED_ON) or row[DIED],
        CAUSE: row[CAUSE],
        FATE: person.fate,
        SEEMS: person.seems,
        "mortality": person.mortality,
        "spared": person.spared or None,
        "player_character": person.is_player_character or None,
        "hidden": person.hidden or None,
        "approximate": person.age_is_approximate or None,
    }
    if one.status == ALIVE and one.age is not None:
        typed[AGED] = one.age // 1
    return typed


def _kin(campaign: Campaign, id: int, row: Row) -> dict[str, Value]:
    kin = {name: row[key] for name, key in Columns(campaign).kin_keys.items()}
    kin |= kin_as_typed(campaign, id)._asdict()
    return {name_of(campaign.ruleset, name): kin[name] for name in kin if kin[name] is not False}
