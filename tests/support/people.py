"""People with phones, and the shortest ways to the end of a game of Cluedo."""

from random import Random

from pi_app.words import Words
from tests.support.evening import _route

PHONES = "web.lan = true\ntable.pods = []"


def seated(table, *names):
    phones = [table.phone() for _ in names]
    for phone, name in zip(phones, names, strict=True):
        phone.join(None, name)
    return phones


def hand(phone):
    return {card.key.rpartition(".")[2] for card in phone.view.sheet.hand}


def story(table):
    words = Words("en", table.scene.names)
    return [words.say(line) for line in table.scene.story()]


def read_notices(phone):
    if phone.view.in_menu:
        phone.menu()
    while phone.view.can_go_back:
        phone.send("back")


def act(phone, action):
    read_notices(phone)
    for index in _route(phone.page, {k: v for k, v in action.items() if k != "dice"}):
        phone.pick(phone.page.prompt.choices[index].id)


def next_action(table, winning):
    """The right accusation if `winning` and it is allowed, and else what a novice would do."""
    match, seat = table.match, table.status.to_act
    if winning and {"do": "accuse", "seat": seat} in match.game.rules.legal(match.state):
        cards = dict(zip(("suspect", "weapon", "room"), match.state.envelope, strict=True))
        return {"do": "accuse", "seat": seat, **cards}
    return match.game.bots["novice"](match.view(seat), Random(len(match.actions)))


def win(table, winner):
    """Everyone on a phone plays on until this one can accuse."""
    while not table.status.over:
        (phone,) = (
            phone for phone in table.phones if phone.connected and phone.seat == table.status.to_act
        )
        act(phone, next_action(table, phone is winner))
    assert table.status.winner == winner.seat
