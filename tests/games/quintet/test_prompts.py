"""What the pods offer and say."""

import re
from random import Random
from statistics import median

import pytest

from pi_app import prompts
from pi_app.games.quintet import GAME
from pi_app.games.quintet.bots.danger import ROLLS, danger
from pi_app.games.quintet.rules.board import LIMBO, RING
from pi_app.games.quintet.rules.position import Phase, after_move, after_roll, moves
from pi_app.games.quintet.rules.referee import State
from pi_app.prompts import Ask, route_to
from pi_app.seats import SEATS
from pi_app.text import seat_name
from pi_app.words import Words
from tests.games.quintet.play import (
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
    routes,
    said,
)
from tests.support.screens import walk

NAMES = {seat: Words("en").say(seat_name(seat), short=True) for seat in SEATS}


def pick(prompt, *labels):
    for label in labels:
        (choice,) = (c for c in prompt.choices if said([c.label]) == [label])
        prompt = choice.then.prompt() if isinstance(choice.then, Ask) else choice.then.action
    return prompt


def effects(prompt):
    return {said([choice.label])[0]: said(choice.lines) for choice in prompt.choices}


def shown(prompt):
    return said((*prompt.lines, *prompt.news))


@pytest.mark.parametrize("level", GAME.notebook_levels)
def test_the_pod_offers_every_legal_action_and_no_other(level):
    for play in positions(2):
        offered = {str(action) for action, _ in routes(play.ask(level))}
        assert offered == set(map(str, RULES.legal(play.state)))


def test_a_move_is_asked_pawn_by_pawn_and_clockwise():
    first = board(red="A1 C1").roll(2, 6).ask()
    ends = "A3", "B2", "B4", "D3", "D5", "E4"
    assert list(effects(first)) == [
        *(f"From A1 to {end}" for end in ends),
        "Stay on A1",
        "From A1 to limbo",
    ]
    assert effects(pick(first, "From A1 to A3")) == {
        "From C1 to D2": ["6 rooms clockwise"],
        "From C1 to A5": ["6 rooms anticlockwise"],
        "From C1 to limbo": ["Safe in limbo"],
    }
    assert pick(first, "Stay on A1", "From C1 to D4")["moves"] == [["C1", "D4"]]


def test_without_help_the_order_and_the_cursor_ignore_every_other_pawn():
    def layout(prompt):
        below = [layout(c.then.prompt()) for c in prompt.choices if isinstance(c.then, Ask)]
        return prompt.start, [choice.id for choice in prompt.choices], below

    rng = Random(0)
    for play in positions(2, "move"):
        position = play.view.position
        for seat in set(position.living) - {play.to_act}:
            position = position.with_pawns(seat, [rng.randrange(RING)])
        assert layout(Play(State(position)).ask()) == layout(play.ask())


def test_a_player_starts_with_no_help_and_then_no_screen_gives_a_risk():
    assert GAME.first_level == "off"
    for play in positions(1, "move"):
        lines = [c.lines for prompt in walk(play.ask("off")) for c in prompt.choices]
        assert "%" not in str(list(map(said, lines)))


def test_the_risk_level_adds_the_risk_and_keeps_the_order():
    play = board(blue="E3").roll(6, 1)
    assert list(effects(play.ask("risk"))) == list(effects(play.ask()))
    second = pick(play.ask("risk"), "From A3 to limbo")
    assert effects(second)["From A3 to A4"] == ["1 room clockwise", "Risk: 14%"]
    assert effects(play.ask("risk"))["From A3 to limbo"] == ["Safe in limbo", "Risk: 8% to 14%"]


@pytest.mark.parametrize("level", GAME.notebook_levels)
def test_a_phone_can_pick_any_whole_move_from_the_first_question(level):
    for play in positions(1, "move"):
        prompt = play.ask(level)
        for move in play.moves:
            *_, choice = route_to(prompt, lambda choice, move=move: choice.id == move)
            assert " ".join(map("-".join, choice.then.action["moves"])) == move


def test_with_most_help_kills_come_first_and_then_the_safer_moves():
    for play in positions(4, "move"):
        ranks = []
        for choice in play.ask("best").choices:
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


def test_each_step_says_what_it_does():
    def does(play, *labels):
        return effects(pick(play.ask(), *labels[:-1]))[labels[-1]]

    assert does(board().roll(2, 3), "From A3 to B3") == ["Kills a pawn of Mustard!"]
    assert does(board().roll(2, 3), "From A3 to A5") == ["Other pawn goes 3"]
    assert does(board().roll(1, 2), "From A3 to B1") == ["Uses both dice: 3"]
    assert does(board().roll(5, 5), "From A3 to B3", "From A3 to B3") == ["Puts Mustard out!"]
    assert does(board().roll(5, 5), "From A3 to B3", "From A3 to E3") == ["Joins your hunter"]
    assert does(board().roll(5, 5), "From A3 to C3") == ["Ally White protects you"]
    assert does(board(green="B3").roll(2, 3), "From A3 to B3") == ["No kill: Mustard has an ally"]
    assert does(board(red="A3").roll(6, 1), "From A3 to limbo") == ["Safe in limbo"]


def test_a_kill_is_promised_just_when_the_move_kills():
    def promises(prompt, kills=0):
        for choice in prompt.choices:
            more = kills + said(choice.lines)[0].endswith("!")
            if isinstance(choice.then, Ask):
                yield from promises(choice.then.prompt(), more)
            else:
                yield choice.then.action, more

    for play in positions(3, "move"):
        for action, kills in promises(play.ask()):
            assert len(RULES.apply(play.state, action).history.latest.murders) == kills


def test_every_pod_says_who_it_hunts_and_who_hunts_it():
    assert shown(board().ask()) == ["★5 Peacock hunts you", "You hunt ▲2 Mustard"]
    play = board().roll(1, 2)
    assert shown(play.ask()) == ["Prey: Mustard, B3, B3", "Hunter: Peacock, E3, E3"]
    assert shown(play.watch(WHITE)) == ["▲2 Mustard hunts you", "You hunt ◆4 Green"]
    assert shown(play.watch(None)) == ["Scarlett → Mustard → White → Green → Peacock → Scarlett"]


def test_what_happened_is_told_in_the_past_tense():
    def told(play):
        return said(play.watch(None).lines)

    assert told(board().roll(1, 6).move("A3-A4 A3-limbo").roll(1, 1)) == [
        "Scarlett moved from A3 to A4 and from A3 to limbo."
    ]
    assert told(board(yellow="A4").roll(1, 6).move("A3-A4 A3-limbo")) == [
        "Scarlett killed a pawn of Mustard in A4.",
        "Mustard is out.",
    ]
    assert told(new_order(red="", yellow="").order(1, 3, 4, 5)) == [
        "Scarlett killed a pawn of Mustard in A5.",
        "Plum kept the order.",
    ]
    assert told(duel().roll(5, 6)) == ["Plum killed a pawn, and hid one in limbo."]
    assert told(duel().roll(5, 1)) == ["Plum killed a pawn with a 5."]
    assert told(duel().roll(6, 6).roll(5, 1)) == ["A 5 cannot kill in limbo."]


def test_whoever_loses_a_pawn_is_told_why_until_they_next_move():
    play = new_order(red="C1", yellow="B1").order(1, 2, 3, 4, 5)
    assert said(play.ask().lines) == ["Your hunter Scarlett killed your pawn in A5."]
    assert "killed" not in str(shown(play.roll(1, 1).move("B1-B3").watch(YELLOW)))


def test_whoever_is_out_is_told_why_for_the_rest_of_the_game():
    play = new_order(red="C3", yellow="B1", white="C3").order(1, 3, 2, 4, 5)
    why = "You are out: Scarlett was in C3 with you, and became your hunter."
    assert shown(play.watch(WHITE)) == [why]
    assert why in shown(play.order(1, 2, 4, 5).roll(1, 1).move("B1-B3").watch(WHITE))
    for seed in range(5):
        play = Play(bot_game(seed).states[-1])
        for seat in SEATS:
            duelled = seat in play.view.history.latest.murders[0][:2]
            reason = "5 killed" if duelled else r"kill(ed)? you in [A-E][1-5]"
            assert re.search(reason, said(play.watch(seat).lines)[0])


def test_bots_wait_longer_when_there_is_more_to_move():
    rolled = GAME.linger(board().roll(2, 3).view)
    moved = GAME.linger(board().roll(2, 3).move("A3-E3").view)
    killed = GAME.linger(board().roll(2, 3).move("A3-B3").view)
    assert rolled < moved < killed < GAME.linger(Play().draw(1, 2, 3, 4, 5, 6).view)


def test_the_draw_is_explained_as_it_goes():
    play = Play().draw(6, 4)
    assert shown(play.ask()) == [
        "The highest roll is sixth player, and directs the hunt.",
        "Mustard rolled 4.",
        "Best so far: 6",
    ]
    assert (
        shown(play.draw(6, 6, 1, 1).ask())[0] == "Tie for sixth player: Scarlett, White and Green"
    )
    assert shown(play.draw(1, 2, 3).ask())[0] == "Tie for who starts: Scarlett and White"


def test_the_sixth_player_is_told_what_an_order_is():
    assert "the order: who hunts whom" in shown(Play().draw(1, 2, 3, 4, 5, 6).ask())[0]


def test_every_order_is_read_back():
    for play in positions(2, "order"):
        for prompt in walk(play.ask()):
            for choice in prompt.choices:
                if isinstance(choice.then, prompts.Play):
                    (ring,) = (line for line in said(prompt.lines) if "→" in line)
                    *names, again = ring.split(" → ")
                    assert names == [NAMES[seat] for seat in choice.then.action["circle"]]
                    assert again == names[0]


def test_keeping_the_order_is_two_presses_or_a_phones_one_pick():
    prompt = new_order(red="", yellow="").ask()
    kept = {"do": "order", "seat": PURPLE, "circle": [1, 3, 4, 5]}
    assert next(routes(prompt)) == (kept, 2)
    assert route_to(prompt, lambda choice: choice.id == "keep")[-1].then.action == kept


def test_an_order_is_built_victim_by_victim_and_read_back_with_its_strikes():
    play = new_order(red="C3", yellow="B1")
    check = pick(play.ask(), "Change the order", "■3 White", "★5 Peacock", "▲2 Mustard")
    assert said(check.lines) == [
        "White loses a pawn in C3!",
        "Scarlett → White → Peacock → Mustard → Green → Scarlett",
    ]
    (why,) = pick(check, "Who dies, and why?").choices
    assert said(why.lines) == [
        "Scarlett now hunts White. Both are in C3, so that pawn dies at once."
    ]
    assert "quintet.C3" in check.choices[0].glows
    assert pick(check, "Set this order")["circle"] == [1, 3, 5, 2, 4]
    assert max(presses for _, presses in routes(play.ask())) <= 10


def test_keeping_an_order_that_would_kill_is_read_back_too():
    check = pick(new_order(red="C3", yellow="").ask(), "Keep the order")
    assert "White loses a pawn in C3!" in said(check.lines)


def test_the_finale_names_the_winner_to_everyone_and_says_how():
    play = duel().roll(1, 1).roll(5, 5)
    assert set(said(play.watch(seat).headline for seat in (*SEATS, None))) == {"Scarlett wins!"}
    assert shown(play.watch(RED)) == ["A double 5 killed all that Plum had left."]
    assert shown(play.watch(PURPLE)) == ["A double 5 killed all your pawns."]
    assert shown(play.watch(YELLOW))[0] == "Your hunter Scarlett killed you in A5."


def test_the_menu_says_where_everything_is():
    where = GAME.menu(board(red="A1 limbo", yellow="").view)[0].then.prompt()
    lines = [line for page in where.choices for line in said(page.lines)]
    assert lines[:2] == ["●1 Scarlett: A1, limbo", "▲2 Mustard: out"]
    assert lines[-1] == "Scarlett → White → Green → Peacock → Scarlett"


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
    """Kills, else shelters, else moves at random. It knows nothing of danger or the pod's order."""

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
