"""Agents, who catch other realms' operatives, and spies, who count their troops."""

from collections.abc import Iterator, Sequence

from rules.empires.diplomacy.breach import break_peace
from rules.empires.espionage.events import PlotFoiled, SpyReported, SpySent, WatchSet
from rules.empires.espionage.operations import Operation
from rules.empires.espionage.state import Watch
from rules.empires.espionage.tables import AGENT, SPY
from rules.empires.events.knowledge import StrengthLearnt
from rules.empires.lands import INDEPENDENT, Intel
from rules.empires.sight import glimpse, reveal
from rules.empires.state import State
from rules.kernel.dice import D6
from rules.kernel.events import Event

ARREST = 4  # on 1D6, when the agent only may catch one


def guard(state: State, agent: Operation, placed: list[Operation]) -> Iterator[Event]:
    dice = agent.dice
    result = dice.consult(AGENT)
    suspects = [other for other in placed if other.hex == agent.hex and other.sender != agent.sender]
    caught = []
    if result in ("catches all", "catches all, and sends a spy"):
        caught = suspects
    elif result == "catches one" or (result == "may catch one" and dice.roll(D6, AGENT.rule) >= ARREST):
        caught = [dice.draw(suspects, AGENT.rule)] if suspects else []
    for other in caught:
        placed.remove(other)
        yield PlotFoiled(audience=(agent.sender,), hex=other.hex, kind=other.kind, sender=other.sender)
        yield from other.lost()
        if agent.sender in other.victims(state):
            yield from break_peace(state, other.sender, agent.sender, "plot", other.hex)
    if result == "catches all, and sends a spy":
        yield from _follow_up(state, agent, caught, placed)
    yield from agent.done("agent-caught" if caught else "agent-idle", AGENT.rule, dice.shown())


def _follow_up(state: State, agent: Operation, caught: Sequence[Operation], placed: list[Operation]) -> Iterator[Event]:
    capitals = filter(None, dict.fromkeys(state.banners[other.sender].capital for other in caught))
    spies = (Operation(agent.sender, hex, "SPY", agent.dice.about(agent.sender, hex)) for hex in capitals)
    if loyal := [operation for operation in spies if not operation.is_treacherous(state)]:
        placed.append(agent.dice.draw(loyal, AGENT.rule))
        yield SpySent(audience=(agent.sender,), hex=placed[-1].hex)


def spy(state: State, operation: Operation, placed: list[Operation]) -> Iterator[Event]:
    sender, hex, dice = operation.sender, operation.hex, operation.dice
    result = dice.consult(SPY)
    if result == "vanishes":
        yield from operation.lost()
        return
    forces, in_detail = operation.forces(state), result != "total and first move"
    learnt = [*reveal(state, sender, forces, "spy", roster=in_detail), *_garrison(state, operation)]
    yield glimpse(state, sender, [hex])
    yield from learnt
    intel = tuple(event.intel for event in learnt if isinstance(event, StrengthLearnt))
    yield SpyReported(audience=(sender,), hex=hex, intel=intel)
    if forces and not in_detail:
        yield WatchSet(watch=Watch(sender=sender, hex=hex, realm=forces[0].realm, force=forces[0].id))
    if result == "rosters and plots":
        aimed = [other for other in placed if sender in other.victims(state)]
        for _plot in range(min(dice.roll(D6, SPY.rule), len(aimed))):
            other = dice.draw(aimed, SPY.rule)
            aimed.remove(other)
            placed.remove(other)
            yield PlotFoiled(audience=(sender,), hex=other.hex, kind=other.kind)
            yield from other.lost()
    yield from operation.done("spy-reported", SPY.rule, dice.shown())


def _garrison(state: State, operation: Operation) -> Iterator[Event]:
    """An independent's, if it has mustered."""
    land = state.lands[operation.hex]
    if land.owner == INDEPENDENT and land.garrison:
        intel = Intel(turn=state.now.turn, owner=INDEPENDENT, hex=operation.hex, points=(land.garrison,))
        yield StrengthLearnt(audience=(operation.sender,), realm=operation.sender, intel=intel, source="spy")
