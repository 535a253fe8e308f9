"""The first page of the guide, followed as it is written on a folder that looks like a Pi."""

import re
import subprocess
import sys
import tarfile
from io import BytesIO

import pytest

from tests.support import installer
from tests.support.installer import PROJECT, Pi


@pytest.mark.long
@pytest.mark.skipif(sys.platform != "linux", reason="the commands are for the Pi")
def test_a_copy_from_windows_unpacks_and_installs(tmp_path, monkeypatch):
    with tarfile.open(tmp_path / "parlour.tar.gz", "w:gz", compresslevel=1) as archive:
        for path in (*PROJECT.glob("systemd/*"), *PROJECT.glob("pi_app/**/*")):
            if path.is_file() and (path.suffix in (".py", ".toml") or "systemd" in path.parts):
                data = path.read_bytes().replace(b"\n", b"\r\n")
                member = tarfile.TarInfo(str(path.relative_to(PROJECT)))
                member.size = len(data)
                archive.addfile(member, BytesIO(data))
    page = (PROJECT / "docs/build/start.md").read_text()
    unpack = re.search(r"(?s)Unpack it:\s*```sh\n(.*?)```", page)[1]

    subprocess.run(["bash", "-ec", unpack], cwd=tmp_path, check=True)
    monkeypatch.setattr(installer, "PROJECT", tmp_path / "parlour")
    pi = Pi(tmp_path / "pi")
    pi.install("--kit", "breadboard")

    assert 'kit = "breadboard"' in pi.read("etc/parlour/parlour.toml")
    assert b"\r" not in (pi.root / "etc/systemd/system/parlour.service").read_bytes()
