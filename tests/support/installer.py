"""A folder that looks like a Pi, for the installer. `os` stands in for the system's commands."""

import os
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).parents[2]
CONFIG = "dtparam=audio=on\n\n[cm5]\ndtoverlay=dwc2,dr_mode=host\n"
CMDLINE = "console=serial0,115200 console=tty1 root=PARTUUID=1234-02 rootwait\n"
OS = """#!/bin/bash
cd "$PARLOUR_TEST_ROOT"
case "$*" in
dpkg-query*) [[ " $HAVE " == *" ${!#} "* ]] && echo installed; exit ;;
getent*) grep -q "^${2/passwd/user}add .* $3$" commands 2>/dev/null; exit ;;
*is-active*) [ -e running ]; exit ;;
*is-enabled*) [ ! -e no-network-manager ]; exit ;;
*version_info*) exit ;;
esac
echo "$*" >>commands
[ ! -e keep-failing ] || rm -f failed
if [[ -n $FAIL && "$*" == *"$FAIL"* && ! -e failed ]]; then touch failed; exit 1; fi
case "$*" in
*"parlour setup"*) install -D answers "${!#}" 2>/dev/null || exit 130 ;;
*restart*) touch running ;;
"systemctl stop"* | "systemctl disable"*) rm -f running ;;
esac
"""


class Pi:
    def __init__(self, root):
        self.root = root
        for folder in ("run/systemd/system", "etc/systemd/system"):
            (root / folder).mkdir(parents=True)
        self.write("proc/device-tree/model", "Raspberry Pi 4 Model B Rev 1.4\0")
        self.write("proc/version", "Linux version 6.6.51+rpt-rpi-v8 #1 SMP (2024-10-08)\n")
        self.write("boot/firmware/config.txt", CONFIG)
        self.write("boot/firmware/cmdline.txt", CMDLINE)
        self.write("os", OS).chmod(0o755)

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def read(self, name):
        return (self.root / name).read_text()

    def files(self):
        paths = (p for p in self.root.rglob("*") if p.name not in ("commands", "failed"))
        return {path: path.is_file() and path.read_bytes() for path in paths}

    def install(self, *options, code=0, fail="", have="python3-venv python3-pip"):
        env = {**os.environ, "PARLOUR_TEST_ROOT": str(self.root), "FAIL": fail, "HAVE": have}
        env["PATH"] = f"{Path(sys.executable).parent}:{env['PATH']}"
        command = [PROJECT / "systemd/install.sh", *options]
        result = subprocess.run(
            command, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True
        )
        assert result.returncode == code, result.stderr
        return result.stdout + result.stderr

    def added(self):
        """The lines of config.txt that the installer added, less comments and filters."""
        lines = self.read("boot/firmware/config.txt").partition("# BEGIN")[2].splitlines()[1:]
        return [line for line in lines if line and line[0] not in "#["]
