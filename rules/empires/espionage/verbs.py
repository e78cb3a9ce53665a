"""The order that sends an operative."""

from rules.empires.kinds import BREAK, HEX
from rules.empires.texts import lazy
from rules.kernel.verbs import Choice, Param, Verb, Word

# In the order that they act.
OPERATIVE = Choice(Word("AGENT"), Word("SPY", "ESPION"), Word("ASSASSIN"), Word("SABOTEUR", "SABOTEUR", "SABOTAGE"))

PLOT = Verb(
    Word("PLOT", "COMPLOTER", "COMPLOT"),
    ((Param("hex", HEX), Param("kind", OPERATIVE), BREAK), (Param("kind", OPERATIVE), Param("hex", HEX), BREAK)),
    lazy(
        "Sends an operative to any hex, for one crown. An agent catches other realms' operatives there, a spy counts "
        "the troops, an assassin strikes at their leaders or at a ruler, and a saboteur at the settlement."
    ),
    ("PLOT 0405 SPY", "PLOT 0405 ASSASSIN BREAK"),
    slot=("plot", "hex", "kind"),
    repeats=True,
    when=("spring",),
)

VERBS = (PLOT,)
