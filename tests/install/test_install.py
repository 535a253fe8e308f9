"""Parlour as a user gets it: installed in a venv of its own, far from this checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

import pytest

from pi_app.setup.firmware import firmware_files
from tests.support.tools import require

ROOT = Path(__file__).parents[2]
BIN = "Scripts" if os.name == "nt" else "bin"
ENVIRONMENT = {
    name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "GIT_"))
}


def run(*command, cwd):
    done = subprocess.run(
        command, cwd=cwd, env=ENVIRONMENT, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def built_wheel(source):
    run(sys.executable, "-m", "build", "--wheel", cwd=source)
    return next(source.glob("dist/parlour_table-*.whl"))


def git_url(source):
    require("git")
    settings = ["-c", "user.name=test", "-c", "user.email=test@localhost"]
    run("git", "init", cwd=source)
    run("git", "add", ".", cwd=source)
    run("git", *settings, "commit", "--no-gpg-sign", "--no-verify", "-m", "Copy", cwd=source)
    return f"git+{source.as_uri()}"


def fetch(url):
    with build_opener(ProxyHandler({})).open(url, timeout=30) as response:
        return response.read()


def data_files(package):
    found = (path.relative_to(package) for path in package.rglob("*") if path.is_file())
    return {path for path in found if "__pycache__" not in path.parts and path.name[0] != "."}


@pytest.mark.long
@pytest.mark.parametrize("package", [built_wheel, git_url])
def test_an_install_simulates_prints_and_serves_the_table(package, tmp_path):
    source, home, venv = tmp_path / "source", tmp_path / "home", tmp_path / "venv"
    # A copy, so that work not yet committed is what gets tested.
    shutil.copytree(ROOT / "pi_app", source / "pi_app", ignore=shutil.ignore_patterns("*.pyc"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, source)
    shutil.copytree(ROOT / "firmware", source / "firmware", symlinks=True)
    expected = data_files(source / "pi_app") | {
        "firmware" / f for f in data_files(ROOT / "firmware")
    }
    home.mkdir()
    run(sys.executable, "-m", "venv", "--without-pip", venv, cwd=home)
    pip = [sys.executable, "-m", "pip", "--python", venv]
    run(*pip, "install", "--no-compile", package(source), cwd=home)
    source.rename(tmp_path / "gone")
    assert data_files(next(venv.glob("**/site-packages/pi_app"))) == expected

    parlour = venv / BIN / "parlour"
    for game in ("cluedo", "quintet"):
        results = json.loads(run(parlour, "simulate", game, "--seed", "1", "--json", cwd=home))
        assert results["finished"] == 10

    run(parlour, "print", "--out", "kit", "--paper", "poster", cwd=home)
    assert (home / "kit" / "quintet-board.pdf").read_bytes().startswith(b"%PDF")

    if sys.platform == "linux":
        from tests.setup.pico import Pico

        with closing(Pico(tmp_path / "pico")) as pico:
            run(parlour, "firmware", "--device", pico.device, cwd=home)
            assert firmware_files("pod").items() <= pico.files().items()

    command = [parlour, "play", "--no-browser", "--port", "0", "--state-dir", home]
    with subprocess.Popen(
        command, cwd=home, env=ENVIRONMENT, stdout=subprocess.PIPE, text=True
    ) as table:
        give_up = threading.Timer(120, table.kill)
        give_up.start()
        try:
            urls = (re.search(r"http://(127\.0\.0\.1|localhost):\d+/?", x) for x in table.stdout)
            url = next(filter(None, urls), [None])[0]
            assert url, "parlour play printed no URL"
            page = fetch(url).decode()
            assets = re.findall(r'<(?:script|link|img)\b[^>]*?(?:src|href)="([^":]+)"', page)
            assert any(".js" in asset for asset in assets)
            for asset in assets:
                assert fetch(urljoin(url, asset)), asset
        finally:
            give_up.cancel()
            table.kill()
