"""A turn as a player meets it: choices, their order, lights, secrets, and presses."""

from dataclasses import replace
from random import Random
from statistics import median

from pi_app.games.cluedo import GAME
from pi_app.games.cluedo.rules.board import distance
from pi_app.games.cluedo.rules.cards import ROOMS
from pi_app.prompts import Ask, Play
from pi_app.seats import STYLES
from tests.games.cluedo.evening import (
    BLUE,
    RED,
    RULES,
    SOLUTION,
    WHITE,
    YELLOW,
    Evening,
    bot_game,
    choice,
    ids,
    plays,
    say,
)


def in_the_hall(**setting):
    return Evening({RED: "L18"}, **setting).move(2, "hall")


def said(prompt):
    return " | ".join(map(say, (prompt.title, *prompt.lines, *prompt.news))).replace("\u00a0", " ")


def watched(table):
    return said(GAME.watch(table.view(None), None))


def test_a_move_lists_rooms_then_towards_then_an_exact_square():
    listed = ids(Evening({RED: "H19"}).roll(5).prompt())
    assert listed[:3] == ["lounge", "dining_room", "towards.hall"]
    assert len(listed) == len(ROOMS) + 1 and listed[-1] == "square"


def test_a_room_already_asked_about_comes_later():
    table = Evening({RED: "G19"}).move(2, "lounge").suggest("plum", "rope")
    table.do("show", card="lounge").do("end").stroll().stroll()
    table.arrange(pawns={**table.public.pawns, RED: "H19"})
    assert ids(table.roll(5).prompt())[:2] == ["dining_room", "lounge"]


def test_towards_goes_as_near_as_the_roll_allows_and_shows_where():
    table = Evening({RED: "H19"}).roll(5)
    towards = choice(table.prompt(), "towards.kitchen")
    square = towards.then.action["to"]
    assert distance(square, "kitchen") == distance("H19", "kitchen") - 5
    assert say(towards.lines[0]) == f"As far as {square}"
    assert towards.picture != choice(table.prompt(), "towards.hall").picture
    assert list(towards.glows) == ["cluedo.kitchen"]


def test_an_exact_square_is_picked_by_column_then_row():
    table = Evening().roll(3)
    assert ids(table.prompt("square")) == ["H", "I"]
    assert ids(table.prompt("square", "I")) == ["I23"]


def test_a_suggestion_is_read_back_and_an_accusation_starts_on_no():
    read_back = in_the_hall().prompt("suggest", "plum", "rope")
    assert "Professor Plum, with the Rope, in the Hall." in said(read_back)
    confirm = in_the_hall().prompt("accuse", "plum", "rope", "hall")
    assert confirm.choices[confirm.start].id == "no"


def test_an_accusation_opens_on_the_suggestion_that_nobody_refuted():
    table = in_the_hall().suggest("plum", "rope")
    for depth, card in enumerate(SOLUTION):
        assert ids(table.prompt("accuse", *SOLUTION[:depth]))[0] == card


def test_showing_lists_all_three_from_a_random_start_and_only_held_ones_can_be_picked():
    table = in_the_hall().suggest("white", "rope")
    cards = table.prompt("show")
    assert cards.secret and not table.prompt().secret
    assert ids(cards) == ["white", "rope", "hall"]
    assert [option.id for option in cards.choices if option.then] == ["white"]
    assert {table.prompt("show", seed=seed).start for seed in range(20)} == {0, 1, 2}
    opener = choice(table.prompt(), "show").then
    assert len({opener.prompt().start for _ in range(20)}) == 1


def test_only_the_two_seats_know_the_card_shown():
    table = in_the_hall().suggest("white", "dagger").do("show", card="dagger")
    assert ids(table.prompt()) == ["see", "end", "accuse"]
    assert table.prompt("see").secret and say(table.prompt("see").headline) == "Dagger"
    assert ids(table.prompt("see", "hide")) == ["end", "accuse"]
    for seat in (RED, WHITE):
        assert say(GAME.story(table.view(seat))[-1]).endswith("a card: the Dagger.")
    assert say(GAME.story(table.view(YELLOW))[-1]) == "Mrs White shows Miss Scarlett a card."


def test_games_that_differ_only_in_secrets_give_equal_views():
    one = in_the_hall().suggest("white", "dagger").do("show", card="white")
    other = in_the_hall().suggest("white", "dagger").do("show", card="dagger")
    for seat in (None, YELLOW, BLUE):
        assert one.view(seat) == other.view(seat)
    assert one.view(RED) != other.view(RED)
    assert Evening(envelope=("green", "dagger", "study")).view(None) == Evening().view(None)


def outward(prompt, depth=3):
    """What an onlooker could tell from a dialogue: everything but the text of secret pages."""
    options = [
        (
            (option.id, option.glows, option.places),
            None if prompt.secret else (option.label, option.lines, option.then is None),
            outward(option.then.prompt(), depth - 1)
            if depth and isinstance(option.then, Ask)
            else None,
        )
        for option in prompt.choices
    ]
    return prompt.id, prompt.start, options, None if prompt.secret else said(prompt)


def test_no_order_cursor_or_light_depends_on_a_secret():
    for state in bot_game(1).states[1:-1:5]:
        view = RULES.view(state, RULES.status(state).to_act)
        seen = tuple(replace(shown, card="study") for shown in view.seen)
        other = replace(view, hand=(), seen=seen, showed=())
        assert outward(GAME.ask(view, Random(1)), 2) == outward(GAME.ask(other, Random(1)), 2)


def test_the_dialogue_offers_exactly_the_legal_actions():
    def bare(action):
        return tuple(action.get(key) for key in ("do", "seat", "to", "card"))

    for state in bot_game(2, rashness=0.05).states[1:-1:5]:
        prompt = GAME.ask(RULES.view(state, RULES.status(state).to_act), Random(0))
        assert set(map(bare, plays(prompt))) == set(map(bare, RULES.legal(state)))


def test_hands_are_told_what_to_move():
    assert "Put the Dagger in the Lounge." in watched(Evening())
    assert "Put the Spanner in the Billiard Room." in said(Evening().prompt("setup", "next"))
    assert "Move Miss Scarlett to the Hall." in watched(in_the_hall())
    assert "out of the doorway, into the Lounge." in said(Evening({RED: "G19"}).accuse().prompt())
    table = in_the_hall().suggest("white", "dagger")
    for screen in (watched(table), said(table.prompt())):
        assert "Move Mrs White and the Dagger to the Hall." in screen


def test_waiting_seats_see_the_suggestion_the_passes_and_who_showed():
    table = in_the_hall().suggest("white", "dagger").do("show", card="white")
    assert watched(table).startswith("Scarlett asked | White, Dagger, Hall?")
    assert watched(table).endswith("White showed a card | Mustard passed")


def test_only_a_first_turn_offers_the_hand():
    assert "cards" in ids(Evening().stroll().stroll().prompt())
    assert "cards" not in ids(Evening().stroll().stroll().stroll().prompt())


def test_the_finale_names_the_winner_and_the_solution():
    solution = "It was Professor Plum, with the Rope, in the Hall."
    assert watched(Evening().accuse(*SOLUTION)) == f"Scarlett wins! | {solution}"
    assert watched(Evening().accuse().accuse().accuse()) == f"Nobody wins | {solution}"
    assert Evening().accuse().view(RED).solution is None


def test_the_menu_keeps_secrets_behind_a_press_and_off_empty_pods():
    table = in_the_hall().suggest("white", "dagger").do("show", card="dagger")
    pages = {item.id: item.then.prompt() for item in GAME.menu(table.view(RED))}
    assert [id for id, page in pages.items() if page.secret] == ["cards", "seen"]
    assert say(pages["cards"].choices[0].lines[1]) == "Candlestick, Spanner"
    assert say(pages["seen"].choices[0].lines[0]) == "White showed Dagger"
    assert say(pages["where"].choices[0].lines[2]) == "■3 White: Hall"
    for seat in (None, BLUE):
        assert [item.id for item in GAME.menu(table.view(seat))] == ["where", "help"]


def test_a_shared_room_cycles_through_its_colours_and_the_cellar_shows_who_acts():
    table = Evening({RED: "study", BLUE: "study"})
    glows = GAME.lights(table.view(None))
    assert set(glows) == {"cluedo.study", "cluedo.cellar"}
    assert len(set(glows["cluedo.study"].colours)) == 2
    assert glows["cluedo.cellar"].colours == (STYLES[RED].led,)
    assert "cluedo.hall" in GAME.lights(table.roll(6).view(None))


def test_the_story_only_grows_and_every_light_is_on_the_string():
    match = bot_game(3, rashness=0.1)
    told = []
    for state in match.states:
        longer = GAME.story(RULES.view(state, RED))
        assert longer[: len(told)] == told
        told = longer
        assert set(GAME.lights(RULES.view(state, None))) <= set(GAME.leds)
        assert GAME.linger(RULES.view(state, None)) > 0


def presses(prompt, action):
    """The fewest that play this action, with every card shown looked at; None if none do."""
    costs = []
    for index, option in enumerate(prompt.choices):
        steps = abs(index - prompt.start)
        cost = min(steps, len(prompt.choices) - steps) + 1
        if prompt.id == "see" and option.id != "see":
            continue
        if option.id == "accuse" != action["do"]:
            continue
        if isinstance(option.then, Play) and option.then.action.items() <= action.items():
            costs.append(cost)
        elif isinstance(option.then, Ask) and (rest := presses(option.then.prompt(), action)):
            costs.append(cost + rest)
    return min(costs, default=None)


def presses_a_turn(seeds):
    """Novices choose, and each choice is then looked for on the pod."""
    turns = {}
    for seed in seeds:
        match = bot_game(seed)
        for state, action in zip(match.states[1:], match.actions[1:], strict=False):
            if action["do"] != "show":
                prompt = GAME.ask(RULES.view(state, action["seat"]), Random(0))
                turn = seed, state.public.turn
                turns[turn] = turns.get(turn, 0) + presses(prompt, action)
    return list(turns.values())


def test_a_sensible_player_needs_at_most_13_presses_a_turn():
    assert median(presses_a_turn(range(12))) <= 13
