"""Empires: realms scout, march and feed their armies across a map of hexes.

After Mighty Empires (Games Workshop), in the French adaptation by rochpt1.
"""

from rules.empires.ruleset import Empires

EMPIRES = Empires()
