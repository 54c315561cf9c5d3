"""The first draft of a ruleset, as a file."""

from os.path import relpath
from pathlib import Path

from sheetgen.api.arguments import PathLike, load
from sheetgen.errors import SheetgenError
from sheetgen.files import writing
from sheetgen.ruleset.load import SUFFIXES, built_in, is_built_in
from sheetgen.ruleset.starter import starter_text


def new(name: PathLike, *, extends: PathLike | None = None, force: bool = False) -> Path:
    """Write a short ruleset that works at once."""
    path = Path(name if str(name).lower().endswith(SUFFIXES) else f"{name}.yaml")
    if path.stem.lower() in built_in():
        raise SheetgenError(
            f'"{path.stem}" is built in. Choose a name of your own, like my-{path.stem}.'
        )
    parent, written = None if extends is None else load(extends), None
    if parent and extends is not None:
        written = (
            parent.name if is_built_in(extends) else Path(relpath(extends, path.parent)).as_posix()
        )
    with writing(path, force=force) as draft:
        draft.write_text(starter_text(path.stem, parent, written), "utf-8")
    return path
