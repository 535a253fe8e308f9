"""This copies the firmware of a pod or of the bridge to a Pico, by running `mpremote`.

`main.py` is removed first and put back last, so a Pico that is pulled out in between starts
nothing, and takes the firmware again.
"""

import hashlib
import json
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pi_app
from pi_app.errors import ParlourError
from pi_app.model.frozen import frozen

KINDS = ("pod", "bridge")
PATIENCE = 90.0
GET_MICROPYTHON = (
    "Hold its BOOTSEL button while you plug it in, and copy MicroPython's .uf2 file for your "
    "board, from micropython.org, to the drive that appears. Then run this again."
)
_MANIFEST = "parlour.json"
"""This file on the Pico names the kind of firmware and its files. All others are the owner's."""
_LOOK = f"""
import json, os
def read(name):
    return open(name).read(2000) if name in os.listdir() else ""
try:
    import rp2
except ImportError:
    rp2 = None
try:
    ours = json.loads(read("{_MANIFEST}"))
except ValueError:
    ours = {{"kind": "bridge" if "The bridge: look" in read("main.py") else "", "files": []}}
print("PARLOUR", json.dumps([bool(rp2), ours["kind"], ours["files"], os.listdir()]))
"""
_FINISH = """
import binascii, hashlib, os
for name, digest in {digests}.items():
    if binascii.hexlify(hashlib.sha256(open(name, "rb").read()).digest()).decode() != digest:
        raise OSError(name + " arrived damaged")
os.rename("main.new", "main.py")
"""


@frozen
class Flashed:
    """This says what a Pico now runs, and the new names of any files that were in the way."""

    kind: str
    kept: list[str]


def firmware_files(kind: str) -> dict[str, bytes]:
    """Returns one kind's files by name, from the installed package or from a checkout."""
    package = Path(pi_app.__file__).parent
    packaged = package / "firmware"
    folder = (packaged if packaged.is_dir() else package.parent / "firmware") / kind

    def read(path: Path) -> bytes:
        data = path.read_bytes()
        # Where git makes no links, as on Windows, a link is a file that holds its target's path.
        if not re.fullmatch(rb"\.\./[\w./]+\.py", data):
            return data
        before, found, inside = data.decode().partition("/pi_app/")
        return read(package / inside if found else path.parent / before)

    files = {path.name: read(path) for path in sorted(folder.glob("*.py"))}
    if "main.py" not in files:
        raise ParlourError(f"{folder} has no firmware. Install Parlour again.")
    return files


def flash(device: str, kind: str | None) -> Flashed:
    """Puts firmware on a Pico and restarts it. With no kind, only a bridge stays a bridge."""
    said = re.search(r"PARLOUR (\[.*\])", _mpremote(device, "exec", _LOOK))
    is_pico, had, ours, present = json.loads(said[1]) if said else (False, "", [], [])
    if not is_pico:
        raise ParlourError(f"{device} runs MicroPython, but is no Pico, so it is left alone.")
    kind = kind or (had if had in KINDS else "pod")
    files = firmware_files(kind)
    kept = {name: _spare_name(name, present) for name in files.keys() & {*present} - {*ours}}
    stale = sorted({*ours} & {*present}, key=lambda name: name != "main.py")
    manifest = json.dumps({"kind": kind, "files": list(files)})
    clear = [
        "import os",
        *(f"os.remove({name!r})" for name in stale),
        *(f"os.rename({name!r}, {spare!r})" for name, spare in kept.items()),
        f"with open({_MANIFEST!r}, 'w') as file: file.write({manifest!r})",
    ]
    files["main.new"] = files.pop("main.py")
    digests = {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
    with TemporaryDirectory(prefix="parlour-") as folder:
        for name, data in files.items():
            Path(folder, name).write_bytes(data)
        steps = ["exec", "\n".join(clear), "+"]
        steps += [word for name in files for word in ("cp", name, f":{name}", "+")]
        _mpremote(device, *steps, "exec", _FINISH.format(digests=digests), "reset", cwd=folder)
    return Flashed(kind, sorted(kept.values()))


def _spare_name(name: str, present: list[str]) -> str:
    spare = f"{name}.before-parlour"
    return _spare_name(spare, present) if spare in present else spare


def _mpremote(device: str, *words: str, cwd: str | None = None) -> str:
    """Runs mpremote, whose command line is stable while its modules are not."""
    # -P keeps the firmware's modules, in the working folder, from hiding Python's own.
    command = [sys.executable, "-P", "-m", "mpremote", "connect", f"port:{device}", *words]
    silent = f"{device} does not answer as MicroPython. Unplug it, plug it in, and run this again."
    try:
        done = subprocess.run(
            command,
            cwd=cwd,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=PATIENCE,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise ParlourError(silent) from None
    said = done.stdout.decode(errors="replace").strip()
    if "could not enter raw repl" in said:
        raise ParlourError(f"{silent} If that fails too, it needs MicroPython. {GET_MICROPYTHON}")
    if done.returncode:
        cause = said.rpartition("\n")[2].strip().rstrip(".")
        raise ParlourError(
            f"The firmware did not reach {device}: {cause}. Check its cable, and run this again."
        )
    return said
