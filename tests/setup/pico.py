"""A Pico at the end of a pty: MicroPython's unix port, whose flash is a folder.

The real REPL answers mpremote. This adds what a board does round it: it comes back in the raw REPL
after a soft reset, and runs `main.py` after a hard one.
"""

import os
import pty
import select
import signal
import subprocess
import termios
import threading
import time
import tty

from tests.support.tools import require

MACHINE = """
import os, sys

class Part:  # with nothing wired to it
    IN = OUT = PULL_UP = 0
    def __init__(self, *_, **__): pass
    def value(self, *_): return 1
    def readfrom(self, *_): raise OSError(5)
    writeto = readfrom
    write = write_readinto = feed = deinit = __init__

class Os:
    machine = "RP2040"
    def __getattr__(self, name): return (lambda: self) if name == "uname" else getattr(os, name)

Pin = I2C = SPI = Timer = WDT = Part
mem32, sys.modules["os"] = {}, Os()

def unique_id():
    return b"a pico"

def reset():
    open("../reset", "w").close()
    raise SystemExit
"""
RUN_MAIN = "import machine; exec(open('main.py').read())"


class Pico:
    def __init__(self, folder):
        self.flash, self.modules, self._reset = folder / "flash", folder / "lib", folder / "reset"
        self.flash.mkdir(parents=True)
        self.modules.mkdir()
        (self.modules / "machine.py").write_text(MACHINE)
        (self.modules / "rp2.py").touch()
        self.cut_at = None
        """The cable falls silent once these bytes are sent to the Pico."""
        self._replugged = threading.Event()
        self._program, self._closing = require("micropython"), False
        self._usb, self._port = pty.openpty()
        tty.setraw(self._port)
        self.device = os.ttyname(self._port)
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def files(self):
        return {path.name: path.read_bytes() for path in self.flash.iterdir()}

    def replug(self):
        """Starts the Pico afresh, and returns once it has said something."""
        self.cut_at = None
        self._replugged.set()
        while self._replugged.is_set():
            time.sleep(0.01)
        assert select.select([self._port], [], [], 30)[0]

    def close(self):
        self._closing = True
        self._thread.join()
        os.close(self._usb)
        os.close(self._port)

    def _run(self):
        soft = False
        while not self._closing:
            self._boot(soft)
            soft = not (self._reset.exists() or self._replugged.is_set())
            os.write(self._usb, b"MPY: soft reboot\r\n" if soft else b"")
            self._reset.unlink(missing_ok=True)
            if self._replugged.is_set():
                # Here, before the boot, or its first words could be thrown away too.
                termios.tcflush(self._port, termios.TCIFLUSH)
                self._replugged.clear()

    def _boot(self, raw):
        ours, its = pty.openpty()
        tty.setraw(its)
        main = "" if raw else self.files().get("main.py", b"").decode()
        interruptible = bool(main) and "kbd_intr(-1)" not in main
        command = [self._program, *(["-i", "-c", RUN_MAIN] if main else [])]
        environment = {"MICROPYPATH": f"{self.modules}:.frozen"}
        streams = {"stdin": its, "stdout": its, "stderr": its}
        with subprocess.Popen(command, cwd=self.flash, env=environment, **streams) as child:
            os.write(self._usb, os.read(ours, 1)[: not raw])
            os.write(ours, b"\x01" if raw else b"")
            while not (self._closing or self._replugged.is_set()):
                ready = select.select([ours, self._usb], [], [], 0.02)[0]
                if ours in ready:
                    os.write(self._usb, os.read(ours, 4096))
                elif child.poll() is not None:
                    break
                if self._usb in ready:
                    data = os.read(self._usb, 4096)
                    if interruptible and b"\x03" in data:
                        interruptible = False
                        child.send_signal(signal.SIGINT)
                    if not (self.cut_at and self.cut_at in data):
                        os.write(ours, data)
            child.kill()
        os.close(ours)
        os.close(its)
