"""The frames between the table and a pod, and the parser that both run."""

from random import Random

import pytest

from pi_app.devices.drivers.usb import pod_protocol as wire
from pi_app.devices.drivers.usb.pod_protocol import Parser, frame


def test_the_documented_frames_are_these_bytes():
    assert frame(wire.CLOSE).hex(" ") == "a5 43 00 bc 15 fa fa eb"
    assert (
        frame(wire.HELLO, bytes.fromhex("0101E6605838832B1A2C")).hex(" ")
        == "a5 68 0a 9d 01 01 e6 60 58 38 83 2b 1a 2c de 9d 76 b9"
    )


@pytest.mark.parametrize("most", [wire.MOST_FROM_POD, wire.MOST_FROM_TABLE])
@pytest.mark.parametrize("seed", range(10))
def test_every_whole_frame_is_found_among_noise_and_nothing_else_is(most, seed):
    rng, stream, whole = Random(seed), b"", []
    for _ in range(200):
        kind, payload = rng.randrange(256), rng.randbytes(rng.randrange(most + 1))
        sent = bytearray(frame(kind, payload))
        match rng.randrange(5):
            case 0:
                sent = sent[: rng.randrange(len(sent) - 2)]
            case 1:
                sent[rng.randrange(len(sent))] ^= 1 << rng.randrange(8)
            case 2:
                sent = bytes(rng.choices(b"\xa5\xa5\xff\x00\x03h", k=rng.randrange(30)))
            case _:
                whole.append((kind, payload))
        stream += sent
    stream += wire.PADDING

    for piece in (lambda parser: parser.wanted, lambda _: rng.randrange(1, 600)):
        parser, found, at = Parser(most), [], 0
        while at < len(stream):
            size = piece(parser)
            found += parser.feed(stream[at : at + size])
            at += size
            assert len(parser.kept) < most + 8
        assert found == whole


def test_reading_what_is_wanted_never_passes_the_end_of_a_frame():
    parser, sent, at = Parser(wire.MOST_FROM_TABLE), frame(wire.SPAN, b"\xa5" * 130), 0
    for size in (1, 3, 134):
        assert parser.wanted == size
        found, at = parser.feed(sent[at : at + size]), at + size

    assert found == [(wire.SPAN, b"\xa5" * 130)]
