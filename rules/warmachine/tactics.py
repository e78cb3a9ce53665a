"""What a side's tactic does for it, given the enemy's."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Effect:
    total: int = 0
    losses: int = 0  # points added to the side's own loss percentage


NOTHING = Effect()
_LESS, _P1, _P2, _P3 = (Effect(losses=points) for points in (-10, 10, 20, 30))

# A row is one's own tactic; the columns are the enemy's, in the same order. None: the armies never meet.
_ROWS = {
    "overrun": (_P2, _P2, Effect(10), _P2, _P2, Effect(20)),
    "attack": (Effect(-20), _P1, _P1, _P1, NOTHING, Effect(10)),
    "envelop": (_P1, Effect(-10), Effect(-20), _LESS, Effect(20), Effect(10)),
    "trap": (Effect(20), Effect(10), Effect(-20), NOTHING, Effect(-20), _LESS),
    "hold": (Effect(-25), _LESS, _P1, _LESS, _P1, None),
    "withdraw": (_P3, _P2, _LESS, _LESS, None, None),
}
TACTICS = tuple(_ROWS)
EFFECTS: dict[tuple[str | None, str | None], Effect | None] = {
    (own, enemy): effect for own, row in _ROWS.items() for enemy, effect in zip(TACTICS, row, strict=True)
}
EFFECTS[None, None] = NOTHING
