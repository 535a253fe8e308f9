"""A page that is fed recorded states, and a check that all on it can be read and reached."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from pi_app.web.channel import changes
from pi_app.web.shared.routes import setting_json

MISFITS = (Path(__file__).parent / "misfits.js").read_text(encoding="utf-8")
# The page's pings would go unanswered while the test is busy with something else.
NO_PINGS = "window.setInterval = () => 0;"
# Resize observers run after a frame's callbacks, and before the next timer.
DRAWN = """document.fonts.ready.then(() =>
  new Promise((done) => requestAnimationFrame(() => setTimeout(done))))"""


@dataclass(frozen=True)
class Stage:
    """One moment of an evening, as a page is sent it."""

    name: str
    parts: Mapping
    names: tuple = ()
    """The scene's names, for the page's setting."""
    main: tuple[str, ...] = ()
    """Selectors of what must be wholly in view and uncovered."""
    before: Callable | None = None
    """Is given the page once the parts are drawn, to open a tab or a drawer."""


@dataclass(frozen=True)
class Layout:
    """One page, and all that it must fit."""

    path: str
    socket: str
    """A glob for the address of its socket."""
    sizes: tuple[tuple[int, int], ...]
    stages: Callable[[str], Iterable[Stage]]
    """Gives the stages in a language."""
    options: Mapping = field(default_factory=dict)
    """Keywords for `FedPage`."""


class FedPage:
    """The real page from the real server, with the test at the far end of its socket."""

    def __init__(self, browser, url, socket_glob, init_script=None, **options):
        self.page = page = browser.new_page(**{"reduced_motion": "reduce", **options})
        self.errors, self.commands = [], []
        self._sent, self._names, self._seen, self._socket = {}, (), False, None
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda m: m.type == "error" and self.errors.append(m.text))
        page.add_init_script(NO_PINGS + (init_script or ""))
        page.route_web_socket(socket_glob, self._accept)
        page.route("**/setting/*/*", self._setting)
        page.goto(url)
        self.until(lambda: self._socket)

    def _accept(self, socket):
        self._socket, self._sent = socket, {}
        socket.on_message(lambda message: self._receive(message))

    def _receive(self, message):
        if message == "seen":
            self._seen = True
        elif message == "ping":
            self._socket.send("pong")
        else:
            self.commands.append(json.loads(message))

    def _setting(self, route):
        route.fulfill(json=setting_json(*route.request.url.split("/")[-2:], self._names))

    def until(self, check):
        """Lets the page run until `check` is true. An error in the page fails the test."""
        for _ in range(4000):
            assert not self.errors
            if check():
                return
            self.page.wait_for_timeout(5)
        pytest.fail("the page did not answer")

    def send(self, parts, names=()):
        """Sends the parts that have changed, and does not wait for the page."""
        update = json.dumps(changes(self._sent, parts))
        self._seen, self._sent, self._names = False, parts, names
        self._socket.send(update)

    def show(self, parts, names=()):
        """Returns the page once it has drawn these parts."""
        self.send(parts, names)
        self.until(lambda: self._seen)
        return self.page

    def reconnect(self):
        """Drops the connection, as a restart does, and waits for the page's next."""
        socket, self._socket = self._socket, None
        socket.close()
        self.until(lambda: self._socket)

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})


def misfits(page, main=()):
    """Returns each word that is cut, broken or tiny, and each of `main` that is out of reach."""
    return page.evaluate(f"(main) => {DRAWN}.then(() => (\n{MISFITS})(main))", list(main))
