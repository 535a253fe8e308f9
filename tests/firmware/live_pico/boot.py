"""Run the firmware's main.py in real time: `micropython boot.py MAIN`, with a pty for USB.

If it ends at the prompt, this answers the next two bytes as a REPL would answer mpremote's.
"""

import os
import sys


class Os:
    machine = "Raspberry Pi Pico with RP2040"
    getenv = os.getenv

    @staticmethod
    def uname():
        return Os


sys.modules["os"] = Os
with open(sys.argv[1]) as source:
    exec(source.read(), {"__name__": "__main__"})
if sys.stdin.buffer.read(2) == b"\r\x01":
    sys.stdout.write("raw REPL")
sys.stdin.buffer.read(1)
