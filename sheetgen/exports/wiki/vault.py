"""Writing the articles into a folder of notes, beside and inside what the GM has there."""

import hashlib
import json
import os
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import NamedTuple, TypeVar

from sheetgen.errors import SheetgenError, some_of
from sheetgen.exports.wiki import note_text
from sheetgen.exports.wiki.articles import Article, Link, Wiki
from sheetgen.exports.wiki.moved_links import MovedLinks
from sheetgen.exports.wiki.note_names import FreePaths
from sheetgen.exports.wiki.note_text import Mark
from sheetgen.exports.wiki.obsidian import NoteWriter
from sheetgen.files import read_bytes, writing
from sheetgen.world import limits
from sheetgen.world.campaign import Campaign

Subject = TypeVar("Subject", int, Link)

_FOLDERS = {"person": "People", "house": "Houses", "place": "Places", "title": "Titles"}
_GM, _PLAYERS = "gm", "players"
_ID_LENGTH = 10


@dataclass(frozen=True)
class WrittenVault:
    count: int  # of people
    notes: list[str]  # for the GM


def write_vault(
    campaign: Campaign,
    folder: Path,
    ids: Iterable[int] | None = None,
    include: Collection[str] = (),
    *,
    force: bool = False,
) -> WrittenVault:
    """Write or update a note for everyone, or for those with these IDs and those who have one.

    For players, pass the players' campaign. Each note is replaced whole or not at all, and nothing
    is taken away until all are written. `force` allows a folder with another campaign's notes.
    """
    audience = _PLAYERS if campaign.is_for_players else _GM
    taken, ours, links = _survey(folder, audience)
    marks = _marks_of_people(campaign, audience)
    notes_of_people = _matched(marks, ours)
    if not force and not notes_of_people and any(m.sort == "person" for m in ours.values()):
        raise SheetgenError(
            f"{folder} holds the notes of another campaign.",
            remedy="Choose another folder with -o, or add --force to take sheetgen's part out.",
        )
    wiki = Wiki(campaign, None if ids is None else {*ids, *notes_of_people}, include)
    articles = list(wiki.articles())
    by_subject = {
        subject: _mark(audience, subject) if subject.id is None else marks[subject.id]
        for subject in (article.subject for article in articles)
    }
    paths = _paths(wiki, by_subject, ours, FreePaths(taken))
    vault = _Vault(folder, ours, NoteWriter(wiki, paths), MovedLinks(links))
    vault.refuse_ways_out(paths.values())
    for article in campaign.track("Writing notes", articles):
        vault.write(paths[article.subject], by_subject[article.subject], article)
    # A second note with the same mark is a copy that the GM made.
    in_use = {ours[path] for path in paths.values() if path in ours} | {*by_subject.values()}
    for path, mark in ours.items():
        if mark not in in_use:
            vault.retire(path)
    return WrittenVault(len(wiki.people), vault.notes())


# What is there


class _Survey(NamedTuple):
    taken: list[PurePosixPath]  # all the paths in a folder
    ours: dict[PurePosixPath, Mark]
    links: dict[PurePosixPath, str]  # by which the last export led to each of ours


def _survey(folder: Path, audience: str) -> _Survey:
    if folder.exists() and not folder.is_dir():
        raise SheetgenError(f"{folder} is a file, and notes need a folder. Choose another name.")
    taken, ours, links = [], {}, {}
    for path in _walk(folder):
        inside = PurePosixPath(path.relative_to(folder).as_posix())
        taken.append(inside)
        if path.suffix.lower() != ".md" or not path.is_file():
            continue
        text = _read(path)
        if mark := note_text.mark_of(text):
            _refuse_other_audience(folder, inside, mark, audience)
            is_in_sight = not any(part.startswith(".") for part in inside.parts)
            if mark.audience == audience and is_in_sight and not path.is_symlink():
                ours[inside], links[inside] = mark, note_text.link_to(text)
    # Of two notes with one mark, the original has the shorter name.
    by_length = sorted(ours.items(), key=lambda pair: (len(pair[0].name), pair[0]))
    return _Survey(taken, dict(by_length), links)


def _walk(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        yield from (Path(parent, name) for name in (*folders, *files))
        folders[:] = [name for name in folders if name != ".git"]


def _refuse_other_audience(folder: Path, path: PurePosixPath, mark: Mark, audience: str) -> None:
    if (mark.audience, audience) == (_GM, _PLAYERS):
        raise SheetgenError(
            f"{folder} holds the GM's copy, with its secrets, as in {path}. Nothing was written.",
            remedy="Choose another folder for your players with -o.",
        )
    # The players' copy may have a folder of its own inside the GM's.
    is_at_top = path.parts[0] in _FOLDERS.values() or (len(path.parts) == 1)
    if (mark.audience, audience) == (_PLAYERS, _GM) and is_at_top:
        raise SheetgenError(
            f"{folder} holds the players' copy, and yours would put secrets in it.",
            remedy="Add --players, or choose another folder with -o.",
        )


def _read(path: Path) -> str:
    """Read a note so that writing it back gives the same bytes, whatever they are."""
    return read_bytes(path, limits.TABLE_BYTES).decode(errors="surrogateescape")


# Which note is whose


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, default=str).encode()).hexdigest()[:_ID_LENGTH]


def _mark(audience: str, subject: Link) -> Mark:
    digest = _digest(subject.sort, subject.name, subject.place)
    return Mark(audience, subject.sort, digest, digest)


def _marks_of_people(campaign: Campaign, audience: str) -> dict[int, Mark]:
    """Mark each person. The players' marks rest only on what players know: a name and a birth."""
    marks, uses = {}, Counter[str]()
    for one in campaign.on(campaign.today).people:
        alike = _digest(one.name, one.life.born)
        uses[alike] += 1
        likeness = _digest(alike, uses[alike])
        identity = _digest(one.id, one.person.key) if audience == _GM else likeness
        marks[one.id] = Mark(audience, "person", identity, likeness)
    return marks


def _matched(
    marks: dict[Subject, Mark], ours: dict[PurePosixPath, Mark]
) -> dict[Subject, PurePosixPath]:
    """Find the note that each subject has already: by their identity, or else by their likeness."""
    found: dict[Subject, PurePosixPath] = {}
    for part in ("identity", "likeness"):
        used = {ours[path] for path in found.values()}
        free = {getattr(m, part): path for path, m in reversed(ours.items()) if m not in used}
        for subject, mark in marks.items():
            if subject not in found and getattr(mark, part) in free:
                found[subject] = free.pop(getattr(mark, part))
    return found


def _paths(
    wiki: Wiki, marks: dict[Link, Mark], ours: dict[PurePosixPath, Mark], free: FreePaths
) -> dict[Link, PurePosixPath]:
    """Give each subject its note. One that is there keeps its name, so links to it hold."""
    paths = _matched(marks, ours)
    for subject in marks:
        if subject not in paths:
            detail = subject.place or ""
            if subject.id is not None and (born := wiki.people[subject.id].life.born) is not None:
                detail = f"born {wiki.cast.year_words(born)}"
            paths[subject] = free.take(_FOLDERS.get(subject.sort, ""), subject.name, detail)
    return paths


# Writing


class _Vault:
    def __init__(
        self, folder: Path, ours: Collection[PurePosixPath], writer: NoteWriter, links: MovedLinks
    ) -> None:
        self.restore = links.restore
        self.folder, self.ours, self.writer = folder, ours, writer
        self.overruled: list[str] = []
        self.moved: list[str] = []
        self.removed: list[str] = []
        self.given_up: list[str] = []

    def refuse_ways_out(self, paths: Iterable[PurePosixPath]) -> None:
        for parent in {self.folder / path.parent for path in paths}:
            is_inside = parent.resolve().is_relative_to(self.folder.resolve())
            if not is_inside or (parent.exists() and not parent.is_dir()):
                raise SheetgenError(
                    f"{parent} is not a folder inside {self.folder}. Nothing was written.",
                    remedy="Rename it, or choose another folder with -o.",
                )

    def write(self, path: PurePosixPath, mark: Mark, article: Article) -> None:
        content = self.writer.content(article)
        if path not in self.ours:
            self._save(path, note_text.new_note(mark, content))
            return
        old = _read(self.folder / path)
        merged = note_text.updated_note(old, mark, content, self.restore)
        self.overruled += (f"{key} in {path}" for key in merged.overruled)
        self.moved += [str(path)] if merged.has_moved else []
        if merged.text != old:
            self._save(path, merged.text)

    def retire(self, path: PurePosixPath) -> None:
        """Take our part out of a note whose subject is gone, and the note if nothing is left."""
        if rest := note_text.without_our_part(_read(self.folder / path), self.restore):
            self._save(path, rest)
            self.given_up.append(str(path))
            return
        try:
            (self.folder / path).unlink()
        except OSError as error:
            raise self._stopped(path, error) from error
        self.removed.append(str(path))

    def _save(self, path: PurePosixPath, text: str) -> None:
        try:
            with writing(self.folder / path, force=path in self.ours) as draft:
                draft.write_bytes(text.encode(errors="surrogateescape"))
        except SheetgenError as error:
            raise self._stopped(path, error.__cause__ or error) from error

    def _stopped(self, path: PurePosixPath, cause: BaseException) -> SheetgenError:
        why = cause.strerror if isinstance(cause, OSError) else "something else is in the way"
        return SheetgenError(
            f"{self.folder / path} cannot be written: {why}. No note is damaged, but some are "
            "not yet up to date. Mend that, and export again."
        )

    def notes(self) -> list[str]:
        lists = {
            "Kept as you typed it (delete a property to get sheetgen's again)": self.overruled,
            "What you wrote inside sheetgen's part is now below it": self.moved,
            "Removed, since their subjects are no longer in this copy": self.removed,
            "Only your own words are left, since their subjects are gone": self.given_up,
        }
        return [f"{what}: {some_of(paths)}." for what, paths in lists.items() if paths]
