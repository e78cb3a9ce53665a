"""The wording of the sea's verdicts, dice and losses."""

from rules.empires.parts import Words
from rules.empires.texts import lazy

WORDS = Words(
    reasons={
        "not-navigable": lazy("{hex} is neither sea nor a friendly port."),
        "no-sea-way": lazy("No way by sea leads to {hex}."),
        "port-closed": lazy("The port of {hex} is closed to your ships."),
        "no-conditions-at-sea": lazy("A fleet has no scouts, so it takes neither UNDER nor ELSE."),
        "engaged": lazy("A hostile fleet held it at {hex}."),
        "met-a-fleet": lazy("It met a hostile fleet at {hex}, and stopped to fight."),
        "embarked": lazy("It went aboard {fleet}."),
        "aboard-already": lazy("It is already aboard {fleet}."),
        "no-longer-aboard": lazy("It had no troops left to land."),
        "cut-off-from-ships": lazy("A besieged force cannot reach the ships."),
        "fleet-too-far": lazy("{fleet} lies at {hex}, which is not beside {start}."),
        "no-berths": lazy("{fleet} has room for {room} points, and the force has {points}."),
        "fleet-engaged": lazy("{fleet} had to fight, so nobody could board it or leave it."),
        "shore-too-far": lazy("It stays aboard until {fleet} ends a month beside {hex}."),
    },
    rolls={"empires.fleet.move": lazy("Storm"), "empires.fleet.transport": lazy("Getting under way")},
    losses={"drowned": lazy("The ships that were left could not hold it all: {points} drowned.")},
    moves={"disembarked": lazy("It went ashore at {place}.")},
    ends={"drowned": lazy("It went down with its ships at {place}.")},
)
