"""The order language."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from rules.kernel.verbs import Choice, Order, Param, Thing, Verb, Word
from rules.warmachine.texts import lazy

if TYPE_CHECKING:  # the scenario, on which the state stands, needs these words
    from rules.warmachine.game.state import Policies

ARMY = Thing("army", r"A\d{1,3}", lazy("army"), lazy("You have no army {id} on the map."), is_own=True)
HEX = Thing("hex", r"\d{4}", lazy("hex"), lazy("There is no hex {id} on this map."))

ON, OFF = Word("ON", "OUI", "YES"), Word("OFF", "NON", "NO")
TACTIC_WORDS = Choice(
    Word("ATTACK", "ATTAQUE", "ATTAQUER"),
    Word("OVERRUN", "CHARGE", "CHARGER", "ATTAQUE PLUS", "ATTACK PLUS"),  # the variant calls it "Attaque +"
    Word("ENVELOP", "ENVELOPPE", "ENVELOPE", "ENVELOPPER", "ENVELOPPEMENT"),
    Word("TRAP", "PIÈGE", "PIÉGER", "AMBUSH", "EMBUSCADE"),
    Word("HOLD", "RÉSISTANCE", "RÉSISTER", "TENIR", "DEFEND", "DEFENCE", "DÉFENSE", "DÉFENDRE"),
    Word("WITHDRAW", "REPLI", "REPLIER", "RETREAT", "RETRAITE"),
    noun=lazy("tactic"),
)
FORAGE_WORDS = Choice(OFF, Word("LIGHT", "LÉGER", "LÉGÈRE"), Word("HEAVY", "INTENSE", "LOURD"))

KEYWORDS = (*TACTIC_WORDS.by_key, *FORAGE_WORDS.by_key, *ON.keys)

_armies = Param("army", ARMY, each=True)

MOVE = Verb(
    Word("MOVE", "DÉPLACER", "DÉPLACE", "MARCH", "MARCHER"),
    ((_armies, Param("route", HEX, many=True, title=lazy("Route"))),),
    lazy(
        "Marches by the quickest way through the hexes or towns that you name, and stops at the first enemy. "
        "The order lasts one week: give it again to go on."
    ),
    ("MOVE A1 0407", "MOVE A2 0305 0608"),
    slot=("move", "army"),
    routine=True,
)
TACTIC = Verb(
    Word("TACTIC", "TACTIQUE", "TACTICS"),
    ((_armies, Param("value", TACTIC_WORDS, title=lazy("Tactic"))),),
    lazy("Sets how the army fights until you change it. The enemy only learns it in battle. It starts as ATTACK."),
    ("TACTIC A1 ENVELOP",),
    slot=("tactic", "army"),
    routine=True,
)
FORAGE = Verb(
    Word("FORAGE", "FOURRAGE", "FOURRAGER"),
    ((_armies, Param("value", FORAGE_WORDS, title=lazy("Foraging"))),),
    lazy(
        "Lives off the land until you change it. LIGHT feeds the army 2 days in 6, at two thirds of its speed; "
        "HEAVY feeds it 4 days in 6, at one third."
    ),
    ("FORAGE A1 LIGHT",),
    slot=("forage", "army"),
)
INSIDE = Verb(
    Word("INSIDE", "ABRI"),
    ((_armies, Param("value", Choice(ON, OFF), title=lazy("Stay behind walls"))),),
    lazy(
        "With ON, as at the start, an army in a walled town of yours stands a siege. "
        "With OFF it fights outside, and sallies if it is besieged."
    ),
    ("INSIDE A1 OFF",),
    slot=("inside", "army"),
)
MERCY = Verb(
    Word("MERCY", "GRÂCE"),
    ((_armies, Param("value", Choice(OFF, ON), title=lazy("Show mercy"))),),
    lazy("With ON, an enemy that the army beats loses half as many heads, but fights you at -20 for a year."),
    ("MERCY A1 ON",),
    slot=("mercy", "army"),
)
RENEW = Verb(
    Word("RENEW", "RELANCE", "RELANCER"),
    ((_armies, Param("value", Choice(OFF, ON), title=lazy("Fight a second round"))),),
    lazy("With ON, the army presses a narrow win into a second round, and accepts one after a narrow defeat."),
    ("RENEW A1 ON",),
    slot=("renew", "army"),
)
ASSAULT = Verb(
    Word("ASSAULT", "ASSAUT"),
    ((_armies,),),
    lazy("Storms the walls of the town that the army besieges on day 7. The order lasts one week."),
    ("ASSAULT A1",),
    slot=("assault", "army"),
)

POLICY_VERBS = (TACTIC, FORAGE, INSIDE, MERCY, RENEW)
VERBS = (MOVE, *POLICY_VERBS, ASSAULT)


def with_policy(policies: "Policies", order: Order) -> "Policies":
    """As one of the POLICY_VERBS leaves them."""
    value = order["value"].lower() if order.declaration in (TACTIC, FORAGE) else order["value"] == "ON"
    return replace(policies, **{order.verb.lower(): value})
