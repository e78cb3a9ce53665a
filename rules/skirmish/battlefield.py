"""Another game's battle, played as a short skirmish."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from rules.kernel.engagements import ATTACKER, DEFENDER, Arm, Battlefield, Engagement, Feature, Result, fought_out
from rules.skirmish.scenario import Scenario
from rules.skirmish.state import State
from rules.skirmish.tables import UNITS

ROUNDS = 6
WIDTH, DEPTH = 110, 100  # centimetres, as in a table's text

# The larger force costs 1 for so many points of worth, within bounds that keep a turn short enough to write on a phone.
WORTH_PER_POINT, LEAST_POINTS, MOST_POINTS = 3, 250, 400
RIFLES_FOR_EVERY = 150  # points: whatever its arms, a force needs infantry for the objectives
TROOPS: Mapping[Arm, tuple[str, ...]] = {  # what each arm fields, in turn
    "foot": ("SMG", "RIFLES", "GRENADIERS"),
    "missile": ("MG", "SNIPER", "RIFLES"),
    "mounted": ("BIKES", "CAR"),
    "heavy": ("TANK", "CAR"),
    "engines": ("MORTAR", "GUN"),
    "flying": ("CAR", "BIKES"),
}

Force = list[tuple[str, int]]  # types and figures
Corners = Sequence[tuple[float, float]]
Patch = tuple[str, Corners]  # an area's name and flags, and its outline


def _blob(x: int, y: int, across: int, up: int) -> Corners:
    """An oval with lobes, which differ from place to place."""
    angles = (n * math.tau / 12 for n in range(12))
    lobes = ((angle, 1 + 0.14 * math.sin(3 * angle + x + y)) for angle in angles)
    return [(x + across / 2 * lobe * math.cos(angle), y + up / 2 * lobe * math.sin(angle)) for angle, lobe in lobes]


def _box(x: int, y: int, across: int, up: int) -> Corners:
    return [(x + east * across / 2, y + north * up / 2) for east, north in ((-1, -1), (1, -1), (1, 1), (-1, 1))]


WOOD, HOUSE, ROCKS = "wood cover blocks novehicles", "house cover blocks novehicles", "rocks cover novehicles"
# The attacker's half of the table. The defender's is the same, turned about.
_OPEN_COUNTRY: Sequence[Patch] = (
    ("field cover", [(70, 22), (88, 20), (90, 31), (72, 33)]),
    (WOOD, _blob(33, 31, 18, 12)),
    ("orchard cover", _blob(18, 44, 14, 10)),
    ("hedge cover blocks", [(47, 42), (55, 41), (63, 43), (63, 45), (55, 43), (47, 44)]),
)
_FEATURES: Mapping[Feature, Sequence[Patch]] = {
    "hills": (("hill height=1", _blob(86, 38, 34, 22)),),
    "mountain": (
        ("hill height=2", _blob(92, 38, 26, 18)),
        ("cliff impassable blocks height=3", _blob(101, 36, 10, 10)),
        (ROCKS, _blob(86, 41, 12, 8)),
    ),
    "forest": ((WOOD, _blob(58, 28, 16, 12)), (WOOD, _blob(98, 27, 18, 12)), (WOOD, _blob(9, 27, 14, 12))),
    "marsh": (("marsh novehicles", _blob(74, 41, 20, 12)), ("lake impassable", _blob(74, 41, 9, 6))),
    "river": (
        ("river impassable", [(0, 50), (7, 51), (14, 50), (14, 54), (7, 55), (0, 54)]),
        ("ford", _box(19, 52, 10, 5)),
        ("river impassable", [(24, 50), (34, 52), (43, 49), (50, 48), (50, 52), (43, 53), (34, 56), (24, 54)]),
        ("bridge", _box(55, 50, 10, 6)),
    ),
    "coast": (("lake impassable", [(0, 58), (5, 61), (8, 68), (6, 75), (0, 78)]),),
    "town": ((HOUSE, _box(45, 36, 7, 6)), (HOUSE, _box(66, 35, 7, 6)), (HOUSE, _box(80, 40, 8, 6))),
}
# A wall for the abler commander, for each point that it has over the other.
_WALLS = [_box(x, y, 10, 2) for x, y in ((55, 37), (92, 44), (30, 43), (76, 37), (14, 35))]
_OBJECTIVES = ("19,50", "55,50", "91,50")
# Behind walls, the defender sets up along the rampart and has every objective at its back.
_STRONGHOLD: Sequence[Patch] = (
    ("ruin cover", [(8, 76), (55, 75), (102, 76), (102, 84), (8, 84)]),
    *((HOUSE, _box(x, 90, 8, 6)) for x in (35, 55, 75)),
)
_KEEP, _GARRISON, _INNER_OBJECTIVES = "55,90", "8,68 102,68 102,92 8,92", ("35,86", "55,86", "75,86")


class Host(Battlefield):
    def scenario(self, engagement: Engagement) -> Scenario:
        leaders = "LEADER", f"LEADER {_KEEP}" if engagement.is_fortified else "LEADER"
        forces = (
            "\n".join([leader, *(f"{type} figures={figures}" for type, figures in force)])
            for leader, force in zip(leaders, muster(engagement), strict=True)
        )
        return Scenario(
            rounds=ROUNDS,
            order="seats" if engagement.is_fortified else "dice",
            tables=("\n".join(_table(engagement)),),
            forces=tuple(forces),
        )

    def result(self, state: State) -> Result:
        if state.outcome is None:
            raise ValueError("the battle is not over")
        battle, seats = state.results[-1], list(state.sides)
        lost = [min(100, round(100 * battle.tallies[id].lost / max(1, battle.tallies[id].fielded))) for id in seats]
        winner = seats.index(battle.winner) if battle.winner else None
        return fought_out(winner, lost, is_given_up=battle.ending == "resigned")


def muster(engagement: Engagement) -> list[Force]:
    worths = [max(1, side.worth) for side in engagement.sides]
    largest = min(MOST_POINTS, max(LEAST_POINTS, max(worths) // WORTH_PER_POINT))
    budgets = [largest * worth // max(worths) for worth in worths]
    forces = [_force(budget, side.arms) for budget, side in zip(budgets, engagement.sides, strict=True)]
    # Small arms cannot harm armour, so a side that faces some gives up other troops for bazookas.
    armour = [sum(UNITS[type].points for type, _figures in force if UNITS[type].is_vehicle) for force in forces]
    return [
        _force(budget, side.arms, bazookas=math.ceil(faced / 3 / UNITS["BAZOOKAS"].points))
        for budget, side, faced in zip(budgets, engagement.sides, reversed(armour), strict=True)
    ]


def _force(budget: int, arms: Mapping[Arm, int], bazookas: int = 0) -> Force:
    force = Force()

    def funds() -> int:
        return budget - sum(UNITS[type].points * figures for type, figures in force)

    def enlist(type: str, figures: int) -> None:
        whole, odd = divmod(max(0, min(figures, funds() // UNITS[type].points)), UNITS[type].figures)
        force.extend([(type, UNITS[type].figures)] * whole + [(type, odd)] * bool(odd))

    enlist("RIFLES", UNITS["RIFLES"].figures * max(1, budget // RIFLES_FOR_EVERY))
    enlist("BAZOOKAS", bazookas)
    shares = {arm: share for arm, share in arms.items() if share > 0} or {"foot": 100}
    owed, fielded = {arm: funds() * share / sum(shares.values()) for arm, share in shares.items()}, Counter[Arm]()
    while choices := {arm: type for arm in owed if (type := _next_of(arm, fielded[arm], funds()))}:
        arm = max(sorted(choices), key=owed.__getitem__)
        kind = UNITS[choices[arm]]
        enlist(kind.name, kind.figures)
        fielded[arm] += 1
        owed[arm] -= kind.points * kind.figures
    enlist("RIFLES", budget)
    return force or [("RIFLES", 1)]


def _next_of(arm: Arm, fielded: int, funds: int) -> str:
    troops = TROOPS[arm]
    in_turn = (troops[(fielded + n) % len(troops)] for n in range(len(troops)))
    return next((type for type in in_turn if UNITS[type].points * UNITS[type].figures <= funds), "")


def _table(engagement: Engagement) -> Iterator[str]:
    half = [patch for feature, layer in _FEATURES.items() if feature in engagement.ground for patch in layer]
    patches = [(kind, side) for kind, corners in [*_OPEN_COUNTRY, *half] for side in (corners, _turned(corners))]
    edge = engagement.sides[ATTACKER].command - engagement.sides[DEFENDER].command
    patches += [("wall cover", wall if edge > 0 else _turned(wall)) for wall in _WALLS[: abs(edge)]]
    yield f"size {WIDTH} {DEPTH}"
    if engagement.is_fortified:
        # The ground before the walls has been cleared.
        patches = [(kind, corners) for kind, corners in patches if max(y for _x, y in corners) < 74] + [*_STRONGHOLD]
        yield f"zone 2 {_GARRISON}"
    for kind, corners in patches:
        yield " ".join(["area", kind, *(f"{x:.1f},{y:.1f}" for x, y in corners)])
    yield from (f"objective {point}" for point in (_INNER_OBJECTIVES if engagement.is_fortified else _OBJECTIVES))


def _turned(corners: Corners) -> Corners:
    return [(WIDTH - x, DEPTH - y) for x, y in corners]


BATTLEFIELD: Battlefield | None = Host()
