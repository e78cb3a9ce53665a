"""Tactics: two to four armies take turns on a grid of squares, buying units and capturing buildings.

After "Total War", a French board game inspired by Advance Wars.
"""

from rules.tactics.ruleset import Tactics

TACTICS = Tactics()
