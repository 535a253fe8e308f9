"""This finds a string's colour order by lighting one channel at a time and asking what people see.

Two answers settle the third. Every pod asks and any may answer, so that whoever opened the menu
need not be able to tell red from green.
"""

from collections.abc import Callable, Collection, Mapping, Sequence

from pi_app.config.settings import Settings
from pi_app.doctor.guided import GuidedTest
from pi_app.doctor.guided_steps import COLOURS, GuidedStep, Steps
from pi_app.model.glow import Glow, Glows
from pi_app.prompts import Back, Choice, Prompt
from pi_app.text import Text

ANSWER_SECONDS = 60.0
"""Each question waits this long, which is enough to fetch someone to look."""
_PRIMARIES = {"r": "red", "g": "green", "b": "blue"}


class ColourFinder(GuidedTest):
    """This guided test asks two questions about the lights, and keeps the order that they give."""

    def __init__(
        self,
        settings: Settings,
        leds: Sequence[str | None],
        languages: Mapping[int, str],
        now: float,
        keep: Callable[[str], None],
    ) -> None:
        """`keep` is given the order that was found, and puts it in force."""
        self._keep = keep
        super().__init__(settings, leds, languages, frozenset(), now)

    def _all_steps(self, machine: Sequence[str], parts: Collection[str]) -> Steps:
        seen: dict[str, str] = {}
        left = list(_PRIMARIES)
        for number, sent in enumerate("rg", 1):
            reply = yield GuidedStep(_question(number, left), ANSWER_SECONDS, glows=self._all(sent))
            if reply is None:
                return
            if not isinstance(reply, str) or reply not in left:
                yield GuidedStep(_ending(Text("colours.unchanged")), ANSWER_SECONDS)
                return
            seen[sent] = reply
            left.remove(reply)
        seen["b"] = left[0]
        order = "".join(seen[sent] for sent in self.state.settings.lights.wire_order)
        self._keep(order)
        yield GuidedStep(_ending(Text("colours.kept", order=order)), glows=self._all("r"))

    def _all(self, primary: str) -> Glows:
        return dict.fromkeys(filter(None, self.state.leds), Glow((COLOURS[_PRIMARIES[primary]],)))


def _question(number: int, primaries: Sequence[str]) -> Prompt:
    answers = (*((p, _PRIMARIES[p]) for p in primaries), ("other", "other"))
    return Prompt(
        "colour",
        Text("colours.question", number=number),
        (Text("colours.which"), Text("colours.anyone")),
        tuple(Choice(id, Text(f"colours.{word}"), Back()) for id, word in answers),
    )


def _ending(line: Text) -> Prompt:
    close = Choice("close", Text("common.close"), Back())
    return Prompt("colours", Text("colours.title"), (line,), (close,))
