"""The order language of Empires."""

from rules.empires.texts import lazy
from rules.kernel.verbs import NO, YES, Choice, Name, Number, Param, Thing, Verb, Word

FORCE = Thing("force", r"F\d{1,4}", lazy("force"), lazy("You have no force {id}."), is_own=True)
FLEET = Thing("fleet", r"V\d{1,4}", lazy("fleet"), lazy("You have no fleet {id}."), is_own=True)
UNIT = Thing("unit", r"U\d{1,5}", lazy("unit"), lazy("You have no unit {id}."))
HEX = Thing("hex", r"\d{4}", lazy("hex"), lazy("Hex {id} is not on the map."))

DIRECTION = Choice(
    Word("N", "N", "NORTH", "NORD"),
    Word("NE", "NE", "NORTHEAST", "NORDEST"),
    Word("SE", "SE", "SOUTHEAST", "SUDEST"),
    Word("S", "S", "SOUTH", "SUD"),
    Word("SW", "SO", "SOUTHWEST", "SUDOUEST"),
    Word("NW", "NO", "NORTHWEST", "NORDOUEST"),
    noun=lazy("direction"),
)
YES_OR_NO = Choice(YES, NO)
REALM = Word("REALM", "ROYAUME")
STOCK = Word("STOCK")
NEW = Word("NEW", "NOUVEAU", "NOUVELLE")
NONE = Word("NONE", "AUCUN", "AUCUNE")
ALL = Word("ALL", "TOUT", "TOUS")
MODELS = Word("MODELS", "FIGURINES", "MODEL", "FIGURINE")
PROVISIONS = Word("PROVISIONS", "PROVISIONS", "PROVISION")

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

MONTH = ("month",)
_force = Param("force", FORCE)
_whose = Param("who", FORCE, Choice(REALM))
_count = Param("count", Number(1, 999))

MOVE = Verb(
    Word("MOVE", "MARCHER", "MARCH", "MARCHE", "DÉPLACER"),
    (
        (
            _force,
            Param("route", HEX, DIRECTION, many=True),
            Param("under", Number(1), label=Word("UNDER", "SOUS")),
            Param("else", HEX, DIRECTION, label=Word("ELSE", "SINON")),
        ),
    ),
    lazy(
        "Scouts the next hex and marches into it, one hex a month, until the route is done. With UNDER, it only steps "
        "where the scouts find fewer points than that; with ELSE, it goes to that hex instead."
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
    ((_force,),),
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
TRANSFER = Verb(
    Word("TRANSFER", "TRANSFÉRER"),
    (
        (Param("from", FORCE), Param("to", FORCE, Choice(NEW, NONE)), Param("what", UNIT, Choice(ALL), each=True)),
        (
            Param("from", FORCE, Choice(STOCK)),
            Param("to", FORCE, Choice(STOCK, NEW, NONE)),
            _count,
            Param("what", Choice(PROVISIONS)),
            Param("hex", HEX, optional=True),
        ),
        (Param("from", UNIT), Param("to", UNIT, Choice(NONE)), _count, Param("what", Choice(MODELS))),
    ),
    lazy(
        "At the month's end, passes units, provisions or up to 5 models within one hex. NEW forms a new force, STOCK "
        "is the settlement's store, and NONE destroys."
    ),
    ("TRANSFER F1 F2 U3", "TRANSFER STOCK F1 2 PROVISIONS", "TRANSFER U2 U3 5 MODELS"),
    slot=("transfer", "from", "to", "what", "hex"),
    when=MONTH,
)
POLICY = Verb(
    Word("POLICY", "CONSIGNE"),
    (
        (_whose, Param("key", PLAIN_POLICY), Param("value", YES_OR_NO)),
        (_whose, Param("key", WEIGHED_POLICY), Param("value", YES_OR_NO, Number(0, 10_000))),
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
    ((Param("what", FORCE, FLEET, UNIT, Choice(REALM, Word("FACTION"))), Param("name", Name())),),
    lazy("Names your realm, faction, or one of your forces, fleets or units. A name can then stand for the id."),
    ('NAME F1 "Iron Guard"',),
    slot=("name", "what"),
)

VERBS = (MOVE, SCOUT, HALT, RAZE, TRANSFER, POLICY, NAME)
