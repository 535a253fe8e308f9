"""What each level tells, and what it keeps to itself."""

from dataclasses import replace

import pytest

from pi_app.games.cluedo import GAME
from pi_app.games.cluedo.deduction import ENVELOPE, count, evidence
from pi_app.games.cluedo.rules.cards import CARDS
from pi_app.games.cluedo.rules.state import Shown
from pi_app.games.cluedo.ui.notebook.book import percent
from tests.games.cluedo.evening import RED, SOLUTION, Evening, say
from tests.games.cluedo.notebook.desk import Desk, opened, position
from tests.games.cluedo.test_own_box import accuse, real_cards
from tests.support.evening import RED_IN_THE_LOUNGE, cluedo_record
from tests.support.screens import walk


def signs(view, level):
    rows = [row for group in GAME.sheet(view, Desk(level)).groups for row in group]
    return {
        (card, holder): cell.sign
        for card, row in zip(CARDS, rows, strict=True)
        for holder, cell in zip((ENVELOPE, *view.public.seats), row.cells, strict=True)
    }


def all_words(view, level):
    return [
        [say(line) for c in prompt.choices for line in (*prompt.lines, c.label, *c.lines)]
        for prompt in walk(opened(view, Desk(level), "notebook"), limit=25)
    ]


@pytest.mark.parametrize("seed", range(4))
def test_notes_owe_nothing_to_passes_or_to_who_showed(seed):
    view, _ = position(seed, share=0.95)
    deaf = replace(view, public=replace(view.public, history=(), suggestions=()))

    assert all_words(view, "notes") == all_words(deaf, "notes")
    ticked = {cell for cell, sign in signs(view, "notes").items() if sign == "✓"}
    assert ticked == {(c, view.seat) for c in view.hand} | {(s.card, s.by) for s in view.seen}
    assert signs(view, "notes") != signs(view, "deduce")
    assert [item.id for item in GAME.notebook(view, Desk("notes"))] == ["notebook"]


def test_notes_leave_even_the_last_suspect_to_the_player():
    seen = (Shown(1, 2, 1, "mustard"), Shown(2, 2, 1, "peacock"), Shown(3, 3, 1, "white"))
    view = replace(Evening().view(RED), seen=seen)

    assert signs(view, "notes")["plum", ENVELOPE] == ""
    suspects, *_, close = opened(view, Desk("notes"), "notebook").choices
    assert list(map(say, suspects.lines))[-2:] == ["✗ Peacock, with Mustard", "• Plum"]
    assert say(close.lines[0]) == "Who: 5 of 6 crossed off"


@pytest.mark.parametrize("seed", range(8))
def test_a_sign_is_a_proof_and_a_percentage_is_not(seed):
    view, state = position(seed)
    tally, deduced = count(evidence(view)), signs(view, "deduce")
    for (card, holder), sign in signs(view, "odds").items():
        chance = tally.chance(card, holder)
        if chance in (0, 1):
            held = card in (state.hands[holder] if holder else state.envelope)
            assert sign == deduced[card, holder] == ("✓" if held else "✗")
        else:
            assert deduced[card, holder] == ""
            assert abs(int(sign.removesuffix("%")) - 100 * chance) < 1


def test_a_near_certainty_is_not_rounded_to_one():
    assert [percent(deals, 1000) for deals in (1, 125, 999)] == ["1%", "13%", "99%"]


def test_paper_has_the_hand_and_nothing_else():
    view = Evening().view(RED)
    sheet = GAME.sheet(view, Desk("off"))

    assert (len(sheet.hand), sheet.groups, GAME.notebook(view, Desk("off"))) == (6, (), ())


def test_an_onlooker_has_no_notebook():
    view = Evening().view(None)

    assert (GAME.notebook(view, Desk("odds")), GAME.sheet(view, Desk("odds"))) == ((), None)


def test_evidence_that_no_deal_fits_names_its_turn_and_leaves_plain_notes():
    view, _ = position(0)
    first = view.seen[0]
    view = replace(view, seen=(replace(first, card=view.hand[0]), *view.seen[1:]))
    message = f"Turn {first.turn} cannot be right. Somebody made a mistake."

    assert say(opened(view, Desk("odds"), "notebook").lines[0]) == message
    assert say(opened(view, Desk("odds"), "hint").choices[0].lines[0]) == message
    assert say(GAME.sheet(view, Desk("odds")).remark) == message
    assert signs(view, "odds") == signs(view, "notes")


def test_nothing_is_deduced_once_the_envelope_has_overruled_the_table():
    match = real_cards()
    accuse(match, SOLUTION, right=False)

    assert "Turn 1 showed" in say(opened(match.view(2), Desk("deduce"), "notebook").lines[0])


ASKED = [
    *RED_IN_THE_LOUNGE,
    {"do": "suggest", "seat": 1, "suspect": "scarlett", "weapon": "candlestick"},
    {"do": "show", "seat": 2, "card": "lounge"},
    {"do": "end", "seat": 1},
]


def at_level(table, seat, level):
    table.menu(seat, "^Notebook", level)
    for pod in (1, 2, 3):
        while table.page(pod).prompt.id == "notice":
            table.wait(0.5)
            table.press(pod, "ok")


def test_crossing_off_a_card_by_buttons(evening):
    table = evening(cluedo_record(*ASKED))
    table.menu(3, "My notebook", "Weapons", "Rope", "Envelope")
    assert table.choice(3) == "Envelope (✗)"

    table.choose(3, "Back")
    assert table.choice(3) == "Rope (✗)"
    table.choose(3, "Back")
    assert "(✗) Rope" in table.says(3)
    table.wait(11)
    assert "(✗) Rope" not in table.says(3)


def test_a_player_asks_why_and_for_a_hint(evening):
    table = evening(cluedo_record(*ASKED))
    at_level(table, 1, "Deduce")
    table.choose(1, "My notebook", "Rooms", "Lounge", "Why")
    assert "Turn 1" in table.says(1)
    assert "Mustard" in table.says(1)

    table.hold(1, "left")
    table.choose(1, "Hint")
    assert "about" in table.says(1)


def test_no_two_rows_of_a_card_read_alike():
    views = (position(seed, share=0.4)[0] for seed in range(4))
    prompts = [p for view in views for p in walk(opened(view, Desk("deduce"), "notebook"), 40)]
    lists = [[say(c.label) for c in p.choices] for p in prompts if p.id.startswith("card.")]

    assert any(sum("Why not" in label for label in labels) > 1 for labels in lists)
    assert all(len(set(labels)) == len(labels) for labels in lists)
