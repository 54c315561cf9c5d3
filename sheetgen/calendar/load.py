"""A calendar from a file, whichever tool wrote it."""

import json
from pathlib import Path

from sheetgen.calendar.document import from_dict
from sheetgen.calendar.model import Calendar
from sheetgen.calendar.other_tools.export import from_export
from sheetgen.calendar.other_tools.kanka_campaign import calendars_in, is_campaign
from sheetgen.errors import SheetgenError
from sheetgen.files import read_bytes
from sheetgen.language import limits
from sheetgen.ruleset.faults import FilePlace, gathering_faults
from sheetgen.ruleset.model import Ruleset
from sheetgen.ruleset.yaml_reader import NoMappingError, parse_document

BUILT_IN = "gregorian"
EXPORT_BYTES = 50_000_000  # an export also holds the campaign's notes


def load_calendar(source: str | Path) -> Calendar:
    """Load `gregorian`, YAML, JSON or a Kanka campaign. FILE#NAME picks one of several."""
    path, wanted = Path(source), ""
    if str(source).lower() == BUILT_IN:
        path = Path(__file__).with_name(f"{BUILT_IN}.yaml")
    elif not path.exists() and "#" in str(source):
        file, _, wanted = str(source).rpartition("#")
        path = Path(file)
    if path.suffix.lower() in (".yaml", ".yml"):
        return _from_yaml(path)
    if is_campaign(path):
        return from_export(calendars_in(path, EXPORT_BYTES), str(path), wanted)
    try:
        return from_export(json.loads(read_bytes(path, EXPORT_BYTES)), str(path), wanted)
    except json.JSONDecodeError as error:
        raise SheetgenError(
            f"{path}:{error.lineno}:{error.colno}: this is not JSON. Export the "
            "calendar again. If you wrote it in YAML, end the file's name in .yaml."
        ) from error
    except (ValueError, RecursionError) as error:
        raise SheetgenError(f"{path} is not JSON in UTF-8. Export the calendar again.") from error


def calendar_for(ruleset: Ruleset, source: str | Path | None = None) -> Calendar | None:
    """Give the calendar that the GM names, or else the ruleset's own."""
    if source is not None:
        return load_calendar(source)
    if (own := ruleset.calendar) is None:
        return None
    place = ruleset.places["calendar",]
    if not isinstance(own, str):
        return from_dict(own, place, "calendar")
    if own.lower() != BUILT_IN:
        raise SheetgenError(
            f'{place}: calendar: this must be "{BUILT_IN}", or be written out from "months:" on.'
        )
    return load_calendar(own)


def _from_yaml(path: Path) -> Calendar:
    with gathering_faults() as faults:
        try:
            document = parse_document(read_bytes(path, limits.FILE_BYTES), str(path), faults)
        except NoMappingError as error:
            raise SheetgenError(
                f'{path}:1:1: a calendar starts with "months:", above lines like "  Thaw: 30".'
            ) from error
    if "name" not in document:
        document.put("name", path.stem, FilePlace(str(path)))
    return from_dict(document, str(path))
