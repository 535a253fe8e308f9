"""The doctor finds what is wrong with a table and gives the fix, in a terminal or on the pods."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from pi_app.config.settings import Settings
from pi_app.doctor import guided_steps, machine
from pi_app.doctor.findings import CheckStatus
from pi_app.doctor.guided import GuidedTest
from pi_app.model.faults import Fault
from pi_app.model.mode import Mode


def self_test(
    settings: Settings,
    leds: Sequence[str | None],
    languages: Mapping[int, str],
    faults: frozenset[Fault],
    now: float,
    root: Path = Path("/"),
) -> Mode:
    """Returns the guided test that the table's menu starts, led by the Pi's failed checks.

    `leds` names the chain, with None for a skipped LED. `languages` is by screen.
    """
    checks = machine.check_pi(settings, root) if machine.pi_model(root) else ()
    failed = [check.topic for check in checks if check.status is CheckStatus.FAIL]
    parts = [part for part in guided_steps.PARTS if part != "buzzer"]  # a mode makes no sound
    return GuidedTest(settings, leds, languages, faults, now, machine=failed, parts=parts)
