from collections import Counter
from random import Random

from pi_app.games.quintet import GAME
from tests.games.quintet.play import RULES, Play, board, bot_game


def choices(play, times):
    rng = Random(1)
    return Counter(str(GAME.bots["novice"](play.view, rng)) for _ in range(times))


def test_the_novice_takes_any_kill_that_it_can():
    play = board(yellow="A4 C1").roll(1, 2)
    killing = {str(a) for a in RULES.legal(play.state) if ["A3", "A4"] in a["moves"]}
    assert len(killing) == 2
    assert set(choices(play, 50)) == killing


def test_otherwise_it_moves_at_random_and_a_protected_victim_is_no_kill():
    play = board(yellow="A4", green="A4").roll(1, 2)
    counts = choices(play, 600)
    assert set(counts) == set(map(str, RULES.legal(play.state)))
    assert max(counts.values()) < 1.6 * min(counts.values())


def test_as_sixth_player_it_sets_a_random_order():
    assert len(choices(Play().draw(1, 2, 3, 4, 5, 6), 400)) == 24


def test_bot_games_end_and_replay_as_legal():
    winners = set()
    for seed in range(100):
        match, play = bot_game(seed), Play()
        for action in match.actions:
            play.state = RULES.apply(play.state, RULES.read(action))
        assert play.status == match.status
        winners.add(play.status.winner)
    assert winners == {1, 2, 3, 4, 5, 6}
