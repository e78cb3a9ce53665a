"""What keeps a force where it is, whether it meant to march or to embark."""

from rules.boards.hexes import Hex
from rules.empires.month.orders import Marching
from rules.empires.state import State
from rules.kernel.dice import D6

CONTACT = "empires.move.contact"
MIRED_MONTHS = 2


class Blocked(Exception):
    """No step this month. The route stands, and is tried again."""

    def __init__(self, reason: str, rule: str, **facts: str | int) -> None:
        self.reason, self.rule, self.facts = reason, rule, facts


def set_out(state: State, march: Marching) -> None:
    force = march.force
    if force.inside:
        raise Blocked("besieged", "empires.siege.blockade")
    if march.is_pinned:
        raise Blocked("pinned", CONTACT)
    if march.stopped_by:
        raise Blocked(march.stopped_by, f"empires.scouting.{march.stopped_by}")
    keep_out_of_the_mire(state, force.hex)
    needs = force.holds.get(state.now.month, 0)
    if needs > 6 or (needs and march.dice.roll(D6, "empires.espionage.assassin-capital") < needs):
        raise Blocked("held", "empires.espionage.orders")


def keep_out_of_the_mire(state: State, hex: Hex) -> None:
    if state.now.month <= MIRED_MONTHS and hex in state.lands and state.lands[hex].mired:
        raise Blocked("mired", "empires.spring.mire", hex=hex)
