"""The wording of plots' verdicts, dice and costs."""

from rules.empires.parts import Words
from rules.empires.texts import lazy

WORDS = Words(
    reasons={
        "plot-no-land": lazy("An operative has nothing to do at {hex}, where nobody lives."),
        "plot-limit": lazy("The limit on operations in one winter is {count}."),
        "plot-at-home": lazy("{hex} is your own."),
        "plot-one-assassin": lazy("Your assassin for {hex} has the same victim, and one a winter is the limit."),
        "plot-lost": lazy("Your operative set out for {hex}, and was never heard of again."),
        "agent-idle": lazy("Your agent caught nobody at {hex}."),
        "agent-caught": lazy("Your agent made an arrest at {hex}."),
        "spy-reported": lazy("Your spy sent word from {hex}."),
        "assassin-struck": lazy("Your assassin killed a leader of the largest force at {hex}."),
        "ruler-grazed": lazy("Your assassin only grazed the ruler at {hex}, but rumour of his death is spreading."),
        "ruler-wounded": lazy("Your assassin gravely wounded the ruler at {hex}: his forces will not stir in month 1."),
        "ruler-slain": lazy("Your assassin killed the ruler at {hex}, whose realm is in chaos."),
        "sabotage-done": lazy("Your saboteur struck at {hex}, and fled without seeing the damage."),
        "sabotage-razed": lazy("Your saboteur blew up {hex}, which lies in ruins."),
    },
    rolls={
        "empires.espionage.agent": lazy("Agent"),
        "empires.espionage.spy": lazy("Spy"),
        "empires.espionage.assassin-force": lazy("Assassin"),
        "empires.espionage.assassin-capital": lazy("Assassin"),
        "empires.espionage.sabotage": lazy("Sabotage"),
    },
    losses={
        "assassin": lazy("An assassin cut down {points} of its troops."),
        "palace guard": lazy("It gave up {points} of troops to the palace guard."),
        "sabotage": lazy("It lost {points} when its barracks blew up."),
    },
    ends={"regicide": lazy("It was destroyed when {place} rose against the crown.")},
    provisions={"sabotage": lazy("A saboteur spoilt all its food: {provisions}.")},
)
