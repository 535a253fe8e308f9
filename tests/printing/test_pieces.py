"""The loose pieces, measured on the PDFs as a maker would with a ruler."""

import io
from collections import Counter
from functools import cache
from itertools import combinations

import pdfplumber
import pytest
from PIL import ImageChops

from pi_app.config.settings import Settings
from pi_app.games.cluedo.printing import pieces as cluedo
from pi_app.games.cluedo.rules.cards import CARDS, SUSPECTS
from pi_app.games.cluedo.ui.geometry import SQUARE
from pi_app.games.cluedo.ui.phrases import name
from pi_app.games.quintet.printing import pieces as quintet
from pi_app.model.pictures import PIP_SPOTS
from pi_app.printing import pieces
from pi_app.printing.kit import Kit
from pi_app.printing.pen import MM, Pen
from pi_app.text import Renamed
from pi_app.words import Words

OWN = tuple(
    Renamed(name(card).key, f"Great-Aunt Zoë {chr(65 + n)} of Ashby-de-la-Zouch", "Zoë")
    for n, card in enumerate(CARDS)
)
KITS = {
    "en": Kit(Words("en"), "a4", Settings()),
    "fr": Kit(Words("fr"), "letter", Settings()),
    "nl, own names": Kit(Words("nl", OWN), "letter", Settings()),
}
each_kit = pytest.mark.parametrize("house", KITS)


def documents(house):
    return {d.name: d for maker in (cluedo, quintet, pieces) for d in maker.documents(KITS[house])}


@cache
def pages(document, house="en"):
    file = io.BytesIO()
    pen = Pen(file, (KITS[house].width, KITS[house].height))
    documents(house)[document].draw(pen)
    pen.finish()
    return pdfplumber.open(file).pages


@pytest.fixture(scope="module", autouse=True)
def _forget_the_pages():
    yield
    pages.cache_clear()


def size(thing):
    return round(thing["width"] / MM, 1), round(thing["height"] / MM, 1)


def middle(thing):
    x, y = thing["x0"] + thing["x1"], thing["top"] + thing["bottom"]
    return round(x / 2 / MM, 1), round(y / 2 / MM, 1)


def sized(page, *wanted):
    return [thing for thing in page.rects + page.curves if size(thing) == wanted]


def letters(page, within=None):
    chars = page.chars
    if within:
        chars = [c for c in chars if within["x0"] < c["x0"] < within["x1"]]
        chars = [c for c in chars if within["top"] < c["top"] < within["bottom"]]
    return "".join("".join(char["text"] for char in chars).split())


def called(card, house):
    return "".join(KITS[house].words.say(name(card)).split())


def picture(page, dpi=50.8):
    return page.to_image(resolution=dpi).original.convert("L")


@pytest.mark.long
@each_kit
def test_each_of_the_21_is_named_on_one_poker_card(house):
    fronts = pages("cluedo-cards", house)[::2]
    faces = [letters(page, card) for page in fronts for card in sized(page, 63, 88)]
    assert len(faces) == 24
    assert [sum(face.startswith(called(c, house)) for face in faces) for c in CARDS] == [1] * 21


def test_every_card_has_a_picture_of_its_own_and_its_tag_in_the_same_place():
    pictures, tags = set(), Counter()
    for page in pages("cluedo-cards")[::2]:
        image = picture(page)
        for card, tag in zip(sized(page, 63, 88), sized(page, 25, 25), strict=False):
            (x, y), (tag_x, tag_y) = middle(card), middle(tag)
            tags[round(tag_x - x), round(tag_y - y)] += 1
            art = image.crop((2 * x - 50, 2 * y - 54, 2 * x + 50, 2 * y + 22))
            pictures.add(art.resize((8, 8)).point(lambda grey: grey // 32).tobytes())
    assert len(pictures) == 21
    assert list(tags.values()) == [21]


@pytest.mark.long
@pytest.mark.parametrize("house", ["en", "fr"])
def test_backs_lie_behind_the_cards_on_either_edge_with_room_for_a_slip(house):
    sheets, kit = pages("cluedo-cards", house), KITS[house]
    for front, back in zip(sheets[::2], sheets[1::2], strict=True):
        cards = sorted(middle(card) for card in sized(front, 63, 88))
        backs = [middle(panel) for panel in sized(back, 55, 80)]
        for turned in (
            [(kit.width - x, y) for x, y in backs],
            [(x, kit.height - y) for x, y in backs],
        ):
            for behind, card in zip(sorted(turned), cards, strict=True):
                assert behind == pytest.approx(card, abs=0.15)
        assert not sized(back, 63, 88)
    assert len({picture(back).tobytes() for back in sheets[1::2]}) == 1


def test_the_envelope_takes_sleeved_cards():
    (page,) = pages("cluedo-envelope")
    width, height = size(max((r for r in page.rects if r["stroke"]), key=lambda r: r["height"]))
    assert 66 + 3 <= width <= 75
    assert 91 + 2 <= height <= 100


def test_pawns_fit_a_square_and_quintet_has_three_of_each_seat():
    (page,) = pages("cluedo-pawns")
    strips = [r for r in page.rects if r["stroke"] and size(r)[1] > 50]
    assert len(strips) == 12
    assert all(size(strip)[0] <= SQUARE - 1 for strip in strips)
    (page,) = pages("quintet-pawns")
    assert [letters(page).count(f"Seat{seat}") for seat in range(1, 7)] == [3] * 6


def test_a_folded_die_has_seven_on_opposite_faces():
    page = pages("dice")[0]
    pips = sized(page, 4, 4)
    faces = sorted(middle(face) for face in sized(page, 19, 19))[:6]
    left, *column, right = (
        sum(abs(middle(p)[0] - x) < 9 and abs(middle(p)[1] - y) < 9 for p in pips) for x, y in faces
    )
    assert sorted([left, *column, right]) == [1, 2, 3, 4, 5, 6]
    assert left + right == column[0] + column[2] == 7


def test_the_led_dice_number_their_pips_as_the_string_visits_them():
    page = pages("dice")[1]
    first, second = sized(page, 50, 50)
    for face, pips in ((first, sized(page, 9, 9)[:7]), (second, sized(page, 9, 9)[7:])):
        x, y = middle(face)
        for number, (pip, (column, row)) in enumerate(zip(pips, PIP_SPOTS, strict=True), 1):
            assert middle(pip) == pytest.approx((x + 14 * column - 14, y + 14 * row - 14), abs=0.1)
            assert letters(page, pip | {"bottom": pip["bottom"] + 3 * MM}) == str(number)


@each_kit
def test_labels_and_notebooks_use_the_names_of_the_house(house):
    (page,) = pages("pod-labels", house)
    for card, label in zip(SUSPECTS, sized(page, 50, 25)[::2], strict=True):
        assert called(card, house) in letters(page, label)
    notes = letters(pages("cluedo-notebook", house)[0])
    assert [card for card in CARDS if notes.count(called(card, house)) < 2] == []


@each_kit
@pytest.mark.parametrize("game", ["cluedo", "quintet"])
def test_a_guide_is_one_page_that_can_be_read(game, house):
    (page,) = pages(f"{game}-guide", house)
    usual = Counter(round(char["size"], 1) for char in page.chars).most_common(1)[0][0]
    assert usual >= 9
    assert "".join(KITS[house].say(f"{game}.pieces.turn_title").split()) in letters(page)


def overlapping(page):
    """Pairs of letters that share over a third of the narrower's width and the lower's height."""
    cells = {}
    for char in page.chars:
        if char["text"].strip():
            for x in {char["x0"] // 20, char["x1"] // 20}:
                for y in {char["top"] // 20, char["bottom"] // 20}:
                    cells.setdefault((x, y), []).append(char)
    return [
        (a["text"], b["text"], middle(a))
        for cell in cells.values()
        for a, b in combinations(cell, 2)
        if min(a["x1"], b["x1"]) - max(a["x0"], b["x0"]) > min(a["width"], b["width"]) / 3
        and min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        > min(a["height"], b["height"]) / 3
    ]


@pytest.mark.long
@each_kit
@pytest.mark.parametrize("document", documents("en"))
def test_every_page_is_credited_inside_the_margins_and_free_of_overlaps(document, house):
    kit = KITS[house]
    for page in pages(document, house):
        assert "Hasbro" in letters(page)
        assert overlapping(page) == []
        left, top, right, bottom = (n / 2 for n in ImageChops.invert(picture(page)).getbbox())
        assert min(left, top, kit.width - right, kit.height - bottom) >= kit.margin - 0.7


def test_words_printed_over_each_other_would_be_noticed():
    file = io.BytesIO()
    pen = Pen(file, (50, 50))
    pen.page()
    pen.text(10, 10, "Dagger", 4)
    pen.text(12, 11.5, "Rope", 4)
    pen.finish()
    assert overlapping(pdfplumber.open(file).pages[0])
