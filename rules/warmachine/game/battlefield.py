"""Another game's battle as a war of three weeks, and its end as that game's result."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from math import ceil

from rules.boards import hexes
from rules.boards.hexes import Hex
from rules.kernel.engagements import ATTACKER, DEFENDER, Arm, Contingent, Engagement, Feature, Result, Scale
from rules.kernel.words import clean, key
from rules.warmachine.army import Army, divide_up
from rules.warmachine.game.drawing import Map
from rules.warmachine.game.scenario import ArmyEntry, Scenario, TownEntry, is_name
from rules.warmachine.game.state import Side, State
from rules.warmachine.game.tables import MOST_HEADS
from rules.warmachine.modifiers import SIEGE_WEIGHT, numbers_bonus

TURNS = 3
POINTS_A_HEAD = 5
# Of the weaker side. Smaller armies would outmarch a stronger enemy, all look like 100, and soon disband.
FEWEST_HEADS = 600
RATING, RATING_A_COMMAND, HEAVY_RATING, ENGINES_RATING = 60, 5, 10, 5
RIDING_SPEED = 120
GROUND_BONUS, MOST_ENGINES_BONUS = 10, 30
GARRISON_BONUS = 20  # since the attacker has three tries at the walls

# The field is the same from either end, and three towns down its middle hold all the points.
COLUMNS, ROWS = 7, 5
NORTH, CENTRE, SOUTH = "0401", "0403", "0405"
CAMPS = ("0103", "0703")
STARTS = (("0202", "0204", "0203"), ("0602", "0604", "0603"))
ROADS = ("0103 0203 0303 0403 0503 0603 0703", "0401 0402 0403 0404 0405")
# By feature: the hexes of the attacker's half that it covers, and their sign.
GROUNDS: dict[Feature, dict[Hex, str]] = {
    "forest": dict.fromkeys(("0101", "0201", "0301", "0401", "0402", "0304", "0105", "0205"), "f"),
    "hills": dict.fromkeys(("0102", "0301", "0403", "0404", "0205", "0104"), "h"),
    "mountain": dict.fromkeys(("0101", "0201", "0301", "0304", "0205"), "^") | {"0401": "h", "0403": "h"},
    "marsh": dict.fromkeys(("0304", "0404", "0105", "0205"), "%"),
    "coast": dict.fromkeys(("0105", "0205", "0305"), "s"),
}
SHELTERING: tuple[Feature, ...] = ("forest", "hills", "mountain", "river")
VANGUARD_FIRST: tuple[Arm, ...] = ("flying", "mounted", "missile", "foot", "heavy", "engines")

# A win is given a margin, read like the difference of a single battle, with the losses that such a battle costs.
MAJOR, MASSACRE = 66, 121
MARGIN_BY_ODDS, LOSS_BY_MARGIN = Fraction(1, 2), Fraction(3, 5)
WIPED_OUT = Fraction(9, 10)
LEAST_LOSS, DRAW_LOSS = 20, 5  # per cent


class Battlefield:
    def scenario(self, engagement: Engagement) -> Scenario:
        worths = [max(1, side.worth) for side in engagement.sides]
        times = divide_up(FEWEST_HEADS * POINTS_A_HEAD, min(worths))
        heads = [min(MOST_HEADS, worth * times // POINTS_A_HEAD) for worth in worths]
        towns = _towns(engagement)
        return Scenario(
            title=towns[0].name,
            turns=TURNS,
            sight=COLUMNS,  # as across a table
            towns_fall=engagement.is_fortified,
            map=_map(engagement.ground),
            towns=towns,
            armies=tuple(army for n in (ATTACKER, DEFENDER) for army in _armies(engagement, n, heads[n])),
        )

    def result(self, state: State) -> Result:
        ending, sides = state.ending, list(state.sides.values())
        # Three weeks hold several battles where the other game counts one, so only half of the fallen count.
        losses = [divide_up(100 * _fallen(side), 2 * _mustered(side)) for side in sides]
        # A game that the referee cut short is only charged for the weeks that were played.
        played = Fraction(state.turn - 1, state.terms.turns) if not ending or ending.cause == "referee" else Fraction(1)
        if not ending or ending.winner is None:
            first, second = (max(ceil(DRAW_LOSS * played), lost) for lost in losses)
            return Result(winner=None, scale="draw", losses=(first, second))
        winner = list(state.sides).index(ending.winner)
        loser, points = 1 - winner, list(state.points().values())
        lead = Fraction(1)
        if ending.cause in ("points", "referee"):
            lead = Fraction(points[winner] - points[loser], sum(town.points for town in state.towns.values()))
        weights = [_mustered(side) for side in sides]
        weights[DEFENDER] *= SIEGE_WEIGHT if state.terms.towns_fall else 1
        odds = numbers_bonus(weights[winner], weights[loser]) - numbers_bonus(weights[loser], weights[winner])
        margin = played * lead * (MAJOR + MARGIN_BY_ODDS * odds)
        if _fallen(sides[loser]) >= WIPED_OUT * _mustered(sides[loser]):
            margin = max(margin, Fraction(MASSACRE))
        # Whoever gives up the field is pursued: keeping out of the fight saves no troops.
        pursuit = max(played * LEAST_LOSS, margin * LOSS_BY_MARGIN) * min(weights) / weights[loser]
        losses[loser] = max(losses[loser], ceil(pursuit))
        scale: Scale = "massacre" if margin >= MASSACRE else "major" if margin >= MAJOR else "minor"
        return Result(winner=winner, scale=scale, losses=(losses[ATTACKER], losses[DEFENDER]))


def _fallen(side: Side) -> int:
    return side.lost + sum(wounded.heads for army in (side.armies | side.routed).values() for wounded in army.wounded)


def _mustered(side: Side) -> int:
    return _fallen(side) + sum(army.heads for army in (side.armies | side.routed).values())


def _map(ground: tuple[Feature, ...]) -> Map:
    signs = {hex: sign for feature, cover in GROUNDS.items() if feature in ground for hex, sign in cover.items()}
    rows = [
        " ".join(signs.get(hexes.name(min(column, COLUMNS + 1 - column), row), ".") for column in range(1, COLUMNS + 1))
        for row in range(1, ROWS + 1)
    ]
    rows += [" ".join("~" * COLUMNS)] if "coast" in ground else []
    board, river = hexes.board(COLUMNS, ROWS), ""
    if "river" in ground:  # from one camp's side to the other's, so that it bars neither
        banks = [(hex, near) for hex in board for near in board.neighbours(hex) if (hex[2:], near[2:]) == ("02", "03")]
        river = " ".join(map("/".join, banks))
    bridges = ("0202/0203", "0602/0603") if river else ()
    return Map(drawing="\n".join(rows), roads=ROADS, rivers=(river,) if river else (), bridges=bridges)


def _towns(engagement: Engagement) -> tuple[TownEntry, ...]:
    # Without the other game's hex in brackets, which orders here would take for one of this map.
    place, is_fortified = clean(engagement.place.partition("(")[0]), engagement.is_fortified
    spare = [name for name in ("Aldor", "Brenne", "Corvin", "Dorval", "Esmar") if key(name) != key(place)]
    centre, north, south, west, east = [place, *spare][:5] if is_name(place) else spare
    # The outworks of a fortress are worth less than the fortress, so only storming it wins.
    flank, holder = (1, 2) if is_fortified else (2, 0)
    owner = 2 if is_fortified or "town" in engagement.ground else 0
    return (
        TownEntry(name=centre, hex=CENTRE, points=3, owner=owner, walls=is_fortified, stores=TURNS),
        TownEntry(name=north, hex=NORTH, points=flank, owner=holder),
        TownEntry(name=south, hex=SOUTH, points=flank, owner=holder),
        TownEntry(name=west, hex=CAMPS[ATTACKER], points=0, owner=1),
        TownEntry(name=east, hex=CAMPS[DEFENDER], points=0, owner=2),
    )


def _armies(engagement: Engagement, n: int, heads: int) -> Iterator[ArmyEntry]:
    """Of equal size. The arms are dealt out in order, so that the riders keep together."""
    side, count = engagement.sides[n], len(STARTS[n])
    left, is_garrison = _by_arm(side, heads), engagement.is_fortified and n == DEFENDER
    bfr = _rating(side, left)
    if engagement.is_fortified:
        deus = GARRISON_BONUS if is_garrison else min(MOST_ENGINES_BONUS, 2 * 100 * left["engines"] // heads)
    else:
        deus = GROUND_BONUS * (n == DEFENDER and any(feature in SHELTERING for feature in engagement.ground))
    for number in range(count):
        size, own = (heads + number) // count, Counter[Arm]()
        for arm in VANGUARD_FIRST:
            own[arm] = min(left[arm], size - own.total())
        left -= own
        yield ArmyEntry(
            side=n + 1,
            hex=CENTRE if is_garrison else STARTS[n][number],
            size=size,
            bfr=bfr,
            speed=RIDING_SPEED if own["mounted"] + own["flying"] == size else 90,
            mounted=own["mounted"],
            missile=own["missile"],
            flying=own["flying"],
            deus=deus,
            tactic="hold" if is_garrison else None,
        )


def _by_arm(side: Contingent, heads: int) -> Counter[Arm]:
    shares = {arm: max(0, share) for arm, share in side.arms.items()}
    arms = Counter({arm: heads * share // max(100, sum(shares.values())) for arm, share in shares.items()})
    arms["foot"] += heads - arms.total()
    return arms


def _rating(side: Contingent, arms: Counter[Arm]) -> int:
    heads = arms.total()
    bfr = RATING + RATING_A_COMMAND * min(max(side.command, 0), 5)
    bfr += HEAVY_RATING * (4 * arms["heavy"] >= heads) + ENGINES_RATING * (arms["engines"] > 0)
    # Its worth has already paid for its horses and bows, in heads: it keeps only half of what they add.
    whole = Army(size=heads, bfr=bfr, mounted=arms["mounted"], missile=arms["missile"], flying=arms["flying"])
    return bfr - (whole.br - bfr) // 2


BATTLEFIELD = Battlefield()
