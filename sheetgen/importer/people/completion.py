"""Completing the drafts of a table: their lives, scores, rolls and faults."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from sheetgen.engine.evaluator import Inputs
from sheetgen.errors import SheetgenError
from sheetgen.importer.drafts.draft import Draft
from sheetgen.importer.drafts.years import year_written_in
from sheetgen.importer.people.biographies import problem_of
from sheetgen.importer.people.families import Families
from sheetgen.importer.people.game import Game
from sheetgen.importer.people.lives import date_life
from sheetgen.importer.text import quoted
from sheetgen.language.fields import FAULT
from sheetgen.language.values import Number, as_number, display, tidy
from sheetgen.simulation import death as deaths
from sheetgen.simulation.rolls.adult_scores import waiting_score
from sheetgen.world.campaign import Campaign
from sheetgen.world.columns import BODY_HISTORY
from sheetgen.world.person_fields import DIED

_GROWN = 15  # in human years


def complete(game: Game, drafts: Sequence[Draft]) -> None:
    """Work out and roll all that the drafts lack, and tell of their faults."""
    campaign = game.campaign
    families = Families(game, drafts) if campaign.has_kin else None
    in_order = families.in_order() if families else drafts
    exported_in = _year_of_export(campaign, drafts)
    for _, draft in zip(campaign.track("Completing", drafts), in_order, strict=True):
        written_in = exported_in if draft.listing.exported else campaign.today
        as_read = dict(draft.inputs), list(draft.rolled)
        try:
            _complete(game, draft, written_in)
        except SheetgenError as error:
            draft.inputs, draft.rolled = as_read
            _set_aside_what_stops_the_dice(game, draft, error)
            _complete(game, draft, written_in)
    if families:
        families.finish()
    if any(draft.rolled and not draft.is_ours for draft in drafts):
        label = game.fields["rolled"].label
        drafts[0].reading.report.note(
            f'What was missing and has dice was rolled. "{label}" lists it for each row.'
        )


def _year_of_export(campaign: Campaign, drafts: Sequence[Draft]) -> Number:
    """Give the year in which an export's ages were right, which may be long past."""
    year = year_written_in(draft for draft in drafts if draft.listing.exported)
    # With a calendar, whole ages hide up to a year.
    if year is None or (campaign.calendar and 0 <= campaign.today - year < 2):
        return campaign.today
    return year


def _complete(game: Game, draft: Draft, written_in: Number) -> None:
    date_life(game, draft, written_in)
    (years,) = game.checked("age")({**draft.inputs, "age": _years_lived(game, draft)})
    # Where the race is unknown, so is what the years have done.
    age = None if game.human_age(draft.inputs, years) is None else years
    # An export has the adult scores. Its scores of today only check those, where that is simple.
    is_checkable = written_in == game.campaign.today and BODY_HISTORY not in draft.inputs
    if not draft.is_ours or is_checkable:
        _work_back_scores(game, draft, age, years)
    if draft.is_ours:
        _drop_defaults(game, draft, age)
    else:
        _roll_the_rest(game, draft, age)
    state = {**draft.inputs, "age": _years_lived(game, draft)}
    if fault := problem_of(game, draft) or game.checked(FAULT)(state)[0]:
        _tell_fault(game, draft, state, fault)


def _set_aside_what_stops_the_dice(game: Game, draft: Draft, error: SheetgenError) -> None:
    """Move to an own column the number that asks for dice which cannot be rolled."""
    for name, cell in draft.cells.items():
        if name not in game.campaign.ruleset.fields or as_number(draft.inputs.get(name)) is None:
            continue
        without = replace(draft, inputs={**draft.inputs, name: None})
        with suppress(SheetgenError):
            game.with_trial_rolls(without, None)
            del draft.inputs[name]
            draft.keep(cell)
            draft.complain(name, f"{error} Your number is kept in a column of your own.")
            return
    raise SheetgenError(f"{draft.row.place}: {error}") from error


def _years_lived(game: Game, draft: Draft) -> Number | None:
    """Give their age today, or at their death. The unborn have none."""
    last_day = game.campaign.today
    if draft.died is not None:
        last_day = min(last_day, draft.died)
    if draft.born is None or last_day < draft.born:
        return None
    return tidy(last_day - draft.born)


def _work_back_scores(game: Game, draft: Draft, age: Number | None, years: Number | None) -> None:
    inputs = draft.inputs
    for name, wanted in draft.scores_now.items():
        solver, state = game.solver(name), {**inputs, "age": age}
        adult, is_given = solver.adult, solver.adult.name in inputs
        if solver.has_no_score({adult.name: wanted, **state}):
            inputs.setdefault(adult.name, wanted)
            draft.tally("Too young to have scores yet, so they were taken as the adult ones")
            continue
        if is_given:
            gives = solver.now(state)
            why = f"{adult.label} {display(inputs[adult.name])}"
            mend = "Mend or clear one of the two."
        else:
            inputs[adult.name], gives = solver.solve(state, wanted)
            why = f"no {adult.label} fits at their age. The nearest, {inputs[adult.name]},"
            mend = "Mend it, or put it under that header if it is from before aging."
            draft.reading.report.note(
                "Scores were taken as today's, and the adult scores worked back from them."
            )
        if gives != wanted:
            draft.keep(draft.cells[name])
        if gives is None and not is_given:
            inputs[adult.name] = waiting_score(wanted, years)
            draft.tally("Once the row is mended, the next save by sheetgen works its scores back")
        elif gives not in (None, wanted):
            draft.complain(name, f"{why} gives {display(gives)}, not {display(wanted)}. {mend}")


def _drop_defaults(game: Game, draft: Draft, age: Number | None) -> None:
    """Clear the defaults that an export spelt out, where they must follow other entries."""
    for name in game.derived:
        (default,) = game.value(name)({**draft.inputs, "age": age, name: None})
        if draft.inputs.get(name) == default:
            draft.inputs.pop(name, None)


def _roll_the_rest(game: Game, draft: Draft, age: Number | None) -> None:
    inputs, fields = draft.inputs, game.campaign.ruleset.fields
    game.roll_missing(draft, age)
    human_age = game.human_age(inputs, age)
    for name, wanted in draft.outcomes.items():
        # In first(known_height, ...) an input wins over the dice. A child's height will not last.
        node = fields[name].node
        known = node.args[0].data if node.op == "first" and node.args[0].op == "field" else None
        if known and fields[known].role == "input" and (human_age is None or human_age >= _GROWN):
            inputs.setdefault(known, wanted)
        if game.value(name)({**inputs, "age": age})[0] != wanted:
            draft.keep(draft.cells[name])
            draft.tally(f"No roll gives exactly your figure for {fields[name].label}")
    for name in game.main_choices:
        if name not in inputs and (default := game.value(name)(inputs)[0]):
            draft.tally(f"No {fields[name].label} given, so it counts as {default}")
    is_mortal = DIED not in inputs and inputs.get("spared", False) is False
    if (
        age is not None
        and is_mortal
        and not deaths.can_be_alive(game.rules, inputs, draft.key, age)
    ):
        inputs["spared"] = True
        draft.tally("Marked Spared, since they live though the rules would have killed them by now")


def _tell_fault(game: Game, draft: Draft, state: Inputs, fault: str) -> None:
    """Report what only the rules can tell: a number out of range, or a check that fails."""
    for name, cell in draft.cells.items():
        if not (field := game.fields.get(name)):
            continue
        if field.role == "input" and not field.own_words and name in draft.inputs:
            entry = name
        elif field.changes and as_number(draft.inputs.get(field.changes)) is not None:
            entry = field.changes
        else:
            continue
        if why := game.complaint(entry)(state)[0]:
            draft.complain(name, f"{quoted(cell.written)} will not do. {why}")
            if field.dice and isinstance(draft.inputs.get(name), Number) and not draft.is_dead:
                draft.keep(cell)
                draft.tally(f"{field.label} is rolled again, and your number is kept as your own")
    if not draft.faulty:
        draft.complain("", fault)
