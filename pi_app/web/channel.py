"""Runs one page's WebSocket: the latest state goes out, and small commands come in.

A state is a dict of parts, and an update holds the parts that changed. The page answers each
update with `seen`, and gets no other until it has. So nothing queues up for a slow page: it
skips what it missed, and nobody waits for it.

A page may also send `ping` at any time, and is answered `pong`. By that it learns of a connection
that has died without closing. A page that has pinged, and then falls silent, is dropped.
"""

import asyncio
import json
import time
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, TypeAlias

from starlette.types import Message
from starlette.websockets import WebSocket, WebSocketDisconnect

from pi_app.web import limits

Parts: TypeAlias = Mapping[str, Any]

SEEN = "seen"
PING, PONG = "ping", "pong"
SILENT_SECONDS = 20.0
FRAME_SECONDS = 1 / 60
GOING_AWAY = 1001
POLICY_VIOLATION = 1008
TRY_LATER = 1013
NOTHING: Parts = {}


class Refusal(Exception):
    """Is raised for a command that is refused and changes nothing. The page is told why."""

    def __init__(self, message: str, id: str | None = None) -> None:
        super().__init__(message)
        self.id = id

    def json(self, unnamed: str | None = None) -> dict[str, str]:
        name = self.id or unnamed
        return {"refused": name, "message": str(self)} if name else {"refused": str(self)}


def changes(old: Parts, new: Parts) -> dict[str, Any]:
    """Returns the parts that changed. Most lists only grow, so a list is sent from an index on."""
    update: dict[str, Any] = {}
    for name, part in new.items():
        before = old.get(name)
        if name in old and (part is before or part == before):
            continue
        if isinstance(part, list):
            kept = len(before) if before and part[: len(before)] == before else 0
            update[name] = {"from": kept, "items": part[kept:]}
        else:
            update[name] = part
    return update


def encode(old: Parts, new: Parts) -> str | None:
    update = changes(old, new)
    return json.dumps(update, separators=(",", ":"), ensure_ascii=False) if update else None


class SharedUpdates:
    """Encodes an update once for all the pages that go between the same two states."""

    KEPT = 4

    def __init__(self) -> None:
        self._made: deque[tuple[Parts, Parts, str | None]] = deque(maxlen=self.KEPT)

    def encode(self, old: Parts, new: Parts) -> str | None:
        for before, after, text in self._made:
            if before is old and after is new:
                return text
        self._made.append((old, new, text := encode(old, new)))
        return text


async def close(socket: WebSocket, code: int, reason: str) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # it has gone already
        await socket.close(code, reason)


def read_command(text: str | None) -> dict[str, Any]:
    try:
        command = json.loads(text or "")
    except (ValueError, RecursionError):
        command = None
    if not isinstance(command, dict):
        raise Refusal("a message is one JSON object, sent as text")
    return command


class Channel:
    """Sends one page the latest parts, and passes its commands to `on_command`."""

    def __init__(
        self,
        socket: WebSocket,
        parts: Callable[[], Parts],
        on_command: Callable[[dict[str, Any]], None],
        encode: Callable[[Parts, Parts], str | None] = encode,
        unnamed: str | None = None,
    ) -> None:
        """Prepares a channel. `unnamed` is the id that is sent for a refusal that has none."""
        self._encode = encode
        self._unnamed = unnamed
        self._ending: tuple[int, str] | None = None
        self._over = asyncio.Event()
        self._socket = socket
        self._parts = parts
        self._on_command = on_command
        self._refusal: Refusal | None = None
        self._stale = asyncio.Event()
        self._seen = asyncio.Event()

    def refresh(self) -> None:
        self._stale.set()

    def refuse(self, refusal: Refusal) -> None:
        self._refusal = refusal
        self.refresh()

    def end(self, code: int, reason: str) -> None:
        self._ending = code, reason
        self._over.set()

    async def run(self) -> None:
        """Returns when the page has gone, or has been sent away."""
        if not self._over.is_set():
            async with asyncio.TaskGroup() as tasks:
                both = (
                    tasks.create_task(self._send_updates()),
                    tasks.create_task(self._receive_commands()),
                )
                await self._over.wait()
                for task in both:
                    task.cancel()
        if self._ending:
            await close(self._socket, *self._ending)

    async def _receive(self, patience: float | None) -> Message | None:
        """Returns the next message, or None if the page has gone or is silent for that long."""
        try:
            async with asyncio.timeout(patience):
                message = await self._socket.receive()
        except TimeoutError:
            self.end(GOING_AWAY, "the page has stopped pinging")
            return None
        return message if message["type"] == "websocket.receive" else None

    async def _receive_commands(self) -> None:
        allowance = limits.TokenBucket(time.monotonic())
        patience = None
        while message := await self._receive(patience):
            if message.get("text") == SEEN and not self._seen.is_set():
                self._seen.set()
            elif not allowance.spend(time.monotonic()):
                self.end(
                    POLICY_VIOLATION, f"more than {limits.MESSAGES_A_SECOND} messages a second"
                )
                break
            elif message.get("text") == PING:
                patience = SILENT_SECONDS
                with suppress(WebSocketDisconnect, RuntimeError):  # the next read tells
                    await self._socket.send_text(PONG)
            else:
                try:
                    self._on_command(read_command(message.get("text")))
                except Refusal as refusal:
                    self.refuse(refusal)
        self._over.set()

    async def _send_updates(self) -> None:
        sent = NOTHING
        while True:
            self._stale.clear()
            parts = self._parts()
            if refusal := self._refusal:
                self._refusal = None
                text = encode(sent, {**parts, **refusal.json(self._unnamed)})
            else:
                text = self._encode(sent, parts)
            sent = parts
            if text:
                self._seen.clear()
                try:
                    await self._socket.send_text(text)
                except (WebSocketDisconnect, RuntimeError):  # the socket closed under us
                    return
                await asyncio.sleep(FRAME_SECONDS)
                await self._seen.wait()
            await self._stale.wait()
