"""Changes everything that a seat cannot see, so that the conformance suite can prove it does not see it."""

import random

from rules.empires.counsellors import COUNSELS
from rules.empires.lands import INDEPENDENT, REQUISITION, Knowledge
from rules.empires.pieces import Force, Realm, Route, Unit
from rules.empires.state import State
from rules.kernel.seats import SeatId


def disguise(state: State, seat: SeatId, rng: random.Random) -> None:
    in_sight = set(state.knowledge[seat].in_sight)
    rivals = [realm for realm in state.realms.values() if realm.id != seat]
    unseen = [hex for hex in state.lands if hex not in in_sight]
    for hex, land in state.lands.items():
        if land.owner != seat and hex not in state.realms[seat].walls:
            land.stock, land.garrison = rng.randint(0, 6), rng.randrange(100, 1000, 100)
        if hex not in in_sight:
            land.owner = rng.choice(["", INDEPENDENT, *(realm.id for realm in rivals)])
            land.settlement, land.razed = rng.choice(list(REQUISITION)), rng.random() < 0.2
        if hex not in in_sight or not land.known_as:
            land.name = land.name[::-1]
    for realm in rivals:
        state.knowledge[realm.id] = Knowledge()
        realm.policies = {"STAND": rng.randint(1, 300)}
        posts = [force.hex for force in realm.forces.values() if force.hex in in_sight and not force.aboard]
        realm.crowns, realm.provisions, realm.recruits = rng.randint(0, 99), rng.randint(0, 9), {}
        for force in list(realm.forces.values()):
            state.lift(realm.forces.pop(force.id))
        for hex in posts + rng.sample(unseen, min(3, len(unseen))):
            _invent_force(state, realm, hex, rng)
        for fleet in realm.fleets.values():
            fleet.ships, fleet.name = rng.randint(1, 9), "Decoy"
    for counsel in COUNSELS:
        counsel.disguise(state, seat, rng)


def _invent_force(state: State, realm: Realm, hex: str, rng: random.Random) -> None:
    unit = Unit(id=realm.next_id("U"), category="rare", models=rng.randint(1, 40), points=rng.randint(400, 900))
    route = Route(hexes=state.world.board.neighbours(hex)[:1], order="HALT F1", turn=0)
    force = Force(realm=realm.id, id=realm.next_id("F"), hex=hex, name="Decoy", units={unit.id: unit}, route=route)
    force.provisions = rng.randint(0, 6)
    realm.forces[force.id] = force
    realm.note_id(force.id)
    realm.note_id(unit.id)
    state.place(force, hex)
