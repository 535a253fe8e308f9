"""The parsers alone. PARLOUR_FUZZ=200000 makes the fuzz a long one."""

import os
import re
from random import Random

import pytest

from pi_app.devices.drivers.readers.frames import KEPT, PARSERS, Pn532, bridge_line, pn532_frame
from pi_app.devices.drivers.readers.tap_filter import MOST_TAGS, TapFilter
from pi_app.devices.virtual.reader import frame

ROUNDS = int(os.environ.get("PARLOUR_FUZZ", "1000"))
every_kind = pytest.mark.parametrize("kind", PARSERS)


def tags(kind, *pieces):
    parser, found = PARSERS[kind](), []
    for piece in pieces:
        found += [r.value for r in parser.feed(piece) if r.what in ("tag", "once")]
        assert len(parser.kept) <= KEPT
    return found


def any_tag(kind, rng):
    return rng.randbytes(5 if kind == "rdm6300" else rng.choice((4, 7, 10))).hex().upper()


def cut_up(data, rng):
    cuts = sorted(rng.randrange(len(data) + 1) for _ in range(rng.randrange(12)))
    return [data[a:b] for a, b in zip([0, *cuts], [*cuts, len(data)], strict=True)]


@every_kind
def test_good_frames_are_all_found_among_noise_and_cut_frames(kind):
    rng = Random(1)
    for _ in range(ROUNDS):
        sent, data = [any_tag(kind, rng) for _ in range(3)], b""
        for tag in sent:
            # Noise that happens to spell "dec" or "dez" would label a sketch's bytes as decimal.
            data += re.sub(rb"(?i)de[cz]", b"???", rng.randbytes(rng.choice((0, 3, 200))))
            whole = frame(kind, any_tag(kind, rng))
            keep = whole.index(b"\r") if kind == "lines" else len(whole) - 2
            data += whole[: rng.randrange(keep)] + frame(kind, tag)
        assert tags(kind, *cut_up(data, rng)) == sent, data


@every_kind
def test_scrambled_frames_read_the_same_however_they_are_cut(kind):
    rng = Random(2)
    for _ in range(ROUNDS):
        data = bytearray(b"".join(frame(kind, any_tag(kind, rng)) + Pn532.ACK for _ in range(4)))
        for _ in range(rng.randrange(8)):
            at, source = rng.randrange(len(data)), rng.randrange(len(data))
            data[at : at + rng.randrange(4)] = data[source : source + rng.randrange(9)]
        whole, parser = PARSERS[kind]().feed(bytes(data)), PARSERS[kind]()
        assert [r for piece in cut_up(bytes(data), rng) for r in parser.feed(piece)] == whole


@pytest.mark.parametrize("kind", ["rdm6300", "pn532", "bridge"])
def test_no_one_wrong_or_lost_byte_makes_another_tag(kind):
    tag = any_tag(kind, Random(3))
    good = frame(kind, tag)
    for at in range(len(good)):
        for other in (b"", *(bytes((value,)) for value in range(256))):
            assert tags(kind, good[:at] + other + good[at + 1 :], good) in ([tag], [tag, tag])


@every_kind
def test_noise_and_an_endless_line_give_nothing_and_are_not_kept(kind):
    rng, tag = Random(4), any_tag(kind, Random(4))
    noise = [rng.randbytes(256) for _ in range(ROUNDS)] + [b"UID: 45 $\x02" * 25] * 200
    assert tags(kind, *noise, frame(kind, tag)) == [tag]


@pytest.mark.parametrize(
    ("line", "tag"),
    [
        ("Card UID: 45 C5 25 83", "45C52583"),
        ("In hex:  45 C5 25 83", "45C52583"),
        ("UID tag : 04 41 6D 41 2B 02 89", "04416D412B0289"),
        ("UID tag :45 5 25 83 ", "45052583"),
        ("  UID Value: 0x45 0xC5 0x25 0x83", "45C52583"),
        ("uid=45:c5:25:83", "45C52583"),
        ("UID: 45c52583", "45C52583"),
        ("In dec:  69 97 37 31", None),
        ("  UID Length: 4 bytes", None),
        ("The NUID tag is:", None),
        ("Card UID: 45 C5 25", None),
        ("Card UID: 45 C5 25 83 26", None),
        ("Card UID: 69 197 37 131", "45C52583"),
        ("Card UID: 201 14 163 88", "C90EA358"),
        ("Card read UID: 201,14,163,88", "C90EA358"),
        ("Card UID: 69 97 37 31", "69973731"),
        ("UID (dec): 69 97 37 31", "4561251F"),
        ("UID decimal: 33731797", None),
        ("Card UID: 201 14 263 88", None),
        ("Card UID: 201 1E 163 88", None),
        ("UID da tag : 7C 2E 91 D4", "7C2E91D4"),
        ("UID Detected: B30A6F58", "B30A6F58"),
        ("UID de la carte détectée\N{NO-BREAK SPACE}: 7c 2e 91 d4.", "7C2E91D4"),
        ("UID метки: 7C-2E-91-D4", "7C2E91D4"),
        ("卡号：7C 2E 91 D4", "7C2E91D4"),
        ("Die ID des RFID-TAGS lautet: 7C 2E 91 D4", "7C2E91D4"),
        ("Identifiant du badge : 7C 2E 91 D4", "7C2E91D4"),
        ("cardUID=7C2E91D4", "7C2E91D4"),
        ("Found card with UID: ['0x7c', '0x2e', '0x91', '0x4']", "7C2E9104"),
        ("Reader 1: Card UID: 7C 2E 91 D4", "7C2E91D4"),
        ("Card UID: 5E 19 C2 A7 PICC type: MIFARE 1KB", "5E19C2A7"),
        ("UID: 5E19C2A7 -> Access denied", "5E19C2A7"),
        ("UID: 5E 19 C2 A7 (4 bytes)", "5E19C2A7"),
        ("UID: 5E 19 C2 A7 OK", "5E19C2A7"),
        ("Card UID: 04 41 6D 41 2G 02 89", None),
        ("Card UID: 04 41 6D 41 ?? 02 89", None),
        ("Card UID: 04 41 6D 41 2B0289", None),
        ("Card data: 03 00 FE 00", None),
        ("Tag page 4: 03 00 FE 00", None),
        ("Dados do cartão: 03 00 FE 00", None),
        ("Uptime: 12345678", None),
        ("UID block: 45 C5 25 83 26 08 04 00 62 63 64 65 66 67 68 69", None),
        ("Block 4 in hex: 45 C5 25 83", None),
        ("GUID: 45C52583", None),
        ("   0      3   00 00 00 00  00 00 FF 07  80 69 FF FF  FF FF FF FF  [ 0 0 1 ]", None),
        ("  4   03 00 FE 00", None),
        (" 45 C5 25 83", None),
    ],
)
def test_what_sketches_print(line, tag):
    assert tags("lines", line.encode() + b"\r\n") == ([tag] if tag else [])


def test_card_read_previously_is_the_last_uid_unless_that_one_was_lost():
    new, again = b"A new card has been detected.\r\n", b"Card read previously.\r\n"
    uid = b"The NUID tag is:\r\nIn hex:  6D 3A F0 92\r\nIn dec:  109 58 240 146\r\n"
    assert tags("lines", again, new, uid, again, again) == ["6D3AF092"] * 3
    assert tags("lines", new, uid, new, b"In hex:  45 C5 2?\r\n", again) == ["6D3AF092"]


def test_a_bank_card_on_a_pn532_has_more_after_its_uid():
    body = bytes.fromhex("d54b01010004200401020304" + "0578807002")
    assert tags("pn532", pn532_frame(body)) == ["01020304"]


def test_the_bridge_ignores_other_bodies_and_versions():
    lines = [bridge_line("HELLO,1"), bridge_line("TAG,CB98A6"), bridge_line("TAG,CB98A605", 2)]
    assert tags("bridge", *lines, bridge_line("TAG,01020304")[:-1] + b"\r\n") == ["01020304"]


def test_a_flood_of_different_tags_is_not_remembered():
    held = TapFilter(0.6)
    assert all(held.read(f"{n:08X}", 0.0) for n in range(1000))
    assert len(held._tags) == MOST_TAGS
