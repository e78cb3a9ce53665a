"""A bot aims every spell for which it knows a good target."""

import random

from rules.empires.magic.aiming import UNAIMED, best_aim, caster, spells_of
from rules.empires.magic.tables import BY_STAGE
from rules.empires.view import View


def orders(view: View, rng: random.Random, crowns: int) -> tuple[list[str], int]:
    if view.now.stage not in BY_STAGE or not (wizard := caster(view)):
        return [], 0
    aims = {spell: best_aim(view, wizard[1], spell) for spell in spells_of(view.now.stage) if spell not in UNAIMED}
    return [f"CAST {spell.upper()} {hex}" for spell, hex in aims.items() if hex], 0
