"""Operations: two sides manoeuvre over a map of regions, with supply, aircraft, ships, sieges, events and cards.

After the SGS operational game system.
"""

from rules.operations.ruleset import Operations

OPERATIONS = Operations()
