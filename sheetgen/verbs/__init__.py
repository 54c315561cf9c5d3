"""What can be done to a campaign. Each verb takes one and gives a new one, all in memory."""

from sheetgen.verbs.apply_event import apply_event, find_event
from sheetgen.verbs.calendars import set_calendar
from sheetgen.verbs.campaigns import name_campaign, start_campaign
from sheetgen.verbs.new_rules import change_rules
from sheetgen.verbs.npcs import add_npcs, start_households
from sheetgen.verbs.people import add_people, add_person, edit_person, remove_person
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

__all__ = [
    "abdicate",
    "add_npcs",
    "add_people",
    "add_person",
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
    "find_event",
    "heirs_to",
    "legitimise",
    "name_campaign",
    "name_heir",
    "name_regent",
    "remove_person",
    "rename_title",
    "set_calendar",
    "start_campaign",
    "start_households",
]
