"""The table knows people, not chairs: on a second evening, a new phone, or in another seat."""

import json
import shutil
from pathlib import Path
from random import Random

import pytest

from pi_app.cli import main
from pi_app.games import load_game
from pi_app.games.cluedo.rules.cards import CARDS
from pi_app.games.match import Header, Match
from pi_app.table.events import Sit
from pi_app.testing import PUBLIC, Refused
from pi_app.words import Words
from tests.support.evening import GREEN, RED, WHITE, YELLOW, cluedo_record, replayed
from tests.support.people import PHONES, hand, read_notices, seated, story, win
from tests.support.screens import assert_fits

SOLVED = {"do": "accuse", "seat": 1, "suspect": "plum", "weapon": "dagger", "room": "study"}


def names(table):
    return {view.seat: view.name for view in table.scene.seats if view.person}


def refusal(request, *arguments):
    with pytest.raises(Refused) as refused:
        request(*arguments)
    return refused.value.reason


def spell(table, pod, name):
    table.choose(pod, *(f"^{letter.upper()}$" for letter in name), "Done")


def real_cards_dealt(seats):
    match = Match(Header(load_game("cluedo"), tuple(seats), options={"real_cards": True}))
    match.deal(Random(0))
    deck = [card for card in CARDS if card not in SOLVED.values()]
    for seat in seats:
        for _ in range(match.actions[0]["sizes"][str(seat)]):
            match.apply({"do": "hold", "seat": seat, "card": deck.pop()})
        match.apply({"do": "ready", "seat": seat})
    return match.record()


def test_two_phones_that_sit_down_together_both_get_a_seat(evening):
    table = evening(settings=PHONES)
    ada, bo, late = table.phone(), table.phone(), table.phone()
    ada.join(None, "Ada")
    bo.join(None, "Bo")

    assert (ada.seat, bo.seat) == (1, 2)
    assert refusal(late.join, 1) == "taken"
    assert ada.seat == 1


def test_yesterdays_players_are_not_dealt_in_and_get_their_names_back(evening):
    table = evening(settings=PHONES)
    ada, _ = seated(table, "Ada", "Bo")
    ada.choose("Cluedo", "Start")
    win(table, ada)
    table.restart()
    (cy,) = seated(table, "Cy")
    assert names(table) == {1: "Cy"}

    (new_phone,) = seated(table, "ada")
    cy.choose("Cluedo", "Start")
    assert table.record()[0]["players"] == {"1": "Cy", "2": "Ada"}
    assert table.scene.results[0][:3] == ("Ada", 1, 1)
    ada.reconnect()
    assert (ada.seat, new_phone.seat) == (None, 2)


def test_a_phone_is_away_after_30_seconds_and_gone_after_30_minutes(evening):
    table = evening(settings=PHONES)
    ada, bo = seated(table, "Ada", "Bo")
    bo.drop()
    table.wait(29)
    assert "Here: Ada, Bo " in ada.says() + " "
    table.wait(2)
    assert "Here: Ada, Bo (away)" in ada.says()
    assert "Bo (away)" in table.says(PUBLIC)
    table.wait(30 * 60)
    assert names(table) == {1: "Ada"}

    bo.reconnect()
    assert names(table) == {1: "Ada", 2: "Bo"}


def test_in_the_lobby_an_away_seat_can_be_taken_or_freed(evening):
    table = evening(settings=PHONES)
    ada, bo, cy = seated(table, "Ada", "Bo", "Cy")
    bo.drop()
    cy.drop()
    table.wait(31)
    table.phone().join(2, "Di")
    ada.choose("Players", "Free the white seat")
    assert names(table) == {1: "Ada", 2: "Di"}

    bo.reconnect()
    cy.reconnect()
    assert (bo.exit, cy.seat) == ("replaced", 3)


def test_a_dead_phones_seat_goes_to_a_bot_at_once_and_comes_back_with_the_phone(evening):
    table = evening(settings=PHONES)
    ada, bo = seated(table, "Ada", "Bo")
    bo.choose("Cluedo", "Start")
    cards = hand(ada)
    ada.drop()
    table.wait(31)
    assert "Ada is away" in bo.says()
    bo.choose("Let a bot play")
    assert table.scene.seats[0].stand_in == "Ada"
    assert table.status.to_act == YELLOW

    ada.reconnect()
    assert hand(ada) == cards
    assert "Ada is back, playing red." in story(table)


def test_someone_who_is_there_but_never_answers_is_replaced_after_30_seconds(evening):
    table = evening(settings=PHONES)
    ada, bo = seated(table, "Ada", "Bo")
    bo.choose("Cluedo", "Start")
    bo.menu("Seats", "Ada", "Give it to a bot", "Yes")
    table.wait(31)
    assert ada.exit == "bot"

    ada.reconnect()
    assert ada.seat is None
    ada.join()
    assert ada.seat == RED


def test_a_resumed_game_goes_to_its_players_and_not_to_whoever_has_their_chairs(evening):
    table = evening(settings=PHONES)
    ada, bo = seated(table, "Ada", "Bo")
    ada.choose("Cluedo", "Start")
    cards = hand(ada), hand(bo)
    bo.send("mark", "rope:0")
    ada.menu("Leave the game", "Put game aside")
    bo.choose("Leave the table")
    ada.join(4, "Ada")
    (cy,) = seated(table, "Cy")
    cy.join(2, "Cy")
    ada.choose("Resume a game")
    assert "Ada, Bo Turn 1, just now" in ada.says()
    ada.choose("Cluedo")

    assert (ada.seat, hand(ada)) == (RED, cards[0])
    assert (cy.view, cy.exit) == (None, "not_playing")
    assert (hand(bo), bo.view.marks) == (cards[1], {"rope:0": "✗"})


def test_for_a_missing_player_the_table_offers_to_wait_a_bot_or_a_takeover(evening):
    table = evening()
    table.start("Cluedo", RED, YELLOW)
    table.menu(RED, "Leave the game", "Put game aside")
    table.choose(YELLOW, "Leave the table", "Join")
    table.choose(RED, "Resume a game", "Cluedo")
    table.hold(YELLOW, "right")
    assert table.choice(YELLOW).startswith("Where")  # and not "My cards"
    assert table.scene.seats[1].pod is None
    table.hold(YELLOW, "right")

    table.choose(YELLOW, "▲2 .*is away")
    assert [choice.id for choice in table.page(YELLOW).prompt.choices] == ["wait", "bot", "take"]
    table.choose(YELLOW, "Take this seat", "Yes")
    table.choose(RED, "Yes")
    assert table.scene.seats[1].pod == YELLOW


@pytest.mark.parametrize(
    ("answer", "told"), [("No", "declined"), ("", "no_answer"), ("cancel", "cancelled")]
)
def test_a_seat_in_use_is_its_players_to_give_and_the_asker_is_told_why_not(evening, answer, told):
    table = evening(settings=PHONES)
    (ada,) = seated(table, "Ada")
    ada.choose("Cluedo", "Start")
    ada.menu("My notebook")
    asker = table.phone()
    asker.join(RED, "Cy")
    table.wait(10)

    assert asker.view.page is None
    assert table.scene.request[:3] == (RED, "Cy", False)
    assert ada.view.urgent
    assert (
        f"Do you agree? {table.scene.request.seconds_left} s Cy wants to play ●1 Ada" in ada.says()
    )
    assert 18 <= table.scene.request.seconds_left <= 20
    if answer == "No":
        ada.choose("No")
    elif answer:
        asker.send("cancel")
    else:
        table.wait(21)
    assert (asker.exit, ada.seat, ada.view.urgent, ada.view.in_menu) == (told, RED, False, True)


def test_only_its_player_can_give_away_a_seat_in_use(evening):
    table = evening(settings=PHONES)
    ada, bo = seated(table, "Ada", "Bo")
    ada.choose("Cluedo", "Start")
    table.phone().join(RED, "Cy")

    assert (ada.view.urgent, bo.view.urgent, bo.choices()) == (True, False, {})


def test_a_level_and_wins_follow_the_player_and_not_the_chair(evening):
    table = evening(settings=PHONES)
    (ada,) = seated(table, "Ada")
    ada.choose("Cluedo", "Start")
    ada.menu("Notebook level", "Odds")
    ada.choose("Players", "Large text", "Back", "Language", "Français")
    ada.menu()
    win(table, ada)
    table.restart()
    (bo,) = seated(table, "Bo")
    table.phone().join(GREEN, "Ada")
    bo.choose("Cluedo", "Start")

    seats = table.scene.seats
    assert [(seats[n].notebook, seats[n].language) for n in (0, 3)] == [
        ("notes", "en"),
        ("odds", "fr"),
    ]
    assert not bo.page.large
    assert [tuple(line) for line in table.scene.results] == [("Ada", 1, 1, 1, 1)]


def test_a_players_choices_follow_them_from_a_phone_to_a_pod(evening):
    table = evening(settings="web.lan = true")
    phone = table.phone()
    phone.join(RED, "Ada", "nl")
    phone.pick("players", "large_text", "back", "stand")
    table.choose(WHITE, "Give my name", "Ada")

    assert (table.page(WHITE).language, table.page(WHITE).large) == ("nl", True)


def test_a_resumed_game_has_its_players_own_levels(evening):
    table = evening(settings=PHONES)
    (ada,) = seated(table, "Ada")
    ada.choose("Cluedo", "Start")
    ada.menu("Leave the game", "Put game aside")
    ada.choose("Leave the table")
    ada.drop()
    (bo,) = seated(table, "Bo")
    bo.choose("Cluedo", "Start")
    bo.menu("Notebook level", "Odds", "Leave the game", "Put game aside")
    bo.choose("OK", "Resume a game", "no. 1", "Yes")

    assert (table.scene.seats[0].name, table.scene.seats[0].notebook) == ("Ada", "notes")


def test_whoever_leaves_is_named_and_keeps_their_moves_in_the_story(evening):
    table = evening(settings=PHONES)
    ada, bo = seated(table, "Ada", "Bo")
    ada.choose("Cluedo", "Start", "Roll")
    before = story(table)
    bo.menu("Pause")
    ada.menu("Leave the game", "Let a bot play")
    assert "Ada has left. A bot now plays red." in bo.says()
    table.phone().join(RED, "Cy")
    assert "Cy wants to play ●1 Ada" in bo.says()
    bo.choose("Yes")
    table.restart()

    told = story(table)
    assert any("Ada" in line for line in before)
    assert told[: len(before) + 1] == [*before, "Ada has left. A bot now plays red."]
    assert told[-1] == "Cy takes over from ●1 Scarlett."


def test_at_the_finale_people_leave_and_join_and_the_next_game_is_theirs(evening):
    table = evening(settings=PHONES)
    ada, bo = seated(table, "Ada", "Bo")
    ada.choose("Cluedo", "Start")
    win(table, ada)
    ada.choose("Leave the table")
    (cy,) = seated(table, "Cy")

    assert (ada.exit, cy.seat, cy.view.sheet) == ("left", RED, None)
    assert "Ada" in cy.says()
    assert "You win" not in cy.says()
    bo.choose("Play again")
    assert table.record()[0]["players"] == {"1": "Cy", "2": "Bo"}


@pytest.mark.parametrize(("seats", "left"), [([1, 2, 3], [1, 2]), ([1, 2, 3, 4], [1, 2, 4])])
def test_play_again_never_gives_real_cards_to_a_bot_with_no_reader(evening, seats, left):
    table = evening(real_cards_dealt(seats))
    table.menu(WHITE, "Leave the game", "Let a bot play")
    assert table.scene.seats[2].bot
    table.wait(11)
    table.enact(SOLVED)
    table.enact({"do": "verdict", "seat": RED, "right": True})
    table.choose(RED, "Play again")

    assert (table.record()[0]["seats"], table.record()[0].get("bots")) == (left, None)


def test_a_lone_player_with_real_cards_and_no_reader_is_told_why_there_is_no_rematch(evening):
    table = evening(real_cards_dealt([1, 2, 3]))
    table.enact(SOLVED)
    table.enact({"do": "verdict", "seat": RED, "right": True})
    table.choose(YELLOW, "Leave the table")
    table.choose(WHITE, "Leave the table")
    table.choose(RED, "Play again")

    assert "Bots need a card reader" in table.says(RED)


def test_a_name_is_spelt_at_a_pod_and_picked_from_a_list_the_next_day(evening):
    table = evening()
    table.choose(RED, "Give my name", "A new name", "^A$", "^X$", "Delete")
    spell(table, RED, "da")
    assert "Here: Ada" in table.says(PUBLIC)
    table.choose(YELLOW, "Give my name", "A new name")
    spell(table, YELLOW, "Ada")
    assert "Someone here has that name" in table.says(YELLOW)

    table.restart()
    table.choose(GREEN, "Give my name", "Ada")
    assert names(table) == {GREEN: "Ada"}


def test_a_pod_whose_own_seat_is_on_a_phone_joins_in_another(evening):
    table = evening(settings="web.lan = true")
    (ada,) = seated(table, "Ada")
    assert "Colonel Mustard" in table.says(RED)
    table.choose(RED, "Join")

    assert (ada.seat, table.scene.seats[1].pod) == (RED, RED)


def test_names_are_changed_merged_and_forgotten(evening):
    table = evening(settings=PHONES)
    (phone,) = seated(table, "Adda")
    phone.choose("Cluedo", "Start")
    win(table, phone)
    phone.choose("Change game", "Players", "I am someone else", "A new name")
    phone.send("type", "Ad")
    phone.choose("Change my name")
    assert phone.page.prompt.text == "Ad"
    phone.send("type", "adda")
    assert "You can merge the two" in phone.says()
    phone.choose("Back")
    phone.send("type", " Ada ")
    phone.choose("Merge two names", "Adda", "Ada", "Yes")
    table.restart()
    phone.reconnect()
    assert [tuple(line) for line in table.scene.results] == [("Ada", 1, 1, 1, 1)]
    assert table.scene.tonight == ((RED, "Ada", 1),)

    phone.choose("Players", "Forget a player", "Ada", "Yes")
    table.restart()
    phone.reconnect()
    assert (table.scene.results, names(table)) == ((), {RED: ""})


@pytest.mark.parametrize(
    "name", ["Ștefania", "Dănuț", "Thảo", "Даша", "Papa 😀", "Rose", "Olive", "Plum"]
)
def test_any_ordinary_name_is_seated_and_renames_no_card(evening, name):
    table = evening(settings=PHONES)
    (phone,) = seated(table, name)
    phone.choose("Cluedo", "Start")
    rows = [row.name for group in phone.view.sheet.groups for row in group]

    assert names(table)[RED] == name
    assert Words("en", phone.page.names).say(rows[0]) == "Miss Scarlett"
    assert_fits(table.page(PUBLIC))


def test_scores_are_tonights_and_results_are_for_good(evening, capsys):
    table = evening(settings=PHONES, folder="home")
    ada, bo = seated(table, "Ada", "Bo")
    ada.choose("Cluedo", "Start")
    for winner in (ada, ada, bo):
        win(table, winner)
        read_notices(ada)
        ada.choose("Play again")
    ada.menu("Players", "Tonight's scores")
    assert "Ada: 2 wins Bo: 1 win" in ada.says()
    table.wait(24 * 3600)
    win(table, bo)

    assert table.scene.tonight == ((YELLOW, "Bo", 1), (RED, "Ada", 0))
    bo.menu("Players", "All results")
    assert "Ada Won 2 of 4 games In a row: 0, best 2" in bo.says()
    main(["history", "--json", "--state-dir", str(table.emulation.state_dir)])
    history = json.loads(capsys.readouterr().out)
    assert history["players"][1] == {"name": "Bo", "games": 4, "wins": 2, "streak": 2, "best": 2}
    assert history["wins"] == {"cluedo": {"1": 2, "2": 2}}


def test_starting_the_table_stores_nothing(evening, monkeypatch):
    table = evening(cluedo_record(), "web.lan = true")
    written = []
    monkeypatch.setattr("pi_app.app.logs.log_entry", written.append)
    table.restart()

    assert written == []


def test_a_released_store_keeps_its_phones_in_their_seats(evening, tmp_path):
    """d66bb42 wrote this: Ada in French and a guest on phones, a pod at seat 3, and a bot."""
    stored = Path(__file__).parents[1] / "fixtures/stored/version-1-phones"
    shutil.copytree(stored, tmp_path / "old/state")
    table = evening(settings="web.lan = true", folder="old")
    before = replayed(table.record())
    assert table.record() == [json.loads(line) for line in (stored / "game.jsonl").open()]

    for _ in range(2):
        ada, guest = table.phone("ada's key"), table.phone("the guest's key")
        ada.reconnect()
        guest.reconnect()
        assert (ada.seat, ada.view.name, ada.page.language) == (RED, "Ada", "fr")
        assert (ada.view.marks, table.scene.seats[0].notebook) == ({"rope:0": "✗"}, "odds")
        assert (guest.seat, hand(guest)) == (YELLOW, set(before.state.hands[YELLOW]))
        assert (table.scene.seats[2].pod, table.scene.seats[2].language) == (WHITE, "nl")
        assert table.scene.seats[3].bot == "novice"
        table.restart()


def ada_and_bo_put_a_game_aside(evening):
    table = evening(settings=PHONES)
    ada, bo = seated(table, "Ada", "Bo")
    ada.choose("Cluedo", "Start")
    cards = hand(ada)
    ada.menu("Leave the game", "Put game aside")
    return table, ada, bo, cards


def test_a_newcomer_puts_yesterdays_unfinished_game_aside_and_its_players_keep_it(evening):
    table = evening(settings=PHONES)
    (ada,) = seated(table, "Ada")
    ada.choose("Cluedo", "Start")
    cards = hand(ada)
    table.restart()
    (di,) = seated(table, "Di")
    assert (table.status, di.seat) == (None, RED)

    ada.reconnect()
    ada.join(None, "Ada")
    ada.choose("Resume a game", "Cluedo")
    assert hand(ada) == cards


def test_whoever_resumes_gets_their_seat_back_from_the_bot(evening):
    table = evening(settings=PHONES)
    ada, bo = seated(table, "Ada", "Bo")
    bo.choose("Cluedo", "Start")
    ada.drop()
    table.wait(31)
    bo.choose("Let a bot play")
    bo.menu("Leave the game", "Put game aside")
    ada.reconnect()
    read_notices(ada)
    ada.choose("Resume a game", "Cluedo")

    assert (ada.seat, story(table)[-1]) == (RED, "Ada is back, playing red.")


def test_typing_a_name_on_another_phone_opens_no_saved_hand_without_consent(evening):
    table, ada, bo, cards = ada_and_bo_put_a_game_aside(evening)
    ada.drop()
    table.wait(31)
    (other,) = seated(table, "ada")
    other.choose("Resume a game", "Cluedo")
    other.reconnect()
    assert (other.view.page, other.view.sheet) == (None, None)
    bo.choose("No")

    other.join(RED, "Ada")
    bo.choose("Yes")
    assert hand(other) == cards


def test_two_players_of_one_saved_game_cannot_be_merged(evening):
    _, ada, bo, _ = ada_and_bo_put_a_game_aside(evening)
    ada.choose("Leave the table")
    bo.choose("Players", "Merge two names", "Ada", "Bo")

    assert "they are two people" in bo.says()


@pytest.mark.parametrize(("tapped", "spoken"), [(False, "fr"), (True, "en")])
def test_a_new_phones_own_language_does_not_replace_the_players(evening, tapped, spoken):
    table = evening(settings=PHONES)
    table.phone().join(RED, "Даша", "fr")
    table.restart()
    table.send(Sit("another phone", None, "Даша", "en", keep_language=not tapped))

    assert table.scene.seats[0].language == spoken


def test_a_finished_record_that_is_opened_is_nobodys_win(evening):
    header, *actions = cluedo_record(SOLVED)
    table = evening([{**header, "players": {"1": "Ada"}}, *actions])

    assert (table.scene.results, table.scene.tonight) == ((), ())


def test_nobody_gets_two_seats(evening):
    table = evening(settings=PHONES)
    guest, rose, bo = seated(table, "", "Rose", "Bo")
    rose.drop()
    table.wait(31)
    guest.join(None, "Rose")
    assert names(table) == {1: "Rose", 3: "Bo"}

    bo.choose("Cluedo", "Start")
    bo.menu("Pause")
    guest.menu("Leave the game", "Let a bot play")
    guest.join(2, "Zed")
    guest.join(None, "Rose")
    assert (table.scene.request, names(table)) == (None, {1: "Rose", 3: "Bo"})
