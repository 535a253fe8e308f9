"""`parlour play`, as a shell would run it."""

import json
import re
import signal
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest
from websockets.sync.client import connect

from pi_app.cli import main
from pi_app.web.server import listen
from tests.support.browser import PATIENCE

PLAY = [sys.executable, "-m", "pi_app", "play", "--no-browser"]


@pytest.mark.long
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_prints_its_address_and_stops_cleanly_with_a_page_open(stop, tmp_path):
    command = [*PLAY, "--port", "0", "--state-dir", str(tmp_path)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as play:
        try:
            address = re.search(r"http://(127\.0\.0\.1:\d+)/", play.stdout.readline().decode())[1]
            with build_opener(ProxyHandler({})).open(f"http://{address}/") as response:
                assert b"<title>Parlour</title>" in response.read()
            with connect(f"ws://{address}/pods", proxy=None) as page:
                assert json.loads(page.recv(PATIENCE))["scene"]["reader"]
                play.send_signal(stop)

                assert play.communicate(timeout=PATIENCE) == (b"", b"")
            assert play.returncode == 0
        finally:
            play.kill()


def test_a_port_in_use_is_named_with_the_way_out():
    with listen(0) as taken:
        port = taken.getsockname()[1]
        result = subprocess.run([*PLAY, "--port", str(port)], capture_output=True, text=True)

    assert result.returncode == 2
    assert f"port {port} is in use" in result.stderr and "--port 0" in result.stderr


@pytest.mark.parametrize("port", ["65536", "-1", "eighty"])
def test_a_port_that_cannot_be_is_refused(port, capsys):
    assert main(["play", f"--port={port}"]) == 2
    assert "0 to 65535" in capsys.readouterr().err
