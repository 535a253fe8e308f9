"""Clicks become edges: in order, and never with a button left down."""

import asyncio

import pytest

from pi_app.buttons import Button
from pi_app.web.channel import Refusal
from pi_app.web.simulator import button_queue


def edges_of(gestures):
    async def play():
        edges = []
        gestures(button_queue.ButtonQueue(lambda *edge: edges.append(edge), hold_seconds=0))
        while True:
            count = len(edges)
            await asyncio.sleep(2 * button_queue.SHORTEST_LEVEL)
            if len(edges) == count:
                return edges

    return asyncio.run(play())


def test_a_button_under_two_pages_rises_when_both_have_let_go():
    def gestures(pod):
        pod.press("one", Button.OK)
        pod.press("other", Button.OK)
        pod.release("one", Button.OK)
        pod.release("third", Button.OK)
        pod.press("one", Button.LEFT)
        pod.release_all("other")

    assert edges_of(gestures) == [(Button.OK, True), (Button.LEFT, True), (Button.OK, False)]


def test_too_many_waiting_clicks_are_refused_and_the_button_ends_up(monkeypatch):
    monkeypatch.setattr(button_queue, "MOST_WAITING", 4)

    def gestures(pod):
        with pytest.raises(Refusal):
            for _ in range(10):
                pod.press("page", Button.OK)
                pod.release("page", Button.OK)

    assert edges_of(gestures) == [(Button.OK, True), (Button.OK, False)] * 3
