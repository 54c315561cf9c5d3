"""Kin: a hidden sheet where what is rolled ahead meets the GM's edits, and titles pass.

It has a line for each person, then for each wedding to come, then for each in line to a title. A
line reads only Roster columns that rest on no other row, and other lines by their address, in the
order of time. So no spreadsheet can find a circle.
"""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import count, zip_longest

from openpyxl import Workbook

from sheetgen.language.values import Number, Value
from sheetgen.simulation.households.prospects import FOREVER, Match, Prospect, Subject
from sheetgen.simulation.succession import Grant
from sheetgen.workbook.cells import constant_xml, with_result
from sheetgen.workbook.drawing.canvas import Canvas, Formula
from sheetgen.workbook.drawing.streamed_rows import StreamedRows
from sheetgen.workbook.fields import households as fields
from sheetgen.workbook.fields.field_names import CAMPAIGN_YEAR
from sheetgen.workbook.formulas.kin import COLUMNS, ID, ROWS
from sheetgen.workbook.names import Names
from sheetgen.workbook.package.sheet import Cell
from sheetgen.workbook.package.stored_results import shared_with_itself
from sheetgen.workbook.rows.campaign_rows import CampaignRows
from sheetgen.workbook.rows.kin_lookups import homes, mark_all, mark_problems
from sheetgen.workbook.rows.kindred import Kindred
from sheetgen.workbook.rows.saved_kin import SavedKin
from sheetgen.workbook.sheets import date_cells
from sheetgen.workbook.state import BookState
from sheetgen.world.life import PREGNANCY, Marriage
from sheetgen.world.reigns import Reign, holder_in

TITLE = "Kin"
_LETTERS = "ABCDEFGH"
_ROW, _UNTIL, _DIES = "B", "C", "D"
_OFF, _SPOUSE, _HOUSE, _TITLES = _LOOKED_UP = "EFGH"  # in the order of COLUMNS
_RANK, _BORN, _CONCEIVED, _LOWEST = "BCEF"  # the same columns, in the lines of a title
_DIGITS = 6  # moments are rounded alike, so that floats cannot part two that are equal
_MOST_MARRIAGES = 30  # of one person, for the limit on nesting
_Line = dict[str, Value | Formula]  # by the column's letter


def get_ready(campaign: CampaignRows) -> Kindred | None:
    """Tell each row its line, and what it will look up there. The rows must have their places."""
    if not campaign.stored.has_kin:
        return None
    kindred = Kindred(campaign)
    mark_all(kindred)
    mark_problems(kindred)
    for line, character in enumerate(kindred.characters.values(), 1):
        character.inputs[fields.LINE] = line
    return kindred


def draw(workbook: Workbook, state: BookState, kindred: Kindred | None) -> list[Canvas]:
    if not kindred or fields.LINE not in kindred.campaign.dated_ruleset.fields:
        return []
    today = date_cells.today_as_moment(state) if state.campaign.calendar else CAMPAIGN_YEAR
    lines, canvas = _Lines(kindred, today).lines, Canvas.new(workbook, TITLE, hidden=True)
    for name, letter in zip((ROWS, *COLUMNS.values()), _ROW + _LOOKED_UP, strict=True):
        canvas.name_list(name, 1, _LETTERS.index(letter) + 1, len(kindred.characters))
    canvas.stream = StreamedRows(TITLE, 1, len(lines), len(_LETTERS), _xml(lines))
    return [canvas]


def _xml(lines: list[_Line]) -> Iterator[str]:
    indices = count()
    for row, line in enumerate(lines, 1):
        cells = (
            _cell_xml(f"{letter}{row}", content, next(indices))
            for letter, content in sorted(line.items())
        )
        yield f'<row r="{row}">{"".join(cells)}</row>'


def _cell_xml(address: str, content: Value | Formula, index: int) -> str:
    if not isinstance(content, Formula):
        return f'<c r="{address}"{constant_xml(content)}'
    cell = with_result(Cell(formula=content.text), content.result)
    if cell.kind == "n":
        cell = shared_with_itself(cell, address, index)
    return f'<c r="{address}"{cell.xml()}'


def _number(year: Number) -> str:
    return f"{float(year):.{_DIGITS}f}".rstrip("0").rstrip(".")


def _all(tests: list[str]) -> str:
    return f"AND({','.join(tests)})" if tests[1:] else tests[0] if tests else "TRUE"


class _Lines:
    def __init__(self, kindred: Kindred, today: str) -> None:
        self.kindred, self.year = kindred, kindred.campaign.year
        self.lines: list[_Line] = []
        self.at: dict[Subject, int] = {}
        self.texts: dict[str, str] = {}
        self.dies = {id: FOREVER if f.dies is None else f.dies for id, f in kindred.facts.items()}
        for id in kindred.characters:
            self.at[id] = self._add(self._person(id, len(self.lines) + 1))
        year = Formula(f"ROUND({today},{_DIGITS})", self.year)
        self.today = f"A{self._add({'A': year})}"
        self._add_prospects({id for id in kindred.characters if id not in kindred.ahead})
        for id, record in kindred.records.items() if kindred.is_village else ():
            line, inputs = self.lines[self.at[id] - 1], kindred.characters[id].inputs
            line[_SPOUSE] = Formula(self._spouse(record), inputs[fields.WED_TO])
            line[_HOUSE] = Formula(self._house(record), inputs[fields.MOVED_TO])
        self._add_titles()

    def _add(self, line: _Line) -> int:
        self.lines.append(line)
        return len(self.lines)

    def _text(self, text: str | None) -> str:
        """The GM's words stay in a cell, where they cannot become part of a formula."""
        if text and text not in self.texts:
            self.texts[text] = f"A{self._add({'A': text})}"
        return self.texts[text] if text else '""'

    def _person(self, id: int, at: int) -> _Line:
        """The row where it was saved is tried first, since a search takes far longer."""
        row, ids = self.kindred.characters[id].row, Names.roster(ID)
        search = f"IFERROR(IF(INDEX({ids},{row})=A{at},{row},MATCH(A{at},{ids},0)),0)"

        def read(name: str, result: Value) -> Formula:
            found = f"ROUND(INDEX({Names.roster(name)},{_ROW}{at}),{_DIGITS})"
            return Formula(f"IF({_ROW}{at}=0,-{FOREVER},{found})", result)

        line: _Line = {"A": id, _ROW: Formula(search, row), _DIES: read(fields.DIES, self.dies[id])}
        line[_OFF] = Formula(f"IF({_ROW}{at}=0,1,0)", 0)
        if self.kindred.is_village:
            line[_UNTIL] = read(fields.UNTIL, self.kindred.facts[id].until)
        return line

    def _add_prospects(self, decided: set[Subject]) -> None:
        for subject, prospect in self.kindred.ahead.items():
            off = f"IF({self._goes_ahead(prospect, decided)},0,1)"
            if isinstance(subject, Match):
                self.at[subject] = self._add({})
            else:
                row = f"{_ROW}{self.at[subject]}"
                as_rolled = f'INDEX({Names.roster(fields.AS_ROLLED)},{row})="Yes"'
                off = f"IF({row}=0,1,IF({as_rolled},{off},0))"
            self.lines[self.at[subject] - 1][_OFF] = Formula(off, int(subject in self.kindred.off))
            decided.add(subject)

    def _goes_ahead(self, prospect: Prospect, decided: set[Subject]) -> str:
        def stands(*subjects: Subject) -> list[str]:
            return [f"{_OFF}{self.at[s]}=0" for s in subjects if s in decided]

        if prospect.is_off or any(id not in self.at for id, _ in prospect.needs):
            return "FALSE"
        tests = stands(*prospect.weddings)
        for id, until in prospect.needs:
            tests += [*stands(id), f"{_UNTIL}{self.at[id]}>={_number(until)}"]
        for id, wedding in prospect.rivals:
            if id in self.at:
                lives = f"{_DIES}{self.at[id]}>{_number(prospect.year)}"
                tests.append(f"NOT({_all([*stands(id, wedding), lives])})")
        return _all(tests)

    def _took_place(self, id: int, marriage: Marriage) -> list[str]:
        tests = [] if marriage.year is None else [f"{self.today}>={_number(marriage.year)}"]
        line = self.at.get(Match.of(id, marriage))
        return [*tests, f"{_OFF}{line}=0"] if line else tests

    def _spouse(self, record: SavedKin) -> str:
        text = '""'
        for marriage in record.origin.marriages[-_MOST_MARRIAGES:]:
            if at := self.at.get(marriage.spouse):
                tests = self._took_place(record.origin.id, marriage)
                tests += [f"{_OFF}{at}=0", f"{_DIES}{at}>{self.today}"]
                if marriage.ended is not None:
                    tests.append(f"{self.today}<{_number(marriage.ended)}")
                text = f"IF({_all(tests)},TRIM(INDEX({Names.roster('name')},{_ROW}{at})),{text})"
        return text

    def _house(self, record: SavedKin) -> str:
        text = '""'
        for marriage, house in reversed(homes(record, self.kindred.settled)[:_MOST_MARRIAGES]):
            if not marriage:
                text = self._text(house)
            elif text != self._text(house):
                tests = _all(self._took_place(record.origin.id, marriage))
                text = f"IF({tests},{self._text(house)},{text})"
        return text

    def _add_titles(self) -> None:
        kindred = self.kindred
        pieces: dict[int, list[str]] = {}
        for title, line in kindred.title_lines.items():
            name, grants = self._text(title), line.grants
            # No two grants overlap, so a running sum ends as the ID of today's holder.
            holder, holder_id = "0", 0
            for grant in grants:
                cell = self._add_reigns(grant, self._add_claimants(grant))
                holder_id += holder_in(list(grant.reigns()), self.year) or 0
                holder = f"A{self._add({'A': Formula(f'{holder}+{cell}', holder_id)})}"
            for id in {person.id for grant in grants for person in grant.claimants}:
                pieces.setdefault(id, []).append(f'IF({holder}=A{self.at[id]},", "&{name},"")')
        for id, texts in pieces.items():
            held = kindred.characters[id].inputs[fields.HOLDS]
            self.lines[self.at[id] - 1][_TITLES] = Formula(f"MID({'&'.join(texts)},3,999)", held)

    def _add_claimants(self, grant: Grant) -> int:
        """A line for each, the last in line first. Gives the line above them.

        A claim falls with the row that it comes through, unless past reigns rest on that row.
        """
        top, ranks, settled = len(self.lines), _ranks(grant), self.kindred.settled
        needed = grant.rests_on(settled)
        for person in reversed(grant.claimants):
            id, link, at = person.id, grant.links.get(person.id), self.at[person.id]
            tests = [f"{_OFF}{at}=0"]
            if link in person.parents and link in ranks and id not in needed:
                tests.append(f"{_DIES}{top + ranks[link]}>-{FOREVER}")
            gone = min(self.dies[id], settled) if id in needed else -FOREVER
            born = -FOREVER if person.born is None or link is None else person.born
            self._add(
                {
                    "A": id,
                    _RANK: ranks[id],
                    _BORN: round(Fraction(born), _DIGITS),
                    _DIES: Formula(f"IF({_all(tests)},{_DIES}{at},{_number(gone)})", self.dies[id]),
                    _CONCEIVED: round(born - PREGNANCY, _DIGITS),
                    _LOWEST: ranks[id] - grant.followers.get(id, 0),
                }
            )
        # IronCalc cannot look anything up in one cell.
        self._add(dict.fromkeys(("A", _RANK, _BORN, _DIES, _CONCEIVED, _LOWEST), 0))
        return top

    def _add_reigns(self, grant: Grant, top: int) -> str:
        """A line for each reign that there could be. Gives a formula for today's holder's ID.

        The heir has the highest score, which counts being born, then descent from the late holder,
        then rank. Once a reign lasts past today, the lines below it search no further.
        """
        ranks, first, today = _ranks(grant), len(self.lines) + 1, self.today
        ids, rank, born, dies, conceived, lowest = (
            f"{letter}{top + 1}:{letter}{first - 1}"
            for letter in ("A", _RANK, _BORN, _DIES, _CONCEIVED, _LOWEST)
        )
        step, stop = len(ranks) + 1, FOREVER if grant.stop is None else grant.stop
        begun = replace(grant, stop=None).reigns() if grant.start <= self.year < stop else iter(())
        is_now = f"AND({today}>={_number(grant.start)},{today}<{_number(stop)})"
        who, free = f"IF({is_now},{ranks[grant.holder.id]},0)", _number(grant.start)
        recorded = self._recorded_successions(grant)
        for at in range(first, first + len(ranks)):
            own, end, branch = f"{_RANK}{at}", f"{_DIES}{at}", f"{_LOWEST}{at}"
            reign = next(begun, None)
            place = ranks[reign.holder] if reign else 0
            ends_in = max(reign.start, self.dies[reign.holder]) if reign else FOREVER
            lowest_is = place - grant.followers.get(reign.holder, 0) if reign else 0
            begun = begun if ends_in <= self.year else iter(())
            ends = f"IF({own}=0,{FOREVER},MAX({free},INDEX({dies},{own})))"
            self._add(
                {
                    _RANK: Formula(who, place),
                    _DIES: Formula(ends, ends_in),
                    _LOWEST: Formula(f"IF({own}=0,0,INDEX({lowest},{own}))", lowest_is),
                }
            )
            score = f"{step}*(2*({born}<={end})+({rank}<{own})*({rank}>={branch}))+{rank}"
            best = f"SUMPRODUCT(MAX(({conceived}<={end})*({dies}>{end})*({score})))"
            heir = f"MOD({best},{step})"
            if fact := next(recorded, None):
                late, following = fact
                tests = [f"{own}={ranks[late.holder]}", f"{end}={_number(late.end or 0)}"]
                stays = ranks[following.holder] if following else 0
                if following:
                    tests.append(f"INDEX({dies},{stays})>{_number(following.start)}")
                heir = f"IF({_all(tests)},{stays},{heir})"
            who, free = f"IF({end}>{today},0,{heir})", end
        last = len(self.lines)
        holder = f"SUMPRODUCT({_RANK}{first}:{_RANK}{last}*({_DIES}{first}:{_DIES}{last}>{today}))"
        return f"IF({holder}=0,0,IF(INDEX({born},{holder})>{today},0,INDEX({ids},{holder})))"

    def _recorded_successions(self, grant: Grant) -> Iterator[tuple[Reign, Reign | None]]:
        """Give each reign that a recorded death ended, with the next. No edit unseats that one."""
        reigns = list(grant.reigns())
        for reign, following in zip_longest(reigns, reigns[1:]):
            if reign.end is None or reign.end > self.kindred.settled:
                return
            if following or reign.ends_by == "no heir":
                yield reign, following


def _ranks(grant: Grant) -> dict[int, int]:
    """By ID, from 1 for the last in line."""
    return {person.id: rank for rank, person in enumerate(reversed(grant.claimants), 1)}
