"""The tables of the two equinoxes."""

from rules.empires.lands import Settlement
from rules.kernel.dice import D6, D12, Table

CASTING = "empires.magic.casting"

AUTUMN = Table(
    CASTING,
    D12,
    {
        1: "blight",
        2: "deluge",
        3: "howling",
        4: "forge",
        5: "blood",
        6: "bounty",
        7: "prosperity",
        8: "madness",
        9: "heroes",
        10: "siegebreaker",
        11: "mists",
        12: "tornado",
    },
)
SPRING = Table(CASTING, D12, {(1, 3): "fair-skies", (4, 6): "far-sight", (7, 9): "mire", (10, 12): "valour"})
BY_STAGE = {"autumn": AUTUMN, "spring": SPRING}

Ruin = dict[Settlement | None, Table[str]]


def _razed_from(least: int, rule: str) -> Table[str]:
    return Table(rule, D6, {(1, least - 1): "stands", (least, 6): "razed"})


DELUGE: Ruin = {
    "village": _razed_from(4, "empires.autumn.deluge"),
    "fortress": _razed_from(5, "empires.autumn.deluge"),
    "city": _razed_from(6, "empires.autumn.deluge"),
}
HOWLING: Ruin = {"village": _razed_from(5, "empires.autumn.howling")}
BLOOD: Ruin = {"village": _razed_from(6, "empires.autumn.blood")}
TORNADO: Ruin = {"fortress": _razed_from(3, "empires.autumn.tornado"), "city": _razed_from(4, "empires.autumn.tornado")}
