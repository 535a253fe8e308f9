"""What the buzzer plays in the course of a game, read back from its pin."""

import pytest

from pi_app.devices.drivers.buzzer import TUNES
from pi_app.games import load_game
from pi_app.games.match import Match
from pi_app.games.quintet.rules.position import Phase
from pi_app.games.simulation import simulate
from tests.support.evening import RED, RED_IN_THE_LOUNGE, YELLOW, cluedo_record
from tests.support.twins import twins

ROLL = RED_IN_THE_LOUNGE[0]
RIGHT = {"do": "accuse", "seat": RED, "suspect": "plum", "weapon": "dagger", "room": "study"}
WRONG = RIGHT | {"room": "hall"}


def heard(table):
    """The tunes since the last call. Each must have been played whole."""
    table.wait(3)
    assert not table.bench.buzzer.energised
    pitches = [note.hertz for note in table.bench.buzzer.notes if note.hertz]
    table.bench.buzzer.notes.clear()
    tunes = {name: [hertz for hertz, _ in tune if hertz] for name, tune in TUNES.items()}
    names = []
    while pitches:
        found = [name for name, tune in tunes.items() if pitches[: len(tune)] == tune]
        assert found, f"{pitches} after {names}"
        names.append(max(found, key=lambda name: len(tunes[name])))
        del pitches[: len(tunes[names[-1]])]
    return names


@pytest.fixture
def table(evening):
    table = evening(cluedo_record())
    heard(table)
    return table


def test_the_dice_rattle_and_the_same_player_is_not_called_again(table):
    table.enact(ROLL)
    assert heard(table) == ["dice"]


def test_a_wrong_accusation_is_mourned_and_the_next_player_is_called(table):
    table.enact(WRONG)
    assert heard(table) == ["wrong", "turn"]
    assert table.scene.cue.seat == YELLOW


def test_a_win_has_a_fanfare(table):
    table.enact(RIGHT)
    assert heard(table) == ["win"]


def test_the_mute_silences_the_table_and_outlasts_a_restart(evening):
    table = evening(cluedo_record(), folder="kept")
    heard(table)
    table.menu(RED, "The table", "Sound", "Muted")
    table.close()
    table = evening(folder="kept")
    table.wait(15)
    table.choose(RED, "Continue")
    table.enact(ROLL)
    assert table.scene.muted and "dice" in table.scene.cue.sounds
    assert heard(table) == []
    table.menu(RED, "The table", "Sound", "On")
    assert not table.scene.muted and heard(table) == []


@pytest.fixture(scope="module")
def quintet():
    """A whole game, and the public view after each action."""
    game = load_game("quintet")
    played = simulate(game, dict.fromkeys(range(1, 7), "novice"), 1)
    match, views = Match(played.header), []
    for action in played.actions:
        match.apply(action)
        views.append(match.view(None))
    return game, played.record(), views


def test_quintet_sounds_just_when_a_pawn_is_killed_in_the_duel_too(quintet):
    game, _, views = quintet
    phases = set()
    for view in views:
        event = view.history.latest
        assert game.sound(view) == ("murder" if event.murders else None)
        phases |= {event.before.phase} if event.murders else set()
    assert {Phase.MOVE, Phase.DUEL} <= phases


def test_a_murder_is_heard_at_the_table(evening, quintet):
    game, (header, *actions), views = quintet
    fatal = next(n for n, v in enumerate(views) if game.sound(v) and v.history.latest.move)
    people = {key: value for key, value in header.items() if key != "bots"}
    table = evening([people, *actions[:fatal]])
    heard(table)
    table.enact(actions[fatal])
    assert heard(table)[0] == "murder"


@pytest.mark.long
@pytest.mark.parametrize("seed", [1, 2])
def test_games_that_differ_only_in_secrets_sound_the_same(evening, seed):
    played = []
    for record in twins(seed, observer=RED, suggestions=3):
        table, cues = evening(record[:2], seed=seed), []
        for action in record[2:]:
            table.enact(action)
            cues.append(table.scene.cue)
        played.append(([(round(t, 3), hz) for t, hz in table.bench.buzzer.notes], cues))
    assert played[0] == played[1]
    assert len(played[0][0]) > 40
