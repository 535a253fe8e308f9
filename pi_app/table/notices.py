"""What the table announces to everyone at once."""

from collections.abc import Iterable

from pi_app.model.controllers import Bot, Controller, Pod, Touchscreen
from pi_app.model.faults import Fault
from pi_app.prompts import Back, Choice, Prompt
from pi_app.seats import PUBLIC
from pi_app.table.events import Invitation
from pi_app.text import Phrase, Text

LINES_A_NOTICE = 3


def notice(title: Phrase, *lines: Phrase) -> Prompt:
    """Returns a prompt that only needs to be read."""
    read = Choice("read", Text("table.read"), Back())
    return Prompt("notice", title, lines, (read,), announcement=True)


def in_parts(title: Phrase, lines: Iterable[Phrase]) -> list[Prompt]:
    """Returns as many notices as these lines need."""
    lines = tuple(lines)
    starts = range(0, len(lines), LINES_A_NOTICE)
    return [notice(title, *lines[at : at + LINES_A_NOTICE]) for at in starts]


def invitation(to: Invitation) -> tuple[Phrase, ...]:
    """Returns the lines that tell a phone how to join."""
    return to.address.removeprefix("http://").partition("/")[0], Text("table.code", code=to.code)


def played_on(controller: Controller | None) -> Text:
    """Returns the words for what plays a seat."""
    if isinstance(controller, Pod):
        return Text("table.on_pod", pod=controller.number)
    if isinstance(controller, Touchscreen):
        return Text("touch.played_here")
    return Text("table.bot_here" if isinstance(controller, Bot) else "table.on_phone")


def about(fault: Fault, what: str) -> Text:
    """Returns a sentence about a fault. `what` is `name`, `fix` or `mended`."""
    public = fault.kind in ("screen", "jam") and fault.pod == PUBLIC
    kind = f"public_{fault.kind}" if public else fault.kind
    return Text(f"faults.{kind}_{what}", pod=fault.pod, button=Text(f"faults.{fault.button}"))


def explained(fault: Fault) -> tuple[Phrase, ...]:
    """Returns a fault's name and its fix."""
    return Text("faults.sentence", what=about(fault, "name")), about(fault, "fix")


def changes(before: frozenset[Fault], after: frozenset[Fault]) -> list[Prompt]:
    """Returns notices of the faults that have come and of those that have gone."""
    broken = [notice(Text("faults.title"), *explained(f)) for f in sorted(after - before)]
    mended = (about(fault, "mended") for fault in sorted(before - after))
    return broken + in_parts(Text("faults.mended"), mended)


def outdated(before: frozenset[Fault], after: frozenset[Fault]) -> list[tuple[Phrase, ...]]:
    """Returns the lines of the earlier notices that these changes have made untrue."""
    return [explained(f) for f in before - after] + [(about(f, "mended"),) for f in after - before]
