"""Units as a player sees them: in stacks, one for each side and domain in a region."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.kernel.seats import SeatId
from rules.operations import words
from rules.operations.state import Seen, Side, Sighting, Unit
from rules.operations.tables import Domain
from rules.operations.texts import _, plural
from rules.operations.view import View
from rules.operations.world import RegionId

MEMORY = 1  # turns for which enemies that are no longer in sight are still shown
DOMAINS: tuple[Domain, ...] = "land", "sea", "air"


@dataclass
class Stack:
    region: RegionId
    side: SeatId
    domain: Domain
    count: int = 0
    known: list[Seen] = field(default_factory=list)  # none if they could only be counted
    units: list[Unit] = field(default_factory=list)  # the viewer's own
    is_inside: bool = False
    last_seen: int | None = None  # the turn, if it is only remembered


def stacks(view: View) -> list[Stack]:
    if view.state:
        return [stack for side in view.state.sides.values() for stack in _own(view, side)]
    if not view.own:
        return []
    found = _own(view, view.own)
    for region, sighting in view.own.sightings.items():
        if region in view.own.in_sight or view.turn - sighting.turn <= MEMORY:
            found += _sighted(view, region, sighting, is_remembered=region not in view.own.in_sight)
    return found


def _own(view: View, side: Side) -> list[Stack]:
    found: dict[tuple[int, bool, RegionId], Stack] = {}
    for unit in side.units.values():
        domain = view.world.types[unit.type].domain
        new = Stack(unit.region, side.id, domain, is_inside=unit.is_inside)
        stack = found.setdefault((DOMAINS.index(domain), unit.is_inside, unit.region), new)
        stack.count += 1
        stack.known.append(Seen(unit.type, unit.hp))
        stack.units.append(unit)
    return [found[key] for key in sorted(found, key=lambda key: key[:2])]


def _sighted(view: View, region: RegionId, sighting: Sighting, *, is_remembered: bool) -> Iterator[Stack]:
    enemy, turn = view.world.enemy_of(view.viewer), sighting.turn if is_remembered else None
    for domain in DOMAINS:
        if count := getattr(sighting, domain):
            known = [one for one in sighting.units if view.world.types[one.type].domain == domain]
            yield Stack(region, enemy, domain, count, known, last_seen=turn)


def is_cut_off(view: View, region: RegionId) -> bool:
    """A scenario may do without supply altogether."""
    return region not in view.supply and view.world.frame.phases.supply != 0


def counted(stack: Stack) -> str:
    match stack.domain:
        case "land":
            return plural("{n} land unit", "{n} land units", stack.count)
        case "air":
            return plural("{n} air unit", "{n} air units", stack.count)
    return plural("{n} ship", "{n} ships", stack.count)


def described(view: View, stack: Stack) -> str:
    """As closely as it is known."""
    if not stack.known:
        return counted(stack)
    hp = sum(one.hp for one in stack.known)
    return _("{units} ({hp} HP)", units=words.tally(view, (one.type for one in stack.known)), hp=hp)


def condition(view: View, unit: Unit) -> str:
    """3/4 HP, entrenched"""
    notes = [_("{hp}/{full} HP", hp=unit.hp, full=view.world.types[unit.type].hp)]
    notes += [_("out of supply")] if unit.unsupplied else []
    notes += [_("entrenched")] if unit.is_entrenched else []
    notes += [_("in the fortress")] if unit.is_inside else []
    notes += [_("covers {region}", region=words.region_name(view, unit.cover))] if unit.cover else []
    return ", ".join(notes)
