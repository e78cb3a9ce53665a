"""From a scenario's tables to the world that is played in. What is wrong in them is refused, with its key."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from rules.kernel.scenarios import ScenarioError
from rules.kernel.seats import SeatId
from rules.kernel.tomlfiles import convert
from rules.operations.atlas import chart, check_forces, check_reach, read_links
from rules.operations.references import References, Register
from rules.operations.scenario import Camp, Card, Force, Incident, Option, Region, Scenario
from rules.operations.state import Unit
from rules.operations.tables import GARRISON, LINK_KINDS, TERRAINS, LinkKind, Table, Terrain, UnitType
from rules.operations.texts import _
from rules.operations.world import Links, World

T = TypeVar("T", bound=Table)
SEATS = "S1", "S2"


@dataclass(frozen=True)
class Survey:
    world: World
    links: Links
    units: tuple[Unit, ...]
    incidents: tuple[Incident, ...]


def survey(scenario: Scenario) -> Survey:
    if len(scenario.side) != len(SEATS):
        raise ScenarioError("side", _("A scenario has two [[side]] tables."))
    if not scenario.region:
        raise ScenarioError("region", _("A scenario needs a map: give each region a [[region]] table."))
    terrains = _over("terrain", scenario.terrain, TERRAINS, Terrain)
    link_kinds = _over("link_kind", scenario.link_kind, LINK_KINDS, LinkKind)
    types = {id: _type(f"type.{id}", fields) for id, fields in scenario.type.items()}
    names = References(scenario, SEATS, terrains, link_kinds, types)
    regions = {f"R{n + 1}": _region(names, f"region[{n}]", one) for n, one in enumerate(scenario.region)}

    defaults, frame = scenario.defaults, scenario.scenario
    garrison = UnitType(defence=defaults.garrison_defence, morale=defaults.garrison_morale, hp=defaults.garrison_hp)
    world = World(
        frame=replace(frame, first=names.sides.find("scenario.first", frame.first) if frame.first else SEATS[0]),
        defaults=defaults,
        terrains=terrains,
        link_kinds=link_kinds,
        types={GARRISON: garrison} | types,
        camps={seat: _camp(names, f"side[{n}]", scenario.side[n]) for n, seat in enumerate(SEATS)},
        regions=chart(regions),
        cards={card.id: names.card(f"card[{n}]", card) for n, card in enumerate(scenario.card)},
    )
    links = read_links(world, scenario.link, names)
    forces = list(_forces(names, world, scenario.unit))
    check_forces(world, forces)
    incidents = tuple(names.incident(f"event[{n}]", incident) for n, incident in enumerate(scenario.event))
    options = (option for incident in incidents for option in incident.options)
    causes: list[Card | Incident | Option] = [*world.cards.values(), *incidents, *options]
    check_reach(world, links, (effect for cause in causes for effect in cause.effects))
    return Survey(world, links, tuple(unit for _key, unit in forces), incidents)


def _read(key: str, fields: object, shape: type[T], base: Mapping[str, Any] = {}) -> T:
    if not isinstance(fields, dict):
        raise ScenarioError(key, _("This must be a table, such as [{key}], with its values below it.", key=key))
    try:
        return convert({**base, **fields}, shape, strict=False)
    except ScenarioError as error:
        raise ScenarioError(f"{key}.{error.key}", error.cause) from None


def _over(table: str, given: Mapping[str, Any], built_in: Mapping[str, T], shape: type[T]) -> dict[str, T]:
    """Each of the scenario's starts from the built-in one of its key, or that it says it is like, or the first."""
    found, known = dict(built_in), Register.of(built_in)
    for id, fields in given.items():
        like = id if id in built_in else next(iter(built_in))
        if isinstance(fields, dict) and "like" in fields:
            like = known.find(f"{table}.{id}.like", str(fields["like"]))
        read = _read(f"{table}.{id}", fields, shape, msgspec.to_builtins(built_in[like]))
        found[id] = replace(read, like=like, name=read.name or ("" if id in built_in else id))  # type: ignore[attr-defined]
    return found


def _type(key: str, fields: object) -> UnitType:
    kind = _read(key, fields, UnitType)
    if key == f"type.{GARRISON}":
        raise ScenarioError(key, _("That is the type of a fortress’s own men. Set their figures in [defaults]."))
    if kind.kind == "leader" and kind.stacking:
        raise ScenarioError(f"{key}.stacking", _("A leader has no stacking."))
    for trait in kind.traits:
        domain = {"fighter": "air", "tactical": "air", "transport": "sea"}.get(trait, kind.domain)
        if kind.domain != domain:
            raise ScenarioError(f"{key}.traits", _('“{trait}” needs domain = "{domain}".', trait=trait, domain=domain))
    return kind


def _region(names: References, key: str, region: Region) -> Region:
    terrain = names.terrains.find(f"{key}.terrain", region.terrain)
    if names.is_sea(terrain) and (region.owner or region.source or region.points or region.is_built or region.flak):
        raise ScenarioError(key, _("A sea has no owner, points, source, structures or flak."))
    if region.flak and not region.is_built:
        raise ScenarioError(f"{key}.flak", _("Flak needs a structure or a fortress in its region."))
    return replace(
        region,
        terrain=terrain,
        owner=region.owner and names.sides.find(f"{key}.owner", region.owner),
        source=region.source and names.sides.find(f"{key}.source", region.source),
    )


def _camp(names: References, key: str, camp: Camp) -> Camp:
    return replace(
        camp,
        deck=tuple(names.cards.find(f"{key}.deck[{n}]", card) for n, card in enumerate(camp.deck)),
        sudden_death=names.conditions(f"{key}.sudden_death", camp.sudden_death, has_side=True, has_target=False),
    )


def _forces(names: References, world: World, forces: Sequence[Force]) -> Iterator[tuple[str, Unit]]:
    """Each unit, with the key of its table."""
    counts: dict[SeatId, int] = dict.fromkeys(SEATS, 0)
    for n, force in enumerate(forces):
        key = f"unit[{n}]"
        seat, type = names.sides.find(f"{key}.side", force.side), names.types.find(f"{key}.type", force.type)
        nations, full = list(world.camps[seat].nations), world.types[type].hp
        if bool(force.region) == bool(force.turn or force.entries) or bool(force.turn) != bool(force.entries):
            raise ScenarioError(key, _("Give a unit either a region, or a turn and entries."))
        if (force.hp or 0) > full:
            raise ScenarioError(f"{key}.hp", _("A unit of this type has at most {most} hp.", most=full))
        nation = Register.of(nations).find(f"{key}.nation", force.nation) if force.nation else "".join(nations[:1])
        for _copy in range(force.count):
            counts[seat] += 1
            unit = Unit(
                id=f"U{counts[seat]}",
                side=seat,
                type=type,
                hp=force.hp or full,
                nation=nation,
                name=force.name,
                region=force.region and names.berth(f"{key}.region", force.region, type),
                due=force.turn or 0,
                entries=tuple(names.berth(f"{key}.entries[{m}]", id, type) for m, id in enumerate(force.entries)),
            )
            yield key, unit
