"""What happens in a game.

A unit's id would tell how many its side has built, so an event that holds one goes to that side alone. The others
learn what they see through events of their own, which name a `viewer` and use its labels.
"""

from rules.kernel.events import events_in
from rules.tactics.events import game, sightings, units

EVENTS = events_in(game, units, sightings)
