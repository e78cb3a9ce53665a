"""The referee's overrides."""

from rules.kernel.events import events_in
from rules.kernel.overrides import Overrides
from rules.skirmish.overrides import events
from rules.skirmish.overrides.deeds import DEEDS, aftermath
from rules.skirmish.overrides.faults import faults
from rules.skirmish.overrides.verbs import OVERRIDES, override_things
from rules.skirmish.overrides.words import decree

__all__ = ["OVERRIDES", "OVERRIDE_EVENTS", "REFEREEING", "decree", "faults", "override_things"]

OVERRIDE_EVENTS = events_in(events)
REFEREEING = Overrides(DEEDS, aftermath=aftermath, faults=faults)
