"""What each override does."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec.structs import replace

from rules.kernel.events import EVERYONE
from rules.kernel.overrides import Deed, Overrides, Refusal
from rules.kernel.seats import split_id
from rules.kernel.verbs import Order
from rules.kernel.words import key
from rules.warmachine.game.country import edge
from rules.warmachine.game.faults import faults
from rules.warmachine.game.overrides import verbs
from rules.warmachine.game.overrides.events import (
    ArmyDecreed,
    BridgeDecreed,
    SiegeDecreed,
    SightChanged,
    StoresDecreed,
    TerrainDecreed,
    TownDecreed,
)
from rules.warmachine.game.scenario import TownEntry, is_name
from rules.warmachine.game.sieges import review_towns
from rules.warmachine.game.state import Army, State, Town, Troops
from rules.warmachine.game.tables import Terrain
from rules.warmachine.game.view import view
from rules.warmachine.texts import _

USUAL_RATING = 60
_KINDS = ("mounted", "missile")


def _named(state: State, order: Order) -> Army:
    return state.find(*split_id(order["army"]))


def _decree(before: Army | None, after: Army | None) -> ArmyDecreed:
    army = before or after
    assert army
    return ArmyDecreed(audience=(army.seat,), seat=army.seat, army=army.id, before=before, after=after)


def _uprooted(army: Army, **changes: object) -> Army:
    return replace(army, tally=0, heading=(), trail=(), track=(), famine=0, **changes)


def _figures(order: Order, *names: str) -> dict[str, Any]:
    return {name: value for name in names if (value := order.number(name)) is not None}


def _vet_name(order: Order, taken: list[str]) -> None:
    if order["name"] and not is_name(order["name"]):
        raise Refusal(_("“{name}” already has a meaning in orders.", name=order["name"]))
    if order["name"] and key(order["name"]) in map(key, taken):
        raise Refusal(_("“{name}” is already taken.", name=order["name"]))


def _move(state: State, order: Order) -> Deed:
    army = _named(state, order)
    if army.back:
        yield _decree(army, _uprooted(army, hex=order["hex"], back=0, fatigue="N"))
    elif army.hex != order["hex"]:
        yield _decree(army, _uprooted(army, hex=order["hex"]))


def _raise(state: State, order: Order) -> Deed:
    seat, heads = order["side"], int(order["heads"])
    id, troops = f"A{state.sides[seat].raised + 1}", Troops(size=heads, bfr=USUAL_RATING)
    return _shape(state, order, None, Army(seat=seat, id=id, hex=order["hex"], heads=heads, troops=troops))


def _edit(state: State, order: Order) -> Deed:
    army = _named(state, order)
    return _shape(state, order, army, army)


def _shape(state: State, order: Order, before: Army | None, army: Army) -> Deed:
    side = state.sides[army.seat]
    fellows = [other.name for id, other in (side.armies | side.routed).items() if id != army.id]
    _vet_name(order, fellows + [town.name for town in state.towns.values()])
    army = replace(army, name=order["name"] or army.name, **_figures(order, "heads", "food", "priests"))
    if any(heads > army.heads for heads in _figures(order, *_KINDS, "priests").values()):
        raise Refusal(_("This is a count of heads, and the army has only {size}.", size=army.heads))
    troops = replace(army.troops, **_figures(order, "bfr", "deus", "speed"))
    if kinds := _figures(order, *_KINDS):  # they are counted among the heads that it has now
        kinds = {kind: getattr(army.rated(), kind) for kind in troops.kinds} | kinds
        troops = replace(troops, size=army.heads, kinds={kind: heads for kind, heads in kinds.items() if heads})
    for fatigue, word in verbs.FATIGUE_WORDS.items():
        if word.en == order["fatigue"] and fatigue != army.fatigue:
            army = replace(army, fatigue=fatigue, rest=0)
    yield _decree(before, replace(army, troops=troops))


def _heal(state: State, order: Order) -> Deed:
    army = _named(state, order)
    yield _decree(army, replace(army, heads=army.heads + sum(each.heads for each in army.wounded), wounded=()))


def _rout(state: State, order: Order) -> Deed:
    army = _named(state, order)
    yield _decree(army, _uprooted(army, back=state.turn + int(order["weeks"]) - 1, hunger=0, rest=0))


def _disband(state: State, order: Order) -> Deed:
    yield _decree(_named(state, order), None)


def _town(state: State, order: Order) -> Deed:
    hex, was = order["hex"], state.towns.get(order["hex"])
    if not state.country.is_land(hex):
        raise Refusal(_("{hex} is water.", hex=hex))
    if not was and not order["name"]:
        raise Refusal(_("There is no town in {hex}.", hex=hex), _("To found one, give it a name."))
    armies = [army.name for side in state.sides.values() for army in (side.armies | side.routed).values()]
    _vet_name(order, armies + [town.name for town in state.towns.values() if town is not was])
    before = replace(was, stores=0, siege=None) if was else None
    after = replace(before or Town(hex=hex, name=""), **_figures(order, "points"))
    after = replace(
        after, name=order["name"] or after.name, walls=order["walls"] == "YES" if order["walls"] else after.walls
    )
    if order["owner"]:
        after = replace(after, owner=order["owner"] if order["owner"] in state.sides else None)
    for army in state.armies() if order["owner"] and not (was and was.owner == after.owner) else ():
        if army.hex == hex and army.seat != after.owner:
            who = f"{state.sides[army.seat].name} {army.id}"
            cause = _("{army} stands there, and would take it at once.", army=who)
            raise Refusal(cause, _("Move that army first."))
    if after != before:
        yield TownDecreed(audience=EVERYONE, before=before, after=after)
    stores = order.number("stores")
    if stores is not None or not was:
        owners = (after.owner,) if after.owner else ()
        yield StoresDecreed(audience=owners, hex=hex, stores=TownEntry().stores if stores is None else stores)
    if (weeks := order.number("siege")) is not None:
        if not was or was.siege is None:
            cause = _("{town} is not besieged.", town=after.name)
            raise Refusal(cause, _("A siege begins when you move an army onto a garrison."))
        yield SiegeDecreed(audience=tuple(state.sides), hex=hex, weeks=weeks)


def _terrain(state: State, order: Order) -> Deed:
    if not state.country.is_land(order["hex"]):
        raise Refusal(_("{hex} is water.", hex=order["hex"]))
    yield TerrainDecreed(
        audience=EVERYONE, hex=order["hex"], terrain=msgspec.convert(order["terrain"].lower(), Terrain)
    )


def _bridge(state: State, order: Order) -> Deed:
    one, other = banks = edge(order["one"], order["other"])
    if banks not in state.country.rivers:
        raise Refusal(_("No river runs between {one} and {other}.", one=one, other=other))
    yield BridgeDecreed(audience=EVERYONE, banks=banks, stands=order["stands"] == "YES")


def _aftermath(before: State, after: State) -> Deed:
    yield from review_towns(after, 0)
    for seat in after.sides:
        if view(before, seat).enemies != view(after, seat).enemies:
            yield SightChanged(audience=(seat,))


_DEEDS: dict[str, Callable[[State, Order], Deed]] = {
    "MOVE": _move,
    "RAISE": _raise,
    "EDIT": _edit,
    "HEAL": _heal,
    "ROUT": _rout,
    "DISBAND": _disband,
    "TOWN": _town,
    "TERRAIN": _terrain,
    "BRIDGE": _bridge,
}
REFEREEING = Overrides(_DEEDS, _aftermath, faults)
