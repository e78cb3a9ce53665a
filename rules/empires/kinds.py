"""The kinds of argument that the orders of Empires share."""

from rules.empires.texts import lazy
from rules.kernel.verbs import NO, YES, Choice, Param, Thing, Word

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

BREAK = Param("break", Choice(Word("BREAK", "ROMPRE")), flag=True, title=lazy("Even if it breaks a pact"))
SPELL = Choice(
    Word("BLIGHT", "MALADIVE", "AGRICULTURE MALADIVE"),
    Word("DELUGE", "DÉLUGE"),
    Word("HOWLING", "HURLEMENT"),
    Word("FORGE"),
    Word("BLOOD", "SANG"),
    Word("BOUNTY", "RÉCOLTE"),
    Word("PROSPERITY", "PROSPÉRITÉ"),
    Word("MADNESS", "FOLIE"),
    Word("HEROES", "HÉROS"),
    Word("SIEGEBREAKER", "BRISE-SIÈGES"),
    Word("MISTS", "BRUMES"),
    Word("TORNADO", "TORNADE"),
    Word("FAIR-SKIES", "BEAU-TEMPS", "SKIES"),
    Word("FAR-SIGHT", "CLAIRVOYANCE", "SIGHT"),
    Word("MIRE", "BOURBIER"),
    Word("VALOUR", "VAILLANCE", "VALOR"),
    noun=lazy("spell"),
)

MONTH = ("month",)
# Every step but a battle window.
DEADLINES = ("muster", "deployment", "month", "autumn", "midwinter", "spring")
