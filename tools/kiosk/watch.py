"""For tools/kiosk-test.sh: starts a table and the kiosk's script, and reads what Chromium shows."""

import base64
import json
import os
import re
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from urllib.request import urlopen

from websockets.sync.client import connect

RUN = Path.home() / "run"
SHOWN = (
    "document.readyState == 'complete' && document.querySelector('.qr') && document.body.innerText"
)


def ask_chromium(method, **params):
    with urlopen("http://127.0.0.1:9222/json", timeout=10) as answer:
        pages = [page for page in json.load(answer) if "/kiosk" in page["url"]]
    with connect(pages[0]["webSocketDebuggerUrl"], max_size=None) as page:
        page.send(json.dumps({"id": 1, "method": method, "params": params}))
        return json.loads(page.recv(60))["result"]


def value_of(expression):
    return ask_chromium("Runtime.evaluate", expression=expression)["result"].get("value")


def main():
    RUN.mkdir(mode=0o700)
    # The kiosk goes first, as it may at a boot. These variables stand in for a login and a screen.
    screen = {"XDG_RUNTIME_DIR": str(RUN), "WLR_BACKENDS": "headless", "WLR_RENDERER": "pixman"}
    with (RUN / "kiosk.log").open("w") as log:
        script = Path(__file__).with_name("kiosk.sh")
        kiosk = subprocess.Popen([script], env=os.environ | screen, stdout=log, stderr=log)
    subprocess.Popen([sys.executable, "-m", "pi_app", "run", "--virtual"])
    text = None
    while not text:
        time.sleep(1)
        if kiosk.poll() is not None:
            sys.exit(f"FAILED: the kiosk ended.\n{(RUN / 'kiosk.log').read_text()}")
        with suppress(OSError, LookupError):
            text = value_of(SHOWN)
    (RUN / "kiosk.png").write_bytes(
        base64.b64decode(ask_chromium("Page.captureScreenshot")["data"])
    )
    if not re.search(r"\b\d{6}\b", text):
        sys.exit(f"FAILED: the page shows no code: {text}")
    if not value_of("innerWidth == screen.width && innerHeight == screen.height"):
        sys.exit("FAILED: the page does not fill the screen.")
    print("ok: Cage runs Chromium, which fills the screen with the table's code")


main()
