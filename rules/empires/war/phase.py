"""The month's battles and sieges: joined after movement, then fought, at once or when the window closes."""

from collections.abc import Generator, Iterator, Sequence
from typing import cast

from msgspec.structs import replace

from rules.boards.hexes import Hex
from rules.empires.month.orders import Month
from rules.empires.orders import verdict
from rules.empires.pieces import Force
from rules.empires.policies import policy
from rules.empires.state import State
from rules.empires.war import sieges
from rules.empires.war.battles import fight
from rules.empires.war.fields import fight_out, next_battle, unsettled
from rules.empires.war.parties import Side, has_levy, inside, levy_of, outside, party_of, rally
from rules.empires.war.ratings import leader
from rules.empires.war.resolver import Fatigue
from rules.empires.war.state import Battle, Mode, Party
from rules.kernel.dice import D3, Dice
from rules.kernel.engagements import ATTACKER
from rules.kernel.events import Event

ASSAULT = "empires.siege.assault"


def join_battles(month: Month) -> Generator[Event, None, list[Battle]]:
    state = month.state
    orders = [(realm, order) for realm in state.realms_in_order() for order in month.orders(realm.id, "ASSAULT")]
    storming = [realm.forces[order["force"]] for realm, order in orders if order["force"] in realm.forces]
    battles = []
    for hex in unsettled(state):
        battle = yield from next_battle(state, hex, month.dice, storming)
        if battle is None and hex in state.sieges:
            battle = _sally(state, hex) or _assault(state, hex, storming)
        if battle:
            battles.append(_arranged(month, battle))

    for realm, order in orders:
        if hindrance := _no_assault(realm.forces.get(order["force"]), battles):
            yield verdict(realm.id, order.line, "skipped", hindrance, ASSAULT, piece=order["force"])
        else:
            yield verdict(realm.id, order.line, "done", "assaulted", ASSAULT)
    rank = {realm: n for n, realm in enumerate(state.initiative)}
    return sorted(battles, key=lambda battle: rank.get(battle.sides[0].owner, 0))


def fight_battles(state: State, battles: Sequence[Battle], dice: Dice) -> Iterator[Event]:
    for battle in battles:
        fatigue: Fatigue = {}
        if battle.kind != "assault" or battle.hex in state.sieges:
            yield from fight(state, battle, dice, fatigue)
        yield from fight_out(state, battle.hex, dice, fatigue)
    for hex in list(state.sieges):
        yield from sieges.review(state, hex)
        if hex in state.sieges:
            yield from sieges.hold_out(state, hex, dice)


def _no_assault(force: Force | None, battles: Sequence[Battle]) -> str:
    """Why a force that was told to storm does not."""
    if force is None:
        return "gone"
    battle = next((battle for battle in battles if battle.hex == force.hex), None)
    if battle and battle.kind != "assault":
        return "field-battle"
    return "" if battle and (force.realm, force.id) in battle.sides[ATTACKER].forces else "no-siege"


def _garrison(state: State, hex: Hex) -> Party:
    """The owner speaks for it, unless only allies hold the walls."""
    if has_levy(state, hex):
        return levy_of(state, hex)
    forces = inside(state, hex)
    return party_of(forces, leader(forces, state.lands[hex].owner).realm)


def _sally(state: State, hex: Hex) -> Battle | None:
    sally, siege = _garrison(state, hex), state.sieges[hex]
    besiegers = party_of(rally(state, outside(state, hex), siege.besieger, sally.owner, sally.points), siege.besieger)
    if siege.months and Side(state, sally, hex).agrees("SALLY", sally.points, besiegers.points):
        return Battle(hex=hex, kind="sally", sides=(sally, besiegers))
    return None


def _assault(state: State, hex: Hex, storming: Sequence[Force]) -> Battle | None:
    besieger = state.sieges[hex].besieger
    stormers = [force for force in outside(state, hex) if force in storming or force.realm != besieger]
    if not any(force.realm == besieger for force in stormers):
        return None
    defenders = _garrison(state, hex)
    if not defenders.points and not defenders.forces:
        return None  # starved to the last man: the gates open at the month's end
    attackers = party_of(rally(state, stormers, besieger, defenders.owner, defenders.points), besieger)
    return Battle(hex=hex, kind="assault", sides=(attackers, defenders))


def _arranged(month: Month, battle: Battle) -> Battle:
    """With each side's edge from scouting, and how it is to be fought."""
    state, dice = month.state, month.dice.about(battle.hex)
    mode = _mode(state, battle)
    fighting = {realm for party in battle.sides for realm in (party.owner, *party.allies)}
    onlookers = [
        realm.id for realm in state.realms_in_order() if realm.id not in fighting and not state.banners[realm.id].is_bot
    ]
    if not battle.sides[1].speaker and not (mode == "tabletop" and state.scenario.stand_ins and onlookers):
        mode = "auto"

    def arranged(party: Party) -> Party:
        scouted = month.scouted[party.owner].get(battle.hex)
        party = replace(party, edge=scouted.edge if scouted else 0)
        if mode == "tabletop" and not party.speaker:
            party = replace(party, speaker=dice.draw(onlookers, "empires.battle.reported"))
        return (
            replace(party, allies_arrive=dice.roll(D3, "empires.move.support"))
            if party.allies and mode in ("tabletop", "referee")
            else party
        )

    host = state.scenario.battle_game if mode == "linked" else ""
    return replace(battle, mode=mode, host=host, sides=(arranged(battle.sides[0]), arranged(battle.sides[1])))


def _mode(state: State, battle: Battle) -> Mode:
    sides = [side for party in battle.sides if not (side := Side(state, party, battle.hex)).is_levy]
    wishes = {str(policy(state.realms[side.owner], side.lead, "MODE")).lower() for side in sides}
    mode = state.scenario.battle_mode
    if mode == "choice":
        mode = cast(Mode, wishes.pop()) if len(wishes) == 1 else "auto"
    bots = [state.banners[side.owner].is_bot for side in sides]
    if mode == "tabletop" and any(bots):
        return "auto"
    if mode == "linked" and (all(bots) or not all(party.troop_points for party in battle.sides)):
        return "auto"
    return mode
