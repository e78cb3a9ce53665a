"""The orders that raise, arrange and supply an army."""

from rules.empires.kinds import (
    ALL,
    FLEET,
    FORCE,
    HEX,
    MODELS,
    NEW,
    NONE,
    PROVISIONS,
    STOCK,
    UNIT,
)
from rules.empires.texts import lazy
from rules.kernel.verbs import Choice, Name, Number, Param, Verb, Word

_count = Param("count", Number(1, 999))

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
RECRUIT = Verb(
    Word("RECRUIT", "RECRUTER"),
    (
        (
            Param("what", CATEGORY, UNIT),
            Param("name", Name(ends_line=False), optional=True),
            Param("points", Number(1, 100_000)),
            Param("models", Number(0, 1000), optional=True),
            Param("wizard", Choice(Word("WIZARD", "MAGE")), flag=True),
            Param("level", Number(1, 4), label=Word("LEVEL", "NIVEAU")),
            Param(
                "terms",
                Choice(Word("HIRED", "MERCENAIRE"), Word("ALLIED", "ALLIÉ", "ALLIÉE"), Word("ITEM", "OBJET")),
                flag=True,
            ),
        ),
    ),
    lazy("Raises a new unit, or adds models, equipment or a magic item to one that you have. Points, then models."),
    ('RECRUIT CORE "Spearmen" 200 20', "RECRUIT U2 100 10"),
    slot=("recruit", "what", "name", "terms"),
    repeats=True,
    when=("muster", "midwinter"),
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

VERBS = (TRANSFER, RECRUIT, DEPLOY)
