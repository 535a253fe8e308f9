"""A table to be killed. Bots play with the system's dice, and all that is shown is reported."""

import json
import os
import sys
import time
from pathlib import Path

from pi_app.app.emulation import Emulation
from pi_app.app.settings import load_settings
from pi_app.buttons import Button

SPEED = 200


def main(state_dir, record=None):
    table = Emulation(load_settings(None), state_dir=state_dir, record=record, speed=SPEED)
    service, told = table.service, None

    def tell():
        # The scene's story is what has been shown.
        nonlocal told
        scene = table.scene
        if scene.view is not None and (story := scene.game.story(scene.view)) != told:
            told = story
            line = {"number": scene.number, "story": list(map(repr, story))}
            os.write(1, json.dumps(line).encode() + b"\n")

    def on_frame(screen, frame):
        # A picture on its way to a screen may show any action made so far.
        line = {"number": service.table.scene().number, "actions": service.record()[1:]}
        if line != on_frame.last:
            on_frame.last = line
            os.write(1, json.dumps(line).encode() + b"\n")

    on_frame.last = None
    service.outputs.add_frame_listener(on_frame)
    service.outputs.add_scene_listener(lambda *_: tell())
    with table.running(on_end=lambda: os._exit(1)):
        while True:
            if table.scene.paused:  # "Continue"
                table.bench.drive(1, Button.OK, True)
                time.sleep(0.001)
                table.bench.drive(1, Button.OK, False)
            time.sleep(0.02)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
