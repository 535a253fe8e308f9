"""This emulates an MFRC522 at its SPI registers, and the type A cards in its field.

What the datasheet forbids, or this omits, is a `Mistake`. It shares no code with the driver. The
bridge's tests run it under MicroPython, so it keeps to what that has.
"""

import random

# fmt: off
AT_RESET = {
    0x01: 0x20, 0x02: 0x80, 0x04: 0x14, 0x06: 0x00, 0x0C: 0x10, 0x0D: 0x00, 0x11: 0x3F,
    0x14: 0x80, 0x15: 0x00, 0x2A: 0x00, 0x2B: 0x00, 0x2C: 0x00, 0x2D: 0x00, 0x37: 0x92,
}
# fmt: on
READ_ONLY = (0x06, 0x37)
RESERVED_BITS = {0x01: 0xC0, 0x0D: 0x08, 0x14: 0x04, 0x15: 0xBF}
BYTE_US = 85  # nine bits at 106 kbit/s
START_US = 5000


class Mistake(BaseException):
    """The driver has misused the chip. This is no `Exception`, so that it cannot be swallowed."""


def crc_a(data: bytes) -> bytes:
    """Returns the CRC, worked out by the byte as in the standard's annex."""
    crc = 0x6363
    for byte in data:
        byte ^= crc & 0xFF
        byte = (byte ^ byte << 4) & 0xFF
        crc = crc >> 8 ^ byte << 8 ^ byte << 3 ^ byte >> 4
    return bytes((crc & 0xFF, crc >> 8))


class Card:
    """This is a type A card, as the state machine of ISO 14443-3."""

    def __init__(self, uid: bytes, now: int) -> None:
        self.selections = 0
        self.parts: list[bytes] = []
        while len(uid) > 4:
            self.parts.append(b"\x88" + uid[:3])
            uid = uid[3:]
        self.parts.append(uid)
        self.power_up(now)

    def power_up(self, now: int) -> None:
        self.awake_at = now + 5000
        self.state = self.rest = "idle"
        self.level = 0

    def hear(self, frame: bytes, last_bits: int, now: int) -> bytes | None:
        if now < self.awake_at:
            return None
        if self.state in ("idle", "halt"):
            calls = (b"\x52", b"\x26") if self.state == "idle" else (b"\x52",)
            if last_bits != 7 or frame not in calls:
                return None
            self.rest, self.state, self.level = self.state, "ready", 0
            return bytes(((len(self.parts) - 1) << 6 | 0x04, 0))
        if self.state == "ready" and not last_bits:
            code, part = 0x93 + 2 * self.level, self.parts[self.level]
            part += bytes((part[0] ^ part[1] ^ part[2] ^ part[3],))
            if frame == bytes((code, 0x20)):
                return part
            select = bytes((code, 0x70)) + part
            if frame == select + crc_a(select):
                self.level += 1
                if self.level == len(self.parts):
                    self.state = "active"
                    self.selections += 1
                sak = b"\x08" if self.state == "active" else b"\x04"
                return sak + crc_a(sak)
        halted = self.state == "active" and not last_bits and frame == b"\x50\x00\x57\xcd"
        self.state = "halt" if halted else self.rest
        return None


class Chip:
    """This is the chip. Whoever drives it sets `now`, in microseconds."""

    def __init__(self) -> None:
        self.now = 0
        self.cards: list[Card] = []
        self.floating: int | str | None = None  # while unplugged: what MISO reads, or "noise"
        # This is the kind, the percent of answers, and the length of those hit, or 0 for any.
        self.damage: tuple[str, int, int] | None = None
        self.blind_to_collisions = False
        self.in_reset = False
        self.resets = 0
        self.reset()

    def reset(self) -> None:
        self.registers = dict(AT_RESET)
        self.fifo: list[int] = []
        self.pending: tuple[int, int, list[int], int, int] | None = None
        self.fault: str | None = None
        self.ready_at = self.now + START_US
        self.resets += 1

    def reset_pin(self, level: int) -> None:
        if level and self.in_reset:
            self.reset()
        self.in_reset = not level

    def transfer(self, sent: bytes) -> list[int]:
        if self.floating is not None:
            level = self.floating
            return [level if isinstance(level, int) else random.getrandbits(8) for _ in sent]
        if self.in_reset or self.now < self.ready_at or self.fault == "latched":
            return [0] * len(sent)
        if self.pending and self.now >= self.pending[0]:
            self._finish(*self.pending[1:])
        if sent[0] & 1 or len(sent) < 2:
            raise Mistake("bad address byte")
        if sent[0] & 0x80:
            if sent[-1] or any(byte & 0x81 != 0x80 for byte in sent[:-1]):
                raise Mistake("a read is addresses, then a zero")
            return [0] + [self._read(byte >> 1 & 0x3F) for byte in sent[:-1]]
        for value in sent[1:]:
            self._write(sent[0] >> 1, value)
        return [0] * len(sent)

    def _read(self, address: int) -> int:
        if address == 0x09:  # a chip that reset itself has every right to be empty
            return self.fifo.pop(0) if self.fifo else 0
        if address == 0x0A:
            return len(self.fifo)
        if address not in self.registers:
            raise Mistake(f"read of register {address:02X}")
        return self.registers[address]

    def _write(self, address: int, value: int) -> None:
        registers = self.registers
        if address == 0x09:
            if len(self.fifo) == 64:
                raise Mistake("FIFO overflow")
            self.fifo.append(value)
        elif address == 0x0A:
            if value & 0x80:
                self.fifo = []
        elif address in READ_ONLY or address not in registers:
            raise Mistake(f"write to register {address:02X}")
        elif value & RESERVED_BITS.get(address, 0):
            raise Mistake(f"reserved bits of register {address:02X}")
        elif address == 0x04:
            registers[4] = registers[4] | value & 0x7F if value & 0x80 else registers[4] & ~value
        elif address == 0x01 and value & 0x0F == 0x0F:
            self.reset()
        else:
            if address == 0x14 and not registers[0x14] & 3:
                for card in self.cards:
                    card.power_up(self.now)
            registers[address] = value
            if address == 0x01:
                if value & 0x0F not in (0x00, 0x0C):
                    raise Mistake(f"command {value:02X}")
                self.pending = None
            if address == 0x0D and value & 0x80 and registers[1] & 0x1F == 0x0C:
                self._send(value & 7)

    def _send(self, last_bits: int) -> None:
        registers = self.registers
        frame, self.fifo = bytes(self.fifo), []
        if self.fault == "hung":
            return
        registers[4] |= 0x40
        registers[6] = 0
        heard = []
        if registers[0x14] == 0x83 and registers[0x15] & 0x40 and self.fault != "deaf":
            heard = [card.hear(frame, last_bits, self.now) for card in self.cards]
        answers = [answer for answer in heard if answer and not registers[1] & 0x20]
        sent_at = self.now + BYTE_US * len(frame)
        prescaler = (registers[0x2A] & 0x0F) << 8 | registers[0x2B]
        timeout = (2 * prescaler + 1) * ((registers[0x2C] << 8 | registers[0x2D]) + 1) * 100 // 1356
        timed = registers[0x2A] & 0x80
        if answers and not (timed and timeout < 140):
            data, errors, bits = self._receive(answers)
            irqs = 0x22 if errors else 0x20
            self.pending = (sent_at + 90 + BYTE_US * len(data), irqs, data, errors, bits)
        elif timed:
            self.pending = (sent_at + timeout, 0x01, [], 0, 0)

    def _receive(self, answers: list[bytes]) -> tuple[list[int], int, int]:
        data, errors, bits = list(answers[0]), 0, 0
        for other in answers[1:]:
            if other != answers[0] and not self.blind_to_collisions:
                errors = 0x08
            data = [mine | other[i] for i, mine in enumerate(data)]
        kind, percent, length = self.damage or ("", 0, 0)
        if percent and random.randrange(100) < percent and length in (0, len(data)):
            bit = 1 << random.randrange(8)
            if kind == "bit":  # unnoticed by the chip
                data[random.randrange(len(data))] ^= bit
            elif kind == "pair":  # and by the BCC
                data[0] ^= bit
                data[1] ^= bit
            elif kind == "short":
                data.pop()
            elif kind == "long":
                data += [0] * (64 - len(data))
            elif kind == "ragged":
                bits = 4
            else:
                errors |= {"protocol": 0x01, "parity": 0x02, "overflow": 0x10}[kind]
        return data, errors, bits

    def _finish(self, irqs: int, data: list[int], errors: int, bits: int) -> None:
        self.pending = None
        self.fifo += data
        self.registers[0x04] |= irqs
        self.registers[0x06] = errors
        self.registers[0x0C] = 0x10 | bits
