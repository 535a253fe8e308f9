"""Decides when the table makes a sound, from nothing but what the public has been shown."""

from pi_app.seats import Seat
from pi_app.table.live_match import LiveMatch
from pi_app.table.scene import Cue


class Cues:
    """Compares the match with how it stood before, to find the sounds that are due."""

    def __init__(self) -> None:
        self.latest: Cue | None = None
        self._position: tuple[int, int] | None = None
        self._rolling = False
        self._called: Seat | None = None

    def listen(self, live: LiveMatch | None) -> Cue | None:
        """Returns the cue for what has happened since the last call, if it needs one."""
        if live is None:
            self._position = self._called = None
            return None
        sounds, status = [], live.status
        if live.rolling and not self._rolling:
            sounds.append("dice")
        before, self._position = self._position, (live.number, live.shown)
        if before and before[0] == live.number and before[1] < live.shown:
            if sound := live.game.sound(live.view(None)):
                sounds.append(sound)
            if status.winner:
                sounds.append("win")
        elif before and before[0] != live.number:
            self._called = None
        # Once for each time that the game comes to a person, not for each of their decisions.
        if status.to_act != self._called:
            self._called = None
            if status.to_act and live.waits_for(status.to_act):
                self._called = status.to_act
                sounds.append("turn")
        self._rolling = live.rolling
        if not sounds:
            return None
        self.latest = Cue(self.latest.serial + 1 if self.latest else 1, tuple(sounds), self._called)
        return self.latest
