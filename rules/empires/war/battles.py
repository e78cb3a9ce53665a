"""One battle, from its result to who holds the field."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.empires.armies import regroup
from rules.empires.events.base import about
from rules.empires.events.knowledge import StrengthLearnt
from rules.empires.lands import INDEPENDENT, Intel
from rules.empires.sight import glimpse, reveal
from rules.empires.state import State
from rules.empires.war import resolver, sieges
from rules.empires.war.aftermath import Aftermath
from rules.empires.war.events import BattleDeclined, BattleFought, BattleProclaimed, LaurelsWon, MercyShown, Showing
from rules.empires.war.parties import Side
from rules.empires.war.prisoners import conquer
from rules.empires.war.resolver import Fatigue
from rules.empires.war.retreat import fall_back
from rules.empires.war.state import Battle, Outcome
from rules.kernel.dice import Dice
from rules.kernel.engagements import ATTACKER, DEFENDER
from rules.kernel.events import EVERYONE, Event

WINTER_DEADLINES = 3


def fight(state: State, battle: Battle, dice: Dice, fatigue: Fatigue) -> Iterator[Event]:
    sides = Side(state, battle.sides[0], battle.hex), Side(state, battle.sides[1], battle.hex)
    if not all(side.forces or side.is_levy for side in sides):
        return
    present = (*sides[0].realms, *sides[1].realms)
    if outcome := battle.outcome:
        outcome = _with_mercy(outcome, sides)
        if outcome.risks:
            outcome = replace(outcome, heroes=resolver.who_falls(sides, outcome.risks, dice))
        showings = _showing(sides[0], outcome.fallen[0]), _showing(sides[1], outcome.fallen[1])
    else:
        lines = resolver.line_up(battle, *sides, fatigue)
        if not lines.is_fought:
            leaver = ATTACKER if lines.a.tactic == "withdraw" else DEFENDER
            yield BattleDeclined(audience=present, hex=battle.hex, by=sides[leaver].owner)
            yield from _leave(battle, sides[leaver], leaver, dice, routed=False)
            return
        resolved = resolver.resolve(lines, sides, dice, fatigue)
        outcome, showings = resolved.outcome, resolved.showings

    yield from show_rosters(state, battle)
    hex, kind, winner, scale = battle.hex, battle.kind, outcome.winner, outcome.scale
    host = battle.host if outcome.risks else ""
    yield BattleFought(audience=present, hex=hex, kind=kind, sides=showings, winner=winner, scale=scale, host=host)
    yield BattleProclaimed(
        audience=EVERYONE,
        hex=hex,
        kind=kind,
        attacker=sides[0].owner,
        defender=sides[1].owner,
        winner=winner,
        scale=scale,
    )
    aftermath = Aftermath(battle, sides, outcome, dice, is_merciful=_is_merciful(outcome, sides))
    yield from _honours(state, sides, outcome, aftermath.is_merciful)
    yield from aftermath.count_the_cost()

    if kind == "assault" and winner == ATTACKER:
        yield from sieges.storm(state, hex, dice)
    for force in (*sides[0].forces, *sides[1].forces):
        if state.stands(force):
            yield from regroup(state, force)
    if winner == ATTACKER and sides[DEFENDER].is_levy and kind == "field":
        yield from conquer(state, hex, sides[ATTACKER].owner, dice)
    else:
        loser = DEFENDER if winner == ATTACKER else ATTACKER
        yield from _leave(battle, sides[loser], loser, dice, aftermath.is_rout)
    for realm in present:
        yield glimpse(state, realm, [hex])


def show_rosters(state: State, battle: Battle) -> Iterator[Event]:
    sides = [Side(state, party, battle.hex) for party in battle.sides]
    for side, foe in zip(sides, reversed(sides), strict=True):
        for realm in side.realms or filter(None, [side.party.speaker]):
            yield from reveal(state, realm, foe.forces, "battle")
            if foe.is_levy:
                intel = Intel(turn=state.now.turn, owner=INDEPENDENT, hex=battle.hex, points=(foe.party.points,))
                yield StrengthLearnt(audience=(realm,), realm=realm, intel=intel, source="battle")


def _showing(side: Side, fallen: int) -> Showing:
    return Showing(owner=side.owner, allies=side.party.allies, points=side.party.points, fallen=fallen)


def _is_merciful(outcome: Outcome, sides: tuple[Side, Side]) -> bool:
    if outcome.winner is None:
        return False
    winner, loser = sides[outcome.winner], sides[1 - outcome.winner]
    return winner.agrees("MERCY", winner.party.points, loser.party.points)


def _with_mercy(reported: Outcome, sides: tuple[Side, Side]) -> Outcome:
    if not _is_merciful(reported, sides):
        return reported

    def halved(attacker: int, defender: int) -> tuple[int, int]:
        return (attacker, defender // 2) if reported.winner == ATTACKER else (attacker // 2, defender)

    return replace(reported, fallen=halved(*reported.fallen), risks=reported.risks and halved(*reported.risks))


def _honours(state: State, sides: tuple[Side, Side], outcome: Outcome, is_merciful: bool) -> Iterator[Event]:
    if outcome.winner is None:
        return
    winner, loser = sides[outcome.winner], sides[1 - outcome.winner]
    if is_merciful and not loser.is_levy:
        until = state.now.deadline + state.scenario.months + WINTER_DEADLINES
        yield MercyShown(audience=(winner.owner, loser.owner), by=winner.owner, to=loser.owner, until=until)
    for force in winner.forces if outcome.scale != "minor" else ():
        general = force.general
        if general and general.level < 4 and general.id not in state.realms[force.realm].promotions:
            yield LaurelsWon(**about(force), unit=general)


def _leave(battle: Battle, side: Side, place: int, dice: Dice, routed: bool) -> Iterator[Event]:
    """A garrison goes back inside, and a failed assault back to its lines. Besiegers go back the way they came."""
    if battle.kind == "assault":
        return
    goes_back = place == ATTACKER or battle.hex in side.state.sieges
    for force in side.forces:
        if side.state.stands(force) and force.hex == battle.hex and not force.inside:
            own = dice.about(force.realm, force.id)
            yield from fall_back(side.state, force, own, goes_back=goes_back, routed=routed, host=side.owner)
