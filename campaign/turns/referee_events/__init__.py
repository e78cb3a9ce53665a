"""What referees do, as the journal keeps it."""

from campaign.turns.referee_events import fixing, looking, mailing, reviewing, seating, timing, undoing
from rules.kernel.events import Event

REFEREE_EVENTS: tuple[type[Event], ...] = tuple(
    kind
    for module in (fixing, looking, mailing, reviewing, seating, timing, undoing)
    for kind in vars(module).values()
    if isinstance(kind, type) and issubclass(kind, Event) and kind.__module__ == module.__name__
)
