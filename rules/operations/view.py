"""What a seat, the public or the referee knows."""

import msgspec
from msgspec.structs import replace

from rules.kernel.seats import REFEREE, SeatId
from rules.operations.scenario import Incident
from rules.operations.state import Clash, Fortress, Lasting, Outcome, Side, Sighting, State, Unit
from rules.operations.supply import network
from rules.operations.tables import UnitType
from rules.operations.world import Links, RegionId, World

# What `imagine` makes of enemies that could only be counted.
_UNKNOWN = {
    "?land": UnitType(domain="land", hp=6),
    "?air": UnitType(domain="air", hp=6),
    "?sea": UnitType(domain="sea", hp=6),
}


class Banner(msgspec.Struct, frozen=True, kw_only=True):
    """What is public of a side."""

    name: str  # the seat's; that of the side it plays is in `world.camps`
    is_bot: bool
    score: int  # regions, kills and bonus together
    kills: int
    bonus: int
    cards: int  # in hand


class Stronghold(msgspec.Struct, frozen=True, kw_only=True):
    holder: SeatId  # it is besieged if the region has another owner
    rolls: int  # for surrender, in this siege
    garrison: int | None = None  # this and the next are for its holder only
    shortages: int | None = None


class View(msgspec.Struct, frozen=True, kw_only=True):
    viewer: str
    world: World
    links: Links
    owners: dict[RegionId, SeatId]
    fortresses: dict[RegionId, Stronghold]
    sides: dict[SeatId, Banner]
    turn: int
    half: int
    active: SeatId
    outcome: Outcome | None
    incidents: dict[str, Incident]  # the public events, and the viewer's private ones
    fired: tuple[str, ...]
    flags: tuple[str, ...]
    lasting: tuple[Lasting, ...]
    own: Side | None = None  # a seat's: units, reinforcements, hand, policies, sightings
    # A seat's regions that are in supply as far as it knows, each with its steps from a source or a working relay.
    supply: dict[RegionId, int] = {}
    state: State | None = None  # the referee's

    @property
    def is_to_play(self) -> bool:
        return self.viewer == self.active and not self.outcome

    @property
    def units(self) -> dict[str, Unit]:
        return self.own.units if self.own else {}

    @property
    def enemies(self) -> dict[RegionId, Sighting]:
        """Those in sight now."""
        return {id: seen for id, seen in self.own.sightings.items() if id in self.own.in_sight} if self.own else {}

    @property
    def battles(self) -> list[Clash]:
        """Those of the last two half-turns. Both sides know of each, and the public of none."""
        side = self.own or (next(iter(self.state.sides.values())) if self.state else None)
        return side.clashes if side else []

    def holder(self, region: RegionId) -> SeatId:
        return self.fortresses[region].holder if region in self.fortresses else self.owners.get(region, "")


def view(state: State, viewer: str) -> View:
    def knows(secret_of: SeatId) -> bool:
        return not secret_of or viewer in (secret_of, REFEREE)

    incidents = {id: one for id, one in state.incidents.items() if knows(one.side if one.private else "")}
    camps = {id: camp if knows(id) else replace(camp, briefing="") for id, camp in state.world.camps.items()}
    known = View(
        viewer=viewer,
        world=replace(state.world, camps=camps),
        links=state.links,
        owners=state.owners,
        fortresses={id: _stronghold(one, viewer in (one.holder, REFEREE)) for id, one in state.fortresses.items()},
        sides={id: _banner(state, side) for id, side in state.sides.items()},
        turn=state.turn,
        half=state.half,
        active=state.active,
        outcome=state.outcome,
        incidents=incidents,
        fired=tuple(id for id in state.fired if id in incidents),
        flags=tuple(sorted(flag for flag, secret_of in state.flags.items() if knows(secret_of))),
        lasting=tuple(one for one in state.lasting if knows(one.secret_of) and one.until > state.half),
        own=state.sides.get(viewer),
        state=state if viewer == REFEREE else None,
    )
    # The true network could give away a warship that the side has not seen.
    return replace(known, supply=network(imagine(known), viewer)) if known.own else known


def _banner(state: State, side: Side) -> Banner:
    score = state.score(side.id)
    return Banner(
        name=side.name, is_bot=side.is_bot, score=score, kills=side.kills, bonus=side.bonus, cards=len(side.hand)
    )


def _stronghold(fortress: Fortress, is_known: bool) -> Stronghold:
    known = {"garrison": fortress.garrison, "shortages": fortress.shortages} if is_known else {}
    return Stronghold(holder=fortress.holder, rolls=fortress.rolls, **known)


def imagine(view: View) -> State:
    """The game as a seat believes it to be, as a copy that may be played on.

    An enemy that could only be counted is taken for a combat unit, of type "?land", "?air" or "?sea".
    """
    assert view.own
    enemy = view.world.enemy_of(view.viewer)
    banner, full = view.sides[enemy], view.world.defaults.garrison_hp
    other = Side(id=enemy, name=banner.name, kills=banner.kills, bonus=banner.bonus)
    for region, seen in view.enemies.items():
        counted = [("?land", 6)] * seen.land + [("?air", 6)] * seen.air + [("?sea", 6)] * seen.sea
        for type, hp in [(one.type, one.hp) for one in seen.units] or counted:
            id = f"U{len(other.units) + 1}"
            other.units[id] = Unit(id=id, side=enemy, type=type, hp=hp, region=region)
    own = _SIDE.decode(msgspec.msgpack.encode(view.own))
    return State(
        world=replace(view.world, types=view.world.types | _UNKNOWN),
        incidents=view.incidents,
        links={id: dict(neighbours) for id, neighbours in view.links.items()},
        owners=dict(view.owners),
        fortresses={
            id: Fortress(
                holder=one.holder,
                garrison=full if one.garrison is None else one.garrison,
                rolls=one.rolls,
                shortages=one.shortages or 0,
            )
            for id, one in view.fortresses.items()
        },
        sides={id: own if id == own.id else other for id in view.sides},
        turn=view.turn,
        half=view.half,
        active=view.active,
        lasting=list(view.lasting),
        flags=dict.fromkeys(view.flags, ""),
        fired=list(view.fired),
    )


_SIDE = msgspec.msgpack.Decoder(Side)
