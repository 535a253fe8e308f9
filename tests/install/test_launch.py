"""launch.py, with real venvs and real pip, on a tiny project that needs no network."""

import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

LAUNCH = Path(__file__).parents[2] / "launch.py"
PROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """\
import os, zipfile

def build_editable(folder, config_settings=None, metadata_directory=None):
    name = "tiny-1-py3-none-any.whl"
    with zipfile.ZipFile(os.path.join(folder, name), "w") as wheel:
        wheel.writestr("tiny.pth", os.getcwd())
        about = "tiny-1.dist-info/"
        wheel.writestr(about + "METADATA", "Metadata-Version: 2.1\\nName: tiny\\nVersion: 1")
        wheel.writestr(about + "WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true")
        wheel.writestr(about + "RECORD", "")
    return name
"""


@pytest.mark.long
def test_it_mends_a_half_made_venv_and_installs_again_only_after_a_change(tmp_path):
    project = tmp_path / "my games"
    (project / "pi_app").mkdir(parents=True)
    (project / "pi_app" / "__main__.py").write_text("import sys; print(*sys.argv[1:]); sys.exit(7)")
    (project / "pyproject.toml").write_text(PROJECT)
    (project / "backend.py").write_text(BACKEND)
    shutil.copy(LAUNCH, project)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", project / ".venv"], check=True)

    def launch():
        command = [sys.executable, project / "launch.py", "play", "--port", "0"]
        run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        return run.returncode, run.stdout, run.stderr

    code, said, notes = launch()
    assert (code, said) == (7, "play --port 0\n"), notes
    assert "Setting up" in notes
    assert launch() == (7, "play --port 0\n", "")

    (project / "pyproject.toml").write_text("not TOML")
    code, said, notes = launch()
    assert (code, said) == (2, "")
    assert "pip failed" in notes


@pytest.fixture
def main(tmp_path):
    (tmp_path / "pyproject.toml").write_text(PROJECT)
    return runpy.run_path(shutil.copy(LAUNCH, tmp_path / "launch.py").as_posix())["main"]


def test_an_old_python_is_told_so(main, monkeypatch, capsys):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version_info", (3, 9, 2))
        code = main(["play"])
    assert code == 2
    assert "needs Python 3.11 or newer, and this is 3.9" in capsys.readouterr().err


def test_a_python_without_venv_is_told_what_to_install(main, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "ensurepip", None)
    assert main(["play"]) == 2
    assert "apt install python3-venv" in capsys.readouterr().err
