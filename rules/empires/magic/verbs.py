"""The order that aims a spell."""

from rules.empires.kinds import BREAK, HEX, SPELL
from rules.empires.texts import lazy
from rules.kernel.verbs import Param, Verb, Word

CAST = Verb(
    Word("CAST", "LANCER"),
    # The hex is optional so that a line without one is told whether that spell needs it.
    ((Param("spell", SPELL), Param("hex", HEX, optional=True), BREAK),),
    lazy(
        "Aims a spell at a hex, in case the dice give your wizard that spell. Only one spell is cast, so aim as many "
        "as you like, one a line."
    ),
    ("CAST TORNADO 0405", "CAST MIRE 0506"),
    slot=("cast", "spell"),
    when=("autumn", "spring"),
)

VERBS = (CAST,)
