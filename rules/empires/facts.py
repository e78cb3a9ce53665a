"""Every event of the game."""

from rules.empires.diplomacy import events as diplomacy
from rules.empires.economy import events as economy
from rules.empires.espionage import events as espionage
from rules.empires.events import armies, calendar, knowledge, lands, options
from rules.empires.events.base import Fact
from rules.empires.founding import events as founding
from rules.empires.latecomers import events as latecomers
from rules.empires.magic import events as magic
from rules.empires.overrides import events as overrides
from rules.empires.sea import events as sea
from rules.empires.war import events as war
from rules.empires.winter import events as winter

_COMMON = armies, calendar, knowledge, lands, options
_PARTS = war, sea, magic, winter, economy, diplomacy, espionage, founding, latecomers, overrides
EVENTS: tuple[type[Fact], ...] = tuple(
    kind
    for module in (*_COMMON, *_PARTS)
    for kind in vars(module).values()
    if isinstance(kind, type) and issubclass(kind, Fact) and kind.__module__ == module.__name__
)
