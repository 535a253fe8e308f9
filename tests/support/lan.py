"""A table with phones on, in real time, on loopback.

To the server, 127.0.0.1 is this machine, and a client from any other 127.x.y.z is another one.
"""

import http.client
import json
import socket
import tempfile
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from websockets.sync.client import connect

from pi_app.app.emulation import Emulation
from pi_app.config.settings import Settings
from pi_app.web.addresses import LOOPBACK
from pi_app.web.app import WebApp
from pi_app.web.server import listen, serving, url_of
from pi_app.web.simulator.routes import simulator_app
from tests.support.browser import with_lessons


class Served(NamedTuple):
    emulation: Emulation
    url: str
    """Ends with a slash."""
    code: str


def with_lan(settings=None):
    settings = settings or Settings()
    return settings if settings.web.on else replace(settings, web=replace(settings.web, lan=True))


@contextmanager
def served_lan(
    settings=None,
    state_dir=None,
    port=0,
    every_pod=False,
    find_address=lambda: LOOPBACK,
    lessons=False,
    **emulation_options,
):
    """As `parlour run --lan`, or with `every_pod` as `parlour play --lan`."""
    settings = with_lessons(with_lan(settings), lessons)
    with ExitStack() as stack:
        folder = Path(state_dir or stack.enter_context(tempfile.TemporaryDirectory()))
        listener = stack.enter_context(listen(port))
        table = Emulation(settings, state_dir=folder, **emulation_options)
        private = simulator_app(table) if every_pod else None
        lan = WebApp(table.service, settings.web, listener, private, find_address)
        url = url_of(listener)
        with table.running(), serving(lan, listener):
            yield Served(table, url, lan.join_code.code)


def fetch(url, path, body=None, source=LOOPBACK, headers=None):
    """The status and the body, parsed if it is JSON. With a body, it is a POST."""
    where = urlsplit(url)
    link = http.client.HTTPConnection(where.hostname, where.port, 10, (source, 0))
    with closing(link):
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        link.request("GET" if body is None else "POST", path, data, headers or {})
        response = link.getresponse()
        is_json = response.getheader("content-type") == "application/json"
        return response.status, json.loads(response.read()) if is_json else response.read()


def join(url, code, seat, name="", language="en", source=LOOPBACK):
    body = {"code": code, "seat": seat, "name": name, "language": language}
    status, answer = fetch(url, "/join", body, source)
    assert status == 200, answer
    return answer["token"]


def dial(url, source=LOOPBACK):
    where = urlsplit(url)
    return socket.create_connection((where.hostname, where.port), 10, (source, 0))


class Client:
    """A page without a browser: it keeps the latest of each part, and every byte it was sent."""

    def __init__(self, url, path, token=None, source=LOOPBACK, **options):
        self.parts, self.heard = {}, []
        self._stack = ExitStack()
        line = dial(url, source)
        line.settimeout(None)
        address = url.replace("http", "ws").rstrip("/") + path
        self.socket = self._stack.enter_context(connect(address, sock=line, proxy=None, **options))
        if token is not None:
            self.send(token=token)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._stack.close()

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def read(self, timeout=10):
        self.heard.append(self.socket.recv(timeout))
        update = json.loads(self.heard[-1])
        for name, part in update.items():
            if isinstance(part, dict) and part.keys() == {"from", "items"}:
                part = self.parts.get(name, [])[: part["from"]] + part["items"]
            self.parts[name] = part
        self.socket.send("seen")
        return update

    def until(self, test):
        while not test(self.parts):
            self.read()
        return self.parts

    def refusal(self):
        while "refused" not in (update := self.read()):
            pass
        return update["refused"]
