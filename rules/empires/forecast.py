"""A state imagined from a view, so that a receipt can try orders with the real rules and learn nothing hidden."""

import copy

from rules.empires.food import meals
from rules.empires.lands import Land
from rules.empires.plans import Plan
from rules.empires.state import State
from rules.empires.view import View


def forecast(view: View, planned: dict[str, Plan]) -> State:
    """The realm once it has eaten and marched, if nothing goes wrong."""
    realm = copy.deepcopy(view.realm)
    state = State(
        scenario=view.scenario, world=view.world, now=view.now, banners=view.banners, realms={realm.id: realm}
    )
    for hex in filter(view.world.is_land, view.world.tiles):
        seen = view.at(hex)
        stock = view.stocks.get(hex, 0)
        state.lands[hex] = Land(
            name=seen.name, owner=seen.owner, settlement=seen.settlement, razed=seen.razed, stock=stock
        )
    for id, meal in meals(view).items():
        force = realm.forces[id]
        force.provisions -= meal == "provisions"
        state.lands[force.hex].stock -= meal == "stock"
    for force in realm.forces.values():
        state.place(force, planned[force.id].ends_at)
    return state
