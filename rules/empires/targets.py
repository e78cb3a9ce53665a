"""What an order that is being given by taps will probably point to next."""

from collections.abc import Sequence

from rules.boards.hexes import Hex
from rules.empires.lands import INDEPENDENT
from rules.empires.overrides.targets import override_targets
from rules.empires.pieces import Fleet, Force
from rules.empires.sea.waters import is_haven, is_navigable
from rules.empires.view import View
from rules.kernel.seats import REFEREE
from rules.kernel.verbs import Order


def targets(view: View, begun: Order, kind: str) -> Sequence[str] | None:
    if view.viewer == REFEREE:
        return override_targets(view, begun, kind)
    realm = view.realm
    pieces: dict[str, Force | Fleet] = {**realm.forces, **realm.fleets}
    if kind == "hex":
        return _hexes(view, begun)
    if kind == "seat" and begun.verb in ("PACT", "GIVE"):
        return [id for id, banner in view.banners.items() if id != view.viewer and not banner.is_out]
    if begun.verb == "EMBARK" and (piece := pieces.get(begun["force"] or begun["fleet"])):
        near = {piece.hex, *view.world.board.neighbours(piece.hex)}
        return [id for id, other in pieces.items() if other.hex in near]
    if begun.verb != "TRANSFER":
        return None
    if kind == "unit" and begun["from"] == "RESERVE":
        return list(realm.recruits)
    if kind == "unit" and begun["from"] in realm.forces:
        return list(realm.forces[begun["from"]].units)
    return [id for id in pieces if id != begun["from"]] if kind in ("force", "fleet") else None


def _hexes(view: View, begun: Order) -> Sequence[Hex] | None:
    realm, world = view.realm, view.world
    piece = realm.forces.get(begun["force"]) or realm.fleets.get(begun["force"])
    sails = begun["force"] in realm.fleets
    if piece and begun.verb in ("MOVE", "SCOUT"):
        here = piece.hex
        for stop in begun.all("route"):
            here = stop if stop in world.tiles else world.board.towards(here, stop) or here
        return [
            hex for hex in world.board.neighbours(here) if (is_navigable(view, hex) if sails else world.is_land(hex))
        ]
    if begun.verb == "DEPLOY":
        return [hex for hex in view.lands() if (is_haven(view, hex) if sails else view.at(hex).feeds)]
    if begun.verb == "EMBASSY":
        border = {near for hex in view.lands() for near in world.board.neighbours(hex)}
        return sorted(hex for hex in border if view.at(hex).owner == INDEPENDENT)
    if begun.verb in ("RESULT", "AGREE", "DISPUTE"):
        return [battle.hex for battle in view.war.battles]
    return view.lands() if begun.verb in ("BUILD", "GIVE") else None
