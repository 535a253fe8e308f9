from dataclasses import replace

import pytest

from pi_app.display import render, render_parts
from pi_app.prompts import Back, Choice, Page, Prompt, booklet
from tests.display.test_screen import ROOMS, SENTENCE, choices, shows, solid


def listed(*lines, cursor=0, large=False, **more):
    more.setdefault("choices", choices(*ROOMS))
    return render(Page(Prompt("test", "Where?", lines, **more), cursor, "en", 1, large=large))


def rows(frame):
    return [line for line in frame.text if line in ROOMS]


@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize(("lines", "count"), [(0, 4), (1, 3), (2, 2)])
def test_the_choices_take_the_rows_that_the_lines_leave(lines, count, large):
    for cursor, room in enumerate(ROOMS):
        frame = listed(*[SENTENCE] * lines, cursor=cursor, large=large)
        assert frame.fits
        assert (len(rows(frame)), frame.text[-1]) == (count, room)
        assert frame.text.count(SENTENCE) == lines
        assert all(shows(frame, line, ("normal", "bold")) for line in frame.text)


def test_the_next_choice_is_in_sight_before_the_cursor_reaches_it():
    for cursor, following in enumerate(ROOMS[1:]):
        assert following in listed(cursor=cursor).text
        assert following in listed(SENTENCE, cursor=cursor).text


def test_the_rows_stand_still_while_the_highlight_moves():
    assert len({frozenset(rows(listed(cursor=cursor))) for cursor in range(len(ROOMS))}) == 2


def test_one_choices_long_hint_decides_for_all_so_that_nothing_jumps():
    offered = (*choices(*ROOMS), Choice("long", "Long", Back(), (SENTENCE,) * 4))
    assert rows(listed(choices=offered)) == ["Hall"]


def test_large_text_gives_up_the_list_before_it_shrinks_a_line():
    assert len(rows(listed(*[SENTENCE] * 3))) == 2
    assert rows(listed(*[SENTENCE] * 3, large=True)) == ["Hall"]


def test_a_picture_stands_beside_a_list_whose_labels_leave_it_room():
    narrow = choices("Hall", "Study", "Kitchen")
    assert len(rows(listed(picture=solid(48, 48), choices=narrow))) == 3
    wide = choices("Hall", "Study", "The Great Billiard Room")
    assert rows(listed(picture=solid(48, 48), choices=wide)) == ["Hall"]


def test_a_booklets_pages_are_not_listed():
    (frame,) = render_parts(Page(booklet("b", "Help", (("One",), ("Two",))), 0, "en", 1))
    assert frame.text == ("Help", "One", "Page 1/2")


def test_a_row_that_cannot_be_picked_is_not_lit():
    first, *rest = choices(*ROOMS)
    lit, barred = (
        int.from_bytes(listed(choices=(choice, *rest)).pixels).bit_count()
        for choice in (first, replace(first, then=None))
    )
    assert barred < lit - 100
