"""What a seat knows: the map, who holds each town, its own armies, and the enemies near them."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from rules.boards.hexes import Hex, distance
from rules.kernel.seats import PUBLIC, REFEREE, SeatId
from rules.warmachine.game.country import Country
from rules.warmachine.game.scenario import Terms
from rules.warmachine.game.state import Army, ArmyId, Ending, Side, State, Town

ROUGHLY = 100  # heads


class View(Struct, frozen=True, kw_only=True):
    viewer: str
    turn: int
    terms: Terms
    country: Country
    names: dict[SeatId, str]
    towns: dict[Hex, Town]
    points: dict[SeatId, int]
    ending: Ending | None
    # The viewer's own: the public and the referee have none.
    armies: dict[ArmyId, Army] = {}
    routed: dict[ArmyId, Army] = {}
    lost: int = 0
    in_sight: tuple[Hex, ...] = ()
    enemies: dict[Hex, int] = {}  # roughly how many heads, all the armies of a hex together
    battles: tuple[Hex, ...] = ()  # of the week last played
    truth: State | None = None  # for the referee alone

    @property
    def enemy(self) -> SeatId:
        return next(seat for seat in self.names if seat != self.viewer)

    def is_besieged(self, army: Army) -> bool:
        return army.hex in self.towns and self.towns[army.hex].holds(army)


def view(state: State, viewer: str) -> View:
    side = state.sides.get(viewer, Side(name=""))
    watched = in_sight(state, viewer) if viewer in state.sides else ()
    heads = Counter[Hex]()
    for army in state.armies():
        if army.seat != viewer:
            heads[army.hex] += army.heads
    return View(
        viewer=viewer,
        turn=state.turn,
        terms=state.terms,
        country=state.country,
        names={seat: each.name for seat, each in state.sides.items()},
        towns={hex: _as_seen(town, viewer) for hex, town in state.towns.items()},
        points=state.points(),
        ending=state.ending,
        armies=dict(side.armies),
        routed=dict(side.routed),
        lost=side.lost,
        in_sight=watched,
        enemies={hex: roughly(heads[hex]) for hex in watched if hex in heads},
        battles=() if viewer == PUBLIC else state.battles,
        truth=state if viewer == REFEREE else None,
    )


def in_sight(state: State, seat: SeatId) -> tuple[Hex, ...]:
    eyes = {army.hex for army in state.sides[seat].armies.values()}
    eyes |= {hex for hex, town in state.towns.items() if town.owner == seat}
    return tuple(hex for hex in state.country.board if any(distance(hex, eye) <= state.terms.sight for eye in eyes))


def roughly(heads: int) -> int:
    return max(ROUGHLY, (heads + ROUGHLY // 2) // ROUGHLY * ROUGHLY)


def _as_seen(town: Town, viewer: str) -> Town:
    if viewer in (town.owner, REFEREE):
        return town
    return replace(town, stores=0, siege=None if viewer == PUBLIC else town.siege)
