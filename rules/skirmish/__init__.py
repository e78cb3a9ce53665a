"""Skirmish: two Second World War forces take turns on an open table, measured in centimetres.

After "PIRACAFEU", a French miniatures game.
"""

from rules.skirmish.ruleset import Skirmish

SKIRMISH = Skirmish()
