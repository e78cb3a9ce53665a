"""A state imagined from a view, so that a receipt can try orders with the real rules and learn nothing hidden."""

import copy

from rules.empires.food import meals
from rules.empires.lands import Land, Siege
from rules.empires.pieces import MAX_PROVISIONS
from rules.empires.plans import Plan
from rules.empires.state import State
from rules.empires.view import View


def forecast(view: View, planned: dict[str, Plan]) -> State:
    """The realm as it stands or, in a month, once it has eaten and marched, if nothing goes wrong."""
    realm = copy.deepcopy(view.realm)
    state = State(
        scenario=view.scenario,
        world=view.world,
        now=view.now,
        banners=view.banners,
        realms={realm.id: realm},
        treaties=view.treaties,
    )
    allies = view.treaties.allies(realm.id)
    for hex in filter(view.world.is_land, view.world.tiles):
        seen = view.at(hex)
        state.lands[hex] = Land(
            name=seen.name,
            owner=seen.owner,
            settlement=seen.settlement,
            razed=seen.razed,
            stock=MAX_PROVISIONS if seen.owner in allies else view.stocks.get(hex, 0),  # an ally's is unknown
            ally=realm.id if seen.is_allied else "",
        )
        if seen.besieger:
            state.sieges[hex] = Siege(besieger=seen.besieger, since=view.now.deadline)
    for id, meal in meals(view).items() if view.now.stage == "month" else ():
        force = realm.forces[id]
        if meal == "provisions":
            force.provisions -= 1
        elif meal == "stock":
            state.lands[force.hex].stock -= 1
    for force in realm.forces.values():
        state.place(force, planned[force.id].ends_at if view.now.stage == "month" else force.hex)
    for fleet in realm.fleets.values():
        state.place(fleet, fleet.hex)
    return state
