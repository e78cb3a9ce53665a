"""Several forces of one side fight as one army, then share its losses."""

from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import replace

from rules.warmachine.army import SHARES, Army, divide_up
from rules.warmachine.modifiers import worst_fatigue

Id = TypeVar("Id", int, str)


def merge(forces: Mapping[Id, Army]) -> Army:
    """The largest force, or the lowest id among equals, sets whatever is neither added up nor averaged."""
    armies = [forces[force] for force in sorted(forces)]
    size = sum(army.size for army in armies)
    return replace(
        max(armies, key=lambda army: army.size),
        size=size,
        bfr=divide_up(sum(army.bfr * army.size for army in armies), size),
        speed=min(army.speed for army in armies),
        fatigue=worst_fatigue(*(army.fatigue for army in armies)),
        **{kind: sum(getattr(army, kind) for army in armies) for kind in SHARES},
    )


def share_losses(losses: int, sizes: Mapping[Id, int]) -> dict[Id, int]:
    """By size. What is left over falls on the largest remainders, then on the lowest ids."""
    whole = sum(sizes.values())
    shares = {force: losses * size // whole for force, size in sizes.items()}
    by_remainder = sorted(sorted(sizes), key=lambda force: -(losses * sizes[force] % whole))
    for force in by_remainder[: losses - sum(shares.values())]:
        shares[force] += 1
    return shares
