"""A battle that one game offers and another plays. These are all that the two rulesets know of each other."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, Protocol

import msgspec

from rules.kernel.seats import SeatId

Feature = Literal["forest", "hills", "mountain", "marsh", "river", "coast", "town"]
Arm = Literal["foot", "missile", "mounted", "heavy", "engines", "flying"]
Scale = Literal["draw", "minor", "major", "massacre"]
ATTACKER, DEFENDER = 0, 1


class Contingent(msgspec.Struct, frozen=True, kw_only=True):
    seat: SeatId  # who commands it, in the game that offers the battle
    worth: int  # in points, of which a common foot soldier is 5
    arms: Mapping[Arm, int] = {}  # per cent of its worth; with none, all foot
    command: int = 1  # how able its leader is, from 0 for none to 5


class Engagement(msgspec.Struct, frozen=True, kw_only=True):
    """Both commanders may learn all of it, so it holds no more than they would see across a table."""

    id: str  # letters, digits and hyphens; no other engagement of the step has it
    host: str  # the ruleset that is to play it
    sides: tuple[Contingent, Contingent]  # the attacker takes the first seat there, and the defender the second
    place: str = ""  # a name for it, the same in every language
    ground: tuple[Feature, ...] = ()  # with none, open country
    is_fortified: bool = False  # the defender stands behind walls


class Result(msgspec.Struct, frozen=True, kw_only=True):
    winner: int | None  # ATTACKER or DEFENDER
    scale: Scale
    losses: tuple[int, int]  # per cent of each side's worth
    is_conceded: bool = False  # the service sets it: the loser resigned, and `losses` are only those so far

    def __post_init__(self) -> None:
        if (self.winner is None) != (self.scale == "draw"):
            raise ValueError("a draw, and only a draw, has no winner")
        if self.winner not in (None, ATTACKER, DEFENDER) or not all(0 <= lost <= 100 for lost in self.losses):
            raise ValueError("a winner is one of the two sides, and losses are from 0 to 100 per cent")


# By how many per cent more of its army the winner has kept, at least.
_MARGINS: Mapping[Scale, int] = {"massacre": 75, "major": 40}
# Of the worth that a side lost in the game, so many per cent fall; a beaten side loses no less than the second figure.
_FALLEN: Mapping[Scale, tuple[int, int]] = {"minor": (45, 10), "major": (60, 30), "massacre": (85, 70)}
_FALLEN_UNBEATEN = 30


def fought_out(winner: int | None, lost: Sequence[int], *, is_given_up: bool = False) -> Result:
    """For a game that is fought almost to the last man, long after an army would break. `lost` is in per cent."""
    fallen = [each * _FALLEN_UNBEATEN // 100 for each in lost]
    if winner is None:
        return Result(winner=None, scale="draw", losses=(fallen[ATTACKER], fallen[DEFENDER]))
    loser = 1 - winner
    scale: Scale = next((name for name, least in _MARGINS.items() if lost[loser] - lost[winner] >= least), "minor")
    if scale == "minor" and is_given_up:  # that must not be a cheap way out of a battle
        scale = "major"
    share, least = _FALLEN[scale]
    fallen[loser] = max(least, lost[loser] * share // 100)
    return Result(winner=winner, scale=scale, losses=(fallen[ATTACKER], fallen[DEFENDER]))


class Battlefield(Protocol):
    """What a ruleset provides to host engagements."""

    def scenario(self, engagement: Engagement) -> Any:
        """A short game for two seats, with armies in the ratio of their worth. Its `length` shares out the time."""

    def result(self, state: Any) -> Result:
        """Of such a game, once it is over, however it ended."""
