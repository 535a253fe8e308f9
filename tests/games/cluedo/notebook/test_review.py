"""The review, against a count made afresh after every action."""

from fractions import Fraction

import pytest

from pi_app.games.cluedo import GAME
from pi_app.games.cluedo.deduction import count, evidence
from pi_app.games.cluedo.rules.events import Showed, Suggested
from pi_app.text import seat_name
from tests.games.cluedo.evening import SOLUTION, Evening, bot_game, say
from tests.games.cluedo.test_own_box import WRONG, accuse, real_cards
from tests.support.evening import cluedo_record


def answers(state, seat):
    return len(count(evidence(GAME.rules.view(state, seat))).envelopes)


def told(match):
    return [say(finding) for finding in GAME.review(match.states)]


@pytest.mark.long
@pytest.mark.parametrize("seed", range(8))
def test_the_review_agrees_with_a_plain_recount(seed):
    match = bot_game(seed, rashness=0.03)
    states = match.states[1:]
    findings = [(f.key.rpartition(".")[2], dict(f.values)) for f in GAME.review(match.states)]
    about = [values for key, values in findings if key in ("won", "guessed", "knew", "never")]
    assert len(about) == len(match.header.seats)
    for seat in match.header.seats:
        (values,) = (v for v in about if v["who"] == seat_name(seat))
        sure = next((state for state in states if answers(state, seat) == 1), None)
        if sure:
            assert values.get("since", values["turn"]) == sure.public.history[-1].turn
        else:
            assert values["n"] == answers(match.state, seat)

    lessons = []
    for index, state in enumerate(states):
        if isinstance(asked := state.public.history[-1], Suggested):
            answered = states[index + 1] if asked.shower else state
            assert isinstance(answered.public.history[-1], Showed | Suggested)
            before, after = answers(states[index - 1], asked.seat), answers(answered, asked.seat)
            lessons.append((Fraction(before, after), -asked.turn, before, after))
    _, turn, before, after = max(lessons)
    question, taught = dict(findings)["question"], dict(findings)["taught"]
    assert (question["turn"], taught["before"], taught["after"]) == (-turn, before, after)


def test_a_lucky_guess_is_called_one():
    assert told(Evening().accuse(*SOLUTION))[0] == (
        "Scarlett won in turn 1 with a guess: 112 answers were still possible."
    )


def test_a_game_that_nobody_won():
    findings = told(Evening().accuse().accuse().accuse())

    assert findings[0] == "Nobody won: the last player went out in turn 3."
    assert len(findings) == 4


def test_real_cards_are_reviewed_like_any_others():
    match = real_cards()
    accuse(match, SOLUTION, right=True)

    assert told(match) == told(Evening().accuse(*SOLUTION))


def test_after_an_overrule_nothing_is_claimed():
    match = real_cards()
    accuse(match, WRONG, right=True)

    assert told(match) == [
        "Turn 1 showed that a hand was entered wrongly.",
        "So there is no telling who could have known what.",
    ]


def test_the_review_is_read_on_a_pod(evening):
    table = evening(cluedo_record())
    table.enact({"do": "accuse", "seat": 1, "suspect": "plum", "weapon": "dagger", "room": "study"})
    table.wait(11)
    table.choose(1, "Review")

    assert "won in turn 1 with a guess" in table.says(1)
