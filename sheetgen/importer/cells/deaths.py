"""What a GM's words say of life and death."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache

from sheetgen.importer.text import folded, keyed, split_aside
from sheetgen.importer.words import words
from sheetgen.language.values import loose

_WORD = re.compile(r"[^\W_]+|[?†✝☠💀⚰🪦]")
_CLAUSE_END = re.compile(r"[,;:/()\[\]]| - ")
_HOW_OR_WHERE = re.compile(r",? (?:of|by|at|in|from|during|while|when|near|aged|\w+ing)\b")
_YEAR_LIKE = re.compile(r"\d{3}|^(?:in|on|since) .*\d|\d ?[A-Z]{2}")
_AT_THE_END = re.compile(r"\D*(?:\b(?:in|on) |[,(] ?(?=\d{3}))(.*\d.*)")


class Said(Enum):
    ALIVE = auto()
    DEAD = auto()
    DOUBTED = auto()  # presumed dead
    UNCLEAR = auto()  # a death, but perhaps another's
    NOTHING = auto()


@lru_cache(maxsize=4096)
def read_life(written: str) -> tuple[Said, str]:
    """With the word for the death, if there is one."""
    clauses = [_WORD.findall(clause) for clause in _CLAUSE_END.split(spelt_out(written).casefold())]
    said = {word for clause in clauses for word in clause}
    is_doubted, is_living = not said.isdisjoint(words().doubts), not said.isdisjoint(words().living)
    if said.isdisjoint(words().dead):
        if not said.isdisjoint(words().denials if is_living else words().maybe_dead):
            return Said.UNCLEAR, ""
        return (Said.ALIVE if is_living and not is_doubted else Said.NOTHING), ""
    if is_doubted:
        return Said.DOUBTED, ""
    for clause in clauses:
        first, then, *_ = [word for word in clause if word not in words().before_death] + ["", ""]
        # "Killed by the duke" is a death, "killed the duke" a deed and "Dead Eye" a name.
        is_plain = not then.isalpha() or then in (*words().after_death, *words().dead)
        if first in words().dead and is_plain and not is_living:
            return Said.DEAD, first
    return Said.UNCLEAR, ""


def spelt_out(written: str) -> str:
    """The "died 1360" of "d. 1360"."""
    text = keyed(written)
    for short, long in words().shorthand.items():
        text = re.sub(short, long, text, flags=re.IGNORECASE)
    return text


def dates_of_death(written: str) -> Iterator[str]:
    """Give the parts of a text that stand where a date of death would, the likeliest first.

    That is straight after the word for the death, or after an "in" or "on" at the end. So
    "killed by 300 orcs" has none that reads as a date.
    """
    text = spelt_out(written)
    deaths = (word for word in _WORD.finditer(text) if word[0].casefold() in words().dead)
    if not (death := next(deaths, None)):
        return
    rest = re.split(r"[;)\]]|\. (?=[A-Z][a-z]+ [a-z])", text[death.end() :])[0].strip(" .,:(-[")
    ends = [len(rest), *(found.start() for found in _HOW_OR_WHERE.finditer(rest))]
    for part in (rest[:end] for end in ends):
        if _YEAR_LIKE.search(part) and not part.casefold().startswith("by "):
            yield part
    if at_end := _AT_THE_END.fullmatch(rest):
        yield at_end[1]


def names_a_death(written: str) -> bool:
    return any(word in words().dead for word in _WORD.findall(spelt_out(written).casefold()))


def sure_death_in(written: str) -> str:
    """Give the clause or sentence that tells of a death, even in a column about something else."""
    for sentence in re.split(r"\n|(?<=\w\w\.) ", written):
        if names_a_death(sentence):
            for clause in _CLAUSE_END.split(spelt_out(sentence)):
                said, word = read_life(clause)
                if said is Said.DEAD and word not in words().also_names:
                    return clause.strip()
    return ""


def remark_in(written: str) -> str:
    """What stands beside a name or an age: the "deceased" of "52 (deceased)", or a dagger."""
    marks = (found[0] for mark in words().marks_of_death if (found := re.search(mark, written)))
    return ", ".join(filter(None, [split_aside(written)[1], *marks]))


def heads_the_dead(heading: str) -> bool:
    return loose(folded(heading)) in map(loose, words().headings_of_the_dead)
