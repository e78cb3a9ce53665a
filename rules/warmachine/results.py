"""The results table, and the shapes in which a battle's outcome is given."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from msgspec import Struct


@dataclass(frozen=True)
class Cell:
    percent: int
    fatigue: str
    move: int | None  # negative is a retreat, None a rout


@dataclass(frozen=True)
class Row:
    name: str
    winner: Cell
    loser: Cell
    rout_die: int | None = None  # its sides; it gives the months until the routed return

    @cached_property
    def least(self) -> int:
        return int(self.name.rstrip("+").partition("-")[0])


RESULTS = (
    Row("0", Cell(5, "N", 0), Cell(5, "N", 0)),
    Row("1-10", Cell(5, "N", 0), Cell(10, "N", -1)),
    Row("11-20", Cell(5, "N", 0), Cell(20, "N", -1)),
    Row("21-30", Cell(10, "N", 0), Cell(20, "M", -1)),
    Row("31-38", Cell(10, "N", 0), Cell(30, "M", -2)),
    Row("39-45", Cell(20, "S", -1), Cell(40, "S", -1)),
    Row("46-55", Cell(5, "M", 0), Cell(30, "S", -3)),
    Row("56-65", Cell(20, "M", 1), Cell(50, "S", -4)),
    Row("66-80", Cell(30, "M", 1), Cell(60, "E", -4)),
    Row("81-90", Cell(10, "M", 3), Cell(50, "E", -3)),
    Row("91-100", Cell(5, "N", 3), Cell(30, "E", None), rout_die=8),
    Row("101-120", Cell(20, "N", 3), Cell(70, "E", None), rout_die=10),
    Row("121-150", Cell(10, "N", 3), Cell(70, "E", None), rout_die=12),
    Row("151+", Cell(10, "N", 5), Cell(100, "E", None), rout_die=12),
)
_LEAST = [row.least for row in RESULTS]


def row_for(difference: int) -> Row:
    return RESULTS[bisect_right(_LEAST, difference) - 1]


class Fate(Struct, frozen=True):
    losses: int
    dead: int
    wounded: int
    fatigue: str
    fate: Literal["stands", "retreats", "routs", "destroyed"]
    move: int  # negative is a retreat; an advance is optional


class Result(Struct, frozen=True):
    winner: Literal["a", "b"] | None
    difference: int
    row: str
    a: Fate
    b: Fate


class Odds(Struct, frozen=True):
    """Of the 10,000 pairs of rolls: how many each side wins, and its losses summed over them all."""

    a: int
    b: int
    draw: int
    losses_a: int
    losses_b: int
