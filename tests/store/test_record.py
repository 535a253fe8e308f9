import json
import re
from pathlib import Path
from random import Random

import pytest

from pi_app.errors import ParlourError
from pi_app.store.record import MAX_ACTIONS, load_record, parse_record, record_text, save_record

FIXTURES = Path(__file__).parents[1] / "fixtures"
HEADER = '{"format": 1, "game": "quintet", "seats": [1, 2, 3, 4, 5, 6]}'
ROLL = '{"do": "roll", "seat": 1, "dice": [5]}'


@pytest.fixture(params=["cluedo", "quintet"])
def text(request):
    return (FIXTURES / f"{request.param}.jsonl").read_text(encoding="utf-8")


def test_a_record_is_written_as_it_was_read(text, tmp_path):
    match = parse_record(text)
    assert len(match.record()) == len(text.splitlines())
    assert load_record(save_record(match, tmp_path / "game.jsonl")).record() == match.record()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_it_reads_the_same_however_it_was_saved_or_typed(text, tmp_path, encoding, case):
    path = tmp_path / "game.jsonl"
    path.write_bytes(("\r\n" + case(text).replace("\n", " \r\n\t\r\n")).rstrip().encode(encoding))
    assert load_record(path).record() == parse_record(text).record()


def test_times_and_extra_header_keys_change_nothing(text):
    header, *actions = map(json.loads, text.splitlines())
    lines = [header | {"date": "2026-01-02", "place": {"room": ["kitchen"]}, "options": {}}]
    lines += [action | {("time", "t", "at")[n % 3]: n / 4} for n, action in enumerate(actions)]
    assert parse_record(map(json.dumps, lines)).record() == parse_record(text).record()


def test_the_header_keeps_its_bots_and_sorts_its_seats():
    header = '{"format": 1.0, "game": "Cluedo", "seats": [4, 1, 3], "bots": {"3": "Expert"}}'
    assert parse_record(header).record() == [
        {"format": 1, "game": "cluedo", "seats": [1, 3, 4], "bots": {"3": "expert"}}
    ]


def test_saving_never_replaces_another_file(tmp_path):
    path = tmp_path / "game.jsonl"
    first, second = parse_record(HEADER), parse_record([HEADER, ROLL])
    assert save_record(first, path) == save_record(first, path) == path
    assert save_record(second, path) == tmp_path / "game-2.jsonl"
    assert path.read_text() == record_text(first)
    with pytest.raises(ParlourError, match="cannot be written"):
        save_record(first, tmp_path / "no folder" / "game.jsonl")


def header(**changes):
    return json.dumps(json.loads(HEADER) | changes)


@pytest.mark.parametrize(
    ("lines", "number", "cause"),
    [
        ([""], 1, "the record is empty"),
        ([ROLL], 1, 'the header needs "format"'),
        (['{"format": 2}'], 1, "format 2 is newer than this release"),
        ([header(format=0)], 1, '"format" must be 1'),
        ([header(format=True)], 1, '"format" must be 1'),
        ([header(game="chess")], 1, "use one of cluedo, quintet"),
        ([header(seats="all")], 1, '"seats" must be a list'),
        ([header(seats=[1, 2, 3])], 1, "quintet takes 6 seats, not 3"),
        ([header(game="cluedo", seats=[1])], 1, "cluedo takes 2 to 6 seats, not 1"),
        ([header(seats=[1, 2, 3, 4, 5, 5])], 1, "seat 5 twice"),
        ([header(seats=[1, 2, 3, 4, 5, 7])], 1, "7 is not a seat"),
        ([header(bots={"9": "novice"})], 1, "not a playing seat"),
        ([header(bots={"1": 5})], 1, "not the name of a bot's level"),
        ([header(bots=5)], 1, '"bots" must be like'),
        ([header(options=[1])], 1, '"options" must be an object'),
        ([header(options={"wings": True})], 1, "option"),
        ([HEADER, "", "", HEADER], 4, "a second header"),
        ([HEADER, "", ROLL, ROLL], 4, "illegal action"),
        ([HEADER, ROLL[:-9]], 2, "the line stops short"),
        ([HEADER, ROLL + ","], 2, "nothing after it"),
        ([HEADER, ROLL.replace('"', "'")], 2, "straight double quotes"),
        (["[", HEADER, "]"], 1, "with no list around them"),
        (["# Friday", HEADER], 1, "no titles or comments"),
        ([HEADER, ROLL.replace("}", ",}")], 2, "no comma goes before a closing bracket"),
        ([HEADER, "[1]"], 2, "one JSON object"),
        ([HEADER, "{}"], 2, 'needs "do"'),
        ([HEADER, '{"do": "fly"}'], 2, '"fly" is not an action'),
        ([HEADER, ROLL.replace("5", "7")], 2, "a die shows 1 to 6"),
        ([HEADER, ROLL.replace("5", "NaN")], 2, "NaN is not a number"),
        ([HEADER, ROLL.replace("5", "1e999")], 2, "limit of 40 digits"),
        ([HEADER, ROLL.replace("5", "5" * 5000)], 2, "limit of 40 digits"),
        ([HEADER, ROLL.replace("{", '{"Seat": 2, ')], 2, '"seat" is given twice'),
        ([HEADER, "[" * 9000], 2, "nested deeper than the limit"),
        ([HEADER, ROLL + " " * 10_000], 2, "limit of 10,000 characters"),
        ([HEADER] + [ROLL] * (MAX_ACTIONS + 1), MAX_ACTIONS + 2, "more actions than the limit"),
    ],
)
def test_a_bad_record_is_refused_with_its_file_line_and_cause(lines, number, cause):
    with pytest.raises(ParlourError, match=rf"^evening\.jsonl, line {number}: ") as refusal:
        parse_record(lines, "evening.jsonl")
    assert cause in str(refusal.value)


def test_brackets_inside_text_are_not_nesting():
    assert parse_record(header(note='"' + "[" * 50)).header.game.id == "quintet"


ODD_VALUES = [None, True, 0, -1, 2, 6, 7, 1.5, "", "hall", "H17", "A3", "limbo", "centre", "rope"]
ODD_VALUES += ["\ud800", "\x1b[2J", "²", "A²", [], [[]], [None], [1, 1], [["A3"]], {}, {"1": []}]


def spoil(value, random):
    """The same JSON with one part, at any depth, replaced, dropped or repeated."""
    if not value or not isinstance(value, list | dict) or random.random() < 0.1:
        return random.choice(ODD_VALUES)
    copy = value.copy()
    key = random.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    way = random.random()
    if way < 0.15:
        del copy[key]
    elif way < 0.3 and isinstance(copy, list):
        copy.append(copy[key])
    elif way < 0.3:
        copy[str(random.choice(ODD_VALUES))] = copy.pop(key)
    else:
        copy[key] = spoil(copy[key], random)
    return copy


def test_any_damage_is_read_or_refused_at_or_after_its_line(text):
    random = Random(1)
    original = text.splitlines()
    refused = 0
    for _ in range(800):
        at = random.choice([0, 1, *random.choices(range(len(original)), k=6)])
        line = original[at]
        cut = random.randrange(len(line))
        damaged = random.choice(
            [
                *[json.dumps(spoil(json.loads(line), random))] * 4,
                line[:cut] + random.choice('{}[]",:\\0e- ') + line[cut + 1 :],
                random.choice(original),
            ]
        )
        try:
            parse_record([*original[:at], damaged, *original[at + 1 : at + 4]], "game")
        except ParlourError as error:
            assert int(re.match(r"game, line (\d+): \S", str(error))[1]) > at
            assert str(error).isprintable()
            refused += 1
    assert refused > 600
