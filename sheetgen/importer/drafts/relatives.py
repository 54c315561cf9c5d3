"""Finding the person whom a cell of kin means: by a link, by a number, or else by name."""

from collections import defaultdict
from collections.abc import Sequence

from sheetgen.importer.cells.kin import Mention
from sheetgen.importer.drafts.draft import Draft
from sheetgen.importer.words import words
from sheetgen.language.values import display, loose
from sheetgen.world.campaign import Campaign

Relative = Draft | int  # someone in the table, or the ID of someone in the campaign


class Relatives:
    """A table's numbers are not the Roster's, and its own people come before their namesakes."""

    def __init__(self, campaign: Campaign, drafts: Sequence[Draft]) -> None:
        self._by_link: dict[str, list[Draft]] = defaultdict(list)
        self._by_alias: dict[str, list[Relative]] = defaultdict(list)
        self._by_number: dict[str, Draft] = {}
        self._in_table, self._in_campaign = _Names(), _Names()
        for draft in drafts:
            self._in_table.add(draft.name, draft)
            if number := _number_of(draft):
                self._by_number[number] = draft
            links = map(draft.row.source.links.get, (draft.row.number, *draft.row.joined))
            for name in dict.fromkeys(map(_last_part, filter(None, links))):
                self._by_link[name].append(draft)
            for alias in _aliases_of(draft):
                self._by_alias[alias].append(draft)
        for person in campaign.people:
            self._in_campaign.add(person.name, person.id)

    def is_name(self, text: str) -> bool:
        """Tell whether someone is called just that, brackets and all."""
        if "#" in text and self.numbered(text):
            return True
        return text.casefold() in self._in_table.exact or text.casefold() in self._in_campaign.exact

    def numbered(self, text: str) -> Draft | None:
        """Find someone by their number in the table, as in "12" or "Maud #12"."""
        return self._by_number.get(loose(text.rpartition("#")[2]))

    def find(self, mention: Mention, asker: Draft) -> Relative | None:
        """Give the one person who fits, or None if nobody or several do."""
        if mention.link and (linked := self._linked(mention.link)):
            return linked
        name = mention.name
        is_number = "#" in name or not self.is_name(name)
        if is_number and (numbered := self.numbered(name)):
            return numbered
        table, campaign = self._in_table, self._in_campaign
        found = (
            table.exact.get(name.casefold())
            or table.alike.get(loose(name))
            or campaign.alike.get(loose(name))
            or self._by_alias.get(loose(name))
            or table.by_word.get(loose(name))
            or campaign.by_word.get(loose(name), [])
        )
        # A son may have his father's name.
        if len(found) == 2 and asker in found:
            found = [other for other in found if other is not asker]
        return found[0] if len(found) == 1 else None

    def _linked(self, link: str) -> Draft | None:
        """Follow a link as Obsidian does: by the note's name, and its folders if it gives any."""
        drafts = self._by_link.get(_last_part(link), [])
        path = f"/{link.lstrip('./')}"
        for spell in (str, str.casefold):
            paths = ((draft, f"/{draft.row.source.links[draft.row.number]}") for draft in drafts)
            fitting = [
                draft
                for draft, own in paths
                if spell(own).endswith(spell(path)) or spell(path).endswith(spell(own))
            ]
            if len(fitting) == 1:
                return fitting[0]
        return drafts[0] if len(drafts) == 1 else None


class _Names:
    def __init__(self) -> None:
        self.exact: dict[str, list[Relative]] = {}
        self.alike: dict[str, list[Relative]] = {}
        self.by_word: dict[str, list[Relative]] = {}

    def add(self, name: str, person: Relative) -> None:
        self.exact.setdefault(name.casefold(), []).append(person)
        if loose(name):
            self.alike.setdefault(loose(name), []).append(person)
        for word in set(map(loose, name.split())) - {""}:
            self.by_word.setdefault(word, []).append(person)


def _last_part(link: str) -> str:
    return link.rpartition("/")[2].casefold()


def _aliases_of(draft: Draft) -> set[str]:
    cells = (display(v) for header, v in draft.own.items() if header.casefold() in words().aliases)
    return {loose(alias) for cell in cells for alias in cell.split(",")} - {""}


def _number_of(draft: Draft) -> str:
    """Give the number by which their own table knows them, if it has any."""
    own = (display(v) for h, v in draft.own.items() if loose(h) in words().number_headers)
    return loose(draft.written("id") or next(own, ""))
