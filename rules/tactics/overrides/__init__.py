"""The referee's overrides."""

from rules.kernel.overrides import Overrides
from rules.tactics.overrides.deeds import DEEDS
from rules.tactics.overrides.events import OVERRIDE_EVENTS
from rules.tactics.overrides.faults import faults
from rules.tactics.overrides.verbs import OVERRIDES, override_things
from rules.tactics.overrides.words import decree
from rules.tactics.sight import look

__all__ = ["OVERRIDES", "OVERRIDE_EVENTS", "REFEREEING", "decree", "faults", "override_things"]

REFEREEING = Overrides(DEEDS, aftermath=lambda before, after: look(after), faults=faults)
