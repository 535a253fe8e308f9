"""The printed pod's outside, unfolded: `python3 cardboard.py` redraws the nets from sizes.scad.

The page is as much as a home printer reaches on both A4 and Letter. One unit is a millimetre.
Two edges with the same letter are glued together, and the first of them carries the tab.
"""

import json
import math
import re
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
PAGE = (190, 255)
TAB = 7
FOLD = 'stroke-dasharray="2 1.2"'
STEPS = (
    "Print at 100%. Check the ruler.",
    "Glue the sheet to stiff card.",
    "Cut solid lines and holes.",
    "Score dashes. Fold them back.",
    "Fit the screen and buttons.",
    "Glue grey tabs inside: A to A...",
    "Fold hood tabs H and I outward",
    "and glue them by the window.",
)
CABLE_STEP = {"hub": "Tie the cable to the two holes.", "usb": "Stick the Pico inside the floor."}
NETS = {
    f"cardboard-{prefix}{screen}.svg": (screen, link)
    for screen in ("sh1106", "ssd1306")
    for prefix, link in (("", "hub"), ("usb-", "usb"))
}

Point = tuple[float, float]


def sizes() -> dict[str, Any]:
    found = re.findall(r"^(\w+) = (.+?);", (HERE / "sizes.scad").read_text("utf-8"), re.M)
    return {name: json.loads(value) for name, value in found}


def text(x: float, y: float, words: str, size: float = 3.2, anchor: str = "middle") -> str:
    return (
        f'<text x="{x:.2f}" y="{y:.2f}" font-size="{size}" text-anchor="{anchor}" '
        f'fill="black" stroke="none">{words}</text>'
    )


def line(a: Point, b: Point, extra: str = "") -> str:
    return f'<line x1="{a[0]:.2f}" y1="{a[1]:.2f}" x2="{b[0]:.2f}" y2="{b[1]:.2f}" {extra}/>'


def box(x: float, y: float, width: float, height: float, extra: str) -> str:
    """A rectangle round a centre."""
    corner = f'x="{x - width / 2:.2f}" y="{y - height / 2:.2f}"'
    return f'<rect {corner} width="{width:.2f}" height="{height:.2f}" {extra}/>'


def hole(x: float, y: float, diameter: float) -> str:
    return f'<circle cx="{x:.2f}" cy="{y:.2f}" r="{diameter / 2}"/>'


def panel(corners: list[Point], edges: str) -> list[str]:
    """Each edge is `cut`, `fold`, `-` (drawn already), a letter, or a letter and `+` for a tab."""
    sides = list(zip(corners, corners[1:] + corners[:1], strict=True))
    turn = math.copysign(1, sum(a[0] * b[1] - b[0] * a[1] for a, b in sides))
    drawn = []
    for (a, b), edge in zip(sides, edges.split(), strict=True):
        if edge in ("cut", "fold"):
            drawn.append(line(a, b, FOLD if edge == "fold" else ""))
        elif edge != "-":
            along = ((b[0] - a[0]) / math.dist(a, b), (b[1] - a[1]) / math.dist(a, b))
            out = (turn * along[1], -turn * along[0])
            tabbed = edge.endswith("+")
            if tabbed:
                tips = [
                    (p[0] + TAB * (out[0] + s * along[0]), p[1] + TAB * (out[1] + s * along[1]))
                    for p, s in ((a, 1), (b, -1))
                ]
                points = " ".join(f"{x:.2f},{y:.2f}" for x, y in (a, *tips, b))
                drawn.append(f'<polyline points="{points}" fill="#ddd"/>')
            drawn.append(line(a, b, f'class="edge-{edge[0]}" {FOLD if tabbed else ""}'))
            shift = 3 if tabbed else -3
            x, y = ((a[i] + b[i]) / 2 + shift * out[i] for i in (0, 1))
            drawn.append(text(x, y + 1.1, edge[0]))
    return drawn


def body(s: dict[str, Any], screen: str, link: str) -> list[str]:
    sin, cos = math.sin(math.radians(s["tilt"])), math.cos(math.radians(s["tilt"]))
    middle, half = PAGE[0] / 2, s["width"] / 2
    front, back = s["front"], s["front"] + s["face"] * sin
    floor_y = 8.0
    back_y = floor_y + s["face"] * cos
    top = back_y + back
    foot = top + s["face"]
    drawn = []
    for y0, y1, edges in (
        (floor_y, back_y, "G+ F fold E+" if link == "usb" else "G+ F+ fold E+"),
        (back_y, top, "- D+ fold C+"),
        (foot, foot + front, "fold B+ G A+"),
    ):
        left, right = middle - half, middle + half
        drawn += panel([(left, y0), (right, y0), (right, y1), (left, y1)], edges)
    board, _, pixels = s[screen]
    for side, edges, letter in ((-1, "fold A E C", "H"), (1, "fold B F D", "I")):
        x = middle + side * half
        low = [(x + side * h * cos, y + h * sin) for y, h in ((foot, front), (top, back))]
        drawn += panel([(x, top), (x, foot), *low], edges)
        x = middle + side * s["hood_width"] / 2
        ends = (x, foot - s["hood_from"]), (x, foot - s["hood_to"])
        drawn.append(line(*ends, f'class="edge-{letter}" stroke="#bbb" stroke-width="1"'))
        drawn.append(text(x + side * 4, foot - s["screen_at"], letter))
    y, margin = foot - s["screen_at"], 2 * s["window_margin"]
    drawn.append(box(middle, y, pixels[0] + margin, pixels[1] + margin, 'id="window"'))
    drawn.append(text(middle, y + 1, "cut out"))
    for step, legend in ((-1, "&#9664;"), (0, "OK"), (1, "&#9654;")):
        x, y = middle + step * s["button_pitch"], foot - s["buttons_at"]
        drawn += [hole(x, y, s["button_hole"]), text(x, y - 11, legend, 4)]
    if link == "usb":
        # Folded back, the floor's front edge is at the top of the page, and its right is ours.
        length, across, _ = s["pico"]
        x, y = middle + half - 1 - length / 2, floor_y + s["pico_at"]
        drawn.append(box(x, y, length, across, 'stroke="#bbb" stroke-width="1"'))
        drawn.append(text(x, y + 1, "Pico, inside; socket &#9654;"))
        drawn.append(usb_opening(s, middle + half, foot))
    else:
        drawn += [hole(middle + side * 5, back_y - 10, 3) for side in (-1, 1)]
        drawn.append(hole(middle, back_y + 7, s["cable"]))
    drawn.append(text(middle, floor_y + 24, "Parlour pod", 7))
    drawn.append(text(middle, floor_y + 32, f"{screen.upper()}, {board[0]} x {board[1]} mm board"))
    seat = text(middle, back_y + back / 2, "Seat ___", 9)
    return [*drawn, f'<g transform="rotate(180 {middle} {back_y + back / 2:.2f})">{seat}</g>']


def usb_opening(s: dict[str, Any], x: float, y: float) -> str:
    """Draws the plug's notch in the right-hand side, whose top front corner is at x, y."""
    sin, cos = math.sin(math.radians(s["tilt"])), math.cos(math.radians(s["tilt"]))
    wide, high = s["usb_plug"]
    corners = [
        (s["pico_at"] + side * wide / 2, s["front"] - up)
        for side, up in ((-1, 0), (-1, high), (1, high), (1, 0))
    ]
    points = (f"{x + b * sin + d * cos:.2f},{y - b * cos + d * sin:.2f}" for b, d in corners)
    return f'<polyline id="usb" points="{" ".join(points)}"/>'


def hood(s: dict[str, Any]) -> list[str]:
    tip = PAGE[0] - 3.0
    foot = tip - s["hood_depth"]
    length, lip = s["hood_to"] - s["hood_from"], s["hood_to"] - s["hood_lip"]
    y0 = 10 + length
    y1 = y0 + s["hood_width"]
    drawn = panel([(foot, y0), (tip, y0), (tip, y1), (foot, y1)], "fold cut fold cut")
    for y, way, letter in ((y0, -1, "I"), (y1, 1, "H")):
        cheek = [(foot, y), (tip, y), (tip, y + way * lip), (foot, y + way * length)]
        drawn += panel(cheek, f"- cut cut {letter}+")
    return [*drawn, text((foot + tip) / 2, (y0 + y1) / 2, "hood", 4)]


def margin_notes(link: str) -> list[str]:
    steps = (*STEPS, CABLE_STEP[link], "Tape the floor shut: E, F, G.")
    drawn = [text(2, 8 + 4.2 * i, step, 2.7, "start") for i, step in enumerate(steps)]
    drawn.append(line((8, 54), (8, 154), 'id="ruler"'))
    drawn += [line((8, 54 + mm), (10 if mm % 10 else 13, 54 + mm)) for mm in range(0, 101, 5)]
    return [*drawn, text(15, 105, "100 mm", 4, "start")]


def net(screen: str, link: str) -> str:
    s, (width, height) = sizes(), PAGE
    s["face"] = s[f"{link}_face"]
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
        f'viewBox="0 0 {width} {height}" font-family="DejaVu Sans, Arial, sans-serif" '
        'fill="none" stroke="black" stroke-width="0.25">'
    )
    paper = '<rect width="100%" height="100%" fill="white" stroke="none"/>'
    return "\n".join(
        [head, paper, *body(s, screen, link), *hood(s), *margin_notes(link), "</svg>\n"]
    )


if __name__ == "__main__":
    for name, kind in NETS.items():
        (HERE / name).write_text(net(*kind), "utf-8")
