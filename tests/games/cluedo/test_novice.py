"""What the novice knows, where it goes, and that its games end."""

from random import Random

from pi_app.games.cluedo import GAME
from pi_app.games.cluedo.bots.novice import notes, teaching_rooms
from pi_app.games.cluedo.rules.board import distance
from pi_app.games.match import Match
from tests.games.cluedo.evening import RED, RULES, WHITE, YELLOW, Evening, bot_game, play_out


def decision(table):
    return GAME.bots["novice"](table.view(table.status.to_act), Random(0))


def in_the_hall():
    return Evening({RED: "L18"}).move(2, "hall")


def test_it_crosses_off_its_own_cards_and_those_shown_to_it():
    table = in_the_hall().suggest("white", "rope").do("show", card="white")
    assert notes(table.view(RED)).suspects == ("mustard", "peacock", "plum")


def test_it_learns_from_its_own_unrefuted_suggestion_but_not_from_anothers():
    table = in_the_hall().suggest("scarlett", "rope")
    known = notes(table.view(RED))
    assert (len(known.suspects), known.weapons, known.rooms) == (4, ("rope",), ("hall",))
    assert notes(table.view(YELLOW)) == notes(Evening().view(YELLOW))


def test_once_the_room_is_known_it_asks_only_where_no_room_can_be_shown():
    view = in_the_hall().suggest("scarlett", "rope").view(RED)
    assert set(teaching_rooms(view, notes(view))) == {"hall", "kitchen", "billiard_room"}


def test_it_accuses_as_soon_as_it_is_sure():
    action = decision(in_the_hall().suggest("plum", "rope"))
    assert action == {
        "do": "accuse",
        "seat": 1,
        "suspect": "plum",
        "weapon": "rope",
        "room": "hall",
    }


def test_it_heads_for_the_nearest_room_that_can_teach_it():
    assert distance(decision(Evening().roll(5))["to"], "lounge") == 3
    assert decision(Evening({RED: "H19"}).roll(12))["to"] == "lounge"
    assert decision(Evening({RED: "kitchen"}))["do"] == "passage"


def test_it_walks_past_a_room_that_it_has_been_shown():
    table = Evening({RED: "G19"}).move(2, "lounge").suggest("plum", "rope")
    table.do("show", card="lounge").do("end").stroll().stroll()
    table.arrange(pawns={**table.public.pawns, RED: "H19"})
    assert decision(table.roll(12))["to"] == "dining_room"


def test_walled_in_for_good_it_guesses_in_the_end():
    table = Evening({YELLOW: "H24"}).do("end").accuse().accuse()
    assert play_out(table, Random(0)).actions[-1]["do"] == "accuse"


def test_it_goes_round_pawns_that_will_never_move():
    table = Evening({RED: "H22", YELLOW: "H20", WHITE: "H19"}).stroll().accuse().accuse()
    assert play_out(table, Random(0)).status.winner == RED


def test_novices_always_find_the_truth_and_their_games_replay():
    for seed in range(60):
        played = bot_game(seed)
        again = Match(played.header)
        for action in played.actions:
            again.apply(RULES.read(action))
        assert again.state == played.state
        assert played.status.winner and not played.status.out
