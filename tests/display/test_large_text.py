"""In large text no capital is lower than 9 pixels, and no word is lost."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

from pi_app.cli.sample_screens import sample_prompts
from pi_app.display import HEIGHT, WIDTH, Frame, reading_time, render, render_parts, seconds_to_read
from pi_app.display.dialogues import appearance, pages, required_phrases
from pi_app.display.font import draw_line, font, in_fonts
from pi_app.display.wording import say, words_for
from pi_app.prompts import Ask, Back, Choice, Page, Prompt
from pi_app.seats import PUBLIC
from pi_app.table import game_prompts
from pi_app.table.table import Table
from pi_app.testing import VirtualTable
from tests.config.names import corpus
from tests.config.names.test_fit import at_the_limit
from tests.support.evening import RED, cluedo_record

TALL_FONTS = {"normal": 0, "bold": 0, "large": 6}
"""Each with the first of the ten rows that stand on its baseline."""

LIT_ROWS = (16, 27, 28, 39, 40, 51, 52)
"""Where the bar and a list's highlight have their dark letters."""

STORY = tuple(f"Sentence {letter} takes up two of the rows." for letter in "ABC")
CHOICES = (Choice("a", "Yes", Back()), Choice("b", "No", Back()))
LONG_PAGE = Page(Prompt("long", "Title", STORY, CHOICES), 0, "en", 1, large=True)


def columns(ink, width):
    return [ink >> HEIGHT * x & (1 << HEIGHT) - 1 for x in range(width)]


def band(pixel_columns, top):
    return "".join([chr(column >> top & 0x3FF) for column in pixel_columns])


@cache
def shapes(word):
    lines = ((draw_line(word, face, 999), top) for face, top in TALL_FONTS.items())
    return [band(columns(line.ink, line.width), top) for line, top in lines]


def words_not_in_tall_letters(frame):
    """Looks for each word among the pixels, lit or dark."""
    lit = [int.from_bytes(frame.pixels[x::WIDTH], "little") for x in range(WIDTH)]
    bands = "\n".join(band(lit, top) for top in range(HEIGHT - 9))
    bands += "".join(band([~column for column in lit], top) for top in LIT_ROWS)
    # The dotted outline of a choice that cannot be picked runs along its top row.
    bands += "".join(band([column & ~(1 << top) for column in lit], top) for top in LIT_ROWS)
    words = " ".join(frame.text).split()
    return [word for word in words if not any(shape in bands for shape in shapes(word))]


def squeezed(lines):
    return "".join("".join(lines).split())


def assert_all_is_shown(page, *, pixels=True):
    page, words = replace(page, large=True), words_for(page.language, page.names)
    parts, normal = render_parts(page), render(replace(page, large=False))
    has_bar = bool(page.prompt.choices) and not page.prompt.footnote
    rows = [row for part in parts for row in part.text[1 : len(part.text) - has_bar]]
    shown = squeezed([parts[0].text[0], *rows, parts[0].text[-1] * has_bar])
    wanted = required_phrases(page)
    if page.prompt.footnote:
        forms = [say(wanted[-1], words, short) for short in (False, True)]
        wanted = wanted if normal.text[-1] in forms else wanted[:-1]
    for phrase in (*wanted, *page.prompt.news[::-1][: normal.news_shown]):
        forms = [squeezed(say(phrase, words, short)) for short in (False, True)]
        assert any(form in shown for form in forms), (forms, [part.text for part in parts])
    for part in parts:
        assert part.fits, part.text
        assert not (pixels and words_not_in_tall_letters(part)), part.text
        if has_bar:
            label = page.prompt.choices[page.cursor].label
            assert part.text[-1] in [say(label, words, short) for short in (False, True)]


@pytest.mark.parametrize("face", TALL_FONTS)
def test_the_fonts_of_large_text_have_capitals_of_nine_pixels(face):
    for capital in filter(str.isupper, filter(in_fonts, map(chr, range(0x500)))):
        rows = 0
        for column in columns(*font(face).glyph(capital)):
            rows |= column
        assert len(f"{rows:b}".strip("0")) >= 9, capital


def test_the_search_among_pixels_finds_small_letters_out():
    assert "Sentence" in words_not_in_tall_letters(render(replace(LONG_PAGE, large=False)))
    assert words_not_in_tall_letters(render(LONG_PAGE)) == []


@pytest.mark.long
def test_every_screen_of_the_games_and_menus_is_shown_whole():
    prompts = {appearance(prompt): prompt for prompt in sample_prompts()}.values()
    every = [page for prompt in prompts for page in pages(prompt)]
    assert len(every) > 10_000
    # Searching the pixels is slow, so it is done where a prompt has a word that it had not yet.
    searched = set()
    for page in every:
        text = " ".join(
            row for part in render_parts(replace(page, large=True)) for row in part.text
        )
        words = {(page.prompt.id, word) for word in text.split()}
        assert_all_is_shown(page, pixels=not words <= searched)
        searched |= words


@pytest.mark.long
def test_the_widest_names_are_shown_whole():
    names = at_the_limit("the")
    prompts = corpus.distinct([*corpus.cluedo(), *corpus.quintet_games()])
    assert len(prompts) > 10
    for page in (page for prompt in prompts for page in pages(prompt)):
        assert_all_is_shown(replace(page, names=names), pixels=False)


def test_any_text_is_shown_whole():
    rng = Random(0)

    def text(most, letters="Wmil-é  "):
        return "A" + "".join(rng.choices(letters, k=rng.randrange(most))).strip()

    def texts():
        return tuple(text(90, "Wmmmiil-é   \n") for _ in range(rng.randrange(3)))

    for _ in range(300):
        choices = tuple(Choice(str(n), text(30), Back(), texts()) for n in range(rng.randrange(3)))
        headline = rng.choice((None, text(40)))
        title = " ".join(text(50).split())
        prompt = Prompt("any", title, texts(), choices, headline=headline, news=texts(), dice=(3,))
        assert_all_is_shown(Page(prompt, rng.randrange(len(choices) or 1), "en", 1), pixels=False)


def test_all_parts_but_the_last_say_that_more_follows():
    corner = [part.image.crop((121, 13, 128, 49)).getbbox() for part in render_parts(LONG_PAGE)]
    assert list(map(bool, corner)) == [True, True, False]


def test_only_a_page_of_several_parts_takes_time_to_read():
    assert 12 < reading_time(LONG_PAGE) < 15
    assert reading_time(replace(LONG_PAGE, large=False)) == 0
    assert reading_time(replace(LONG_PAGE, prompt=Prompt("short", "Title", STORY[:1]))) == 0


@pytest.fixture
def showing(tmp_path, monkeypatch):
    """A table whose first pod shows `now_showing`."""
    usual = Table.page
    with VirtualTable(tmp_path) as table:
        table.now_showing = LONG_PAGE
        monkeypatch.setattr(
            Table, "page", lambda self, n: table.now_showing if n == 1 else usual(self, n)
        )
        table.wait(0.1)
        yield table


def letters_seen(table, turns):
    seen = ""
    for _ in range(turns):
        seen += table.screen(1).text[1].split()[1]
        table.wait(seconds_to_read(render(LONG_PAGE)))
    return seen


def test_the_parts_turn_by_themselves_and_a_new_page_starts_at_its_first(showing):
    assert letters_seen(showing, 4) == "ABCA"
    assert showing.choice(1) == "Yes"
    showing.now_showing = replace(LONG_PAGE, cursor=1)
    showing.wait(0.1)
    assert letters_seen(showing, 2) == "AB"


def test_a_countdown_does_not_hold_a_page_at_its_first_part(showing):
    for left in range(12, 6, -1):
        prompt = replace(LONG_PAGE.prompt, title=f"{left} seconds")
        showing.now_showing = replace(LONG_PAGE, prompt=prompt)
        showing.wait(1)
    assert showing.says(1).startswith("7 seconds Sentence B")


def test_nothing_turns_while_the_table_sleeps(showing):
    showing.wait(2 * 3600)
    outputs, sent = showing._service.outputs, []
    outputs.add_frame_listener(lambda screen, _: sent.append(screen))
    showing.wait(60)
    assert (sent, outputs.deadline()) == ([], None)
    showing.press(1, "ok")
    assert letters_seen(showing, 3) == "ABC"


def test_a_secret_in_several_parts_stays_open_until_it_has_been_read(evening, monkeypatch):
    secret = replace(LONG_PAGE.prompt, secret=True)
    task = Prompt("task", "Title", choices=(Choice("open", "Open", Ask(lambda: secret)),))
    monkeypatch.setattr(game_prompts, "task", lambda *_: ("task", task))
    table = evening(cluedo_record())
    table.menu(RED, "Players", "Large text")
    table.hold(RED, "right")
    table.choose(RED, "Open")
    assert letters_seen(table, 4) == "ABCA"
    table.wait(9)
    assert table.choice(RED) == "Open"


def test_the_times_of_a_secret_do_not_tell_its_length():
    def times(*lines):
        page = replace(LONG_PAGE, prompt=replace(LONG_PAGE.prompt, lines=lines, secret=True))
        return reading_time(page), seconds_to_read(render(page))

    assert times("Rope") == times(*STORY)


def test_every_screen_that_a_reader_of_large_text_looks_at_is_in_tall_letters(evening):
    def check():
        for screen in (RED, PUBLIC):
            shown = table.screen(screen)
            assert shown.text
            assert words_not_in_tall_letters(Frame(shown.pixels, tuple(shown.text))) == []

    table = evening()
    table.choose(RED, "Join")
    table.menu(RED, "Large text")
    check()
    table.bench.unplug_screen(2)
    table.wait(8)
    check()
    table.choose(RED, "The table", "Self-test")
    check()


def test_a_long_text_turns_between_its_sentences():
    text = "Your notebook crosses off the cards you see. Read it while others play."
    page = replace(LONG_PAGE, prompt=replace(LONG_PAGE.prompt, lines=(text,)))
    parts = [" ".join(part.text[1:-1]) for part in render_parts(page)]
    assert parts == ["Your notebook crosses off the cards you see.", "Read it while others play."]
