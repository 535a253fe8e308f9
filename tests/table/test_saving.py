"""Pull the plug, lose nothing."""

from random import Random

import pytest

from pi_app.testing import PUBLIC
from tests.support.evening import GREEN, RED, RED_IN_THE_LOUNGE, WHITE, YELLOW, cluedo_record

SOLVED = {"do": "accuse", "seat": 1, "suspect": "plum", "weapon": "dagger", "room": "study"}


@pytest.fixture
def restart(evening):
    """Opens the same table again and again."""
    tables = []

    def restart(record=None, **options):
        if tables:
            tables[-1].close()
        tables.append(evening(record, folder="shelf", **options))
        return tables[-1]

    return restart


def test_the_game_comes_back_with_its_seats_bots_and_languages(restart):
    table = restart()
    table.choose(YELLOW, "Français", "Jouer")
    table.start("Cluedo", RED)
    table.play_like_novices(Random(1), actions=6)
    before = table.record(), table.scene.seats, table.screen(RED).text

    table = restart(seed=99)
    assert table.screen(RED).text[0] == "Cluedo in progress"
    assert table.choice(YELLOW) == "Continuer"
    table.wait(60)
    table.choose(RED, "Continue")

    assert (table.record(), table.scene.seats, table.screen(RED).text) == before


def test_the_offer_says_where_every_piece_stands(restart):
    restart(cluedo_record(*RED_IN_THE_LOUNGE))
    table, said = restart(), ""
    for _ in range(5):
        said += table.says(PUBLIC) + table.says(RED)
        table.wait(3)

    for piece in ("Scarlett: Lounge", "Plum: X20", "Dagger: Study", "Spanner: Conserv"):
        assert said.count(piece) == 2


def test_a_roll_is_stored_before_its_tumble_is_shown(restart):
    table = restart(cluedo_record(), seed=None)
    table.choose(RED, "Roll", settle=False)
    assert table.scene.rolling
    rolled = table.record()

    assert restart(seed=None).record() == rolled


def test_games_can_be_put_aside_and_resumed(restart):
    table = restart(cluedo_record(*RED_IN_THE_LOUNGE, bots=[3]))
    cluedo = table.record()
    table.menu(RED, "Leave the game", "Put game aside")
    table.choose(RED, "Quintet", "Start")
    table.menu(RED, "Pause")
    table.choose(RED, "Put game aside")

    table = restart()
    table.choose(GREEN, "Join", "Resume a game", "Cluedo no. 1")
    table.choose(RED, "Continue", "Take this seat", "Yes", "OK")

    assert table.record() == cluedo
    assert table.choice(RED) == "Suggest"
    assert restart().record() == cluedo


def test_wins_are_counted_for_each_seat_and_kept(restart):
    table = restart(cluedo_record())
    table.enact(SOLVED)
    table.menu(WHITE, "The table", "Wins")
    assert "Red 1, yellow 0" in table.says(WHITE)

    table = restart()
    assert table.choice(RED) == "Join"
    assert table.record()[-1] == SOLVED
    table.menu(WHITE, "The table", "Wins")
    assert "Red 1, yellow 0" in table.says(WHITE)


def test_an_undo_and_a_change_of_controller_survive_a_restart(restart):
    table = restart(cluedo_record(*RED_IN_THE_LOUNGE))
    table.menu(RED, "Take it back")
    table.menu(WHITE, "Leave the game", "Let a bot play")

    table = restart()
    assert table.record()[-1]["do"] == "roll"
    assert table.scene.seats[2].bot == "novice"


def test_a_setting_from_the_menu_lasts_until_the_file_says_otherwise(restart):
    table = restart(cluedo_record())
    table.menu(GREEN, "The table", "Lights", "100%")
    assert table.lights()["cluedo.cellar"] == (255, 0, 0)

    assert restart().lights()["cluedo.cellar"] == (255, 0, 0)
    assert restart(settings="lights.brightness = 20").lights()["cluedo.cellar"] == (51, 0, 0)


@pytest.mark.long
@pytest.mark.parametrize("fault", ["fill", "make_read_only"])
def test_play_goes_on_with_a_bad_disk_and_the_journal_catches_up(restart, fault):
    table, rng = restart(cluedo_record(bots=[2, 3])), Random(1)
    getattr(table.disk, fault)()
    while not table.faults:
        table.play_like_novices(rng, actions=1)
        assert not table.status.over
    table.wait(15)
    table.hold(GREEN, "right")
    table.choose(GREEN, "Faults")
    assert "not being saved" in table.says(GREEN)
    table.play_like_novices(rng)
    assert table.status.over
    assert table.choice(PUBLIC) == "The game is not being saved"

    table.disk.mend()
    table.wait(6)
    assert "saved again" in table.says(PUBLIC)
    finished = table.record()
    assert restart().record() == finished


def test_switching_off_is_confirmed_from_no(restart):
    table = restart(cluedo_record())
    table.menu(RED, "The table", "Switch off")
    assert table.choice(RED) == "No"
    assert not table.switched_off
    table.choose(RED, "Yes")

    assert table.switched_off
    assert "unplug" in table.says(RED)
