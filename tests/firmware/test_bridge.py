"""The bridge's own code, under MicroPython, on the emulated Pico and MFRC522 in pico/."""

import binascii
import contextlib
import json
import os
import random
import re
import subprocess
import sys
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace

import pytest

from pi_app.testing import VirtualTable
from tests.support.tools import require

PICO = Path(__file__).parent / "pico"
FIRMWARE = Path(__file__).parents[2] / "firmware" / "bridge"
CHIPS = Path(__file__).parents[2] / "pi_app" / "devices" / "virtual"
LINE = re.compile(rb"\$(PARLOUR,1,(TAG,[0-9A-F]+|BEAT,OK|BEAT,NOCHIP))\*([0-9A-F]{4})\n")
FOUR, SEVEN, TEN = "CB98A605", "04416D412B0289", "0102030405060708090A"


@pytest.fixture
def boot():
    micropython = require("micropython")

    def boot(script, stdout, *output):
        done = subprocess.run(
            [micropython, PICO / "boot.py", FIRMWARE / "main.py", *output],
            env={**os.environ, "MICROPYPATH": f"{PICO}:{FIRMWARE}:{CHIPS}"},
            input=json.dumps(script).encode(),
            stdout=stdout,
            stderr=subprocess.PIPE,
            timeout=60,
        )
        assert done.returncode == 0, done.stderr.decode()
        return SimpleNamespace(**json.loads(done.stderr.splitlines()[-1]))

    return boot


@pytest.fixture
def run(boot, tmp_path):
    """Play (ms, what, value) events; the result has each line's body with the time it was sent."""

    def run(*script, until, ending="end"):
        path = tmp_path / "usb"
        with path.open("wb") as usb:
            result = boot([*script, (until, "end")], usb, path)
        result.output = path.read_bytes()
        assert result.ending == ending, result.output
        result.chunks = [
            (ms, result.output[start:end])
            for (_, start), (ms, end) in pairwise([(0, 0), *result.sizes])
        ]
        result.tags, result.beats = [], []
        for ms, chunk in result.chunks if ending == "end" else ():
            for line in chunk.splitlines(keepends=True):
                match = LINE.fullmatch(line)
                assert match and int(match[3], 16) == binascii.crc_hqx(match[1], 0xFFFF), line
                kind, value = match[2].decode().split(",")
                (result.tags if kind == "TAG" else result.beats).append((ms, value))
        return result

    return run


def values(lines, start=0, end=float("inf")):
    return {value for ms, value in lines if start <= ms < end}


def gaps(lines):
    return [later - earlier for (earlier, _), (later, _) in pairwise(lines)]


def test_an_empty_reader_only_beats(run):
    result = run(until=25_500)
    assert not result.tags
    assert [value for _, value in result.beats] == ["OK"] * 26
    assert all(800 <= gap <= 1200 for gap in gaps(result.beats))


@pytest.mark.parametrize("uid", [FOUR, SEVEN, TEN, "88123456", "00000000"])
def test_a_held_tag_repeats_until_it_is_lifted(run, uid):
    result = run((1000, "hold", uid), (4000, "hold", ""), until=5000)
    assert values(result.tags) == {uid}
    assert result.tags[0][0] < 1130 and 3880 < result.tags[-1][0] < 4030
    assert all(95 <= gap <= 105 for gap in gaps(result.tags))
    assert result.led == [True, False]


@pytest.mark.parametrize("blind", [False, True])
@pytest.mark.parametrize(
    "pair", [(FOUR, "3467590A"), (FOUR, SEVEN), (SEVEN, "04416D14D4F176"), ("01020000", "00000408")]
)
def test_two_tags_give_nothing_until_one_is_lifted(run, pair, blind):
    both = (0, "hold", " ".join(pair))
    result = run((0, "blind_to_collisions", blind), both, (1000, "hold", pair[0]), until=1500)
    assert not values(result.tags, end=1000)
    assert values(result.tags) == {pair[0]}


@pytest.mark.parametrize("length", [5, 3], ids=["uid", "sak"])
@pytest.mark.parametrize(
    "kind", ["bit", "pair", "short", "long", "ragged", "protocol", "parity", "overflow"]
)
def test_a_damaged_answer_gives_no_tag(run, kind, length):
    damage = (0, "damage", (kind, 100, length))
    result = run(damage, (0, "hold", FOUR), (1500, "damage", None), until=1700)
    assert not values(result.tags, end=1500)
    assert values(result.tags) == {FOUR}
    assert values(result.beats) == {"OK"}


@pytest.mark.parametrize(
    ("fault", "within"),
    [
        (("brownout",), 400),
        (("fault", "hung"), 400),
        (("fault", "latched"), 400),
        (("fault", "deaf"), 10_400),
    ],
)
def test_a_chip_that_fails_is_restarted(run, fault, within):
    result = run((0, "hold", SEVEN), (1050, *fault), until=2050 + within)
    assert 150 < max(gaps(result.tags)) <= within
    assert values(result.tags, start=1050 + within) == {SEVEN}


def test_a_hang_is_cured_without_the_reset_wire(run):
    script = (0, "reset_wired", False), (0, "hold", FOUR), (500, "fault", "hung")
    assert values(run(*script, until=1500).tags, start=900) == {FOUR}


@pytest.mark.parametrize("miso", [0x00, 0xFF, "noise"])
@pytest.mark.parametrize("at", [0, 1500])
def test_an_unplugged_chip_is_reported_and_comes_back(run, miso, at):
    result = run((0, "hold", FOUR), (at, "unplug", miso), (15_500, "plug"), until=17_500)
    assert values(result.beats, at, 15_500) == {"NOCHIP"}
    assert not values(result.tags, at + 20, 15_500)
    assert values(result.tags, 15_500, 15_900) == {FOUR}
    assert values(result.beats, start=15_900) == {"OK"}
    assert max(gaps(result.beats)) <= 1200


@pytest.mark.parametrize("seed", range(4))
def test_a_rough_evening_gives_no_false_tag(run, seed):
    rng = random.Random(seed)
    uids = [rng.randbytes(size).hex().upper() for size in (4, 4, 7, 7, 10)]
    script, ms = [(0, "blind_to_collisions", seed % 2)], 0
    for _ in range(300):
        ms += rng.randrange(200)
        hold = ("hold", " ".join(rng.sample(uids, rng.choice([0, 1, 1, 2]))))
        damage = ("damage", (rng.choice(["bit", "pair", "short", "long"]), 15, 0))
        faults = [("brownout",), ("fault", "hung"), ("unplug", "noise"), ("plug",), ("plug",)]
        script.append((ms, *rng.choice([hold, hold, hold, damage, rng.choice(faults)])))
    result = run(*script, until=ms)
    assert values(result.tags) == set(uids)
    assert max(gaps(result.beats)) <= 1300


def test_a_host_that_never_reads_does_not_stop_the_bridge(boot):
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb"), os.fdopen(writing, "wb", buffering=0) as usb:
        os.set_blocking(writing, False)
        with contextlib.suppress(BlockingIOError):
            while True:
                os.write(writing, bytes(4096))
        os.set_blocking(writing, True)
        result = boot([(0, "hold", FOUR), (14_000, "hold", ""), (15_000, "end")], usb)
    assert (result.ending, result.led) == ("end", [True, False])


def test_the_watchdog_starts_late_and_reboots_a_frozen_pico(run):
    assert not run(until=4900).armed
    run((6000, "freeze", 8100), until=20_000, ending="watchdog")


@pytest.mark.parametrize("board", ["RP2040", "RP2350"])
def test_ctrl_c_gives_a_prompt_with_the_watchdog_off(run, board):
    assert not run((0, "board", board), (6000, "ctrl-c"), until=7000, ending="prompt").armed


def test_a_crash_reboots_after_leaving_time_for_ctrl_c(run):
    crash = (6000, "spi_error", True)
    result = run(crash, until=20_000, ending="reset")
    assert b"OSError" in result.output and result.ms >= 11_000
    assert not run(crash, (10_000, "ctrl-c"), until=20_000, ending="prompt").armed


def test_the_table_counts_each_tap_once(run, tmp_path):
    script = []
    for turn, uid in enumerate([FOUR, SEVEN, TEN, FOUR]):
        start = 500 + 4000 * turn
        script += [(start, "hold", uid), (start + 2000, "hold", "")]
    result = run(*script, until=16_000)
    config = tmp_path / "parlour.toml"
    config.write_text('[reader]\nkind = "bridge"\n')
    with VirtualTable(tmp_path / "state", config=config) as table:
        for (before, _), (ms, chunk) in pairwise([(0, b""), *result.chunks]):
            table.wait((ms - before) / 1000)
            table.serial(chunk)
        table.wait(1)
        assert list(table.tags_read) == [FOUR, SEVEN, TEN, FOUR]


def test_the_readme_shows_lines_that_the_bridge_sends(run):
    shown = re.findall(r"^\$PARLOUR,1,[A-Z].*\n", (FIRMWARE / "README.md").read_text(), re.M)
    sent = run((0, "hold", SEVEN), (500, "unplug", 0), until=1500).output.decode()
    assert set(shown) == set(sent.splitlines(keepends=True))


@pytest.mark.parametrize("source", sorted(FIRMWARE.glob("*.py")), ids=lambda path: path.name)
def test_it_compiles_for_the_pico(source, tmp_path):
    compiled = tmp_path / "out.mpy"
    command = [sys.executable, "-m", "mpy_cross", "-march=armv6m", "-o", compiled, source]
    subprocess.run(command, check=True)
    assert compiled.read_bytes().startswith(b"M")
