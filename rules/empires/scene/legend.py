"""What every sign means. A picture keeps the lines for the signs that it shows."""

from collections.abc import Iterable, Sequence

from rules.empires import symbols
from rules.empires.scene import grounds
from rules.empires.scene.marks import SEALS
from rules.empires.scene.pieces import SETTLEMENT_NAMES
from rules.empires.texts import _, lazy
from rules.kernel.scene import Area, Key, Side

TERRAIN_NAMES = {
    "plains": lazy("Plains"),
    "coast": lazy("Coast"),
    "mountain": lazy("Mountain"),
    "swamp": lazy("Swamp"),
    "sea": lazy("Sea"),
    "river": lazy("River"),
}


def legend(sides: Iterable[Side], areas: Sequence[Area]) -> tuple[Key, ...]:
    ranked = sorted(sides, key=lambda side: not side.is_viewer)
    return (
        *(Key(_("{realm} (you)", realm=side.name) if side.is_viewer else side.name, side) for side in ranked),
        Key(_("Your force"), symbols.BANNER, "F1"),
        Key(_("Your fleet"), symbols.FLEET, "V1"),
        Key(_("Your force, aboard"), symbols.PASSENGER, "F1"),
        Key(_("Their forces") if ranked[0].is_viewer else _("Forces"), symbols.FOREIGN_BANNERS),
        Key(_("Their fleets") if ranked[0].is_viewer else _("Fleets"), symbols.FOREIGN_FLEETS),
        Key(_("Garrison"), symbols.GARRISON, _("pts")),
        Key(_("Allied independent"), symbols.ALLY),
        Key(_("Battle last turn"), symbols.BATTLE),
        Key(_("Battle to be fought"), symbols.BATTLE_DUE),
        Key(_("Siege"), symbols.SIEGE),
        Key(_("March"), symbols.MARCH),
        Key(_("Later months"), symbols.LATER),
        Key(_("Otherwise"), symbols.OTHERWISE),
        Key(_("Scouts"), symbols.SCOUTING),
        Key(_("Sailing"), symbols.SAIL),
        Key(_("Sailing, later"), symbols.SAIL_LATER),
        Key(_("Deployment"), symbols.DEPLOY),
        *(Key(name(), symbol) for symbol, name in SEALS.values()),
        *(Key(name(), symbols.SETTLEMENTS[kind]) for kind, name in SETTLEMENT_NAMES.items()),
        Key(_("Razed"), symbols.RUINS),
        *(Key(TERRAIN_NAMES[kind](), ground) for kind, ground in grounds.GROUNDS.items() if kind != "river"),
        Key(_("Forest"), grounds.FOREST),
        Key(_("Forest"), grounds.COPSES),
        Key(_("River"), grounds.RIVER),
        Key(_("Deep river"), grounds.DEEP_RIVER),
        *_fog_keys(areas),
    )


def _fog_keys(areas: Sequence[Area]) -> tuple[Key, ...]:
    if all(area.fog == "sight" for area in areas):
        return ()
    return (
        Key(_("In sight"), "sight"),
        Key(_("Unknown"), "unknown"),
        Key(_("Remembered (T: turn last seen)"), "remembered"),
    )
