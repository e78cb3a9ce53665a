"""Early winter as a realm can foresee it, spells and events aside."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from rules.boards.hexes import Hex
from rules.empires.lands import Sighting
from rules.empires.pieces import Force, Realm
from rules.empires.view import View
from rules.empires.winter.billets import Billet, Wishes, billets, port_for, weigh, winterers
from rules.empires.winter.country import Country
from rules.empires.winter.events import Account
from rules.empires.winter.revenue import account
from rules.empires.winter.state import Winter
from rules.kernel.verbs import Order


@dataclass(frozen=True)
class Outlook:
    country: Country
    wishes: Wishes
    camps: dict[Hex, list[Force]]  # each siege that the realm lays, with the forces that would stay
    ports: dict[str, Hex | None]
    billets: dict[str, Billet]  # of the forces that are not at a siege
    account: Account


def is_winter_next(view: View) -> bool:
    """The campaign's last year has no winter."""
    now, scenario = view.now, view.scenario
    return (now.stage, now.month) == ("month", scenario.months) and now.year < scenario.years


def outlook(view: View, sheet: Sequence[Order] = ()) -> Outlook:
    """A siege that the realm endures is taken to last, since it cannot know."""
    realm, changed = _wintering(view.realm, sheet), dict[Hex, Sighting]()
    lands = Country(
        view.world,
        view.scenario,
        view.treaties,
        realm,
        view.banners[view.viewer].capital,
        view.lands(),
        lambda hex: changed.get(hex) or view.at(hex),
    )
    if not view.holds(lands.capital) and (heirs := lands.heirs()):
        changed[heirs[0]] = replace(view.at(heirs[0]), settlement="capital")
        lands = dataclasses.replace(lands, capital=heirs[0])
    wishes = weigh(lands, (order for order in sheet if order.verb == "DEPLOY"))
    camps = {
        hex: [force for force in winterers(realm, hex, _garrison(view, hex)) if force.id not in wishes.granted]
        for hex, siege in view.sieges.items()
        if siege.besieger == view.viewer
    }
    staying = {force.id for camp in camps.values() for force in camp}
    staying |= {force.id for force in realm.forces.values() if force.inside}
    ports = {id: port_for(lands, fleet, wishes.granted.get(id)) for id, fleet in realm.fleets.items()}
    afloat = replace(realm, fleets={id: fleet for id, fleet in realm.fleets.items() if ports[id]})
    revenue = account(dataclasses.replace(lands, realm=afloat), Winter())
    return Outlook(lands, wishes, camps, ports, billets(lands, wishes.granted, staying), revenue)


def _wintering(realm: Realm, sheet: Sequence[Order]) -> Realm:
    """A copy without its hired troops, under the WINTER policies of the sheet."""
    said = {
        order["who"]: {"WINTER": order.get("value") or 0}
        for order in sheet
        if order.verb == "POLICY" and order["key"] == "WINTER"
    }
    forces = {
        id: replace(
            force,
            policies=force.policies | said.get(id, {}),
            units={id: unit for id, unit in force.units.items() if not unit.hired},
        )
        for id, force in realm.forces.items()
    }
    return replace(realm, forces=forces, policies=realm.policies | said.get("REALM", {}))


def _garrison(view: View, hex: Hex) -> int:
    intel = view.knowledge.strength(hex, view.at(hex).owner)
    return sum(intel.points) if intel else 0
