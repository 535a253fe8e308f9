"""The virtual table on a free loopback port, and a visitor who plays it in real Chromium."""

import tempfile
import threading
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from pi_app.app.emulation import Emulation
from pi_app.config.settings import Settings
from pi_app.web.server import listen, server_for, url_of
from pi_app.web.simulator.drawer import stock_tags, with_reader
from pi_app.web.simulator.routes import simulator_app
from tests.support.tools import require

PATIENCE = 20
KEYS = {"left": "ArrowLeft", "ok": "Enter", "right": "ArrowRight"}

CANVAS_BYTES = """(canvas) => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, 128, 64);
  const bytes = Array(1024).fill(0);
  for (let y = 0; y < 64; y++)
    for (let x = 0; x < 128; x++)
      if (data[4 * (128 * y + x) + 3]) bytes[128 * (y >> 3) + x] |= 1 << (y & 7);
  return bytes;
}"""


def with_lessons(settings, lessons):
    """Most tests are of players who have played before."""
    return replace(settings, table=replace(settings.table, lessons=lessons))


@contextmanager
def served(settings=None, port=0, lessons=False, **options):
    """Yields the emulation and the page's URL. The table is laid as `parlour play` lays it."""
    settings = with_reader(with_lessons(settings or Settings(), lessons))
    options = {"stock_tags": stock_tags(settings), **options}
    folder = tempfile.TemporaryDirectory()
    table = Emulation(settings, **{"state_dir": Path(folder.name), **options})
    with folder, listen(port) as listener, table.running():
        url = url_of(listener)
        server = server_for(simulator_app(table), listener)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield table, url
        finally:
            server.should_exit = True
            thread.join(PATIENCE)


@contextmanager
def chromium():
    path = require("chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


class Visitor:
    """Knows only what the page shows, and acts only through its buttons and keys."""

    def __init__(self, browser, url, size=(1280, 720), **options):
        viewport = dict(zip(("width", "height"), size, strict=True))
        self.page = browser.new_page(viewport=viewport, **options)
        self.page.set_default_timeout(PATIENCE * 1000)
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda m: m.type == "error" and self.errors.append(m.text))
        self.page.goto(url)
        self.page.wait_for_selector("[data-link=up] .large canvas[aria-label]")

    def screen(self):
        return self.page.get_attribute(".large canvas", "aria-label")

    def sees(self, text):
        self.page.wait_for_selector(f'.large canvas[aria-label*="{text}"]')

    def pixels(self, selector):
        return bytes(self.page.eval_on_selector(selector, CANVAS_BYTES))

    def lights(self):
        lamps = "(all) => all.map(({ dataset }) => [dataset.led, dataset.rgb])"
        return {
            name: tuple(map(int, rgb.split(",")))
            for name, rgb in self.page.eval_on_selector_all("[data-led]", lamps)
        }

    def where(self, button):
        middle = """(key) => {
          const { x, y, width, height } = key.getBoundingClientRect();
          return [x + width / 2, y + height / 2];
        }"""
        return self.page.eval_on_selector(f".large [data-button={button}]", middle)

    def press(self, button, by="keys"):
        if by == "keys":
            self.page.keyboard.press(KEYS[button])
        elif by == "mouse":
            self.page.mouse.click(*self.where(button))
        else:
            self.page.touchscreen.tap(*self.where(button))

    def tap(self, thing, by="mouse"):
        button = self.page.locator(f'#tray [data-thing="{thing}"]')
        if by == "keys":
            button.press("Enter")
            button.blur()
        elif by == "mouse":
            button.click()
        else:
            button.tap()

    @contextmanager
    def finger_on(self, button):
        x, y = self.where(button)
        glass = self.page.context.new_cdp_session(self.page)
        touch = "Input.dispatchTouchEvent"
        glass.send(touch, {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
        yield
        glass.send(touch, {"type": "touchEnd", "touchPoints": []})
