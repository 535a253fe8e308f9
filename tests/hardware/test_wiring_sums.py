"""The sums in hardware/electrics.md and the totals in parts.md, redone from the pages."""

import math
import re
from pathlib import Path

import pytest

from pi_app.config.settings import Settings
from pi_app.devices.drivers import debounce, lights
from pi_app.games import game_ids, load_game
from pi_app.model.pictures import PIP_SPOTS
from tools.wiring_pins import FUSE, LED_RESISTOR, LED_SUPPLY, POD_METRES

HARDWARE = Path(__file__).parents[2] / "hardware"
PAGE = (HARDWARE / "electrics.md").read_text("utf-8")
PARTS = (HARDWARE / "parts.md").read_text("utf-8")
PREFIXES = {"k": 1e3, "m": 1e-3, "n": 1e-9, "p": 1e-12}
FUNCTIONS = {"__builtins__": {}, "ln": math.log, "par": lambda *r: 1 / sum(1 / x for x in r)}


def rows(page):
    return [[c.strip() for c in x.split("|")[1:-1]] for x in page.splitlines() if x[:1] == "|"]


def scale(cell):
    unit = cell.partition(" ")[2]
    return PREFIXES[unit[0]] if len(unit) > 1 else 1


def worked(page):
    """The named values, how many sums there were, and those that are wrong."""
    known, count, wrong = {}, 0, []
    for what, formula, *rest in rows(page):
        if not formula.startswith("`"):
            continue
        stated = float(rest[0].split()[0]) * scale(rest[0])
        name, _, expression = formula.strip("`").rpartition(" = ")
        if len(rest) == 1:
            known[expression] = stated
            continue
        count += 1
        known[name] = value = eval(expression, FUNCTIONS, known)
        if not math.isclose(value, stated, rel_tol=0.005):
            wrong.append(f"{what}: {value:.3g}")
        if rest[1]:
            limit = eval(rest[1][2:].strip("`"), FUNCTIONS, known)
            if not {"≤": value <= limit, "≥": value >= limit}[rest[1][0]]:
                wrong.append(f"{what}: past its limit")
    return known, count, wrong


def test_every_sum_comes_out_as_stated_and_inside_its_limit():
    _, count, wrong = worked(PAGE)
    assert count >= 25
    assert wrong == []


@pytest.mark.parametrize(
    ("given", "changed", "broken"),
    [
        ("`cable` | 1 m", "`cable` | 2 m", "Rise on a pod's cable"),
        ("`Ifuse` | 1 A", "`Ifuse` | 2 A", "What the fuse may hold for 30 minutes"),
        ("`Ifuse` | 1 A", "`Ifuse` | 2 A", "All white with no cap opens it"),
        ("`Ifuse` | 1 A", "`Ifuse` | 1.25 A", "What surely opens it in 2 s, against the plug"),
        ("`Isupply` | 4", "`Isupply` | 2", "The same with a quarter more, against the supply"),
        ("`Icap` | 750", "`Icap` | 1500", "The cap leaves a quarter of the fuse spare"),
        ("`Rled` | 330", "`Rled` | 100", "From one pin"),
        ("`Cf` | 100 nF", "`Cf` | 470 nF", "Delay of a release, at most"),
        ("`Rtop` | 1 kΩ", "`Rtop` | 100 Ω", "Highest at the Pi's pin"),
    ],
)
def test_a_bad_choice_of_part_is_caught(given, changed, broken):
    assert f"{broken}: past its limit" in worked(PAGE.replace(given, changed))[2]


def test_the_given_values_are_the_code_s():
    known, chosen = worked(PAGE)[0], Settings().lights
    assert known["steady"] == pytest.approx(debounce.STEADY)
    assert known["Icap"] * 1000 == pytest.approx(chosen.max_milliamps)
    assert known["pitch"] * 1000 == pytest.approx(chosen.pitch_mm)
    white = 3 * lights.CHANNEL_MILLIAMPS + lights.IDLE_MILLIAMPS
    assert known["Iled"] * 1000 == pytest.approx(white)
    assert known["leds"] == 2 * len(PIP_SPOTS) + sum(len(load_game(g).leds) for g in game_ids())
    assert known["cable"] == POD_METRES


def test_the_drawn_circuits_use_the_parts_that_were_worked_out():
    given = {row[1].strip("`"): row[2] for row in rows(PAGE) if len(row) == 3}
    drawn = re.findall(r">([^<]+)</text>", (HARDWARE / "wiring/circuits.svg").read_text("utf-8"))
    names = ("Rup", "Rs", "Cf", "Rtop", "Rlow", "Ifuse", "Rbase", "Roff", "Rbuzz")
    values = [x.removesuffix(" fuse") for x in drawn if re.search(r"Ω|nF|fuse", x)]
    assert values[: len(names)] == [given[name] for name in names]


def test_the_fuse_is_safe_for_the_plug_by_the_standard_s_own_figures():
    known = worked(PAGE)[0]
    opens = 2.75 * known["Ifuse"]
    assert opens <= min(known["Iplug"], known["Iwire"], known["Isupply"])
    assert Settings().lights.max_milliamps / 1000 <= 0.75 * known["Ifuse"]


def test_the_parts_list_and_the_drawings_name_the_fuse_supply_and_plug_of_the_sums():
    given = {row[1].strip("`"): row[2] for row in rows(PAGE) if len(row) == 3}
    listed = {row[0]: row[1] for row in rows(PARTS)}
    assert listed["Fuse and holder"].startswith(f"{given['Ifuse']} fast")
    assert listed["LED supply"].startswith(f"5 V, {given['Isupply']} ")
    assert listed["Lights plug"].startswith(f"JST SM pair, {given['Iplug']},")
    assert (given["Ifuse"], given["Isupply"], given["Rled"]) == (FUSE, LED_SUPPLY, LED_RESISTOR)


def test_the_prices_add_up():
    step = so_far = steps = 0
    for part, _, quantity, each, cost in (row for row in rows(PARTS) if len(row) == 5):
        if quantity.isdigit():
            assert int(quantity) * float(each) == pytest.approx(float(cost)), part
            step += float(cost)
        elif part == "**This step**":
            assert float(cost.strip("*")) == pytest.approx(step)
            step, so_far, steps = 0, so_far + step, steps + 1
        elif part == "**So far**":
            assert float(cost.strip("*")) == pytest.approx(so_far)
    assert steps == 3
