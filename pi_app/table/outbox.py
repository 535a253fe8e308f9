"""What the parts of the table have to say while an event is being handled."""

from pi_app.prompts import Prompt
from pi_app.table.effects import Effect


class Outbox:
    """Collects effects for the app and notices for the screens, until `Table` takes them."""

    def __init__(self) -> None:
        self._effects: list[Effect] = []
        self._notices: list[Prompt] = []

    def add(self, effect: Effect) -> None:
        """Queues an effect."""
        self._effects.append(effect)

    def announce(self, *notices: Prompt) -> None:
        """Queues notices for every screen."""
        self._notices += notices

    def take_effects(self) -> list[Effect]:
        effects, self._effects = self._effects, []
        return effects

    def take_notices(self) -> list[Prompt]:
        notices, self._notices = self._notices, []
        return notices
