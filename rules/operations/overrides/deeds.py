"""What each override does. It is a generator over a copy of the state, so it may give up half way."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.kernel.amounts import amended
from rules.kernel.dice import Dice
from rules.kernel.events import EVERYONE
from rules.kernel.languages import all_of
from rules.kernel.overrides import Caution, Deed, Refusal
from rules.kernel.seats import split_id
from rules.kernel.verbs import Order
from rules.operations.control import lift_sieges, lose, occupy
from rules.operations.effects import Occasion, enact
from rules.operations.events import (
    CardDiscarded,
    ChoiceOffered,
    CoverSet,
    IncidentFired,
    ReplacementsChanged,
    UnitMoved,
    UnitSheltered,
    about,
    to,
)
from rules.operations.overrides import events as e
from rules.operations.overrides.places import called, goes_inside, objection
from rules.operations.overrides.verbs import numbered, types
from rules.operations.routes import in_range
from rules.operations.sight import look
from rules.operations.state import NEUTRAL, State, Unit
from rules.operations.texts import _
from rules.operations.words import card_name, link_name, region_name, side_name
from rules.operations.world import RegionId


def move(state: State, order: Order) -> Deed:
    if (unit := _unit(state, order)).region != order["region"]:
        yield from _put(state, unit, order["region"])


def create(state: State, order: Order) -> Deed:
    side, type = state.sides[order["side"]], types(state)[order["type"]]
    nation = next(iter(state.world.camps[side.id].nations), "")
    unit = Unit(id=side.next_id("U"), side=side.id, type=type, hp=state.world.types[type].hp, nation=nation)
    yield from _put(state, replace(unit, hp=_hp(state, unit, order) or unit.hp), order["region"])


def _put(state: State, unit: Unit, region: RegionId) -> Deed:
    if refusal := objection(state, unit, region):
        raise refusal
    is_inside = goes_inside(state, unit, region)
    if unit.region:
        yield UnitMoved(**about(unit), route=(unit.region, region), cause="referee")
    else:
        yield e.UnitGranted(**to(unit.side), unit=replace(unit, region=region, due=0, entries=()))
    if unit.cover and unit.cover not in in_range(state, unit):
        yield CoverSet(**about(unit), region="")
    if is_inside:
        yield UnitSheltered(**about(unit), region=region, is_inside=True)
    elif state.kind(unit).holds_ground and state.owners[region] != unit.side:
        names = {"side": side_name(state, unit.side), "region": region_name(state, region)}
        yield Caution(_("{side} takes {region}, as if it had marched in.", **names))
        yield from occupy(state, unit.side, region)


def edit(state: State, order: Order) -> Deed:
    unit, unsupplied = _unit(state, order), order.number("unsupplied")
    is_entrenched, name = {"YES": True, "NO": False}.get(order["entrenched"]), called(state, unit)
    if (unsupplied or is_entrenched) and not unit.region:
        raise Refusal(_("{unit} is not on the map yet.", unit=name))
    if unsupplied and state.kind(unit).domain == "sea":
        raise Refusal(_("Ships are always supplied."))
    if is_entrenched and not state.kind(unit).holds_ground:
        raise Refusal(_("Only land combat units dig in."))
    yield e.UnitAmended(**about(unit), hp=_hp(state, unit, order), unsupplied=unsupplied, is_entrenched=is_entrenched)


def remove(state: State, order: Order) -> Deed:
    unit = _unit(state, order)
    yield from lose(state, unit, "referee") if unit.region else [e.UnitWithheld(**about(unit))]


def owner(state: State, order: Order) -> Deed:
    region, seat = order["region"], NEUTRAL if order["side"] == "NOBODY" else order["side"]
    name = region_name(state, region)
    if region not in state.owners:
        raise Refusal(_("{region} is a sea.", region=name))
    others = (unit for side in state.sides.values() if side.id != seat for unit in side.units.values())
    if left := [called(state, unit) for unit in others if unit.region == region]:
        cause = _("Units are in the way at {region}: {units}.", region=name, units=all_of(left))
        raise Refusal(cause, _("Move or remove them first."))
    if not state.owners[region] == state.holder(region) == seat:
        garrison = state.world.defaults.garrison_hp if region in state.fortresses else None
        yield e.RegionGranted(audience=EVERYONE, region=region, owner=seat, garrison=garrison)


def link(state: State, order: Order) -> Deed:
    here, there, kind = order["region"], order["other"], numbered("L", state.world.link_kinds)[order["kind"]]
    names = {"one": region_name(state, here), "other": region_name(state, there), "link": link_name(state, kind)}
    if there not in state.links[here]:
        raise Refusal(_("{one} and {other} are not neighbours.", **names))
    seas = state.world.is_sea(here) + state.world.is_sea(there)
    if state.world.link_kinds[kind].carries not in ("aircraft", *(["land"], ["ships", "landings"], ["ships"])[seas]):
        raise Refusal(_("{one} and {other} cannot have this link: {link}.", **names))
    yield e.LinkAmended(audience=EVERYONE, between=(here, there), kind=kind)


def points(state: State, order: Order) -> Deed:
    score = state.score(order["side"])
    yield e.PointsAmended(audience=EVERYONE, side=order["side"], before=score, after=amended(order, score))


def replacements(state: State, order: Order) -> Deed:
    held = state.sides[order["side"]].replacements.get("", 0)
    if (after := amended(order, held)) < 0:
        raise Refusal(_("{side} has only {n} to take.", side=side_name(state, order["side"]), n=held))
    if after != held:
        yield ReplacementsChanged(**to(order["side"]), by=after - held, cause="referee")


def deal(state: State, order: Order) -> Deed:
    side, card = state.sides[order["side"]], numbered("K", state.world.cards)[order["card"]]
    if card not in side.deck + side.discards:
        yield Caution(_("{side} has no such card left to draw, so this is a new copy.", side=side_name(state, side.id)))
    yield e.CardDealt(**to(side.id), id=side.next_id("C"), card=card)


def discard(state: State, order: Order) -> Deed:
    side, card = state.sides[order["side"]], numbered("K", state.world.cards)[order["card"]]
    id = next((id for id, held in side.hand.items() if held == card), None)
    if id is None:
        raise Refusal(_("{side} does not hold {card}.", side=side_name(state, side.id), card=card_name(state, card)))
    yield CardDiscarded(**to(side.id), id=id, card=card, cause="referee")


def event(state: State, order: Order) -> Deed:
    incident = state.incidents[numbered("V", state.incidents)[order["event"]]]
    audience = (incident.side,) if incident.private else EVERYONE
    # An override has no dice of its own.
    effects = [effect for effect in incident.effects if effect.do != "draw"]
    if len(effects) < len(incident.effects):
        yield Caution(_("Its cards are not drawn."), _("Give them with DEAL."))
    if any(effect.do == "end_game" for effect in effects):
        raise Refusal(_("This event ends the game."), _("End the campaign instead."))
    if incident.id in state.fired:
        yield Caution(_("It has happened before."))
    yield e.IncidentForced(audience=audience, incident=incident.id)
    yield IncidentFired(audience=audience, incident=incident.id)
    occasion = Occasion(incident.side, "event", incident.id, is_private=incident.private)
    yield from enact(state, effects, occasion, Dice(b"", ""))
    if incident.options and incident.id not in (side := state.sides[incident.side]).choices.values():
        yield ChoiceOffered(**to(side.id), id=side.next_id("E"), incident=incident.id)


def turns(state: State, order: Order) -> Deed:
    if (last := int(order["turns"])) < state.turn:
        raise Refusal(_("Turn {n} has already begun.", n=state.turn))
    yield e.LimitAmended(audience=EVERYONE, turns=last)


def aftermath(before: State, after: State) -> Deed:
    for region, fortress in after.fortresses.items():
        if after.is_besieged(region) and region not in after.held_by(after.enemy_of(fortress.holder)):
            yield Caution(_("This lifts the siege of {region}.", region=region_name(after, region)))
    yield from lift_sieges(after)
    yield from look(after)


def _unit(state: State, order: Order) -> Unit:
    seat, id = split_id(order["unit"])
    side = state.sides.get(seat)
    if unit := side and (side.units.get(id) or side.waiting.get(id)):
        return unit
    raise Refusal(_("There is no unit “{id}”. Put its side’s name first.", id=order["unit"]))


def _hp(state: State, unit: Unit, order: Order) -> int | None:
    hp, full = order.number("hp"), state.kind(unit).hp
    if hp and hp > full:
        raise Refusal(_("{unit} has at most {n} HP.", unit=called(state, unit), n=full))
    return hp


DEEDS: dict[str, Callable[[State, Order], Deed]] = {
    deed.__name__.upper(): deed
    for deed in (move, create, edit, remove, owner, link, points, replacements, deal, discard, event, turns)
}
