"""The regular and the expert, in set positions and in whole games."""

import math
import os
import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest

from pi_app.games.cluedo import GAME as CLUEDO
from pi_app.games.cluedo.bots import BOTS, advice, expert, regular
from pi_app.games.cluedo.bots.novice import PATIENCE, novice
from pi_app.games.cluedo.bots.questions import _log2, _peek_bits
from pi_app.games.cluedo.bots.regular import reasoned_notes
from pi_app.games.cluedo.deduction import ROW, Clue, Evidence, count
from pi_app.games.cluedo.rules.board import STARTS, STEPS, distance
from pi_app.games.cluedo.rules.cards import CARDS, ROOMS, SUSPECTS, WEAPONS
from pi_app.games.cluedo.rules.events import Accused, Dealt, Suggested
from pi_app.games.cluedo.rules.state import Phase, Public, Shown, View
from pi_app.games.match import Header, Match
from pi_app.games.simulation import simulate
from tests.support.twins import twins
from tests.support.two_players import for_two

GAME = replace(CLUEDO, bots=BOTS)
ANSWER = "plum", "dagger", "study"
HANDS = {
    1: ("scarlett", "mustard", "rope", "spanner", "kitchen", "hall"),
    2: ("white", "candlestick", "revolver", "lounge", "ballroom", "library"),
    3: ("green", "peacock", "lead_pipe", "dining_room", "conservatory", "billiard_room"),
}
HOLDER = {card: seat for seat, hand in HANDS.items() for card in hand}


def question(turn, seat, cards, passes=(), shower=None):
    return Suggested(turn, seat, cards, "hall", "hall", passes, shower)


def position(place="hall", phase=Phase.START, unseen=CARDS, asked=(), **public):
    """Red's view, having been shown every card of the other hands except the `unseen`."""
    cards = [card for card in HANDS[2] + HANDS[3] if card not in unseen]
    seen = tuple(Shown(turn, HOLDER[card], 1, card) for turn, card in enumerate(cards, 1))
    mine = []
    for shown in seen:
        trio = zip((SUSPECTS, WEAPONS, ROOMS), ("scarlett", "rope", "hall"), strict=True)
        named = tuple(shown.card if shown.card in kind else own for kind, own in trio)
        mine.append(question(shown.turn, 1, named, (2,) if shown.by == 3 else (), shown.by))
    table = Public(
        (1, 2, 3),
        1,
        phase,
        turn=60,
        pawns=STARTS | {1: place},
        hand_sizes={1: 6, 2: 6, 3: 6},
        history=(Dealt(0, ()), *mine, *asked),
        suggestions=(*mine, *asked),
    )
    return View(replace(table, **public), 1, HANDS[1], seen)


def does(bot, view):
    return bot(view, Random(0))


def accusation(action):
    return (action["suspect"], action["weapon"], action["room"]) if action["do"] == "accuse" else ()


@pytest.mark.parametrize("bot", [regular, expert])
@pytest.mark.parametrize("phase", [Phase.START, Phase.ENTERED, Phase.FINISH])
def test_passes_to_other_players_prove_the_answer_and_it_accuses_at_once(bot, phase):
    asked = question(20, 2, ANSWER, (3, 1)), question(21, 3, ANSWER, (1, 2))
    view = position(phase=phase, asked=asked)
    assert accusation(does(bot, view)) == advice(view).accuse == ANSWER
    assert not accusation(does(novice, view))


def test_the_regular_works_out_which_card_was_shown_to_someone_else():
    view = position(asked=[question(20, 2, ("scarlett", "lead_pipe", "hall"), shower=3)])
    assert reasoned_notes(view).weapons == ("dagger", "candlestick", "revolver")


def test_the_expert_bluffs_with_its_own_cards_to_ask_about_the_room_alone():
    view = position("library", Phase.ENTERED, unseen=("library", "lounge", "dining_room"))
    action = does(expert, view)
    assert action["do"] == "suggest"
    assert {action["suspect"], action["weapon"]} <= set(HANDS[1])


def test_the_expert_takes_a_passage_only_to_learn_something():
    assert does(expert, position("kitchen", unseen=["library"]))["do"] == "passage"
    assert does(expert, position("conservatory", unseen=["library"]))["do"] == "roll"


def test_summoned_it_stays_only_where_a_question_will_teach_something():
    summoned = {"unseen": ["library"], "summoned": frozenset({1})}
    assert does(expert, position("library", **summoned))["do"] == "suggest"
    assert advice(position("library", **summoned)).room == "library"
    assert does(expert, position("billiard_room", **summoned))["do"] == "roll"


def test_the_expert_walks_past_a_near_room_that_has_nothing_to_teach():
    view = position("ballroom", Phase.MOVE, unseen=["library"], dice=(6, 6))
    assert "conservatory" in view.public.rooms_in_reach
    to = does(expert, view)["to"]
    assert distance(to, "library") < distance("conservatory", "library")
    assert advice(view).room == "library"


@pytest.mark.parametrize(
    ("before", "card"),
    [
        ([], "scarlett"),
        ([(2, "rope")], "rope"),
        ([(2, "rope"), (3, "hall")], "hall"),
    ],
)
def test_the_expert_shows_the_card_that_gives_least_away(before, card):
    asked = [question(60, 3, ("scarlett", "rope", "hall"), shower=1)]
    view = position(phase=Phase.SHOW, asked=asked, player=3)
    view = replace(view, showed=tuple(Shown(9, 1, to, shown) for to, shown in before))
    assert does(expert, view) == {"do": "show", "seat": 1, "card": card}


def test_the_expert_gambles_only_on_fair_odds_when_a_rival_is_about_to_win():
    trios = [(s, w, r) for s in SUSPECTS[:2] for w in ("rope", "spanner") for r in ROOMS]
    busy = [question(20 + n, 3, trio, shower=1) for n, trio in enumerate(trios[:11])]
    toss_up = {"phase": Phase.FINISH, "unseen": ["library"]}
    assert does(expert, position(**toss_up, asked=busy))["do"] == "accuse"
    assert advice(position(**toss_up, asked=busy)).accuse is None
    assert does(expert, position(**toss_up, asked=busy[:5]))["do"] == "end"
    assert does(expert, position(**toss_up, asked=busy, out=frozenset({3})))["do"] == "end"
    assert does(expert, position(phase=Phase.FINISH, asked=busy))["do"] == "end"


@pytest.mark.parametrize("bot", [regular, expert])
def test_walled_in_it_waits_and_at_last_guesses(bot):
    pawns = STARTS | {2: STEPS[STARTS[1]][0]}
    view = position(pawns=pawns, out=frozenset({2}))
    assert does(bot, view)["do"] == "end"
    late = replace(view, public=replace(view.public, turn=3 * PATIENCE + 1))
    assert does(bot, late)["do"] == "accuse"


@pytest.mark.parametrize("bot", [regular, expert])
def test_evidence_that_no_deal_fits_does_not_stop_it(bot):
    view = position(unseen=())
    history = (*view.public.history, Accused(50, 2, ANSWER, False, overruled=True))
    denied = replace(view, public=replace(view.public, history=history))
    passed = position(unseen=(), asked=[question(20, 3, ("white", "rope", "study"), (1, 2))])
    assert does(bot, denied)["do"] == "roll"
    assert does(bot, passed)["do"] in ("roll", "accuse")
    assert advice(denied).accuse is advice(passed).accuse is None


@pytest.mark.parametrize("level", ["regular", "expert"])
def test_a_game_ends_though_the_real_envelope_denies_every_accusation(level):
    match, rng = Match(Header(GAME, (1, 2, 3), options={"real_cards": True})), Random(4)
    match.deal(rng)
    while not match.status.over:
        assert match.status.turn < 400
        action = BOTS[level](match.view(match.status.to_act), rng)
        match.play({**action, "right": False} if action["do"] == "verdict" else action, rng)
    assert match.status.out == {1, 2, 3}


@pytest.mark.parametrize("seats", [3, 4, 5, 6])
@pytest.mark.parametrize("own_board", [False, True])
def test_they_take_over_in_mid_game_and_finish_it_with_sound_notes_and_hints(seats, own_board):
    options = {"own_board": own_board, "real_cards": seats % 2 == 0}
    match, rng = Match(Header(GAME, tuple(range(1, seats + 1)), options=options)), Random(seats)
    match.deal(rng)
    while not match.status.over:
        seat, turn = match.status.to_act, match.status.turn
        assert turn < 150
        bot = novice if len(match.actions) < 45 else (regular, expert)[seat % 2]
        match.play(bot(match.view(seat), rng), rng)
        if match.status.turn:
            hint, known = advice(match.view(1)), reasoned_notes(match.view(2))
            assert hint.room in ROOMS and hint.suspect in SUSPECTS and hint.weapon in WEAPONS
            assert hint.accuse in (None, match.state.envelope)
            assert set(match.state.envelope) <= {*known.suspects, *known.weapons, *known.rooms}
    assert match.status.winner is not None


@pytest.mark.parametrize("observer", [1, 3])
def test_what_a_bot_may_not_know_never_changes_its_choice(observer):
    choices = []
    for record in twins(observer, observer):
        match, made = Match(Header(GAME, (1, 2, 3, 4))), []
        for action in record[1:]:
            if match.status.to_act == observer:
                view = match.view(observer)
                made.append((does(regular, view), does(expert, view), advice(view)))
            match.apply(GAME.rules.read(action))
        choices.append(made)
    assert choices[0] == choices[1] != []


@pytest.mark.parametrize(("room", "own_cards"), [("hall", 2), ("lounge", 1)])
def test_against_one_rival_the_regular_asks_about_one_open_card(room, own_cards):
    match = for_two()
    match.apply({"do": "walk", "seat": 1, "place": room})
    view = match.view(1)
    for seed in range(10):
        action = regular(view, Random(seed))
        assert len({action["suspect"], action["weapon"]} & set(view.hand)) == own_cards


def test_the_expert_values_a_pass_more_while_it_earns_a_look_at_the_row():
    sizes = ((1, 7), (2, 7), (ROW, 4))
    known = Evidence(1, for_two().view(1).hand, sizes)
    row = enumerate(for_two().state.row, 1)
    seen = replace(known, clues=tuple(Clue(turn, "seen", ROW, (card,)) for turn, card in row))
    assert _peek_bits(known, count(known)) > 0.3
    assert _peek_bits(seen, count(seen)) == 0


def test_a_seed_gives_the_same_game_whatever_the_hash_order_and_it_replays():
    bots = {1: "expert", 2: "regular", 3: "expert", 4: "novice"}
    match = simulate(GAME, bots, 5)
    again = Match(match.header)
    for action in match.actions:
        again.apply(action)
    assert again.status.over and again.state == match.state

    script = (
        "from pi_app.games.cluedo import GAME; from pi_app.games.cluedo.bots import BOTS;"
        "from pi_app.games.simulation import simulate; from dataclasses import replace;"
        f"print(simulate(replace(GAME, bots=BOTS), {bots}, 5).actions)"
    )
    for order in "12":
        env = os.environ | {"PYTHONHASHSEED": order}
        played = subprocess.check_output([sys.executable, "-c", script], env=env, text=True)
        assert played.strip() == str(match.actions)


def test_the_portable_logarithm_agrees_with_the_library():
    assert _log2(1.0) == 0
    for n in range(1, 2000):
        assert _log2(n / 777) == pytest.approx(math.log2(n / 777), abs=2e-5)
