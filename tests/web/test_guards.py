"""What the server refuses, and that the table plays on afterwards."""

import http.client
import json
import random
import time
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from pi_app.web import limits
from pi_app.web.channel import changes
from tests.support.browser import PATIENCE, served


@pytest.fixture
def evening():
    with served(seed=1) as (table, url):
        yield table, urlsplit(url).netloc


@pytest.fixture(scope="module")
def address():
    with served(seed=1) as (_, url):
        yield urlsplit(url).netloc


def get(address, path="/", **headers):
    connection = http.client.HTTPConnection(address, timeout=PATIENCE)
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    response.body = response.read().decode()
    connection.close()
    return response


@contextmanager
def page(address, **options):
    with connect(f"ws://{address}/pods", proxy=None, **options) as socket:
        yield socket


def update_with(socket, wanted):
    while True:
        update = json.loads(socket.recv(PATIENCE))
        socket.send("seen")
        if wanted(update):
            return update


def shows(pod, text):
    return lambda update: text in update.get(f"screen{pod}", {}).get("text", ())


def do(socket, gesture, pod, button):
    socket.send(json.dumps({"do": gesture, "pod": pod, "button": button}))


def join(socket, pod):
    update_with(socket, shows(pod, "Join"))
    time.sleep(0.35)  # a new prompt is deaf for a moment
    do(socket, "press", pod, "ok")
    do(socket, "release", pod, "ok")
    # A pressed pod is drawn before the scene is rebuilt, so either may come first.
    parts = {}

    def seated(update):
        parts.update(update)
        return parts.get("scene") and parts["scene"]["sitters"][pod - 1]["person"]

    update_with(socket, lambda update: seated(update) and shows(pod, "Pick a game")(parts))


def closing_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            socket.recv(PATIENCE)
    return closed.value.rcvd.code


def test_the_page_is_served_on_loopback_under_a_strict_policy(address):
    response = get(address)

    assert address.startswith("127.0.0.1:")
    assert response.status == 200
    policy = response.getheader("Content-Security-Policy")
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
    assert get(address, Host=address.replace("127.0.0.1", "localhost")).status == 200


@pytest.mark.parametrize("path", ["/", "/static/simulator/main.js", "/setting/cluedo/en"])
@pytest.mark.parametrize(
    ("header", "value"),
    [
        ("Host", "elsewhere.invalid"),
        ("Host", "localhost.elsewhere.invalid"),
        ("Host", "localhost:1"),
        ("Origin", "http://elsewhere.invalid"),
        ("Origin", "http://127.0.0.1:1"),
        ("Origin", "null"),
    ],
)
def test_a_foreign_header_is_refused_by_name(address, path, header, value):
    response = get(address, path, **{header: value})

    assert response.status == 403
    assert header in response.body


def test_the_socket_opens_only_for_the_tables_own_page(address):
    handshake = {
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": "A" * 22 + "==",
    }
    assert get(address, "/pods", **handshake).status == 101
    assert get(address, "/pods", Host="elsewhere.invalid", **handshake).status == 403
    with pytest.raises(InvalidStatus, match="403"), page(address, origin="http://other.invalid"):
        pass
    with page(address, origin=f"http://{address}") as socket:
        assert json.loads(socket.recv(PATIENCE))["scene"]["status"] is None


@pytest.mark.parametrize(
    "path",
    ["/setting/chess/en", "/setting/cluedo/de", "/static/../guard.py", "/games/cluedo/../rules.py"],
)
def test_nothing_else_is_served(address, path):
    assert get(address, path).status == 404


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ("", "JSON object"),
        ("[" * 200, "JSON object"),
        ("[1]", "JSON object"),
        (b'{"do": "press", "pod": 1, "button": "ok"}', "as text"),
        ('{"do": ["press"]}', "'do'"),
        ('{"do": "press", "pod": 7, "button": "ok"}', "'pod'"),
        ('{"do": "press", "pod": true, "button": "ok"}', "'pod'"),
        ('{"do": "press", "pod": [1], "button": "ok"}', "'pod'"),
        ('{"do": "press", "pod": 1, "button": {}}', "'button'"),
    ],
)
def test_a_malformed_message_is_told_why(address, message, cause):
    with page(address) as socket:
        socket.send(message)

        assert cause in update_with(socket, lambda update: "refused" in update)["refused"]


def test_after_nonsense_an_instant_click_still_takes_a_seat(evening):
    table, address = evening
    with page(address) as socket:
        socket.send('{"do": "press", "pod": true, "button": "ok"}')
        join(socket, 2)

    assert [seat_view.seat for seat_view in table.scene.seats if seat_view.person] == [2]


def test_a_long_message_ends_the_connection(address):
    with page(address) as socket:
        socket.send(" " * (limits.MESSAGE_BYTES + 1))

        assert closing_code(socket) == 1009


def test_a_flood_ends_the_connection(address):
    with page(address) as socket:
        with pytest.raises(ConnectionClosed) as closed:
            for _ in range(100 * limits.MESSAGE_BURST):
                socket.send("{}")
            while True:
                socket.recv(PATIENCE)

        assert closed.value.rcvd.code == 1008


def test_an_allowance_refills_but_cannot_be_saved_up():
    allowance = limits.TokenBucket(0)

    assert sum(allowance.spend(3600) for _ in range(1000)) == limits.MESSAGE_BURST
    assert sum(allowance.spend(3601) for _ in range(1000)) == limits.MESSAGES_A_SECOND


def test_one_page_too_many_is_turned_away(evening):
    _, address = evening
    with ExitStack() as pages:
        for _ in range(limits.PAGES):
            pages.enter_context(page(address)).recv(PATIENCE)

        assert closing_code(pages.enter_context(page(address))) == 1013


def test_a_stalled_page_holds_nobody_up_and_then_skips_to_the_present(evening):
    _, address = evening
    with page(address) as stalled:
        stalled.recv(PATIENCE)
        for pod in 1, 2:
            with page(address) as socket:
                join(socket, pod)
        with pytest.raises(TimeoutError):
            stalled.recv(0)
        stalled.send("seen")

        seats = json.loads(stalled.recv(PATIENCE))["scene"]["sitters"]
        assert [seat_view["seat"] for seat_view in seats if seat_view["person"]] == [1, 2]


def test_a_page_that_vanishes_lets_go_of_its_button(evening):
    _, address = evening
    with page(address) as socket:
        update_with(socket, shows(1, "Join"))
        time.sleep(0.35)
        do(socket, "press", 1, "ok")
        update_with(socket, shows(1, "Cluedo"))
    time.sleep(0.35)
    with page(address) as socket:
        do(socket, "press", 1, "ok")

        assert update_with(socket, shows(1, "Start"))


def test_updates_always_add_up_to_the_latest_state():
    rng = random.Random(1)
    sent, held = {}, {}
    for _ in range(500):
        story = sent.get("story", [])
        kept = rng.choice([len(story), len(story), rng.randint(0, len(story))])
        parts = {"story": story[:kept] + rng.choices("ab", k=2), "lights": {"x": rng.randrange(2)}}
        for name, part in changes(sent, parts).items():
            grown = "items" in part
            held[name] = held.get(name, [])[: part["from"]] + part["items"] if grown else part
        sent = parts

        assert held == parts
        assert changes(parts, parts) == {}
