"""The order that only the set-up takes."""

from rules.empires.kinds import HEX
from rules.empires.texts import lazy
from rules.kernel.verbs import Param, Verb, Word

CAPITAL = Verb(
    Word("CAPITAL", "CAPITALE"),
    ((Param("sites", HEX, many=True, title=lazy("Sites")),),),
    lazy("Lists the hexes that you would like for your capital, best first. You get the first that is still free."),
    ("CAPITAL 0405 0809 1203",),
    slot=("capital",),
    when=("muster",),
)

VERBS = (CAPITAL,)
