"""A card for each character in a view. Whatever the view withholds, the cards do too."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest

from sheetgen.calendar.date_text import year_of
from sheetgen.engine.evaluator import Inputs
from sheetgen.language.fields import CATEGORY_AGE, YEARS_AHEAD
from sheetgen.language.tree import Kind
from sheetgen.language.values import Number, Value, as_number
from sheetgen.printing.characters.dates import dates_of
from sheetgen.printing.characters.fate import FATE_LABEL, columns_behind_fate, fate_in_words
from sheetgen.printing.characters.next_change import NextChanges
from sheetgen.printing.characters.portraits import is_portrait
from sheetgen.printing.figures import age_in_words, shown
from sheetgen.printing.layout import fact_blocks, timelines
from sheetgen.printing.layout.blocks import Block, Card, Text, Tile
from sheetgen.printing.rules.rule_tables import value_text
from sheetgen.printing.stages import YOUNG, stages_of
from sheetgen.ruleset.model import Ruleset
from sheetgen.ruleset.print_schema import EACH_CHARACTER
from sheetgen.world.campaign import Campaign
from sheetgen.world.columns import (
    BIRTHDAY,
    BORN_ON,
    DIED_ON,
    ViewColumn,
    secret_fields,
    short_label,
)
from sheetgen.world.on_a_date import ALIVE, DEAD, GONE, UNBORN, PersonOnDate
from sheetgen.world.person_fields import AGED, CAUSE, DIED, IN_YEAR
from sheetgen.world.view import View

ViewRow = Mapping[str, Value]  # any cell may hold text: an invalid entry stays as it was written

_BOOKKEEPING = {"id", AGED, IN_YEAR, "mortality", "rolled", "age_as_written"}
_PROFILE = {
    *(BIRTHDAY, BORN_ON, DIED_ON),
    *("title", "trade", "house", "father_name", "mother_name", "spouse_name"),
}
_OLD_ENOUGH_FOR_SCORES = 10  # in a human's years


def character_cards(campaign: Campaign, view: View, portraits: Sequence[str] = ()) -> list[Card]:
    maker = _CardMaker(campaign, view)
    pictures = [portrait or "" for portrait, _ in zip_longest(portraits, view.people)]
    return list(map(maker.card, view.rows, view.people, pictures))


def _details_of(ruleset: Ruleset) -> list[str]:
    for spec in ruleset.cards.values():
        if spec.each == EACH_CHARACTER:
            return spec.show
    return [f.name for f in ruleset.having("value") if f.main or f in ruleset.tracked]


def _joined(parts: Iterable[Value], between: str = " · ") -> str:
    return between.join(filter(None, map(shown, parts)))


def _labelled(**facts: Value) -> str:
    return _joined(f"{label}: {shown(fact)}" for label, fact in facts.items() if shown(fact))


def _kin(row: ViewRow) -> str:
    father, mother, spouse = (row.get(f"{kin}_name") for kin in ("father", "mother", "spouse"))
    if father and mother:
        return _labelled(Parents=_joined([father, mother], " and "), Spouse=spouse)
    return _labelled(Father=father, Mother=mother, Spouse=spouse)


def _paragraph(lines: Iterable[Text]) -> list[Block]:
    said = (line for line in lines if line.text)
    return [replace(line, close=bool(index)) for index, line in enumerate(said)]


class _CardMaker:
    def __init__(self, campaign: Campaign, view: View) -> None:
        self.view, self.rules, self.ruleset = view, campaign.rules, campaign.ruleset
        ruleset, engine = campaign.ruleset, campaign.rules.engine
        columns = [
            column
            for column in view.columns
            if not is_portrait(column.key)
            and (column.key in ruleset.fields or column.key not in _PROFILE)
        ]
        public = {column.key: column for column in columns if not column.secret}
        main = [field for field in ruleset.fields.values() if field.main and field.name in public]
        self.traits = [
            field.name
            for field in main
            if field.role == "input" and field.options and field.name != ruleset.chosen_category
        ]
        # An input that events change is its own score, unless a value stands for it.
        own_scores = campaign.rules.events.changed - {field.changes for field in main}
        self.scores = [
            f for f in main if f.changes or (f.name in own_scores and f.kind is Kind.NUMBER)
        ]
        details = [
            ruleset.fields[name]
            for name in _details_of(ruleset)
            if name in public and name in ruleset.fields and ruleset.fields[name] not in self.scores
        ]
        # What has set the body's age apart from the true one, such as magic.
        shifts = ruleset.inputs_behind([ruleset.fields[YEARS_AHEAD].ref])
        self.shifts = [public[name] for name in shifts if name in public and name != "age"]
        self.details = [public[field.name] for field in details]
        not_own = {*campaign.rules.for_people.ruleset.fields, "status"}
        self.own = [column for column in public.values() if column.key not in not_own]
        left_out = _BOOKKEEPING | columns_behind_fate(ruleset)
        self.secrets = [c for c in columns if c.secret and c.key not in left_out]
        self.follows_age = ruleset.following(["age"])
        self.stages, self.human_years = stages_of(engine), campaign.rules.human_years
        self.life = engine.compile([ruleset.fields[CATEGORY_AGE].ref, *ruleset.starts])
        self.next_changes = NextChanges(engine, [*self.scores, *details])
        # When a category rests on a secret, so do the ages at which it changes.
        categories = (field.name for field in self.next_changes.growth.categories)
        self.may_foresee = view.for_gm or secret_fields(ruleset).isdisjoint(categories)

    def card(self, row: ViewRow, one: PersonOnDate, portrait: str) -> Card:
        dead, for_gm = row["status"] == DEAD, self.view.for_gm
        stage = self.stages.get(shown(row.get("category")), "hourglass")
        profile = self._remembrance(row) if dead else self._profile(row)
        blocks = list(profile)
        if not dead or for_gm:  # who may have to bring them back
            blocks += self._figures(row, one.inputs, young=stage in YOUNG)
        blocks += fact_blocks.facts(self._listed(row, self.own))
        if self.may_foresee and row["status"] == ALIVE:
            blocks += self.next_changes.next_change(one, self.view.calendar)
        blocks += fact_blocks.facts(self._secrets(row, one), "For the GM only")
        return Card(
            shown(row["name"]) or "Unnamed",
            "secret" if for_gm else "character",
            f"{'GM only · ' if for_gm else ''}Year {year_of(self.view.year, self.view.calendar)}",
            tuple(blocks),
            "In remembrance" if dead else self._standing(row),
            "candle" if dead else stage,
            portrait,
            beside=len(profile),
            notes=not dead,
        )

    def _secrets(self, row: ViewRow, one: PersonOnDate) -> list[tuple[str, str]]:
        others = self._listed(row, (column for column in self.secrets if row[column.key]))
        return [(FATE_LABEL, fate_in_words(one, self.rules)), *others]

    def _age(self, row: ViewRow) -> str:
        age = as_number(row["age"])
        about = "about " if row["approximate"] is True else ""
        return "" if age is None else about + age_in_words(age)

    def _standing(self, row: ViewRow) -> str:
        age = f"Age {self._age(row) or 'unknown'}"
        if self.ruleset.chosen_category and not self._age(row):
            age = ""
        gone = "Moved away" if row["status"] == GONE else ""
        return _joined([UNBORN if row["status"] == UNBORN else age, row.get("category"), gone])

    def _profile(self, row: ViewRow) -> list[Block]:
        dates = [f"{event} {date}" for event, date in dates_of(row).items() if date]
        if row[CAUSE] and row[DIED] is not None:
            dates[-1] += f" ({shown(row[CAUSE])})"
        traits = _joined((row[name] for name in self.traits), ", ")
        line = _joined([traits, *dates], ", ")
        birthday = shown(row.get("birthday"))
        shifts = self._listed(row, (column for column in self.shifts if row[column.key]))
        return _paragraph(
            [
                Text(_joined([row.get("title"), row.get("trade")]), voice="strong"),
                Text(line if traits else line[:1].upper() + line[1:]),
                # A full date of birth has said the birthday already.
                Text(
                    _labelled(
                        House=row.get("house"), Birthday=None if birthday in line else birthday
                    )
                ),
                Text(_kin(row)),
                Text(_joined(map(": ".join, shifts))),
            ]
        )

    def _remembrance(self, row: ViewRow) -> list[Block]:
        (born, died), age = dates_of(row).values(), self._age(row)
        dates = f"{born} – {died}" if born and died else f"Died {died}" if died else ""
        end = _joined([f"Died aged {age}" if age else "Dead", row[CAUSE]], ": ")
        who = _joined([row.get("title"), row.get("trade")])
        others = [
            _joined((row[name] for name in self.traits), ", "),
            _labelled(House=row.get("house")),
            _kin(row),
        ]
        return [
            *_paragraph([Text(dates, voice="solemn"), Text(end, voice="centred")]),
            *_paragraph(Text(line, voice="centred") for line in (who, *others)),
        ]

    def _figures(self, row: ViewRow, inputs: Inputs, *, young: bool) -> list[Block]:
        age = as_number(row["age"])
        blocks: list[Block] = []
        if age is not None and self.may_foresee:
            body_age, *starts = self.life({**inputs, "age": age})
            life = timelines.timeline_from(self.stages, starts)
            blocks += [timelines.ribbon(life, body_age)] if life and body_age is not None else []
        scores = self._scores(row)
        if not young or any(tile.change for tile in scores):
            blocks += fact_blocks.tiles(scores, small=False)
        elif not self._is_small_child(inputs, age):
            # The game has no rule for children, so these are the scores of the adult to be.
            blocks += fact_blocks.tiles(scores, "Scores when grown", small=False)
        details = [column for column in self.details if self._tells(row, column, young=young)]
        numbers = [column for column in details if as_number(row[column.key]) is not None]
        words = self._listed(row, (column for column in details if column not in numbers))
        blocks += [Text(said)] if (said := _labelled(**dict(words))) else []
        return blocks + fact_blocks.tiles([Tile(*pair) for pair in self._listed(row, numbers)])

    def _is_small_child(self, inputs: Inputs, age: Number | None) -> bool:
        found = self.human_years.of(inputs) if self.may_foresee else None
        if age is None or found is None:
            return False
        scale, ahead = found
        return scale.forward(float(age) + ahead) < _OLD_ENOUGH_FOR_SCORES

    def _tells(self, row: ViewRow, column: ViewColumn, *, young: bool) -> bool:
        """Not a modifier of nothing, the age over again, or an adult's measure on a child."""
        value, field = row[column.key], self.ruleset.fields[column.key]
        if column.key not in self.follows_age:
            return value != 0 and not (young and column.format in ("length", "weight"))
        is_the_age = field.label.lower().endswith(" age") and value == row["age"]
        return not is_the_age and (value != 0 or column.format not in ("signed", "percent"))

    def _listed(self, row: ViewRow, columns: Iterable[ViewColumn]) -> list[tuple[str, str]]:
        fields = self.ruleset.fields
        return [
            (
                short_label(column.label),
                value_text(self.ruleset, fields[column.key], row[column.key])
                if column.key in fields
                else shown(row[column.key], column.format),
            )
            for column in columns
        ]

    def _scores(self, row: ViewRow) -> list[Tile]:
        tiles = []
        for field in self.scores:
            now, adult = as_number(row[field.name]), as_number(row.get(str(field.changes)))
            if now is not None:
                change = shown(now - adult, "signed") if adult not in (None, now) else ""
                tiles.append(Tile(short_label(field.label), shown(now, field.format), change))
        return tiles
