"""What moved a force or a fleet."""

import re
from collections.abc import Sequence

from rules.empires.events.armies import FleetMoved, ForceMoved, ForceRaised, ForceRemoved, ShipsChanged
from rules.empires.magic.events import SpellCast
from rules.empires.sea.events import Embarked, SeaBattleFought
from rules.empires.war.events import BattleDeclined, BattleFought, SiegeEnded
from rules.empires.winter.events import RetreatRolled
from rules.kernel.events import Event, Verdict

Move = ForceRaised | ForceMoved | ForceRemoved | Embarked | FleetMoved | ShipsChanged

_ORDERED = {"march", "attack", "home", "sail", "disembarked", "order", "posted", "spring", "quarters"}
_FOUGHT = {"retreat", "repulsed", "cornered", "stormed", "surrender", "beaten", "battle"}


def mover(event: Move) -> str:
    return event.fleet if isinstance(event, FleetMoved | ShipsChanged) else event.force


def pieces_named(verdict: Verdict) -> list[str]:
    unquoted = " ".join([re.sub('"[^"]*"', "", verdict.order), *map(str, verdict.facts.values())])
    return list(dict.fromkeys(re.findall(r"\b[FV]\d+\b", unquoted)))


def cause_of(move: Move, events: Sequence[Event], at: int, start: str) -> int | None:
    """`start` is the hex where the piece stood before."""
    why, earlier = getattr(move, "cause", "order"), range(at - 1, -1, -1)
    if why in _FOUGHT:
        fights = BattleFought, BattleDeclined, SeaBattleFought, SiegeEnded
        return next((n for n in earlier if isinstance(fight := events[n], fights) and fight.hex == start), None)
    if why == "mists":
        return next((n for n in earlier if isinstance(events[n], SpellCast)), None)
    if why not in _ORDERED:
        return None
    if (ordered := _verdict_on(move, events, at)) is not None:
        return ordered
    rolled = (n for n in earlier if isinstance(roll := events[n], RetreatRolled) and _is_of(roll, move))
    return next(rolled, None)


def _is_of(roll: RetreatRolled, move: Move) -> bool:
    return (roll.realm, roll.force) == (move.realm, mover(move))


def _verdict_on(move: Move, events: Sequence[Event], at: int) -> int | None:
    """A verdict follows what its order did, except that every DEPLOY may be judged before anything moves."""
    is_deployed = getattr(move, "cause", "") in ("posted", "spring", "quarters")
    verbs = ("DEPLOY",) if is_deployed else ("MOVE", "EMBARK", "TRANSFER")
    for n in range(len(events) - 1, -1, -1) if is_deployed else range(at + 1, len(events)):
        verdict = events[n]
        if isinstance(verdict, Verdict) and move.realm in verdict.audience:
            if isinstance(move, ForceRaised):  # its order could not yet name it
                return n if verdict.order.startswith("TRANSFER") and verdict.outcome == "done" else None
            if verdict.order.startswith(verbs) and verdict.outcome == "done" and mover(move) in pieces_named(verdict):
                return n
    return None
