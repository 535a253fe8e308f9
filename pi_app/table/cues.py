"""When the table makes a sound. It looks at nothing but what the public has been shown."""

from pi_app.seats import Seat
from pi_app.table.live_match import LiveMatch
from pi_app.table.scene import Cue


class Cues:
    def __init__(self) -> None:
        self.latest: Cue | None = None
        self._position: tuple[int, int] | None = None
        self._rolling = False
        self._called: Seat | None = None

    def listen(self, sitting: LiveMatch | None) -> None:
        if sitting is None:
            self._position = self._called = None
            return
        sounds, status = [], sitting.status
        if sitting.rolling and not self._rolling:
            sounds.append("dice")
        before, self._position = self._position, (sitting.number, sitting.shown)
        if before and before[0] == sitting.number and before[1] < sitting.shown:
            if sound := sitting.game.sound(sitting.view(None)):
                sounds.append(sound)
            if status.winner:
                sounds.append("win")
        elif before and before[0] != sitting.number:
            self._called = None
        # Once for each time that the game comes to a person, not for each of their decisions.
        if status.to_act != self._called:
            self._called = None
            if status.to_act and sitting.waits_for(status.to_act):
                self._called = status.to_act
                sounds.append("turn")
        self._rolling = sitting.rolling
        if sounds:
            serial = self.latest.serial + 1 if self.latest else 1
            self.latest = Cue(serial, tuple(sounds), self._called)
