"""This keeps a former name, until its last user has moved."""

from typing import Any

from pi_app.doctor.guided_loop import run_guided_test


def run_walk(test: Any, settings: Any, _leds: Any, *rest: Any) -> None:
    run_guided_test(test, settings, *rest)
