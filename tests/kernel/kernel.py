"""A stand-in for a Pi's kernel, which answers preload.c from the bench's emulated chips."""

import errno
import os
import socket
import struct
import threading
import time
import uuid
from contextlib import suppress
from functools import partial
from itertools import count

from pi_app.config.wiring import wiring
from pi_app.devices.led_layout import led_names
from pi_app.devices.virtual.bench import Bench
from pi_app.devices.virtual.keyboard import key_events
from tests.kernel.files import File, GpioChip, Header, I2c, InputEvents, Spi, failure
from tests.support.input_devices import add_input_device, remove_input_device

OPEN, CLOSE, IOCTL, WRITE = range(4)


class Kernel:
    """The files of a Pi that is wired as the settings say. The buses appear at `load_buses`."""

    def __init__(self, root, settings, board):
        model, revision, chips = board
        self.root, self._wiring = root, wiring(settings)
        self.bench = Bench(settings, len(led_names(settings.lights)), time.monotonic)
        self.header = Header(self.bench.wires.pins, {p.pin for p in self._wiring.pins if p.bus})
        self.opened, self.mistakes = [], []
        self.lock = threading.RLock()
        self._devices, self._files, self._handles = {}, {}, count(1)

        for folder in ("dev", "pipes", "proc/device-tree/system"):
            (root / folder).mkdir(parents=True)
        (root / "proc/device-tree/model").write_text(model + "\0")
        (root / "proc/device-tree/system/linux,revision").write_bytes(revision.to_bytes(4))
        for number, label in chips.items():
            name = f"gpiochip{number}"
            self._add(f"/dev/{name}", partial(GpioChip, self.header, name, label))

        name = f"parlour-test-{uuid.uuid4()}"
        self.environment = {"PARLOUR_KERNEL": str(root), "PARLOUR_KERNEL_SOCKET": name}
        self._listener = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        self._listener.bind("\0" + name)
        self._listener.listen()
        self._thread = threading.Thread(target=self._serve, name="kernel", daemon=True)
        self._thread.start()

    def load_buses(self):
        """Makes the I2C and SPI device files, as udev does in its own time."""
        if self._wiring.i2c_bus is not None:
            self._add(f"/dev/i2c-{self._wiring.i2c_bus}", partial(I2c, self.bench.wires.i2c))
        for use in self._wiring.spi:
            self._add(use.device, partial(self._open_spi, use))

    def plug_input(self, number, name, usb_id):
        with self.lock:
            self._devices[f"/dev/input/event{number}"] = partial(InputEvents, number)
            add_input_device(self.root, number, name, usb_id)

    def unplug_input(self, number):
        with self.lock:
            del self._devices[f"/dev/input/event{number}"]
            remove_input_device(self.root, number)
            if file := self.grabbed().get(number):
                file.grabbed = False
                file.close()

    def grabbed(self):
        """Returns the input devices that the process has grabbed, by number."""
        with self.lock:
            files = self._files.values()
            return {f.number: f for f in files if isinstance(f, InputEvents) and f.grabbed}

    def type(self, number, text):
        os.write(self.grabbed()[number].pipe, key_events(text, time.time()))

    def close(self):
        """Call this once the process has ended."""
        self._listener.shutdown(socket.SHUT_RDWR)
        self._thread.join(5)
        self._listener.close()
        self.bench.wires.close()

    def _add(self, path, opener):
        self._devices[path] = opener
        (self.root / path[1:]).touch()

    def _open_spi(self, use):
        wires = self.bench.wires
        if use.part == "reader":
            return Spi(wires.open_reader_spi(use.bus, use.chip_select))
        return Spi(self.bench.strip if use.part == "lights" else wires.spi_screens[use.screen])

    def _serve(self):
        while True:
            try:
                channel, _ = self._listener.accept()
            except OSError:
                return
            with channel, suppress(ConnectionError):  # the process was killed in mid-call
                while packet := channel.recv(1 << 17):
                    channel.send(self._reply(packet))
            with self.lock:
                while self._files:
                    self._files.popitem()[1].close()

    def _reply(self, packet):
        data = bytearray(packet[16:])
        try:
            with self.lock:
                result = self._call(*struct.unpack_from("4I", packet), data)
        except OSError as error:
            result = -error.errno
        except BaseException as mistake:  # a chip's `Mistake` too
            self.mistakes.append(mistake)
            result = -errno.EINVAL
        return struct.pack("i", result) + data

    def _call(self, what, handle, request, value, data):
        if what == OPEN:
            if (path := data.decode()) not in self._devices:
                raise failure(errno.ENOENT)
            self.opened.append(path)
            return self._new_handle(self._devices[path]())
        if what == CLOSE:
            self._files.pop(handle).close()
            return 0
        if what == WRITE:
            self._files[handle].write(data)
            return len(data)
        made = self._files[handle].ioctl(request, value, data)
        return self._new_handle(made) if isinstance(made, File) else 0

    def _new_handle(self, file):
        handle = next(self._handles)
        os.mkfifo(path := self.root / "pipes" / str(handle))
        file.pipe, self._files[handle] = os.open(path, os.O_RDWR | os.O_NONBLOCK), file
        return handle
