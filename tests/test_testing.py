"""The test kit, used as a maker would: through the shipped fixture and `pi_app.testing` alone."""

import pytest

from pi_app.testing import Refused


def test_a_game_starts_in_any_language(virtual_table):
    table = virtual_table(settings='table.language = "fr"')
    table.start("Quintet", 2, 5)

    assert table.record()[0]["game"] == "quintet"
    assert table.record()[0]["bots"].keys() == {"1", "3", "4", "6"}


def test_a_missing_choice_names_those_that_there_are(virtual_table):
    with pytest.raises(AssertionError, match=r"no 'Chess' among .*Quintet"):
        virtual_table().choose(1, "Join", "Chess")


def test_a_phone_joins_drops_and_returns_to_what_it_missed(virtual_table):
    table = virtual_table(settings="web.lan = true")
    phone = table.phone()
    phone.join(2, "Ada")
    phone.drop()
    table.start("Cluedo", 1)
    assert "Pick a game" in phone.says()
    with pytest.raises(AssertionError, match="reconnect"):
        phone.choose("Cluedo")

    table.restart()
    phone.reconnect()
    assert phone.seat == 2
    assert "Cluedo in progress" in phone.says()


def test_a_refusal_has_its_reason(virtual_table):
    table = virtual_table(settings="web.lan = true")
    table.choose(1, "Join")
    with pytest.raises(Refused) as refused:
        table.phone().join(1)

    assert refused.value.reason == "taken"


def test_phones_must_be_on(virtual_table):
    with pytest.raises(ValueError, match=r"web\.lan"):
        virtual_table().phone()
