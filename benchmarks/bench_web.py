"""What phones and onlookers cost a pod, and whether reconnections leave anything behind.

A table in real time is sixty actions into Cluedo. The seat to act steps through its moves, which
changes the board on every page. The time runs from the pin's edge to the last write to that pod's
screen. The clients are in another process, and rounds with and without them alternate.
"""

import gc
import json
import multiprocessing
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random
from statistics import median
from threading import Thread

from websockets.exceptions import ConnectionClosed

from benchmarks.report import Row, percentile
from pi_app.buttons import Button
from pi_app.games import load_game
from pi_app.games.match import Header, Match
from pi_app.seats import SEATS
from tests.support.lan import Client, join, served_lan

ONLOOKERS, ROUNDS, PRESSES, RECONNECTIONS = 20, 3, 15, 1000


def _keep_reading(client: Client) -> None:
    with suppress(ConnectionClosed):
        while True:
            client.read(None)


def _crowd(url: str, tokens: list[str], pipe) -> None:
    while (order := pipe.recv()) is not None:
        if order != "come":
            for n in range(order):
                page = ("/seat", tokens[0]) if n % 2 else ("/watch", None)
                with Client(url, *page, f"127.0.2.{n % 50 + 1}") as client:
                    client.socket.recv(10)
            pipe.send(None)
            continue
        with ExitStack() as stack:
            pages = [("/seat", token) for token in tokens] + [("/watch", None)] * (ONLOOKERS + 1)
            stalled, *clients = [
                stack.enter_context(Client(url, *page, f"127.0.1.{n}"))
                for n, page in reversed([*enumerate(pages, 1)])
            ]
            stalled.socket.recv(10)
            for client in clients:
                client.read()
                Thread(target=_keep_reading, args=(client,), daemon=True).start()
            pipe.send(None)
            pipe.recv()
            fewest = min(len(client.heard) for client in clients)
        pipe.send(fewest)


def _mid_game(folder: Path) -> tuple[Path, int]:
    game, rng = load_game("cluedo"), Random(1)
    match = Match(Header(game, SEATS))
    match.deal(rng)
    while len(match.actions) < 60 or match.actions[-1]["do"] != "roll":
        match.play(game.bots["novice"](match.view(match.status.to_act), rng), rng)
    (folder / "game.jsonl").write_text("\n".join(map(json.dumps, match.record())))
    return folder / "game.jsonl", match.status.to_act


def _press(emulation, pod: int, button: Button, rest: float = 0.1) -> None:
    emulation.bench.drive(pod, button, True)
    time.sleep(0.1)
    emulation.bench.drive(pod, button, False)
    time.sleep(rest)


def _presses(emulation, pod: int, drawn: list[float]) -> Iterator[float]:
    for _ in range(PRESSES):
        drawn.clear()
        start = time.perf_counter()
        _press(emulation, pod, Button.RIGHT)
        yield (drawn[-1] - start) * 1000


def _held() -> int:
    time.sleep(0.3)
    gc.collect()
    return sys.getallocatedblocks()


def measure() -> Iterator[Row]:
    with ExitStack() as stack:
        record, pod = _mid_game(Path(stack.enter_context(tempfile.TemporaryDirectory())))
        emulation, url, code = stack.enter_context(served_lan(record=record, seed=1))
        tokens = []
        for seat in (seat for seat in SEATS if seat != pod):
            tokens.append(join(url, code, seat))
            while not emulation.scene.seats[seat - 1].phone:
                no = emulation.text(seat)[-1:] == ["No"]
                _press(emulation, seat, Button.RIGHT if no else Button.OK, rest=0.4)
        while not emulation.scene.reach:  # past the announcements
            _press(emulation, pod, Button.OK, rest=0.6)
        # The sixth seat is the pod's, so one phone has its page open twice.
        tokens.append(tokens[0])
        pipe, theirs = multiprocessing.Pipe()
        crowd = multiprocessing.get_context("spawn").Process(
            target=_crowd, args=(url, tokens, theirs), daemon=True
        )
        crowd.start()
        stack.callback(pipe.send, None)

        def order(what):
            pipe.send(what)
            return pipe.recv()

        drawn, shown = [], [b""]

        def look() -> None:
            if (pixels := emulation.bench.screen(pod).pixels()) != shown[0]:
                shown[0] = pixels
                drawn.append(time.perf_counter())

        emulation.bench.watch(look)
        order(10)
        alone, crowded = [], []
        for _ in range(ROUNDS):
            alone += _presses(emulation, pod, drawn)
            order("come")
            crowded += _presses(emulation, pod, drawn)
            assert order("go") > PRESSES / 2, "the presses did not reach every page"
        figure = f"Button to last pixel with 6 seats, {ONLOOKERS} onlookers and a stalled page"
        none = "the same with no client"
        yield Row(f"{figure}, median", median(crowded), none, median(alone), "ms", target=1.5)
        slow = percentile(crowded, 0.9), none, percentile(alone, 0.9)
        yield Row(f"{figure}, 90th percentile", *slow, "ms", target=1.5)

        order(RECONNECTIONS // 5)
        before = _held()
        order(RECONNECTIONS)
        gained = (after := _held()) - before
        figure = f"Python's memory after {RECONNECTIONS:,} reconnections ({gained:+} blocks)"
        yield Row(figure, after / 1000, "that before", before / 1000, "thousand blocks", 1.01)
