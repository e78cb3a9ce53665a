"""The order language."""

from rules.kernel.verbs import POINT, Choice, Param, Thing, Verb, Word
from rules.skirmish.tables import UNITS
from rules.skirmish.texts import _, lazy

# A campaign's later set-ups are steps of their own kind, since only they have survivors.
SETUP, REFIT, TURN = ("setup", "refit"), ("refit",), ("turn",)

TYPE_WORDS = {
    word.en: word
    for word in (
        Word("RIFLES", "FUSILIERS", "RIFLE", "RIFLEMEN", "FUSILIER", "FUSILLIER", "FUSILLIERS"),
        Word("SMG", "SOLDATS", "SMGS", "SOLDAT", "MITRAILLETTES"),
        Word("GRENADIERS", "GRENADIERS", "GRENADIER"),
        Word("MG", "MITRAILLEURS", "MGS", "MACHINE GUNNERS", "MITRAILLEUR"),
        Word("FLAMERS", "FLAMMEURS", "FLAMER", "FLAMETHROWERS", "FLAMMEUR", "LANCE-FLAMMES"),
        Word("BAZOOKAS", "BAZOOKAS", "BAZOOKA"),
        Word("MORTAR", "MORTIER"),
        Word("HMG", "MITRAILLEUSE", "HEAVY MG", "MITRAILLEUSE LOURDE"),
        Word("SNIPER", "SNIPER", "TIREUR D'ÉLITE"),
        Word("LEADER", "CHEF"),
        Word("BIKES", "MOTOS", "MOTORCYCLES", "MOTO"),
        Word("GUN", "CANON", "FIELD GUN"),
        Word("JEEP"),
        Word("TRUCK", "CAMION", "LORRY"),
        Word("APC", "VTB"),
        Word("CAR", "AUTOMITRAILLEUSE", "ARMOURED CAR", "ARMORED CAR"),
        Word("TANK", "TANK", "CHAR"),
        Word("ATJEEP", "ATJEEP", "JEEP ANTICHAR"),
        Word("ATLIGHT", "ATLÉGER", "LIGHT AT", "ANTICHAR LÉGER"),
        Word("ATHEAVY", "ATLOURD", "HEAVY AT", "ANTICHAR LOURD"),
        Word("SPG", "ARTILLERIE", "SP GUN", "TANK D'ARTILLERIE"),
    )
}
OPTION_WORDS = {
    word.en: word
    for word in (
        Word("KNIFE", "COUTEAU", "KNIVES", "COUTEAUX"),
        Word("THROWING", "LANCER", "THROWING KNIFE", "THROWING KNIVES", "COUTEAU DE LANCER", "COUTEAUX DE LANCER"),
        Word("PISTOL", "PISTOLET", "PISTOLS", "PISTOLETS"),
        Word("SKIS", "SKIS", "SKI"),
        Word("ARMED", "ARMÉ", "ARMÉE"),
        Word("PEDAL", "VÉLO", "BICYCLES", "VÉLOS"),
    )
}
MOUNT_WORDS = {"CANNON": Word("CANNON", "CANON"), "MG": Word("MG", "MITRAILLEUSE", "HMG", "MACHINE GUN")}
ANY = Word("ANY", "TOUT", "ANYTHING", "ANYONE", "TOUS")


def _price(type: str) -> str:
    return _("{n} points", n=UNITS[type].points * UNITS[type].figures)


UNIT = Thing("unit", r"U\d{1,5}", lazy("unit"), lazy("You have no unit {id}."), is_own=True)
CONTACT = Thing("contact", r"X\d{1,5}", lazy("contact"), lazy("You have no contact {id} in sight."))
TYPE = Choice(*TYPE_WORDS.values(), noun=lazy("type"), note=_price)
OPTION = Choice(*OPTION_WORDS.values(), noun=lazy("option"))
MOUNT = Choice(*MOUNT_WORDS.values(), noun=lazy("weapon"))

_WITH = ("with", "using", "avec")
_unit = Param("unit", UNIT)
_attacker = Param("unit", UNIT, fillers=_WITH, last_after=_WITH)
_point = Param("point", POINT, title=lazy("Point"))
_passenger = Param("unit", UNIT, title=lazy("Passenger"))
_targets = Param(
    "targets",
    CONTACT,
    Choice(ANY),
    many=True,
    title=lazy("Targets, best first"),
    fillers=("or", "else", "otherwise", "ou", "sinon"),
)
# A unit acts in sequence, so a message's lines for it take the place of all its earlier ones.
_ACTION = ("action", "unit")

BUY = Verb(
    Word("BUY", "ACHETER", "ACHÈTE"),
    (
        (
            Param("type", TYPE, fillers=("1", "one", "some", "company", "des", "compagnie")),
            _point,
            Param("options", OPTION, optional=True, many=True, title=lazy("Options"), fillers=_WITH),
        ),
    ),
    lazy(
        "Buys a unit and places its first figure in your zone. Infantry may take a PISTOL or a THROWING knife in place "
        "of its KNIFE, and SKIS. A transport may be ARMED, and PEDAL makes bicycles of BIKES."
    ),
    ("BUY RIFLES 40,15", "BUY SMG 60,15 PISTOL SKIS", "BUY TRUCK 70,10 ARMED"),
    slot=("place", "point"),
    when=SETUP,
)
PLACE = Verb(
    Word("PLACE", "PLACER"),
    ((_unit, _point),),
    lazy("Places a unit that survived the last battle. Those that you do not place are spread along your zone."),
    ("PLACE U2 40,15",),
    slot=("survivor", "unit"),
    when=REFIT,
    routine=True,
)
REFILL = Verb(
    Word("REFILL", "COMPLÉTER", "COMPLÈTE"),
    ((Param("unit", UNIT, each=True),),),
    lazy("Brings a company that survived the last battle back to full strength, at the usual price for each figure."),
    ("REFILL U2",),
    slot=("refill", "unit"),
    when=REFIT,
)
MOVE = Verb(
    Word("MOVE", "BOUGER", "DÉPLACER", "BOUGE", "DÉPLACE", "ADVANCE", "AVANCER", "AVANCE"),
    ((_unit, Param("route", POINT, many=True, title=lazy("Route"))),),
    lazy(
        "Moves a unit by the shortest route to the last point, through any others that you list. Each move allowance, "
        "or part of one, costs 1 AP. It stops where its AP run out."
    ),
    ("MOVE U1 40,25", "MOVE U2 60,30 70,45"),
    slot=_ACTION,
    repeats=True,
    when=TURN,
    routine=True,
)
FIRE = Verb(
    Word("FIRE", "TIRER", "SHOOT", "TIRE", "FEU"),
    ((_attacker, _targets, Param("weapon", MOUNT, optional=True, fillers=_WITH)),),
    lazy(
        "For 1 AP, each figure shoots at the first listed target that it can: a contact, or ANY for the nearest. "
        "Repeat the line to fire again. A vehicle uses its better weapon, unless you name one."
    ),
    ("FIRE U3 X2", "FIRE U3 X2 X1 ANY", "FIRE U5 X2 CANNON"),
    slot=_ACTION,
    repeats=True,
    when=TURN,
    routine=True,
)
MELEE = Verb(
    Word("MELEE", "ASSAUT", "ASSAULT", "CHARGE"),
    ((_attacker, _targets),),
    lazy(
        "For 1 AP, each figure fights the nearest enemy figure within reach of its bayonet, knife or pistol. Cover "
        "does not count, and the enemy may strike back, or even first."
    ),
    ("MELEE U1 X2", "MELEE U1 X2 ANY"),
    slot=_ACTION,
    repeats=True,
    when=TURN,
)
LOAD = Verb(
    Word("LOAD", "EMBARQUER", "EMBARK", "BOARD", "EMBARQUE"),
    ((_passenger, Param("transport", UNIT, title=lazy("Transport"), fillers=("onto", "aboard", "board", "bord"))),),
    lazy("For 1 AP of its own, a unit on foot boards a transport that is within 5 cm."),
    ("LOAD U1 U4",),
    slot=_ACTION,
    repeats=True,
    when=TURN,
)
UNLOAD = Verb(
    Word("UNLOAD", "DÉBARQUER", "DISEMBARK", "DISMOUNT", "DÉBARQUE"),
    ((_passenger, Param("point", POINT, optional=True, title=lazy("Point"))),),
    lazy(
        "For 1 AP of its own, a passenger gets down within 5 cm of its transport: behind it, unless you give a point."
    ),
    ("UNLOAD U1", "UNLOAD U1 42,60"),
    slot=_ACTION,
    repeats=True,
    when=TURN,
)
WITHDRAW = Verb(
    Word("WITHDRAW", "REPLIER", "REPLIE", "REPLI"),
    ((_unit,),),
    lazy(
        "For 1 AP, a unit in your zone leaves this battle for good, with its passengers. It does not count as killed."
    ),
    ("WITHDRAW U2",),
    slot=_ACTION,
    repeats=True,
    when=TURN,
)

VERBS = (MOVE, FIRE, MELEE, LOAD, UNLOAD, WITHDRAW, BUY, PLACE, REFILL)
