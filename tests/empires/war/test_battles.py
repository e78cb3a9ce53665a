import pytest

from rules.empires.pieces import Prisoner, Unit
from rules.empires.war import ratings
from rules.empires.war.events import BattleFought, BattleProclaimed, Pursued, WoundedTended
from rules.empires.war.prisoners import executions
from rules.empires.world import Tile
from tests.empires.positions import HERE, NORTH, QUIET, Position
from tests.empires.war.fronts import APPROACH, UNHARMED, at_the_table, battle, by, front, reported, working

GENERAL = {"category": "character", "points": 100, "level": 1}
CORE = {"category": "core", "points": 600, "models": 60}
MACHINE = {"category": "machine", "points": 100, "models": 1}
BLOODLESS = "WINNER ME MINOR LOST 0 KILLED 0"


def add(position, force, **fields):
    realm = position.state.realms[force.realm]
    unit = force.units[realm.next_id("U")] = Unit(id=realm.next_id("U"), **fields)
    realm.note_id(unit.id)
    return unit


@pytest.mark.rule("empires.battle.auto-inputs")
@pytest.mark.parametrize(
    ("units", "rating"),
    [
        ([GENERAL, CORE], 65),
        ([{**GENERAL, "level": 4}, GENERAL, CORE], 83),
        ([GENERAL] * 5 + [CORE], 74),
        ([GENERAL, CORE, MACHINE], 70),
        ([GENERAL, {**CORE, "points": 500}, {"category": "rare", "points": 200, "models": 4}], 75),
        ([GENERAL, {**CORE, "points": 510}, {"category": "special", "points": 200, "models": 4}], 65),
    ],
)
def test_a_forces_rating(units, rating):
    assert ratings.rating(Position().force(units=units)) == rating


@pytest.mark.rule("empires.battle.auto-inputs", "empires.spring.valour")
@pytest.mark.parametrize(
    ("skirmish", "valiant", "rating"), [(2, False, 65), (3, False, 75), (5, False, 75), (6, False, 85), (2, True, 75)]
)
def test_this_months_scouting_and_valour_raise_the_rating(skirmish, valiant, rating):
    position, attacker, _defender = front()
    attacker.valiant = valiant

    position.play("MOVE F1 N", dice=[*QUIET, skirmish, *by(65 - rating), *UNHARMED, 6])

    assert working(position, 0)["rating"] == rating
    assert [side.tactic for side in battle(position).sides] == ["attack", "hold"]


@pytest.mark.rule("empires.battle.auto-inputs")
@pytest.mark.parametrize(
    ("tile", "settlement", "deus"),
    [
        (Tile("river", deep=True), "barren", 20),
        (Tile("plains", forest=True), "barren", 10),
        (Tile("plains", forest=True), "village", 10),
        (Tile("mountain"), "village", 30),
    ],
)
def test_the_ground_helps_the_defender(tile, settlement, deus):
    position, _attacker, _defender = front(settlement, tiles={NORTH: tile})

    position.play("MOVE F1 N", dice=[*APPROACH, *by(deus), *UNHARMED, 6])

    assert working(position, 1)["deus"] == deus


@pytest.mark.rule("empires.battle.auto-inputs")
def test_five_points_make_a_head_and_an_army_has_twenty_at_least():
    assert [ratings.heads(points) for points in (50, 104, 105, 1000)] == [20, 20, 21, 200]


@pytest.mark.rule("empires.battle.auto-result")
def test_the_margin_gives_the_scale():
    margins = 0, 10, 11, 65, 66, 120, 121

    assert [ratings.scale_of(n) for n in margins] == ["draw", "draw", "minor", "minor", "major", "major", "massacre"]


@pytest.mark.rule("empires.battle.casualties", "empires.battle.modes", "empires.fog.public", "empires.fog.seen")
def test_an_automatic_battle_from_the_dice_to_the_losses():
    position, attacker, defender = front()

    # 31-38 costs 10% and 30%, and holding against an attack takes 10 off: 90 and 180 of 900 points of troops.
    # The winner's 2 + 1 saves a third; the loser's 6 - 1 saves half.
    position.play("MOVE F1 N", dice=[*APPROACH, *by(35), *UNHARMED, 2, 6])

    assert (battle(position).scale, [side.fallen for side in battle(position).sides]) == ("minor", [90, 180])
    assert (attacker.points, attacker.hex, defender.points, defender.hex) == (940, NORTH, 910, "0503")
    assert position.state.lands[NORTH].owner == "S1"
    assert [(e.hex, e.attacker, e.defender, e.scale) for e in position.happened(BattleProclaimed, "public")] == [
        (NORTH, "S1", "S2", "minor")
    ]
    assert position.happened(BattleFought, "public") == []
    assert len(position.view("S2").knowledge.strength(NORTH, "S1").units) == 2


@pytest.mark.rule("empires.battle.auto-result")
@pytest.mark.parametrize(
    ("own", "theirs", "places"), [("WITHDRAW", "HOLD", (HERE, NORTH)), ("HOLD", "WITHDRAW", (NORTH, "0503"))]
)
def test_with_no_battle_nobody_falls_and_the_withdrawing_side_leaves(own, theirs, places):
    position, attacker, defender = front()

    position.play(f"TACTIC F1 {own}", "MOVE F1 N", blue=[f"TACTIC F1 {theirs}"], dice=APPROACH)

    assert ((attacker.hex, defender.hex), attacker.points, defender.points) == (places, 1000, 1000)


@pytest.mark.rule("empires.battle.casualties")
@pytest.mark.parametrize(("face", "saved"), [(1, 0), (2, 150), (3, 200), (4, 200), (5, 300), (6, 300)])
def test_the_recovery_table_row_by_row_with_no_modifier_for_a_draw(face, saved):
    position, attacker, _defender = at_the_table()

    reported(position, "DRAW LOST 600 KILLED 0", dice=[face])

    assert (attacker.points, attacker.hex) == (400 + saved, HERE)


@pytest.mark.rule("empires.battle.casualties")
@pytest.mark.parametrize(
    ("scale", "pursue", "modifier"),
    [("MINOR", "NO", -1), ("MINOR", "YES", -2), ("MAJOR", "NO", -3), ("MASSACRE", "YES", -4)],
)
def test_the_losers_recovery_modifiers_add_up(scale, pursue, modifier):
    position, _attacker, _defender = at_the_table(f"POLICY F1 PURSUE {pursue}")

    reported(position, f"WINNER ME {scale} LOST 100 KILLED 100", dice=[*([5] if pursue == "YES" else []), 1, 1])

    assert [event.modifier for event in position.happened(WoundedTended)] == [1, modifier]


@pytest.mark.rule("empires.battle.casualties")
def test_mercy_halves_the_losers_fallen_forgoes_pursuit_and_weighs_on_him_afterwards():
    position, _attacker, defender = at_the_table("POLICY F1 MERCY YES", "POLICY F1 PURSUE YES")

    reported(position, "WINNER ME MINOR LOST 0 KILLED 400", dice=[1])
    assert (defender.points, position.happened(Pursued)) == (800, [])

    position.play(blue=["MOVE F1 S"], dice=APPROACH)
    position.play(dice=[*by(20), *UNHARMED, 6])
    assert working(position, 0)["spared"] == -20


@pytest.mark.rule("empires.battle.characters")
@pytest.mark.parametrize(("chance", "fate", "stays"), [(20, [1], False), (21, [], True)])
def test_in_an_automatic_battle_a_character_falls_with_his_sides_loss_percentage(chance, fate, stays):
    position, _attacker, defender = front()

    position.play("MOVE F1 N", dice=[*APPROACH, *by(35), 100, chance, *fate, 6, 6])

    assert ("U1" in defender.units) == stays


@pytest.mark.rule("empires.battle.characters", "empires.experience.levels")
@pytest.mark.parametrize(
    ("who", "face", "fate"),
    [
        ("E1", 1, "dead"),
        ("E1", 2, "captured"),
        ("U1", 2, "wounded"),
        ("E1", 3, "wounded"),
        ("E1", 4, "wounded"),
        ("E1", 5, "unhurt"),
        ("E1", 6, "unhurt"),
    ],
)
def test_the_fallen_character_table_row_by_row(who, face, fate):
    position, attacker, defender = at_the_table()
    force = attacker if who == "U1" else defender
    realm = position.state.realms[force.realm]

    reported(position, f"{BLOODLESS} FALLEN {who}", dice=[face])

    assert ("U1" in force.units, "U1" in realm.absent) == (fate == "unhurt", fate == "wounded")
    assert (realm.promotions == ["U1"]) == (fate == "wounded")
    assert (
        len(position.state.realms["S1"].prisoners)
        == len(position.view("S2").war.captives["S2"])
        == (fate == "captured")
    )
    assert force.general


@pytest.mark.rule("empires.experience.levels")
@pytest.mark.parametrize(("scale", "promoted"), [("MINOR", []), ("MAJOR", ["U1"]), ("MASSACRE", ["U1"])])
def test_a_general_earns_a_level_by_a_major_victory(scale, promoted):
    position, _attacker, _defender = at_the_table()

    reported(position, f"WINNER ME {scale} LOST 0 KILLED 0")

    assert position.state.realms["S1"].promotions == promoted


@pytest.mark.rule("empires.battle.retreat")
@pytest.mark.parametrize(
    ("policy", "dice", "ends_at"),
    [("NONE", [], "0604"), ("NW", [], "0403"), ("N", [5], "0503"), ("N", [3, 5], "0503"), ("N", [2], None)],
)
def test_a_defender_retreats_by_policy_else_without_a_test_nearest_the_capital(policy, dice, ends_at):
    position, _attacker, defender = at_the_table(blue=[f"POLICY F1 RETREAT {policy}"], tiles={"0503": "mountain"})
    position.land("0403", owner="S2")
    position.land("0604", owner="S2")

    reported(position, BLOODLESS, dice=dice)

    assert (defender.hex if position.state.stands(defender) else None) == ends_at


@pytest.mark.rule("empires.battle.retreat")
def test_a_defender_with_no_own_hex_free_of_enemies_is_destroyed():
    position, _attacker, defender = at_the_table()
    position.land("0503", owner="S1")

    reported(position, BLOODLESS)

    assert not position.state.stands(defender)


@pytest.mark.rule("empires.battle.retreat", "empires.move.routes")
@pytest.mark.parametrize(("home", "ends_at"), [("S1", HERE), ("S2", "0404")])
def test_a_beaten_attacker_goes_back_untested_or_retreats_if_that_hex_is_lost(home, ends_at):
    position, attacker, _defender = front(battle_mode="tabletop", tiles={HERE: "mountain"})
    position.land("0404")
    position.play("MOVE F1 N N", dice=APPROACH)
    position.land(HERE, owner=home)

    reported(position, "WINNER Blue MAJOR LOST 0 KILLED 0")

    assert (attacker.hex, attacker.route) == (ends_at, None)


@pytest.mark.rule("empires.battle.rout", "empires.recruit.hired")
def test_the_routed_lose_their_provisions_to_the_winner_and_their_mercenaries():
    position, attacker, defender = at_the_table()
    add(position, defender, **CORE, hired="mercenary")

    reported(position, "WINNER ME MAJOR LOST 0 KILLED 0")

    assert (attacker.provisions, defender.provisions, defender.points) == (6, 0, 1000)


@pytest.mark.rule("empires.battle.rout")
def test_a_routed_force_that_would_need_a_terrain_test_is_destroyed():
    position, _attacker, defender = at_the_table(tiles={"0503": "mountain"})

    reported(position, "WINNER ME MAJOR LOST 0 KILLED 0")

    assert not position.state.stands(defender)


@pytest.mark.rule("empires.battle.pursuit", "empires.battle.prisoners")
@pytest.mark.parametrize(
    ("dice", "own", "theirs", "provisions", "booty", "prisoners"),
    [
        ([1], 1000, 1000, 0, 1, 0),
        ([2, 3], 1000, 950, 3, 0, 0),
        ([3, 3], 1000, 850, 3, 0, 1),
        ([4], 1000, 1100, 0, 0, 0),
        ([5], 1000, 1100, 3, 0, 0),
        ([6, 3], 850, 1100, 3, 0, 0),
    ],
)
def test_the_pursuit_table_row_by_row(dice, own, theirs, provisions, booty, prisoners):
    position, attacker, defender = at_the_table("POLICY F1 PURSUE YES")
    add(position, defender, **MACHINE)

    reported(position, BLOODLESS, dice=dice)

    realm = position.state.realms["S1"]
    assert (attacker.points, defender.points, defender.provisions) == (own, theirs, provisions)
    assert (len(realm.booty), len(realm.prisoners)) == (booty, prisoners)


@pytest.mark.rule("empires.battle.pursuit")
@pytest.mark.parametrize(("killed", "pursuit"), [(330, []), (340, [5])])
def test_pursuit_is_weighed_on_surviving_points(killed, pursuit):
    position, _attacker, _defender = at_the_table()

    reported(position, f"WINNER ME MINOR LOST 0 KILLED {killed}", dice=[*pursuit, 1])

    assert len(position.happened(Pursued)) == len(pursuit)


def dungeon(category="character"):
    position = Position()
    free = position.force("0707", "S2")
    realm = position.state.realms["S1"]
    realm.prisoners["U9"] = Prisoner(unit=Unit(id="U9", category=category, points=150, level=2), realm="S2")
    return position, realm, free


@pytest.mark.rule("empires.battle.execution")
@pytest.mark.parametrize(
    ("face", "back", "absent", "held"),
    [(1, 1, 0, 0), (2, 1, 0, 0), (3, 0, 1, 0), (4, 0, 0, 1), (5, 0, 0, 0), (6, 0, 0, 0)],
)
def test_the_execution_table_row_by_row(face, back, absent, held):
    position, captor, free = dungeon()

    position.play("POLICY REALM EXECUTE YES", dice=[face])
    position.run(lambda dice: executions(position.state, dice))

    assert [unit.level for unit in free.characters] == [1] + [2] * back
    assert (len(position.state.realms["S2"].absent), len(captor.prisoners)) == (absent, held)


@pytest.mark.rule("empires.battle.execution")
@pytest.mark.parametrize(("orders", "held"), [([], 1), (["POLICY REALM EXECUTE YES"], 0)])
def test_troops_are_executed_without_a_roll_and_only_by_policy(orders, held):
    position, captor, _free = dungeon("core")

    position.play(*orders)

    assert len(captor.prisoners) == held


@pytest.mark.rule("empires.battle.prisoners")
def test_taking_a_capital_frees_ones_own_prisoners():
    position, captor, _free = dungeon()
    position.force("0203", "S2")

    position.play(blue=["MOVE F2 N"], dice=QUIET)

    assert not captor.prisoners
    assert position.state.realms["S2"].points == 2150


@pytest.mark.rule("empires.battle.rout", "empires.battle.casualties")
def test_routed_mercenaries_bear_their_share_of_the_fallen_before_they_flee():
    position, _attacker, defender = at_the_table("POLICY F1 PURSUE NO")
    add(position, defender, **CORE, hired="mercenary")

    reported(position, "WINNER ME MAJOR LOST 0 KILLED 900", dice=[1])

    assert position.state.stands(defender)
    assert defender.troop_points > 0


@pytest.mark.rule("empires.battle.execution", "empires.turn.policies")
def test_a_force_that_will_not_execute_keeps_its_prisoners_whatever_the_realm_s_policy():
    position, _attacker, _defender = at_the_table("POLICY REALM EXECUTE YES", "POLICY F1 EXECUTE NO")

    reported(position, f"{BLOODLESS} FALLEN E1", dice=[2])

    assert len(position.state.realms["S1"].prisoners) == 1
