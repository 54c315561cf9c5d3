"""A card for each character in a view. Whatever the view withholds, the cards do too."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from sheetgen.cards import figures, lives
from sheetgen.cards.blocks import Block, Card, Text, Tile
from sheetgen.cards.figures import short_label, shown
from sheetgen.engine.evaluator import Inputs
from sheetgen.roster import calendar
from sheetgen.roster.campaign import Campaign
from sheetgen.roster.chronicle import Narrator
from sheetgen.roster.views import View, ViewColumn
from sheetgen.ruleset.model import CATEGORY_AGE, Field
from sheetgen.ruleset.printed import EACH_CHARACTER
from sheetgen.ruleset.tree import Kind
from sheetgen.ruleset.values import Number, Value

ViewRow = Mapping[str, Value]

_BOOKKEEPING = {"id", "aged", "in_year", "mortality", "rolled", "age_as_written"}


def character_cards(campaign: Campaign, view: View) -> list[Card]:
    maker = _Maker(campaign, view)
    pairs = zip(view.rows, view.characters, strict=True)
    return [maker.card(row, character.inputs) for row, character in pairs]


def _number(value: Value) -> Number | None:
    """A view keeps an invalid entry as the GM wrote it, so any cell may hold text."""
    return value if isinstance(value, int | Fraction) and not isinstance(value, bool) else None


def _listed(row: ViewRow, columns: Iterable[ViewColumn]) -> list[tuple[str, str]]:
    """A modifier of nothing is not worth a line."""
    return [
        (short_label(column.label), shown(row[column.key], column.format))
        for column in columns
        if row[column.key] != 0 or column.format not in ("signed", "percent")
    ]


class _Maker:
    def __init__(self, campaign: Campaign, view: View) -> None:
        self.view, self.ruleset = view, campaign.ruleset
        ruleset, engine = campaign.ruleset, campaign.engine
        columns = {column.key: column for column in view.columns}
        fields = [field for field in ruleset.fields.values() if field.name in columns]
        open_values = [f for f in fields if f.role == "value" and not columns[f.name].secret]
        declared = [s.show for s in ruleset.cards.values() if s.each == EACH_CHARACTER]
        asked = declared[0] if declared else [f.name for f in open_values if f.main or f.chart]
        if not declared:
            asked += [field.name for field in open_values if field.changes]

        self.traits = [f.name for f in fields if f.main and f.role == "input" and f.options]
        self.scores = [field for field in open_values if field.main and field.changes]
        placed = {field.name for field in self.scores}
        self.details = [
            columns[name]
            for name in dict.fromkeys(asked)
            if name in columns and name not in placed and not columns[name].secret
        ]
        own = [c for c in view.columns if c.key not in campaign.dated_ruleset.fields]
        self.details += [column for column in own if not column.secret]
        self.secrets = [c for c in view.columns if c.secret and c.key not in _BOOKKEEPING]

        self.narrator = Narrator(engine)
        self.categories = [field for field in self.narrator.categories if field.name in columns]
        self.changing = [f for f in open_values if f.changes or f.chart or f.name in asked]
        self.changing = [f for f in self.changing if f in ruleset.tracked or f.format != "number"]
        self.at_age = engine.compile([field.ref for field in (*self.categories, *self.changing)])
        self.life = engine.compile([ruleset.fields[CATEGORY_AGE].ref, *ruleset.starts])
        # When a category rests on a secret, so does the age at which it changes.
        self.may_foresee = (
            all(
                field.name in columns or field.role == "working"
                for field in self.narrator.categories
            )
            and "category" in columns
        )

    def card(self, row: ViewRow, inputs: Inputs) -> Card:
        age = _number(row["age"])
        blocks: list[Block] = [Text(self._dates(row))]
        if age is not None and self.may_foresee:
            body_age, *starts = self.life({**inputs, "age": age})
            life = lives.life_from(self.ruleset.categories, starts)
            blocks[:0] = [lives.ribbon(life, body_age)] if life and body_age is not None else []
        blocks += self._scores(row)
        blocks += figures.facts(_listed(row, self.details))
        if age is not None and self.may_foresee and row["status"] == calendar.ALIVE:
            blocks += self._next_change(inputs, age)
        secrets = _listed(row, (column for column in self.secrets if row[column.key]))
        blocks += figures.facts(secrets, "For the GM only")
        return Card(
            shown(row["name"]) or "Unnamed",
            "secret" if self.view.for_gm else "character",
            f"{'GM only · ' if self.view.for_gm else ''}Year {shown(self.view.year)}",
            tuple(blocks),
            self._standing(row),
        )

    def _standing(self, row: ViewRow) -> str:
        about = "about " if row["approximate"] is True else ""
        age = "Age unknown" if row["age"] is None else f"Age {about}{shown(row['age'])}"
        if row["status"] == calendar.DEAD:
            age = "Dead" if row["age"] is None else f"Died aged {about}{shown(row['age'])}"
        elif row["status"] == calendar.UNBORN:
            age = calendar.UNBORN
        return " · ".join(filter(None, [age, shown(row.get("category"))]))

    def _dates(self, row: ViewRow) -> str:
        traits = [shown(row[name]) for name in self.traits]
        dates = [f"{word} {shown(row[word])}" for word in ("born", "died") if row[word] is not None]
        if row["cause"] and row["died"] is not None:
            dates[-1] += f" ({shown(row['cause'])})"
        text = ", ".join(filter(None, [*traits, *dates]))
        return text if any(traits) else text[:1].upper() + text[1:]

    def _scores(self, row: ViewRow) -> list[Block]:
        tiles = []
        for field in self.scores:
            now, adult = _number(row[field.name]), _number(row.get(str(field.changes)))
            if now is not None:
                change = shown(now - adult, "signed") if adult not in (None, now) else ""
                tiles.append(Tile(short_label(field.label), shown(now, field.format), change))
        if block := figures.as_tiles(tiles):
            return [block]
        return figures.facts((t.label, t.value + (t.change and f" ({t.change})")) for t in tiles)

    def _next_change(self, inputs: Inputs, age: Number) -> list[Block]:
        fields = [*self.categories, *self.changing]
        now = self.at_age({**inputs, "age": age})
        for then in self.narrator.turning_points(inputs):
            if then <= age:
                continue
            later = self.at_age({**inputs, "age": then})
            changes = [(f, a, b) for f, a, b in zip(fields, now, later, strict=True) if a != b]
            if changes:
                return self._foretold(changes, then, then - age)
        return []

    def _foretold(
        self, changes: list[tuple[Field, Value, Value]], age: Number, wait: Number
    ) -> list[Block]:
        names = {field.name: new for field, _, new in changes}
        years = f"{shown(wait)} year{'' if wait == 1 else 's'}"
        when = f"In {years}: year {shown(self.view.year + wait)}, at age {shown(age)}."
        effects = [_change_in_words(*change) for change in changes if change[0].name != "category"]
        title = f"Next: {names['category']}" if names.get("category") else "Next change"
        return [Text(when, title), *([Text(", ".join(effects) + ".")] if effects else [])]


def _change_in_words(field: Field, old: Value, new: Value) -> str:
    label, texts = short_label(field.label), [shown(v, field.format) or "none" for v in (old, new)]
    if field.kind is not Kind.NUMBER:
        return f"{label} → {texts[1]}"
    return "\N{NO-BREAK SPACE}".join([label, texts[0], "→", texts[1]])
