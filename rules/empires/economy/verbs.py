"""The orders that raise, arrange and supply an army."""

from rules.empires.kinds import ALL, FLEET, FORCE, HEX, MODELS, NEW, NONE, PROVISIONS, STOCK, UNIT
from rules.empires.texts import lazy
from rules.kernel.verbs import Choice, Name, Number, Order, Param, Verb, Word
from rules.kernel.words import key

RESERVE = Word("RESERVE", "RÉSERVE", "POOL", "RECRUITS", "RECRUES")
POINTS = Word("POINTS", "POINTS", "PTS")
SHIPS = Word("SHIPS", "NAVIRES", "SHIP", "NAVIRE", "BATEAUX", "BATEAU")
WIZARD = Word("WIZARD", "MAGE", "SORCIER")

_count = Param("count", Number(1, 9999), title=lazy("How many"))
_where = Param("hex", HEX, optional=True)

TRANSFER = Verb(
    Word("TRANSFER", "TRANSFÉRER"),
    (
        (
            Param("from", FORCE, Choice(RESERVE), title=lazy("From")),
            Param("to", FORCE, Choice(NEW, NONE, RESERVE), title=lazy("To")),
            Param("what", UNIT, Choice(ALL), each=True, title=lazy("Units")),
            _where,
        ),
        (
            Param("from", FORCE, Choice(STOCK, RESERVE), title=lazy("From")),
            Param("to", FORCE, Choice(STOCK, NEW, NONE), title=lazy("To")),
            _count,
            Param("what", Choice(PROVISIONS, POINTS), title=lazy("What")),
            _where,
        ),
        (
            Param("from", UNIT, title=lazy("From")),
            Param("to", UNIT, FORCE, Choice(NEW, NONE), title=lazy("To")),
            _count,
            Param("what", Choice(MODELS)),
        ),
        (
            Param("from", FLEET, title=lazy("From")),
            Param("to", FLEET, Choice(NEW, NONE), title=lazy("To")),
            _count,
            Param("what", Choice(SHIPS)),
            _where,
        ),
    ),
    lazy(
        "Passes units, models, provisions or ships within one hex at the month's end, or over any distance in late "
        "winter. NEW forms a new force or fleet, STOCK is the settlement's store, RESERVE holds the winter's recruits "
        "and provisions, and NONE destroys."
    ),
    (
        "TRANSFER F1 F2 U3",
        "TRANSFER STOCK F1 2 PROVISIONS",
        "TRANSFER U2 U3 5 MODELS",
        "TRANSFER RESERVE F1 U3",
        "TRANSFER V1 NEW 1 SHIPS",
    ),
    slot=("transfer", "from", "to", "what", "hex"),
    when=("deployment", "month", "spring"),
)

CATEGORY = Choice(
    Word("CHARACTER", "PERSONNAGE"),
    Word("CORE", "BASE"),
    Word("SPECIAL", "SPÉCIALE", "SPÉCIAL"),
    Word("RARE"),
    Word("MACHINE", "MACHINE", "WAR MACHINE", "MACHINE DE GUERRE"),
    noun=lazy("category"),
)
_recruited = (Param("what", CATEGORY, UNIT), Param("name", Name(ends_line=False), optional=True))
_price, _models = Number(1, 100_000), Number(0, 1000)
_traits = (
    Param("wizard", Choice(WIZARD), flag=True),
    Param("level", Number(1, 4), label=Word("LEVEL", "NIVEAU")),
    Param(
        "terms",
        Choice(Word("HIRED", "MERCENAIRE", "MERCENAIRES"), Word("ALLIED", "ALLIÉ", "ALLIÉE"), Word("ITEM", "OBJET")),
        flag=True,
        title=lazy("Terms"),
    ),
)
RECRUIT = Verb(
    Word("RECRUIT", "RECRUTER"),
    (
        # This one is tried first, or "RECRUIT U2 10 MODELS" would be read as 10 points.
        (
            *_recruited,
            Param("models", _models, title=lazy("How many models")),
            Param("noun", Choice(MODELS)),
            Param("points", _price, optional=True, title=lazy("Points")),
            *_traits,
        ),
        (
            *_recruited,
            Param("points", _price, title=lazy("Points")),
            Param("models", _models, optional=True, title=lazy("How many models")),
            Param("noun", Choice(MODELS), optional=True),
            *_traits,
        ),
    ),
    lazy("Raises a new unit, or adds models, equipment or a magic item to one that you have. Points, then models."),
    (
        'RECRUIT CORE "Spearmen" 200 20 MODELS',
        'RECRUIT CHARACTER "Ysolde" 100 WIZARD',
        "RECRUIT U2 10 MODELS",
        "RECRUIT U1 50 ITEM",
    ),
    slot=("recruit", "what", "name", "terms"),
    repeats=True,
    when=("muster", "midwinter"),
)

_work = Param(
    "what",
    Choice(
        Word("SHIP", "NAVIRE", *SHIPS.keys),
        Word("FORTRESS", "FORTERESSE", "FORT"),
        Word("CITY", "CITÉ", "VILLE"),
    ),
    title=lazy("What"),
)
_how_many = Param("count", Number(1, 99), optional=True, title=lazy("How many"))
BUILD = Verb(
    Word("BUILD", "BÂTIR", "CONSTRUIRE"),
    ((Param("hex", HEX), _how_many, _work), (_how_many, _work, Param("hex", HEX))),
    lazy(
        "Builds a ship, a fortress or a city. A ship costs 2 crowns, in a port; a fortress 5 on a village and 10 on "
        "barren land; a city 15, on a village."
    ),
    ("BUILD 0405 FORTRESS", "BUILD 0405 2 SHIP"),
    slot=("build", "hex", "what"),
    repeats=True,
    when=("midwinter",),
)
BUY = Verb(
    Word("BUY", "ACHETER"),
    ((Param("count", Number(0, 999), title=lazy("How many")), Param("what", Choice(PROVISIONS), optional=True)),),
    lazy("Buys provisions at a crown each. They are dealt out in late winter."),
    ("BUY 4 PROVISIONS",),
    slot=("buy",),
    when=("midwinter",),
)
DEPLOY = Verb(
    Word("DEPLOY", "DÉPLOYER"),
    ((Param("force", FORCE, FLEET), Param("hex", HEX)),),
    lazy("Places a force in one of your settlements, or a fleet in one of your ports."),
    ("DEPLOY F1 0405",),
    slot=("deploy", "force"),
    when=("deployment", "autumn", "spring"),
    routine=True,
)

VERBS = (TRANSFER, RECRUIT, BUILD, BUY, DEPLOY)


def is_wizard(recruit: Order) -> bool:
    """In "RECRUIT CHARACTER Ysolde wizard 100", the word is read as the end of the name."""
    return bool(recruit["wizard"]) or key(recruit["name"].rpartition(" ")[2]) in WIZARD.keys
