"""What the History sheet decides of each row, put where the engine reads it."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from sheetgen.language import tree
from sheetgen.language.values import Number, Value, as_number, tidy
from sheetgen.workbook.fields import history as fields
from sheetgen.workbook.fields.death import AHEAD, MISHAP, OLD_AGE_AT
from sheetgen.workbook.fields.field_names import BIRTH
from sheetgen.workbook.fields.timelines import died_cell
from sheetgen.workbook.rows.campaign_rows import CampaignRows, PersonRow
from sheetgen.workbook.rows.history_lines import (
    WAITS,
    WAITS_FOR_DATE,
    HistoryReader,
    ReadEvent,
    text_of,
)
from sheetgen.world.as_lived import step_of
from sheetgen.world.course import NEVER, Course, Limits, Step
from sheetgen.world.disasters import Disasters, Exposure
from sheetgen.world.history_problems import DEAD_BY_THEN, NOT_DEAD
from sheetgen.world.history_rows import MAGICAL_AGING, RETURNS
from sheetgen.world.person import Sex
from sheetgen.world.person_fields import FATE, PLACE, name_of
from sheetgen.world.place import known_as

_SEXES: dict[Value, Sex] = {1: "male", 2: "female"}
_EXPOSURE = (fields.DISASTER_LUCK, BIRTH, fields.SEX, fields.EXPOSED_FROM, fields.EXPOSED_TO)
_LIMITS = (
    fields.TYPED_DEATH,
    fields.NATURAL_AGE,
    fields.RULES_AGE,
    MISHAP,
    FATE,
    OLD_AGE_AT,
    AHEAD,
)


class LookedUp:
    """The History sheet as it was read, with the remark that each of its lines shows."""

    def __init__(self, rows: CampaignRows) -> None:
        self.rows, self.reader = rows, HistoryReader(rows)
        self._steps: defaultdict[int, list[Step]] = defaultdict(list)
        self._own_steps: dict[int, Step] = {}  # by line
        self._disasters: dict[int, list[Number]] = {}
        self._gather_steps()
        self._mark_disasters()
        self._mark_courses()

    @property
    def remarks(self) -> list[str]:
        return [self._remark(place, read) for place, read in enumerate(self.reader.events)]

    @property
    def problem_count(self) -> int:
        remarks = [*self.remarks, *(read.problem for read in self.reader.disasters)]
        return sum(remark not in ("", WAITS, WAITS_FOR_DATE) for remark in remarks)

    def _remark(self, place: int, read: ReadEvent) -> str:
        if read.saved:
            return read.saved.problem
        if not (row := read.row):
            return read.problem
        if step := self._own_steps.get(place):
            assert row.who is not None
            course = self.reader.character(row.who).course
            assert course
            counts = next(stage.counts for stage in course.stages if stage.step is step)
            return "" if counts else NOT_DEAD if row.what == RETURNS else DEAD_BY_THEN
        kind = self.reader.kinds[row.what]
        if kind.waits_for_its_date and row.date > self.rows.year:
            return WAITS_FOR_DATE
        return WAITS if kind.do or kind.waits_for_its_date else ""

    def _gather_steps(self) -> None:
        rules, by_id = self.rows.rules, self.reader.directory.by_id
        for place, read in enumerate(self.reader.events):
            if read.row and read.row.who is not None and (step := step_of(read.row, rules)):
                self._own_steps[place] = step
                self._steps[read.row.who].append(step)
                by_id[read.row.who].has_history = True
        # Magic that the game has done is taken back at once, until a command undoes it.
        for row in self.reader.struck:
            if row.what == MAGICAL_AGING and rules.magic_shift and row.years and row.who in by_id:
                assert row.who is not None
                self._steps[row.who].append(Step(row.date, MAGICAL_AGING, -row.years))

    def _evaluator(self, names: tuple[str, ...]) -> Callable[[PersonRow], tuple[Value, ...]]:
        engine = self.rows.dated_engine()
        known = engine.ruleset.fields
        evaluate = engine.compile([known[n].ref if n in known else tree.BLANK for n in names])
        return lambda row: evaluate(row.inputs)

    def _mark_disasters(self) -> None:
        if not (found := [read.disaster for read in self.reader.disasters if read.disaster]):
            return
        disasters, exposure_of = Disasters(found), self._evaluator(_EXPOSURE)
        for id, row in self.reader.directory.by_id.items():
            luck, born, sex, start, end = map(as_number, exposure_of(row))
            if luck is None or born is None or start is None:
                continue
            exposure = Exposure(int(luck), born, _SEXES.get(sex), start, end, self._places_of(row))
            if fatal := disasters.fatal_to(exposure):
                self._disasters[id] = [disaster.date for disaster in fatal]
                row.inputs[fields.DISASTER] = fatal[0].date

    def _places_of(self, row: PersonRow) -> Callable[[Number], str | None]:
        """Give a function from a date to where the row's cells have them live up to then."""
        names, inputs = [None, *self.rows.place_names], row.inputs
        if not self.rows.place_names:
            return lambda _: None
        first = inputs.get(fields.FIRST_PLACE)
        if not isinstance(first, int):
            typed = text_of(inputs.get(name_of(self.rows.ruleset, PLACE)))
            first = names.index(known_as(typed, self.rows.place_names))
        inputs[fields.PLACE_NUMBER] = first
        moves = [(inputs.get(on), inputs.get(by)) for on, by in fields.moves_in(inputs)]

        def place_on(date: Number) -> str | None:
            made = (by for on, by in moves if isinstance(on, Number) and on < date)
            number = first + sum(by for by in made if isinstance(by, int))
            return names[number] if 0 <= number < len(names) else None

        return place_on

    def _mark_courses(self) -> None:
        if not self._steps:
            return
        read = self._evaluator((BIRTH, died_cell(self.rows.ruleset), *_LIMITS))
        people = {id: self.reader.character(id) for id in self._steps}
        line = 1
        for id, row in sorted(people.items(), key=lambda pair: pair[1].row or 0):
            steps = sorted(self._steps[id], key=lambda step: step.date)
            line += len(steps)
            row.inputs |= {fields.LINE: line, fields.FIRST_EVENT: steps[0].date}
            limits = _limits(*map(as_number, read(row)))
            if limits:
                row.course = Course(limits._replace(disasters=self._disasters.get(id, ())), steps)
                row.inputs.update(self._look_ups(row.course))

    def _look_ups(self, course: Course) -> Iterator[tuple[str, Value]]:
        today, then = self.rows.year, as_number(self.rows.compare_year)
        if then is None:
            then = as_number(self.rows.start_year)
        stage = course.stage_on(today)
        if self.rows.rules.magic_shift:
            yield fields.LIVED, _lived(course, today)
            yield fields.MAGIC, stage.magic
        else:
            yield fields.LIVED, _lived(course, today) + stage.magic
        pause = fields.AGELESS if stage.ages_again > today else 0
        yield fields.PAUSE, fields.ASLEEP if stage.wakes > today else pause
        yield fields.NEXT_DEATH, _unless_never(course.next_death(today))
        yield fields.LAST_DEATH, _unless_never(course.stages[-1].dies)
        if then is not None:
            yield fields.BODY_THEN, _lived(course, then) + course.stage_on(then).magic


def look_up_history(rows: CampaignRows) -> LookedUp | None:
    """Give each row what its formulas find on the History sheet. None if that is empty."""
    for row in rows.characters:
        if not row.inputs.keys().isdisjoint(fields.LOOKED_UP):
            row.inputs = {n: cell for n, cell in row.inputs.items() if n not in fields.LOOKED_UP}
            row.course, row.has_history = None, False
    if not (rows.event_lines or rows.disaster_lines or rows.stored.history):
        return None
    return LookedUp(rows)


def _lived(course: Course, date: Number) -> Number:
    """Give the years lived through, or those still to go until the birth as a number below 0."""
    born = course.limits.born
    return tidy(date - born) if date < born else course.stage_on(date).lived_by(date)


def _unless_never(date: Number) -> Number | None:
    return None if date > NEVER // 10 else date


def _limits(
    born: Number | None,
    died: Number | None,
    typed_death: Number | None,
    natural: Number | None,
    by_rules: Number | None,
    accident: Number | None,
    fate: Number | None,
    old_age: Number | None,
    ahead: Number | None,
) -> Limits | None:
    """Give what would end a life, from the cells of its row."""
    if born is None:
        return None
    limits = Limits(born, ahead=ahead or 0, died=NEVER if typed_death is None else typed_death)
    if natural is not None:
        if by_rules is not None:
            limits = limits._replace(span=max(by_rules, natural))
        if accident is not None:
            old_age = NEVER if old_age is None else old_age
            limits = limits._replace(end=max(accident, natural), accident=accident, old_age=old_age)
        if fate is not None:
            limits = limits._replace(end=natural, is_fated=True)
    if died is not None and typed_death is None:
        age = died - born
        return limits._replace(end=age, span=max(limits.span, age), is_fated=False)
    return limits
