"""What things are called."""

from rules.kernel.languages import Phrase
from rules.skirmish.texts import lazy

UNIT_NAMES = {
    "RIFLES": lazy("Rifles"),
    "SMG": lazy("SMGs"),
    "GRENADIERS": lazy("Grenadiers"),
    "MG": lazy("Machine gunners"),
    "FLAMERS": lazy("Flamers"),
    "BAZOOKAS": lazy("Bazookas"),
    "MORTAR": lazy("Mortar"),
    "HMG": lazy("HMG"),
    "SNIPER": lazy("Sniper"),
    "LEADER": lazy("Leader"),
    "BIKES": lazy("Bikes"),
    "GUN": lazy("Gun"),
    "JEEP": lazy("Jeep"),
    "TRUCK": lazy("Truck"),
    "APC": lazy("APC"),
    "CAR": lazy("Armoured car"),
    "TANK": lazy("Tank"),
    "ATJEEP": lazy("AT jeep"),
    "ATLIGHT": lazy("Light AT"),
    "ATHEAVY": lazy("Heavy AT"),
    "SPG": lazy("SP gun"),
}
WEAPON_NAMES = {
    "rifle": lazy("rifle"),
    "smg": lazy("SMG"),
    "single_smg": lazy("SMG"),
    "grenade": lazy("grenade"),
    "mg": lazy("MG"),
    "flamer": lazy("flamer"),
    "bazooka": lazy("bazooka"),
    "mortar": lazy("mortar"),
    "hmg": lazy("heavy MG"),
    "sniper_rifle": lazy("rifle"),
    "transport_mg": lazy("MG"),
    "field_gun": lazy("cannon"),
    "tank_cannon": lazy("cannon"),
    "at_cannon": lazy("cannon"),
    "spg_cannon": lazy("cannon"),
}
# Side arms and what else a unit is bought with.
KIT_NAMES = {
    "BAYONET": lazy("bayonet"),
    "KNIFE": lazy("knife"),
    "THROWING": lazy("throwing knife"),
    "PISTOL": lazy("pistol"),
    "SKIS": lazy("skis"),
    "ARMED": lazy("machine gun"),
    "PEDAL": lazy("bicycles"),
}
CLASS_NAMES = {
    "infantry": lazy("infantry"),
    "light": lazy("light vehicle"),
    "armoured": lazy("armoured"),
    "tank": lazy("tank"),
}
GEAR_NAMES = {"foot": lazy("foot"), "gun": lazy("gun carriage"), "wheels": lazy("wheels"), "tracks": lazy("tracks")}
WEATHER_NAMES: dict[str, Phrase] = {
    "sun": lazy("Sun"),
    "grey": lazy("Grey skies"),
    "fog": lazy("Fog"),
    "rain": lazy("Rain"),
    "snow": lazy("Snow"),
    "blizzard": lazy("Blizzard"),
    "night": lazy("Night"),
}
BEARINGS = {
    "N": lazy("from the north"),
    "NE": lazy("from the north-east"),
    "E": lazy("from the east"),
    "SE": lazy("from the south-east"),
    "S": lazy("from the south"),
    "SW": lazy("from the south-west"),
    "W": lazy("from the west"),
    "NW": lazy("from the north-west"),
}
