"""Two games that differ only in secrets: the kiosk and a phone are sent the very same bytes."""

import asyncio
from contextlib import ExitStack

import pytest

from pi_app.table.events import Answer, Sit
from pi_app.web.app import WebApp
from pi_app.web.auth import key_of
from pi_app.web.server import listen, serving, url_of
from pi_app.web.table_proxy import TableProxy
from tests.support.evening import Evening, _route
from tests.support.lan import Client, fetch
from tests.support.twins import twins

SEED, OBSERVER, TOKEN = 3, 4, "the observer's token"
PLAYED = 9
"""Actions at the end of each record that are made at the table, while the pages watch."""


class Watched:
    """The table runs on a virtual clock, and after each of its changes the pages catch up."""

    def __init__(self, stack, table):
        self.table, self.service = table, table.emulation.service
        listener = stack.enter_context(listen(0))
        self.lan = WebApp(self.service, table.emulation.settings.web, listener, None, lambda: None)
        self.lan.url = lambda: "http://table"
        self.url, self.pages = url_of(listener), []
        stack.enter_context(serving(self.lan, listener))
        assert fetch(self.url, "/")[0] == 307
        table.settle()
        self.sit()
        self.catch_up()
        for page in (("/watch",), ("/watch", None, "127.0.0.2"), ("/seat", TOKEN)):
            self.service.wakeup.wait(0)
            self.pages.append(client := stack.enter_context(Client(self.url, *page)))
            if TOKEN in page:  # the table must hear of a phone before it is sent anything
                self.service.wakeup.wait(10)
                table.settle()
            client.heard.append(client.socket.recv(10))
        self.lan.proxy._changed = self.catch_up

    def sit(self):
        self.table.send(Sit(key_of(TOKEN), OBSERVER, "", "en"))
        self.table.choose(OBSERVER, "Yes")
        assert self.table.scene.seats[OBSERVER - 1].phone

    def catch_up(self):
        async def publish():
            self.lan.proxy.publish()

        asyncio.run_coroutine_threadsafe(publish(), self.lan.proxy._loop).result(10)
        for page in self.pages:
            # A refusal makes sure of an update, and one `seen` of only one.
            page.socket.send("?")
            page.socket.send("seen")
        for page in self.pages:
            page.heard.append(page.socket.recv(10))

    def enact(self, action):
        if action["seat"] != OBSERVER:
            self.table.enact(action)
            return
        while self.phone_view.page.prompt.id.partition(".")[0] in ("notice", "pass", "lesson"):
            self.pick(0)
        for index in _route(self.phone_view.page, {k: v for k, v in action.items() if k != "dice"}):
            self.pick(index)

    @property
    def phone_view(self):
        return self.service.table.phone_views()[key_of(TOKEN)]

    def pick(self, index):
        choice = self.phone_view.page.prompt.choices[index].id
        self.table.send(Answer(key_of(TOKEN), self.phone_view.serial, "pick", choice))


@pytest.fixture(autouse=True)
def in_step(monkeypatch):
    monkeypatch.setattr(TableProxy, "_changed", lambda hub: None)
    monkeypatch.setattr("pi_app.web.auth.secrets.randbelow", lambda _: 123456)
    monkeypatch.setattr("pi_app.web.limits.TokenBucket.spend", lambda *_: True)
    monkeypatch.setattr("pi_app.web.channel.FRAME_SECONDS", 0)


def overheard(folder, record):
    with ExitStack() as stack:
        table = stack.enter_context(Evening(folder, record[:-PLAYED], "web.lan = true", SEED))
        watched = Watched(stack, table)
        for action in record[-PLAYED:]:
            watched.enact(action)
        assert len(table.record()) == len(record)
        seats = fetch(watched.url, "/seats", {"code": watched.lan.join_code.code})
        return [*(page.heard for page in watched.pages), seats]


def test_twin_games_are_the_same_to_the_kiosk_and_to_a_phone(tmp_path):
    one, other = twins(SEED, OBSERVER)
    assert one[1]["envelope"] != other[1]["envelope"]
    assert any(action["do"] == "show" for action in one[-PLAYED:])

    heard = overheard(tmp_path / "one", one)
    assert heard == overheard(tmp_path / "other", other)
    assert len(set(heard[0])) > PLAYED and '"hand":[{' in heard[2][0]


def test_a_phone_can_tell_games_apart_by_its_own_hand_but_the_kiosk_cannot(tmp_path):
    one, other = twins(SEED, 1)
    assert one[1]["hands"][str(OBSERVER)] != other[1]["hands"][str(OBSERVER)]

    heard, twin = overheard(tmp_path / "one", one), overheard(tmp_path / "other", other)
    assert heard[2] != twin[2]
    assert heard[0][0] == twin[0][0]
