"""What the server refuses when the home network can reach it. 127.0.0.2 is another machine."""

import socket
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from pi_app.web import addresses, limits
from pi_app.web.auth import JoinCode
from pi_app.web.channel import Refusal, SharedUpdates
from tests.support.lan import Client, dial, fetch, join, served_lan

GUEST = "127.0.0.2"
PRIVATE = ("/drawer/en", "/static/table.html", "/static/./table.html", "/static/x/../TABLE.html")


@pytest.fixture(scope="module")
def played():
    with served_lan(every_pod=True) as served:
        yield served


def hung_up(line):
    with suppress(ConnectionResetError):
        return line.recv(1) == b""
    return True


def closing_code(client):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            client.socket.recv(10)
    return closed.value.rcvd.code


def test_every_pod_is_for_this_machine_whatever_a_guest_claims(played):
    url = played.url
    assert b"<title>Parlour</title>" in fetch(url, "/")[1] and fetch(url, "/drawer/en")[0] == 200
    with Client(url, "/pods") as page:
        assert "screen1" in page.read()

    claims = {"Host": f"localhost:{urlsplit(url).port}", "X-Forwarded-For": "127.0.0.1"}
    assert fetch(url, "/", None, GUEST, claims) == (307, b"")
    assert {fetch(url, path, None, GUEST, claims)[0] for path in PRIVATE} == {404}
    with pytest.raises(InvalidStatus):
        Client(url, "/pods", source=GUEST, additional_headers={"X-Forwarded-For": "127.0.0.1"})


def test_the_service_has_no_page_with_every_pod_and_no_route_to_a_record():
    with served_lan() as (_, url, _):
        paths = (*PRIVATE, "/record", "/seed", "/static/../lan.py", "/games/cluedo/../rules.py")
        assert {fetch(url, path)[0] for path in paths} == {404}
        assert fetch(url, "/")[0] == 307
        with pytest.raises(InvalidStatus):
            Client(url, "/pods")


def test_only_this_machines_names_are_answered_to(played):
    url, port = played.url, urlsplit(played.url).port

    def status(**headers):
        return fetch(url, "/setting/cluedo/en", None, "127.0.0.4", headers)[0]

    assert status(Host=f"{socket.gethostname().partition('.')[0].upper()}.local:{port}") == 200
    assert status(Host=f"elsewhere.example:{port}") == status(Host=f"127.0.0.5:{port}") == 403
    assert status(Origin="http://elsewhere.example") == status(Origin="null") == 403
    for path in ("/seat", "/watch"):
        with pytest.raises(InvalidStatus):
            Client(url, path, origin="http://elsewhere.example")


def test_one_address_cannot_use_every_connection(played):
    url = played.url
    with ExitStack() as lines:
        for _ in range(limits.CONNECTIONS_EACH):
            lines.enter_context(dial(url, "127.0.1.1"))
        assert hung_up(lines.enter_context(dial(url, "127.0.1.1")))
        assert fetch(url, "/static/link.js", source="127.0.1.2")[0] == 200


def test_guests_together_leave_room_for_this_machine():
    with served_lan() as (_, url, _), ExitStack() as lines:
        for n in range(limits.GUEST_CONNECTIONS):
            lines.enter_context(dial(url, f"127.0.2.{n + 1}"))
        assert hung_up(lines.enter_context(dial(url, GUEST)))
        assert fetch(url, "/static/link.js")[0] == 200


def test_onlookers_are_limited_for_each_address(played):
    with ExitStack() as pages:
        for _ in range(limits.ONLOOKERS_EACH):
            pages.enter_context(Client(played.url, "/watch", source="127.0.3.1")).read()
        with Client(played.url, "/watch", source="127.0.3.1") as one_more:
            assert closing_code(one_more) == 1013


def test_a_connection_that_never_finishes_asking_is_dropped(played, monkeypatch):
    monkeypatch.setattr(limits, "REQUEST_SECONDS", 0.1)
    monkeypatch.setattr(limits, "TOKEN_SECONDS", 0.1)
    host = urlsplit(played.url).netloc
    for start in (
        "",
        "GET / HT",
        f"POST /join HTTP/1.1\r\nHost: {host}\r\nContent-Length: 9\r\n\r\n",
    ):
        with dial(played.url, GUEST) as line:
            line.sendall(start.encode())
            assert hung_up(line)
    monkeypatch.setattr(limits, "REQUEST_SECONDS", 15)
    with Client(played.url, "/seat") as silent:
        assert closing_code(silent) == 1008


def test_long_messages_and_floods_close_the_socket(played):
    token = join(played.url, played.code, 6)
    with Client(played.url, "/seat", token) as phone:
        phone.send(do="pick", serial=1, value="x" * limits.MESSAGE_BYTES)
        assert closing_code(phone) == 1009
    with Client(played.url, "/seat", token) as phone:
        with suppress(ConnectionClosed):
            for _ in range(20 * limits.MESSAGE_BURST):
                phone.send(do="back", serial=-1)
        with pytest.raises(ConnectionClosed):
            while True:
                phone.socket.recv(10)


def test_requests_have_a_rate(monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_EACH", limits.Rate(3, 0.001))
    with served_lan() as (_, url, _):
        statuses = [fetch(url, "/static/link.js", source=GUEST)[0] for _ in range(4)]
        assert statuses == [200, 200, 200, 429]
        assert fetch(url, "/static/link.js", source="127.0.0.3")[0] == 200


def test_a_stalled_page_holds_up_nobody(played):
    with Client(played.url, "/watch") as stalled, Client(played.url, "/watch") as kiosk:
        stalled.socket.recv(10)
        for seat in (1, 2, 3):
            join(played.url, played.code, seat)
            kiosk.until(lambda p, seat=seat: p and p["scene"]["sitters"][seat - 1]["person"])
        with pytest.raises(TimeoutError):
            stalled.socket.recv(0.05)


def test_many_addresses_share_one_store_of_guesses_which_refills():
    join_code, refusals = JoinCode(0), []
    for n in range(3 * limits.ADDRESSES_KEPT):
        with pytest.raises(Refusal) as refused:
            join_code.admit("wrong", f"address {n}", 0)
        refusals.append(refused.value.id)

    assert refusals.count("code") == limits.GUESSES.burst
    assert len(join_code._each) == limits.ADDRESSES_KEPT
    join_code.admit(join_code.code, "address 0", 11)


def test_onlookers_share_one_encoding():
    updates, old, new = SharedUpdates(), {"turn": 1}, {"turn": 2}
    assert updates.encode(old, new) is updates.encode(old, new)
    assert updates.encode(new, old) == '{"turn":1}'


def test_the_address_is_found_without_a_packet(monkeypatch):
    for name in ("connect", "connect_ex", "send", "sendto"):
        monkeypatch.setattr(socket.socket, name, None)
    monkeypatch.setattr(socket, "getaddrinfo", None)
    assert "127.0.0.1" in addresses._addresses()

    for found, best in [
        (["127.0.0.1"], None),
        (["127.0.0.1", "169.254.3.3", "192.168.1.20", "172.17.0.1"], "192.168.1.20"),
    ]:
        monkeypatch.setattr(addresses, "_addresses", found.copy)
        assert addresses.home_address() == best
