"""Every event of the game."""

from rules.empires.diplomacy import events as diplomacy
from rules.empires.economy import events as economy
from rules.empires.espionage import events as espionage
from rules.empires.events import armies, calendar, knowledge, lands, options
from rules.empires.founding import events as founding
from rules.empires.latecomers import events as latecomers
from rules.empires.magic import events as magic
from rules.empires.overrides import events as overrides
from rules.empires.sea import events as sea
from rules.empires.war import events as war
from rules.empires.winter import events as winter
from rules.kernel.events import events_in

_COMMON = armies, calendar, knowledge, lands, options
_PARTS = war, sea, magic, winter, economy, diplomacy, espionage, founding, latecomers, overrides
EVENTS = events_in(*_COMMON, *_PARTS)
