"""These types hold what the doctor finds: checks for a terminal, and problems for the pods too."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import groupby

from pi_app.buttons import Button
from pi_app.model.faults import Fault
from pi_app.model.frozen import frozen
from pi_app.seats import PUBLIC
from pi_app.text import Text


class CheckStatus(StrEnum):
    """A check passes, fails, or leaves a note."""

    OK = "ok"
    NOTE = "note"
    """A note is worth knowing, or could not be checked. It does not fail the doctor."""
    FAIL = "FAIL"


@frozen
class Check:
    """This is one line of the doctor's report, in English, with the fix if there is one."""

    status: CheckStatus
    topic: str
    found: str
    fix: str = ""


@frozen
class Problem:
    """This is something wrong with a part, which a pod can say in its own language."""

    part: str
    kind: str
    what: Text

    @property
    def fix(self) -> Text:
        return Text(f"selftest.fix.{self.kind}")


PodButton = tuple[int, Button]


def problem(part: str, kind: str, **values: Text | int | tuple[Text, ...]) -> Problem:
    """Returns a problem whose sentence is `selftest.found.<kind>`, filled with these values."""
    return Problem(part, kind, Text(f"selftest.found.{kind}", **values))


def button_name(button: Button) -> Text:
    return Text(f"selftest.button.{button}")


def pod_button_name(key: PodButton) -> Text:
    return Text("selftest.key", pod=key[0], button=button_name(key[1]))


def screen_name(screen: int) -> Text:
    return Text("selftest.public") if screen == PUBLIC else Text("selftest.screen", number=screen)


def silent_buttons(keys: Iterable[PodButton]) -> Iterator[Problem]:
    """Yields a problem for each silent button, or one for a pod with all three silent."""
    for pod, group in groupby(keys, key=lambda key: key[0]):
        silent = list(group)
        if len(silent) == len(Button):
            yield problem("buttons", "silent_pod", pod=pod)
        else:
            yield from (problem("buttons", "silent", key=pod_button_name(key)) for key in silent)


def problem_of(fault: Fault) -> Problem:
    """Returns the problem that describes a fault which a driver reported."""
    if fault.kind == "button":
        return problem("buttons", "stuck", key=pod_button_name((fault.pod, fault.button)))
    if fault.kind in ("screen", "jam"):
        return problem("screens", fault.kind, screen=screen_name(fault.pod))
    if fault.kind == "unplugged":
        return problem("usb", fault.kind, pod=fault.pod)
    parts = {"old_pod": "usb", "new_pod": "usb", "multiplexer": "screens", "saving": "machine"}
    return problem(parts.get(fault.kind, fault.kind), fault.kind)
