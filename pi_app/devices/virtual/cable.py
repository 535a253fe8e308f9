"""This makes a serial line that real pyserial can open: a pty, or a socket on Windows."""

import os
import socket
import sys
from typing import Protocol


class Cable(Protocol):
    """This is the emulated chip's end of a serial line. The driver opens `device`."""

    device: str

    def opened(self) -> None: ...
    def fileno(self) -> int: ...
    def send(self, data: bytes) -> int: ...
    def receive(self, size: int) -> bytes: ...
    def close(self) -> None: ...


class SocketCable:
    """This is a cable made of a loopback socket, for Windows."""

    def __init__(self) -> None:
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._end = socket.socket()
        self.device = f"socket://127.0.0.1:{self._listener.getsockname()[1]}"

    def opened(self) -> None:
        self._end.close()
        self._end = self._listener.accept()[0]
        self._end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def fileno(self) -> int:
        return self._end.fileno()

    def send(self, data: bytes) -> int:
        return self._end.send(data)

    def receive(self, size: int) -> bytes:
        return self._end.recv(size)

    def close(self) -> None:
        self._end.close()
        self._listener.close()


class PtyCable:
    """This is a cable made of a pseudo-terminal."""

    def __init__(self) -> None:
        self._end, self._near = os.openpty()
        self.device = os.ttyname(self._near)

    def opened(self) -> None:
        pass

    def fileno(self) -> int:
        return self._end

    def send(self, data: bytes) -> int:
        return os.write(self._end, data)

    def receive(self, size: int) -> bytes:
        return os.read(self._end, size)

    def close(self) -> None:
        os.close(self._end)
        os.close(self._near)


def new_cable() -> Cable:
    return SocketCable() if sys.platform == "win32" else PtyCable()
