from rules.empires.parts import Words
from rules.empires.texts import lazy

WORDS = Words(
    reasons={
        "attacked": lazy("It entered {hex} to give battle."),
        "joined-siege": lazy("It joined the siege of {hex}."),
        "will-not-attack": lazy(
            "{hex} is defended. A standing route does not attack: give the order again if you mean to."
        ),
        "pinned": lazy("The enemy was upon it before it could leave."),
        "besieged": lazy("It is under siege, and can neither scout nor march."),
        "assaulted": lazy("It went to the assault."),
        "field-battle": lazy("There was a battle to fight in the open first."),
        "no-siege": lazy("{piece} was not laying siege."),
        "no-battle": lazy("You have no battle to report."),
        "no-battle-there": lazy("You have no battle to report at {hex}."),
        "which-battle": lazy("Say which battle, by its hex after the first word: {hexes}."),
        "battle-settled": lazy("The battle at {hex} is already settled. Only the referee can change that."),
        "referee-decides": lazy("The referee enters the result of the battle at {hex}."),
        "game-decides": lazy(
            "The battle at {hex} is being played as a game, which sends its own result. Play it out, or concede it."
        ),
        "bot-plays-on": lazy("A bot never agrees to the dice. Play the battle at {hex} out, or concede it."),
        "no-claim": lazy("Your opponent has not reported the battle at {hex} yet."),
        "winner-or-draw": lazy("Give either DRAW, or the WINNER with MINOR, MAJOR or MASSACRE."),
        "not-in-battle": lazy("{realm} did not fight at {hex}."),
        "fallen-missing": lazy("Give both LOST and KILLED, in points, even if they are 0."),
        "too-many-fallen": lazy(
            "{realm} cannot have {count} points fallen: it brought {most} points of troops, characters aside."
        ),
        "hero-elsewhere": lazy("{piece} did not fight at {hex}."),
    },
    rolls={
        "empires.battle.pursuit": lazy("Pursuit"),
        "empires.battle.casualties": lazy("Wounded"),
        "empires.battle.characters": lazy("Fate"),
        "empires.battle.execution": lazy("Execution"),
        "empires.siege.famine": lazy("Famine"),
    },
    losses={
        "battle": lazy("The battle cost it {points}."),
        "pursuit": lazy("The pursuit cost it {points}."),
        "abandoned": lazy("It left {points} of war machines to the enemy."),
        "mercenaries fled": lazy("Its mercenaries, worth {points}, fled for good."),
    },
    moves={
        "attack": lazy("It marched on {place} to attack."),
        "retreat": lazy("It fell back to {place}."),
        "walls": lazy("It would not lay siege against such numbers, and went back to {place}."),
        "surrender": lazy("It marched out under terms, to {place}."),
    },
    ends={
        "cornered": lazy("With no way out of {place}, it was destroyed."),
        "stormed": lazy("It was taken prisoner when {place} fell."),
        "betrayed": lazy("It was massacred by the starving people of {place}."),
    },
    provisions={
        "abandoned": lazy("It abandoned {provisions}."),
        "spoils": lazy("It took {provisions} from the enemy."),
    },
)
