"""Battles that another game plays: what is handed over, and what comes back."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from rules.boards.hexes import Hex
from rules.empires.pieces import Category
from rules.empires.state import State
from rules.empires.war.aftermath import shares
from rules.empires.war.parties import Side, points_of
from rules.empires.war.ratings import ALLY_PERCENT
from rules.empires.war.results import CONCEDED, answer_event
from rules.empires.war.state import Battle, Outcome
from rules.empires.world import Terrain
from rules.kernel.engagements import ATTACKER, DEFENDER, Arm, Contingent, Engagement, Feature, Result
from rules.kernel.events import Event

# What one model weighs in each arm. A battle sheet shows the enemy's models and not their points, so nor may the arms.
ARMS: dict[Category, dict[Arm, int]] = {
    "core": {"foot": 7, "missile": 3},
    "special": {"mounted": 20},
    "rare": {"heavy": 40},
    "machine": {"engines": 100},
    "gear": {"engines": 25},
}
BEST_COMMAND = 5
_FEATURES: dict[Terrain, Feature] = {"mountain": "mountain", "river": "river", "coast": "coast"}


def engagements(state: State) -> list[Engagement]:
    return [_engagement(state, battle) for battle in state.war.battles if battle.is_being_played]


def settle(state: State, engagement: str, result: Result) -> Iterator[Event]:
    if battle := _being_played(state, engagement):
        yield answer_event(replace(battle, settled=_outcome(battle, result)), "", "played")


def fall_back(state: State, engagement: str) -> Iterator[Event]:
    if battle := _being_played(state, engagement):
        yield answer_event(replace(battle, mode="auto"), "", "unplayed")


def _being_played(state: State, hex: Hex) -> Battle | None:
    return next((battle for battle in state.war.battles if battle.hex == hex and battle.is_being_played), None)


def _outcome(battle: Battle, result: Result) -> Outcome:
    """The characters' fate waits for the dice of the close, like all that follows from the result."""
    scale, losses = result.scale, list(result.losses)
    if result.is_conceded and result.winner is not None:  # resigning must not be cheaper than conceding
        scale = "major" if scale == "minor" else scale
        losses[1 - result.winner] = max(losses[1 - result.winner], CONCEDED[0])
    attacker, defender = (party.troop_points * lost // 100 for party, lost in zip(battle.sides, losses, strict=True))
    return Outcome(winner=result.winner, scale=scale, fallen=(attacker, defender), risks=(losses[0], losses[1]))


def _engagement(state: State, battle: Battle) -> Engagement:
    tile, land = state.world.tiles[battle.hex], state.lands[battle.hex]
    ground: list[Feature] = [_FEATURES[tile.terrain]] if tile.terrain in _FEATURES else []
    if tile.forest:
        ground.append("forest")
    if land.feeds:
        ground.append("town")
    is_assault = battle.kind == "assault"
    return Engagement(
        id=battle.hex,
        host=battle.host,
        sides=(
            _contingent(Side(state, battle.sides[ATTACKER], battle.hex), uses_gear=is_assault),
            _contingent(Side(state, battle.sides[DEFENDER], battle.hex), uses_gear=False),
        ),
        place=f"{land.known_as} ({battle.hex})" if land.known_as else battle.hex,
        ground=tuple(ground),
        is_fortified=is_assault,
    )


def _contingent(side: Side, uses_gear: bool) -> Contingent:
    allied = points_of([force for force in side.forces if force.realm != side.owner])
    weights = Counter[Arm]()
    for unit in (unit for force in side.forces for unit in force.troops if uses_gear or unit.category != "gear"):
        weights.update({arm: weight * unit.models for arm, weight in ARMS[unit.category].items()})
    arms = sorted(weights)  # not in the order of the units, which the enemy does not know
    percents = shares(100, [weights[arm] for arm in arms])
    return Contingent(
        seat=side.party.speaker,
        worth=side.party.points - allied + allied * ALLY_PERCENT // 100,
        arms={arm: percent for arm, percent in zip(arms, percents, strict=True) if percent},
        command=min(BEST_COMMAND, max((hero.level for hero in side.party.heroes), default=0)),
    )
