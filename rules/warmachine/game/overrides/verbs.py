"""The referee's verbs, as data."""

from rules.kernel.languages import Phrase
from rules.kernel.overrides import override
from rules.kernel.verbs import NO, SEAT, YES, Choice, Form, Name, Number, Param, Thing, Verb, Word
from rules.warmachine.game.scenario import MOST_RATING, MOST_SPEED, MOST_TURNS
from rules.warmachine.game.tables import LEAST_HEADS, MOST_FOOD, MOST_HEADS, Fatigue
from rules.warmachine.game.verbs import HEX
from rules.warmachine.texts import lazy

# A bare A1 has the right shape too, so that its refusal can say what is missing.
ARMY = Thing(
    "army",
    r"(S\d{1,3})?A\d{1,3}",
    lazy("army"),
    lazy("“{id}” names no army. Put the side first, as in Red A1."),
    by_name=True,
)
FATIGUE_WORDS: dict[Fatigue, Word] = {
    "N": Word("NONE", "AUCUNE"),
    "M": Word("MODERATE", "MODÉRÉE"),
    "S": Word("SERIOUS", "SÉRIEUSE"),
    "E": Word("EXHAUSTED", "EXTÉNUÉE", "ÉPUISÉE"),
}
_GROUND = Choice(
    Word("CLEAR", "PLAINE"),
    Word("WOODS", "BOIS", "FOREST", "FORÊT"),
    Word("HILLS", "COLLINES"),
    Word("SAND", "SABLE"),
    Word("MARSH", "MARAIS"),
    Word("MOUNTAIN", "MONTAGNE"),
    noun=lazy("terrain"),
)


def _verb(word: Word, help: Phrase, form: Form, *examples: str) -> Verb:
    return override(word, help, (form,), *examples, when=("week",))


def _figure(name: str, label: Word, title: Phrase, least: int, most: int) -> Param:
    return Param(name, Number(least, most), label=label, title=title)


_army = Param("army", ARMY, title=lazy("Army"))
_hex = Param("hex", HEX, title=lazy("Hex"))
_name = Param("name", Name(), label=Word("NAME", "NOM"), title=lazy("Name"))
_particulars = (
    _figure("food", Word("FOOD", "VIVRES"), lazy("Days of food"), 0, MOST_FOOD),
    Param("fatigue", Choice(*FATIGUE_WORDS.values()), label=Word("FATIGUE"), title=lazy("Fatigue")),
    _figure("bfr", Word("RATING", "INDICE", "BFR", "IFB"), lazy("Basic force rating"), 0, MOST_RATING),
    _figure("deus", Word("BONUS"), lazy("Bonus in every battle"), -100, 100),
    _figure("speed", Word("SPEED", "VITESSE"), lazy("Speed"), 1, MOST_SPEED),
    _figure("mounted", Word("MOUNTED", "CAVALIERS"), lazy("Mounted heads"), 0, MOST_HEADS),
    _figure("missile", Word("MISSILE", "TIREURS"), lazy("Heads with missiles"), 0, MOST_HEADS),
    _figure("priests", Word("PRIESTS", "PRÊTRES"), lazy("Priests"), 0, MOST_HEADS),
    _name,
)

MOVE = _verb(
    Word("MOVE", "DÉPLACER"),
    lazy(
        "Puts an army on any hex of land, or brings a routed one back there. It takes an empty town and besieges a "
        "garrison, but cannot be put among enemies in the open."
    ),
    (_army, Param("hex", HEX, title=lazy("To the hex"))),
    "MOVE S1A1 0405",
)
RAISE = _verb(
    Word("RAISE", "LEVER", "CREATE", "CRÉER"),
    lazy("Gives a side a new army. Unless you say otherwise, it has rating 60, speed 90 and 7 days of food."),
    (
        Param("side", SEAT, title=lazy("Side")),
        _hex,
        Param("heads", Number(LEAST_HEADS, MOST_HEADS), title=lazy("Heads")),
        *_particulars,
    ),
    "RAISE S1 0405 300",
    'RAISE S2 0405 120 RATING 85 SPEED 120 MOUNTED 120 NAME "Grey Riders"',
)
EDIT = _verb(
    Word("EDIT", "MODIFIER"),
    lazy(
        "Sets an army's heads, food, fatigue or any other figure that you name. BONUS rewards a feat or a ruse, and "
        "stays until you set it back to 0."
    ),
    (_army, _figure("heads", Word("HEADS", "EFFECTIF"), lazy("Heads"), LEAST_HEADS, MOST_HEADS), *_particulars),
    "EDIT S1A1 HEADS 250",
    "EDIT S2A3 FOOD 14 FATIGUE NONE",
    "EDIT S1A2 BONUS -25",
)
HEAL = _verb(Word("HEAL", "GUÉRIR"), lazy("Returns all of an army's wounded to its ranks now."), (_army,), "HEAL S1A1")
ROUT = _verb(
    Word("ROUT", "DÉROUTE"),
    lazy("Takes an army off the map. It rallies at its nearest town after that many weeks, this one included."),
    (_army, Param("weeks", Number(1, MOST_TURNS), title=lazy("Weeks away"))),
    "ROUT S1A1 4",
)
DISBAND = _verb(
    Word("DISBAND", "DISSOUDRE", "REMOVE", "SUPPRIMER"),
    lazy("Removes an army for good, with its wounded."),
    (_army,),
    "DISBAND S2A1",
)
TOWN = _verb(
    Word("TOWN", "VILLE"),
    lazy(
        "Sets a town's owner, stores, points, walls, weeks of siege or name. On a hex without a town, NAME founds one."
    ),
    (
        _hex,
        Param("owner", SEAT, Choice(Word("NOBODY", "PERSONNE")), label=Word("OWNER", "CAMP"), title=lazy("Owner")),
        _figure("stores", Word("STORES", "RÉSERVES"), lazy("Weeks of stores"), 0, MOST_TURNS),
        _figure("points", Word("WORTH", "VALEUR", "POINTS"), lazy("Victory points"), 0, 100),
        Param("walls", Choice(YES, NO), label=Word("WALLS", "MURAILLES", "REMPARTS", "MURS"), title=lazy("Walls")),
        _figure("siege", Word("SIEGE", "SIÈGE"), lazy("Weeks of siege so far"), 0, MOST_TURNS),
        _name,
    ),
    "TOWN 0405 OWNER S2",
    "TOWN 0405 STORES 4 WALLS YES",
    'TOWN 0607 WORTH 2 NAME "Newmarket"',
)
TERRAIN = _verb(
    Word("TERRAIN"),
    lazy("Changes the ground of a hex of land."),
    (_hex, Param("terrain", _GROUND, title=lazy("Terrain"))),
    "TERRAIN 0405 MARSH",
)
BRIDGE = _verb(
    Word("BRIDGE", "PONT"),
    lazy("Builds or breaks the bridge over the river between two hexes."),
    (
        Param("one", HEX, title=lazy("One bank")),
        Param("other", HEX, title=lazy("The other bank")),
        Param("stands", Choice(YES, NO), title=lazy("A bridge stands there")),
    ),
    "BRIDGE 0405 0505 NO",
)

OVERRIDES = (MOVE, RAISE, EDIT, HEAL, ROUT, DISBAND, TOWN, TERRAIN, BRIDGE)
