"""Real cards that were entered wrongly: mending them, and what everyone may believe afterwards."""

from random import Random

import pytest

from pi_app.errors import IllegalAction
from pi_app.games.cluedo import GAME
from pi_app.games.cluedo.bots.novice import notes
from pi_app.games.cluedo.bots.regular import reasoned_notes
from pi_app.games.cluedo.deduction import ENVELOPE, ROW, count, evidence
from pi_app.games.cluedo.rules.cards import KINDS
from pi_app.games.cluedo.rules.deal import shuffled
from pi_app.games.cluedo.rules.state import Phase
from pi_app.games.match import Header, Match
from tests.games.cluedo.evening import RULES, SOLUTION, Evening
from tests.games.cluedo.test_own_box import HANDS, accuse, do, told
from tests.support import two_players
from tests.support.evening import replayed
from tests.support.two_players import UNANSWERED, entering, for_two, suggest

RED, YELLOW, WHITE = 1, 2, 3


def with_slip(hands, seat, real, entered):
    return hands | {seat: [entered if card == real else card for card in hands[seat]]}


def started(hands):
    options = {"real_cards": True, "own_board": True}
    match = Match(Header(GAME, tuple(hands), options=options))
    sizes = {str(seat): len(hand) for seat, hand in hands.items()}
    for action in (two_players.SET_UP | {"sizes": sizes}, *entering(hands)):
        match.apply(action)
    return match


def rope_for_revolver():
    """Yellow holds the revolver, but entered the rope, which is in the real envelope."""
    return started(with_slip(dict(enumerate(HANDS, 1)), YELLOW, "revolver", "rope"))


def next_round(match):
    for _ in match.header.seats:
        do(match, "end")


def test_after_a_mend_the_question_goes_on_round_the_table_and_the_envelope_is_right():
    match = rope_for_revolver()
    suggest(match, "white", "rope", "hall")
    assert (match.status.to_act, match.state.envelope) == (YELLOW, ("plum", "revolver", "hall"))
    assert {action["do"] for action in RULES.legal(match.state)} == {"show"}
    do(match, "mend", wrong="rope", card="revolver")
    assert (match.status.to_act, match.state.envelope) == (WHITE, SOLUTION)
    (asked,) = match.state.public.suggestions
    assert (asked.passes, asked.shower) == ((YELLOW,), WHITE)
    assert match.state.public.summoned == {WHITE}
    assert "Mustard mends a card" in told(match)
    assert "Revolver" not in told(match).partition("mends")[2]
    assert replayed(match.record()).state == match.state


def test_a_false_pass_and_a_card_shown_falsely_are_forgotten_and_a_true_card_is_kept():
    match = rope_for_revolver()
    suggest(match, "scarlett", "revolver", "kitchen")
    assert notes(match.view(RED)).weapons == ("revolver",)
    for card, room in (("rope", "hall"), ("lounge", "lounge")):
        next_round(match)
        suggest(match, "scarlett", "rope", room)
        do(match, "show", card=card)
    next_round(match)
    suggest(match, "scarlett", "rope", "kitchen")
    do(match, "mend", wrong="rope", card="revolver")
    view = match.view(RED)
    assert [shown.card for shown in view.seen] == ["lounge"]
    assert notes(view).weapons == reasoned_notes(view).weapons == ("rope",)
    assert count(evidence(view)).chance("revolver", YELLOW) > 0


def test_nobody_else_can_tell_what_was_mended_even_if_it_clashes():
    views = []
    for real in ("revolver", "dagger", "study"):
        match = rope_for_revolver()
        suggest(match, "scarlett", "revolver", "kitchen")
        next_round(match)
        suggest(match, "white", "rope", "hall")
        do(match, "mend", wrong="rope", card=real)
        views.append([match.view(seat) for seat in (None, RED, WHITE)])
        assert match.state.envelope == (SOLUTION if real == "revolver" else None)
    assert views[0] == views[1] == views[2]


def test_a_mend_is_refused_only_for_what_the_seat_knows():
    match = rope_for_revolver()
    with pytest.raises(IllegalAction, match="only while it must show"):
        do(match, "mend", wrong="green", card="rope")
    suggest(match, "white", "rope", "hall")
    with pytest.raises(IllegalAction, match="has not entered dagger"):
        do(match, "mend", wrong="dagger", card="revolver")
    with pytest.raises(IllegalAction, match="already entered lounge"):
        do(match, "mend", wrong="rope", card="lounge")
    with pytest.raises(IllegalAction, match="only while it must show"):
        match.apply({"do": "mend", "seat": RED, "wrong": "green", "card": "rope"})
    with pytest.raises(IllegalAction, match='needs the option "real_cards"'):
        Evening().do("mend", wrong="green", card="rope")


def test_of_two_players_one_finds_a_card_of_their_hand_in_the_row():
    match = for_two(with_slip(two_players.HANDS, RED, "spanner", "rope"))
    suggest(match, *UNANSWERED)
    with pytest.raises(IllegalAction, match="holds rope, so it is not in the row"):
        do(match, "peek", card="rope")
    do(match, "mend", wrong="rope", card="spanner")
    do(match, "peek", card="hall")
    next_round(match)
    suggest(match, *UNANSWERED)
    with pytest.raises(IllegalAction, match="already seen hall"):
        do(match, "peek", card="hall")
    do(match, "mend", wrong="hall", card="rope")
    do(match, "peek", card="hall")
    assert [shown.card for shown in match.view(RED).peeked] == two_players.ROW[:2]
    assert set(match.view(RED).hand) == set(two_players.HANDS[RED])


@pytest.mark.parametrize(
    ("peeks", "cards", "found"),
    [
        (0, ("plum", "dagger", "study"), None),
        (0, ("white", "dagger", "study"), False),
        (0, ("plum", "rope", "study"), None),
        (1, ("plum", "rope", "study"), False),
        (4, ("plum", "dagger", "study"), True),
    ],
)
def test_with_a_real_row_the_table_finds_only_what_has_been_entered(peeks, cards, found):
    match = for_two(two_players.HANDS)
    for card in two_players.ROW[:peeks]:
        suggest(match, *UNANSWERED)
        do(match, "peek", card=card)
        next_round(match)
    accuse(match, cards)
    assert [match.view(seat).finding for seat in (RED, YELLOW, None)] == [found, None, None]


@pytest.mark.parametrize("seed", range(20))
def test_once_a_slip_is_mended_no_notebook_or_bot_rules_out_the_truth(seed):
    rng = Random(seed)
    seats = tuple(range(1, 3 + seed % 5))
    deal = shuffled(seats, rng)
    hands, row = {int(seat): hand for seat, hand in deal["hands"].items()}, deal.get("row", [])
    truth = hands | {ENVELOPE: deal["envelope"], ROW: row}
    slipper = rng.choice(seats)
    real = rng.choice(hands[slipper])
    (wrong,) = (c for c, kind in zip(deal["envelope"], KINDS, strict=True) if real in kind)
    match, mended = started(with_slip(hands, slipper, real, wrong)), False
    while not match.status.over:
        seat, public = match.status.to_act, match.state.public
        action = GAME.bots[rng.choice(list(GAME.bots))](match.view(seat), rng)
        if action["do"] == "accuse" and not mended:
            action = {"do": "end", "seat": seat}
        if public.phase is Phase.ENTERED and not mended:
            action = {"do": "suggest", "seat": seat}
            action |= {"suspect": rng.choice(KINDS[0]), "weapon": rng.choice(KINDS[1])}
        if public.phase is Phase.START and not mended:
            rooms = [room for room in KINDS[2] if room != public.place]
            action = {"do": "walk", "seat": seat, "place": rng.choice(rooms)}
        if action["do"] == "peek":
            action = {**action, "card": row[public.peeks(seat)]}
        if action.get("card") == wrong and rng.random() < 0.6:
            action, mended = {"do": "mend", "seat": seat, "wrong": wrong, "card": real}, True
        match.play(action, rng)
        if mended and action["do"] in ("mend", "accuse"):
            for view in map(match.view, seats):
                odds = count(evidence(view))
                assert all(odds.deals[card][h] for h, cards in truth.items() for card in cards)
                for known in (notes(view), reasoned_notes(view)):
                    assert {*deal["envelope"]} <= {*known.suspects, *known.weapons, *known.rooms}
        if action["do"] == "accuse":
            cards = [action[slot] for slot in ("suspect", "weapon", "room")]
            do(match, "verdict", right=cards == deal["envelope"])
    assert match.state.envelope == tuple(deal["envelope"])
    assert replayed(match.record()).state == match.state
