"""What someone dies of, where only the age at which they die is known."""

from sheetgen.engine.events import OLD_AGE
from sheetgen.engine.human_years import USUAL_LAST_START
from sheetgen.language.fields import YEARS_AHEAD
from sheetgen.language.values import Number
from sheetgen.world.mortality import ILLNESS, PROFILES
from sheetgen.world.person import Entries, Person
from sheetgen.world.rules import Rules


def mortality_of(rules: Rules, person: Person) -> str | None:
    return person.mortality or rules.mortality


def cause_at(rules: Rules, person: Person, entries: Entries, age: Number) -> str:
    """Give the cause of a death whose age is known, though no event has told why."""
    if age == person.fate:
        return natural_cause(rules, entries, age)
    if age == rules.events.certain_death(entries):
        return OLD_AGE
    mortality = mortality_of(rules, person)
    if mortality and age == person.accident_age:
        return PROFILES[mortality].cause
    if event := rules.events.fatal_event:
        for step in event.steps:
            if step.dies.op == "const" and step.dies.data:
                return str(step.dies.data)
    return OLD_AGE


def natural_cause(rules: Rules, entries: Entries, age: Number) -> str:
    """Give old age for someone in the last category, and illness for anyone younger."""
    if rules.human_years.lifespan:  # their last category holds the young too
        return OLD_AGE if mortal_human_age(rules, entries, age) >= USUAL_LAST_START else ILLNESS
    ruleset = rules.ruleset
    read = rules.engine.compile([ruleset.fields[YEARS_AHEAD].ref, *ruleset.starts])
    ahead, *starts = read({**entries, "age": 0})
    last_start = max((start for start in starts if start is not None), default=0)
    return OLD_AGE if age + (ahead or 0) >= last_start else ILLNESS


def mortal_human_age(rules: Rules, entries: Entries, age: Number) -> float:
    """Give an age in human years, or 0 for someone whom age does not wear out."""
    human = rules.human_years.of_mortal(entries)
    return human[0].forward(age + human[1]) if human else 0
