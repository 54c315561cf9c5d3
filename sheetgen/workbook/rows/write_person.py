"""From a person to their row. A cell is written only if what it stands for has changed."""

from fractions import Fraction

from sheetgen.calendar.model import Precision
from sheetgen.language.timeline import TIMELINE
from sheetgen.language.values import Number, Value, tidy
from sheetgen.simulation import death as deaths
from sheetgen.simulation.aging import next_change_after_death
from sheetgen.workbook.fields import history
from sheetgen.workbook.fields.date_cells import BIRTH_DATE, DEATH_DATE, DateCells, as_cells
from sheetgen.workbook.fields.dates import AGED_ON
from sheetgen.workbook.fields.death import MISHAP_BASIS, MISHAP_STAMP, SAVED_FATE, SAVED_MISHAP
from sheetgen.workbook.fields.field_names import DIED_EXACTLY, KNOWN_AS, KNOWN_BIRTH, RAN_TO
from sheetgen.workbook.fields.timelines import BASIS, KNOWN_FROM, KNOWN_TO, KNOWN_TO_IF_DIED, STAMP
from sheetgen.workbook.rows.campaign_rows import CampaignRows, PersonRow
from sheetgen.workbook.rows.row_dates import RowInputs, as_typed
from sheetgen.workbook.rows.stored import StoredWords
from sheetgen.workbook.rows.timeline_cell import write_timeline
from sheetgen.world.biography import Biography
from sheetgen.world.causes import mortality_of
from sheetgen.world.disasters import luck_of_key
from sheetgen.world.events import Death
from sheetgen.world.life_events import sex_in, sex_of
from sheetgen.world.person import Person, is_village_key
from sheetgen.world.person_fields import (
    AGED,
    BORN,
    CAUSE,
    DIED,
    FATE,
    IN_YEAR,
    LEFT_ALONE,
    PERSON_FIELDS,
    PLAYER_CHARACTER,
    SEEMS,
    name_of,
)

_NOBODY = Biography(Person(id=0, name="", key="", recorded_to=0))
_ROLLED_AHEAD = (SAVED_FATE, SAVED_MISHAP, MISHAP_STAMP, STAMP, KNOWN_TO, KNOWN_TO_IF_DIED)
_JUST_BEFORE = Fraction(1, 1_000)


class PersonWriter:
    def __init__(self, rows: CampaignRows, *, has_new_calendar: bool) -> None:
        self.rules, self.calendar = rows.rules, rows.calendar
        self.has_new_calendar = has_new_calendar
        self.entry_names = [f.name for f in rows.ruleset.having("input") if f.name != "age"]
        # From each cell to the part of a person that it holds.
        self.plain_cells = {
            "name": "name",
            "spared": "spared",
            "hidden": "hidden",
            "mortality": "mortality",
            "approximate": "age_is_approximate",
            "age_as_written": "age_as_written",
            "rolled": "rolled",
            name_of(rows.ruleset, LEFT_ALONE): "left_alone",
        }
        if SEEMS not in rows.ruleset.fields:
            self.plain_cells[SEEMS] = "seems"
        if PLAYER_CHARACTER not in rows.ruleset.fields:
            self.plain_cells[PLAYER_CHARACTER] = "is_player_character"
        game = rows.ruleset
        choices = game.choices(game.fields[game.npcs.sex]) if game.npcs.sex else []
        self.sex_choices = set(filter(sex_in, choices))
        stamps = [MISHAP_BASIS, BASIS] if self.rules.events.timed else [MISHAP_BASIS]
        self.stamps_of = rows.dated_engine().compile_fields(stamps)

    def write(
        self, row: PersonRow, new: Biography, old: Biography | None
    ) -> tuple[StoredWords, ...]:
        """Bring a row from `old` to `new`. Gives the words of their events, which have no cell."""
        is_new, old = old is None, old or _NOBODY
        inputs, person = row.inputs, new.person
        row.own = dict(person.own)
        self._write_plain_cells(inputs, person, old.person)
        entries = new.recorded_entries
        for name in self.entry_names:
            inputs[name] = entries.get(name)
        self._write_birth(inputs, person, old.person)
        self._write_death(inputs, new, old)
        self._write_for_disasters(inputs, new)
        timeline = write_timeline(self.rules, new)
        if is_new or not person.waits_for_gm:
            inputs[TIMELINE] = timeline.text
            if timeline.known_from is not None:
                inputs[KNOWN_FROM] = timeline.known_from
            inputs[RAN_TO] = person.recorded_to
            inputs |= {KNOWN_AS: person.name or None, KNOWN_BIRTH: person.born}
            self._write_future(inputs, new, old)
        return timeline.words

    def _write_plain_cells(self, inputs: RowInputs, new: Person, old: Person) -> None:
        inputs["id"] = new.id
        for name in old.unread.keys() - new.unread.keys():
            if name in PERSON_FIELDS:
                inputs[name] = None
        for name, part in self.plain_cells.items():
            value = getattr(new, part)
            if value != getattr(old, part) or name in old.unread:
                inputs[name] = value if part == "left_alone" else value or None  # No counts there
        if new.fate != old.fate or FATE in old.unread:
            inputs[FATE] = new.fate
        inputs.update((name, entry) for name, entry in new.unread.items() if name in PERSON_FIELDS)

    def _write_for_disasters(self, inputs: RowInputs, biography: Biography) -> None:
        person, death = biography.person, _written_death(biography)
        inputs[history.DISASTER_LUCK] = person.luck or luck_of_key(person.key)
        inputs[history.SAFE_UNTIL] = person.safe_until
        inputs[history.DIED_BY_DICE] = death.date if death and not death.by_gm else None
        sex = sex_of(self.rules, person.entries, person.own)
        sex = sex or (person.sex if is_village_key(person.key) else None)
        is_plain = person.entries.get(self.rules.ruleset.npcs.sex or "") in self.sex_choices
        inputs[history.SAVED_SEX] = history.SEX_NUMBERS[sex] if sex and not is_plain else None

    def _write_birth(self, inputs: RowInputs, new: Person, old: Person) -> None:
        is_same = _birth_of(new) == _birth_of(old) and not self.has_new_calendar
        if is_same or new.born is None:
            return
        self._write_date(inputs, BIRTH_DATE, new.born, new.birth_precision)
        inputs |= {AGED: new.aged, IN_YEAR: new.aged_on}
        if new.aged is not None and new.aged_on is not None:
            inputs[BORN] = new.unread.get(BORN)
        if self.calendar:
            inputs[AGED_ON] = new.aged_on

    def _write_death(self, inputs: RowInputs, new: Biography, old: Biography) -> None:
        """Died holds a death that has come or that the GM has set. One in store stays a secret."""
        death = _written_death(new)
        was = old.death if inputs.get(DIED) is not None and DIED not in old.person.unread else None
        if death is None:
            if was:
                as_typed(inputs, DEATH_DATE)
                inputs |= dict.fromkeys((*DEATH_DATE, DIED_EXACTLY, CAUSE))
            return
        is_same = was is not None and (was.date, was.precision) == (death.date, death.precision)
        if not is_same or self.has_new_calendar:
            inputs[DIED_EXACTLY] = None
            self._write_date(inputs, DEATH_DATE, death.date, death.precision)
        if not was or was.cause != death.cause:
            inputs[CAUSE] = death.cause

    def _write_date(
        self, inputs: RowInputs, cells: DateCells, moment: Number, precision: Precision
    ) -> None:
        if not self.calendar:
            inputs[cells.year] = moment
            return
        as_typed(inputs, cells)
        inputs |= dict.fromkeys(cells)
        if precision is not Precision.YEAR:
            date = self.calendar.date(self.calendar.first_day_from(moment))
            inputs |= as_cells(cells, date, self.calendar)
        if precision is Precision.MONTH:
            inputs |= {cells.day: None, cells.year: moment // 1}
        elif precision is Precision.YEAR and cells is DEATH_DATE:
            inputs[cells.year] = moment // 1
        else:
            inputs[cells.year] = moment

    def _write_future(self, inputs: RowInputs, new: Biography, old: Biography) -> None:
        """Write what the dice have in store, with stamps that tell if an edit undoes it."""
        person, death = new.person, new.death
        before = {name: inputs.pop(name, None) for name in _ROLLED_AHEAD}
        if person.born is None or person.waits_for_gm:
            return
        if new.death_by(person.recorded_to) and not person.has_history:
            self._keep_death_in_store(inputs, new, before)
            return
        accident_stamp, *stamp = self.stamps_of(inputs)
        if mortality_of(self.rules, person):
            inputs |= {SAVED_MISHAP: person.accident_age, MISHAP_STAMP: accident_stamp}
        if not stamp:
            return
        inputs[STAMP] = stamp[0]
        if person.has_history:
            inputs[SAVED_FATE] = person.span_age
            inputs |= dict.fromkeys((KNOWN_TO, KNOWN_TO_IF_DIED), person.forecast_to)
            return
        inputs[SAVED_FATE] = deaths.age_of_death_by_rules(self.rules, new)
        inputs[KNOWN_TO] = person.forecast_to
        if person.forecast_to is None and death and death.by_gm:
            inputs[KNOWN_TO] = death.date
        if not self.rules.events.changed:
            return
        is_as_before = before[STAMP] == stamp[0] and death == old.death and before[KNOWN_TO] is None
        if inputs[KNOWN_TO] is not None:
            inputs[KNOWN_TO_IF_DIED] = inputs[KNOWN_TO]
        elif is_as_before and person.born == old.person.born:
            inputs[KNOWN_TO_IF_DIED] = before[KNOWN_TO_IF_DIED]
        else:
            # The GM may type a later Died. The timeline then holds only until the next change.
            inputs[KNOWN_TO_IF_DIED] = _just_before(next_change_after_death(self.rules, new))

    def _keep_death_in_store(self, inputs: RowInputs, dead: Biography, before: RowInputs) -> None:
        """Let the death that the dice had in store come back, if the GM clears their own Died.

        Whom the dice have killed draws a new one then.
        """
        death = dead.death
        if not (death and death.by_gm):
            return
        inputs |= {name: before[name] for name in (SAVED_MISHAP, MISHAP_STAMP)}
        if before[STAMP] is not None and self.rules.events.timed:
            inputs |= {STAMP: self.stamps_of(inputs)[1], SAVED_FATE: before[SAVED_FATE]}
            inputs |= dict.fromkeys((KNOWN_TO, KNOWN_TO_IF_DIED), death.date)


def _birth_of(person: Person) -> tuple[object, ...]:
    return person.born, person.birth_precision, person.aged, person.aged_on


def _written_death(biography: Biography) -> Death | None:
    death, person = biography.death, biography.person
    if death and death.by_gm:
        return death
    if death and death.date <= person.recorded_to and DIED not in person.unread:
        return death
    return None


def _just_before(date: Number | None) -> Value:
    return None if date is None else tidy(date - _JUST_BEFORE)
