"""The wording of diplomacy's verdicts and dice."""

from rules.empires.parts import Words
from rules.empires.texts import lazy

WORDS = Words(
    reasons={
        "not-another-realm": lazy("Name a realm other than your own."),
        "realm-out": lazy("{realm} is out of the game."),
        # Pacts
        "empty-pact": lazy("A tribute of nothing would bind nobody."),
        "no-offer": lazy("{pact} is not an offer that awaits your signature."),
        "own-offer": lazy("{pact} is your own offer: it is for {realm} to sign."),
        "no-tribute": lazy("You owe no tribute under a pact {pact} that is in force."),
        "no-proof": lazy("You hold no proof that pact {pact} was broken."),
        "pact-offered": lazy("Your offer has gone to {realm}. You know it as {pact}."),
        "pact-signed": lazy("The pact binds you and {realm}."),
        "tribute-withheld": lazy("You kept the crowns, and {realm} holds proof of it."),
        "proof-published": lazy("Everyone now knows that {realm} broke its word."),
        # Gifts
        "given": lazy("{realm} has received it."),
        "ransom-unpaid": lazy("{realm} did not pay your price. Crowns asked: {cost}. Crowns given: {paid}."),
        "nobody-to-feed": lazy("{realm} has no force ashore with {piece}."),
        "not-a-prisoner": lazy("{unit} is no longer your prisoner."),
        "other-master": lazy("{unit} served {realm}, and can be handed to nobody else."),
        "not-yours-to-give": lazy("{hex} is not yours to give."),
        "gift-of-capital": lazy("{hex} is your capital, which cannot be given away."),
        "gift-besieged": lazy("{hex} is under siege, so it cannot be given away."),
        "gift-occupied": lazy("{piece} must first leave {hex}, since {realm} grants you no passage."),
        # Embassies
        "not-independent": lazy("You know of no independent empire at {hex}."),
        "no-common-border": lazy("No independent empire at {hex} is known to border your lands."),
        "one-embassy": lazy("Your envoys to {hex} already go to that empire, and one embassy a winter is the limit."),
        "envoys-sent-home": lazy("Your envoys to {hex} were sent home."),
        "envoys-outbid": lazy("Another realm's envoys won the audience at {hex}."),
        "envoys-allied": lazy("{hex} is your ally for the coming year."),
        "envoys-obeyed": lazy("{hex} has submitted to you."),
    },
    rolls={"empires.diplomacy.embassy": lazy("Embassy"), "empires.diplomacy.audience": lazy("Audience")},
    moves={"passage ended": lazy("With no right of passage left, it was escorted home to {place}.")},
)
