"""A guest with a phone in real Chromium, who knows only what the page shows and only taps."""

from tests.support.browser import PATIENCE

READY = "[data-link=up] #prompt[data-ready=true]"

HURRY = """(speed) => {
  const later = setTimeout;
  window.setTimeout = (work, wait) => later(work, wait / speed);
}"""

QUESTION = """() => {
  const box = document.querySelector("[data-link=up] #prompt[data-ready=true]");
  const choices = [...(box?.querySelectorAll("[data-choice]:enabled") ?? [])];
  return box && { ...box.dataset, choices: choices.map(({ dataset }) => dataset.choice) };
}"""

MIDDLE = """(element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""

ANSWERED = """(serial) => new Promise((resolve) => {
  const [box, until] = [document.getElementById("prompt"), performance.now() + 500];
  const look = () => {
    const done = box.dataset.serial !== serial && box.dataset.ready === "true";
    done || performance.now() > until ? resolve() : requestAnimationFrame(look);
  };
  look();
})"""

TOO_SMALL = """() => [...document.querySelectorAll("button:enabled, input")]
  .map((target) => [target.outerHTML.slice(0, 80), target.offsetWidth, target.offsetHeight])
  .filter(([, width, height]) => width && Math.min(width, height) < 44)"""


class Phone:
    def __init__(self, browser, url, code="", size=(360, 640), speed=1, script="", **options):
        """With a code, as if the QR code was scanned. `speed` hurries the page's timers.

        `script` runs before the page's own.
        """
        viewport = dict(zip(("width", "height"), size, strict=True))
        options = {"reduced_motion": "reduce", "locale": "en-GB", **options}
        self.page = browser.new_page(viewport=viewport, has_touch=True, is_mobile=True, **options)
        self.page.set_default_timeout(PATIENCE * 1000)
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        if speed != 1:
            self.page.add_init_script(f"({HURRY})({speed})")
        if script:
            self.page.add_init_script(script)
        self.page.goto(f"{url}phone#{code}" if code else f"{url}phone")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.page.context.close()

    def ask_for(self, seat, name="", language="en"):
        self.page.tap(f"#languages [lang={language}]")
        self.page.wait_for_selector(f"html[lang={language}]")
        self.page.check(f'#seats [value="{seat}"]')
        self.page.fill("#name", name)
        self.page.tap("#sit .choice")

    def sit(self, seat, name="", language="en"):
        self.ask_for(seat, name, language)
        self.page.wait_for_selector(READY)
        return self

    def question(self):
        """Its kind, prompt, serial and open choices; None while a tap would not count."""
        return self.page.evaluate(QUESTION)

    def is_asked(self, prompt):
        self.page.wait_for_selector(f'{READY}[data-prompt="{prompt}"]')

    def choose(self, *choices, wait=True):
        """Without `wait`, for a choice after which this phone has no question."""
        for choice in choices:
            button = self.page.wait_for_selector(f'{READY} [data-choice="{choice}"]')
            serial = self.page.get_attribute("#prompt", "data-serial")
            button.tap()
            if wait:
                self.page.wait_for_selector(f'#prompt:not([data-serial="{serial}"])')

    def touch(self, selector, off=(0, 0)):
        """One tap, with no waiting: what is gone by now is left alone."""
        spot = self.page.evaluate(
            f"""(selector) => {{
              const element = document.querySelector(selector);
              if (element?.matches("button")) element.scrollIntoView({{ block: "nearest" }});
              return element && ({MIDDLE})(element);
            }}""",
            selector,
        )
        if spot:
            self.page.touchscreen.tap(spot[0] + off[0], spot[1] + off[1])

    def pause_until_answered(self, asked):
        """Or half a second, since a tap may have come to nothing."""
        self.page.evaluate(ANSWERED, asked["serial"])

    def open(self, view):
        self.page.tap(f"#tabs [data-view={view}]")

    def says(self, selector="#prompt"):
        return self.page.inner_text(selector).replace("\N{NO-BREAK SPACE}", " ")

    def small_targets(self):
        return self.page.evaluate(TOO_SMALL)
