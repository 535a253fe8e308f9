from dataclasses import replace
from random import Random

from pi_app.games.cluedo.bots.novice import novice
from pi_app.games.cluedo.rules.cards import CARDS
from pi_app.games.cluedo.rules.events import Accused
from tests.support.evening import cluedo_record, replayed

ANSWER = "plum", "dagger", "study"


def test_a_novice_does_not_repeat_what_the_real_envelope_has_denied():
    view = replayed(cluedo_record()).view(1)
    sure = replace(view, hand=tuple(card for card in CARDS if card not in ANSWER))
    assert novice(sure, Random(0))["do"] == "accuse"

    history = (*view.public.history, Accused(1, 2, ANSWER, False, overruled=True))
    denied = replace(sure, public=replace(view.public, history=history))
    assert novice(denied, Random(0))["do"] == "roll"
