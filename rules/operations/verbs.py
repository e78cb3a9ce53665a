"""The order language.

A list of units makes one line for each, so that a later message can amend one unit and leave the rest. Units that
start in the same region with the same order act as one group. A region in their place stands for all the units there
that suit the verb and have no line of their own.
"""

from rules.kernel.verbs import Choice, Form, Number, Param, Thing, Verb, Word
from rules.operations.texts import lazy

REGION = Thing("region", r"R\d{1,3}", lazy("region"), lazy("The map has no region {id}."), by_name=True)
UNIT = Thing("unit", r"U\d{1,5}", lazy("unit"), lazy("You have no unit {id}."), is_own=True)
CARD = Thing("card", r"C\d{1,5}", lazy("card"), lazy("You have no card {id} in hand."), is_own=True)
CHOICE = Thing("choice", r"E\d{1,5}", lazy("event"), lazy("No event {id} awaits your choice."), is_own=True)
ALL = Word("ALL", "TOUT", "EVERYWHERE", "ANYWHERE", "ANY", "PARTOUT", "TOUS")
ON, OFF = Word("ON", "OUI", "YES"), Word("OFF", "NON", "NO")

_WITH = ("with", "aboard", "by", "avec", "bord")
_units = Param("unit", UNIT, each=True, title=lazy("Units"), fillers=_WITH, last_after=("with", "avec"))
_stack = Param(
    "stack",
    REGION,
    title=lazy("All units in"),
    fillers=("all", "units", "tout", "tous", "unités"),
    last_after=("from", "depuis", "with", "avec"),
)
_region = Param("region", REGION)
_route = Param("route", REGION, many=True, title=lazy("Route"), fillers=("through",))
_target = Param("target", REGION, UNIT, optional=True, title=lazy("Target"), fillers=("against", "contre"))


def _for_units(*rest: Param) -> tuple[Form, ...]:
    return (_units, *rest), (_stack, *rest)


def _slot(name: str) -> tuple[str, ...]:
    return name, "unit", "stack"


MOVE = Verb(
    Word(
        "MOVE",
        "DÉPLACER",
        "ATTACK",
        "SAIL",
        "ADVANCE",
        "BESIEGE",
        "DÉPLACE",
        "BOUGER",
        "ATTAQUER",
        "ATTAQUE",
        "AVANCER",
        "ASSIÉGER",
    ),
    _for_units(_route),
    lazy(
        "Moves land units or ships by the cheapest route to the last region, through any others that you list. Units "
        "that leave one region by the same route keep together, at the pace of the slowest. Meeting the enemy starts "
        "a battle."
    ),
    ("MOVE U1 R9", "MOVE R8 R9 R10"),
    slot=("move", "unit", "stack", ""),
    routine=True,
)
SHIP = Verb(
    Word("SHIP", "EMBARQUER", "EMBARK", "LAND", "EMBARQUE", "DÉBARQUER"),
    _for_units(_region),
    lazy(
        "Carries land units from a port to another of yours, or over a beach, in a transport that starts there. It is "
        "the whole move of both. To pick the transport, list it with the units."
    ),
    ("SHIP U1 R5",),
    # A unit has one move, by land or sea. A region's SHIP stands beside its MOVE, which may be for the escort.
    slot=("move", "unit", "", "stack"),
)
EXPLOIT = Verb(
    Word("EXPLOIT", "PERCER", "PERCE", "EXPLOITER"),
    _for_units(_route),
    lazy(
        "Says where attackers go on to if they break through: a region next to the battle, and with an expert leader "
        "up to two more."
    ),
    ("EXPLOIT U9 R11", "EXPLOIT U9 R11 R17"),
    slot=_slot("exploit"),
)
ASSAULT = Verb(
    Word("ASSAULT", "ASSAUT", "STORM", "SORTIE", "ASSAILLIR"),
    _for_units(),
    lazy("Storms the enemy fortress in the region where the units end their move. From inside one, it is a sortie."),
    ("ASSAULT U1", "ASSAULT R4"),
    slot=_slot("assault"),
)
STRIKE = Verb(
    Word("STRIKE", "FRAPPER", "BOMB", "FRAPPE", "BOMBARDER"),
    _for_units(_region),
    lazy(
        "Sends aircraft against a region in range, to join your battle there or else to bomb it. Fighters from the "
        "same airfield escort them."
    ),
    ("STRIKE U17 R10",),
    slot=_slot("fly"),
)
COVER = Verb(
    Word("COVER", "COUVRIR", "COUVRE"),
    _for_units(Param("region", REGION, Choice(OFF))),
    lazy(
        "Has aircraft guard a region with your units or structures in the enemy's half-turns, until you say otherwise. "
        "They may also strike."
    ),
    ("COVER U17 R9", "COVER U17 OFF"),
    slot=_slot("cover"),
)
REBASE = Verb(
    Word("REBASE", "TRANSFÉRER", "TRANSFÈRE"),
    _for_units(_region),
    lazy("Flies aircraft to another airfield of yours, at up to twice their range. They neither strike nor cover."),
    ("REBASE U17 R11",),
    slot=_slot("fly"),
)
PLACE = Verb(
    Word("PLACE", "PLACER"),
    ((_units, _region),),
    lazy("Picks which of their entry regions reinforcements arrive in this turn. They can move at once."),
    ("PLACE U22 R18",),
    slot=_slot("place"),
)
REPLACE = Verb(
    Word("REPLACE", "RECOMPLÉTER", "RECOMPLÈTE", "REFIT"),
    _for_units(),
    lazy("After your battles, spends a replacement point on each supplied, unbesieged unit to restore all its hp."),
    ("REPLACE U1",),
    slot=_slot("replace"),
)
RETREAT = Verb(
    Word("RETREAT", "RETRAITE"),
    (
        (
            Param("region", REGION, Choice(ALL)),
            Param("losses", Number(0, 100), Choice(OFF), title=lazy("Losses, in %")),
        ),
    ),
    lazy("Sets the share of their hp, in %, that your units may lose in a battle there before they retreat."),
    ("RETREAT ALL 40", "RETREAT R9 100", "RETREAT R9 OFF"),
    slot=("retreat", "region"),
)
FALLBACK = Verb(
    Word("FALLBACK", "REPLI", "fall back"),
    ((_region, Param("refuge", REGION, Choice(OFF), title=lazy("Falls back to"))),),
    lazy("Says which neighbouring region the defenders of a region retreat to, if they can."),
    ("FALLBACK R9 R8", "FALLBACK R9 OFF"),
    slot=("fallback", "region"),
)
SHELTER = Verb(
    Word("SHELTER", "ABRI"),
    ((_region, Param("answer", Choice(ON, OFF))),),
    lazy("Says whether units attacked at a fortress go inside without a battle, when all fit. At first, they do."),
    ("SHELTER R4 OFF",),
    slot=("shelter", "region"),
)
PLAY = Verb(
    Word("PLAY", "JOUER", "JOUE"),
    ((Param("card", CARD), _target),),
    lazy("Plays a card in its phase. For a battle card, name the region that you attack."),
    ("PLAY C1", "PLAY C2 R10"),
    slot=("play", "card"),
)
REACT = Verb(
    Word("REACT", "RÉAGIR", "RÉAGIS"),
    ((Param("card", CARD), Param("region", REGION, Choice(ALL, OFF))),),
    lazy("Keeps a battle card ready for the first enemy attack, on that region or any, that meets its conditions."),
    ("REACT C3 R9", "REACT C3 ALL"),
    slot=("react", "card"),
)
CHOOSE = Verb(
    Word("CHOOSE", "CHOISIR", "CHOISIS"),
    ((Param("choice", CHOICE), Param("option", Number(1, 99), title=lazy("Option"), fillers=("option",)), _target),),
    lazy("Answers an event with the number of an option. With no answer, you take the first."),
    ("CHOOSE E1 2",),
    slot=("choose", "choice"),
)

VERBS = (
    MOVE, ASSAULT, EXPLOIT, STRIKE, COVER, REBASE, SHIP, PLAY, REACT, CHOOSE,
    REPLACE, PLACE, RETREAT, FALLBACK, SHELTER,
)  # fmt: skip
