"""The wording of early winter."""

from rules.empires.parts import Words
from rules.empires.texts import lazy

WORDS = Words(
    reasons={
        "campaign-over": lazy("The campaign was won before this could be done."),
        "quartered": lazy("It winters at {hex}."),
        "no-quarters": lazy("{hex} is not a settlement of yours, so it can house nobody."),
        "quarters-full": lazy("Earlier lines already fill {hex}, which houses only {count}."),
        "quarters-besieged": lazy("No force can enter or leave {hex} while its siege lasts."),
        "no-winter-port": lazy("{hex} is not a port of yours: a city or capital by the sea."),
        "port-out-of-reach": lazy("The fleet cannot put in at {hex}."),
    },
    rolls={
        "empires.winter.retreat": lazy("Retreat"),
        "empires.winter.events": lazy("Winter event"),
        "empires.winter.supply": lazy("Cost of the siege"),
        "empires.event": lazy("Effect"),
    },
    losses={
        "winter retreat": lazy("Harried on the way, it lost {points}."),
        "rebellion": lazy("A rebellion cost it {points}."),
        "plague": lazy("Plague cost it {points}."),
    },
    moves={
        "quarters": lazy("It took up winter quarters at {place}."),
        "winter landing": lazy("It came ashore at {place}."),
    },
    ends={
        "cold": lazy("With no quarters to go to, it perished of cold at {place}."),
        "no quarters": lazy("For want of a roof of its own, it is now part of {force}."),
        "winter retreat": lazy("It was cut to pieces at {place}, on its way home."),
        "realm fell": lazy("With no realm left to serve, it scattered."),
    },
    crowns={
        "treason": lazy("The traitor made off with {crowns}."),
        "traitor": lazy("The traitor also brought you {crowns}."),
    },
)
