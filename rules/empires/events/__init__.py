"""The facts of a campaign, each with its effect on the state."""

from rules.empires.events import armies, calendar, knowledge, lands
from rules.empires.events.base import Fact

EVENTS: tuple[type[Fact], ...] = tuple(
    kind
    for module in (armies, calendar, knowledge, lands)
    for kind in vars(module).values()
    if isinstance(kind, type) and issubclass(kind, Fact) and kind.__module__ == module.__name__
)
