"""The order language of Empires."""

from rules.empires import month_verbs as month
from rules.empires.diplomacy import verbs as diplomacy
from rules.empires.economy import verbs as economy
from rules.empires.espionage import verbs as espionage
from rules.empires.founding import verbs as founding
from rules.empires.magic import verbs as magic
from rules.empires.sea import verbs as sea
from rules.empires.war import verbs as war

_PARTS = (founding, month, war, sea, magic, economy, espionage, diplomacy)
VERBS = tuple(verb for part in _PARTS for verb in part.VERBS)
