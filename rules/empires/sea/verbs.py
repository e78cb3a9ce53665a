"""The one order that is the sea's alone. Fleets also take MOVE and HALT."""

from rules.empires.kinds import FLEET, FORCE, MONTH
from rules.empires.texts import lazy
from rules.kernel.verbs import Param, Verb, Word

EMBARK = Verb(
    Word("EMBARK", "EMBARQUER"),
    ((Param("force", FORCE), Param("fleet", FLEET)),),
    lazy(
        "Puts a force aboard a fleet in or beside its hex, before the fleet sails. A ship carries 500 points. From "
        "next month, MOVE takes the force ashore."
    ),
    ("EMBARK F1 V1",),
    slot=("march", "force"),
    when=MONTH,
)

VERBS = (EMBARK,)
