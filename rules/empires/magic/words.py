"""The wording of spells."""

from rules.empires.parts import Words
from rules.empires.texts import lazy

NAMES = {
    "blight": lazy("Blight"),
    "deluge": lazy("Deluge"),
    "howling": lazy("Howling"),
    "forge": lazy("Forge"),
    "blood": lazy("Flood of blood"),
    "bounty": lazy("Bounty"),
    "prosperity": lazy("Prosperity"),
    "madness": lazy("Madness"),
    "heroes": lazy("Call of heroes"),
    "siegebreaker": lazy("Siegebreaker"),
    "mists": lazy("Mists"),
    "tornado": lazy("Tornado"),
    "fair-skies": lazy("Fair skies"),
    "far-sight": lazy("Far sight"),
    "mire": lazy("Mire"),
    "valour": lazy("Valour"),
}
POWERS = {
    "blight": lazy("On any hex of a rival: that realm loses 1D6 crowns of revenue."),
    "deluge": lazy("On a river: razes a village on 4+, a fortress on 5+, a city on 6."),
    "howling": lazy("Forces lose 1D6 × 10 points and a village is razed on 5+. The storm then wanders 1D6 hexes."),
    "forge": lazy("Your wizard gains an item of 1D6 × 25 points."),
    "blood": lazy("Forces lose 1D6 × 20 points, the hex pays nothing, and a village is razed on 6."),
    "bounty": lazy("You gain 1D6 crowns of revenue."),
    "prosperity": lazy("On ruins: they recover and become yours, with all the ruins next to them."),
    "madness": lazy("On an enemy hex, but no capital: razes it and destroys every force there."),
    "heroes": lazy("You may recruit 1D6 × 200 points of characters for nothing."),
    "siegebreaker": lazy("Destroys your enemy's side of a siege, or razes an empty fortress."),
    "mists": lazy("Lifts another realm's siege, or carries your largest force in the hex to your capital."),
    "tornado": lazy("Razes a village, a fortress on 3+ or a city on 4+, and destroys every force left without walls."),
    "fair-skies": lazy("This year you ignore bad weather and storms, and add 1 when looking for a way."),
    "far-sight": lazy("Shows the settlements and armies in a hex and its six neighbours."),
    "mire": lazy("No force enters or leaves the hex in months 1 and 2."),
    "valour": lazy("Your forces now in the hex fight at +10 all year."),
}

WORDS = Words(
    reasons={
        "no-wizard": lazy("You have no wizard of level 3 or more in your capital."),
        "autumn-spell": lazy("That spell is cast in early winter only."),
        "spring-spell": lazy("That spell is cast in late winter only."),
        "needs-no-aim": lazy("That spell takes no order: it is cast by itself if the dice give it."),
        "needs-aim": lazy("Add the hex to aim it at."),
        "spell-needs-land": lazy("That spell must be aimed at dry land, which {hex} is not."),
        "spell-needs-river": lazy("That spell must be aimed at a river, and {hex} has none."),
        "spell-spares-capitals": lazy("{hex} is a capital, which that spell cannot harm."),
        "spell-needs-rival": lazy("As far as you know, {hex} belongs to no rival realm."),
        "spell-needs-enemy": lazy("As far as you know, {hex} belongs to no enemy."),
        "spell-needs-ruins": lazy("As far as you know, {hex} is not in ruins."),
        "spell-needs-siege": lazy("As far as you know, {hex} is neither besieged nor an empty fortress."),
        "spell-needs-camp": lazy("You know of no rival's siege at {hex}, and have no force there to bring home."),
        "spell-needs-force": lazy("You have no force at {hex}."),
        "other-spell": lazy("This was not the spell cast."),
        "spell-failed": lazy("It needed {needs} or more on 2D6."),
        "spell-worked": lazy("It needed {needs} or more on 2D6, and it worked."),
    },
    rolls={"empires.magic.casting": lazy("Spell"), "empires.autumn": lazy("Effect")},
    losses={
        "howling": lazy("A howling storm cost it {points}."),
        "blood": lazy("A flood of blood cost it {points}."),
    },
    moves={"mists": lazy("Mists closed round it, and cleared at {place}.")},
    ends={
        "madness": lazy("Its troops went mad and slew one another at {place}."),
        "siegebreaker": lazy("Sorcery destroyed it at the siege of {place}."),
        "tornado": lazy("A tornado swept it away at {place}."),
    },
)
