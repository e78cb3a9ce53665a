"""What happens in a game.

A unit's id would tell how many its side has, so an event that holds one goes to that `side` alone. The enemy learns
what it sees through events of its own, which use its labels.
"""

from rules.kernel.events import events_in
from rules.skirmish.events import attacks, contacts, course, units
from rules.skirmish.events.attacks import Blow, Bout, Fired, FiredOn, Fought, Shot
from rules.skirmish.events.contacts import ContactGone, ContactLost, ContactSeen, Labelled
from rules.skirmish.events.course import BattleEnded, BattleOpened, GameEnded, GameOpened, StartDecided, TurnOpened
from rules.skirmish.events.units import (
    FiguresLost,
    ForceFielded,
    FundsGranted,
    RanksClosed,
    TroopMustered,
    TroopRefilled,
    UnitLoaded,
    UnitMoved,
    UnitPlaced,
    UnitsMerged,
    UnitSplit,
    UnitUnloaded,
    UnitWithdrew,
)

__all__ = [
    "EVENTS",
    "BattleEnded",
    "BattleOpened",
    "Blow",
    "Bout",
    "ContactGone",
    "ContactLost",
    "ContactSeen",
    "FiguresLost",
    "Fired",
    "FiredOn",
    "ForceFielded",
    "Fought",
    "FundsGranted",
    "GameEnded",
    "GameOpened",
    "Labelled",
    "RanksClosed",
    "Shot",
    "StartDecided",
    "TroopMustered",
    "TroopRefilled",
    "TurnOpened",
    "UnitLoaded",
    "UnitMoved",
    "UnitPlaced",
    "UnitSplit",
    "UnitUnloaded",
    "UnitWithdrew",
    "UnitsMerged",
]

EVENTS = events_in(course, units, attacks, contacts)
