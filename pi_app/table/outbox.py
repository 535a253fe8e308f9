"""What the parts of the table have to say while an event is being handled."""

from collections.abc import Callable

from pi_app.prompts import Choice, Prompt
from pi_app.table.effects import Effect


class Outbox:
    """Collects effects for the app and notices for the screens, until `Table` takes them."""

    def __init__(self) -> None:
        self._effects: list[Effect] = []
        self._notices: list[Prompt] = []
        self._look: Callable[[], Choice | None] | None = None

    def add(self, effect: Effect) -> None:
        """Queues an effect."""
        self._effects.append(effect)

    def announce(self, *notices: Prompt) -> None:
        """Queues notices for every screen."""
        self._notices += notices

    def ask_for_look(self, look: Callable[[], Choice | None]) -> None:
        """Has the device that is being used open this choice in place of its menu."""
        self._look = look

    def take_look(self) -> Callable[[], Choice | None] | None:
        look, self._look = self._look, None
        return look

    def take_effects(self) -> list[Effect]:
        effects, self._effects = self._effects, []
        return effects

    def take_notices(self) -> list[Prompt]:
        notices, self._notices = self._notices, []
        return notices
