"""Every realm has an F1, so the referee puts the realm first: "Red F1" as it is typed, S1F1 as it is stored."""

from collections.abc import Mapping

from rules.empires.pieces import Realm, Unit
from rules.empires.report import names
from rules.empires.state import Banner
from rules.empires.texts import _, lazy
from rules.empires.view import View
from rules.kernel.languages import Phrase, all_of
from rules.kernel.seats import SeatId
from rules.kernel.verbs import Named, Thing, Things


def _kind(kind: str, letter: str, noun: Phrase) -> Thing:
    # A bare F1 has the right shape too, so that its refusal can say what is missing.
    unknown = lazy("“{id}” names nothing that would do here. Put the realm first, as in Red F1.")
    return Thing(kind, rf"(S\d{{1,3}})?{letter}\d{{1,5}}", noun, unknown, by_name=True)


FORCE = _kind("force", "F", lazy("force"))
FLEET = _kind("fleet", "V", lazy("fleet"))
UNIT = _kind("unit", "U", lazy("unit"))
CHARACTER = _kind("character", "U", lazy("character"))
PRISONER = _kind("prisoner", "U", lazy("prisoner"))
PACT = _kind("pact", "P", lazy("pact"))


def full_id(realm: SeatId, id: str) -> str:
    return realm + id


def label(banners: Mapping[SeatId, Banner], realm: SeatId, id: str) -> str:
    return f"{banners[realm].seat} {id}"


def pieces_of_all(view: View) -> Things:
    listed: dict[str, dict[str, Named]] = {kind.kind: {} for kind in (FORCE, FLEET, UNIT, CHARACTER, PRISONER, PACT)}

    def add(kind: Thing, realm: SeatId, id: str, *notes: str) -> None:
        listed[kind.kind][full_id(realm, id)] = Named(label(view.banners, realm, id), ", ".join(filter(None, notes)))

    for realm in view.realms.values():
        for force in realm.forces.values():
            add(FORCE, realm.id, force.id, force.name, force.hex, names.points(force.points))
        for fleet in realm.fleets.values():
            add(FLEET, realm.id, fleet.id, fleet.name, fleet.hex, names.ships(fleet.ships))
        for unit, where in _units(realm):
            for kind in (UNIT, CHARACTER) if unit.is_character else (UNIT,):
                add(kind, realm.id, unit.id, unit.name or names.category(unit), where, names.points(unit.points))
        for id, held in realm.prisoners.items():
            add(PRISONER, realm.id, id, held.unit.name or names.category(held.unit), view.banners[held.realm].seat)
        for id, bond in view.treaties.bonds.get(realm.id, {}).items():
            add(PACT, realm.id, id, all_of(view.banners[party].seat for party in bond.pact.parties))
        for id, pact in view.treaties.offers.get(realm.id, {}).items():
            add(PACT, realm.id, id, all_of(view.banners[party].seat for party in pact.parties), _("not yet signed"))
    return listed


def _units(realm: Realm) -> list[tuple[Unit, str]]:
    return [
        *((unit, force.id) for force in realm.forces.values() for unit in force.units.values()),
        *((unit, _("in reserve")) for unit in realm.recruits.values()),
        *((unit, _("away until midwinter")) for unit in realm.absent.values()),
    ]
