"""Every part's counsel, in the order that its phases spend crowns."""

from rules.empires.diplomacy import counsel as diplomacy
from rules.empires.economy import counsel as economy
from rules.empires.espionage import counsel as espionage
from rules.empires.founding import counsel as founding
from rules.empires.magic import counsel as magic
from rules.empires.sea import counsel as sea
from rules.empires.war import counsel as war
from rules.empires.winter import counsel as winter

COUNSELS = tuple(part.COUNSEL for part in (founding, war, sea, winter, diplomacy, economy, espionage, magic))
