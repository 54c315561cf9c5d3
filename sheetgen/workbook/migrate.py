"""All that sheetgen knows of old save formats. The rest of the code sees only today's."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import islice

from sheetgen.campaign.fields.death import SAVED_MISHAP
from sheetgen.campaign.life import BIRTH, DIED, FATE, RAN_TO
from sheetgen.campaign.model import RECORD_SHEET, Campaign
from sheetgen.campaign.time.fates import mishap_age, store_fates
from sheetgen.engine.evaluator import Inputs
from sheetgen.language.values import Value, as_number
from sheetgen.workbook.names import ROSTER_HEADER, ROSTER_PRINTED, area_of
from sheetgen.workbook.package.references import digest
from sheetgen.workbook.roster.layout import SIGNS
from sheetgen.workbook.saved_file import SavedFile
from sheetgen.workbook.sheets.record import Drawn, Record

_ROWS_COMPARED = 120
_SIGNPOST = "sign:"
_PRINT_MARGIN = ("print:left spill", "print:left", "print:right", "print:right spill")
_NAMES = re.compile(
    r"rule_|setting_|sheetgen_(?!chronicle)|(campaign|compare)_year="
    r"|roster_.*!(\$[A-Z]+:|#REF)|shared_.*(Workings|#REF)"
)
_INKS = "1F2933 33415C 66707D EEF1F5 E9C46A FFF9E5 A4262C FFFFFF 1A3E8C"
# Format 1's sheets, each with how a name on it starts.
_SHEETS = {
    "Start": "setting_",
    "Character": "sheetgen_picked",
    "Roster": ROSTER_HEADER,
    "Summary": "sheetgen_census",
    "Rules": "rule_",
    "Workings": "shared_",
}
_FORMULAS = re.compile(
    r"""^=(IF\((AND\(|OR\()?)?'?Workings'?!|COUNTIFS\(roster_status,|^=IFERROR\(INDEX\(rule_"""
    r"""|"Other or unknown"|NOT\((_xlfn.)?ISFORMULA\(|="Not yet born"\)$|^=\$K\d+<>""$"""
)
_LISTS = re.compile(r'rule_|sheetgen_|"Yes,No"')
# With the words of its ruleset, these are all that format 1 wrote on its sheets.
_WORDS = """
a above add adult age aged ages aging ahead alive an and any approximate are as ask at away based
basis be below birth born by calendar campaign categories category cause cell cells change changed
changes character check click closer column compare copy count counts dates dead death default dice
died different earlier edit empty end entry events every everyone failed far fate fault first folded
follows for formulas from group has have heads here hidden house how id if in insert inserted inside
is it its know known last later least leave lets life lived living look low make mend more mortality
name next no nobody not note nothing now number of on one only or other outdated own part pass paste
people pick plus problem problems ran rank read reminder result results right roll rolled rolls
roster row rows rule rules run saved says score secrets see setting settings shown shows sides sign
since so source spare spared stamp start starts status step such summary table takes than that the
their them then these they this time to top true type unknown use was we were what when which who
with workbook working would written wrong year years yellow yet you your
"""


def upgrade_inputs(campaign: Campaign, record: Record) -> None:
    """Turn the inputs of an older format's rows into today's.

    Format 1 kept the death that the dice had in store in Fate, which now holds only a GM's choice.
    """
    if record.format != 1:
        return
    campaign.start_year = campaign.year
    # Format 1 measured every life by the human's as edited.
    then = replace(campaign, as_written=None)
    is_outdated = _outdated(campaign)
    facts = campaign.dated_engine().compile_fields([BIRTH, "mortality", DIED])
    saved = [
        c for c in campaign.characters if c.inputs.get("id") is not None and RAN_TO in c.inputs
    ]
    for character in saved:
        inputs = character.inputs
        stamp, fate = inputs.pop("_fate_stamp", None), as_number(inputs.get(FATE))
        birth, mortality, died = facts(inputs)
        if birth is None or died is not None:
            continue
        key, age = campaign.key(character), max((as_number(inputs[RAN_TO]) or 0) - birth, 0)
        mishap = mishap_age(then, inputs, key, mortality, age)
        by_saves = campaign.events.fatal_event and campaign.events.death(inputs, key, age, mishap)
        has_come = fate is not None and birth + fate <= campaign.year
        if (
            fate is None
            or fate in (mishap, by_saves)
            or (is_outdated(inputs, stamp) and not has_come)
        ):
            inputs |= {FATE: None, SAVED_MISHAP: mishap}
        elif mortality and (
            fate % 1
            or fate == mishap_age(campaign, inputs, key, mortality, age)
            or not _is_as_written(campaign)
        ):
            inputs |= {FATE: None, SAVED_MISHAP: fate}
    # They are rolled ahead from their own year, which a typed one may have passed.
    for year in {as_number(character.inputs[RAN_TO]) or 0 for character in saved}:
        store_fates(
            replace(campaign, year=year, progress=None),
            [c for c in saved if c.inputs[RAN_TO] == year],
        )


def _is_as_written(campaign: Campaign) -> bool:
    written = campaign.as_written or campaign.ruleset
    return all(t.rows == written.tables[t.name].rows for t in campaign.ruleset.rule_tables)


def _outdated(campaign: Campaign) -> Callable[[Inputs, Value], bool]:
    """A stamp listed, among more, the start ages and the birth: whole, or in twelfths."""
    ruleset = campaign.dated_ruleset
    evaluate = campaign.dated_engine().compile([*ruleset.starts, ruleset.fields[BIRTH].ref])

    def is_outdated(inputs: Inputs, stamp: Value) -> bool:
        marks = str(stamp).split("|")
        numbers = (number for number in evaluate(inputs) if number is not None)
        return any(str(n) not in marks and str(n * 12 // 1) not in marks for n in numbers)

    return is_outdated


@dataclass(frozen=True)
class _DrawnInFormat1(Drawn):
    """Format 1 has no digests, so what is ours is told by its wording."""

    words: frozenset[str] = frozenset()

    def has(self, content: str) -> bool:
        if content.startswith("="):
            return bool(_FORMULAS.search(content))
        return bool(words := _words(content)) and words <= self.words

    def has_rule(self, title: str, choices: str) -> bool:
        return self.has(title) and (not choices or bool(_LISTS.match(choices)))

    def has_chart(self, name: str) -> bool:
        return name == "Chart 1" and bool({"sheetgen_picked", "sheetgen_census"} & {*self.names})


def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W\d_]+", text.lower()))


def upgraded(record: Record, file: SavedFile) -> Record:
    """The record with all that today's would say of this file."""
    if record.format == 1:
        return _from_format_1(record, file)
    if record.format == 2:
        return _from_format_2(record, file)
    return record


def _from_format_2(record: Record, file: SavedFile) -> Record:
    """Its Roster printed through four narrow columns, with the people as their title columns."""
    header = file.area(ROSTER_HEADER, "the Roster's header")
    roster = str(list(file.parts).index(header.sheet))
    names = file.package.section("definedNames")
    for name in names.findall(f"definedName[@name='_xlnm.Print_Titles'][@localSheetId='{roster}']"):
        names.remove(name)
    # As columns of ours that today's Roster lacks, the four go at the next save.
    return replace(record, formulas=dict.fromkeys(_PRINT_MARGIN, "") | record.formulas)


def _from_format_1(record: Record, file: SavedFile) -> Record:
    names = [name for name in file.names if _NAMES.match(f"{name}={file.names[name]}")]
    words = _words(_WORDS) | _words(record.ruleset)
    on_record = {n for n in names if (area := file.find(n)) and area.sheet == RECORD_SHEET}
    sheets: dict[str, Drawn] = {
        title: _DrawnInFormat1(
            [name for name in names if name.startswith(start) and name not in on_record],
            hidden=title == "Workings",
            words=words,
        )
        for title, start in _SHEETS.items()
    }
    sheets[RECORD_SHEET] = Drawn([], hidden=True)
    record = replace(record, sheets=sheets, names=names, inks=_INKS.split(), top_rows=4)
    _claim_print_area(file)
    return _with_columns(record, file)


def _claim_print_area(file: SavedFile) -> None:
    """Format 1 printed from the top left corner on. Any other area is the GM's choice."""
    header = file.area(ROSTER_HEADER, "the Roster's header")
    for name in file.package.workbook.iterfind("*/definedName[@name='_xlnm.Print_Area']"):
        area = area_of(name.text or "")
        if area and area.sheet == header.sheet and area.top <= header.top and area.left == 1:
            file.names[ROSTER_PRINTED] = str(area)


def _with_columns(record: Record, file: SavedFile) -> Record:
    """A formula of ours is the commonest of its column."""
    header = file.area(ROSTER_HEADER, "the Roster's header")
    reader = file.reader(header.sheet)
    keys: dict[int, str] = {}
    seen: dict[int, Counter[str]] = defaultdict(Counter)
    for number, _, xml in islice(reader, header.top + _ROWS_COMPARED):
        cells = reader.cells(xml, number, exact=False)
        if number < header.top:
            texts = {column: str(file.content(cell)) for column, cell in cells.items()}
            keys = texts if "in:name" in texts.values() else keys
        for column, cell in cells.items():
            if cell.formula:
                seen[column][digest(f"={cell.formula}")] += 1
    signs = [column for column, key in keys.items() if key == _SIGNPOST]
    formulas: dict[str, str] = {}
    for column, key in keys.items():
        if key.startswith("is:"):
            formulas.setdefault(key, max(seen[column], key=seen[column].__getitem__, default=""))
    inputs = [key for key in keys.values() if key.startswith("in:")]
    block = next((column for column, key in keys.items() if key == "in:_fate_stamp"), 0)
    working = [key for column, key in keys.items() if column >= block > 0]
    renamed = {column: list(SIGNS)[column > block] for column in signs}
    return replace(record, inputs=inputs, formulas=formulas, working=working, keys=renamed)
