"""What a spell may be aimed at, from what the realm knows. Receipts, reports, bots and the equinox all use this."""

from collections.abc import Iterable

from rules.boards.hexes import Hex, distance
from rules.empires.lands import INDEPENDENT
from rules.empires.magic.tables import BY_STAGE
from rules.empires.pieces import Force, Unit
from rules.empires.view import View
from rules.kernel.seats import SeatId
from rules.kernel.verbs import Order
from rules.kernel.verdicts import Impossible

HIGH_LEVEL = 3
UNAIMED = ("forge", "bounty", "heroes", "fair-skies")
AIMED_AT_LAND = ("deluge", "howling", "blood", "madness", "tornado", "mire")


def spells_of(stage: str) -> list[str]:
    return [spell for _span, spell in BY_STAGE[stage].spans]


def rule_of(spell: str) -> str:
    return f"empires.{'autumn' if spell in spells_of('autumn') else 'spring'}.{spell}"


def high_wizards(forces: Iterable[Force]) -> list[tuple[Force, Unit]]:
    """The best first."""
    wizards = [(force, unit) for force in forces for unit in force.characters if unit.wizard]
    return sorted((pair for pair in wizards if pair[1].level >= HIGH_LEVEL), key=lambda pair: -pair[1].level)


def capital_of(view: View) -> Hex:
    return view.banners[view.viewer].capital


def caster(view: View) -> tuple[Force, Unit] | None:
    """The realm's best high wizard in its capital, with his force."""
    if view.viewer not in view.banners or not view.holds(capital_of(view)):
        return None
    return next(iter(high_wizards(forces_at(view, capital_of(view)))), None)


def forces_at(view: View, hex: Hex) -> list[Force]:
    return [force for force in view.realm.forces.values() if force.hex == hex and not force.aboard]


def needed(view: View, wizard: Unit, hex: Hex) -> int:
    """On 2D6."""
    return 8 + distance(capital_of(view), hex) // 2 - wizard.level


def chances(needs: int) -> int:
    """In 36."""
    return sum(first + second >= needs for first in range(1, 7) for second in range(1, 7))


def owner_of(view: View, hex: Hex) -> str:
    """Capitals are public, so one that was never seen is taken to be its realm's still."""
    if view.fog(hex) != "unknown":
        return view.at(hex).owner
    return next((realm for realm, banner in view.banners.items() if banner.capital == hex), "")


def check_order(view: View, order: Order) -> None:
    """Raises Impossible if the line cannot aim its spell. Pacts are judged apart."""
    spell = order["spell"].lower()
    if spell not in spells_of(view.now.stage):
        raise Impossible("autumn-spell" if spell in spells_of("autumn") else "spring-spell")
    if spell in UNAIMED:
        raise Impossible("needs-no-aim")
    if not order["hex"]:
        raise Impossible("needs-aim")
    if why := unfit(view, spell, order["hex"]):
        raise Impossible(why, hex=order["hex"])


def unfit(view: View, spell: str, hex: Hex) -> str:
    """The reason why the hex is no target for the spell, if there is one."""
    seen, owner, tile = view.at(hex), owner_of(view, hex), view.world.tiles[hex]
    is_capital = owner in view.banners and view.banners[owner].capital == hex
    is_foreign = owner not in ("", view.viewer)
    is_empty_fortress = seen.settlement == "fortress" and owner in view.banners and not forces_at(view, hex)
    faults = {
        "spell-needs-land": spell in AIMED_AT_LAND and not tile.is_land,
        "spell-needs-river": spell == "deluge" and tile.terrain != "river",
        "spell-spares-capitals": spell in ("madness", "tornado", "deluge") and is_capital,
        "spell-needs-rival": spell == "blight" and (not is_foreign or owner == INDEPENDENT),
        "spell-needs-enemy": spell == "madness" and not is_foreign,
        "spell-needs-ruins": spell == "prosperity" and not seen.razed,
        "spell-needs-siege": spell == "siegebreaker" and not (seen.besieger or is_empty_fortress),
        "spell-needs-camp": spell == "mists"
        and seen.besieger in ("", view.viewer)
        and (hex == capital_of(view) or not forces_at(view, hex)),
        "spell-needs-force": spell == "valour" and not forces_at(view, hex),
    }
    return next((reason for reason, holds in faults.items() if holds), "")


def siege_loser(view: View, owner: str, besieger: SeatId) -> str:
    """The side that a siegebreaker destroys: the one hostile to the caster, or else the besieger."""
    if besieger == view.viewer or (view.stance(besieger) != "war" and view.stance(owner) == "war"):
        return owner
    return besieger


def harmed(view: View, spell: str, owner: str, besieger: SeatId, armies: Iterable[SeatId]) -> list[SeatId]:
    """The other realms that the spell strikes in a hex with this owner, besieger and armies."""
    if spell in AIMED_AT_LAND:
        sides = [owner, *armies]
    elif spell == "siegebreaker":
        sides = [siege_loser(view, owner, besieger) if besieger else owner]
    else:
        sides = {"blight": [owner], "mists": [besieger]}.get(spell, [])
    return [side for side in dict.fromkeys(sides) if side in view.banners and side != view.viewer]


def known_victims(view: View, spell: str, hex: Hex) -> list[SeatId]:
    seen = view.at(hex)
    return harmed(view, spell, owner_of(view, hex), seen.besieger, seen.banners)


def check_pacts(view: View, order: Order, victims: Iterable[SeatId]) -> None:
    for victim in () if order["break"] else victims:
        if view.stance(victim) != "war":
            raise Impossible("needs-break", pact=view.treaties.label(view.viewer, victim), realm=victim)


def best_aim(view: View, wizard: Unit, spell: str) -> Hex | None:
    """The most promising known target that harms no friend."""
    known = dict.fromkeys([*view.knowledge.sightings, *(banner.capital for banner in view.banners.values())])
    promise = {
        hex: _worth(view, spell, hex) * chances(needed(view, wizard, hex))
        for hex in sorted(known)
        if hex
        and not unfit(view, spell, hex)
        and all(view.stance(victim) == "war" for victim in known_victims(view, spell, hex))
    }
    return max((hex for hex in promise if promise[hex]), key=promise.__getitem__, default=None)


def _worth(view: View, spell: str, hex: Hex) -> int:
    seen, own, around = view.at(hex), forces_at(view, hex), (hex, *view.world.board.neighbours(hex))
    armies = sum(seen.banners.values()) if view.fog(hex) == "in sight" else 0
    if spell == "prosperity":
        return sum(view.at(near).razed for near in around)
    if spell == "valour":
        return sum(force.points for force in own)
    if spell == "far-sight":
        return sum(view.fog(near) != "in sight" or bool(view.at(near).banners) for near in around)
    if spell == "blight":
        return 1
    if spell in ("mists", "siegebreaker") and seen.besieger:
        return 9 if view.holds(hex) or (spell == "siegebreaker" and seen.besieger == view.viewer) else 0
    if spell == "mists":
        return 0 if view.holds(hex) else len(own)
    # A storm wanders, so it is kept away from home.
    if own or any(view.holds(near) for near in (around if spell == "howling" else [hex])):
        return 0
    if spell == "mire":
        return armies
    return 3 * armies + (max(1, seen.feeds) if owner_of(view, hex) in view.banners else 0)
