"""A bot keeps up the sieges that it can afford, and brings its wizard home if the way is safe."""

import random

from rules.empires.magic.aiming import high_wizards
from rules.empires.view import View
from rules.empires.winter.billets import way
from rules.empires.winter.outlook import outlook

# The worst that a camp can cost, and as much again to spend on the army.
_MEANS_FOR_A_SIEGE = 12


def orders(view: View, rng: random.Random, crowns: int) -> tuple[list[str], int]:
    """A siege is paid out of a revenue still to come, so nothing is spent of `crowns`."""
    if view.now.stage != "autumn":
        return [], 0
    ahead = outlook(view)
    lands, means = ahead.country, crowns + ahead.account.total
    free = [force for force in view.realm.forces.values() if not (force.aboard or force.inside)]
    kept = list(ahead.camps)[: means // _MEANS_FOR_A_SIEGE]
    lines = [
        f"POLICY {force.id} WINTER {'YES' if force.hex in kept else 'NO'}" for force in free if force.hex in ahead.camps
    ]
    for force, _wizard in high_wizards(force for force in free if force.hex not in kept)[:1]:
        path = way(lands, force.hex, lands.capital.__eq__) if lands.room(lands.capital) else None
        if path and not any(lands.is_hostile(hex) or lands.is_hard_going(hex) for hex in path):
            lines.append(f"DEPLOY {force.id} {lands.capital}")
    return lines, 0
