"""The referee's overrides."""

from rules.kernel.overrides import Overrides
from rules.operations.overrides.deeds import DEEDS, aftermath
from rules.operations.overrides.events import OVERRIDE_EVENTS
from rules.operations.overrides.faults import faults
from rules.operations.overrides.targets import override_targets
from rules.operations.overrides.verbs import OVERRIDES, override_things

__all__ = ["OVERRIDES", "OVERRIDE_EVENTS", "REFEREEING", "faults", "override_targets", "override_things"]

REFEREEING = Overrides(DEEDS, aftermath=aftermath, faults=faults)
