"""A battle fought by the War Machine."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from rules.empires.war import ratings
from rules.empires.war.events import Showing
from rules.empires.war.parties import Side
from rules.empires.war.state import Battle, Outcome
from rules.empires.war.tables import FALLEN_CHARACTER
from rules.kernel.dice import D100, Dice
from rules.kernel.engagements import ATTACKER, DEFENDER
from rules.warmachine.battle import Army
from rules.warmachine.battle import Battle as Lines

RESULT = "empires.battle.auto-result"

Fatigue = dict[str, str]  # by owner, for the fights still to come in one hex


@dataclass(frozen=True)
class Resolved:
    outcome: Outcome
    showings: tuple[Showing, Showing]


def line_up(battle: Battle, attacker: Side, defender: Side, fatigue: Fatigue) -> Lines:
    state, land = attacker.state, attacker.state.lands[battle.hex]
    a, b = _army(attacker, defender, "attack", fatigue), _army(defender, attacker, "hold", fatigue)
    is_home = land.feeds > 0 and (
        land.owner == defender.owner or state.treaties.stance(land.owner, defender.owner) == "alliance"
    )
    is_landing = battle.kind == "field" and all(
        force.came_from is not None and state.world.tiles[force.came_from].terrain == "sea" for force in attacker.forces
    )
    b = replace(b, deus=ratings.ground(state.world.tiles[battle.hex], is_home, is_landing))
    if battle.kind != "field" and a.tactic == "withdraw":  # or a sham sally would put off every assault
        a = replace(a, tactic="attack")
    if battle.kind != "assault":
        return Lines(a, b)
    behind_walls = replace(b, tactic="hold") if b.tactic == "withdraw" else b
    return Lines(replace(a, deus=ratings.gear_bonus(attacker.forces)), behind_walls, state.sieges[battle.hex].months)


def _army(side: Side, foe: Side, usual_tactic: str, fatigue: Fatigue) -> Army:
    if side.is_levy:
        return replace(ratings.levy(side.party.points), tactic=usual_tactic)
    state = side.state
    was_spared = state.realms[side.owner].spared_by.get(foe.owner, 0) >= state.now.deadline
    return replace(
        ratings.host(side.forces, side.owner, side.party.edge),
        tactic=side.lead.tactic or usual_tactic,
        mercy=side.agrees("MERCY", side.party.points, foe.party.points),
        flags=("spared",) if was_spared else (),
        fatigue=fatigue.get(side.owner, "N"),
    )


def resolve(lines: Lines, sides: tuple[Side, Side], dice: Dice, fatigue: Fatigue) -> Resolved:
    rolls = [dice.about(side.hex, side.owner).roll(D100, RESULT) for side in sides]
    result = lines.result(*rolls)
    scale = ratings.scale_of(result.difference)
    if scale == "draw":  # the War Machine has a winner here, but nobody is at another's mercy
        result = Lines(replace(lines.a, mercy=False), replace(lines.b, mercy=False), lines.siege_weeks).result(*rolls)

    showings, risks = [], []
    for n, (side, letter, fate) in enumerate(zip(sides, "ab", (result.a, result.b), strict=True)):
        army = lines.army(letter)
        fatigue[side.owner] = fate.fatigue
        showings.append(
            Showing(
                owner=side.owner,
                allies=side.party.allies,
                points=side.party.points,
                fallen=side.party.troop_points * fate.losses // army.size,
                tactic=army.tactic or "",
                working=tuple(lines.working(letter)),
                roll=rolls[n],
            )
        )
        risks.append(100 * fate.losses // army.size)
    outcome = Outcome(
        winner=None if scale == "draw" else ATTACKER if result.winner == "a" else DEFENDER,
        scale=scale,
        fallen=(showings[0].fallen, showings[1].fallen),
        heroes=who_falls(sides, risks, dice),
    )
    return Resolved(outcome, (showings[0], showings[1]))


def who_falls(sides: tuple[Side, Side], risks: Sequence[int], dice: Dice) -> tuple[tuple[int, int], ...]:
    """Each character falls with its side's loss percentage as chance."""
    return tuple(
        (n, place)
        for n, side in enumerate(sides)
        for place, hero in enumerate(side.party.heroes)
        if dice.about(hero.realm, hero.id, "falls").roll(D100, FALLEN_CHARACTER.rule) <= risks[n]
    )
