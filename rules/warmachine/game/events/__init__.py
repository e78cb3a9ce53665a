"""What happens in the game. An event that names an army is told to its owner alone. Days run from 1 to 7."""

from rules.kernel.events import events_in
from rules.warmachine.game.events import armies, battles, towns, war

EVENTS = events_in(war, armies, battles, towns)
