"""What can be done to a campaign. Each verb takes one and gives a new one, all in memory."""

from sheetgen.verbs.calendars import set_calendar
from sheetgen.verbs.campaigns import name_campaign, start_campaign
from sheetgen.verbs.history import (
    add_disaster,
    add_note,
    add_row,
    apply_event,
    remove_disaster,
    remove_row,
)
from sheetgen.verbs.new_rules import change_rules
from sheetgen.verbs.npcs import add_npcs, start_households
from sheetgen.verbs.people import (
    add_people,
    add_person,
    edit_person,
    hide_people,
    remove_people,
    remove_person,
    set_own_entries,
)
from sheetgen.verbs.places import (
    add_place,
    adopt_places,
    rename_place,
    resize_place,
    set_mortality,
    set_noble,
)
from sheetgen.verbs.time import advance, advance_to, catch_up
from sheetgen.verbs.titles import (
    abdicate,
    bar_from_title,
    bestow_title,
    change_law,
    end_title,
    heirs_to,
    legitimise,
    name_heir,
    name_regent,
    rename_title,
)
from sheetgen.verbs.traits import give_traits

__all__ = [
    "abdicate",
    "add_disaster",
    "add_note",
    "add_npcs",
    "add_people",
    "add_person",
    "add_place",
    "add_row",
    "adopt_places",
    "advance",
    "advance_to",
    "apply_event",
    "bar_from_title",
    "bestow_title",
    "catch_up",
    "change_law",
    "change_rules",
    "edit_person",
    "end_title",
    "give_traits",
    "heirs_to",
    "hide_people",
    "legitimise",
    "name_campaign",
    "name_heir",
    "name_regent",
    "remove_disaster",
    "remove_people",
    "remove_person",
    "remove_row",
    "rename_place",
    "rename_title",
    "resize_place",
    "set_calendar",
    "set_mortality",
    "set_noble",
    "set_own_entries",
    "start_campaign",
    "start_households",
]
