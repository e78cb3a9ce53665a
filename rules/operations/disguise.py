"""For the conformance suite: a different game that looks the same from one seat."""

import random

from rules.kernel.seats import SeatId
from rules.operations.scenario import Effect, Incident
from rules.operations.state import EVERYWHERE, Lasting, State, Unit
from rules.operations.tables import GARRISON


def disguise(state: State, seat: SeatId, rng: random.Random) -> None:
    enemy, world = state.sides[state.enemy_of(seat)], state.world
    unseen = [id for id in world.regions if id not in state.sides[seat].in_sight] or list(world.regions)
    types = [type for type in world.types if type != GARRISON] or [GARRISON]

    def stranger(n: int, region: str) -> Unit:
        return Unit(id=f"U{n}", side=enemy.id, type=rng.choice(types), hp=1, region=region, unsupplied=rng.randrange(3))

    # What the seat has seen is kept in its sightings, so every enemy unit may change.
    enemy.units = {f"U{n}": stranger(n, rng.choice(unseen)) for n in range(100, 100 + rng.randint(5, 40))}
    enemy.waiting = {"U999": stranger(999, "")}
    enemy.hand = {f"C{900 + n}": rng.choice(list(world.cards)) for n in range(len(enemy.hand))}
    enemy.deck, enemy.discards, enemy.issued = enemy.discards, enemy.deck, {"U": 999, "C": 999}
    enemy.replacements, enemy.retreats = {"": rng.randint(10, 20)}, {EVERYWHERE: rng.randint(1, 99)}
    enemy.reactions, enemy.fallbacks = dict.fromkeys(enemy.hand, EVERYWHERE), {unseen[0]: unseen[-1]}
    enemy.stays_out, enemy.in_sight, enemy.sightings = list(state.fortresses), (), {}
    for fortress in state.fortresses.values():
        if fortress.holder == enemy.id:
            fortress.garrison, fortress.shortages = 0, rng.randint(1, 5)

    state.incidents["plot"] = Incident(id="plot", name="Plot", side=enemy.id, private=True)
    state.fired.append("plot")
    state.flags["plot"], enemy.choices = enemy.id, {"E999": "plot"}
    slowed = Effect(do="modify", stat="move", n=-2, side=seat)
    state.lasting.append(Lasting(effect=slowed, source="event", id="plot", until=state.half + 2, secret_of=enemy.id))
