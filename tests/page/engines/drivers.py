"""Start Chromium, Firefox or WebKit, and send it WebDriver commands.

Playwright drives only its own builds of Firefox and WebKit. These are the ones that Debian ships.
"""

import json
import os
import signal
import socket
import subprocess
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from shutil import which

PATIENCE_SECONDS = 120
POLL_SECONDS = 0.05
THIS_COMPUTER = "127.0.0.1"

# Each command by its name in Firefox's Marionette, with its method and path in WebDriver.
ROUTES = {
    "Navigate": ("POST", "url"),
    "Refresh": ("POST", "refresh"),
    "SetWindowRect": ("POST", "window/rect"),
    "ExecuteScript": ("POST", "execute/sync"),
    "ElementClick": ("POST", "element/{id}/click"),
    "ElementSendKeys": ("POST", "element/{id}/value"),
    "TakeScreenshot": ("GET", "screenshot"),
}


class DriverError(Exception):
    """The browser refused a command."""


def wait_for(what, look):
    """Call `look` until it returns something, and return that."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        if found := look():
            return found
        time.sleep(POLL_SECONDS)
    raise TimeoutError(f"Waited {PATIENCE_SECONDS} seconds for {what}")


class WebDriver:
    """Commands over HTTP, as the drivers of Chromium and WebKit take them."""

    def __init__(self, port, capabilities):
        self.port = port
        wait_for("the driver to start", lambda: is_listening(port))
        session = self.request("POST", "/session", {"capabilities": {"alwaysMatch": capabilities}})
        self.session = f"/session/{session['sessionId']}"

    def send(self, command, **arguments):
        method, path = ROUTES[command]
        return self.request(method, f"{self.session}/{path.format(**arguments)}", arguments)

    def request(self, method, path, arguments):
        body = json.dumps(arguments).encode() if method == "POST" else None
        with closing(HTTPConnection(THIS_COMPUTER, self.port, PATIENCE_SECONDS)) as connection:
            connection.request(method, path, body, {"Content-Type": "application/json"})
            response = connection.getresponse()
            value = json.load(response)["value"]
        if response.status != 200:
            raise DriverError(f"{value['error']}: {value['message']}")
        return value


class Marionette:
    """The same commands as Firefox takes them. A message is its length, a colon, and JSON."""

    def __init__(self, stream):
        self.stream = stream
        self.sent = 0
        self.read()  # Firefox's greeting
        self.send("NewSession")

    def send(self, command, **arguments):
        self.sent += 1
        message = json.dumps([0, self.sent, f"WebDriver:{command}", arguments]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _kind, _number, error, result = self.read()
        if error:
            raise DriverError(f"{error['error']}: {error['message']}")
        return result.get("value")

    def read(self):
        length = b""
        while (character := self.stream.read(1)) != b":":
            if not character:
                raise DriverError("Firefox has closed")
            length += character
        return json.loads(self.stream.read(int(length)))


def free_port():
    with socket.create_server((THIS_COMPUTER, 0)) as server:
        return server.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex((THIS_COMPUTER, port)) == 0


@contextmanager
def running(command, home):
    """Run a program with a home folder of its own. Then end it, and all that it started."""
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"}
    with subprocess.Popen(command, env=environment, start_new_session=True) as process:
        try:
            yield
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def chromium(home, downloads):
    flags = ["--headless", "--disable-background-networking", "--disable-component-update"]
    flags += ["--disable-dev-shm-usage", f"--user-data-dir={home / 'profile'}"]
    if os.geteuid() == 0:
        flags.append("--no-sandbox")  # or it will not start
    options = {
        "binary": which("chromium"),
        "args": flags,
        "prefs": {"download.default_directory": str(downloads)},
    }
    port = free_port()
    with running(["chromedriver", f"--port={port}"], home):
        yield WebDriver(port, {"goog:chromeOptions": options})


@contextmanager
def firefox(home, downloads):
    port = free_port()
    preferences = {
        "marionette.port": port,
        "browser.download.dir": str(downloads),
        "browser.download.folderList": 2,  # the folder above, not the usual one
        "browser.download.alwaysOpenPanel": False,
        "network.dns.disabled": True,  # so that Firefox itself fetches nothing
    }
    profile = home / "profile"
    profile.mkdir()
    with (profile / "user.js").open("w") as file:
        for name, value in preferences.items():
            file.write(f'user_pref("{name}", {json.dumps(value)});\n')
    with running(["firefox-esr", "--headless", "--marionette", "--profile", profile], home):
        wait_for("Firefox to start", lambda: is_listening(port))
        connection = socket.create_connection((THIS_COMPUTER, port), PATIENCE_SECONDS)
        with connection, connection.makefile("rwb") as stream:
            yield Marionette(stream)


@contextmanager
def webkit(home, downloads):
    """WebKit's driver always opens a private window, which is the harder case for storage."""
    port = free_port()
    (home / ".config").mkdir()
    (home / ".config" / "user-dirs.dirs").write_text(f'XDG_DOWNLOAD_DIR="{downloads}"\n')
    screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x1100x24"]
    screen.append(f"--auth-file={home / '.Xauthority'}")  # or it leaves a folder behind
    with running([*screen, "WebKitWebDriver", f"--port={port}"], home):
        yield WebDriver(port, {})


ENGINES = {"chromium": chromium, "firefox": firefox, "webkit": webkit}
