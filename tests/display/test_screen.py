import struct
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pi_app.display import BLANK, Frame, render
from pi_app.display.font import draw_line
from pi_app.display.frame import at, box, from_columns
from pi_app.model.pictures import Picture, dice_picture
from pi_app.prompts import Back, Choice, Page, Prompt
from pi_app.seats import SEATS
from pi_app.text import seat_name

ROOMS = ("Hall", "Billiard Room", "Study", "Conservatory", "Kitchen", "Dining Room")
SENTENCE = "Plum is in the Library."
RULE = 1 << 11
BAR = box(0, 50, 128, 14)


def choices(*labels):
    return tuple(Choice(label, label, Back()) for label in labels)


def show(*lines, title="Your turn", cursor=0, language="en", seat=1, **more):
    more.setdefault("choices", choices("Roll", "Accuse"))
    return render(Page(Prompt("test", title, lines, **more), cursor, language, seat))


def ink(frame):
    return from_columns(int.from_bytes(frame.pixels[x::128], "little") for x in range(128))


def shows(frame, text, faces=("normal", "medium", "small", "bold", "large")):
    """Whether these letters stand anywhere on the screen, lit or dark, with nothing over them."""
    screen = columns(ink(frame), 128)
    for face in faces:
        line = draw_line(text, face, 1000)
        letters = columns(line.ink, line.width)
        rows = [y for y in range(20) if any(column >> y & 1 for column in letters)]
        height = rows[-1] - rows[0] + 1
        for y in range(65 - height):
            judged = (1 << height) - 1 & ~(RULE >> y)  # the title's tails cross its rule
            strip = "".join(chr(column >> y & judged) for column in screen)
            for dark in (0, judged):
                if "".join(chr(column >> rows[0] & judged ^ dark) for column in letters) in strip:
                    return True
    return False


def columns(ink, width):
    return struct.unpack(f"<{width}Q", ink.to_bytes(8 * width, "little"))


def solid(width, height):
    return Picture(((1 << height) - 1,) * width, height)


def test_the_text_reads_from_the_title_down_to_the_choice():
    frame = show("Hello", headline="Plum", news=("Two",), cursor=1)
    assert frame.text == ("Your turn", "Plum", "Hello", "Two", "Accuse")
    assert frame.fits


def test_the_image_has_the_controllers_bytes_the_right_way_up():
    pixels = bytearray(1024)
    pixels[2 * 128 + 5] = 0b1000
    image = Frame(bytes(pixels)).image
    assert (image.mode, image.size, image.getbbox()) == ("1", (128, 64), (5, 19, 6, 20))
    assert BLANK.image.getbbox() is None


def test_rendering_does_not_load_pillow():
    script = (
        "import sys; from pi_app.display import render; from pi_app.prompts import Page, Prompt;"
        "render(Page(Prompt('a', 'b'), 0, 'en', 1)); assert 'PIL' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_each_seat_has_its_own_badge():
    assert len({show(seat=seat).pixels for seat in (*SEATS, None)}) == 7


@pytest.mark.parametrize(
    ("count", "offered", "face"),
    [
        (3, ("OK",), "normal"),
        (4, ("OK",), "small"),
        (4, (), "normal"),
        (5, (), "medium"),
        (6, (), "small"),
    ],
)
def test_letters_shrink_no_more_than_the_lines_need(count, offered, face):
    frame = show(*[SENTENCE] * count, choices=choices(*offered))
    assert frame.fits
    assert frame.text.count(SENTENCE) == count
    assert shows(frame, SENTENCE, [face])


def test_a_short_form_comes_before_small_letters():
    assert show(seat_name(2), "a", "b").text[1] == "Colonel Mustard"
    frame = show(seat_name(2), "a", "b", picture=solid(48, 48))
    assert frame.text[1] == "Mustard"
    assert shows(frame, "Mustard", ["normal"])


def test_letters_shrink_for_the_latest_news_and_old_news_goes_whole():
    news = ("First", "Second, which runs to a second line of text", "Third", "Fourth")
    frame = show(SENTENCE, news=news)
    assert frame.text[1:-1] == (SENTENCE, "Third", "Fourth")
    assert (frame.news_shown, frame.fits) == (2, True)
    assert show(SENTENCE, SENTENCE, SENTENCE, news=news).news_shown == 1


def test_a_choice_that_cannot_be_picked_is_not_lit():
    barred = show(choices=(Choice("rope", "Rope", None),))
    assert (ink(barred) & BAR).bit_count() < BAR.bit_count() / 4
    assert (ink(show(choices=choices("Rope"))) & BAR).bit_count() > BAR.bit_count() * 3 / 4


def test_arrows_and_the_cursors_place_show_only_among_several_choices():
    alone = ink(show(choices=choices("OK")))
    first, second = (ink(show(choices=choices("OK", "OK"), cursor=n)) for n in (0, 1))
    assert alone & BAR != first & BAR == second & BAR
    assert first != second


def test_a_choices_picture_replaces_the_prompts():
    offered = (Choice("a", "A", Back(), picture=solid(48, 48)), Choice("b", "B", Back()))
    corner = box(80, 0, 48, 48)
    dice = dice_picture((3, 4))
    assert ink(show(choices=offered, picture=dice)) & corner == corner
    second = ink(show(choices=offered, picture=dice, cursor=1))
    assert second & box(111, 13, 17, 36) == at(from_columns(dice.columns), 111, 13)


@pytest.mark.parametrize(
    "too_much",
    [
        {"title": "word " * 20},
        {"headline": "word " * 20},
        {"choices": choices("word " * 20)},
        {"choices": (Choice("a", "A", Back(), ("word " * 50,)),)},
        {"choices": (Choice("a", "A", Back(), ("w" * 50,)),)},
    ],
)
def test_too_much_is_cut_with_an_ellipsis(too_much):
    frame = show(**too_much)
    assert not frame.fits
    assert sum(line.endswith("…") for line in frame.text) == 1


def test_a_missing_letter_or_an_outsize_picture_is_drawn_but_reported():
    assert not show("漢").fits
    assert show("漢").pixels != show(" ").pixels
    assert not show(picture=solid(200, 90)).fits


def test_an_accent_typed_apart_joins_its_letter():
    assert show("E\u0301lise") == show("Élise")


def test_prompt_lines_stand_still_while_the_choices_lines_change():
    offered = (Choice("a", "A", Back(), ("One",)), Choice("b", "B", Back(), (SENTENCE,) * 3))
    first, second = (ink(show("Where to?", choices=offered, cursor=n)) for n in (0, 1))
    top_line = box(0, 13, 128, 8)
    assert first & top_line == second & top_line != 0


@pytest.mark.parametrize(("lines", "most"), [(0, 512), (1, 512), (2, 380), (4, 340)])
def test_a_step_through_choices_changes_few_bytes(lines, most):
    said = [SENTENCE] * lines
    frames = [show(*said, choices=choices(*ROOMS), cursor=n) for n in range(len(ROOMS))]
    spans = 0
    for before, after in zip(frames, frames[1:] + frames[:1], strict=True):
        for start in range(0, 1024, 128):
            changed = [x for x in range(start, start + 128) if before.pixels[x] != after.pixels[x]]
            spans += changed[-1] - changed[0] + 1 if changed else 0
    assert 0 < spans / len(frames) < most


words = st.text("aegilmpwyÉÇW1.,●★", min_size=1, max_size=7)
phrases = st.lists(words, min_size=1, max_size=3).map(" ".join)
pictures = st.none() | st.builds(solid, st.integers(1, 48), st.integers(1, 48))


def prompts(phrase):
    lines = st.lists(phrase, max_size=2).map(tuple)
    choice = st.builds(
        Choice, st.just("c"), phrase, st.sampled_from([None, Back()]), lines, pictures
    )
    return st.builds(
        Prompt,
        id=st.just("p"),
        title=phrase,
        lines=lines,
        choices=st.lists(choice, max_size=3).map(tuple),
        headline=st.none() | phrase,
        news=st.lists(phrase, max_size=7).map(tuple),
        picture=pictures,
    )


@pytest.mark.long
@settings(max_examples=120, derandomize=True, deadline=None)
@given(prompts(phrases), st.sampled_from([None, *SEATS]))
def test_a_frame_that_fits_shows_every_word_unobscured(prompt, seat):
    frame = render(Page(prompt, 0, "en", seat))
    assert all(shows(frame, line) for line in frame.text)
    if frame.fits:
        wanted = [prompt.title, prompt.headline or "", *prompt.lines]
        wanted += prompt.choices[0].lines if prompt.choices else ()
        wanted += prompt.news[len(prompt.news) - frame.news_shown :]
        labels = [choice.label for choice in prompt.choices]
        # A list also shows the choices that follow, and its text ends with the current one.
        endings = ([*labels[1:rows], *labels[:1]] for rows in range(1, 4))
        assert " ".join(frame.text).split() in [" ".join(wanted + end).split() for end in endings]
    else:
        assert any(line.endswith("…") for line in frame.text)


@pytest.mark.long
@settings(max_examples=120, derandomize=True, deadline=None)
@given(prompts(st.text(max_size=60)), st.integers(-3, 9))
def test_any_text_stays_on_the_screen_and_off_the_bar(prompt, cursor):
    assert len(render(Page(prompt, cursor, "fr", 3)).pixels) == 1024
    if prompt.choices:
        # A booklet's choices are never a list, which would take the bar's place.
        frame = render(Page(replace(prompt, booklet=True), cursor, "fr", 3))
        labels = tuple(replace(choice, lines=(), picture=None) for choice in prompt.choices)
        bare = render(Page(Prompt("p", "", choices=labels, booklet=True), cursor, "fr", 3))
        assert ink(frame) & BAR == ink(bare) & BAR


def test_a_name_with_no_letter_yet_has_its_cursor_clear_of_the_title():
    choices = tuple(Choice(letter, letter, Back()) for letter in "ABCDE")
    prompt = Prompt("spell", "Title", ("Done is left of A.",), choices, headline="_")
    assert render(Page(prompt, 0, "en", 1)).image.crop((0, 12, 128, 20)).getbbox() is None
