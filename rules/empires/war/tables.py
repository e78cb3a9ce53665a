"""The tables of battles, sieges and prisoners."""

from fractions import Fraction

from rules.empires.war.events import Fate
from rules.kernel.dice import D6, Table

PURSUIT = Table(
    "empires.battle.pursuit",
    D6,
    {1: "scattered", 2: "cut down", 3: "general taken", 4: "baggage taken", 5: "covered retreat", 6: "rearguard"},
)
RECOVERY = Table(
    "empires.battle.casualties", D6, {1: Fraction(0), 2: Fraction(1, 4), (3, 4): Fraction(1, 3), (5, 6): Fraction(1, 2)}
)
FALLEN_CHARACTER: Table[Fate] = Table(
    "empires.battle.characters", D6, {1: "dead", 2: "captured", (3, 4): "wounded", (5, 6): "unhurt"}
)
EXECUTION = Table(
    "empires.battle.execution", D6, {(1, 2): "escaped", 3: "wandering", 4: "reprieved", (5, 6): "executed"}
)
FAMINE = Table("empires.siege.famine", D6, {1: "treason", 2: "surrender", (3, 5): "hardship", 6: "no effect"})
