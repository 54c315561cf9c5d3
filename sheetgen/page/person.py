"""One person: their life, their scores with the working, and all else that the view has."""

from collections.abc import Collection
from dataclasses import replace

from sheetgen.calendar.date_text import year_of
from sheetgen.engine.evaluator import Inputs
from sheetgen.engine.explain import working
from sheetgen.language.fields import CATEGORY_AGE
from sheetgen.language.values import Number, as_number, display
from sheetgen.page.book import Json, Request
from sheetgen.page.roster import cell_text
from sheetgen.printing.characters.fate import FATE_LABEL, columns_behind_fate, fate_in_words
from sheetgen.printing.figures import age_in_words, shown
from sheetgen.printing.layout.timelines import ribbon, timeline_from
from sheetgen.printing.stages import stages_of
from sheetgen.story.cast import Cast
from sheetgen.story.chronicle import lines_about
from sheetgen.story.trees import trees_of
from sheetgen.world.campaign import Campaign
from sheetgen.world.columns import secret_fields, short_label
from sheetgen.world.on_a_date import ALIVE, DEAD, PersonOnDate
from sheetgen.world.person_fields import BORN
from sheetgen.world.reigns import holder_in
from sheetgen.world.view import Row, View

_SHOWN_ELSEWHERE = {
    *("id", "name", "age", "status", "problem"),
    *("category", "next_category", "next_at"),
    *("father", "mother", "spouse"),
}


def person(request: Request, id: int, secrets: bool) -> Json:
    known = request.opened().shown(secrets=secrets)
    campaign, view = known.campaign, known.view_of_one(id)
    one, row = view.people[0], view.rows[0]
    workings = _workings(campaign, one, row)
    life: Json = {"life": [], "now": None}
    if row["category"] and (secrets or "category" not in secret_fields(campaign.ruleset)):
        life |= _life(campaign, one.inputs, row)
    return {
        "summary": _summary(campaign, one, row),
        "titles": _titles_held(campaign, id),
        **life,
        "family": _family(known.cast, id) if campaign.has_kin else [],
        "chronicle": list(map(known.line, lines_about(campaign, id))),
        "scores": [
            {
                "label": short_label(column.label),
                "text": cell_text(view, column, row),
                "working": workings[column.key],
            }
            for column in view.columns
            if column.key in workings
        ],
        "facts": _facts(campaign, view, scores=workings),
    }


def _titles_held(campaign: Campaign, id: int) -> list[str]:
    """Give them as the GM named them, since these can be renamed."""
    reigns = campaign.reigns
    return [title for title in campaign.titles if holder_in(reigns[title], campaign.today) == id]


def _summary(campaign: Campaign, one: PersonOnDate, row: Row) -> str:
    traits = [row.get(f.name) for f in campaign.ruleset.having("input") if f.main and f.options]
    parts = [row.get("title"), *traits]
    parts.append(row["category"] if row["status"] in (ALIVE, DEAD) else row["status"])
    if (age := as_number(row["age"])) is not None:
        verb = "died at" if one.status == DEAD else "aged"
        parts.append(f"{verb} {age_in_words(age)}")
    return " · ".join(filter(None, map(display, parts)))


def _workings(campaign: Campaign, one: PersonOnDate, row: Row) -> dict[str, str]:
    """Tell how age has changed each score, by the score's name."""
    fields = campaign.ruleset.fields
    return {
        name: _without_result(words, display(row[name], fields[name].format))
        for name, words in working(campaign.rules.engine, one.inputs).items()
        if name in row and fields[name].changes in row
    }


def _facts(campaign: Campaign, view: View, scores: Collection[str]) -> list[Json]:
    """List all that the rest of the screen does not show, starting with the death in store."""
    ruleset, row = campaign.ruleset, view.rows[0]
    told = {*_SHOWN_ELSEWHERE, *columns_behind_fate(ruleset), *scores}
    told.update(str(ruleset.fields[name].changes) for name in scores)
    facts = []
    if fate := fate_in_words(view.people[0], campaign):
        facts.append({"label": FATE_LABEL, "text": fate, "secret": True})
    for column in view.columns:
        text = cell_text(view, column, row)
        if column.key not in told and (row[column.key] or column.main) and text:
            facts.append({"label": column.label, "text": text, "secret": column.secret})
    return facts


def _without_result(working: str, result: str) -> str:
    """The page shows that above it."""
    return working.removesuffix(f", {result}").replace(" -", " −")


def _family(cast: Cast, id: int) -> list[Json]:
    """The trees that they come from, with nothing for someone who stands alone."""
    trees = trees_of(replace(cast, chosen=frozenset([id]))) if id in cast.people else []
    return [
        {
            "heading": tree.heading,
            "lines": [
                {"id": e.line.person, "depth": e.line.depth, "isSpouse": e.line.is_spouse}
                | {"name": e.name, "years": e.years, "notes": e.notes, "isAlive": e.is_alive}
                for e in tree.entries
            ],
        }
        for tree in trees
        if len(tree.entries) > 1
    ]


def _life(campaign: Campaign, inputs: Inputs, row: Row) -> Json:
    """Give the stages of a life. They follow the body's age, which magic may have changed."""
    ruleset, engine = campaign.ruleset, campaign.rules.engine
    body, *starts = engine.compile([ruleset.fields[CATEGORY_AGE].ref, *ruleset.starts])(inputs)
    if not (life := timeline_from(stages_of(engine), starts)):
        return {}
    born, age = as_number(row[BORN]), inputs["age"]

    def year(start: Number) -> str:
        if born is None or body != age or (row["status"] == DEAD and start > (body or 0)):
            return ""
        return year_of(born + start, campaign.calendar)

    return {
        "life": [
            {
                "name": stage.name,
                "age": shown(stage.start),
                "year": year(stage.start),
                "share": bar.length,
            }
            for stage, bar in zip(life.stages, life.bars(), strict=True)
        ],
        "bodyAge": "" if body is None or body == age else age_in_words(body),
        "now": None if body is None else ribbon(life, body).now,
    }
