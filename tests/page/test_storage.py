"""What the page keeps in the browser, and the campaigns that release 2.0 left there."""

from base64 import b64encode

import pytest
from playwright.sync_api import expect, sync_playwright

import sheetgen
from tests.page.browser import WIDE, Tab, launch

DRAFT = "extends: d20\n# not finished\n"

# Stores a campaign as release 2.0 did: one record, with a Blob in each step.
STORE_AS_2_0 = """async (campaign) => {
    for (const step of campaign.steps) {
        step.book = new Blob([Uint8Array.from(atob(step.book), (letter) => letter.charCodeAt())]);
    }
    const opening = indexedDB.open("sheetgen");
    opening.onupgradeneeded = () => opening.result.createObjectStore("campaigns");
    await new Promise((done) => (opening.onsuccess = done));
    const writing = opening.result.transaction("campaigns", "readwrite");
    writing.objectStore("campaigns").put(campaign, campaign.id);
    await new Promise((done) => (writing.oncomplete = done));
}"""
COUNT_WORKBOOKS = """async () => {
    const opening = indexedDB.open("sheetgen-shelf");
    await new Promise((done) => (opening.onsuccess = done));
    const reading = opening.result.transaction("records").objectStore("records").getAll();
    await new Promise((done) => (reading.onsuccess = done));
    return reading.result.filter((record) => record instanceof ArrayBuffer).length;
}"""
# Until the tab is closed, storing a workbook fails as it does on a full disk.
RUN_OUT_OF_SPACE = """
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (value, key) {
        if (value instanceof ArrayBuffer) throw new DOMException("Full", "QuotaExceededError");
        return put.call(this, value, key);
    };
"""


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def tab(browser, built):
    """The page in a browser that has kept nothing yet."""
    with browser.new_context(offline=True, viewport=WIDE) as context:
        tab = Tab(context, built)
        yield tab
        assert tab.mishaps == []


@pytest.fixture(scope="module")
def books(tmp_path_factory):
    """Three different workbooks, by their year."""
    folder = tmp_path_factory.mktemp("books")
    (folder / "people.csv").write_text("Name,Race,Age\nOrla Reed,Human,30\n")
    books = {}
    for year in (1372, 1382, 1392):
        path = folder / f"{year}.xlsx"
        sheetgen.import_roster("d20", folder / "people.csv", path, seed=1, year=year)
        books[year] = path.read_bytes()
    return books


def old_campaign(books, name, **details):
    steps = []
    for year, book in books.items():
        steps.append({"id": str(year), "label": f"To {year}", "book": b64encode(book).decode()})
    return {"id": name, "name": name, "steps": steps, "at": 0, "changed": 1000, **details}


def names_listed(tab):
    tab.page.evaluate("location.hash = '#/start'")
    return tab.page.locator(".shelf .link")


def test_campaigns_of_release_2_0_open_whole(tab, books):
    fen = old_campaign(books, "Fen", at=1, downloaded="1372", draft=DRAFT, changed=2000)
    fen["steps"][2]["isPersonal"] = True
    tab.page.evaluate(STORE_AS_2_0, fen)
    tab.page.evaluate(STORE_AS_2_0, old_campaign(books, "Moor", at=2))
    tab.page.reload()

    tab.sees("The people in 1382")
    tab.press("Undo")
    tab.sees("Undone: To 1382")
    tab.sees("All changes downloaded")
    assert tab.downloaded("Download workbook") == books[1372]
    tab.press("Redo")
    assert tab.downloaded("Download workbook") == books[1382]
    tab.press("Redo")
    tab.sees("Redone: A change to one person")
    assert tab.downloaded("Download workbook") == books[1392]
    tab.press("House rules")
    tab.sees("# not finished")

    expect(names_listed(tab)).to_have_text(["Fen", "Moor"])
    tab.press("Moor")
    tab.sees("The people in 1392")


def test_an_old_campaign_is_moved_once_and_stays_removed(tab, books):
    for _ in range(2):  # as if the first tab was closed before it removed the old record
        tab.page.evaluate(STORE_AS_2_0, old_campaign(books, "Fen"))
        tab.page.reload()
        expect(names_listed(tab)).to_have_text(["Fen"])

    tab.page.evaluate(STORE_AS_2_0, old_campaign(books, "Fen", changed=2000))  # 2.0 was used again
    tab.page.reload()
    expect(names_listed(tab)).to_have_text(["Fen", "Fen"])
    assert tab.page.evaluate(COUNT_WORKBOOKS) == 6

    tab.press("Remove Fen")
    tab.press("Remove")
    expect(names_listed(tab)).to_have_text(["Fen"])
    tab.page.reload()
    expect(names_listed(tab)).to_have_text(["Fen"])
    assert tab.page.evaluate(COUNT_WORKBOOKS) == 3


def test_an_old_campaign_waits_while_the_browser_is_full(tab, books, built):
    tab.page.evaluate(STORE_AS_2_0, old_campaign(books, "Fen"))
    tab.page.add_init_script(RUN_OUT_OF_SPACE)
    tab.page.reload()
    tab.sees("Fen is still kept as sheetgen 2.0 left it")

    with_space = Tab(tab.page.context, built)
    assert with_space.downloaded("Download workbook") == books[1372]


def test_a_workbook_is_stored_once_and_goes_with_its_step(tab, books):
    tab.page.evaluate(STORE_AS_2_0, old_campaign(books, "Fen"))
    tab.page.reload()
    tab.press("Time")
    tab.press("+5 years")  # in place of the two steps that could be redone
    tab.sees("· 1377")
    assert tab.page.evaluate(COUNT_WORKBOOKS) == 2

    tab.page.evaluate(f"() => {{ {RUN_OUT_OF_SPACE} }}")
    tab.press("Undo")
    tab.sees("· 1372")
    tab.sees("Changes not yet downloaded")
    tab.press("+1 year")
    tab.sees("This browser cannot keep your changes")


def test_the_second_tab_to_change_a_campaign_goes_on_with_a_whole_copy(tab, books, built):
    tab.page.evaluate(STORE_AS_2_0, old_campaign(books, "Fen", at=1))
    tab.page.reload()
    tab.sees("The people in 1382")
    second = Tab(tab.page.context, built)
    second.sees("The people in 1382")

    tab.press("Undo")
    tab.sees("The people in 1372")
    second.press("Redo")
    second.sees("Fen (copy)")
    expect(names_listed(second)).to_have_text(["Fen (copy)", "Fen"])
    tab.page.reload()
    assert tab.downloaded("Download workbook") == books[1392]
