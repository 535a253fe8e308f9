"""Whole processes: launch, memory and idle CPU. Linux only: it reads /proc."""

import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

SWITCHES, LIGHTS = 18, 63
IDLE_SECONDS = 4

_IDLE = f"""
    time.sleep(1)
    start = time.process_time()
    time.sleep({IDLE_SECONDS})
    print((time.process_time() - start) / {IDLE_SECONDS})
"""
IDLE_BUTTONS = f"""
import time, gpiozero
from gpiozero.pins.mock import MockFactory
with MockFactory() as factory:
    buttons = [gpiozero.Button(pin, pin_factory=factory) for pin in range(4, 4 + {SWITCHES})]
{_IDLE}"""
IDLE_TABLE = f"""
import sys, time
from pathlib import Path
from pi_app.app.settings import load_settings
from pi_app.app.emulation import Emulation
table = Emulation(load_settings(None), state_dir=Path(sys.argv[1]), record=Path(sys.argv[2]))
table.service.devices.screens.refreshing = table.service.devices.lights.refreshing = False
with table.running():
{_IDLE}"""


def idle_cpu(script: str, *arguments: object) -> float:
    """Percent of one core, over all its threads."""
    return 100 * float(
        subprocess.check_output([sys.executable, "-c", script, *map(str, arguments)])
    )


def parlour(state_dir: Path) -> tuple[list[str], str]:
    """A command, and what it says when it is ready."""
    command = [sys.executable, "-m", "pi_app", "run", "--virtual", "--state-dir", str(state_dir)]
    return command, "The table is ready"


def pinball(folder: Path) -> tuple[list[str], str] | None:
    """The same for Mission Pinball Framework, if `MPF` or the PATH leads to it."""
    if not (program := shutil.which(os.environ.get("MPF") or "mpf")):
        return None
    lines = ["#config_version=6", "hardware:", "  platform: virtual"]
    lines += ["playfields:", "  playfield:", "    tags: default", "    default_source_device: None"]
    # -b stops it from calling a media controller, but not from listening for one.
    lines += ["bcp:", "  _overwrite: true", "  debug: false"]
    for section, count in ("switches", SWITCHES), ("lights", LIGHTS):
        lines.append(f"{section}:")
        lines += [f"  {section}_{n}:\n    number: {n}" for n in range(count)]
    (folder / "config").mkdir(parents=True)
    (folder / "config" / "config.yaml").write_text("\n".join(lines) + "\n")
    return [program, "game", str(folder), "-b", "-t", "-x"], "Starting the main run loop"


def launch(command: list[str], ready: str, cache: Path) -> tuple[float, float]:
    """Milliseconds until it says that it is ready, and its MiB a second later.

    Bytecode and temporary files go to `cache`, so leave out the first launch, which fills it.
    """
    cache.mkdir(exist_ok=True)
    env = os.environ | {"PYTHONPYCACHEPREFIX": str(cache), "TMPDIR": str(cache)}
    env.pop("PYTHONDONTWRITEBYTECODE", None)
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    said, start = "", time.perf_counter()
    with subprocess.Popen(command, env=env, text=True, **pipes) as child:
        try:
            while ready not in (line := child.stdout.readline()):
                if not line:
                    raise SystemExit(f"{command[0]} ended before it was ready:\n{said}")
                said += line
            took = time.perf_counter() - start
            time.sleep(1)
            status = Path(f"/proc/{child.pid}/status").read_text()
        finally:
            child.terminate()
    return took * 1000, int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) / 1024
