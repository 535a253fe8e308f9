"""Bots' levels in the lobby, notebook levels, and work that is done beside the loop."""

from dataclasses import replace

from pi_app.table.jobs import Job, Jobs
from pi_app.testing import PUBLIC
from tests.support.evening import RED, WHITE, YELLOW, cluedo_record

SOLVED = {"do": "accuse", "seat": 1, "suspect": "plum", "weapon": "dagger", "room": "study"}


def test_bots_can_have_one_level_or_each_their_own(evening):
    table = evening()
    table.choose(RED, "Join", "Cluedo", "Level: novice", "All regular")
    table.choose(RED, "Level: regular", "White: regular", "Done")
    assert table.choice(RED) == "Level: mixed"
    table.choose(RED, "Start")

    assert table.record()[0]["bots"] == {"2": "regular", "3": "expert"}


def test_a_notebook_starts_on_notes_and_a_change_is_announced_and_kept(evening):
    table = evening(cluedo_record(bots=[3]), folder="shelf")
    assert [s.notebook for s in table.scene.seats[:3]] == ["notes", "notes", None]
    table.menu(YELLOW, "Notebook level", "Odds")
    for screen in (PUBLIC, RED, WHITE):
        assert "Mustard now plays with: Odds" in table.says(screen)

    table.close()
    table = evening(folder="shelf")
    table.menu(RED, "Notebook level")
    table.point_at(RED, "Odds")
    assert "In use: Mustard" in table.says(RED)


def test_the_finale_offers_a_review(evening):
    table = evening(cluedo_record(SOLVED))
    table.choose(YELLOW, "Review")

    assert table.screen(YELLOW).text[0] == "Review"
    assert "Working it out" not in table.says(YELLOW)


def test_a_job_runs_once_and_its_slot_keeps_the_last_result_meanwhile():
    jobs, one, two = Jobs(), Job("notebook", lambda: 1), Job("notebook", lambda: 2)
    assert jobs.ask("a", one, "slot") is jobs.ask("a", replace(one), "slot") is None
    (job,) = jobs.take_new()
    assert jobs.deliver(job.run())

    assert jobs.ask("a", two, "slot") == 1
    assert jobs.ask("b", two, "slot") == 1
    assert jobs.ask("b", two) is None
