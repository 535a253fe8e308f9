"""`parlour run --virtual` with someone at the pods, for the guest, which has no buttons.

A name written to the pipe `job` calls that function, inside the sandbox of the unit.
"""

import os
import socket
import sys
import threading
import time
from pathlib import Path

from pi_app.app import service
from pi_app.buttons import Button
from pi_app.cli import main
from pi_app.devices.virtual import bench

RUN = Path(os.environ["RUNTIME_DIRECTORY"])
made = {}
texts = {}


def keep(kind):
    make = kind.__init__

    def init(self, *args, **keywords):
        make(self, *args, **keywords)
        made[kind] = self
        if kind is service.Service:
            self.outputs.add_frame_listener(lambda n, frame: texts.update({n: frame.text}))

    kind.__init__ = init


def push(pod, button, seconds=0.08):
    made[bench.Bench].drive(pod, button, True)
    time.sleep(seconds)
    made[bench.Bench].drive(pod, button, False)
    time.sleep(0.45)


def choose(pod, *labels):
    """Moves to the first choice that has one of these words in it, and picks it."""
    for _ in range(20):
        if any(label in texts[pod][-1].lower() for label in labels):
            return push(pod, Button.OK)
        push(pod, Button.RIGHT)
    raise LookupError(f"no {labels} at {texts[pod]}")


def actions():
    return len(made[service.Service].record()[1:])


def play():
    """OK on three pods in turn starts or resumes a game, and plays it."""
    goal = max(actions(), 2) + 3
    for turn in range(90):
        pod = turn % 3 + 1
        push(pod, Button.RIGHT if "Step to another." in texts[pod] else Button.OK)
        if actions() >= goal:
            return actions()
    raise LookupError(f"stuck at {texts}")


def screen():
    return " / ".join(texts[1])


def power_off():
    for _ in range(3):  # past whatever the table says as it starts
        push(1, Button.LEFT, 1.5)
    push(1, Button.RIGHT, 1.5)
    choose(1, "the table")
    choose(1, "switch off")
    choose(1, "yes")


def reach():
    """What the sandbox must leave open: a device of each group, and the network."""
    for device in ("/dev/ttyS2", "/dev/gpio-stand-in", "/dev/i2c-stand-in", "/dev/spi-stand-in"):
        os.close(os.open(device, os.O_RDWR | os.O_NONBLOCK | os.O_NOCTTY))
    with socket.create_server(("127.0.0.1", 0)) as server:
        socket.create_connection(server.getsockname()).close()
    return "reached"


def hang_screens():
    made[service.Service].devices.screens.pump = lambda now: time.sleep(3600)
    return "hung"


def serve():
    while True:
        job = globals()[(RUN / "job").read_text().strip()]
        try:
            answer = job()
        except Exception as error:
            answer = f"error: {error!r}"
        (RUN / "answer").write_text(f"{answer}\n")


for kind in (bench.Bench, service.Service):
    keep(kind)
for name in ("job", "answer"):
    os.mkfifo(RUN / name)
threading.Thread(target=serve, daemon=True).start()
sys.exit(main(["run", "--virtual", "--seed", "1"]))
