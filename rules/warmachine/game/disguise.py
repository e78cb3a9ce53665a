"""For the conformance suite: changes all that a seat cannot see."""

import random

from msgspec.structs import replace

from rules.kernel.seats import SeatId
from rules.warmachine.game.state import Army, Policies, State, Troops, Wounded
from rules.warmachine.game.tables import FATIGUES, LEAST_HEADS, MOST_FOOD
from rules.warmachine.game.view import ROUGHLY, view


def disguise(state: State, seat: SeatId, rng: random.Random) -> None:
    known, enemy = view(state, seat), state.enemy(seat)
    unseen = [hex for hex in state.country.exits if hex not in known.in_sight]
    hosts = [(hex, heads + rng.randrange(-ROUGHLY // 2, ROUGHLY // 2)) for hex, heads in known.enemies.items()]
    hosts = [(hex, part) for hex, heads in hosts for part in rng.choice([[heads], [LEAST_HEADS, heads - LEAST_HEADS]])]
    hosts += [(rng.choice(unseen), rng.randint(LEAST_HEADS, 2000)) for _army in range(rng.randint(1, 4)) if unseen]
    side = state.sides[enemy]
    *armies, routed = (
        _army(enemy, f"A{n}", *host, rng) for n, host in enumerate([*hosts, ("0101", 50)], side.raised + 1)
    )
    side.armies, side.routed = {army.id: army for army in armies}, {routed.id: replace(routed, back=state.turn + 4)}
    side.raised, side.lost = routed.number, rng.randrange(1000)
    for hex, town in state.towns.items():
        if town.owner != seat:
            state.amend_town(hex, stores=rng.randrange(9))


def _army(seat: SeatId, id: str, hex: str, heads: int, rng: random.Random) -> Army:
    return Army(
        seat=seat,
        id=id,
        name=f"Host {rng.randrange(100)}",
        hex=hex,
        heads=heads,
        troops=Troops(
            size=heads, bfr=rng.randrange(130), speed=rng.choice([60, 120]), kinds={"mounted": rng.randint(1, heads)}
        ),
        priests=rng.randrange(9),
        policies=Policies(tactic=rng.choice(["trap", "hold"]), forage="heavy", mercy=True, renew=rng.random() < 0.5),
        food=rng.randint(0, MOST_FOOD),
        hunger=rng.randrange(3),
        fatigue=rng.choice(FATIGUES),
        tally=rng.randrange(999),
        heading=(hex,),
        trail=(hex,),
        track=(hex,),
        wounded=(Wounded(rng.randint(1, 50), 99),),
        has_won=rng.random() < 0.5,
    )
