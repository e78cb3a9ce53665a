"""Another game's battle, played as a short game of Tactics."""

from collections import Counter
from collections.abc import Iterator, Mapping

from rules.boards import squares
from rules.boards.squares import Cell
from rules.kernel.engagements import ATTACKER, DEFENDER, Arm, Battlefield, Engagement, Feature, Result, fought_out
from rules.tactics.scenario import Scenario
from rules.tactics.state import Side, State
from rules.tactics.tables import BUILDING_WORTH, FULL_HP, UNITS

ROUNDS = 6
COLUMNS, ROWS = 9, 11  # the front lines are eight steps apart, so that no tank strikes in the very first turn

# The larger army costs 1 for so many points, within bounds that keep a turn short enough to write on a phone.
POINTS_PER_COST, LEAST_COST, MOST_COST = 25, 20, 44
COST_PER_INFANTRY = 14  # infantry is far stronger than its cost, so every army gets the same share of it
# What each arm fields, in turn. Nothing dear: a few big units lose to many small ones of the same cost.
TROOPS: Mapping[Arm, tuple[str, ...]] = {
    "foot": ("TANK", "BAZOOKA"),
    "missile": ("ARTILLERY", "BAZOOKA"),
    "mounted": ("RECON", "TANK"),
    "heavy": ("TANK",),
    "engines": ("ARTILLERY",),
    "flying": ("COPTER",),
}

# The attacker's half of the field, from the north. The defender's is the same, turned about. Later ones paint over.
_OPEN_COUNTRY = {"=": "E1 E2 E3 E4 E5 E6", "f": "B4 G5", "m": "I3"}
_FEATURES: Mapping[Feature, Mapping[str, str]] = {
    "forest": {"f": "A3 A4 B5 C4 C6 D5 F4 G4 H5 H3 I5"},
    "hills": {"m": "C5 G4 A5", "f": "H4"},
    "mountain": {"m": "A3 A4 A5 A6 B5 B6 C4 H4 I4 I5 H5"},
    "marsh": {"~": "A5 C4 H4 G6", "b": "B5 C5 D4 G4 H5 F5 A4"},
    "river": {"~": "A6 B6 D6", "b": "C6"},
    "town": {"C": "D5 F5 C4"},
}
_POSTS = ("D4", "F4", "C5", "F5", "D5")  # woods for the abler commander, one for each point that it has over the other
_LINE = ("E2", "D2", "F2", "C2", "G2", "B2", "H2", "A2", "I2")
_REAR = ("E1", "D1", "F1", "C1", "G1", "B1", "H1", "A1", "I1")
# The HQ first. Its garrison fills these cells in order, with its guns behind them.
_STRONGHOLD = ("E9", "D9", "F9", "E8", "D8", "F8", "C9", "G9", "E10")
_LEAST_BUILDINGS = 3

Army = list[tuple[str, int]]  # types and HP


class Host(Battlefield):
    def scenario(self, engagement: Engagement) -> Scenario:
        armies, signs = muster(engagement), _ground(engagement)
        lines, lines_of_battle = [], [(_LINE, _REAR), (tuple(map(_turned, _LINE)), tuple(map(_turned, _REAR)))]
        if engagement.is_fortified:
            # Enough buildings that the score is the defender's unless the attacker comes to take the place.
            lead = (_cost(armies[ATTACKER]) - _cost(armies[DEFENDER])) // (FULL_HP * BUILDING_WORTH)
            hq, *houses = _STRONGHOLD[: max(_LEAST_BUILDINGS, lead + 1)]
            signs |= {cell: "." for cell in _STRONGHOLD if signs.get(cell) != "="}
            signs |= dict.fromkeys(houses, "C") | {hq: "H"}
            lines.append(f"owner 2 {hq} {' '.join(houses)}")
            lines_of_battle[DEFENDER] = _STRONGHOLD, ("D10", "F10", "C10", "G10", *lines_of_battle[DEFENDER][1])
        for side, (army, (front, rear)) in enumerate(zip(armies, lines_of_battle, strict=True), 1):
            lines += (f"unit {side} {type} {cell} {hp}" for type, cell, hp in _drawn_up(army, front, rear))
        shore = "b~" * ("coast" in engagement.ground)
        rows = (
            "".join(signs.get(squares.name(column, row), ".") for column in range(1, COLUMNS + 1)) + shore
            for row in range(1, ROWS + 1)
        )
        return Scenario(
            mode="battle",
            rounds=ROUNDS,
            order="seats" if engagement.is_fortified else "dice",
            fog=False,  # as across a table
            map="\n".join([*rows, "", *lines]),
        )

    def result(self, state: State) -> Result:
        if state.outcome is None:
            raise ValueError("the battle is not over")
        sides, winners = list(state.sides.values()), state.outcome.winners
        winner = list(state.sides).index(winners[0]) if len(winners) == 1 else None
        # A side that loses its HQ surrenders too.
        is_given_up = winner is not None and bool(sides[1 - winner].surrendered)
        return fought_out(winner, [_lost(side) for side in sides], is_given_up=is_given_up)


def muster(engagement: Engagement) -> list[Army]:
    worths = [max(1, side.worth) for side in engagement.sides]
    largest = min(MOST_COST, max(LEAST_COST, max(worths) // POINTS_PER_COST))
    return [
        _army(largest * worth / max(worths), side.arms, faces_aircraft=other.arms.get("flying", 0) >= 25)
        for worth, side, other in zip(worths, engagement.sides, reversed(engagement.sides), strict=True)
    ]


def _army(budget: float, arms: Mapping[Arm, int], *, faces_aircraft: bool) -> Army:
    tenths = max(1, round(budget * FULL_HP))
    # A wounded unit makes up the fraction only where that is a good part of the whole.
    funds, odd_hp = divmod(tenths, FULL_HP) if budget < LEAST_COST / 2 else (round(budget), 0)
    types = ["INFANTRY"] * min(funds, max(1, funds // COST_PER_INFANTRY))
    types += ["FLAK"] * (faces_aircraft and funds >= 2 * UNITS["FLAK"].cost)
    funds -= sum(UNITS[type].cost for type in types)
    shares = {arm: share for arm, share in arms.items() if share > 0} or {"foot": 100}
    owed = {arm: funds * shares.get(arm, 0) / sum(shares.values()) for arm in TROOPS}
    fielded = Counter[Arm]()
    while funds:
        choices = {}
        for arm, troops in TROOPS.items():
            in_turn = (troops[(fielded[arm] + n) % len(troops)] for n in range(len(troops)))
            if (arm in shares or arm == "foot") and (type := next((t for t in in_turn if UNITS[t].cost <= funds), "")):
                choices[arm] = type
        arm = max(choices, key=lambda arm: (arm in shares, owed[arm]), default="foot")
        types.append(choices.get(arm, "INFANTRY"))
        fielded[arm] += 1
        owed[arm] -= UNITS[types[-1]].cost
        funds -= UNITS[types[-1]].cost
    return [(type, FULL_HP) for type in types] + [("INFANTRY", odd_hp)] * bool(odd_hp)


def _cost(army: Army) -> int:
    """In tenths."""
    return sum(UNITS[type].cost * hp for type, hp in army)


def _drawn_up(army: Army, front: tuple[Cell, ...], rear: tuple[Cell, ...]) -> Iterator[tuple[str, Cell, int]]:
    """The dearest in the middle, and the guns behind."""
    free = [*front, *rear]
    for type, hp in sorted(army, key=lambda unit: -UNITS[unit[0]].cost):
        cell = next((cell for cell in free if (cell in rear) == UNITS[type].is_indirect), free[0])
        free.remove(cell)
        yield type, cell, hp


def _turned(cell: Cell) -> Cell:
    column, row = squares.position(cell)
    return squares.name(COLUMNS + 1 - column, ROWS + 1 - row)


def _ground(engagement: Engagement) -> dict[Cell, str]:
    signs: dict[Cell, str] = {}
    for layer in _OPEN_COUNTRY, *(layer for feature, layer in _FEATURES.items() if feature in engagement.ground):
        for sign, cells in layer.items():
            signs |= {half: sign for cell in cells.split() for half in (cell, _turned(cell))}
    edge = engagement.sides[ATTACKER].command - engagement.sides[DEFENDER].command
    return signs | {cell if edge > 0 else _turned(cell): "f" for cell in _POSTS[: abs(edge)]}


def _lost(side: Side) -> int:
    """Per cent of the worth that it fielded."""
    left = side.surrendered + sum(unit.kind.cost * unit.hp for unit in side.units.values())
    return max(0, round(100 * (1 - left / side.fielded)))


BATTLEFIELD: Battlefield | None = Host()
