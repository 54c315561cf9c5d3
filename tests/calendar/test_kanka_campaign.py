import json
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from sheetgen.calendar import Date, load_calendar
from sheetgen.calendar.other_tools.kanka_campaign import calendars_in
from sheetgen.errors import SheetgenError


def calendar(name, days):
    months = json.dumps([{"name": "Thaw", "length": days, "type": "standard", "alias": ""}])
    return json.dumps({"name": name, "months": months, "date": "12-1-9", "has_leap_year": 0})


CAMPAIGN = {
    "campaign.json": '{"name": "Ruin"}',
    "characters/ada.json": "never read",
    "calendars/vale_7.json": calendar("Vale", 30),
    "calendars/._vale_7.json": "\0",
    "calendars/draft.json": '{"name": "Draft", "months": null}',
}


@pytest.fixture
def zipped(tmp_path):
    def zipped(files, folder=""):
        with ZipFile(tmp_path / "ruin.zip", "w", ZIP_DEFLATED) as archive:
            for name, text in files.items():
                archive.writestr(folder + name, text)
        return tmp_path / "ruin.zip"

    return zipped


def test_a_campaign_gives_its_calendar_zipped_unpacked_or_zipped_again(zipped, tmp_path):
    found = load_calendar(zipped(CAMPAIGN))
    assert (found.name, found.lengths, found.today) == ("Vale", (30,), Date(12, 1, 9))
    with ZipFile(tmp_path / "ruin.zip") as archive:
        archive.extractall(tmp_path / "ruin #2")
    assert load_calendar(tmp_path / "ruin #2") == found
    assert load_calendar(zipped(CAMPAIGN, "ruin/")) == found


def test_one_of_several_is_picked_by_name(zipped):
    path = zipped(CAMPAIGN | {"calendars/hill-folk.json": calendar("Hill Folk", 40)})
    with pytest.raises(SheetgenError, match=r"2 calendars: Vale, Hill Folk.*ruin\.zip#Vale"):
        load_calendar(path)
    assert load_calendar(f"{path}#Hill Folk").lengths == (40,)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"calendars/vale.md": "# Vale"}, "as JSON, not Markdown"),
        ({"calendars/vale.json": "{"}, "ruin.zip: calendars/vale.json is not JSON"),
        ({"calendars/a.json": " " * 600, "calendars/b.json": " " * 600}, "limit of 1 kB"),
    ],
)
def test_a_campaign_without_a_usable_calendar_is_refused(zipped, files, message):
    with pytest.raises(SheetgenError, match=message):
        calendars_in(zipped(files), 1000)


def test_a_download_that_broke_off_is_refused(zipped):
    path = zipped(CAMPAIGN)
    path.write_bytes(path.read_bytes()[:200])
    with pytest.raises(SheetgenError, match="damaged"):
        load_calendar(path)
