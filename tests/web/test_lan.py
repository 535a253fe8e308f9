"""Phones come to the table: the code, the token, and what each socket is told."""

import logging
from dataclasses import replace

import pytest
import segno
from websockets.exceptions import ConnectionClosed

from pi_app.config.settings import Settings, TableSettings, WebSettings
from pi_app.web import app
from pi_app.web.auth import key_of
from tests.support.lan import Client, fetch, join, served_lan

GUEST, OTHER_GUEST = "127.0.0.2", "127.0.0.3"


@pytest.fixture
def table():
    with served_lan() as served:
        yield served


def closing_code(client):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            client.read()
    return closed.value.rcvd.code


def pick(phone, choice):
    offered = lambda parts: [c["id"] for c in parts.get("prompt", {}).get("choices", ())]  # noqa: E731
    serial = phone.until(lambda parts: choice in offered(parts))["prompt"]["serial"]
    phone.send(do="pick", serial=serial, value=choice)
    return serial


def test_a_guest_takes_a_seat_and_her_name_reaches_every_page(table):
    _, url, code = table
    with Client(url, "/watch") as kiosk:
        before = kiosk.read()["scene"]["names"]
        assert fetch(url, "/setting/cluedo/en")[1]["seats"]["2"]["name"] == "Colonel Mustard"
        join(url, f" {code[:3]} {code[3:]}", 2, " Zoe\u0308 <b>", source=GUEST)
        kiosk.until(lambda parts: parts["scene"]["names"] != before)

    seats = fetch(url, "/seats", {"code": code})[1]["seats"]
    assert seats[1] == {
        "seat": 2,
        "name": "Zoë <b>",
        "state": "phone",
        "away": False,
        "mine": False,
        "player": "Zoë <b>",
    }
    assert [seat["state"] for seat in seats].count("free") == 5
    assert fetch(url, "/setting/cluedo/en")[1]["seats"]["2"]["name"] == "Zoë <b>"


def test_a_phone_outlives_a_restart_and_its_token_is_written_nowhere(tmp_path, caplog):
    caplog.set_level(logging.DEBUG)
    caplog.set_level(logging.ERROR, "websockets.client")
    caplog.handler.setLevel(logging.DEBUG)
    with served_lan(state_dir=tmp_path) as (_, url, code):
        token = join(url, code, 3, "Ada", "fr")
    with served_lan(state_dir=tmp_path) as (_, url, _), Client(url, "/seat", token) as phone:
        assert phone.read()["me"] == {"seat": 3, "language": "fr", "name": "Ada", "large": False}

    stored = b"".join(file.read_bytes() for file in tmp_path.rglob("*") if file.is_file())
    assert key_of(token).encode() in stored and token.encode() not in stored
    assert len(token) >= 43 and token not in caplog.text


@pytest.mark.parametrize("token", ["", "guess", 7, "\ud800"])
def test_a_token_with_no_seat_is_told_so_and_nothing_else(table, token):
    join(table.url, table.code, 1)
    with Client(table.url, "/seat", token) as phone:
        assert closing_code(phone) == 4401 and not phone.heard


def test_the_stored_hash_is_no_token(table):
    with Client(table.url, "/seat", key_of(join(table.url, table.code, 1))) as phone:
        assert closing_code(phone) == 4401


def test_a_phone_that_leaves_its_seat_is_sent_away(table):
    with Client(table.url, "/seat", join(table.url, table.code, 1)) as phone:
        pick(phone, "stand")
        assert closing_code(phone) == 4401


def test_bad_stale_and_repeated_answers_are_refused_and_change_nothing(table):
    emulation, url, code = table
    with Client(url, "/seat", join(url, code, 1)) as phone:
        serial = pick(phone, "quintet")
        prompt = phone.until(lambda parts: parts["prompt"]["serial"] != serial)["prompt"]
        scene, now = emulation.scene, prompt["serial"]
        for text in ("", "[]", "{", "[" * 250, b"{}"):
            phone.socket.send(text)
            assert phone.refusal() == "malformed"
        for message, refusal in [
            ({"do": "pick", "serial": serial, "value": "quintet"}, "stale"),
            ({"do": "pick", "serial": now, "value": "envelope"}, "choice"),
            ({"do": "go", "serial": now, "value": "lounge"}, "choice"),
            ({"do": "mark", "value": "\ud800"}, "choice"),
            ({"do": ["pick"], "serial": now}, "malformed"),
            ({"do": "pick", "serial": True, "value": "start"}, "malformed"),
            ({"do": "pick", "value": "start"}, "malformed"),
            ({"do": "pick", "serial": now, "value": {}}, "malformed"),
        ]:
            phone.send(**message)
            assert phone.refusal() == refusal and phone.parts["message"]
        assert emulation.scene == scene and phone.parts["prompt"] == prompt


def test_bad_requests_to_join_are_refused_and_seat_nobody(table):
    _, url, code = table
    good = {"code": code, "seat": 1, "name": "", "language": "en"}
    for body, expected in [
        (b"", (400, "malformed")),
        (b"\xff", (400, "malformed")),
        (b"[" * 1000, (400, "malformed")),
        (b" " * 5000, (413, "size")),
        (good | {"code": None}, (400, "malformed")),
        (good | {"code": "é\ud800"}, (403, "code")),
        (good | {"seat": True}, (400, "malformed")),
        (good | {"seat": 7}, (400, "malformed")),
        (good | {"language": []}, (400, "malformed")),
        (good | {"name": 3}, (400, "malformed")),
        (good | {"name": "W" * 60}, (409, "name")),
        (good | {"name": "A\ud800"}, (409, "name")),
        (good | {"name": "?!"}, (409, "name")),
    ]:
        status, answer = fetch(url, "/join", body)
        assert (status, answer["refused"]) == expected and answer["message"], body
    assert {seat["state"] for seat in fetch(url, "/seats", good)[1]["seats"]} == {"free"}


def test_only_this_machine_or_the_code_gets_the_invitation(table):
    _, url, code = table
    with Client(url, "/watch") as kiosk:
        invitation = kiosk.until(lambda parts: "invitation" in parts)["invitation"]
    symbol = segno.make_qr(f"{url}phone#{code}", error="m")
    assert invitation == {"url": url[:-1], "code": code, "qr": [*map(list, symbol.matrix)]}
    for query, invited in (("", False), ("?code=wrong", False), (f"?code={code}", True)):
        with Client(url, f"/watch{query}", source=GUEST) as kiosk:
            kiosk.send(do="pick", serial=0, value="join")
            while kiosk.refusal() != "watching":
                pass
            assert ("invitation" in kiosk.parts) == invited
            assert (code in "".join(kiosk.heard)) == invited


def test_guesses_run_out_for_one_address_by_any_route(table):
    _, url, code = table
    for path in ("/seats", "/join", "/seats", "/join"):
        assert fetch(url, path, {"code": "wrong"}, GUEST)[0] == 403
    with Client(url, "/watch?code=wrong", source=GUEST) as kiosk:
        assert kiosk.refusal() == "code"

    status, answer = fetch(url, "/seats", {"code": code}, GUEST)
    assert (status, answer["refused"]) == (429, "guesses")
    assert fetch(url, "/seats", {"code": code}, OTHER_GUEST)[0] == 200


def test_the_invitation_follows_a_network_that_comes_up_late(monkeypatch):
    addresses = [None]
    monkeypatch.setattr(app, "LOOK_AGAIN", 0.02)
    with served_lan(find_address=lambda: addresses[-1]) as table, Client(table.url, "/watch") as tv:
        assert ".local:" in tv.until(lambda parts: "invitation" in parts)["invitation"]["url"]
        addresses.append("127.0.0.9")
        tv.until(lambda parts: "//127.0.0.9:" in parts["invitation"]["url"])


def test_a_kiosk_alone_lets_no_phone_in():
    with served_lan(Settings(web=WebSettings(kiosk=True))) as (_, url, code):
        assert fetch(url, "/join", {"code": code, "seat": 1})[0] == 404
        with Client(url, "/watch") as kiosk:
            assert "invitation" not in kiosk.read()


def test_a_table_of_phones_needs_no_pod():
    with served_lan(replace(Settings(), table=TableSettings(pods=()))) as (_, url, code):
        with Client(url, "/seat", join(url, code, 4)) as phone:
            pick(phone, "cluedo")
            pick(phone, "start")
            assert phone.until(lambda parts: parts["notebook"])["notebook"]["hand"]
        assert fetch(url, "/seats", {"code": code})[1]["playing"]
