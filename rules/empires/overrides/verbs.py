"""The referee's verbs, as data."""

from rules.empires.economy.verbs import CATEGORY, POINTS, SHIPS, WIZARD
from rules.empires.kinds import DEADLINES, HEX, MODELS, PROVISIONS, YES_OR_NO
from rules.empires.overrides.ids import CHARACTER, FLEET, FORCE, PACT, PRISONER, UNIT
from rules.empires.texts import lazy
from rules.empires.war.verbs import RULING
from rules.kernel.amounts import HOW
from rules.kernel.languages import Phrase
from rules.kernel.overrides import override
from rules.kernel.verbs import NO, SEAT, Choice, Form, Name, Number, Param, Verb, Word

ALWAYS = (*DEADLINES, "battles")
ONCE_RAISED = ALWAYS[1:]
ONCE_DEPLOYED = ALWAYS[2:]


def _verb(
    word: Word, help: Phrase, forms: tuple[Form, ...], *examples: str, when: tuple[str, ...] = ONCE_RAISED
) -> Verb:
    return override(word, help, forms, *examples, when=when)


def _what(word: Word) -> Param:
    return Param("what", Choice(word), title=lazy("What"))


_force = Param("force", FORCE, title=lazy("Force"))
_fleet = Param("fleet", FLEET, title=lazy("Fleet"))
_unit = Param("unit", UNIT, title=lazy("Unit or character"))
_character = Param("unit", CHARACTER, title=lazy("Character"))
_realm = Param("realm", SEAT, title=lazy("Realm"))
_hex = Param("hex", HEX, title=lazy("Hex"))
_to = Param("hex", HEX, title=lazy("To the hex"))
_joins = Param("force", FORCE, title=lazy("Force that it joins"))
_name = Param("name", Name(), label=Word("NAME", "NOM"), title=lazy("Name"))
_level = Param("level", Number(0, 4), label=Word("LEVEL", "NIVEAU"), title=lazy("Level"))
_points, _models, _ships = Number(0, 20_000), Number(1, 2000), Number(1, 99)
_new_points = Param("points", _points, label=POINTS, title=lazy("Points"))
_TROOPS = Choice(*CATEGORY.words[1:], Word("GEAR", "MATÉRIEL"), noun=lazy("category"))
_amount = (
    Param("how", HOW, title=lazy("Add, take or set")),
    Param("count", Number(0, 9999), title=lazy("How many")),
)

MOVE = _verb(
    Word("MOVE", "DÉPLACER"),
    lazy(
        "Puts a force or a fleet anywhere, a force aboard a fleet, or a unit in another force. The piece forgets its "
        "route, and takes no land by arriving. A siege left without besiegers is lifted."
    ),
    ((_force, _to), (_fleet, _to), (_force, Param("fleet", FLEET, title=lazy("Aboard the fleet"))), (_unit, _joins)),
    "MOVE S1F1 0405",
    "MOVE S1V1 0101",
    "MOVE S1F1 S1V1",
    "MOVE S1U3 S1F2",
)
CREATE = _verb(
    Word("CREATE", "CRÉER"),
    lazy("Makes a force, a fleet, a unit or a character, free. A new force is a 100-point general and core troops."),
    (
        (_what(Word("FORCE")), _realm, _hex, Param("points", Number(125, 20_000), title=lazy("Points")), _name),
        (_what(Word("FLEET", "FLOTTE")), _realm, _hex, Param("ships", _ships, title=lazy("Ships")), _name),
        (
            _what(Word("UNIT", "UNITÉ")),
            _joins,
            Param("category", _TROOPS, title=lazy("Category")),
            Param("points", _points, title=lazy("Points")),
            Param("models", _models, label=MODELS, title=lazy("How many models")),
            _name,
        ),
        (
            _what(CATEGORY.words[0]),
            _joins,
            Param("points", _points, title=lazy("Points")),
            _level,
            Param("wizard", Choice(WIZARD), flag=True, title=lazy("Wizard")),
            _name,
        ),
    ),
    'CREATE FORCE S1 0405 1000 NAME "Iron Guard"',
    "CREATE FLEET S1 0101 2",
    'CREATE UNIT S1F1 SPECIAL 200 MODELS 8 NAME "Knights"',
    'CREATE CHARACTER S1F1 150 LEVEL 2 WIZARD NAME "Ysolde"',
)
EDIT = _verb(
    Word("EDIT", "MODIFIER"),
    lazy(
        "Changes a force, a fleet, a unit or a character. What you leave out stays as it is. A force's points are "
        "spread over its troops, and a unit's models keep their cost unless you give both figures."
    ),
    (
        (_force, _new_points, Param("leader", CHARACTER, label=Word("LEADER", "CHEF"), title=lazy("Leader")), _name),
        (_fleet, Param("ships", _ships, label=SHIPS, title=lazy("Ships")), _name),
        (
            _unit,
            _new_points,
            Param("models", _models, label=MODELS, title=lazy("How many models")),
            Param("category", _TROOPS, label=Word("KIND", "TYPE"), title=lazy("Category")),
            Param(
                "hired",
                Choice(Word("MERCENARY", "MERCENAIRE"), Word("ALLIED", "ALLIÉ", "ALLIÉE"), NO),
                label=Word("HIRED", "ENGAGÉ", "ENGAGÉE"),
                title=lazy("Hired for the year"),
            ),
            _level,
            Param("wizard", YES_OR_NO, label=WIZARD, title=lazy("Wizard")),
            Param("items", _points, label=Word("ITEMS", "OBJETS"), title=lazy("Points that are magic items")),
            _name,
        ),
    ),
    'EDIT S1F1 POINTS 1200 LEADER S1U7 NAME "Old Guard"',
    "EDIT S1V1 SHIPS 3",
    "EDIT S1U2 MODELS 25 KIND RARE",
    "EDIT S1U1 LEVEL 3 WIZARD YES",
)
REMOVE = _verb(
    Word("REMOVE", "SUPPRIMER"),
    lazy(
        "Takes a piece out of the game. A force goes with its characters and provisions. A fleet in port first lands "
        "those aboard."
    ),
    ((_force,), (_fleet,), (_unit,)),
    "REMOVE S1F2",
    "REMOVE S1U3",
)
WOUND = _verb(
    Word("WOUND", "BLESSER"),
    lazy("Takes a character out of its force, badly wounded, until midwinter."),
    ((_character,),),
    "WOUND S1U1",
)
HEAL = _verb(
    Word("HEAL", "GUÉRIR"),
    lazy("Brings a wounded or wandering character back at once."),
    ((_character, _joins),),
    "HEAL S1U1 S1F1",
)
CAPTURE = _verb(
    Word("CAPTURE", "CAPTURER"),
    lazy("Makes a character another realm's prisoner. Its magic items are lost."),
    ((_character, Param("realm", SEAT, title=lazy("Realm that holds it"))),),
    "CAPTURE S1U1 S2",
)
FREE = _verb(
    Word("FREE", "LIBÉRER"),
    lazy("Sends a prisoner home to its capital. A prisoner goes by the id that its captor knows."),
    ((Param("prisoner", PRISONER, title=lazy("Prisoner")),),),
    "FREE S2U9",
)
CROWNS = _verb(
    Word("CROWNS", "COURONNES"),
    lazy("Adds to a realm's treasury, takes from it, or sets it."),
    ((_realm, *_amount),),
    "CROWNS S1 ADD 5",
    "CROWNS S2 SET 0",
    when=ALWAYS,
)
SUPPLY = _verb(
    PROVISIONS,
    lazy("Changes the provisions of a force, the stock of a settlement, or the reserve that late winter deals out."),
    (
        (_force, *_amount),
        (Param("hex", HEX, title=lazy("Stock of the hex")), *_amount),
        (Param("realm", SEAT, title=lazy("Reserve of the realm")), *_amount),
    ),
    "PROVISIONS S1F1 ADD 2",
    "PROVISIONS 0405 SET 6",
    "PROVISIONS S1 TAKE 1",
)
OWNER = _verb(
    Word("OWNER", "PROPRIÉTAIRE"),
    lazy("Gives a hex, with its stock, to a realm, to the independents or to nobody. A lost capital is a city."),
    (
        (
            _hex,
            Param(
                "owner",
                SEAT,
                Choice(Word("INDEPENDENT", "INDÉPENDANT", "INDEPENDENTS", "INDÉPENDANTS"), Word("NOBODY", "PERSONNE")),
                title=lazy("New owner"),
            ),
        ),
    ),
    "OWNER 0405 S1",
    "OWNER 0405 INDEPENDENT",
    when=ONCE_DEPLOYED,
)
SETTLEMENT = _verb(
    Word("SETTLEMENT", "COLONIE", "LOCALITÉ"),
    lazy("Sets what stands on a hex, or its name. CAPITAL moves its owner's capital there, and leaves a city behind."),
    (
        (
            _hex,
            Param(
                "kind",
                Choice(
                    Word("BARREN", "DÉSERT", "STÉRILE"),
                    Word("VILLAGE"),
                    Word("FORTRESS", "FORTERESSE", "FORT"),
                    Word("CITY", "CITÉ", "VILLE"),
                    Word("CAPITAL", "CAPITALE"),
                    Word("RUINS", "RUINES", "RAZED", "RASÉ"),
                ),
                optional=True,
                title=lazy("What stands there"),
            ),
            _name,
        ),
    ),
    "SETTLEMENT 0405 FORTRESS",
    'SETTLEMENT 0405 CITY NAME "Velmar"',
    when=ONCE_DEPLOYED,
)
GARRISON = _verb(
    Word("GARRISON", "GARNISON"),
    lazy("Sets the points of an independent settlement's garrison, until it next musters."),
    ((_hex, Param("points", Number(1, 20_000), title=lazy("Points"))),),
    "GARRISON 0405 600",
)
TERRAIN = _verb(
    Word("TERRAIN"),
    lazy("Redraws a hex, for all to see. Land that becomes sea or swamp loses its owner and its settlement."),
    (
        (
            _hex,
            Param(
                "terrain",
                Choice(
                    Word("PLAINS", "PLAINE", "PLAINES", "PLAIN"),
                    Word("MOUNTAIN", "MONTAGNE", "MOUNTAINS", "MONTAGNES"),
                    Word("RIVER", "RIVIÈRE", "FLEUVE"),
                    Word("COAST", "CÔTE"),
                    Word("SEA", "MER"),
                    Word("SWAMP", "MARAIS"),
                ),
                title=lazy("Terrain"),
            ),
            Param("forest", Choice(Word("FOREST", "FORÊT")), flag=True, title=lazy("With forest")),
            Param("deep", Choice(Word("DEEP", "PROFONDE", "PROFOND")), flag=True, title=lazy("Too deep to ford")),
        ),
    ),
    "TERRAIN 0405 PLAINS FOREST",
    "TERRAIN 0405 RIVER DEEP",
    when=ALWAYS,
)
BESIEGE = _verb(
    Word("BESIEGE", "ASSIÉGER"),
    lazy("Sets a force before an enemy fortress, city or capital, and shuts the defenders inside."),
    ((Param("force", FORCE, title=lazy("Besieging force")), _hex),),
    "BESIEGE S1F1 0405",
    when=ONCE_DEPLOYED,
)
LIFT = _verb(
    Word("LIFT", "LEVER"),
    lazy("Lifts a siege. The besiegers go to the nearest hex of their own realm."),
    ((Param("hex", HEX, title=lazy("Besieged hex")),),),
    "LIFT 0405",
    when=ONCE_DEPLOYED,
)
VOID = _verb(
    Word("VOID", "RÉSILIER"),
    lazy("Ends a pact or an offer, with no blame on either side. Forces that lose their right of passage go home."),
    ((Param("pact", PACT, title=lazy("Pact")),),),
    "VOID S1P1",
)
_seat = Param("seat", SEAT, title=lazy("Player who is shown it"))
SHOW = _verb(
    Word("SHOW", "MONTRER"),
    lazy("Shows one player a force with its roster, a hex as a neighbour sees it, or all the forces of a realm."),
    ((_seat, _force), (_seat, _hex), (_seat, Param("realm", SEAT, title=lazy("Every force of the realm")))),
    "SHOW S2 S1F1",
    "SHOW S2 0405",
    "SHOW S2 S1",
)
DISSOLVE = _verb(
    Word("DISSOLVE", "DISSOUDRE"),
    lazy("Takes a realm out of the campaign for good. Its hexes turn independent, and its forces vanish."),
    ((_realm,),),
    "DISSOLVE S2",
    when=DEADLINES[2:],
)

OVERRIDES = (
    RULING,
    *(MOVE, CREATE, EDIT, REMOVE, WOUND, HEAL, CAPTURE, FREE, CROWNS, SUPPLY),
    *(OWNER, SETTLEMENT, GARRISON, TERRAIN, BESIEGE, LIFT, VOID, SHOW, DISSOLVE),
)
