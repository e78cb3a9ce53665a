"""The referee's verbs, as data."""

from functools import partial

from rules.kernel.amounts import HOW
from rules.kernel.overrides import PIECE, override
from rules.kernel.seats import SeatId
from rules.kernel.verbs import NO, SEAT, YES, Choice, Named, Number, Param, Things, Word
from rules.tactics.names import UNIT_NAMES
from rules.tactics.state import State
from rules.tactics.tables import BUILDING_POINTS, FULL_FUEL, FULL_HP, UNITS
from rules.tactics.texts import _, lazy
from rules.tactics.verbs import CELL, POWER_NAME, SETUP, TURN, TYPE

_TERRAINS = Choice(
    *(Word("ROAD", "ROUTE"), Word("PLAIN", "PLAINE", "PLAINS"), Word("FOREST", "FORÊT"), Word("MOUNTAIN", "MONTAGNE")),
    *(Word("BEACH", "PLAGE"), Word("SEA", "MER"), Word("REEF", "RÉCIF"), Word("CITY", "VILLE")),
    *(Word("WORKSHOP", "ATELIER"), Word("AIRPORT", "AÉROPORT"), Word("PORT")),
)
_SKIES = Choice(Word("CLEAR", "CLAIR", "BEAU"), Word("RAIN", "PLUIE"), Word("SNOW", "NEIGE"))

_unit = Param("unit", PIECE, title=lazy("Unit"))
_side = Param("side", SEAT, title=lazy("Side"))
_cell = Param("cell", CELL, title=lazy("Cell"))
_hp = Param("hp", Number(1, FULL_HP), label=Word("HP", "PV"), title=lazy("HP"))
_amount = Param("how", HOW, title=lazy("Add, take or set")), Param("count", Number(0, 9999), title=lazy("How much"))


def full_id(side: SeatId, unit: str) -> str:
    return side + unit


def override_things(state: State) -> Things:
    pieces = {
        full_id(side.id, id): Named(
            f"{side.name} {id}",
            _("{type}, {cell}, {hp} HP", type=UNIT_NAMES[unit.type](), cell=unit.cell, hp=unit.hp),
        )
        for side in state.sides.values()
        for id, unit in side.units.items()
    }
    return {PIECE.kind: pieces}


_verb = partial(override, when=TURN)

OVERRIDES = (
    _verb(
        Word("MOVE", "DÉPLACER", "BOUGER"),
        lazy(
            "Puts a unit on any free cell that it can enter, or aboard a transport of its side. Its cargo goes with "
            "it, and it gives up its capture."
        ),
        ((_unit, _cell), (_unit, Param("transport", PIECE, title=lazy("Aboard the transport")))),
        "MOVE S1U1 C4",
        "MOVE S1U1 S1U4",
    ),
    _verb(
        Word("CREATE", "CRÉER", "PLACE", "PLACER"),
        lazy("Gives a side a new unit, free and fully supplied. It can act at once."),
        ((_side, Param("type", TYPE, title=lazy("Type")), _cell, _hp),),
        "CREATE S1 TANK C4",
        "CREATE S2 INFANTRY F7 HP 6",
    ),
    _verb(
        Word("EDIT", "MODIFIER"),
        lazy("Sets a unit's HP, ammunition or fuel, or a submarine's depth. What you leave out stays as it is."),
        (
            (
                _unit,
                _hp,
                Param(
                    "ammo",
                    Number(0, max(kind.ammo for kind in UNITS.values())),
                    label=Word("AMMO", "MUNITIONS", "AMMUNITION"),
                    title=lazy("Ammunition"),
                ),
                Param("fuel", Number(0, FULL_FUEL), label=Word("FUEL", "CARBURANT"), title=lazy("Fuel")),
                Param("dived", Choice(YES, NO), label=Word("DIVED", "PLONGÉE"), title=lazy("Dived")),
            ),
        ),
        "EDIT S1U3 HP 7",
        "EDIT S2U5 AMMO 6 FUEL 20 DIVED NO",
    ),
    _verb(
        Word("REMOVE", "SUPPRIMER"),
        lazy("Takes a unit out of the game, with its cargo. It fills nobody's meter."),
        ((_unit,),),
        "REMOVE S1U2",
    ),
    _verb(
        Word("FUNDS", "FONDS"),
        lazy("Adds to a side's funds, takes from them, or sets them. In the set-up of a war, they are its budget."),
        ((_side, *_amount),),
        "FUNDS S1 ADD 5",
        "FUNDS S2 SET 0",
        when=SETUP + TURN,
    ),
    _verb(
        Word("OWNER", "PROPRIÉTAIRE"),
        lazy("Gives a building to a side, or makes it neutral. A side's HQ cannot be given away."),
        ((_cell, Param("side", SEAT, Choice(Word("NOBODY", "PERSONNE", "NEUTRAL", "NEUTRE")), title=lazy("Side"))),),
        "OWNER C4 S1",
        "OWNER C4 NOBODY",
        when=SETUP + TURN,
    ),
    _verb(
        Word("CAPTURE", "CAPTURE", "CAPTURER"),
        lazy("Sets the points that the infantry on a building has still to take off it. 20 undoes the capture."),
        ((_cell, Param("points", Number(1, BUILDING_POINTS), title=lazy("Points left"))),),
        "CAPTURE C4 10",
    ),
    _verb(
        Word("TERRAIN"),
        lazy(
            "Redraws a cell, for all to see. A new building is neutral, and one that changes kind keeps its owner. "
            "A side's HQ cannot be redrawn."
        ),
        ((_cell, Param("terrain", _TERRAINS, title=lazy("Terrain"))),),
        "TERRAIN C4 FOREST",
        "TERRAIN D6 ROAD",
        when=SETUP + TURN,
    ),
    _verb(
        Word("WEATHER", "MÉTÉO", "TEMPS"),
        lazy("Sets the weather until it is next rolled. In a game without weather, it lasts until you change it."),
        ((Param("weather", _SKIES, title=lazy("Weather")),),),
        "WEATHER RAIN",
    ),
    _verb(
        Word("METER", "JAUGE"),
        lazy("Adds to the meter of a side's general, takes from it, or sets it. A power costs 50."),
        ((_side, *_amount),),
        "METER S1 SET 50",
    ),
    _verb(
        Word("GENERAL", "GÉNÉRAL"),
        lazy("Gives a side another general, for all to see. It keeps its meter."),
        ((_side, Param("power", POWER_NAME, title=lazy("Power"))),),
        "GENERAL S1 BLITZ",
    ),
    _verb(
        Word("ROUNDS", "MANCHES"),
        lazy("Sets the round after which the scores decide the game."),
        ((Param("rounds", Number(1, 200), title=lazy("Last round")),),),
        "ROUNDS 30",
        when=SETUP + TURN,
    ),
    _verb(
        Word("ELIMINATE", "ÉLIMINER", "DISSOLVE", "DISSOUDRE"),
        lazy("Puts a side out of the game for good. Its units vanish, and its buildings turn neutral."),
        ((_side,),),
        "ELIMINATE S2",
        when=SETUP + TURN,
    ),
)
