"""The Roster's columns that read the History sheet, and those that it reads."""

from collections.abc import Callable, Collection

from sheetgen.workbook.fields import history as fields
from sheetgen.workbook.fields.death import AHEAD, MISHAP, OLD_AGE_AT
from sheetgen.workbook.fields.field_names import BIRTH, KNOWN_AS
from sheetgen.workbook.fields.timelines import died_cell
from sheetgen.workbook.formulas import syntax
from sheetgen.workbook.formulas.compiler import Step
from sheetgen.workbook.formulas.graph import Graph
from sheetgen.workbook.formulas.keys import result_key, typed_key
from sheetgen.workbook.formulas.parts import Part
from sheetgen.world.disasters import PRIME
from sheetgen.world.person_fields import FATE

DIED_AS_TYPED = "_died_as_read"
# The typed or looked-up columns that the hidden sheet reads.
INPUTS_READ = ("id", KNOWN_AS, FATE, fields.DISASTER_LUCK, fields.DISASTER, fields.LINE)
_RESULTS_READ = (
    *(fields.TYPED_DEATH, fields.NATURAL_AGE, fields.RULES_AGE, MISHAP, OLD_AGE_AT, AHEAD),
    *(fields.SEX, fields.EXPOSED_FROM, fields.EXPOSED_TO),
)

# Defined names on the hidden sheet.
STEP_COUNT, DISASTER_COUNT, LAST_LINES = "history_step_count", "disaster_count", "course_of_row"
COLUMNS = {
    fields.FIRST_EVENT: "course_first",
    fields.LIVED: "course_lived",
    fields.MAGIC: "course_magic",
    fields.PAUSE: "course_pause",
    fields.NEXT_DEATH: "course_next_death",
    fields.LAST_DEATH: "course_last_death",
    fields.BODY_THEN: "course_then",
}


def read_by_history(graph: Graph) -> dict[str, tuple[str, Part]]:
    known = graph.ruleset.fields
    cells = {
        name: (known[name].label, graph.field(name)) for name in _RESULTS_READ if name in known
    }
    return cells | {DIED_AS_TYPED: ("Died, as read", graph.field(died_cell(graph.ruleset)))}


def is_safe(cell: Callable[[str], str]) -> str:
    """Give a test for whether no disaster can kill someone. `cell` gives a field's address."""
    needed = ",".join(map(cell, (fields.EXPOSED_FROM, fields.DISASTER_LUCK)))
    return f"OR({DISASTER_COUNT}=0,COUNT({needed})<2)"


def first_disaster(cell: Callable[[str], str], known: Collection[str], also: str = "") -> str:
    """Give a formula for the date of the first disaster that kills someone. It fails if none does.

    `cell` gives the address of one of their fields, and `also` is a further test.
    """
    product = f"{cell(fields.DISASTER_LUCK)}*disaster_luck"
    tests = [
        f"{product}-INT({product}/{PRIME})*{PRIME}<disaster_cut",
        f"disaster_late>={cell(fields.EXPOSED_FROM)}",
        f"disaster_born_after<{cell(BIRTH)}",
        f"disaster_born_by>={cell(BIRTH)}",
        f"disaster_sexes*(disaster_sexes-{cell(fields.SEX)})=0",
    ]
    if fields.EXPOSED_TO in known:
        tests.append(f"disaster_late<{cell(fields.EXPOSED_TO)}")
    hits = "*".join(f"({test})" for test in (*tests, also) if test)
    return f"LARGE(disaster_dates,SUMPRODUCT(MAX({hits}*disaster_rank)))"


def look_ups(graph: Graph) -> dict[str, Step]:
    def cell(name: str) -> str:
        return syntax.cell(typed_key(name) if name in INPUTS_READ else result_key(name))

    known, line = graph.ruleset.fields, cell(fields.LINE)
    formulas = {
        fields.LINE: f'IF({STEP_COUNT}=0,"",IFERROR(MATCH(ROW(),{LAST_LINES},0),""))',
        fields.DISASTER: f'IF({is_safe(cell)},"",IFERROR({first_disaster(cell, known)},""))',
    }
    for name, column in COLUMNS.items():
        if name in known:
            formulas[name] = f'IF({line}="","",INDEX({column},{line}))'
    return {
        typed_key(name): Step(typed_key(name), known[name].label, graph.field(name), formula)
        for name, formula in formulas.items()
    }
