"""Every stage of both games as a phone is sent it, for the layout test."""

import os
import tempfile
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

from pi_app.web.phone.parts import phone_parts
from tests.support.evening import Evening, _route
from tests.support.layout import Layout, Stage

SETTINGS = 'web.lan = true\ntable.lessons = false\ntable.pods = []\ntable.pace = "fast"'
NAMES = ("Marie-Antoinette", "Wolfgang Amadeus", "Maximiliaan", "", "Александра", "")
SIZES = ((360, 640), (390, 844), (640, 360))
MOST_ACTIONS = 60
MAIN_ACTIONS = (
    "#confirm",
    "#cancel",
    "form .choice",
    ".footnote button",
    "#prompt > .choice",
    ".actions .first",
    ".actions button",
)
# The first of those that the prompt has. The page marks it, since a selector cannot say "first of".
MARK_MAIN = """(selectors) => {
  const box = document.getElementById("prompt");
  document.querySelector("[data-main]")?.removeAttribute("data-main");
  const found = [...selectors, "h2"].map((selector) => box.querySelector(selector));
  found.find(Boolean).setAttribute("data-main", "");
}"""


class _Recorder:
    """Plays on six phones, and keeps the first sight of each prompt."""

    def __init__(self, table, game):
        self.table, self.game, self.sights = table, game, {}
        self.phones = {seat: table.phone() for seat in range(1, 7)}

    def keep(self, phone, name=None):
        name = f"{self.game}-{name or phone.page.prompt.id}"
        self.sights.setdefault(name, (self.table.scene, phone.view))

    def pick(self, phone, *ids):
        for id in ids:
            phone.pick(id)
            self.keep(phone)

    def enact(self, action):
        phone = self.phones[action["seat"]]
        intent = {key: value for key, value in action.items() if key != "dice"}
        self.keep(phone)
        while phone.page.prompt.id == "notice":
            self.pick(phone, phone.page.prompt.choices[0].id)
        if phone.page.prompt.id == "see":
            self.pick(phone, "see", "hide")
        for index in _route(phone.page, intent):
            self.pick(phone, phone.page.prompt.choices[index].id)
        self.keep(self.phones[action["seat"] % 6 + 1])

    def play(self, actions):
        rng, table = Random(1), self.table
        while (actions := actions - 1) and not table.status.over:
            match = table.match
            self.enact(match.game.bots["novice"](match.view(table.status.to_act), rng))

    def start(self):
        for seat, phone in self.phones.items():
            phone.join(seat, NAMES[seat - 1])
        self.keep(self.phones[1])
        self.pick(self.phones[1], self.game, "options")
        self.phones[1].send("back")
        self.pick(self.phones[1], "rules")
        self.phones[1].send("back")
        self.phones[1].pick("start")


def _cluedo(recorder):
    table, phones = recorder.table, recorder.phones
    recorder.play(MOST_ACTIONS)
    recorder.keep(phones[1], "tabs")
    phones[1].send("menu")
    recorder.keep(phones[1])
    recorder.pick(phones[1], "help")
    phones[1].send("back")
    recorder.pick(phones[1], "players", "rename")
    phones[1].send("menu")
    asker = table.phone()
    asker.join(2, "Bartholomeus")
    recorder.keep(asker, "asking")
    recorder.keep(phones[2], "asked")
    asker.send("cancel")
    while "accuse" not in phones[table.status.to_act].choices():
        recorder.play(2)
    theory = dict(zip(("suspect", "weapon", "room"), table.match.state.envelope, strict=True))
    recorder.enact({"do": "accuse", "seat": table.status.to_act, **theory})


def _quintet(recorder):
    phone = recorder.phones[1]
    phone.send("menu")
    recorder.pick(phone, "level")
    phone.send("menu")
    recorder.play(10_000)


def _against_a_bot(recorder):
    """Cluedo for two on a paper board that waits, up to the bot's suggestion."""
    phone = recorder.phones[2]
    phone.join(2, NAMES[1])
    recorder.pick(phone, "cluedo")
    phone.pick("two")
    recorder.keep(phone, "line-up")
    phone.pick("start")
    recorder.keep(phone, "tabs")
    for number in range(3):
        recorder.keep(phone, f"ok-{number}")
        phone.pick("done")


@cache
def _sights():
    waits = SETTINGS.replace("fast", "wait") + '\ntable.board = "paper"'
    with tempfile.TemporaryDirectory() as folder, Evening(Path(folder), settings=waits) as table:
        _against_a_bot(recorder := _Recorder(table, "two"))
    sights = recorder.sights
    for game in ("cluedo", "quintet"):
        with (
            tempfile.TemporaryDirectory() as folder,
            Evening(Path(folder), settings=SETTINGS) as table,
        ):
            recorder = _Recorder(table, game)
            recorder.start()
            _cluedo(recorder) if game == "cluedo" else _quintet(recorder)
            assert table.status.over
            recorder.keep(recorder.phones[1])
            sights |= recorder.sights
    return sights


def _opener(view):
    def before(page):
        page.evaluate(f"document.querySelector('#tabs [data-view={view}]').click()")
        if not os.environ.get("PARLOUR_PICTURES"):
            # The check reads no drawing, and painting the board at each size is slow.
            page.evaluate("document.getElementById('board').hidden = true")
        page.evaluate(MARK_MAIN, MAIN_ACTIONS)

    return before


def stages(language):
    """Dutch is read in large text, since its words are the longest."""
    for name, (scene, view) in _sights().items():
        page = view.page and replace(view.page, language=language, large=language == "nl")
        parts = phone_parts(scene, replace(view, page=page, language=language), view.sheet)
        if name.endswith("-tabs"):
            for tab in ("hand", "notebook", "story"):
                yield Stage(f"{name}-{tab}", parts, scene.names, ("#menu",), _opener(tab))
        else:
            yield Stage(name, parts, scene.names, ("[data-main]",), _opener("play"))


PHONE = Layout(
    "phone",
    "**/seat",
    SIZES,
    stages,
    {"has_touch": True, "init_script": "localStorage.setItem('parlour.token', 'any')"},
)
