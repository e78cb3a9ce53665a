"""Realms choose their capitals, in the order of the initiative."""

from collections.abc import Iterator, Sequence

from rules.boards.hexes import Hex, distance
from rules.empires.events.calendar import CapitalChosen
from rules.empires.founding.events import CapitalsProclaimed
from rules.empires.generator.sites import sheltered
from rules.empires.orders import orders_of, skipped, verdict
from rules.empires.state import State
from rules.empires.view import View, view
from rules.kernel.dice import Dice
from rules.kernel.events import EVERYONE, Event
from rules.kernel.ruleset import Sheets
from rules.kernel.seats import SeatId
from rules.kernel.verbs import Order
from rules.kernel.verdicts import Impossible

RULE = "empires.setup.capital"


def choose_capitals(state: State, sheets: Sheets, dice: Dice) -> Iterator[Event]:
    """Those who named sites choose first. The others then draw among the sites that were kept for them."""
    realms = [realm.id for realm in state.realms_in_order()]
    kept, pool = list(state.founding.sites), _possible_sites(state)
    unmet: dict[SeatId, Order] = {}
    for realm in realms:
        for order in orders_of(sheets, realm, "CAPITAL"):
            try:
                sites = wished_sites(view(state, realm), order)
            except Impossible as why:
                yield skipped(realm, order, why, RULE)
                continue
            for hex in sites:
                if (others := _room_left(state, hex, [*kept, *pool])) is not None:
                    kept = others
                    yield CapitalChosen(audience=EVERYONE, realm=realm, hex=hex)
                    yield verdict(realm, order.line, "done", "site-granted", RULE, hex=hex)
                    break
            else:
                unmet[realm] = order
    for realm in realms:
        if not state.banners[realm].capital:
            hex = dice.about(realm).draw(kept, RULE)
            kept.remove(hex)
            yield CapitalChosen(audience=EVERYONE, realm=realm, hex=hex)
            if realm in unmet:
                yield verdict(realm, unmet[realm].line, "failed", "sites-taken", RULE, hex=hex)
    yield CapitalsProclaimed(audience=EVERYONE, capitals={id: banner.capital for id, banner in state.banners.items()})


def wished_sites(known: View, order: Order) -> list[Hex]:
    if capital := known.banners[known.viewer].capital:
        raise Impossible("site-fixed", hex=capital)
    for hex in order.all("sites"):
        if not known.world.is_land(hex):
            raise Impossible(known.world.tiles[hex].terrain, hex=hex)
        if known.scenario.variant == "grush" and known.at(hex).settlement not in ("city", "capital"):
            raise Impossible("site-no-city", hex=hex)
    return order.all("sites")


def _possible_sites(state: State) -> list[Hex]:
    """The better ones first."""
    if state.scenario.variant == "grush":
        return [hex for hex, land in state.lands.items() if land.settlement == "city"]
    return [*sheltered(state.world), *state.lands]


def _room_left(state: State, site: Hex, candidates: Sequence[Hex]) -> list[Hex] | None:
    """Sites for every other realm still without one, were this one taken. None if it would crowd any realm."""
    taken = [banner.capital for banner in state.banners.values() if banner.capital]

    def is_clear(hex: Hex) -> bool:
        return all(distance(hex, other) >= state.scenario.capitals_apart for other in taken)

    if not is_clear(site):
        return None
    taken.append(site)
    chosen = len(taken)
    for hex in candidates:
        if len(taken) < len(state.banners) and is_clear(hex):
            taken.append(hex)
    return taken[chosen:] if len(taken) == len(state.banners) else None
