"""Who gets the touch page and its socket, and what that socket carries."""

import re
import subprocess
import sys
from dataclasses import replace
from urllib.request import ProxyHandler, build_opener

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from pi_app.config.settings import WebSettings
from tests.support.evening import cluedo_record
from tests.support.lan import Client, fetch, served_lan
from tests.support.touch import ASKED, SETTINGS, record_file

ELSEWHERE = "127.0.0.2"
SOCKET = "/touch/socket"


def closed_with(client):
    with pytest.raises(ConnectionClosed) as closed:
        client.until(lambda parts: False)
    return closed.value.rcvd.code


def test_another_machine_gets_the_kiosk_and_cannot_act():
    with served_lan(replace(SETTINGS, web=WebSettings(touch=True, lan=True))) as (_, url, code):
        assert b'data-page="touch"' in fetch(url, "/kiosk")[1]
        assert b'data-page="kiosk"' in fetch(url, "/kiosk", source=ELSEWHERE)[1]
        with Client(url, SOCKET) as screen:
            screen.until(lambda parts: parts.get("invitation"))
            with Client(url, SOCKET, source=ELSEWHERE) as other:
                assert (closed_with(other), other.heard) == (1008, [])
            screen.send(do="sit", value="3")
            parts = screen.until(lambda parts: parts["touch"]["seats"])

    assert (parts["touch"]["seats"], parts["invitation"]["code"]) == ([3], code)


def test_a_table_without_the_setting_has_neither_page_nor_socket():
    with served_lan() as (_, url, _):
        assert b'data-page="kiosk"' in fetch(url, "/kiosk")[1]
        with pytest.raises(InvalidStatus):
            Client(url, SOCKET)


def test_a_secret_that_is_held_open_does_not_reach_the_page_that_takes_over(tmp_path):
    record = record_file(tmp_path, cluedo_record(*ASKED))
    with served_lan(SETTINGS, record=record) as (_, url, _), Client(url, SOCKET) as first:
        first.send(do="peek", value="2")
        first.until(lambda parts: parts.get("notebook"))
        with Client(url, SOCKET) as second:
            assert second.read()["notebook"] == {}
            assert closed_with(first) == 4409


def test_a_malformed_command_is_refused_and_the_page_plays_on():
    with served_lan(SETTINGS) as (_, url, _), Client(url, SOCKET) as screen:
        for command in ({"do": "type"}, {"do": ["sit"]}, {"do": "sit", "value": 1}, {}):
            screen.send(**command)
            assert screen.refusal() == "malformed"
        screen.send(do="sit", value="7")
        assert screen.refusal() == "taken"


@pytest.mark.long
def test_play_with_touch_is_a_table_with_no_pods_at_the_address_that_it_prints(tmp_path):
    options = ["--touch", "--no-browser", "--port", "0", "--state-dir", str(tmp_path)]
    command = [sys.executable, "-m", "pi_app", "play", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as play:
        try:
            url = re.search(r"http://\S+", play.stdout.readline())[0]
            with build_opener(ProxyHandler({})).open(url) as response:
                assert b'data-page="touch"' in response.read()
            with Client(url, SOCKET) as screen:
                screen.send(do="sit", value="1")
                parts = screen.until(lambda parts: parts.get("touch", {}).get("seats"))
        finally:
            play.terminate()

    assert {sitter["pod"] for sitter in parts["scene"]["sitters"]} == {None}
