from random import Random

from pi_app.games.cluedo.rules.deal import shuffled


def test_any_seat_may_get_an_extra_card():
    deals = [shuffled((1, 2, 3, 4), Random(seed))["hands"] for seed in range(30)]

    for seat in "1234":
        assert {len(hands[seat]) for hands in deals} == {4, 5}
