"""What becomes of the recruits and provisions that no order deals out."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from rules.empires.economy.budgets import STEP, has_budgets, is_budget, room_in, weight
from rules.empires.economy.events import ReserveProvisioned, UnitResized, UnitsPosted
from rules.empires.economy.sites import depot
from rules.empires.economy.supply import supplied, within_reach
from rules.empires.events.armies import ForceRaised, ProvisionsChanged
from rules.empires.events.base import about
from rules.empires.events.lands import StockChanged
from rules.empires.limits import most_provisions
from rules.empires.pieces import MAX_PROVISIONS, Force, Realm
from rules.empires.state import State
from rules.kernel.events import Event


def post_recruits(state: State, realm: Realm) -> Iterator[Event]:
    """Troops fill the capital's forces, then form new ones. Characters go first to a force that has none."""
    if not realm.recruits or (home := depot(state, realm.id)) is None:
        return
    for unit in sorted(realm.recruits.values(), key=lambda unit: (unit.is_character, -unit.points)):
        forces = [force for force in within_reach(state, realm) if not force.aboard]
        if unit.is_character:
            forces = [force for force in forces if force.troops]
            forces.sort(key=lambda force: (force.general is not None, force.hex != home))
        else:
            forces = [force for force in forces if force.hex == home]
        if has_budgets(state.scenario) and is_budget(unit):
            yield from _top_up(state, realm, unit.id, forces)
            unit = realm.recruits[unit.id]
        force = next((force for force in forces if weight([unit]) <= room_in(state.scenario, force)), None)
        if force is None:
            if unit.is_character and realm.forces:
                continue  # alone, he would only be merged into a force that has no room
            id = realm.next_id("F")
            yield ForceRaised(audience=(realm.id,), realm=realm.id, force=id, hex=home)
            force = realm.forces[id]
        yield UnitsPosted(**about(force), units=(unit,), cause="default")


def _top_up(state: State, realm: Realm, id: str, forces: list[Force]) -> Iterator[Event]:
    """A budget is split among the forces, until what is left of it fits in one."""
    for force in forces:
        unit, room = realm.recruits[id], room_in(state.scenario, force)
        if unit.points <= room:
            return
        if models := min(room // STEP, unit.models - 1):
            points = unit.cost_of(models)
            yield UnitResized(
                audience=(realm.id,), realm=realm.id, unit=id, models=-models, points=-points, cause="transfer"
            )
            part = replace(unit, id=realm.next_id("U"), models=models, points=points)
            yield UnitsPosted(**about(force), units=(part,), cause="default")


def deal_provisions(state: State, realm: Realm) -> Iterator[Event]:
    """One at a time to whoever has fewest. What nobody can carry stocks the capital, and the rest spoils."""
    forces, shares, told = supplied(realm), Counter[str](), (realm.id,)
    for _provision in range(realm.provisions):
        carried = {force.id: force.provisions + shares[force.id] for force in forces}
        hungry = [force.id for force in forces if carried[force.id] < most_provisions(state.scenario, force)]
        if not hungry:
            break
        shares[min(hungry, key=carried.__getitem__)] += 1
    home = depot(state, realm.id)
    stored = min(realm.provisions - shares.total(), MAX_PROVISIONS - state.lands[home].stock) if home else 0
    if dealt := shares.total() + stored:
        yield ReserveProvisioned(audience=told, realm=realm.id, change=-dealt, cause="dealt")
    for force in forces:
        if shares[force.id]:
            yield ProvisionsChanged(**about(force), change=shares[force.id], cause="dealt")
    if home and stored:
        yield StockChanged(audience=told, hex=home, change=stored, cause="dealt")
    if realm.provisions:
        yield ReserveProvisioned(audience=told, realm=realm.id, change=-realm.provisions, cause="spoilt")
