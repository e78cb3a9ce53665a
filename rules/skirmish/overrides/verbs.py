"""The referee's verbs, as data."""

from rules.boards.table import written
from rules.kernel.amounts import HOW
from rules.kernel.overrides import PIECE, override
from rules.kernel.verbs import POINT, SEAT, Choice, Named, Number, Param, Things, Word
from rules.skirmish.layouts import MAX_HEIGHT
from rules.skirmish.names import UNIT_NAMES
from rules.skirmish.scenario import MAX_BATTLES
from rules.skirmish.state import State
from rules.skirmish.tables import UNITS
from rules.skirmish.texts import _, lazy
from rules.skirmish.verbs import OPTION, SETUP, TURN, TYPE

WEATHERS = Choice(
    *(Word("SUN", "SOLEIL"), Word("GREY", "GRIS", "GRAY"), Word("FOG", "BROUILLARD"), Word("RAIN", "PLUIE")),
    *(Word("SNOW", "NEIGE"), Word("BLIZZARD", "TEMPÊTE")),
)
LIGHTS = Choice(Word("DAY", "JOUR"), Word("NIGHT", "NUIT"))
# Each kind of area that can be laid, with its flags.
GROUNDS = {
    Word("WOOD", "BOIS", "FOREST", "FORÊT"): ("cover", "blocks", "novehicles"),
    Word("HOUSE", "MAISON"): ("cover", "blocks", "novehicles"),
    Word("HEDGE", "HAIE"): ("cover", "blocks"),
    Word("RUIN", "RUINE"): ("cover", "novehicles"),
    Word("WALL", "MUR"): ("cover",),
    Word("FIELD", "CHAMP"): ("cover",),
    Word("MARSH", "MARAIS"): ("novehicles",),
    Word("LAKE", "LAC"): ("impassable",),
    Word("HILL", "COLLINE"): (),
}
MOST_FIGURES = max(kind.figures for kind in UNITS.values())

_unit = Param("unit", PIECE, title=lazy("Unit"))
_side = Param("side", SEAT, title=lazy("Side"))
_point = Param("point", POINT, title=lazy("Point"))
_figures = Param("figures", Number(1, MOST_FIGURES), title=lazy("Figures"))
_ALWAYS = SETUP + TURN

OVERRIDES = (
    override(
        Word("MOVE", "DÉPLACER", "BOUGER"),
        lazy(
            "Puts a unit at any point where it has room, or aboard a transport of its side. A transport's passengers "
            "go with it."
        ),
        ((_unit, _point), (_unit, Param("transport", PIECE, title=lazy("Aboard the transport")))),
        "MOVE S1U2 40,55",
        "MOVE S1U2 S1U9",
        when=TURN,
    ),
    override(
        Word("CREATE", "CRÉER", "PLACE", "PLACER"),
        lazy("Gives a side a new unit, free, anywhere on the table. It adds to the side's starting points."),
        (
            (
                _side,
                Param("type", TYPE, title=lazy("Type")),
                _point,
                Param("options", OPTION, optional=True, many=True, title=lazy("Options")),
            ),
        ),
        "CREATE S1 TANK 60,10",
        "CREATE S2 SMG 80,100 PISTOL SKIS",
        when=TURN,
    ),
    override(
        Word("KILL", "TUER"),
        lazy(
            "Kills some figures of a unit, or all of them if you give no number. They score for the enemy. "
            "Passengers get down unhurt."
        ),
        ((_unit, Param("figures", Number(1, MOST_FIGURES), optional=True, title=lazy("Figures"))),),
        "KILL S1U2 2",
        "KILL S2U10",
        when=TURN,
    ),
    override(
        Word("REVIVE", "RANIMER", "RESSUSCITER"),
        lazy(
            "Brings back figures that died in this battle, and takes them off the enemy's score. If none of the unit "
            "is left, give a point for it."
        ),
        ((_unit, _figures, Param("point", POINT, optional=True, title=lazy("Point"))),),
        "REVIVE S1U2 2",
        "REVIVE S2U10 1 42,100",
        when=TURN,
    ),
    override(
        Word("REMOVE", "SUPPRIMER"),
        lazy(
            "Takes a unit out of the game, with its passengers. It scores nothing, and comes off its side's starting "
            "points."
        ),
        ((_unit,),),
        "REMOVE S1U3",
        when=TURN,
    ),
    override(
        Word("POINTS", "POINTS", "FUNDS", "FONDS", "BUDGET"),
        lazy(
            "Adds to the points that a side has to spend, takes from them, or sets them. During a battle of a "
            "campaign, they are its savings for the next."
        ),
        (
            (
                _side,
                Param("how", HOW, title=lazy("Add, take or set")),
                Param("count", Number(0, 9999), title=lazy("How much")),
            ),
        ),
        "POINTS S1 ADD 100",
        "POINTS S2 SET 400",
        when=_ALWAYS,
    ),
    override(
        Word("WEATHER", "MÉTÉO", "TEMPS"),
        lazy("Sets the weather for the rest of the game, in place of any cycle."),
        ((Param("weather", WEATHERS, title=lazy("Weather")),),),
        "WEATHER RAIN",
        when=_ALWAYS,
    ),
    override(
        Word("LIGHT", "LUMIÈRE"),
        lazy("Makes it day or night for the rest of the game."),
        ((Param("light", LIGHTS, title=lazy("Light")),),),
        "LIGHT NIGHT",
        when=_ALWAYS,
    ),
    override(
        Word("OBJECTIVE", "OBJECTIF"),
        lazy("Adds an objective to this battle's table, for all to see."),
        ((_point,),),
        "OBJECTIVE 50,40",
        when=_ALWAYS,
    ),
    override(
        Word("AREA", "TERRAIN"),
        lazy("Lays an area on this battle's table, for all to see. Give its corners in order round it."),
        (
            (
                Param("ground", Choice(*GROUNDS), title=lazy("Terrain")),
                Param("corners", POINT, many=True, title=lazy("Corners")),
                Param("height", Number(0, MAX_HEIGHT), label=Word("HEIGHT", "HAUTEUR"), title=lazy("Height")),
            ),
        ),
        "AREA RUIN 40,40 48,40 48,46 40,46",
        "AREA HILL 100,40 120,38 118,56 102,54 HEIGHT 2",
        when=_ALWAYS,
    ),
    override(
        Word("ERASE", "ENLEVER"),
        lazy(
            "Takes off this battle's table the objective within 2 cm of a point, or else the smallest area that holds "
            "the point."
        ),
        ((_point,),),
        "ERASE 75,60",
        when=_ALWAYS,
    ),
    override(
        Word("ROUNDS", "MANCHES"),
        lazy("Sets the round after which the scores decide a battle."),
        ((Param("rounds", Number(1, 60), title=lazy("Last round")),),),
        "ROUNDS 10",
        when=_ALWAYS,
    ),
    override(
        Word("BATTLES", "BATAILLES"),
        lazy("Sets how many battles a campaign has."),
        ((Param("battles", Number(3, MAX_BATTLES), title=lazy("Battles")),),),
        "BATTLES 3",
        when=_ALWAYS,
    ),
)


def override_things(state: State) -> Things:
    pieces = {}
    for side in state.sides.values():
        for id, troop in side.fallen.items():
            pieces[side.id + id] = Named(f"{side.name} {id}", _("{type}, killed", type=UNIT_NAMES[troop.type]()))
        for id, unit in side.units.items():
            pieces[side.id + id] = Named(f"{side.name} {id}", f"{UNIT_NAMES[unit.type]()}, {written(unit.at)}")
    return {PIECE.kind: pieces}
