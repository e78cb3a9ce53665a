"""What things are called: keywords for orders and maps, and names for reading."""

from rules.kernel.verbs import Word
from rules.tactics.texts import lazy

# Each name for reading is a spelling too, so that what a report calls a unit can be typed back.
UNIT_WORDS = {
    word.en: word
    for word in (
        Word("INFANTRY", "FANTASSIN", "INFANTERIE", "FANTASSINS", "INF"),
        Word("BAZOOKA", "BAZOOKA", "BAZOOKAS"),
        Word("APC", "VTB"),
        Word("RECON", "RECON", "RECONNAISSANCE"),
        Word("TANK", "TANK", "CHAR", "TANKS"),
        Word("HEAVY", "TANKM", "HEAVY TANK", "TANK LOURD", "CHAR LOURD"),
        Word("NEOTANK", "NÉOTANK"),
        Word("FLAK", "DCA"),
        Word("SAM", "AAIR", "MISSILES SOL-AIR"),
        Word("ROCKETS", "LMISS", "ROCKET", "LANCE-MISSILES", "LANCE-MISSILE"),
        Word("ARTILLERY", "ARTILLERIE"),
        Word("TCOPTER", "HÉLITR", "TRANSPORT COPTER", "HÉLICO DE TRANSPORT"),
        Word("COPTER", "HÉLICO", "HELICOPTER", "HÉLICOPTÈRE"),
        Word("FIGHTER", "CHASSEUR"),
        Word("BOMBER", "BOMBARDIER"),
        Word("LANDER", "BARGE"),
        Word("DESTROYER"),
        Word("BATTLESHIP", "CUIRASSÉ"),
        Word("SUB", "SUB", "SUBMARINE", "SOUS-MARIN"),
        Word("CARRIER", "PORTEAVIONS", "PORTE-AVION"),
    )
}
UNIT_NAMES = {
    "INFANTRY": lazy("Infantry"),
    "BAZOOKA": lazy("Bazooka"),
    "APC": lazy("APC"),
    "RECON": lazy("Recon"),
    "TANK": lazy("Tank"),
    "HEAVY": lazy("Heavy tank"),
    "NEOTANK": lazy("Neotank"),
    "FLAK": lazy("Flak"),
    "SAM": lazy("SAM"),
    "ROCKETS": lazy("Rockets"),
    "ARTILLERY": lazy("Artillery"),
    "TCOPTER": lazy("Transport copter"),
    "COPTER": lazy("Copter"),
    "FIGHTER": lazy("Fighter"),
    "BOMBER": lazy("Bomber"),
    "LANDER": lazy("Lander"),
    "DESTROYER": lazy("Destroyer"),
    "BATTLESHIP": lazy("Battleship"),
    "SUB": lazy("Submarine"),
    "CARRIER": lazy("Carrier"),
}
POWER_WORDS = {
    word.en: word
    for word in (
        Word("MEDIC", "MÉDECIN"),
        Word("BLITZ"),
        Word("ASSAULT", "ASSAUT"),
        Word("BARRAGE"),
        Word("BULWARK", "REMPART"),
        Word("BLIZZARD"),
    )
}
TERRAIN_NAMES = {
    "road": lazy("road"),
    "plain": lazy("plain"),
    "forest": lazy("forest"),
    "mountain": lazy("mountain"),
    "beach": lazy("beach"),
    "sea": lazy("sea"),
    "reef": lazy("reef"),
    "hq": lazy("HQ"),
    "city": lazy("city"),
    "workshop": lazy("workshop"),
    "airport": lazy("airport"),
    "port": lazy("port"),
}
