"""The referee's overrides."""

from rules.kernel.overrides import Overrides
from rules.skirmish.overrides.deeds import DEEDS, aftermath
from rules.skirmish.overrides.events import OVERRIDE_EVENTS
from rules.skirmish.overrides.faults import faults
from rules.skirmish.overrides.verbs import OVERRIDES, override_things
from rules.skirmish.overrides.words import decree

__all__ = ["OVERRIDES", "OVERRIDE_EVENTS", "REFEREEING", "decree", "faults", "override_things"]

REFEREEING = Overrides(DEEDS, aftermath=aftermath, faults=faults)
