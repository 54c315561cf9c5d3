"""Use the page as a GM would, in whichever browser a driver has started."""

from base64 import b64decode
from zipfile import is_zipfile

from tests.page.engines.drivers import wait_for

# The key under which WebDriver gives an element's id.
ELEMENT = "element-6066-11e4-a52e-4f735466cecf"

FIND_BUTTON = """
    const all = [...document.querySelectorAll("a, button:enabled, label")];
    const nameOf = (one) => one.ariaLabel ?? one.innerText.trim().split("\\n")[0];
    return all.find((one) => nameOf(one) === arguments[0]);
"""
FIND_FIELD = """
    const all = [...document.querySelectorAll("label")];
    return all.find((one) => one.innerText.trim().split("\\n")[0] === arguments[0])?.control;
"""
FIND_TEXT = "return document.getElementById('app').textContent.includes(arguments[0])"
READ_TROUBLE = "return document.querySelector('.messages')?.textContent"


class Window:
    def __init__(self, driver, downloads):
        self.driver = driver
        self.downloads = downloads
        driver.send("SetWindowRect", width=1280, height=1000)

    def open(self, path):
        self.driver.send("Navigate", url=path.as_uri())

    def reload(self):
        self.driver.send("Refresh")

    def run(self, script, *arguments):
        return self.driver.send("ExecuteScript", script=script, args=arguments)

    def wait_for(self, what, script):
        """Wait until a script finds `what`. Fail at once if the page reports trouble."""

        def look():
            trouble = self.run(READ_TROUBLE)
            assert not trouble, trouble
            return self.run(script, what)

        return wait_for(repr(what), look)

    def sees(self, text):
        self.wait_for(text, FIND_TEXT)

    def press(self, name):
        button = self.wait_for(name, FIND_BUTTON)
        self.driver.send("ElementClick", id=button[ELEMENT])

    def fill(self, label, text):
        field = self.wait_for(label, FIND_FIELD)
        self.run("arguments[0].focus(); arguments[0].select()", field)
        self.driver.send("ElementSendKeys", id=field[ELEMENT], text=text)

    def choose_file(self, label, path):
        field = self.wait_for(label, FIND_FIELD)
        self.driver.send("ElementSendKeys", id=field[ELEMENT], text=str(path))

    def downloaded(self, name):
        """Wait until a workbook is whole in the downloads folder, and return its path."""
        path = self.downloads / name
        wait_for(f"{name} to be downloaded", lambda: is_zipfile(path))  # a zip's index comes last
        return path

    def save_screenshot(self, path):
        path.write_bytes(b64decode(self.driver.send("TakeScreenshot", full=False)))
