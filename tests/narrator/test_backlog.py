from pi_app.narrator.backlog import LONGEST_PASSAGE, MOST_PASSAGES, STALE_SECONDS, Backlog
from pi_app.narrator.script import Passage


def backlog_of(*passages):
    backlog = Backlog()
    for at, sentences in passages:
        backlog.add(Passage("en", tuple(sentences)), at)
    return backlog


def rest(backlog, now):
    return "".join(sentence for sentence, _ in iter(lambda: backlog.take(now), None))


def test_sentences_come_in_order():
    assert rest(backlog_of((0, "ab"), (1, "c")), 2) == "abc"


def test_what_has_waited_too_long_is_dropped_whole():
    assert rest(backlog_of((0, "ab"), (2, "cd"), (3, "e")), STALE_SECONDS + 1) == "cde"


def test_the_latest_is_spoken_however_late():
    assert rest(backlog_of((0, "ab"), (1, "cd")), 1000) == "cd"


def test_a_passage_that_was_begun_is_finished_unless_it_drags_on():
    for now, left in ((STALE_SECONDS + 1, "bc"), (LONGEST_PASSAGE + 1, "c")):
        backlog = backlog_of((0, "ab"), (1, "c"))
        backlog.take(0)
        assert rest(backlog, now) == left


def test_an_interruption_drops_everything_before_it():
    backlog = backlog_of((0, "ab"))
    backlog.add(Passage("en", ("c",), interrupts=True), 0)

    assert rest(backlog, 0) == "c"


def test_a_call_comes_last_and_only_while_it_is_true():
    backlog = Backlog()
    backlog.add(Passage("en", ("a",), call="X"), 0)
    backlog.add(Passage("en", ("b",), call="Y"), 0)

    assert rest(backlog, 0) == "abY"


def test_it_cannot_grow_without_end():
    assert len(rest(backlog_of(*[(0, "a")] * 1000), 0)) == MOST_PASSAGES
