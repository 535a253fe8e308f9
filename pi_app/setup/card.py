"""This draws the card that stays in the box and tells a phone how to join."""

import io
from itertools import groupby
from typing import NamedTuple

from pi_app.printing.palette import GREY, HAIR, INK, WINE
from pi_app.printing.pen import Pen
from pi_app.system.hotspot import ADDRESS, Hotspot
from pi_app.system.invite_code import spaced
from pi_app.text import Text
from pi_app.web.addresses import url_at
from pi_app.web.invitation import join_url, qr_rows
from pi_app.words import Words

PAGE = (210.0, 279.0)
"""This is the narrower of A4 and Letter by the shorter, so that it prints whole on either."""
WIDTH, MARGIN, QR, ROW = 140.0, 9.0, 36.0, 46.0
_HEAD, _FOOT = 24.0, 27.0


class Step(NamedTuple):
    """This is one QR code on the card, with the same thing in words beside it."""

    key: str
    qr_text: str
    lines: tuple[str, ...]
    aside: str = ""


def card_pdf(
    words: Words, code: str, port: int, host: str, address: str | None, hotspot: Hotspot | None
) -> bytes:
    """Returns the card. It leads with `host`, since a router may change the Pi's `address`."""

    def say(key: str, **values: str) -> str:
        return words.say(Text(f"invite.{key}", **values))

    def opening(key: str, at: str, aside: str = "") -> Step:
        url = url_at(at, port)
        return Step(key, join_url(url, code), (url.removeprefix("http://"),), aside)

    aside = ""
    if address not in (None, host, ADDRESS):
        aside = say("fallback", address=url_at(str(address), port).removeprefix("http://"))
    steps = [opening("home", host, aside)]
    if hotspot:
        lines = say("network", name=hotspot.name), say("password", password=hotspot.password)
        steps += [Step("away", hotspot.qr_text(), lines), opening("then", ADDRESS)]

    file = io.BytesIO()
    pen = Pen(file, PAGE, say("title"))
    pen.page()
    height = _HEAD + ROW * len(steps) + _FOOT
    with pen.at((PAGE[0] - WIDTH) / 2, 25):
        pen.rect(0, 0, WIDTH, height, 4, stroke=GREY, dash=(1.5, 1.5))
        pen.text(WIDTH / 2, 15, say("title"), 9, face="bold", colour=WINE, align="centre")
        for count, step in enumerate(steps):
            with pen.at(MARGIN, _HEAD + ROW * count):
                _draw_step(pen, step, say(step.key), say(f"{step.key}_how"))
        pen.line(MARGIN, height - _FOOT, WIDTH - MARGIN, height - _FOOT, stroke=HAIR)
        pen.text(WIDTH / 2, height - 19, say("code"), 4.2, align="centre")
        pen.text(WIDTH / 2, height - 8, spaced(code), 10, face="bold", align="centre")
        pen.text(WIDTH / 2, height + 8, say("keep"), 3.6, colour=GREY, align="centre")
    pen.finish()
    return file.getvalue()


def _draw_step(pen: Pen, step: Step, heading: str, how: str) -> None:
    pen.line(0, 0, WIDTH - 2 * MARGIN, 0, stroke=HAIR)
    rows = qr_rows(step.qr_text)
    with pen.at(0, (ROW - QR) / 2, scale=QR / len(rows)):
        pen.path(_dark_squares(rows), fill=INK)
    left = QR + 8
    room = WIDTH - 2 * MARGIN - left
    pen.text(left, 9.5, heading, 5.5, face="bold", colour=WINE, fit=room)
    y = pen.paragraph(left, 12, room, how, 4.2, height=12)
    for line in step.lines:
        pen.text(left, y := y + 6.5, line, 5, face="bold", fit=room)
    pen.text(left, y + 6.5, step.aside, 3.4, colour=GREY, fit=room)


def _dark_squares(rows: list[list[int]]) -> str:
    """Returns one path for the whole code, since separate squares print with seams."""
    path = []
    for y, row in enumerate(rows):
        x = 0
        for dark, run in groupby(row):
            start, x = x, x + len(list(run))
            if dark:
                path.append(f"M {start} {y} L {x} {y} L {x} {y + 1} L {start} {y + 1} Z")
    return " ".join(path)
