"""Everything that the table can ask of the app, which carries the effects out in their order."""

from typing import Literal, TypeAlias

from pi_app.games.entries import Entry
from pi_app.model.frozen import frozen
from pi_app.table.jobs import Job

Refusal: TypeAlias = Literal[
    "taken", "full", "not_playing", "busy", "name", "stranger", "stale", "choice"
]
"""Why a phone's request changed nothing. docs/reference/phone-protocol.md explains each."""


class Refused(Exception):
    """Is raised inside the table for a phone's request that changes nothing."""

    def __init__(self, reason: Refusal) -> None:
        super().__init__(f"the table refused: {reason}")
        self.reason = reason


@frozen
class Store:
    """Makes these entries durable. It comes first, so nothing is shown that could be lost."""

    entries: tuple[Entry, ...]


@frozen
class ShowFirst:
    """Draws and sends the page of a pod that was just used, before the others are worked out."""

    pod: int


@frozen
class Refuse:
    """Tells the phone that sent the event why it changed nothing."""

    reason: Refusal


@frozen
class StartJob:
    """Runs a job beside the loop. Its `JobResult` comes back as an event."""

    job: Job


@frozen
class LogFailure:
    """Logs a bot or a notebook that failed. The table has already found a way round it."""

    what: str
    error: BaseException


@frozen
class PlaySounds:
    """Plays these sounds, in order."""

    sounds: tuple[str, ...]


@frozen
class LoadGame:
    """Reads a game that was put aside. `GameLoaded` comes back."""

    number: int


@frozen
class StartSelfTest:
    """Hands the pods and lights to the self-test."""


@frozen
class StartColourFinder:
    """Hands the pods and lights to the search for the LEDs' colour order."""


@frozen
class StartEnrolment:
    """Hands the screens to the enrolment of tags, led from this pod."""

    pod: int


@frozen
class PowerOff:
    """Switches the Pi off."""


Request: TypeAlias = LoadGame | StartSelfTest | StartColourFinder | StartEnrolment | PowerOff
"""The effects that a player can ask for from a menu."""

Effect: TypeAlias = Store | ShowFirst | Refuse | StartJob | LogFailure | PlaySounds | Request
