"""What each roll that a player is shown was for."""

from rules.empires.texts import lazy
from rules.kernel.events import Throw
from rules.kernel.report import NamedThrow

# By rule id, or by its first parts.
_NAMES = {
    "empires.setup.realm-table": lazy("Settlement"),
    "empires.setup.ships": lazy("Ships"),
    "empires.setup.provisions": lazy("Provisions"),
    "empires.subsistence.shortage": lazy("Shortage"),
    "empires.scouting.plains": lazy("Scouting"),
    "empires.scouting.mountain": lazy("Scouting"),
    "empires.scouting.river": lazy("Scouting"),
    "empires.scouting.skirmish": lazy("Skirmish"),
    "empires.scouting.events": lazy("Event"),
    "empires.scouting.astray": lazy("Direction"),
    "empires.scouting": lazy("Effect"),
    "empires.move.terrain": lazy("Finding a way"),
    "empires.move.perilous": lazy("Peril"),
    "empires.event.dragon-damage": lazy("Dragon fire"),
}


def named(throws: tuple[Throw, ...]) -> tuple[Throw, ...]:
    def name(throw: Throw) -> Throw:
        phrase = _NAMES.get(throw.rule) or _NAMES.get(throw.rule.rpartition(".")[0])
        return NamedThrow(throw.rule, throw.sides, throw.faces, phrase()) if phrase else throw

    return tuple(map(name, throws))
