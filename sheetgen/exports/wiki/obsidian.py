"""What an article is as a note: its properties, and its lines of Markdown."""

import re
from collections.abc import Mapping
from pathlib import PurePosixPath

from sheetgen.exports.text import as_markdown, rounded, with_links
from sheetgen.exports.wiki.articles import Article, Line, Link, Wiki
from sheetgen.exports.wiki.note_text import Content, Property
from sheetgen.language.values import to_plain
from sheetgen.world.columns import (
    BIRTHDAY,
    CHANGE,
    MARRIAGES,
    NOTE_SORT,
    TITLE,
    YOURS,
    Columns,
    ViewColumn,
)
from sheetgen.world.on_a_date import PersonOnDate
from sheetgen.world.person_fields import FATHER, HOUSE, MOTHER, PLACE, SPOUSE

_ROLES = (FATHER, MOTHER, SPOUSE)
_LEFT_OUT = (CHANGE, BIRTHDAY, *_ROLES)  # the last are IDs, whose place the links take
_ENDS_A_LINK = re.compile(r"[\[\]|\\\n]")
_STARTS_A_BLOCK = re.compile(r"^(\d*)([-+.)#])(?= )")


class NoteWriter:
    def __init__(self, wiki: Wiki, paths: Mapping[Link, PurePosixPath]) -> None:
        self.wiki, self.paths = wiki, paths
        self.kin_keys = Columns(wiki.campaign).kin_keys
        self.columns = list(filter(self._is_kept, wiki.view.columns))

    def content(self, article: Article) -> Content:
        subject = article.subject
        properties: dict[str, Property] = {NOTE_SORT: subject.sort, "name": subject.name}
        if subject.id is not None:
            properties = {NOTE_SORT: subject.sort, **self._properties(self.wiki.people[subject.id])}
        lines = [self._line(article.lead)]
        if self.paths[subject].stem != subject.name:
            lines[:0] = [f"# {as_markdown(subject.name)}", ""]
        for heading, items in article.sections:
            lines += ["", f"## {as_markdown(heading)}", ""]
            lines += (f"- {self._line(item)}" for item in items)
        return Content(properties, lines, self._wiki_link(subject))

    def _is_kept(self, column: ViewColumn) -> bool:
        """Keep what is worth a look, and all that `roster` needs to make the same person."""
        field = self.wiki.campaign.ruleset.fields.get(column.key)
        if column.is_own or column.main:
            return True
        return field.role == "input" if field else column.key not in _LEFT_OUT

    def _properties(self, one: PersonOnDate) -> dict[str, Property]:
        wiki, properties = self.wiki, dict[str, Property]()
        row, links = wiki.rows[one.id], self._links(one)
        for column in self.columns:
            key, value = column.key, to_plain(rounded(wiki.view, column, row[column.key]))
            is_entry = column.is_own or key in wiki.campaign.ruleset.fields
            if value is None or (value is False and not is_entry):
                continue
            if key == MARRIAGES and value == row.get(f"{SPOUSE}_name"):
                continue
            if key == NOTE_SORT:
                key += YOURS
            elif not is_entry and key.removesuffix("_name") in _ROLES:
                key = key.removesuffix("_name")
            properties[key] = links.get(column.key, value)
        children = (wiki.link(child.id) for child in wiki.children.get(one.id, ()))
        if linked := list(filter(None, map(self._wiki_link, children))):
            properties.setdefault("children", linked)
        return properties

    def _links(self, one: PersonOnDate) -> dict[str, Property]:
        """Give the links that take the place of names, by the key of their column."""
        wiki, life = self.wiki, one.life
        subjects = {PLACE: wiki.place_of(one), HOUSE: wiki.house_of(one)}
        for role, id in zip(_ROLES, (life.father, life.mother, one.spouse), strict=True):
            if id is not None and role not in one.person.unread:
                subjects[f"{role}_name"] = wiki.link(id)
        if len(titles := wiki.titles_of(one.id)) == 1:
            subjects[TITLE] = titles[0]
        links = {name: self._wiki_link(link) for name, link in subjects.items() if link}
        return {self.kin_keys.get(name, name): link for name, link in links.items() if link}

    def _wiki_link(self, subject: Link) -> str:
        """Link by path, since the vault may have another note of that name."""
        if subject not in self.paths:
            return ""
        target = self.paths[subject].with_suffix("")
        if not _ENDS_A_LINK.search(subject.name):
            return f"[[{target}|{subject.name}]]"
        # A person is found by their note, but a house or a place is read back by its name.
        return f"[[{target}]]" if subject.sort == "person" else ""

    def _line(self, line: Line) -> str:
        parts = (
            with_links(part)
            if isinstance(part, str)
            else self._wiki_link(part) or as_markdown(part.name)
            for part in line
        )
        return _STARTS_A_BLOCK.sub(r"\1\\\2", "".join(parts))
