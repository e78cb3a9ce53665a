"""What a tap on a region tells."""

from collections.abc import Iterator

from rules.kernel.languages import all_of, capitalised
from rules.operations import words
from rules.operations.stacks import is_cut_off
from rules.operations.texts import _
from rules.operations.view import View
from rules.operations.world import RegionId


def title(view: View, id: RegionId) -> str:
    parts = [words.region_name(view, id), words.terrain_name(view, view.world.regions[id].terrain)]
    return " · ".join(parts + ([] if view.world.is_sea(id) else [words.side_name(view, view.owners[id])]))


def region(view: View, id: RegionId) -> Iterator[str]:
    yield _("In sight") if view.state or (view.own and id in view.own.in_sight) else _("Out of sight")
    if not view.world.is_sea(id):
        yield from _ground(view, id)
        yield from _works(view, id)
    ways: dict[str, list[str]] = {}
    for near, kind in view.links[id].items():
        ways.setdefault(kind, []).append(words.region_name(view, near))
    for kind, names in ways.items():
        yield _("{link}: {regions}.", link=capitalised(words.link_name(view, kind)), regions=all_of(names))


def _ground(view: View, id: RegionId) -> Iterator[str]:
    terrain = view.world.terrain(id)
    facts = [_("Costs {n}", n=terrain.cost), _("stacks {n}", n=terrain.stacking)]
    facts += [_("attack {n}", n=words.signed(terrain.attack))] if terrain.attack else []
    facts += [_("defence {n}", n=words.signed(terrain.defence))] if terrain.defence else []
    facts += [_("defender's morale {n}", n=words.signed(terrain.morale))] if terrain.morale else []
    facts += [_("bars supply")] if terrain.bars_supply else []
    yield f"{', '.join(facts)}."
    if view.owners[id] == view.viewer:
        yield _("Out of supply.") if is_cut_off(view, id) else _("In supply.")


def _works(view: View, id: RegionId) -> Iterator[str]:
    place = view.world.regions[id]
    facts = [words.STRUCTURE_NAMES[structure]() for structure in place.structures]
    facts += [_("flak {n}", n=place.flak)] if place.flak else []
    facts += [_("supply source of {side}", side=words.side_name(view, place.source))] if place.source else []
    facts += [_("worth {n} VP", n=place.points)] if place.points else []
    if facts:
        yield f"{capitalised(', '.join(facts))}."
    if fortress := view.fortresses.get(id):
        holder = words.side_name(view, fortress.holder)
        text = _("Fortress of level {level}, held by {side}.", level=place.fortress, side=holder)
        yield text + " " + _("It is besieged.") if fortress.holder != view.owners[id] else text
