"""Townsfolk: fifty people for any number that the GM types, ready to be copied to the Roster."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from openpyxl import Workbook
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from sheetgen.language.fields import CATEGORY_TABLE
from sheetgen.language.tree import Kind, Lookup
from sheetgen.language.values import Value, display
from sheetgen.simulation.npcs.townsfolk import (
    COUNT,
    GROUP,
    LINE,
    MANNER,
    MESSAGE,
    NAME,
    SEED,
    SEX,
    STAGE,
    TRADE,
    Townsfolk,
)
from sheetgen.workbook.drawing import styles
from sheetgen.workbook.drawing.blocks import Block, BlockColumn, line_in
from sheetgen.workbook.drawing.canvas import Canvas, Formula, validation
from sheetgen.workbook.drawing.styles import Look
from sheetgen.workbook.fields.field_names import CAMPAIGN_YEAR
from sheetgen.workbook.formulas.plan import RosterColumn
from sheetgen.workbook.names import TOWN_GROUP, TOWN_SEED, TOWN_STAGE, TOWNSFOLK
from sheetgen.workbook.package.references import Span
from sheetgen.workbook.recent import Recent
from sheetgen.workbook.sheets.column_sheet import ColumnSheet
from sheetgen.workbook.sheets.rule_columns import add_rules
from sheetgen.workbook.sheets.townsfolk_lists import add_lists
from sheetgen.workbook.state import BookState
from sheetgen.world.columns import short_label
from sheetgen.world.person_fields import AGED, IN_YEAR

HIDDEN_TITLE = "Dice"
_PEOPLE = "town_people"  # on the hidden sheet
_HEADER_ROW = 6
_YEAR = "the year"
_WIDEST = 44
_CELLS = {SEED: TOWN_SEED, GROUP: TOWN_GROUP, STAGE: TOWN_STAGE}
_HOW_TO_KEEP = (
    "To keep someone, copy their cells in columns {} to {}. On Roster, click the first empty Name, "
    "and use Paste Special > Values only."
)
_NOT_COPIED = " That leaves out their scores."
_NO_ROLLS = "The scores are before the game's aging rolls, which only sheetgen makes."
_STAYS = "The same number always gives the same people."
_towns = Recent[Townsfolk]()


@dataclass(frozen=True)
class _Column:
    label: str
    key: str | None  # of what it shows. None: it is empty
    width: float
    look: Look = styles.RESULT


def draw(
    workbook: Workbook, state: BookState, pasted: Sequence[RosterColumn | str]
) -> list[Canvas]:
    """`pasted` are the Roster's columns that a paste may fill. One of the GM's is its header."""
    rules = state.campaign.rules
    town = _towns.get(rules, lambda: Townsfolk(rules))
    picks = (state.town_seed, state.town_group, state.town_stage)
    people = town.people(*picks)
    canvas = Canvas.new(workbook, state.titles[TOWNSFOLK])
    shown, copied = _shown(town), _copied(town, pasted)
    columns = dict(enumerate(shown, 1)) | dict(enumerate(copied, len(shown) + 2))
    canvas.widths(*(column.width for column in shown), 3, *(column.width for column in copied))
    keys = _keys(town)
    block = {}
    for number, column in columns.items():
        header = styles.INPUT_HEADER if number > len(shown) else styles.HEADER
        cell = canvas.write(_HEADER_ROW, number, column.label)
        canvas.dress(cell, replace(header, align=column.look.align))
        block[number] = BlockColumn(
            canvas.style_id(column.look), *_cells(column, keys, people, state)
        )
    canvas.fill(TOWNSFOLK, Block(range(_HEADER_ROW + 1, _HEADER_ROW + COUNT + 1), block))
    _draw_top(canvas, state, town, people[0][MESSAGE])
    _say_how_to_keep(canvas, town, len(shown), copied)
    canvas.sheet.row_dimensions[_HEADER_ROW].height = 28
    canvas.sheet.sheet_view.zoomScale = 85  # so that a small screen has the scores too
    canvas.sheet.freeze_panes = f"B{_HEADER_ROW + 1}"
    canvas.sheet.print_area = str(Span(1, 1, _HEADER_ROW + COUNT, len(shown)))
    canvas.set_up_printing()
    canvas.sheet.page_setup.fitToHeight = 1
    return [canvas, _draw_hidden(workbook, state, town)]


def _keys(town: Townsfolk) -> list[str]:
    """Give the columns in the order in which the hidden sheet has them."""
    return [NAME, *(key for key in town.columns if key != NAME)]


def _shown(town: Townsfolk) -> list[_Column]:
    game, centred = town.game, replace(styles.RESULT, align="center")

    def choice(name: str) -> _Column:
        field = game.fields[name]
        return _Column(field.label, name, max(12, *(len(c) + 1 for c in game.choices(field))))

    columns = [_Column("Name", NAME, 24, replace(styles.RESULT, bold=True))]
    if game.group_by in town.entered and game.fields[game.group_by].main:
        columns.append(choice(game.group_by))
    columns.append(_Column("Sex", game.npcs.sex if game.npcs.sex in town.entered else SEX, 8))
    if not game.chosen_category:
        columns.append(_Column("Age", "age", 6, centred))
    columns.append(_Column("Category", "category", max(10, *(len(c) + 1 for c in game.categories))))
    for label, key, longest in (
        ("Trade", TRADE, max(map(len, town.lists.trades), default=0)),
        ("Manner", MANNER, _WIDEST),
    ):
        if key in town.columns:
            look = replace(styles.RESULT, size=10) if label == "Manner" else styles.RESULT
            columns.append(_Column(label, key, min(longest, _WIDEST), look))
    for field in town.scores:
        label = short_label(field.label)
        width = 30 if field.kind is Kind.TEXT else max(5, *(len(w) + 1 for w in label.split()))
        columns.append(
            _Column(label, field.name, width, styles.RESULT.of(field.kind, field.format))
        )
    return columns


def _copied(town: Townsfolk, pasted: Sequence[RosterColumn | str]) -> list[_Column]:
    keys = {name: name for name in town.entered} | {"name": NAME}
    if "age" in town.entered:
        keys |= {AGED: "age", IN_YEAR: _YEAR}
    columns = []
    for column in pasted:
        if isinstance(column, str):
            columns.append(_Column(column, None, 8))
        elif field := column.field:
            # The look is for reading here. A paste of values leaves it behind.
            look = replace(styles.RESULT.of(field.kind), colour=styles.GREY, size=10)
            width = 22 if field.name == "name" else 10 if field.options else 6
            columns.append(_Column(column.label, keys.get(field.name), width, look))
    while columns and not columns[-1].key:
        columns.pop()
    return columns


def _cells(
    column: _Column, keys: list[str], people: list[dict[str, Value]], state: BookState
) -> tuple[str | None, list[Value]]:
    """Give a column's formula and its results."""
    if column.key is None:
        return None, []
    key = NAME if column.key == _YEAR else column.key
    formula = f"INDEX({_PEOPLE},{line_in(TOWNSFOLK)},{keys.index(key) + 1})"
    if column.key == _YEAR:
        year = state.campaign.year // 1
        results: list[Value] = [year if person[NAME] else None for person in people]
        return f'IF({formula}="","",INT(N({CAMPAIGN_YEAR})))', results
    return formula, [person[key] for person in people]


def _draw_top(canvas: Canvas, state: BookState, town: Townsfolk, fault: Value) -> None:
    canvas.put(1, 1, "Townsfolk", styles.TITLE)
    canvas.sheet.row_dimensions[1].height = 30
    seed_hint = "Each number gives fifty other people."
    entries: list[tuple[str, str, Value, str | None, str]] = [
        ("Any number", TOWN_SEED, state.town_seed, None, seed_hint)
    ]
    if town.group:
        table = town.group.options
        entries.append((town.group.label, TOWN_GROUP, state.town_group, table, "Empty: a mix."))
    hint = "Empty: grown people of all ages."
    entries.append(("Stage of life", TOWN_STAGE, state.town_stage, CATEGORY_TABLE, hint))
    for row, (label, name, value, table, hint) in enumerate(entries, 2):
        canvas.put(row, 1, label, styles.LABEL)
        look = styles.INPUT if table else replace(styles.INPUT, number_format="General")
        cell = canvas.put(row, 2, value, look, span=2)
        canvas.name(name, row, 2)
        if table:
            rule, wanted = validation(Kind.TEXT, state.plan.names.rule(Lookup(table, None)))
            canvas.restrict(cell.coordinate, rule, label, error=wanted)
        canvas.put(row, 4, hint, replace(styles.HINT, indent=1))
    behind = town.game.inputs_behind(field.ref for field in town.scores if field.changes)
    well = _NO_ROLLS if state.campaign.rules.events.changed.intersection(behind) else _STAYS
    message = f"INDEX({_PEOPLE},1,{_keys(town).index(MESSAGE) + 1})"
    line = Formula(f'IF({message}="","{well}",{message})', display(fault) or well)
    canvas.put(1, 2, line, styles.HINT)
    canvas.highlight("B1", f'B1<>"{well}"', font=Font(color=f"FF{styles.RED}", bold=True))


def _say_how_to_keep(canvas: Canvas, town: Townsfolk, shown: int, copied: list[_Column]) -> None:
    if not copied:
        return
    letters = (get_column_letter(shown + 1 + number) for number in (1, len(copied)))
    words = _HOW_TO_KEEP.format(*letters)
    if {field.changes for field in town.scores if field.changes} - {c.key for c in copied}:
        words += _NOT_COPIED
    canvas.put(_HEADER_ROW - 1, 1, words, replace(styles.HINT, colour=styles.SLATE))
    canvas.put(_HEADER_ROW - 2, shown + 2, "Copy these to Roster", styles.SECTION)


def _draw_hidden(workbook: Workbook, state: BookState, town: Townsfolk) -> Canvas:
    sheet = ColumnSheet(workbook, HIDDEN_TITLE)
    add_lists(sheet, town, state.plan.names)
    sheet.values(COUNT, line=range(1, COUNT + 1))
    # Where a ruleset's lists are very short, a number tells those of one name apart.
    repeats = "SUMPRODUCT(1*([:drawn_name]=[drawn_name]))"
    sheet.formulas(
        COUNT, name=f'IF([drawn_name]="","",[drawn_name]&IF({repeats}>1," "&{repeats},""))'
    )
    wanted = {f"town {key}": town.columns[key] for key in _keys(town)[1:]}
    last, wanted["drawn_name"] = list(wanted)[-1], town.columns[NAME]
    cells = _CELLS | {LINE: "[line]"}
    add_rules(sheet, COUNT, town.ruleset, state.plan.names, wanted, cells, sure=[LINE])
    sheet.name(_PEOPLE, "name", to=last)
    return sheet.finish()
