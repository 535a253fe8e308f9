import json
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests" / "fixtures"
CLUEDO = FIXTURES / "cluedo.jsonl"


def positions(text):
    found = [json.loads(line) for line in text.splitlines()]
    for position in found:
        position.pop("odds", None)
        position["legal"].sort(key=lambda action: json.dumps(action, sort_keys=True))
    return found


@pytest.mark.parametrize("seat", [(), ("--seat", 1)])
@pytest.mark.parametrize("game", ["cluedo", "quintet"])
def test_the_positions_are_those_of_the_reference_games(parlour, game, seat):
    run = parlour("replay", FIXTURES / f"{game}.jsonl", "--json", *seat)
    assert (run.code, run.err) == (0, "")
    assert positions(run.out) == positions((FIXTURES / f"{game}.positions.jsonl").read_text())


def test_a_seats_odds_are_those_of_the_reference_game(parlour):
    ours = parlour("replay", CLUEDO, "--json", "--seat", 1).out.splitlines()
    theirs = (FIXTURES / "cluedo.positions.jsonl").read_text().splitlines()
    for line, reference in zip(ours, theirs, strict=True):
        odds = json.loads(reference).get("odds", {})
        close = {card: pytest.approx(chances, abs=1e-9) for card, chances in odds.items()}
        assert json.loads(line).get("odds", {}) == close

    assert "odds" not in parlour("replay", CLUEDO, "--json").out


@pytest.mark.parametrize("game", ["cluedo", "quintet"])
def test_a_finished_game_is_reviewed(parlour, game):
    assert "\nReview\n- " in parlour("replay", FIXTURES / f"{game}.jsonl").out


@pytest.mark.parametrize("game", ["cluedo", "quintet"])
def test_the_story_is_told_in_each_language(parlour, game):
    english, french, dutch = (
        parlour("replay", FIXTURES / f"{game}.jsonl", "--lang", language).out.splitlines()
        for language in ("en", "FR", "nl")
    )
    assert len(english) == len(french) == len(dutch) > 30
    assert len({tuple(story[2:-1]) for story in (english, french, dutch)}) == 3
    assert english[-1].startswith("The record is legal.")


def test_only_a_seat_that_saw_a_card_is_told_of_it(parlour, tmp_path):
    lines = [json.loads(line) for line in CLUEDO.read_text().splitlines()]
    at = next(n for n, line in enumerate(lines) if line.get("do") == "show")
    suggester, shower = lines[at - 1]["seat"], lines[at]["seat"]
    bystander = min(set(lines[0]["seats"]) - {suggester, shower})
    record = tmp_path / "game.jsonl"
    record.write_text("\n".join(map(json.dumps, lines[: at + 1])))

    def last_event(*seat):
        return parlour("replay", record, *seat).out.splitlines()[-3].lower()

    card = lines[at]["card"].replace("_", " ")
    assert card in last_event("--seat", suggester)
    assert card not in last_event()
    assert last_event("--seat", bystander) == last_event()


def test_a_seat_that_is_not_playing_is_refused(parlour):
    run = parlour("replay", CLUEDO, "--seat", 2)
    assert (run.code, run.out) == (2, "")
    assert "seat 2 is not playing; the seats are 1, 3, 4, 6" in run.err


@pytest.mark.parametrize("options", [(), ("--json",)])
def test_a_bad_record_prints_only_its_fault(parlour, tmp_path, options):
    record = tmp_path / "cheat.jsonl"
    record.write_text(CLUEDO.read_text().replace('"to": "I23"', '"to": "hall"', 1))
    run = parlour("replay", record, *options)
    assert (run.code, run.out) == (2, "")
    assert run.err.startswith(f"parlour: {record}, line 4: illegal action: ")


def test_the_records_in_the_manual_are_legal(parlour, tmp_path):
    manual = (ROOT / "docs/reference/record.md").read_text(encoding="utf-8")
    records = re.findall(r"```jsonl\n(.*?)```", manual, re.DOTALL)
    assert len(records) == 3
    for text in records:
        (tmp_path / "game.jsonl").write_text(text)
        assert parlour("replay", tmp_path / "game.jsonl").code == 0
