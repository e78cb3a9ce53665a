"""What each roll that a player is shown was for."""

from rules.empires.report.wording import WORDS
from rules.kernel.events import Throw
from rules.kernel.report import NamedThrow


def named(throws: tuple[Throw, ...]) -> tuple[Throw, ...]:
    def name(throw: Throw) -> Throw:
        phrase = WORDS.rolls.get(throw.rule) or WORDS.rolls.get(throw.rule.rpartition(".")[0])
        return NamedThrow(throw.rule, throw.sides, throw.faces, phrase()) if phrase else throw

    return tuple(map(name, throws))
