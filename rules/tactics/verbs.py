"""The order language."""

from rules.kernel.verbs import Choice, Param, Thing, Verb, Word
from rules.tactics.names import POWER_WORDS, UNIT_WORDS
from rules.tactics.texts import lazy

SETUP, TURN = ("setup",), ("turn",)

# No map has a column U or X, so a cell is never taken for a unit or a contact.
CELL = Thing("cell", r"[A-TVWYZ]\d{1,3}", lazy("cell"), lazy("The map has no cell {id}."))
UNIT = Thing("unit", r"U\d{1,5}", lazy("unit"), lazy("You have no unit {id}."), is_own=True)
CONTACT = Thing("contact", r"X\d{1,5}", lazy("contact"), lazy("You have no contact {id} in sight."))
TYPE = Choice(*UNIT_WORDS.values(), noun=lazy("type"))
POWER_NAME = Choice(*POWER_WORDS.values(), noun=lazy("power"))
ANY = Word("ANY", "TOUT", "ANYTHING", "ANYONE", "TOUS")

_OR = ("or", "else", "otherwise", "ou", "sinon")
_ABOARD = ("onto", "aboard", "board", "bord")
_unit = Param("unit", UNIT)
_passenger = Param("unit", UNIT, title=lazy("Passenger"))
# A unit has one move and one action, so a new line for either takes the place of the last.
_MOVE, _ACTION = ("move", "unit"), ("action", "unit")

GENERAL = Verb(
    Word("GENERAL", "GÉNÉRAL"),
    ((Param("powers", POWER_NAME, many=True, title=lazy("Powers, best first"), fillers=_OR),),),
    lazy("Chooses your general by its power. List several, best first: a side that plays before you may take one."),
    ("GENERAL BLITZ MEDIC",),
    slot=("general",),
    when=SETUP,
)
BUY = Verb(
    Word("BUY", "ACHETER", "BUILD", "CONSTRUIRE", "ACHÈTE"),
    ((Param("type", TYPE), Param("cell", CELL, each=True)),),
    lazy(
        "Builds a unit on an empty workshop, airport or port of yours, before anything moves. It acts from your next "
        "turn. In the set-up of a war, places a unit in your zone. List several cells to buy one on each."
    ),
    ("BUY INFANTRY B2", "BUY TANK C3"),
    slot=("buy", "cell"),
)
MOVE = Verb(
    Word("MOVE", "BOUGER", "DÉPLACER", "BOUGE", "DÉPLACE"),
    ((_unit, Param("route", CELL, many=True, title=lazy("Route"))),),
    lazy(
        "Moves a unit by the cheapest route to the last cell, through any others that you list. It stops where its "
        "points run out."
    ),
    ("MOVE U1 C4", "MOVE U2 D2 D5"),
    slot=_MOVE,
    when=TURN,
    routine=True,
)
LOAD = Verb(
    Word("LOAD", "EMBARQUER", "CHARGER", "EMBARK", "EMBARQUE"),
    ((_passenger, Param("transport", UNIT, title=lazy("Transport"), fillers=_ABOARD)),),
    lazy("Moves a unit aboard a transport that has not moved yet. The transport may then move and unload."),
    ("LOAD U1 U2",),
    slot=_MOVE,
    when=TURN,
)
UNLOAD = Verb(
    Word("UNLOAD", "DÉBARQUER", "DÉCHARGER", "DISEMBARK", "DÉBARQUE"),
    ((_passenger, Param("cells", CELL, many=True, title=lazy("Cells, best first"), fillers=(*_OR, "onto"))),),
    lazy("Sets a passenger down next to its transport, on the first listed cell that will do. Both are then done."),
    ("UNLOAD U1 E5", "UNLOAD U1 E5 D6"),
    slot=("unload", "unit"),
    when=TURN,
)
CAPTURE = Verb(
    Word("CAPTURE", "CAPTURER"),
    ((_unit,),),
    lazy(
        "Infantry or a bazooka takes its HP off the 20 points of the building where it ends its move, instead of "
        "firing. It goes on each turn that you give it no order."
    ),
    ("CAPTURE U1",),
    slot=_ACTION,
    when=TURN,
)
DIVE = Verb(
    Word("DIVE", "PLONGER", "PLONGE"),
    ((_unit,),),
    lazy("A submarine dives after its move, instead of firing. Only enemies next to it then see it."),
    ("DIVE U4",),
    slot=_ACTION,
    when=TURN,
)
SURFACE = Verb(
    Word("SURFACE", "ÉMERGER", "ÉMERGE"),
    ((_unit,),),
    lazy("A submarine comes up after its move, instead of firing."),
    ("SURFACE U4",),
    slot=_ACTION,
    when=TURN,
)
FIRE = Verb(
    Word("FIRE", "TIRER", "ATTACK", "SHOOT", "ATTAQUER", "TIRE", "ATTAQUE"),
    ((_unit, Param("targets", CONTACT, CELL, Choice(ANY), many=True, title=lazy("Targets, best first"), fillers=_OR)),),
    lazy(
        "After all moves, attacks the first listed target that the unit can: a contact, whatever stands on a cell, or "
        "ANY for the best in range. Indirect fire cannot follow a move."
    ),
    ("FIRE U3 X2", "FIRE U3 X2 D5 ANY"),
    slot=_ACTION,
    when=TURN,
    routine=True,
)
REPAIR = Verb(
    Word("REPAIR", "RÉPARER", "RÉPARE"),
    ((_unit, Param("answer", Choice(Word("ON", "OUI", "YES"), Word("OFF", "NON", "NO")))),),
    lazy("Says whether to pay for a unit's repairs on your buildings, from your next turn. At first, you do."),
    ("REPAIR U3 OFF",),
    slot=("repair", "unit"),
    when=TURN,
)
POWER = Verb(
    Word("POWER", "POUVOIR"),
    ((),),
    lazy("Spends 50 of your meter on your general's power, before all other orders. It lasts until your next turn."),
    ("POWER",),
    slot=("power",),
    when=TURN,
)

VERBS = (MOVE, FIRE, CAPTURE, BUY, LOAD, UNLOAD, DIVE, SURFACE, REPAIR, POWER, GENERAL)
