"""The articles as one JournalEntry, which Foundry VTT 12 and later import in any game system."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sheetgen.calendar.date_text import today_in_words
from sheetgen.exports.roll_tables import FOUNDRY_VERSION, foundry_text
from sheetgen.exports.text import reading_columns, rounded
from sheetgen.exports.wiki.articles import Article, Line, Link, Wiki
from sheetgen.language.values import display
from sheetgen.world.on_a_date import PersonOnDate

_HTML = 1  # JOURNAL_ENTRY_PAGE_FORMATS.HTML
_SORT_STEP = 100_000  # as Foundry spaces them
_ID_LENGTH = 16


def write_journal(wiki: Wiki, path: Path) -> None:
    text = json.dumps(journal_of(wiki), ensure_ascii=False, indent=1)
    path.write_text(text + "\n", "utf-8", newline="\n")


def journal_of(wiki: Wiki) -> dict[str, Any]:
    """Give a page for each household, and for each person who has none. Overviews come first."""
    campaign = wiki.campaign
    today = today_in_words(campaign.today, campaign.calendar).removeprefix("the ")
    pages = [
        {
            "_id": id,
            "name": name,
            "type": "text",
            "title": {"show": True, "level": 1},
            "text": {"format": _HTML, "content": content},
            "sort": number * _SORT_STEP,
        }
        for number, (id, name, content) in enumerate(_Pages(wiki), 1)
    ]
    return {
        "name": f"{campaign.title}, {today}",
        "pages": pages,
        "_stats": {"coreVersion": FOUNDRY_VERSION},
    }


class _Pages:
    def __init__(self, wiki: Wiki) -> None:
        self.wiki, self.overviews = wiki, list(wiki.overviews())
        self.houses = sorted(wiki.households, key=lambda house: (house.place or "", house.name))
        self.alone = [one for one in wiki.people.values() if not wiki.house_of(one)]
        self.columns = [column for column in reading_columns(wiki.view) if column.key != "name"]
        subjects = [article.subject for article in self.overviews]
        subjects += [*self.houses, *(wiki.link(one.id) for one in self.alone)]
        self.ids = _page_ids(subjects)
        for house, members in wiki.households.items():
            self.ids |= {wiki.link(one.id): self.ids[house] for one in members}

    def __iter__(self) -> Iterator[tuple[str, str, str]]:
        """Give each page's ID, name and HTML."""
        for article in self.overviews:
            yield self.ids[article.subject], article.subject.name, self._html(article, 2)
        for house in self.houses:
            members = sorted(self.wiki.households[house], key=lambda one: one.death is not None)
            parts = (
                f"<h2>{foundry_text(self.wiki.link(one.id).name)}</h2>{self._person(one, 3)}"
                for one in members
            )
            name = ", ".join(filter(None, (house.name, house.place)))
            yield self.ids[house], name, "".join(parts)
        for one in self.alone:
            link = self.wiki.link(one.id)
            yield self.ids[link], link.name, self._person(one, 2)

    def _person(self, one: PersonOnDate, level: int) -> str:
        view, row, facts = self.wiki.view, self.wiki.rows[one.id], []
        for column in self.columns:
            value = row[column.key]
            if value is not None and (value is not False or column.is_own):
                shown = display(rounded(view, column, value), column.format)
                facts.append(f"<strong>{foundry_text(column.label)}</strong> {foundry_text(shown)}")
        return self._html(self.wiki.person(one), level, f"<p>{' · '.join(facts)}</p>")

    def _html(self, article: Article, level: int, facts: str = "") -> str:
        parts = [f"<p>{self._line(article.lead)}</p>", facts]
        for heading, lines in article.sections:
            items = "".join(f"<li>{self._line(line)}</li>" for line in lines)
            parts.append(f"<h{level}>{foundry_text(heading)}</h{level}><ul>{items}</ul>")
        return "".join(parts)

    def _line(self, line: Line) -> str:
        return "".join(map(self._part, line))

    def _part(self, part: str | Link) -> str:
        if isinstance(part, str):
            return foundry_text(part)
        name = foundry_text(part.name)
        if part not in self.ids or "}" in name:
            return name
        return f"@UUID[.{self.ids[part]}]{{{name}}}"  # the point stands for this journal


def _page_ids(subjects: list[Link]) -> dict[Link, str]:
    """Make IDs that stay the same from export to export, and tell of no person's own ID."""
    ids: dict[Link, str] = {}
    uses: Counter[str] = Counter()
    for subject in subjects:
        namesake = json.dumps([subject.sort, subject.name, subject.place])
        uses[namesake] += 1
        text = f"{namesake} {uses[namesake]}"
        ids[subject] = hashlib.sha256(text.encode()).hexdigest()[:_ID_LENGTH]
    return ids
