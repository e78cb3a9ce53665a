"""Every reason that a verdict can give, with its outcome, its rule and the names of its facts."""

from typing import NamedTuple

from rules.kernel.events import Outcome, Verdict
from rules.kernel.seats import SeatId
from rules.kernel.verbs import Order


class Reason(NamedTuple):
    outcome: Outcome
    rule: str
    facts: tuple[str, ...] = ()


REASONS = {
    # Any order
    "no_army": Reason("failed", "warmachine.game.turn"),  # it is no longer on the map
    "replaced": Reason("skipped", "warmachine.game.turn"),  # by a later order of its verb for that army
    "war_over": Reason("skipped", "warmachine.game.victory"),  # before the order was through
    # TACTIC, FORAGE, INSIDE, MERCY, RENEW
    "policy_set": Reason("done", "warmachine.game.turn"),
    # MOVE
    "arrived": Reason("done", "warmachine.game.march", ("hex", "day")),
    "under_way": Reason("done", "warmachine.game.march", ("hex", "goal", "left")),  # hexes left at the week's end
    "already_there": Reason("skipped", "warmachine.game.march", ("hex",)),
    "no_route": Reason("failed", "warmachine.game.march"),
    "met_enemy": Reason("failed", "warmachine.game.contact", ("hex", "day")),  # short of its goal
    "exhausted": Reason("failed", "warmachine.game.contact", ("hex",)),  # ASSAULT too
    "besieged": Reason("failed", "warmachine.game.siege", ("hex",)),
    # ASSAULT
    "assaulted": Reason("done", "warmachine.siege.assault", ("hex",)),
    "no_siege": Reason("failed", "warmachine.game.siege", ("hex",)),  # it besieged nothing there on day 7
}


def verdict(seat: SeatId, order: Order, code: str, **facts: str | int) -> Verdict:
    reason = REASONS[code]
    facts = {name: facts[name] for name in reason.facts}
    return Verdict(
        audience=(seat,), order=order.line, outcome=reason.outcome, reason=code, rule=reason.rule, facts=facts
    )
