"""What the pods offer and say."""

from random import Random
from statistics import median

import pytest

from pi_app import prompts
from pi_app.games.quintet import GAME
from pi_app.games.quintet.bots.danger import ROLLS, danger
from pi_app.games.quintet.rules.board import LIMBO, RING
from pi_app.games.quintet.rules.position import Phase, after_move, after_roll, moves
from pi_app.prompts import Ask
from tests.games.quintet.play import (
    GREEN,
    PURPLE,
    RED,
    RULES,
    WHITE,
    YELLOW,
    Play,
    board,
    bot_game,
    duel,
    new_order,
    positions,
    said,
)


def routes(prompt, presses=0):
    """Each action that a dialogue can end in, with the presses that it takes."""
    for index, choice in enumerate(prompt.choices):
        steps = (index - prompt.start) % len(prompt.choices)
        cost = presses + min(steps, len(prompt.choices) - steps) + 1
        if isinstance(choice.then, Ask):
            yield from routes(choice.then.prompt(), cost)
        elif isinstance(choice.then, prompts.Play):
            yield choice.then.action, cost


def pick(prompt, *labels):
    for label in labels:
        (choice,) = (c for c in prompt.choices if said([c.label]) == [label])
        prompt = choice.then.prompt() if isinstance(choice.then, Ask) else choice.then.action
    return prompt


def effects(play):
    return {said([choice.label])[0]: said(choice.lines) for choice in play.ask().choices}


def test_the_pod_offers_every_legal_action_and_no_other():
    for play in positions(4):
        offered = {str(action) for action, _ in routes(play.ask())}
        assert offered == set(map(str, RULES.legal(play.state)))


def test_kills_come_first_and_then_the_safer_moves():
    for play in positions(4, "move"):
        ranks = []
        for choice in play.ask().choices:
            event = RULES.apply(play.state, choice.then.action).history.latest
            risk = 0 if event.after.phase is Phase.DUEL else danger(event.after, play.to_act)
            ranks.append((-len(event.murders), risk))
        assert ranks == sorted(ranks)


def test_danger_is_the_share_of_the_killers_rolls_that_can_kill():
    for play in positions(2, "move"):
        position = play.view.position
        killing = 0
        for dice in ROLLS:
            rolled = after_roll(position, dice)
            killing += any(after_move(rolled, move)[1] for move in moves(rolled))
        assert danger(position, position.victim_of(position.actor)) == killing / 36


def test_each_move_says_what_it_does():
    assert effects(board().roll(2, 3))["A3→B3"] == ["Kills Mustard!"]
    assert effects(board().roll(5, 5))["A3→B3, A3→B3"] == ["Kills both ▲2!"]
    assert effects(board(red="A3").roll(5, 5))["A3→C3"] == ["Allied with ■3"]
    assert effects(board(red="A3").roll(6, 1))["A3→limbo"] == ["Safe in limbo"]
    assert effects(board(red="A3", blue="E3").roll(1, 1))["A3→A5"] == ["Risk: 17%"]
    two_pawns = effects(board(blue="E3").roll(6, 1))
    assert two_pawns["A3→A4, A3→limbo"] == ["Limbo, risk 14%"]


def test_every_pod_says_who_it_hunts_and_who_hunts_it():
    play = board()
    for _ in "roll", "move":
        assert said(play.ask().lines) == ["You hunt ▲2 Mustard", "★5 Peacock hunts you"]
        assert said(play.watch(WHITE).lines) == ["You hunt ◆4 Green", "▲2 Mustard hunts you"]
        assert "●1→▲2→■3→◆4→★5→●1" in said(play.watch(None).lines)
        play = board().roll(1, 2)


def test_hands_are_told_what_to_do_from_the_draw_to_the_duel():
    def told(play):
        return said(play.watch(GREEN).lines)

    play = Play().draw(1, 2, 6, 3, 5, 4)
    assert "Put two pawns each: ●1 A3, ▲2 B3, ◆4 C3, ★5 D3, ✚6 E3." in told(play)
    assert "Lay out the circle: ●1→★5→▲2→◆4→✚6→●1" in told(play.order(1, 5, 2, 4, 6))
    assert told(board(yellow="A4").roll(1, 6).move("A3-A4 A3-limbo")) == [
        "Move ●1 A3→A4, A3→limbo",
        "Remove ▲2 in A4",
        "▲2 leaves the circle",
    ]
    struck = new_order(red="C3", yellow="B1").order(1, 3, 2, 4, 5)
    assert told(struck) == ["The order strikes!", "Remove ■3 in C3"]
    play = duel(survivors=2)
    assert told(play) == ["Remove ▲2 in A5", "Put in the centre: ●1 ●1 ✚6 ✚6"]
    assert told(play.roll(5, 6)) == ["Remove one ●1", "✚6 to limbo", "✚6 ✚6 vs ●1"]
    assert told(play.roll(1, 2).roll(1, 2))[0] == "✚6 to the centre"


def test_bots_wait_longer_when_there_is_more_to_move():
    rolled = GAME.linger(board().roll(2, 3).view)
    moved = GAME.linger(board().roll(2, 3).move("A3-E3").view)
    killed = GAME.linger(board().roll(2, 3).move("A3-B3").view)
    assert rolled < moved < killed < GAME.linger(Play().draw(1, 2, 3, 4, 5, 6).view)


def test_the_draw_is_explained_as_it_goes():
    play = Play().draw(6, 4)
    assert said(play.ask().lines) == ["The highest roll is the sixth player.", "Best so far: 6"]
    assert said(play.draw(6, 6, 1, 1).ask().lines) == ["Tie for sixth player: ●1 ■3 ◆4"]
    assert said(play.draw(1, 2, 3).ask().lines)[-1] == "Tie for who starts: ●1 ■3"


def test_keeping_the_order_is_one_press():
    play = new_order(red="", yellow="")
    assert next(routes(play.ask())) == ({"do": "order", "seat": PURPLE, "circle": [1, 3, 4, 5]}, 1)


def test_an_order_is_built_victim_by_victim_and_read_back_with_its_strikes():
    play = new_order(red="C3", yellow="B1")
    check = pick(play.ask(), "Change the order", "■3 White", "★5 Peacock", "▲2 Mustard")
    assert said(check.lines) == ["●1→■3→★5→▲2→◆4→●1", "This kills ■3 in C3!"]
    assert "quintet.C3" in check.choices[0].glows
    assert pick(check, "Set this order")["circle"] == [1, 3, 5, 2, 4]
    assert max(presses for _, presses in routes(play.ask())) <= 10


def test_keeping_an_order_that_would_kill_is_read_back_too():
    check = pick(new_order(red="C3", yellow="").ask(), "Keep the order")
    assert "This kills ■3 in C3!" in said(check.lines)


def test_the_finale_names_the_winner_and_how():
    play = duel().roll(1, 1).roll(5, 5)
    finale = play.watch(YELLOW)
    assert said([finale.headline, *finale.lines]) == ["Scarlett wins!", "Double 5 beat Plum."]
    assert said([play.watch(RED).headline]) == ["You win!"]


def test_the_menu_says_where_everything_is():
    where = GAME.menu(board(red="A1 limbo", yellow="").view)[0].then.prompt()
    lines = [line for page in where.choices for line in said(page.lines)]
    assert lines[:2] == ["●1 Scarlett: A1, limbo", "▲2 Mustard: out"]
    assert lines[-1] == "●1→■3→◆4→★5→●1"


def test_the_story_only_grows_and_tells_every_action():
    match, before = bot_game(0), []
    for state in match.states[1:]:
        story = GAME.story(RULES.view(state, None))
        assert len(story) > len(before) and story[: len(before)] == before
        before = story
    assert said(GAME.story(duel().roll(5, 5).view)) == [
        "Miss Scarlett rolls 1 and 3.",
        "Miss Scarlett moves from A1 to A5.",
        "Miss Scarlett kills a pawn of Colonel Mustard in A5.",
        "Colonel Mustard has no pawn left, and is out.",
        "The duel begins: Professor Plum against Miss Scarlett.",
        "Professor Plum rolls 5 and 5.",
        "Miss Scarlett loses both pawns.",
        "Professor Plum wins the duel, and the game.",
    ]


def sensible(play, streams):
    """Kills, else shelters, else follows a rng. It knows nothing of danger or the pod's order."""

    def appeal(action):
        event, seat = RULES.apply(play.state, action).history.latest, play.to_act
        rooms = [place for place in event.after.pawns[seat] if place < RING]
        allied = sum(bool(event.after.allies(seat, room)) for room in rooms)
        return len(event.murders), allied + event.after.pawns[seat].count(LIMBO), streams.random()

    return max(RULES.legal(play.state), key=appeal)


def whimsical(play, streams):
    return GAME.bots["novice"](play.view, streams)


@pytest.mark.parametrize("policy", [sensible, whimsical])
def test_a_turn_takes_a_median_of_five_presses_at_most(policy):
    streams, turns = Random(1), []
    for _ in range(10):
        play, presses = Play(), 0
        while not play.status.over:
            kind = play.due
            action = (policy if kind == "move" else whimsical)(play, streams)
            cost = min(cost for offered, cost in routes(play.ask()) if offered == action)
            # Only turns on the ring count: a duel's single presses would flatter the median.
            if kind == "move":
                turns.append(presses + cost)
            presses = cost
            play.state = RULES.apply(play.state, RULES.chance(play.state, action, streams))
    print(f"{policy.__name__}: median {median(turns)}, most {max(turns)}, {len(turns)} turns")
    assert median(turns) <= 5
