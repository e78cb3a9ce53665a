"""A scenario's map: the shapes of its regions, their links, and whether its units fit on it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from msgspec.structs import replace

from rules.boards import regions as geometry
from rules.kernel.scenarios import ScenarioError
from rules.operations.references import References
from rules.operations.scenario import Effect, Link, Region
from rules.operations.state import Unit
from rules.operations.texts import _, say
from rules.operations.world import Links, RegionId, World, rank


def _key(region: RegionId) -> str:
    return f"region[{int(region[1:]) - 1}]"


def chart(regions: Mapping[RegionId, Region]) -> dict[RegionId, Region]:
    """The regions, each with a centre and an outline."""
    return dict(_charted(tuple(regions.items())))


@lru_cache(maxsize=8)  # a scenario is surveyed each time that it is read
def _charted(listed: tuple[tuple[RegionId, Region], ...]) -> dict[RegionId, Region]:
    regions = dict(listed)
    drawn = {id: _outline(_key(id), region) for id, region in listed if region.outline}
    centres: dict[RegionId, geometry.Point] = {}
    for id, region in listed:
        if (region.x is None) != (region.y is None) or (region.x is None and id not in drawn):
            raise ScenarioError(_key(id), _("Give a region both x and y, or an outline."))
        if id in drawn and region.x is not None and not geometry.holds(drawn[id], region.centre):
            raise ScenarioError(f"{_key(id)}.x", _("The point at x and y is outside the region’s outline."))
        centre = geometry.middle(drawn[id]) if region.x is None else region.centre
        if twin := next((other for other, point in centres.items() if point == centre and id not in drawn), None):
            raise ScenarioError(f"{_key(id)}.x", _("{region} has the same x and y.", region=say(regions[twin].name)))
        centres[id] = centre
    if far := geometry.stray(centres, drawn):
        cause = _("{region} is too far from the rest of the map. Check its figures.", region=say(regions[far].name))
        raise ScenarioError(_key(far), cause)
    if pair := geometry.overlap(drawn):
        cause = _("This outline overlaps that of {region}.", region=say(regions[pair[0]].name))
        raise ScenarioError(f"{_key(pair[1])}.outline", cause)
    outlines = geometry.shapes(centres, drawn)
    return {id: replace(region, x=centres[id][0], y=centres[id][1], outline=outlines[id]) for id, region in listed}


def _outline(key: str, region: Region) -> geometry.Outline:
    if len(set(region.outline)) < 3:
        raise ScenarioError(f"{key}.outline", _("An outline has at least three points."))
    if point := geometry.crossing(region.outline):
        cause = _(
            "The outline of {region} crosses itself at {x:g}, {y:g}.", region=say(region.name), x=point[0], y=point[1]
        )
        raise ScenarioError(f"{key}.outline", cause + " " + _("List its points in order, going round it."))
    return region.outline


@lru_cache(maxsize=8)
def _neighbours(outlines: tuple[tuple[RegionId, geometry.Outline], ...]) -> list[tuple[str, str]]:
    return geometry.neighbours(dict(outlines))


def read_links(world: World, given: Sequence[Link], names: References) -> Links:
    links: Links = {id: {} for id in world.regions}
    for n, link in enumerate(given):
        (here, there), kind = names.link(f"link[{n}]", link.between, link.kind)
        if there in links[here]:
            raise ScenarioError(f"link[{n}].between", _("These two regions are already linked."))
        links[here][there] = links[there][here] = kind
    if world.frame.link_neighbours:
        for here, there in _neighbours(tuple((id, region.outline) for id, region in world.regions.items())):
            kind = "sea" if world.is_sea(here) or world.is_sea(there) else "plain"
            links[here][there] = links[there][here] = links[here].get(there, kind)
    return {id: {there: near[there] for there in sorted(near, key=rank)} for id, near in links.items()}


def check_reach(world: World, links: Links, effects: Iterable[Effect]) -> None:
    """Units must be able to get to each region, on foot or through ports and beaches.

    A link that an effect opens will do, where the map has a closed one for aircraft to follow.
    """
    later = [(set(effect.between), effect.kind) for effect in effects if effect.do == "set_link"]

    def is_open(here: RegionId, there: RegionId) -> bool:
        kinds = [links[here][there], *(kind for ends, kind in later if ends == {here, there})]
        carried = {world.link_kinds[kind].carries for kind in kinds}
        has_quays = all(world.is_sea(id) or "port" in world.regions[id].structures for id in (here, there))
        return bool(carried & {"land", "landings"}) or ("ships" in carried and has_quays)

    parts: list[dict[str, int]] = []
    for id in links:
        if not any(id in part for part in parts):
            parts.append(
                geometry.distances([id], lambda here: (there for there in links[here] if is_open(here, there)))
            )
    main = max(parts, key=len)
    for id, region in world.regions.items():
        # A sea that no port opens on is only scenery, but aircraft must find their way over it.
        if id not in main and not (world.is_sea(id) and id in geometry.distances(main, links.__getitem__)):
            cause = _(
                "No unit can reach {region}: no open link joins it to the rest of the map.", region=say(region.name)
            )
            raise ScenarioError(f"{_key(id)}.name", cause)
        if "port" in region.structures and not any(world.is_sea(there) and is_open(id, there) for there in links[id]):
            raise ScenarioError(f"{_key(id)}.structures", _("A port needs a link to a sea."))


def check_forces(world: World, forces: Sequence[tuple[str, Unit]]) -> None:
    loads = Counter[tuple[RegionId, str]]()
    for key, unit in forces:
        if not unit.region or world.is_sea(unit.region):
            continue
        kind, region = world.types[unit.type], world.regions[unit.region]
        if region.owner != unit.side:
            raise ScenarioError(
                f"{key}.region", _("{region} does not belong to this unit’s side.", region=say(region.name))
            )
        loads[unit.region, kind.domain] += kind.stacking if kind.domain == "land" else 1
        if loads[unit.region, "land"] > (most := world.terrain(unit.region).stacking):
            cause = _("{region} holds at most {most} stacking points.", region=say(region.name), most=most)
            raise ScenarioError(f"{key}.region", cause)
        if loads[unit.region, "air"] > (most := world.defaults.airfield_capacity):
            raise ScenarioError(f"{key}.region", _("An airfield holds at most {most} aircraft.", most=most))
