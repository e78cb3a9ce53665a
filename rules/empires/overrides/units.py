"""Units and characters: made, edited, moved, wounded, captured and freed."""

from typing import Any, Literal, cast

from msgspec.structs import replace

from rules.empires.armies import regroup
from rules.empires.economy.budgets import STEP, has_budgets
from rules.empires.events.armies import UnitsJoined
from rules.empires.events.base import about
from rules.empires.overrides.deeds import first, force_in, realm_in
from rules.empires.overrides.events import CAUSE, UnitAmended, UnitAssigned, UnitWithdrawn, roster_with
from rules.empires.overrides.ids import label
from rules.empires.pieces import Category, Force, Prisoner, Realm, Unit
from rules.empires.state import State
from rules.empires.texts import _
from rules.empires.war.events import SpoilsTaken
from rules.empires.war.prisoners import release
from rules.kernel.overrides import Caution, Deed, Refusal
from rules.kernel.seats import SeatId, split_id
from rules.kernel.verbs import Order

MODEL = 10  # points, unless the referee says otherwise


def model_cost(state: State) -> int:
    return STEP if has_budgets(state.scenario) else MODEL


def models_for(unit: Unit, points: int) -> int:
    """As many as those points buy, at the cost of its present models."""
    return max(1, round(points * unit.models / unit.points)) if unit.points else unit.models


def _unit_in(state: State, full: str) -> tuple[Realm, Unit]:
    seat, id = split_id(full)
    realm = realm_in(state, seat)
    return realm, roster_with(realm, id)[id]


def create(state: State, order: Order) -> Deed:
    force, points = force_in(state, order), int(order["points"])
    unit = Unit(id=state.realms[force.realm].next_id("U"), category="character", points=points, name=order["name"])
    if order["category"]:
        unit = replace(unit, category=cast(Category, order["category"].lower()))
        usual = 1 if unit.category == "machine" else max(1, points // model_cost(state))
        unit = replace(unit, models=order.number("models") or usual)
    else:
        unit = replace(unit, level=int(order["level"] or 1), wizard=bool(order["wizard"]))
    yield UnitsJoined(**about(force), units=(unit,), cause=CAUSE)


def edit(state: State, order: Order) -> Deed:
    realm, unit = _unit_in(state, order["unit"])
    name = label(state.banners, realm.id, unit.id)
    if unit.is_character and any(order[field] for field in ("models", "category", "hired")):
        raise Refusal(_("{unit} is a character: only troops have models, a category or terms of hire.", unit=name))
    if not unit.is_character and any(order[field] for field in ("level", "wizard", "items")):
        raise Refusal(_("{unit} is not a character: it has no level, magic or items.", unit=name))
    changes: dict[str, Any] = {f: order.get(f) for f in ("points", "models", "level", "items", "name") if order[f]}
    if order["models"] and not order["points"]:
        changes["points"] = unit.cost_of(changes["models"])
    elif order["points"] and not order["models"] and not unit.is_character:
        changes["models"] = models_for(unit, changes["points"])
    elif order["items"] and not order["points"]:
        changes["points"] = unit.points - unit.items + changes["items"]
    if order["category"]:
        changes["category"] = order["category"].lower()
    if order["hired"]:
        changes["hired"] = "" if order["hired"] == "NO" else order["hired"].lower()
    if order["wizard"]:
        changes["wizard"] = order["wizard"] == "YES"
    if (amended := replace(unit, **changes)) != unit:
        yield UnitAmended(audience=(realm.id,), realm=realm.id, before=unit, unit=amended)


def assign(state: State, order: Order) -> Deed:
    force, (realm, unit) = force_in(state, order), _unit_in(state, order["unit"])
    if realm.force_with(unit.id) is not force:
        yield from _join(state, force, realm, unit)


def heal(state: State, order: Order) -> Deed:
    realm, unit = _unit_in(state, order["unit"])
    if unit.id not in realm.absent:
        raise Refusal(_("{unit} is neither wounded nor wandering.", unit=label(state.banners, realm.id, unit.id)))
    return assign(state, order)


def appoint(state: State, force: Force, leader: str) -> Deed:
    realm, unit = _unit_in(state, leader)
    general = force.general
    if general is unit:
        return
    if general and general.level > unit.level and realm.id == force.realm:
        cause = _(
            "The highest level leads, and {unit} has level {level}.",
            unit=label(state.banners, realm.id, general.id),
            level=general.level,
        )
        raise Refusal(cause, first(state, f"EDIT {leader} LEVEL {general.level}"))
    yield from _join(state, force, realm, unit, leads=True)


def _join(state: State, force: Force, realm: Realm, unit: Unit, leads: bool = False) -> Deed:
    if realm.id != force.realm:
        raise Refusal(_("A unit cannot change realms."), _("Remove it, and create its like in the other realm."))
    left = realm.force_with(unit.id)
    yield UnitAssigned(**about(force), unit=unit, leads=leads)
    if left and left is not force:
        yield from regroup(state, left)


def _withdraw(
    state: State, realm: Realm, unit: Unit, fate: Literal["removed", "wounded", "captured"], captor: SeatId = ""
) -> Deed:
    left = realm.force_with(unit.id)
    yield UnitWithdrawn(audience=(realm.id,), realm=realm.id, unit=unit, fate=fate, captor=captor)
    if left:
        yield from regroup(state, left)


def remove(state: State, order: Order) -> Deed:
    return _withdraw(state, *_unit_in(state, order["unit"]), "removed")


def wound(state: State, order: Order) -> Deed:
    realm, unit = _unit_in(state, order["unit"])
    if unit.id not in realm.absent:
        yield from _withdraw(state, realm, unit, "wounded")


def capture(state: State, order: Order) -> Deed:
    (realm, unit), captor = _unit_in(state, order["unit"]), realm_in(state, order["realm"])
    if captor is realm:
        raise Refusal(_("A realm cannot hold its own character prisoner."))
    if unit.items:
        yield Caution(_("Its magic items, worth {n} points, are lost.", n=unit.items))
    yield from _withdraw(state, realm, unit, "captured", captor.id)
    held = Prisoner(
        unit=replace(unit, id=captor.next_id("U"), points=unit.points - unit.items, items=0), realm=realm.id
    )
    yield SpoilsTaken(audience=(captor.id,), realm=captor.id, hex=state.banners[captor.id].capital, prisoners=(held,))


def free(state: State, order: Order) -> Deed:
    return release(state, *split_id(order["prisoner"]), "freed")
