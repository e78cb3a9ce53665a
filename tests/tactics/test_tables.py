"""The figures here are copied from the rules, and are checked by play wherever they can be."""

from functools import cache
from math import comb

import pytest

from rules.tactics import fire, movement
from rules.tactics.state import Unit
from rules.tactics.tables import UNITS
from tests.tactics.positions import hits, position

# Class, cost, move, gear, vision, range, armour, ammunition, main, second, seats.
ROSTER = """
INFANTRY   infantry   1  3 foot   3 1-1 0 0 ------ 531--- 0
BAZOOKA    infantry   3  2 boots  2 1-1 0 3 -4---- 531--- 0
APC        vehicle    5  6 tracks 1 0-0 0 0 ------ ------ 1 infantry
RECON      vehicle    4  8 wheels 5 1-1 0 0 ------ 731--- 0
TANK       vehicle    7  6 tracks 3 1-1 0 8 -6--22 731--- 0
HEAVY      vehicle    16 5 tracks 1 1-1 1 8 -8--44 842--- 0
NEOTANK    vehicle    22 7 tracks 1 1-1 2 9 -9--55 942--- 0
FLAK       vehicle    8  6 tracks 2 1-1 0 9 9397-- ------ 0
SAM        vehicle    12 4 wheels 5 3-5 0 6 --99-- ------ 0
ROCKETS    vehicle    15 5 wheels 1 3-5 0 6 88--78 ------ 0
ARTILLERY  vehicle    6  5 gun    1 2-4 0 9 77--66 ------ 0
TCOPTER    helicopter 5  7 air    2 0-0 0 0 ------ ------ 1 infantry
COPTER     helicopter 9  6 air    3 1-1 0 9 -6--44 736--- 0
FIGHTER    plane      20 9 air    2 1-1 0 9 --97-- ------ 0
BOMBER     plane      22 7 air    1 1-1 0 9 99--88 ------ 0
LANDER     ship       12 6 barge  1 0-0 0 0 ------ ------ 2 infantry vehicle
DESTROYER  ship       18 6 hull   3 1-1 1 9 ----39 --96-- 0
BATTLESHIP ship       28 5 hull   2 3-6 2 9 88--88 ------ 1 helicopter
SUB        submarine  20 5 hull   5 1-1 0 6 ----76 ------ 0
CARRIER    ship       33 5 deep   1 1-1 2 9 ----55 --87-- 2 helicopter plane
"""
ROWS = [line.split() for line in ROSTER.strip().splitlines()]
CLASSES = ["infantry", "vehicle", "helicopter", "plane", "ship", "submarine"]
PLAIN = position().state


def unit(type, cell="A1", hp=10, side="S1"):
    return Unit(side=side, id="U1", type=type, cell=cell, hp=hp, ammo=UNITS[type].ammo)


@pytest.mark.rule("tactics.unit.roster")
def test_there_are_eleven_land_units_four_aircraft_and_four_ships_besides_the_carrier():
    domains = [kind.domain for kind in UNITS.values() if kind.name != "CARRIER"]

    assert [domains.count(domain) for domain in ("land", "air", "sea")] == [11, 4, 4]
    assert list(UNITS) == [row[0] for row in ROWS]


@pytest.mark.rule("tactics.unit.table")
@pytest.mark.parametrize("row", ROWS, ids=lambda row: row[0])
def test_a_unit_has_the_figures_of_the_table(row):
    kind = UNITS[row[0]]
    weapons = ["".join(str(weapon.get(each, "-")) for each in CLASSES) for weapon in (kind.main, kind.second)]
    span = "{}-{}".format(*kind.range)
    figures = kind.class_, kind.cost, kind.move, kind.gear, kind.vision, span, kind.armour, kind.ammo

    assert [*map(str, figures), *weapons, str(kind.seats), *kind.carries] == row[1:]


@pytest.mark.rule("tactics.unit.classes")
def test_each_class_of_target_is_hit_on_its_own_digit():
    unarmoured = ["INFANTRY", "TANK", "COPTER", "FIGHTER", "LANDER", "SUB"]
    for row in ROWS:
        shots = [fire.best_shot(PLAIN, unit(row[0]), unit(type, "B1", side="S2")) for type in unarmoured]
        assert [str(shot.number) if shot else "-" for shot in shots] == list(map(max, row[9], row[10])), row[0]


@pytest.mark.rule("tactics.unit.hp")
def test_a_unit_starts_with_ten_hp_and_is_never_repaired_above_them():
    game = position("WC", "TANK B1 9", owners=["A1 B1"])
    game.round("BUY INFANTRY A1")

    assert (game.unit("U1").hp, game.unit("U2").hp) == (10, 10)


@cache
def rolls(shot, hp):
    """The exact chance of each number of HP left."""
    p = shot.number / 10 if shot else 0
    n = shot.dice if shot else 0
    return [(max(0, hp - k), comb(n, k) * p**k * (1 - p) ** (n - k)) for k in range(n + 1)]


def wins(counter, prey, starts):
    """The exact chance that the counter is left standing when the two attack in turn, with ammunition to spare."""

    @cache
    def exchange(mine, theirs, is_mine):
        """Where one attack and its return fire lead."""
        a, b = (counter, prey) if is_mine else (prey, counter)
        a_hp, b_hp = (mine, theirs) if is_mine else (theirs, mine)
        ends = {}
        for b_left, p in rolls(fire.aim(PLAIN, unit(a, "A1", a_hp), unit(b, "B1", b_hp, "S2")), b_hp):
            answer = fire.riposte(PLAIN, unit(b, "B1", b_left, "S2"), unit(a, "A1", a_hp)) if b_left else None
            for a_left, q in rolls(answer, a_hp):
                end = (a_left, b_left) if is_mine else (b_left, a_left)
                ends[end] = ends.get(end, 0) + p * q
        return ends

    @cache
    def chance(mine, theirs):
        """With the counter to attack, and with its prey. An exchange that harms nobody hands the turn over."""
        if not mine or not theirs:
            return (bool(mine),) * 2
        here, ends = (mine, theirs), [exchange(mine, theirs, is_mine) for is_mine in (True, False)]
        a, b = (sum(p * chance(*end)[1 - n] for end, p in ends[n].items() if end != here) for n in (0, 1))
        idle_a, idle_b = (each.get(here, 0) for each in ends)
        return (a + idle_a * b) / (1 - idle_a * idle_b), (b + idle_b * a) / (1 - idle_a * idle_b)

    return chance(10, 10)[not starts]


@pytest.mark.rule("tactics.unit.table")
@pytest.mark.parametrize(
    ("counter", "prey", "opening"), [("BOMBER", "NEOTANK", 7), ("NEOTANK", "FLAK", 9), ("FLAK", "BAZOOKA", 9)]
)
def test_a_counter_wins_nine_duels_in_ten_whoever_starts(counter, prey, opening):
    shot = fire.aim(PLAIN, unit(counter), unit(prey, "B1", side="S2"))

    assert sum((10 - left) * p for left, p in rolls(shot, 10)) == pytest.approx(opening)
    assert fire.forecast(PLAIN, unit(counter), unit(prey, "B1", side="S2")).dealt == pytest.approx(opening)
    assert wins(counter, prey, True) >= 0.9
    assert wins(counter, prey, False) >= 0.9


# Sign, defence, then the cost for foot, boots, wheels, tracks, gun, barge, hull and deep.
TERRAIN = """
= -1 11111---
.  0 11211---
f  1 11323---
m  2 21------
b -1 111111--
~  0 -----111
r  1 -----22-
H  3 11111---
C  1 11111---
W  1 11111---
A  1 11111---
P  1 11111111
"""
GROUNDS = [line.split() for line in TERRAIN.strip().splitlines()]
WALKERS = ["INFANTRY", "BAZOOKA", "RECON", "TANK", "ARTILLERY", "LANDER", "DESTROYER", "CARRIER", "FIGHTER"]


@pytest.mark.rule("tactics.terrain.costs")
@pytest.mark.parametrize(("sign", "_defence", "costs"), GROUNDS)
def test_what_each_gear_pays_to_enter(sign, _defence, costs):
    state = position("P" + sign).state

    assert "".join(str(movement.reach(state, unit(type), ()).get("B1", "-")) for type in WALKERS) == costs + "1"


@pytest.mark.rule("tactics.terrain.defence")
@pytest.mark.parametrize(("sign", "defence", "_costs"), GROUNDS)
def test_terrain_shields_all_but_aircraft(sign, defence, _costs):
    state = position("." + sign, owners=["", "B1" * sign.isupper()]).state
    numbers = [fire.aim(state, unit("COPTER"), unit(type, "B1", side="S2")).number for type in ("INFANTRY", "COPTER")]

    assert numbers == [7 - int(defence), 6]


@pytest.mark.rule("tactics.terrain.defence")
def test_return_fire_is_against_the_attackers_own_terrain():
    game = position("m=", "INFANTRY A1", "INFANTRY B1")
    game.turn("FIRE U1 X1", [6, 7, *hits(0, of=8), 3, 4, *hits(0, of=7)])  # 5 + 1, then 5 - 2

    assert (game.unit("U1").hp, game.unit("U1", "S2").hp) == (9, 9)
