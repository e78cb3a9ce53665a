"""The orders of the month, and those that stand."""

from rules.empires.kinds import (
    BREAK,
    DIRECTION,
    FLEET,
    FORCE,
    HEX,
    MONTH,
    NONE,
    REALM,
    SPELL,
    UNIT,
    YES_OR_NO,
)
from rules.empires.texts import lazy
from rules.kernel.verbs import Choice, Name, Number, Param, Verb, Word

# These weigh up an enemy, so they also take a number.
WEIGHED_POLICY = Choice(
    Word("STAND", "TENIR"),
    Word("BESIEGE", "ASSIÉGER"),
    Word("SALLY", "SORTIR"),
    Word("PURSUE", "POURSUIVRE"),
    Word("YIELD", "CAPITULER"),
    Word("TERMS", "ACCEPTER"),
    Word("SUPPORT", "SOUTENIR"),
    Word("MERCY", "GRÂCE"),
    Word("WINTER", "HIVERNER"),
)
PLAIN_POLICY = Choice(
    Word("PERIL", "PÉRIL"), Word("HOME", "RENTRER"), Word("HIRE", "ENGAGER"), Word("EXECUTE", "EXÉCUTER")
)

MODE = Choice(Word("AUTO"), Word("TABLETOP", "TABLE"), Word("LINKED", "LIÉE", "LIÉ"), Word("REFEREE", "ARBITRE"))

_force = Param("force", FORCE)
_whose = Param("who", FORCE, Choice(REALM), title=lazy("For whom"))

MOVE = Verb(
    Word("MOVE", "MARCHER", "MARCH", "MARCHE", "DÉPLACER"),
    (
        (
            Param("force", FORCE, FLEET),
            Param("route", HEX, DIRECTION, many=True, title=lazy("Route")),
            Param("under", Number(1), label=Word("UNDER", "SOUS"), title=lazy("Only against fewer points than")),
            Param("else", HEX, DIRECTION, label=Word("ELSE", "SINON"), title=lazy("Otherwise, go to")),
            BREAK,
        ),
    ),
    lazy(
        "Scouts the next hex and marches into it, one hex a month, until the route is done. This month it attacks "
        "whatever it finds; later it waits. With UNDER, it only steps where the scouts find fewer points than that; "
        "with ELSE, it goes to that hex instead. BREAK lets it go against a pact."
    ),
    ("MOVE F1 NE", "MOVE F1 0405 0506 UNDER 900"),
    slot=("march", "force"),
    when=MONTH,
    routine=True,
)
SCOUT = Verb(
    Word("SCOUT", "ÉCLAIRER"),
    ((_force, Param("hex", HEX, DIRECTION)),),
    lazy("Sends scouts to a neighbouring hex. They claim it if it is free, and the force stays where it is."),
    ("SCOUT F2 N",),
    slot=("scouts", "force"),
    when=MONTH,
    routine=True,
)
HALT = Verb(
    Word("HALT", "HALTE"),
    ((Param("force", FORCE, FLEET),),),
    lazy("Drops the force's route. It stays put, even hungry, until it is told to move."),
    ("HALT F1",),
    slot=("march", "force"),
    when=MONTH,
)
RAZE = Verb(
    Word("RAZE", "RASER"),
    ((_force,),),
    lazy("Burns the hex of yours where the force ends the month, and takes its food. The hex then belongs to nobody."),
    ("RAZE F3",),
    slot=("raze", "force"),
    when=MONTH,
)
POLICY = Verb(
    Word("POLICY", "CONSIGNE"),
    (
        (_whose, Param("key", PLAIN_POLICY, title=lazy("Policy")), Param("value", YES_OR_NO, title=lazy("Setting"))),
        (
            _whose,
            Param("key", WEIGHED_POLICY, title=lazy("Policy")),
            Param("value", YES_OR_NO, Number(0, 10_000), title=lazy("Setting")),
        ),
        (
            _whose,
            Param("key", Choice(Word("RETREAT", "REPLI"))),
            Param("value", DIRECTION, Choice(NONE), title=lazy("Setting")),
        ),
        (
            _whose,
            Param("key", Choice(Word("REROLL", "RELANCER"))),
            Param("value", SPELL, Choice(NONE), many=True, title=lazy("Setting")),
        ),
        (_whose, Param("key", Choice(Word("MODE"))), Param("value", MODE, title=lazy("Setting"))),
    ),
    lazy(
        "Sets a standing choice for one force or the whole realm. A number means yes with at least that percentage of "
        "the enemy's points."
    ),
    ("POLICY REALM PERIL YES", "POLICY F1 STAND 80"),
    slot=("policy", "who", "key"),
)
NAME = Verb(
    Word("NAME", "NOMMER"),
    ((Param("what", FORCE, FLEET, UNIT, Choice(REALM, Word("FACTION")), title=lazy("What")), Param("name", Name())),),
    lazy("Names your realm, faction, or one of your forces, fleets or units. A name can then stand for the id."),
    ('NAME F1 "Iron Guard"',),
    slot=("name", "what"),
)

VERBS = (MOVE, SCOUT, HALT, RAZE, POLICY, NAME)
