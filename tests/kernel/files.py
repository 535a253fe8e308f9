"""The open device files of the stand-in kernel. Each answers its ioctls from the emulated chips.

The numbers and layouts are those of linux/gpio.h, i2c-dev.h, spi/spidev.h and input.h.
"""

import errno
import os
import struct
import time

USED, INPUT, OUTPUT, RISING, FALLING, PULL_UP = 1, 4, 8, 16, 32, 256
SPIDEV_BUFFER = 4096


def failure(number):
    return OSError(number, os.strerror(number))


class File:
    """The process reads `pipe`. An ioctl changes `data` in place, and may return a new file."""

    pipe = None

    def ioctl(self, request, value, data):
        raise NotImplementedError(f"{type(self).__name__} has no ioctl {request:#x}")

    def close(self):
        if self.pipe is not None:
            os.close(self.pipe)
            self.pipe = None


class Header:
    """The Pi's pins. No button has a resistor, so one that is not pulled up reads as pressed."""

    def __init__(self, pins, busy):
        self.pins, self.busy = pins, busy
        self.lines, self.grounded = {}, set()

    def ground(self, number, closed):
        (self.grounded.add if closed else self.grounded.discard)(number)
        if line := self.lines.get(number):
            line.report_edge()


class GpioChip(File):
    def __init__(self, header, name, label):
        self.header, self.name, self.label = header, name, label

    def ioctl(self, request, value, data):
        lines, busy = self.header.lines, self.header.busy
        if request == 0x8044B401:  # GPIO_GET_CHIPINFO_IOCTL
            struct.pack_into("32s32sI", data, 0, self.name.encode(), self.label.encode(), 54)
        elif not self.label.startswith("pinctrl"):
            raise AssertionError(f"{self.name} is not the header")
        elif request == 0xC100B405:  # GPIO_V2_GET_LINEINFO_IOCTL
            [number] = struct.unpack_from("I", data, 64)
            unclaimed = INPUT | (USED if number in busy else 0)
            flags = lines[number].flags | USED if number in lines else unclaimed
            struct.pack_into("32s32sIIQ", data, 0, b"GPIO%d" % number, b"", number, 0, flags)
        elif request == 0xC250B407:  # GPIO_V2_GET_LINE_IOCTL
            [number] = struct.unpack_from("I", data, 0)
            flags, attributes = struct.unpack_from("QI", data, 288)
            assert struct.unpack_from("I", data, 560) == (1,), "one line at a time"
            if number in lines or number in busy:
                raise failure(errno.EBUSY)
            given = [struct.unpack_from("IIQQ", data, 320 + 24 * n) for n in range(attributes)]
            high = any(kind == 2 and bits & mask & 1 for kind, _, bits, mask in given)
            return Line(self.header, number, flags, high, data[256:288].rstrip(b"\0").decode())
        else:
            super().ioctl(request, value, data)
        return None


class Line(File):
    def __init__(self, header, number, flags, high, consumer):
        self.header, self.number, self.flags, self.consumer = header, number, flags, consumer
        self.reads = self.writes = self.edges = 0
        header.lines[number] = self
        if flags & OUTPUT:
            header.pins.pin(number).output_with_state(high)

    @property
    def high(self):
        if self.flags & OUTPUT:
            return bool(self.header.pins.pin(self.number).state)
        return bool(self.flags & PULL_UP) and self.number not in self.header.grounded

    def ioctl(self, request, value, data):
        if request == 0xC010B40E:  # GPIO_V2_LINE_GET_VALUES_IOCTL
            self.reads += 1
            struct.pack_into("Q", data, 0, self.high)
        elif request == 0xC010B40F:  # GPIO_V2_LINE_SET_VALUES_IOCTL
            if not self.flags & OUTPUT:
                raise failure(errno.EPERM)
            self.writes += 1
            self.header.pins.pin(self.number).state = bool(data[0] & 1)
        else:
            super().ioctl(request, value, data)

    def report_edge(self):
        if self.flags & (RISING if self.high else FALLING):
            self.edges += 1
            event = time.monotonic_ns(), 1 if self.high else 2, self.number, self.edges, self.edges
            os.write(self.pipe, struct.pack("QIIII24x", *event))

    def close(self):
        del self.header.lines[self.number]
        super().close()


class I2c(File):
    def __init__(self, bus):
        self.bus, self.address = bus, None

    def ioctl(self, request, value, data):
        reading, command, size = value & 255, value >> 8 & 255, value >> 16
        if request == 0x705:  # I2C_FUNCS, as a Pi answers it
            struct.pack_into("L", data, 0, 0x0EFF0009)
        elif request == 0x703:  # I2C_SLAVE
            self.address = value
        elif (request, size, reading) == (0x720, 1, 1):  # I2C_SMBUS, for a byte
            data[0] = self.bus.read_byte(self.address)
        elif (request, size, reading) == (0x720, 1, 0):
            self.bus.write_byte(self.address, command)
        elif (request, size, reading) == (0x720, 8, 0):  # and for an I2C block
            self.bus.write_i2c_block_data(self.address, command, data[1 : 1 + data[0]])
        else:
            super().ioctl(request, value, data)


class Spi(File):
    def __init__(self, chip):
        self.chip = chip

    def ioctl(self, request, value, data):
        if request == 0x40206B00:  # SPI_IOC_MESSAGE(1)
            self.chip.max_speed_hz = value or self.chip.max_speed_hz
            data[:] = bytes(self.chip.xfer2(list(self._fitting(data))))
        elif request == 0x80016B01:  # SPI_IOC_RD_MODE
            data[0] = self.chip.mode
        elif request == 0x40016B01:  # SPI_IOC_WR_MODE
            self.chip.mode = data[0]
        elif request == 0x80016B03:  # SPI_IOC_RD_BITS_PER_WORD
            data[0] = 8
        elif request == 0x80046B04:  # SPI_IOC_RD_MAX_SPEED_HZ
            struct.pack_into("I", data, 0, self.chip.max_speed_hz)
        elif request == 0x40046B04:  # SPI_IOC_WR_MAX_SPEED_HZ
            [self.chip.max_speed_hz] = struct.unpack("I", data)
        else:
            super().ioctl(request, value, data)

    def write(self, data):
        self.chip.writebytes2(self._fitting(data))

    @staticmethod
    def _fitting(data):
        if len(data) > SPIDEV_BUFFER:
            raise failure(errno.EMSGSIZE)
        return bytes(data)


class InputEvents(File):
    def __init__(self, number):
        self.number, self.grabbed = number, False

    def ioctl(self, request, value, data):
        if request == 0x40044590:  # EVIOCGRAB
            self.grabbed = bool(value)
        else:
            super().ioctl(request, value, data)
