"""What circumstances add to a side's battle rating, and what each term of the sum is called."""

from dataclasses import dataclass

from rules.kernel.languages import Phrase
from rules.warmachine.texts import lazy

# Ten times the ratio of weights, so that comparing needs no fractions.
RATIO_TENTHS = {
    15: 15, 20: 30, 30: 45, 40: 60, 50: 70, 60: 80, 70: 90,
    80: 100, 110: 110, 160: 120, 210: 130, 310: 140, 410: 150, 510: 160,
}  # fmt: skip
FATIGUE = {"N": 0, "M": -10, "S": -30, "E": -100}  # from best to worst
CLASS_GAP, CLASS_BONUS = 2, 10
SIEGE_WEIGHT, WORKS_A_WEEK, WALLS, BREACH_A_WEEK = 4, 20, 50, 5
FLYERS_TO_HALVE = 5  # per cent of the attacker


@dataclass(frozen=True)
class Flag:
    value: int
    name: Phrase


MORALE = {
    "home": Flag(10, lazy("home ground")),
    "beat_foe": Flag(10, lazy("past victory")),
    "enemy_marching": Flag(30, lazy("enemy on the march")),
    "ally_routed": Flag(-10, lazy("ally routed")),
    "spared": Flag(-20, lazy("once spared")),
}
ENVIRONMENT = {
    "favourable": Flag(25, lazy("favourable conditions")),
    "unfavourable": Flag(-25, lazy("unfavourable conditions")),
    "night_vision": Flag(20, lazy("night vision")),
}
TERRAIN = {
    "high_ground": Flag(20, lazy("high ground")),
    "halfling_ground": Flag(20, lazy("halflings in fields or woods")),
    "elf_woods": Flag(10, lazy("elves in woods")),
    "dwarf_hills": Flag(20, lazy("dwarves in hills")),
    "mounts_hampered": Flag(-20, lazy("mounts hampered")),
    "mire": Flag(-20, lazy("mire")),
    "shifting": Flag(-10, lazy("shifting ground")),
}
DEFENCE = {
    "in_place": Flag(10, lazy("in position")),
    "defile": Flag(50, lazy("defile")),
    "deep_water": Flag(40, lazy("deep water")),
    "rough": Flag(20, lazy("rough ground")),
}
IMMUNITY = {
    "immune": Flag(150, lazy("immunity")),
    "partly_immune": Flag(50, lazy("partial immunity")),
}
CHARACTERS = {
    "spy": Flag(50, lazy("spy")),
    "recon": Flag(20, lazy("reconnaissance")),
    "partial_recon": Flag(10, lazy("partial reconnaissance")),
    "misled": Flag(-25, lazy("misled")),
    "ambush": Flag(40, lazy("ambush")),
    "camp": Flag(20, lazy("enemy caught in camp")),
    "foe_leader_down": Flag(30, lazy("enemy leader down")),
    "foe_officer_down": Flag(10, lazy("enemy officer down")),
    "leader_feat": Flag(20, lazy("leader's feat")),
    "leader_fails": Flag(-20, lazy("leader's failure")),
    "officer_feat": Flag(10, lazy("officer's feat")),
    "officer_fails": Flag(-10, lazy("officer's failure")),
}
FLAGS = MORALE | ENVIRONMENT | TERRAIN | DEFENCE | IMMUNITY | CHARACTERS
EXCLUSIVE = (
    ("favourable", "unfavourable"),
    ("immune", "partly_immune"),
    ("spy", "recon", "partial_recon", "misled"),
    ("ambush", "camp"),
    ("leader_feat", "leader_fails"),
    ("officer_feat", "officer_fails"),
)

_TERMS = {
    "rating": lazy("rating"),
    "numbers": lazy("numbers"),
    "class": lazy("better troops"),
    "works": lazy("siege works"),
    "walls": lazy("walls"),
    "flyers": lazy("enemy flyers"),
    "deus": lazy("other factors"),
    "morale_lost": lazy("morale lost"),
    "fatigue": lazy("fatigue"),
    "tactics": lazy("tactics"),
} | {code: flag.name for code, flag in FLAGS.items()}


def term_name(code: str) -> str:
    return _TERMS[code]()


def numbers_bonus(weight: int, enemy_weight: int) -> int:
    return max((bonus for tenths, bonus in RATIO_TENTHS.items() if 10 * weight >= tenths * enemy_weight), default=0)


def worst_fatigue(*levels: str) -> str:
    return min(levels, key=FATIGUE.__getitem__)
