from pi_app.games.quintet import GAME
from pi_app.seats import STYLES
from tests.games.quintet.play import (
    BLUE,
    GREEN,
    PURPLE,
    RED,
    WHITE,
    YELLOW,
    Play,
    board,
    bot_game,
    duel,
    new_order,
    positions,
)

OWNERS = {style.led: seat for seat, style in STYLES.items()}


def glow(play, place):
    return GAME.lights(play.view).get(f"quintet.{place}")


def seats(glow):
    return {OWNERS[colour] for colour in glow.colours if colour in OWNERS} if glow else set()


def test_a_pawn_is_a_steady_light_and_an_empty_room_is_dark():
    play = board(white="A1 limbo")
    assert glow(play, "A1").colours == glow(play, "limbo.C").colours == (STYLES[WHITE].led,)
    assert glow(play, "C3") is None


def test_a_shared_room_cycles_through_its_seats():
    assert seats(glow(board(green="A3", blue="A3"), "A3")) == {RED, GREEN, BLUE}


def test_two_pawns_of_one_seat_have_their_own_pattern_in_a_shared_room_too():
    assert len(set(glow(board(), "A3").colours)) == 2
    assert glow(board(green="A3"), "A3") != glow(board(red="A3", green="A3"), "A3")


def test_the_circle_shows_the_order_and_blinks_for_whose_turn_it_is():
    play = new_order(red="", yellow="").order(1, 5, 3, 4)
    circle = [glow(play, f"circle.{n}") for n in range(1, 6)]
    assert list(map(seats, circle)) == [{RED}, {BLUE}, {WHITE}, {GREEN}, set()]
    assert [len(place.colours) > 1 for place in circle[:4]] == [False, False, True, False]


def test_a_kept_order_leaves_everyone_in_their_place_on_the_circle():
    play = new_order(red="", yellow="")
    preview = play.ask().choices[0].glows
    play.order(1, 3, 4, 5)
    for lit in preview, GAME.lights(play.view):
        circle = [seats(lit.get(f"quintet.circle.{n}")) for n in range(1, 6)]
        assert circle == [{RED}, set(), {WHITE}, {GREEN}, {BLUE}]


def test_a_duel_pawn_in_limbo_has_its_own_pattern():
    play = duel(survivors=1).roll(6, 1)
    assert glow(play, "centre.1").colours == (STYLES[PURPLE].led,)
    assert len(glow(play, "centre.2").colours) == 2
    assert glow(play, "centre.2") != glow(board(), "A3")
    assert (seats(glow(play, "centre.3")), glow(play, "centre.4")) == ({RED}, None)


def test_the_whole_ring_takes_the_winners_colour():
    play = duel().roll(5, 5)
    assert seats(glow(play, "A1")) == seats(glow(play, "D4")) == {PURPLE}


def test_a_move_is_previewed_and_a_kill_shows_both_colours():
    (kill,) = (choice for choice in board().roll(2, 3).ask().choices if choice.id == "A3-B3")
    assert kill.places == ("B3",)
    assert seats(kill.glows["quintet.B3"]) == {RED, YELLOW}
    assert set(kill.glows) == {"quintet.A3", "quintet.B3"}


def test_only_the_boards_own_leds_are_named():
    for play in [*positions(2), Play(bot_game(0).state)]:
        named = set(GAME.lights(play.view))
        if not play.status.over:
            named.update(led for choice in play.ask().choices for led in choice.glows)
        assert named and named <= set(GAME.leds)
