"""A press is answered with work that was done while the player was reading."""

from pi_app.app import look_ahead
from pi_app.games.cluedo.ui.notebook import pages
from pi_app.prompts import Ask, Choice, Prompt
from pi_app.table.dialogue import Dialogue
from pi_app.table.events import Announce
from tests.games.cluedo.notebook.test_notebook import at_level
from tests.support.evening import RED, YELLOW, cluedo_record


def test_a_press_finds_its_picture_drawn(evening, monkeypatch):
    table = evening(cluedo_record())
    table.hold(RED, "right")
    service, drawn, render = table.emulation.service, [], look_ahead.render_parts
    monkeypatch.setattr(look_ahead, "render_parts", lambda page: drawn.append(page) or render(page))

    for button in ("right", "left", "ok"):
        before = table.screen(RED).text
        with monkeypatch.context() as busy:
            busy.setattr(service, "draw_ahead", lambda: False)
            drawn.clear()
            table.press(RED, button)
            assert table.screen(RED).text != before
            assert table.page(RED) not in drawn
        table.wait(0.1)


def test_nothing_that_is_drawn_ahead_is_sent(evening):
    table, sent = evening(cluedo_record()), []
    table.hold(YELLOW, "right")
    table.emulation.service.outputs.add_frame_listener(lambda _, frame: sent.append(frame))
    table.press(YELLOW, "right")
    table.press(YELLOW, "left")

    assert any(page.prompt.secret for page in table.emulation.service.table.next_pages(YELLOW))
    assert [frame.text[0] for frame in sent] == [table.screen(YELLOW).text[0]] * 2


def test_a_prompt_that_was_built_ahead_does_not_outlive_a_change():
    def tree(text):
        return Prompt("root", "", choices=(Choice("go", "", Ask(lambda: Prompt("below", text))),))

    dialogue = Dialogue(tree("old"))
    assert dialogue.top.prebuild_below().title == "old"
    dialogue.rebuild(tree("new"))

    assert dialogue.top.below(dialogue.top.choice.then).title == "new"


def test_a_button_that_chatters_for_ever_holds_up_nobody_else(evening):
    table = evening()
    table.edge(3, "ok", down=True)
    table.emulation.service.post(Announce("News", "Tea is ready"))
    for step in range(12):
        table.wait(0.001)
        table.edge(3, "ok", down=step % 2 == 1)

    assert "Tea is ready" in table.says(0)


def test_slow_work_waits_for_the_press_that_asks_for_it(evening, monkeypatch):
    table, asked, why = evening(cluedo_record()), [], pages.why
    monkeypatch.setattr(pages, "why", lambda *args: asked.append(args) or why(*args))
    at_level(table, RED, "Deduce")
    table.choose(RED, "My notebook", "Rooms", "Kitchen")
    table.point_at(RED, "Why")
    table.press(RED, "right")
    table.press(RED, "left")
    assert not asked

    table.press(RED, "ok")
    assert len(asked) == 1
    assert "You hold the Kitchen" in table.says(RED)
