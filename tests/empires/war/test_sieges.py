import pytest

from rules.empires.lands import INDEPENDENT
from rules.empires.pieces import Unit
from rules.empires.war.events import BattleFought, FamineStruck
from tests.empires.positions import HERE, NORTH, QUIET, Position
from tests.empires.war.fronts import APPROACH, UNHARMED, battle, besieged, by, front, working


@pytest.mark.rule("empires.siege.walls")
def test_defenders_who_will_not_stand_go_behind_walls_and_are_besieged():
    position, besieger, garrison = besieged()

    assert (garrison.inside, besieger.hex, besieger.route) == (True, NORTH, None)
    assert (position.state.sieges[NORTH].besieger, position.state.lands[NORTH].owner) == ("S1", "S2")


@pytest.mark.rule("empires.siege.walls")
@pytest.mark.parametrize(("settlement", "room"), [("village", 0), ("fortress", 2), ("city", 3), ("capital", 4)])
def test_walls_shelter_so_many_forces_and_the_smallest_fight_outside(settlement, room):
    position, _attacker, _defender = front(settlement, theirs=900, battle_mode="tabletop")
    for points in 800, 700, 600, 500:
        position.force(NORTH, "S2", points=points)

    position.play("MOVE F1 N", blue=["POLICY REALM STAND NO"], dice=APPROACH)

    assert position.state.war.battles[0].sides[1].points == sum([900, 800, 700, 600, 500][room:])


@pytest.mark.rule("empires.siege.walls")
def test_attackers_who_will_not_besiege_go_back():
    position, attacker, defender = front("city", theirs=1010)

    position.play("MOVE F1 N", blue=["POLICY F1 STAND NO"], dice=APPROACH)

    assert (attacker.hex, defender.inside, position.state.sieges) == (HERE, False, {})


@pytest.mark.rule("empires.siege.blockade", "empires.subsistence.requisition", "empires.scouting.orders")
def test_under_blockade_the_stock_feeds_the_garrison_which_cannot_scout_or_march():
    position, besieger, garrison = besieged(provisions=2, stock=1)

    position.play(blue=["SCOUT F1 N", "MOVE F1 N"])
    position.play()

    assert (position.state.lands[NORTH].stock, garrison.provisions, garrison.hex, besieger.provisions) == (
        0,
        1,
        NORTH,
        4,
    )


@pytest.mark.rule("empires.siege.blockade")
def test_moving_away_lifts_the_siege():
    position, _besieger, garrison = besieged()
    assert "lifts the siege" in position.receipt("MOVE F1 S").problems[0].cause

    position.play("MOVE F1 S", dice=QUIET)

    assert (position.state.sieges, garrison.inside) == ({}, False)


@pytest.mark.rule("empires.turn.silence")
def test_a_hungry_besieger_does_not_walk_home():
    position, besieger, _garrison = besieged()
    position.land(HERE, "city")
    besieger.provisions = 1

    position.play()

    assert besieger.hex == NORTH


@pytest.mark.rule("empires.siege.blockade")
@pytest.mark.parametrize(("margin", "lifted"), [(30, True), (-30, False)])
def test_relief_attacks_the_besiegers_and_the_garrison_joins(margin, lifted):
    position, besieger, garrison = besieged()
    relief = position.force("0503", "S2", points=500)

    position.play(blue=["MOVE F2 S"], dice=[*APPROACH, *by(margin), 100, 100, 100, 6, *([6] if lifted else [])])

    assert [(side.owner, side.points) for side in battle(position).sides] == [("S2", 1100), ("S1", 1000)]
    assert (garrison.hex, garrison.inside, NORTH in position.state.sieges) == (NORTH, not lifted, not lifted)
    assert (besieger.hex, relief.hex) == ((HERE, NORTH) if lifted else (NORTH, "0503"))


@pytest.mark.rule("empires.siege.blockade")
def test_a_sally_comes_in_a_later_month_and_if_beaten_goes_back_inside():
    position, _besieger, garrison = besieged(blue=["POLICY F1 SALLY 60"])
    assert position.happened(BattleFought) == []

    position.play("POLICY F1 PURSUE NO", dice=[*by(-10), *UNHARMED, 6])

    assert (battle(position).kind, battle(position).winner, garrison.inside) == ("sally", 1, True)


@pytest.mark.rule("empires.siege.assault")
def test_an_assault_on_arrival_meets_whole_walls_and_four_times_the_defenders():
    position, besieger, _garrison = front("fortress", theirs=600)

    # 2400 against 1000 is +30; with the walls and the settlement, the defender leads by 90.
    position.play("MOVE F1 N", "ASSAULT F1", dice=[*APPROACH, *by(90), *UNHARMED, 6])

    assert working(position, 1) == {"rating": 65, "numbers": 30, "walls": 50, "deus": 10}
    assert (besieger.hex, NORTH in position.state.sieges) == (NORTH, True)


@pytest.mark.rule(
    "empires.siege.assault", "empires.siege.surrender", "empires.battle.prisoners", "empires.grush.siege-gear"
)
def test_each_month_helps_an_assault_and_a_stormed_garrison_is_captured():
    position, besieger, garrison = besieged(blue=["TACTIC F1 WITHDRAW"])
    besieger.units["U8"] = Unit(id="U8", category="gear", points=75, models=3)
    garrison.units["U8"] = Unit(id="U8", category="core", points=20, models=2, hired="mercenary")
    position.state.realms["S1"].note_id("U8")
    position.play()

    # 65 + 40 + 15 against 65 + 30 + 40 + 10: a roll 36 better wins by 11.
    position.play("ASSAULT F1", dice=[*by(36), *UNHARMED, 6, 6])

    assert (working(position, 0)["works"], working(position, 0)["deus"], working(position, 1)["walls"]) == (40, 15, 40)
    assert (battle(position).sides[1].tactic, battle(position).scale) == ("hold", "minor")
    assert (position.state.lands[NORTH].owner, position.state.stands(garrison)) == ("S1", False)
    assert [p.unit.category for p in position.state.realms["S1"].prisoners.values()] == ["character", "core"]
    assert any(unit.hired for unit in besieger.troops)


@pytest.mark.rule("empires.siege.assault")
def test_there_is_no_assault_where_a_field_battle_is_due():
    position, _attacker, _defender = front("fortress")

    position.play("MOVE F1 N", "ASSAULT F1", dice=[*APPROACH, *by(10), *UNHARMED, 6])

    assert position.verdicts()[1] == ("skipped", "field-battle")


@pytest.mark.rule("empires.siege.famine")
@pytest.mark.parametrize(
    ("face", "owner", "garrison_at", "hardship"),
    [
        (1, "S1", None, None),
        (2, "S1", "0503", None),
        (3, "S2", NORTH, 1),
        (4, "S2", NORTH, 1),
        (5, "S2", NORTH, 1),
        (6, "S2", NORTH, 0),
    ],
)
def test_the_famine_table_row_by_row(face, owner, garrison_at, hardship):
    position, _besieger, garrison = besieged(provisions=0)

    position.play(dice=[6, face])

    siege = position.state.sieges.get(NORTH)
    assert (position.state.lands[NORTH].owner, siege and siege.hardship) == (owner, hardship)
    assert (garrison.hex if position.state.stands(garrison) else None) == garrison_at


@pytest.mark.rule("empires.siege.famine")
def test_famine_penalties_add_up_and_surrender_needs_the_besiegers_terms():
    position, _besieger, _garrison = besieged(provisions=0)
    results = []

    for _month in range(3):
        position.play("POLICY F1 TERMS NO", dice=[6, 4])
        results.append(position.happened(FamineStruck, "S2")[0].result)

    assert (results, position.state.lands[NORTH].owner) == (["hardship", "hardship", "surrender"], "S2")


@pytest.mark.rule("empires.siege.surrender")
@pytest.mark.parametrize(("terms", "ends_at", "points"), [("YES", "0808", 600), ("NO", NORTH, 700)])
def test_yield_and_terms_send_the_garrison_to_its_nearest_hex_without_provisions_or_machines(terms, ends_at, points):
    position, _besieger, garrison = besieged()
    position.land("0503", owner="S1")
    garrison.units["U8"] = Unit(id="U8", category="machine", points=100)

    position.play(f"POLICY F1 TERMS {terms}", blue=["POLICY F1 YIELD YES"])

    assert (garrison.hex, garrison.points, garrison.provisions == 0) == (ends_at, points, terms == "YES")


@pytest.mark.rule("empires.battle.independents")
def test_outnumbered_independents_go_behind_walls_with_1d3_provisions():
    position = Position()
    position.force(provisions=6)
    city = position.land(NORTH, "city", INDEPENDENT, garrison=900)

    position.play("MOVE F1 N", dice=[*QUIET, 2])
    position.play()
    position.play()
    position.play(dice=[1, 2, 6])
    assert (city.owner, city.garrison) == (INDEPENDENT, 800)

    position.play(dice=[6, 2])
    assert city.owner == "S1"


@pytest.mark.rule("empires.raze.hex")
def test_a_besieged_garrison_cannot_raze():
    position, _besieger, _garrison = besieged()

    position.play(blue=["RAZE F1"])

    assert position.verdicts("S2") == [("skipped", "under-siege")]


@pytest.mark.rule("empires.siege.blockade", "empires.battle.auto-result")
def test_a_garrison_cannot_put_off_an_assault_with_a_sally_that_withdraws():
    position, _besieger, _garrison = besieged(blue=["POLICY F1 SALLY YES", "TACTIC F1 WITHDRAW"])

    position.play("ASSAULT F1", "POLICY F1 PURSUE NO", dice=[*by(-10), *UNHARMED, 6])

    assert (battle(position).kind, battle(position).sides[0].tactic) == ("sally", "attack")


@pytest.mark.rule("empires.siege.assault")
def test_a_garrison_has_no_walls_to_assault():
    position, _besieger, _garrison = besieged()

    position.play("ASSAULT F1", blue=["ASSAULT F1"], dice=[*by(65), *UNHARMED, 6])

    assert (position.verdicts(), position.verdicts("S2")) == ([("done", "assaulted")], [("skipped", "no-siege")])


def test_the_odds_on_a_receipt_count_the_tactic_on_the_same_sheet():
    position, besieger, _garrison = besieged()

    def odds(*lines):
        return [problem.cause for problem in position.receipt("ASSAULT F1", *lines).problems]

    usual, ordered = odds(), odds("TACTIC F1 OVERRUN")
    besieger.tactic = "overrun"

    assert usual != ordered == odds()
