"""The orders of battle."""

from dataclasses import replace

from rules.empires.kinds import FORCE, HEX, MONTH
from rules.empires.texts import lazy
from rules.kernel.languages import Phrase
from rules.kernel.verbs import SEAT, Choice, Form, Number, Param, Thing, Verb, Word

TACTICS = Choice(
    Word("OVERRUN", "CHARGE"),
    Word("ATTACK", "ATTAQUE"),
    Word("ENVELOP", "ENVELOPPE"),
    Word("TRAP", "PIÈGE"),
    Word("HOLD", "RÉSISTANCE"),
    Word("WITHDRAW", "REPLI"),
)
HERO = Thing(
    "hero", r"[UE]\d{1,5}", lazy("character"), lazy("No character {id} fights in your battles."), by_first_name=True
)
WINDOW = ("battles",)
_AGREE = Word("AGREE", "D'ACCORD", "AGREED", "I AGREE", "JE SUIS D'ACCORD")
_DISPUTE = Word("DISPUTE", "CONTESTER", "DISAGREE", "I DISAGREE", "I DISPUTE", "JE CONTESTE", "PAS D'ACCORD")
_where = Param("hex", HEX, optional=True, title=lazy("Hex of the battle"))
_outcome = (
    _where,
    Param(
        "winner",
        SEAT,
        Choice(Word("ME", "MOI"), Word("INDEPENDENT", "INDÉPENDANT", "INDEPENDENTS", "INDÉPENDANTS")),
        label=Word("WINNER", "VAINQUEUR"),
        title=lazy("Winner"),
    ),
    Param(
        "scale",
        Choice(
            Word("DRAW", "ÉGALITÉ"),
            Word("MINOR", "MINEURE", "MINEUR"),
            Word("MAJOR", "MAJEURE", "MAJEUR"),
            Word("MASSACRE"),
        ),
        flag=True,
        title=lazy("Scale of the result"),
    ),
)
_fallen = Param(
    "fallen",
    HERO,
    label=Word("FALLEN", "TOMBÉ", "TOMBÉS"),
    many=True,
    title=lazy("Characters who fell, on either side"),
)


def _claim(lost: Phrase, killed: Phrase) -> Form:
    return (
        *_outcome,
        Param("lost", Number(), label=Word("LOST", "PERDU", "PERDUS"), title=lost),
        Param("killed", Number(), label=Word("KILLED", "TUÉ", "TUÉS"), title=killed),
        _fallen,
    )


ASSAULT = Verb(
    Word("ASSAULT", "ASSAILLIR"),
    ((Param("force", FORCE),),),
    lazy("Storms the walls that the force besieges, or reaches this month. Each full month of siege makes it easier."),
    ("ASSAULT F1",),
    slot=("assault", "force"),
    when=MONTH,
)
TACTIC = Verb(
    Word("TACTIC", "TACTIQUE"),
    ((Param("force", FORCE), Param("tactic", TACTICS, title=lazy("Tactic"))),),
    lazy(
        "Sets how the force fights automatic battles, until you change it. "
        "Without one, attackers attack and defenders hold."
    ),
    ("TACTIC F2 ENVELOP",),
    slot=("tactic", "force"),
)
RESULT = Verb(
    Word("RESULT", "RÉSULTAT"),
    (
        (
            _where,
            Param("answer", Choice(_AGREE, _DISPUTE, Word("CONCEDE", "CONCÉDER"), Word("AUTO")), title=lazy("Answer")),
        ),
        _claim(lazy("Points that you lost"), lazy("Points that the enemy lost")),
    ),
    lazy(
        "Reports a battle played at the table, or answers your opponent's report. LOST is your fallen points, KILLED "
        "is theirs, and FALLEN lists the characters who fell on either side."
    ),
    ("RESULT 0405 WINNER ME MAJOR LOST 300 KILLED 700 FALLEN E1", "RESULT 0405 CONCEDE"),
    when=WINDOW,
    at_once=True,
)
AGREE = Verb(
    _AGREE, ((_where,),), lazy("Accepts the result that your opponent reported."), ("AGREE",), when=WINDOW, at_once=True
)
DISPUTE = Verb(
    _DISPUTE,
    ((_where,),),
    lazy("Contests your opponent's result, and calls in the referee."),
    ("DISPUTE",),
    when=WINDOW,
    at_once=True,
)

VERBS = (ASSAULT, TACTIC, RESULT, AGREE, DISPUTE)
RULING = replace(
    RESULT,
    forms=(
        (_where, Param("answer", Choice(Word("AUTO")), title=lazy("Answer"))),
        _claim(lazy("Points that the attacker lost"), lazy("Points that the defender lost")),
    ),
    help=lazy("Settles a battle. LOST is the attacker's fallen points, and KILLED the defender's."),
    examples=("RESULT 0405 WINNER S1 MINOR LOST 300 KILLED 450", "RESULT 0405 AUTO"),
    needs_look=False,
)
