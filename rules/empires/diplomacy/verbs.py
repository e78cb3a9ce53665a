"""The orders that make, keep and break friends."""

from rules.empires.kinds import DEADLINES, FORCE, HEX, PROVISIONS, UNIT
from rules.empires.texts import lazy
from rules.kernel.verbs import SEAT, Choice, Number, Param, Thing, Verb, Word

_PACT = Thing("pact", r"P\d{1,4}", lazy("pact"), lazy("You have no pact, offer or proof {id}."))
_PRISONER = Thing("prisoner", UNIT.pattern, lazy("prisoner"), lazy("You hold no prisoner {id}."))
_TRIBUTE = Word("TRIBUTE", "TRIBUT")

_realm, _pact = Param("realm", SEAT), Param("pact", _PACT)
_deadlines = Param("deadlines", Number(1, 999), title=lazy("For how many turns"))
_secrecy = Param("secrecy", Choice(Word("SECRET"), Word("PUBLIC")), flag=True, title=lazy("Secret or public"))
_ransom = Param("ransom", Number(1, 999), label=Word("FOR", "CONTRE"), title=lazy("Price in crowns"))

PACT = Verb(
    Word("PACT", "PACTE"),
    (
        (
            _realm,
            Param("terms", Choice(Word("PEACE", "PAIX"), Word("PASSAGE"), Word("ALLIANCE")), title=lazy("Terms")),
            _deadlines,
            _secrecy,
            Param("tribute", Number(-999, 999), label=_TRIBUTE, title=lazy("Tribute in crowns")),
        ),
        (
            _realm,
            Param("terms", Choice(_TRIBUTE)),
            Param("tribute", Number(-999, 999), title=lazy("Tribute in crowns")),
            _deadlines,
            _secrecy,
        ),
    ),
    lazy(
        "Offers another realm a pact for that many deadlines, secret unless you say PUBLIC. With TRIBUTE, you pay that "
        "many crowns each midwinter; with a minus sign, you receive them."
    ),
    ("PACT S2 PEACE 6 SECRET", "PACT S2 ALLIANCE 9 PUBLIC", "PACT S2 PEACE 9 TRIBUTE -2"),
    slot=("pact", "realm", "terms"),
    when=DEADLINES,
)
SIGN = Verb(
    Word("SIGN", "SIGNER"),
    ((_pact,),),
    lazy("Accepts a pact offered to you. It binds both realms at once, before any other order of this deadline."),
    ("SIGN P1",),
    slot=("sign", "pact"),
    when=DEADLINES,
)
GIVE = Verb(
    Word("GIVE", "DONNER"),
    (
        (
            _realm,
            Param("count", Number(1, 9999), title=lazy("How many")),
            Param("what", Choice(Word("CROWNS", "COURONNES", "CROWN", "COURONNE"))),
        ),
        (
            _realm,
            Param("count", Number(1, 99), title=lazy("How many")),
            Param("what", Choice(PROVISIONS)),
            Param("force", FORCE),
            _ransom,
        ),
        (_realm, Param("what", _PRISONER, HEX, title=lazy("Prisoner or hex")), _ransom),
    ),
    lazy(
        "Gives another realm crowns, a force's provisions, a prisoner or a hex. With FOR, it only happens if that "
        "realm gives you as many crowns at the same deadline."
    ),
    ("GIVE S2 3 CROWNS", "GIVE S2 2 PROVISIONS F1", "GIVE S2 U9 FOR 4"),
    slot=("give", "realm", "what", "force"),
    when=DEADLINES,
)
WITHHOLD = Verb(
    Word("WITHHOLD", "RETENIR"),
    ((_pact,),),
    lazy("Keeps back the tribute that you owe under a pact. This breaks the pact, and the other realm gets proof."),
    ("WITHHOLD P1",),
    slot=("withhold", "pact"),
    when=("midwinter",),
)
EXPOSE = Verb(
    Word("EXPOSE", "DÉNONCER"),
    ((_pact,),),
    lazy("Publishes your proof that a realm broke its pact with you. Everyone reads it in the gazette, certified."),
    ("EXPOSE P1",),
    slot=("expose", "pact"),
    when=("midwinter",),
)
EMBASSY = Verb(
    Word("EMBASSY", "AMBASSADE"),
    ((Param("hex", HEX), Param("crowns", Number(1, 999), optional=True, title=lazy("Crowns"))),),
    lazy(
        "Sends envoys to an independent empire on your border, for one crown. If you spend more, each extra crown "
        "counts against other realms' envoys there."
    ),
    ("EMBASSY 0405", "EMBASSY 0405 3"),
    slot=("embassy", "hex"),
    when=("midwinter",),
)

VERBS = (PACT, SIGN, GIVE, WITHHOLD, EXPOSE, EMBASSY)
