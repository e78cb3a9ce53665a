"""The rulebook's numbers that a scenario changes."""

from collections.abc import Iterator

from msgspec.structs import asdict

from rules.operations.tables import Defaults
from rules.operations.texts import _, lazy

NAMES = {
    "airfield_capacity": lazy("Aircraft on an airfield"),
    "transport_capacity": lazy("Stacking points on a transport"),
    "fortress_capacity": lazy("Stacking points inside a fortress"),
    "supply_range": lazy("Range of supply"),
    "short_factors": lazy("Factors after one failed supply check"),
    "starved_factors": lazy("Factors after more failed checks"),
    "short_move": lazy("Movement kept out of supply, in %"),
    "attrition": lazy("HP lost to attrition"),
    "fortress_stores": lazy("Failed checks that a besieged fortress ignores"),
    "entrenchment": lazy("Bonus for entrenchment"),
    "extra_rounds": lazy("Rounds after the main one"),
    "modifier_cap": lazy("Limit on modifiers"),
    "recon_bonus": lazy("Bonus for recon"),
    "armour_bonus": lazy("Bonus for more armour"),
    "armour_ratio": lazy("Ratio of armour that earns the bonus"),
    "air_bonus": lazy("Bonus for air superiority"),
    "booster_bonus": lazy("Bonus for a booster"),
    "concentric_bonus": lazy("Bonus for a concentric attack"),
    "concentric_regions": lazy("Regions that make an attack concentric"),
    "encircled_morale": lazy("Morale of an encircled defender"),
    "encircled_regions": lazy("Regions that encircle a defender"),
    "fatigue": lazy("Morale lost after each further round"),
    "shaken_at": lazy("HP at which a unit may panic, in %"),
    "panic_bonus": lazy("Bonus to morale against panic"),
    "panic_margin": lazy("Margin of failure that only demoralises"),
    "panic_morale": lazy("Morale that a panic costs"),
    "retreat_at": lazy("Losses at which a side retreats, in %"),
    "pursuit_armour": lazy("Bonus to armour in a pursuit"),
    "expert_steps": lazy("Further breakthroughs with an expert"),
    "rebase_range": lazy("Multiple of its range that an aircraft rebases"),
    "strike_modifier": lazy("Modifier to bombing with no battle"),
    "flight_loss": lazy("HP lost by aircraft and ships whose base falls"),
    "warship_flak": lazy("Flak of a warship"),
    "naval_rounds": lazy("Rounds of a battle at sea"),
    "reembark_loss": lazy("HP lost by each unit of a beaten landing"),
    "garrison_defence": lazy("Defence of a fortress's garrison"),
    "garrison_morale": lazy("Morale of a fortress's garrison"),
    "garrison_hp": lazy("HP of a fortress's garrison"),
    "siege_fatigue": lazy("Surrender roll, for each earlier one"),
    "siege_fatigue_rolls": lazy("Earlier surrender rolls that count"),
    "siege_artillery": lazy("Surrender roll, with artillery outside"),
    "siege_leader": lazy("Surrender roll, with a leader inside"),
    "siege_sea_supply": lazy("Surrender roll, with supply by sea"),
    "walls": lazy("Bonus for walls, from level 0 to 5"),
    "first_hand": lazy("Cards at the start"),
    "cards_drawn": lazy("Cards drawn each turn"),
    "hand_limit": lazy("Cards kept in hand"),
    "cards_played": lazy("Cards played on a sheet"),
    "kill_points": lazy("Points for each combat unit eliminated"),
}


def house_rules(defaults: Defaults) -> Iterator[str]:
    usual = asdict(Defaults())
    for key, value in asdict(defaults).items():
        if value != usual[key]:
            yield _("{name}: {value}, not {usual}.", name=NAMES[key](), value=_shown(value), usual=_shown(usual[key]))


def _shown(value: int | tuple[int, ...]) -> str:
    return "/".join(map(str, value)) if isinstance(value, tuple) else str(value)
