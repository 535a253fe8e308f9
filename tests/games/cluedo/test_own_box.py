"""Real cards and a board of the players' own: the rules, and the screens."""

from dataclasses import replace
from functools import cache
from itertools import product
from random import Random

import pytest

from pi_app.errors import IllegalAction, MalformedAction
from pi_app.games.cluedo import GAME
from pi_app.games.cluedo.rules.board import STARTS, distance
from pi_app.games.cluedo.rules.cards import CARDS, ROOMS
from pi_app.games.cluedo.rules.events import Claimed, Misfit, Moved
from pi_app.games.cluedo.rules.state import Phase
from pi_app.games.match import Header, Match
from pi_app.prompts import Play, Point, Prompt, back_choice
from tests.games.cluedo.evening import RULES, SOLUTION, Evening, dealing, say
from tests.support.evening import replayed
from tests.support.screens import assert_fits, walk

DEAL = dealing()
HANDS = list(DEAL["hands"].values())
WRONG = ("green", "dagger", "study")


def do(match, kind, **details):
    match.apply(RULES.read({"do": kind, "seat": match.status.to_act, **details}))


def real_cards(hands=HANDS):
    match = Match(Header(GAME, (1, 2, 3), options={"real_cards": True}))
    match.deal(Random(0))
    enter(match, hands)
    return match


def enter(match, hands):
    for hand in hands:
        for card in hand:
            do(match, "hold", card=card)
        do(match, "ready")


def own_board():
    match = Match(Header(GAME, (1, 2, 3), options={"own_board": True}))
    match.apply(DEAL)
    return match


def accuse(match, cards, right=None):
    do(match, "accuse", **dict(zip(("suspect", "weapon", "room"), cards, strict=True)))
    if right is not None:
        do(match, "verdict", right=right)


def told(match):
    return " ".join(map(say, GAME.story(match.view(None))))


@cache
def bots_play(seats, real, own):
    options = {"real_cards": real, "own_board": own}
    match, rng = Match(Header(GAME, tuple(range(1, seats + 1)), options=options)), Random(seats)
    match.deal(rng)
    while not match.status.over:
        intent = GAME.bots["novice"](match.view(match.status.to_act), rng)
        assert any(legal.items() <= intent.items() for legal in RULES.legal(match.state))
        match.play(intent, rng)
    return match


def test_the_cards_that_nobody_entered_are_the_envelope():
    match = real_cards()
    assert match.state.envelope == SOLUTION
    assert (match.status.to_act, match.status.turn) == (1, 1)


@pytest.mark.parametrize("slip", [HANDS[1][0], "rope"], ids=["a clash", "no weapon left"])
def test_a_slip_shows_only_once_all_hands_are_in_and_then_all_enter_again(slip):
    match = real_cards([[slip, *HANDS[0][1:]], *HANDS[1:]])
    for state, clean in zip(match.states[:-1], real_cards().states, strict=False):
        assert state.public == clean.public
    assert match.state.public.history[-1] == Misfit(0)
    assert not match.state.hands
    enter(match, HANDS)
    assert match.state.envelope == SOLUTION


def test_a_card_given_twice_counts_once_and_a_hand_can_be_started_again():
    match = real_cards([])
    do(match, "hold", card="rope")
    do(match, "hold", card="rope")
    with pytest.raises(IllegalAction, match="1 of its 6 cards"):
        do(match, "ready")
    prompt = GAME.ask(match.view(1), Random(0))
    twice = prompt.taps["cluedo.card.rope"].prompt()
    assert twice.secret
    assert twice.taps["cluedo.card.hall"] == prompt.taps["cluedo.card.hall"]
    assert_fits(twice)
    assert tuple(choice.id for choice in prompt.choices[0].then.prompt().choices) == CARDS
    do(match, "clear")
    assert match.view(1).hand == ()


def test_the_real_envelope_can_make_a_winner():
    match = real_cards()
    accuse(match, WRONG)
    assert GAME.ask_for_bot(match.view(1)) is None
    _, overrule, agree = GAME.ask(match.view(1), Random(0)).choices
    assert agree.then.action["right"] is False
    assert overrule.then.prompt().choices[0].id == "no"
    do(match, "verdict", right=True)
    again = replayed(match.record())
    assert (again.status.winner, again.view(None).solution) == (1, WRONG)


def test_an_overruled_solution_is_never_stated():
    match = real_cards()
    accuse(match, SOLUTION)
    assert GAME.ask_for_bot(match.view(1)).id == "verdict"
    do(match, "verdict", right=False)
    accuse(match, WRONG)
    assert match.view(2).finding is None
    assert_fits(walk(GAME.ask(match.view(2), Random(0))))
    do(match, "verdict", right=False)
    accuse(match, SOLUTION, right=False)
    view = replayed(match.record()).view(None)
    assert match.status.over
    assert view.solution is None
    assert "envelope held" not in told(match)
    assert say(GAME.watch(view, 1).lines[0]).startswith("Open the envelope")
    assert_fits(replace(GAME.watch(view, 1), choices=(back_choice(),)))


def test_people_say_only_which_room_they_reached():
    match = own_board()
    do(match, "walk", place="kitchen")
    do(match, "suggest", suspect="mustard", weapon="rope")
    do(match, "show", card="mustard")
    do(match, "end")
    offered = [choice.id for choice in GAME.ask(match.view(2), Random(0)).choices]
    assert offered == ["suggest", "cards", "walk", "passage", "accuse"]
    with pytest.raises(IllegalAction, match="cannot end where it began"):
        do(match, "walk", place="kitchen")
    do(match, "walk", place="corridor")
    with pytest.raises(IllegalAction, match="made in a room"):
        do(match, "suggest", suspect="mustard", weapon="rope")


@pytest.mark.parametrize("room", ROOMS)
def test_a_bot_keeps_its_progress_over_turns(room):
    match = own_board()
    for _ in range((distance(STARTS[1], room) - 1) // 3):
        do(match, "roll", dice=[1, 2])
        with pytest.raises(IllegalAction, match="no free path"):
            do(match, "move", to=room)
        do(match, "head", room=room)
        for _ in range(3):
            do(match, "end")
    assert "towards" in say(GAME.where(match.view(None))[0][0])
    do(match, "roll", dice=[1, 2])
    do(match, "move", to=room)
    assert match.state.public.pawns[1] == room


@pytest.mark.parametrize(("real", "own"), [(True, False), (False, True), (True, True)])
@pytest.mark.parametrize("seats", [3, 5])
def test_bots_play_to_the_end_and_the_record_replays(seats, real, own):
    match = bots_play(seats, real, own)
    assert match.status.winner
    assert replayed(match.record()).state == match.state


def test_an_option_is_true_or_false_and_its_actions_need_it():
    with pytest.raises(MalformedAction, match="true or false"):
        RULES.start((1, 2, 3), {"own_board": 1})
    with pytest.raises(IllegalAction, match='needs the option "own_board"'):
        Evening().do("walk", place="hall")
    short = {"do": "set_up", "sizes": {"1": 5, "2": 5, "3": 5}, "weapons": DEAL["weapons"]}
    with pytest.raises(IllegalAction, match="add up to 18"):
        RULES.apply(RULES.start((1, 2, 3), {"real_cards": True}), RULES.read(short))


def test_pieces_point_and_pick_and_cards_only_show():
    game = Evening().roll(8)
    taps = GAME.ask(game.view(1), Random(0)).taps
    assert taps["cluedo.piece.dagger"] == Point(("lounge",))
    assert taps["cluedo.piece.revolver"] == Point(("towards.kitchen",))
    game.do("move", to="lounge")
    weapons = GAME.ask(game.view(1), Random(0)).taps["cluedo.piece.plum"].prompt()
    assert not any(".card." in thing for thing in (*taps, *weapons.taps))
    game.apply(weapons.taps["cluedo.piece.rope"].prompt().choices[0].then.action)
    taps = GAME.ask(game.view(2), Random(0)).taps
    assert len(taps) == len(CARDS)
    assert_fits(taps["cluedo.card.rope"].prompt())
    assert [thing for thing in taps if isinstance(taps[thing], Play)] == ["cluedo.card.lounge"]


def screens():
    clash = real_cards([HANDS[0]] * 3)
    six = Match(Header(GAME, (1, 2, 3, 4, 5, 6), options={"real_cards": True}))
    six.deal(Random(0))
    game = bots_play(5, True, True)
    for state in (*clash.states, six.state, *game.states[:90], *game.states[-3:]):
        public = RULES.view(state, None)
        yield GAME.watch(public, 1)
        if seat := RULES.status(state).to_act:
            yield from walk(GAME.ask(RULES.view(state, seat), Random(0)), limit=3)
            if prompt := GAME.ask_for_bot(RULES.view(state, seat)):
                yield from walk(prompt)


def test_every_screen_fits():
    assert_fits(
        {
            repr(replace(p, taps={}, start=0, choices=[c.label for c in p.choices])): p
            for p in screens()
        }.values()
    )
    view = bots_play(5, True, True).view(1)
    assert_fits(item.then.prompt() for item in GAME.menu(view))
    assert_fits(Prompt("story", "", (line,), (back_choice(),)) for line in set(GAME.story(view)))


def test_the_longest_verdicts_and_headings_fit():
    view = own_board().view(1)
    for seat, room in product((1, 4, 5), ROOMS):
        claim = Claimed(1, seat, ("peacock", "candlestick", room))
        heading = Moved(1, seat, "corridor", "corridor", towards=room)
        for event, phase in ((claim, Phase.VERDICT), (heading, Phase.FINISH)):
            public = replace(view.public, history=(event,), phase=phase, player=seat)
            now = replace(view, public=public)
            assert_fits([GAME.watch(now, 1), *walk(GAME.ask(now, Random(0)), limit=2)])
