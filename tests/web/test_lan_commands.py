"""`--lan` and `[web]`, as a shell would run them."""

import re
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from pi_app.web.server import listen
from tests.support.lan import Client, fetch, join

RUN = ["-m", "pi_app", "run", "--virtual"]


@contextmanager
def started(*arguments, until):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([sys.executable, *arguments], text=True, **pipes) as process:
        try:
            said = [""]
            while until not in said[-1]:
                said.append(process.stdout.readline())
                assert said[-1], "".join(said)
            yield said
            process.send_signal(signal.SIGTERM)
            said.append(process.communicate(timeout=20)[0])
            assert process.returncode == 0, said
        finally:
            process.kill()


@pytest.mark.parametrize("command", ["run --virtual", "play --no-browser"])
def test_a_phone_joins_a_table_with_no_pods(command, tmp_path):
    (tmp_path / "s.toml").write_text("[table]\npods = []\n")
    options = ["--lan", "--port=0", f"--config={tmp_path / 's.toml'}", f"--state-dir={tmp_path}"]
    with started("-m", "pi_app", *command.split(), *options, until="Phones join") as said:
        url = re.search(r"http://127\.0\.0\.1:\d+/", "".join(said))[0]
        with Client(url, "/watch") as kiosk:
            code = kiosk.until(lambda parts: "invitation" in parts)["invitation"]["code"]
        # Another of the machine's addresses, which the server was never told of.
        other = url.replace("127.0.0.1", "127.0.0.7")
        token = join(other, code, 2, source="127.0.0.2")
        with Client(other, "/seat", token, "127.0.0.2") as phone:
            assert phone.read()["me"]["seat"] == 2
        assert fetch(url, "/")[0] == (200 if "play" in command else 307)
        assert fetch(other, "/", source="127.0.0.2")[0] == 307

    assert token not in "".join(said) and "Traceback" not in "".join(said)
    assert (code in "".join(said)) == ("play" in command)


def test_with_the_web_off_the_service_imports_none_of_it(tmp_path):
    with started("-X", "importtime", *RUN, f"--state-dir={tmp_path}", until="is ready") as said:
        pass
    imported = set(re.findall(r"\| +([\w.]+)$", "".join(said), re.MULTILINE))
    assert "pi_app.app.service" in imported
    assert not imported & {"pi_app.web", "starlette", "uvicorn", "websockets", "segno"}


def test_a_port_in_use_is_named_with_the_way_out(tmp_path):
    with listen(0) as taken:
        port = taken.getsockname()[1]
        (tmp_path / "s.toml").write_text(f"[web]\nkiosk = true\nport = {port}\n")
        options = [f"--config={tmp_path / 's.toml'}", f"--state-dir={tmp_path}"]
        result = subprocess.run([sys.executable, *RUN, *options], capture_output=True, text=True)

    assert result.returncode == 2
    assert f"port {port} is in use" in result.stderr and "web.port" in result.stderr
