"""The rulebook's tables: headings, then rows."""

from collections.abc import Iterator

from rules.kernel.languages import capitalised
from rules.operations.tables import TERRAINS
from rules.operations.texts import _, lazy
from rules.operations.words import TERRAIN_NAMES, TRAIT_NAMES, signed

Rows = Iterator[list[str]]

_TRAITS = {
    "armour": lazy("Earns a bonus by outnumbering the enemy's armour, and another in pursuit."),
    "artillery": lazy("Fires an opening volley, and hastens a surrender."),
    "mine": lazy("Fires once when its region is attacked, and is spent."),
    "ambush": lazy("Fires an opening volley when it defends a forest."),
    "recon": lazy("Fires an opening volley, and sees the types of the enemies next to it."),
    "front": lazy("Takes the first hits."),
    "rear": lazy("Takes the last hits."),
    "breakthrough": lazy("May exploit a rout."),
    "expert": lazy("A leader who lets a breakthrough go further."),
    "booster": lazy("Adds to the factors or the morale of those that it is with."),
    "logistics": lazy("Relays supply."),
    "fighter": lazy("Intercepts and escorts."),
    "tactical": lazy("An aircraft that fires in land battles."),
    "transport": lazy("A ship that carries land units."),
}


def terrain() -> Rows:
    yield [_("Terrain"), _("Cost"), _("Stacking"), _("Attack"), _("Defence"), _("Morale"), _("Supply")]
    for key, ground in TERRAINS.items():
        modifiers = (signed(n) if n else "-" for n in (ground.attack, ground.defence, ground.morale))
        stacking = "-" if ground.sea else str(ground.stacking)
        supply = _("barred") if ground.bars_supply else _("between ports") if ground.sea else "-"
        yield [TERRAIN_NAMES[key](), str(ground.cost), stacking, *modifiers, supply]


def traits() -> Rows:
    yield [_("Trait"), _("Effect")]
    yield from ([capitalised(name()), _TRAITS[key]()] for key, name in TRAIT_NAMES.items())
