"""A table that is played on its own screen, and that screen with no page in between."""

import json

from pi_app.config.settings import Settings, TableSettings, WebSettings
from pi_app.table.events import Touch
from pi_app.words import Words
from tests.support.evening import RED_IN_THE_LOUNGE, _route

SETTINGS = Settings(table=TableSettings(pods=(), pace="fast"), web=WebSettings(touch=True))
TOUCH = "web.touch = true\nscreens.public = false\nlights.chip = 'none'\n"
ALONE = TOUCH + "table.pods = []"
ASKED = [*RED_IN_THE_LOUNGE, {"do": "suggest", "seat": 1, "suspect": "white", "weapon": "rope"}]


class Screen:
    def __init__(self, table):
        self.table = table

    @property
    def view(self):
        return self.table.emulation.service.table.touch_view()

    def send(self, do, value=""):
        return self.table.send(Touch(self.view.main.serial, do, str(value)))

    def pick(self, *ids):
        for id in ids:
            assert self.send("pick", id) is None, self.view.main.page.prompt

    def act(self, action):
        while self.view.main.can_go_back:
            self.send("back")
        for index in _route(self.view.main.page, {k: v for k, v in action.items() if k != "dice"}):
            if self.view.cover:
                self.send("hold")
            self.pick(self.view.main.page.prompt.choices[index].id)
        self.send("release")

    def labels(self):
        return [Words("en").say(choice.label) for choice in self.view.main.page.prompt.choices]


def record_file(folder, lines):
    (path := folder / "record.jsonl").write_text("\n".join(map(json.dumps, lines)))
    return path
