import pytest

from rules.tactics.events.units import ShotFired
from tests.tactics.positions import BLUE, hits, position

ONE_TO_TEN = list(range(1, 11))


def shots(game):
    return [(shot.unit, shot.target, shot.hits) for shot in game.of(ShotFired)]


@pytest.mark.rule("tactics.fire.roll")
def test_each_die_at_or_below_to_hit_less_armour_and_defence_removes_one_hp():
    game = position(".f", "BOMBER A1", "NEOTANK B1")
    game.turn("FIRE U1 X1", ONE_TO_TEN)

    assert game.unit("U1", BLUE).hp == 4  # 9 - 2 - 1 = 6


@pytest.mark.rule("tactics.fire.roll")
def test_a_ten_always_misses():
    game = position(".=", "BOMBER A1", "TANK B1")
    game.turn("FIRE U1 X1", ONE_TO_TEN)

    assert game.unit("U1", BLUE).hp == 1


@pytest.mark.rule("tactics.fire.roll")
def test_a_weapon_that_needs_nought_cannot_fire():
    game = position(".C", "INFANTRY A1", "NEOTANK B1")

    assert game.turn("FIRE U1 X1", []) == ["cannot_hurt"]


@pytest.mark.rule("tactics.fire.first-strike", "tactics.fire.roll")
@pytest.mark.parametrize(
    ("attacker", "hp", "dice"), [("TANK B1 8", 5, 11), ("TANK B1 4", 9, 4), ("ARTILLERY A1", 3, 17)]
)
def test_the_attacker_rolls_its_hp_and_one_more_die_for_each_that_it_has_over_its_target(attacker, hp, dice):
    game = position("", f"{attacker}, RECON C2", f"APC C1 {hp}")
    game.turn("FIRE U1 C1", hits(2, of=dice))

    assert game.unit("U1", BLUE).hp == hp - 2


@pytest.mark.rule("tactics.fire.weapon")
def test_the_usable_weapon_with_the_higher_number_fires():
    game = position("", "TANK A1", "APC B1")

    game.round("FIRE U1 B1", hits(0, of=10))
    assert [(shot.weapon, shot.number) for shot in game.of(ShotFired)] == [("main", 6)]
    game.unit("U1").ammo = 0
    game.round("FIRE U1 B1", hits(0, of=10))
    assert [(shot.weapon, shot.number) for shot in game.of(ShotFired)] == [("second", 3)]


@pytest.mark.rule("tactics.fire.weapon")
def test_on_a_tie_the_second_weapon_fires(monkeypatch):
    game = position("", "BAZOOKA A1", "APC B1")
    monkeypatch.setitem(game.unit("U1").kind.second, "vehicle", 4)  # the table itself has no tie
    game.turn("FIRE U1 B1", hits(0, of=10))

    assert ([shot.weapon for shot in game.of(ShotFired)], game.unit("U1").ammo) == (["second"], 3)


@pytest.mark.rule("tactics.fire.direct", "tactics.map.grid")
def test_direct_fire_is_once_a_turn_moved_or_not_and_never_diagonal():
    game = position("", "TANK A1, TANK C3, APC E1", "APC D2")
    reasons = game.turn("MOVE U1 C2; FIRE U1 X1; FIRE U1 X1; FIRE U2 X1; FIRE U3 X1", hits(1, of=10))

    assert reasons == ["moved", "fired", "has_acted", "out_of_range", "unarmed"]


@pytest.mark.rule("tactics.fire.direct")
def test_a_friend_is_no_target():
    assert position("", "TANK A1, TANK B1").turn("FIRE U1 B1 ANY", []) == ["nothing_there"]


@pytest.mark.rule("tactics.fire.indirect")
@pytest.mark.parametrize(
    ("type", "target", "columns"),
    [
        ("SAM", "COPTER", "DEF"),
        ("ROCKETS", "TANK", "DEF"),
        ("ARTILLERY", "TANK", "CDE"),
        ("BATTLESHIP", "TANK", "DEFG"),
    ],
)
def test_indirect_fire_has_its_range_and_never_follows_a_move(type, target, columns):
    def reason(column, first=""):
        game = position("P P", f"{type} {'A2' if first else 'A1'}", f"{target} {column}1", fog=False)
        return game.turn(f"{first}; FIRE U1 X1")[-1]

    assert "".join(column for column in "BCDEFGH" if reason(column) == "fired") == columns
    assert reason("D", "MOVE U1 A1") == "moved_indirect"


@pytest.mark.rule("tactics.fire.riposte")
def test_the_target_returns_fire_with_the_hp_it_has_left_each_time_and_with_no_first_strike():
    game = position("", "TANK A2 4, TANK B1 3", "TANK B2")
    game.turn("FIRE U1 B2; FIRE U2 B2", hits(2, of=4) + hits(3, of=8) + hits(1, of=3) + hits(2, of=7))

    assert [unit.hp for unit in game.state.on_map()] == [1, 1, 7]


@pytest.mark.rule("tactics.fire.riposte")
@pytest.mark.parametrize(
    ("attacker", "target"), [("ARTILLERY A1", "ARTILLERY"), ("TANK B1", "ARTILLERY"), ("BOMBER B1", "TANK")]
)
def test_there_is_no_return_against_or_by_indirect_fire_nor_without_a_weapon(attacker, target):
    game = position("", attacker, f"{target} C1", fog=False)
    game.turn("FIRE U1 C1", hits(1, of=10))

    assert shots(game) == [("U1", "U1", 1)]


@pytest.mark.rule("tactics.fire.destroy")
def test_a_unit_dies_at_nought_hp_and_returns_no_fire():
    game = position("", "TANK A1", "TANK B1 4, TANK J9")
    game.turn("FIRE U1 B1", hits(4, of=16))

    assert list(game.side(BLUE).units) == ["U2"]


@pytest.mark.rule("tactics.fire.fallback")
def test_the_first_target_that_is_alive_visible_and_legal_is_attacked():
    game = position(
        "... ...f", "TANK A1, ARTILLERY B3", "APC B1 1, FIGHTER D3, APC D2, APC B4, APC B5, APC B6", fog=False
    )
    game.turn("FIRE U1 X1; FIRE U2 X1 C2 D3 B4 B6 B5", hits(1, of=19) + hits(3, of=10))

    assert shots(game) == [("U1", "U1", 1), ("U2", "U6", 3)]


@pytest.mark.rule("tactics.fire.fallback")
@pytest.mark.parametrize(
    ("enemies", "chosen"),
    [
        ("INFANTRY B1, APC B3", "U2"),  # 7 x 1, 6 x 5
        ("COPTER B1, RECON B3", "U2"),  # 1 x 9, 6 x 4
        ("APC B3, APC C2", "U2"),
        ("APC C2, APC A2", "U2"),
    ],
)
def test_any_picks_the_best_number_times_cost_then_the_northmost_then_the_westmost(enemies, chosen):
    game = position("", "TANK B2", enemies)
    game.turn("FIRE U1 ANY")

    assert game.of(ShotFired)[0].target == chosen


@pytest.mark.rule("tactics.fire.fallback")
def test_with_no_target_nothing_is_spent():
    game = position("", "ARTILLERY A1", "TANK C1")  # in range, and out of sight

    assert game.turn("FIRE U1 ANY C1", []) == ["no_target"]
    assert game.unit("U1").ammo == 9
