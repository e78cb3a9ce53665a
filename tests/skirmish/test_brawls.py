"""What must hold however the units are crowded together."""

import random
from itertools import combinations

import pytest

from rules.boards.table import distance, written
from rules.skirmish.formation import chains, routes_for
from tests.skirmish.positions import box, opened

FORCE = "RIFLES\nSMG PISTOL\nMG\nBIKES\nGUN\nTRUCK\nAPC\nFLAMERS"
STREET = "size 60 50\n" + box("house impassable blocks", 10, 21, 27, 29) + box("wall novehicles cover", 33, 24, 55, 26)


def brawl(game, rng):
    own, enemy = game.side(game.state.active), game.state.enemy(game.state.active)
    everyone = [*own.units.values(), *enemy.units.values()]
    for id in list(own.units) * 3:
        other = rng.choice(everyone)
        move = f"MOVE {id} {written(other.at)}"
        yield rng.choice([move, move, move, f"MELEE {id} ANY", f"LOAD {id} {other.id}", f"UNLOAD {id}"])


@pytest.mark.rule("skirmish.table.bases", "skirmish.terrain.impassable", "skirmish.company.cohesion")
@pytest.mark.parametrize("seed", [1, 2])
def test_no_base_overlaps_or_stands_where_it_may_not_and_a_company_starts_its_turn_together(seed):
    game, rng = opened(STREET, forces=(FORCE, FORCE), rounds=5), random.Random(seed)

    while not game.step.is_over:
        assert all(len(chains(unit.figures)) == 1 for unit in game.side(game.state.active).afoot())
        game.turn("; ".join(brawl(game, rng)))
        bases = [(id, at, u.kind) for id, side in game.state.sides.items() for u in side.afoot() for at in u.figures]
        assert all(routes_for(game.state.table, kind).allows(at) for _side, at, kind in bases)
        for (side, at, kind), (other_side, other_at, other_kind) in combinations(bases, 2):
            assert distance(at, other_at) >= kind.radius + other_kind.radius + 5 * (side != other_side)
