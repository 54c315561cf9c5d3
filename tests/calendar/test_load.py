import json
import re
from dataclasses import replace

import pytest

from sheetgen.calendar import from_dict, load_calendar, read_date, to_dict, write_date
from sheetgen.errors import SheetgenError
from tests.calendar.invented import every_day, invent
from tests.ruleset.drafts import ROOT

MONTHS = "months:\n  Thaw: 30\n"


@pytest.mark.parametrize("seed", range(20))
def test_a_calendar_survives_being_stored(seed):
    calendar = replace(from_dict(invent(seed)), today=every_day(invent(seed))[seed * 2])
    assert from_dict(json.loads(json.dumps(to_dict(calendar), sort_keys=True))) == calendar


def test_the_calendar_in_the_docs_means_what_they_say(tmp_path):
    page = (ROOT / "docs" / "calendars.md").read_text("utf-8")
    (tmp_path / "vale.yaml").write_text(re.search(r"(?s)```yml.*?\n(.*?)```", page)[1], "utf-8")
    calendar = load_calendar(tmp_path / "vale.yaml")
    assert write_date(calendar.today, calendar) == "15 Thaw 1492 AR"
    years = [read_date(text, calendar).year for text in ("1 AR", "450 OK", "1 OK", "1 BK")]
    assert years == [1, 0, -449, -450]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", 'c.yaml:1:1: a calendar starts with "months:"'),
        ("name: Vale", "c.yaml: months: A calendar needs a month"),
        ("month:\n  Thaw: 30", 'c.yaml:1:1: month: .* Did you mean "months"'),
        (MONTHS + "  Mist: lots", 'c.yaml:3:3: months.Mist: "lots" will not do'),
        (MONTHS + "  Mist:", "c.yaml:3:3: months.Mist: This is missing"),
        (MONTHS + "  Thaw: 3", "defined twice"),
        (MONTHS + "  THAW: 3", 'c.yaml:3:3: .*cannot be told from "Thaw"'),
        (MONTHS + "  Mist: 0", "Mist has no days"),
        (MONTHS + "  Mist: 4999", "limit of 5,000 days"),
        (MONTHS + "leap: 4", "c.yaml:3:1: leap: This must be a set"),
        (MONTHS + "leap: {month: Thw, every: 4}", 'c.yaml:3:8: .*Did you mean "Thaw"'),
        (MONTHS + "leap: {month: Thaw, every: 4, except: 10}", "multiple of every"),
        (MONTHS + "leap: {month: Thaw, every: 4, unless: 8}", 'under "except"'),
        (MONTHS + "eras: [SA, TA]", r"c.yaml:3:8: eras\[1\]: Say how long SA lasted"),
        (MONTHS + "eras: [{name: A, years: 3}, {name: B, counts_down: yes}]", "only the oldest"),
        (MONTHS + "eras: [{name: A, year_one: 3}, B]", "List the oldest first"),
        (MONTHS + "eras: [{name: A, years: 3, shown: never}, B]", "must be shown"),
        (MONTHS + "eras: [{name: A, month: Thaw, day: 31}]", "3:31: .*from 1 to 30"),
        (MONTHS + "today: 31 Thaw 5", "c.yaml:3:1: today: .*Thaw has 30 days"),
    ],
)
def test_a_fault_names_its_place(tmp_path, text, message):
    (tmp_path / "c.yaml").write_text(text)
    with pytest.raises(SheetgenError, match=message):
        load_calendar(tmp_path / "c.yaml")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'{"months": ', "c.json:1:12: this is not JSON"),
        (b"\xff\xd8\xff", "not JSON in UTF-8"),
        (b"[" * 100_000, "not JSON"),
        (b'{"actors": []}', "holds no calendar"),
        (b'{"calendars": []}', "holds no calendar"),
    ],
    ids=range(5),
)
def test_other_files_are_refused(tmp_path, content, message):
    (tmp_path / "c.json").write_bytes(content)
    with pytest.raises(SheetgenError, match=message):
        load_calendar(tmp_path / "c.json")
