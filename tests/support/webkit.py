"""Safari's engine, as Debian's WebKitGTK, driven over WebDriver on a virtual display."""

import http.client
import json
import os
import signal
import socket
import subprocess
import time
from contextlib import closing, contextmanager
from pathlib import Path

from tests.support.browser import PATIENCE
from tests.support.tools import missing, require

# A virtual display has no GPU, and no accessibility bus.
ENVIRONMENT = {
    "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
    "WEBKIT_DISABLE_DMABUF_RENDERER": "1",
    "NO_AT_BRIDGE": "1",
}


class WebKitPage:
    """Offers the few calls of a Playwright page that a test needs in both browsers."""

    def __init__(self, port, binary):
        self._port, self._session = port, ""
        options = {"webkitgtk:browserOptions": {"binary": str(binary), "args": ["--automation"]}}
        started = self._call("", {"capabilities": {"alwaysMatch": options}})
        self._session = f"/{started['sessionId']}"

    def _call(self, path, body=None, method="POST"):
        with closing(http.client.HTTPConnection("127.0.0.1", self._port, 3 * PATIENCE)) as link:
            data = None if body is None else json.dumps(body)
            link.request(method, f"/session{self._session}{path}", data)
            response = link.getresponse()
            value = json.loads(response.read())["value"]
        assert response.status == 200, value
        return value

    def goto(self, url):
        self._call("/url", {"url": url})

    def evaluate(self, function, argument=None):
        script = f"return ({function})(arguments[0])"
        return self._call("/execute/sync", {"script": script, "args": [argument]})

    def resize(self, width, height):
        """Sizes the window, bars included. It is never narrower than its tool bar needs."""
        self._call("/window/rect", {"width": width, "height": height})

    def tap(self, x, y):
        steps = [
            {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        self._call("/actions", {"actions": [{"type": "pointer", "id": "finger", "actions": steps}]})

    def screenshot(self):
        """Returns a PNG, in base 64."""
        return self._call("/screenshot", method="GET")

    def close(self):
        self._call("", method="DELETE")


@contextmanager
def webkit():
    """Yields one page. The browser, its driver and its display end with it."""
    command = [
        require("xvfb-run"),
        "-a",
        "-s",
        "-screen 0 1280x1024x24",
        require("WebKitWebDriver"),
    ]
    binary = next(Path("/usr/lib").glob("*/webkit*gtk-*/MiniBrowser"), None)
    if binary is None:
        missing("WebKit's MiniBrowser is missing: install webkit2gtk-driver")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    driver = subprocess.Popen(
        [*command, f"--port={port}"],
        env={**os.environ, **ENVIRONMENT},
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                page = WebKitPage(port, binary)
                break
            except ConnectionRefusedError:
                assert driver.poll() is None and time.monotonic() < deadline, "no WebKit driver"
                time.sleep(0.1)
        with closing(page):
            yield page
    finally:
        os.killpg(driver.pid, signal.SIGTERM)
        driver.wait(PATIENCE)
