"""The wording of the set-up's verdicts."""

from rules.empires.parts import Words
from rules.empires.texts import lazy

WORDS = Words(
    reasons={
        # Capitals
        "site-granted": lazy("Your capital is {hex}."),
        "sites-taken": lazy("Each of these sites would have crowded another realm, so you were given {hex} by lot."),
        "site-fixed": lazy("The scenario has already placed your capital, at {hex}."),
        "site-no-city": lazy("{hex} is not a city, and in this campaign a capital must be one."),
        # The army
        "muster-new-only": lazy("At set-up you raise your own new units only: no hired troops, allies or items."),
        "muster-free-lists": lazy("Lists are free here: recruit characters only, and the rest is a budget of troops."),
        "muster-not-character": lazy("Only a character has a level or is a wizard."),
        "muster-one-model": lazy("A character is one model: give its points only."),
        "muster-models": lazy("Give the unit's points, then its number of models, each worth 1 point or more."),
        "muster-price": lazy("Say how many points the whole unit costs."),
        "muster-level": lazy("One character may start at level 3, and all others start at level 1."),
        "muster-multiple": lazy("Points come in multiples of {count} here."),
        "muster-points": lazy("Points needed: {cost}. Points left: {left}."),
        "muster-units": lazy("An army starts with at most {count} listed units."),
        "muster-split": lazy("The army could no longer be split into forces of {least} to {most} points with troops."),
        # Deployment
        "post-not-yours": lazy("{hex} is not in your realm."),
        "post-no-port": lazy("{hex} is not one of your ports."),
        "post-no-force": lazy("You have no {piece} once your transfers are made."),
        "post-later": lazy("A new force forms in the capital. Leave out the hex, and place it with DEPLOY."),
        "post-no-reserve": lazy("There is no reserve at set-up: every unit starts in a force."),
        "lords-force": lazy("{piece} is your lord's force, which must start with {points} points."),
        "faction-fixed": lazy("Your faction cannot change in this campaign: the independents know who you are."),
    },
    moves={"posted": lazy("It took up its post at {place}.")},
)
