import pytest

from rules.kernel.events import Rolled
from rules.operations.events import Fought, UnitLost
from tests.operations.positions import BLUE, RED, TYPES, needs, position, rounds, shots

STAND = {"retreat_at": 100}


def field(red="foot Ash", blue="foot Bay", terrain="", link="", **tables):
    regions = f"Ash red source airfield, Bay blue {terrain}, Cole blue source airfield, Dale blue, Elm blue, Fen blue"
    return position(regions, f"Ash-Bay {link}, Bay-Cole, Cole-Dale, Dale-Elm, Elm-Fen", red=red, blue=blue, **tables)


def fought(*args, orders="MOVE Ash Bay", dice=(), **tables):
    game = field(*args, **tables)
    game.turn(orders, **dict(dice))
    return game.fight


@pytest.mark.rule("operations.battle.rounds")
def test_a_battle_has_its_volleys_then_four_rounds_and_the_attacker_goes_back():
    game = field("guard Ash, gun Ash, scout Ash, bomber Ash, chief Ash", "guard Bay, ranger Bay, mine Bay", "forest")
    game.turn("MOVE Ash Bay; STRIKE U4 Bay")
    account = game.fight

    assert rounds(account) == ["air", "artillery", "ambush", "recon", "main", "further", "further", "further"]
    firers = [[account.combatants[shot.by].type for shot in round.shots] for round in account.rounds[:5]]
    assert firers == [
        *(["bomber"], ["gun"], ["ranger", "mine"], ["scout"]),
        ["guard", "gun", "scout", "bomber", "guard", "ranger"],
    ]
    assert (account.loser, account.exit, game.places()) == (RED, "time", "Ash Ash Ash Ash Ash")
    assert ([lost.cause for lost in game.of(UnitLost)], game.state.score(RED)) == (["spent"], 0)


@pytest.mark.rule("operations.battle.rounds")
def test_ambushers_need_a_forest_and_to_be_attacked():
    assert rounds(fought("foot Ash", "ranger Bay"))[0] == "main"
    assert rounds(fought("ranger Ash", "foot Bay", "forest"))[0] == "main"


@pytest.mark.rule("operations.battle.rounds", "operations.turn.phases")
def test_battles_run_in_the_order_they_were_started():
    game = position("Bay blue, Ash red source, Cole blue", red="foot Ash, foot Ash", blue="foot Bay, foot Cole")
    game.turn("MOVE U2 Cole; MOVE U1 Bay")

    assert [game.name(account.region) for account in game.fights] == ["Cole", "Bay"]


@pytest.mark.rule("operations.battle.fire", "operations.turn.dice", "operations.units.kinds")
def test_attack_and_defence_hit_on_their_number_whatever_the_damage():
    game = field("foot Ash", "foot Bay", defaults=STAND)
    game.turn("MOVE U1 Bay", fire=[3, 5, 4, 4, 0, 0])

    assert [round.hits for round in game.fight.rounds[:3]] == [(1,), (0,), (1, 0)]
    assert {(shot.by, shot.need) for round in game.fight.rounds for shot in round.shots} == {(0, 3), (1, 4)}
    assert {roll.sides for roll in game.of(Rolled)} == {10}


@pytest.mark.rule("operations.battle.fire")
def test_a_zero_always_hits_and_a_nine_never():
    types = {"weak": {"move": 1, "hp": 6}, "strong": {"defence": 9, "hp": 6}}
    account = fought("weak Ash", "strong Bay", "urban", type=types, dice={"fire": [0, 9]})

    assert account.rounds[0].hits == (1,)


@pytest.mark.rule("operations.battle.fire", "operations.victory.points")
def test_hits_land_after_both_have_fired():
    game = field("picket Ash", "picket Bay")
    game.turn("MOVE U1 Bay", fire=[0, 0])

    assert (game.places(), game.places(BLUE), game.owner("Bay")) == ("", "", BLUE)
    assert [game.state.score(seat) for seat in (RED, BLUE)] == [1, 1]


@pytest.mark.rule("operations.battle.fire")
def test_recon_helps_in_the_main_round_if_the_enemy_has_none():
    alone, both = fought("foot Ash, scout Ash"), fought("foot Ash, scout Ash", "scout Bay")

    assert (needs(alone), needs(alone, "further"), needs(both), needs(both, seat=BLUE)) == ([4, 4], [3, 3], [3, 3], [4])


@pytest.mark.rule("operations.map.terrain", "operations.battle.morale")
@pytest.mark.parametrize(
    ("terrain", "attack", "defence", "morale"),
    [
        ("clear", 3, 4, 3),
        ("urban", 2, 5, 4),
        ("forest", 2, 4, 3),
        ("hills", 3, 5, 3),
        ("marsh", 2, 4, 2),
        ("mountain", 2, 5, 4),
    ],
)
def test_terrain_in_battle(terrain, attack, defence, morale):
    account = fought(terrain=terrain)

    assert (needs(account), needs(account, seat=BLUE), account.rounds[0].morale) == ([attack], [defence], (3, morale))


@pytest.mark.rule("operations.map.links")
@pytest.mark.parametrize(("link", "need"), [("road", 3), ("river", 2), ("bridge", 2)])
def test_a_crossing_tells_in_the_main_round_only(link, need):
    account = fought(link=link)

    assert (needs(account), needs(account, "further")) == ([need], [3])


@pytest.mark.rule("operations.battle.modifiers", "operations.units.kinds")
@pytest.mark.parametrize(
    ("red", "blue", "terrain", "need"),
    [
        ("tank Ash", "", "clear", 4),
        ("tank Ash", "", "hills", 4),
        ("tank Ash", "", "forest", 2),
        ("tank Ash", "tank Bay", "clear", 3),
        ("tank Ash, tank Ash", "tank Bay", "clear", 4),
        ("fighter Ash", "", "clear", 4),
        ("chief Ash, chief Ash, ace Ash", "", "clear", 5),
        ("staff Ash, staff Ash", "", "clear", 4),
        ("band Ash", "", "clear", 3),
        ("chief Ash, staff Ash, tank Ash, fighter Ash", "", "clear", 6),  # +5, of which 3 count
    ],
)
def test_modifiers_to_an_attack_of_three(red, blue, terrain, need):
    account = fought(f"foot Ash, {red}", f"foot Bay,{blue}", terrain, orders="MOVE Ash Bay; STRIKE Ash Bay")

    assert needs(account)[0] == need


@pytest.mark.rule("operations.battle.concentric", "operations.map.links")
@pytest.mark.parametrize(
    ("movers", "main", "morale"), [("U1", [2], 5), ("U1 U2", [3, 4], 5), ("U1 U2 U3", [3, 4, 4], 4)]
)
def test_attacks_from_several_regions(movers, main, morale):
    regions = "Ash red source, Cole red source, Dale red source, Bay blue"
    game = position(
        regions, "Ash-Bay river, Cole-Bay, Dale-Bay", red="foot Ash, foot Cole, foot Dale", blue="guard Bay"
    )
    game.turn(f"MOVE {movers} Bay")

    assert (needs(game.fight), set(needs(game.fight, "further")), game.fight.rounds[0].morale[1]) == (main, {3}, morale)
    assert game.places() == "Ash Cole Dale"


@pytest.mark.rule("operations.battle.losses")
@pytest.mark.parametrize(("lot", "third"), [(8, 4), (9, 5), (14, 5), (15, 6)])
def test_each_front_unit_takes_a_hit_and_the_rest_fall_by_weight(lot, third):
    game = field("guard Ash, guard Ash, guard Ash", "gun Bay, foot Bay, screen Bay, screen Bay")
    game.turn("MOVE Ash Bay", fire=[9, 0, 0, 0], losses=[lot])

    assert game.fight.rounds[1].hits == (5, 6, third)
    assert [roll.sides for roll in game.of(Rolled) if roll.rule.endswith("losses")] == [4 * 2 + 3 * 2 + 3 * 2]


@pytest.mark.rule("operations.battle.losses")
def test_the_rear_is_hit_once_nobody_else_is_left():
    account = fought("foot Ash, foot Ash", "gun Bay, picket Bay, train Bay", dice={"fire": [9, 0, 0]})

    assert account.rounds[1].hits == (3, 2)


@pytest.mark.rule("operations.battle.morale")
def test_morale_is_the_mean_with_bonuses_and_falls_after_each_further_round():
    account = fought("guard Ash, tank Ash, chief Ash, band Ash, band Ash", "guard Bay")

    assert [round.morale for round in account.rounds] == [(7, 5), (6, 4), (5, 3), (4, 2)]
    assert fought("guard Ash", "mob Bay", "marsh").rounds[0].morale == (5, 1)


@pytest.mark.rule("operations.battle.panic")
@pytest.mark.parametrize(
    ("die", "fate", "morale"), [(5, "fighting", 3), (6, "demoralised", 3), (7, "demoralised", 3), (8, "panicked", 2)]
)
def test_a_unit_down_to_half_tests_its_nerve(die, fate, morale):
    account = fought("guard Ash", "foot Bay 3, foot Bay", dice={"fire": [0], "panic": [die]})

    assert (account.combatants[1].fate, account.rounds[0].morale[1]) == (fate, morale)
    assert len(shots(account, "further", BLUE)) == (2 if fate == "fighting" else 1)


@pytest.mark.rule("operations.battle.panic")
def test_no_nerve_is_tested_above_half_or_without_a_hit():
    account = fought("guard Ash", "foot Bay, foot Bay 1", dice={"fire": [0]})

    assert [round.nerves for round in account.rounds if round.nerves] == []


@pytest.mark.rule("operations.battle.rout", "operations.battle.pursuit")
@pytest.mark.parametrize(("die", "exit", "last"), [(3, "morale", "further"), (4, "routed", "pursuit")])
def test_with_no_morale_left_a_side_retreats_or_routs(die, exit, last):
    game = field("guard Ash")
    game.turn("MOVE U1 Bay", rout=[die])

    assert (game.fight.loser, game.fight.exit, rounds(game.fight)[-1]) == (BLUE, exit, last)
    assert (game.places(), game.places(BLUE), game.owner("Bay")) == ("Bay", "Cole", RED)


@pytest.mark.rule("operations.battle.rout")
def test_the_attacker_is_tested_first():
    account = fought("mob Ash", "mob Bay")

    assert (account.loser, [rally.side for rally in account.rounds[-1].rallies]) == (RED, [RED])


@pytest.mark.rule("operations.battle.rout", "operations.battle.pursuit")
def test_a_side_with_nobody_left_fighting_routs_and_pursuit_can_hit_anyone():
    game = field("foot Ash, tank Ash", "foot Bay 3, train Bay")
    game.turn("MOVE Ash Bay", fire=[0, 9, 9, 0, 0], panic=[6], losses=[5])
    account = game.fight

    assert (account.exit, rounds(account)) == ("routed", ["main", "pursuit"])
    assert (needs(account, "pursuit"), needs(account, "pursuit", BLUE)) == ([4, 7], [])
    assert ([one.left for one in account.combatants[2:]], game.places(BLUE)) == ([1, 0], "Cole")


@pytest.mark.rule("operations.battle.threshold", "operations.turn.policies")
@pytest.mark.parametrize(
    ("policy", "length"), [("", 3), ("RETREAT ALL 30", 2), ("RETREAT ALL 30; RETREAT Bay 0", 1), ("RETREAT Cole 0", 3)]
)
def test_a_side_leaves_once_its_losses_reach_its_setting(policy, length):
    game = field("guard Ash", "guard Bay")
    game.turn()
    game.turn(policy)
    game.round()
    game.turn("MOVE U1 Bay", fire=[0, 9] * length)

    assert (game.fight.loser, game.fight.exit, len(game.fight.rounds)) == (BLUE, "losses", length)


@pytest.mark.rule("operations.battle.threshold", "operations.turn.policies")
def test_the_attacker_leaves_first_and_off_ends_a_setting():
    game = field("guard Ash", "guard Bay")
    game.round("RETREAT Bay 100")
    game.turn("RETREAT Bay OFF; MOVE U1 Bay", fire=[0] * 6)

    assert (game.fight.loser, game.fight.exit) == (RED, "losses")


def crossroads(blue="guard Bay", cole="", red="guard Ash"):
    regions = f"Ash red source, Bay blue, Cole blue {cole}, Dale blue, Elm blue source, Fen blue"
    game = position(regions, "Ash-Bay, Bay-Cole, Bay-Dale, Dale-Elm, Cole-Fen, Ash-Fen", red=red, blue=blue)
    game.turn()
    return game


@pytest.mark.rule("operations.battle.retreat")
@pytest.mark.parametrize(
    ("policy", "refuge"), [("", "Dale"), ("FALLBACK Bay Cole", "Cole"), ("FALLBACK Bay Ash", "Dale")]
)
def test_defenders_go_where_they_were_told_or_else_towards_supply(policy, refuge):
    game = crossroads()
    game.turn(f"RETREAT ALL 0; {policy}")
    game.turn("MOVE U1 Bay")

    assert game.places(BLUE) == refuge


@pytest.mark.rule("operations.battle.retreat")
def test_what_does_not_fit_hops_onward():
    game = crossroads("guard Bay, guard Bay, guard Bay", cole="mountain")
    game.turn("RETREAT ALL 0; FALLBACK Bay Cole")
    game.turn("MOVE U1 Bay")

    assert game.places(BLUE) == "Cole Cole Fen"


@pytest.mark.rule("operations.battle.retreat")
def test_with_no_way_out_a_side_fights_on_and_is_lost_when_it_must_leave():
    game = position(
        "Ash red source, Bay blue",
        red="guard Ash",
        blue="foot Bay, chief Bay",
        defaults={"retreat_at": 25, "fatigue": 2},
    )
    game.turn("RETREAT ALL 100; MOVE U1 Bay", fire=[0])
    assert (game.fight.loser, game.fight.exit) == (RED, "morale")

    game = position("Ash red source, Bay blue", red="guard Ash", blue="foot Bay", defaults={"retreat_at": 25})
    game.turn("MOVE U1 Bay", fire=[0])
    assert (len(game.fight.rounds), [lost.cause for lost in game.of(UnitLost)]) == (4, ["trapped"])


@pytest.mark.rule("operations.battle.retreat")
def test_a_fortress_is_the_last_refuge():
    game = position("Ash red source, Bay blue fortress=0", red="guard Ash", blue="foot Bay, foot Bay, foot Bay")
    game.turn("MOVE U1 Bay")

    assert [unit.is_inside for unit in game.side(BLUE).units.values()] == [True, True]


@pytest.mark.rule("operations.battle.pursuit")
def test_pursuit_knows_no_front_and_no_rear():
    game = field("guard Ash", "gun Bay, screen Bay", defaults={"fatigue": 3})
    game.turn("MOVE U1 Bay", fire=[9] * 7 + [0], rout=[9], losses=[2])

    assert (rounds(game.fight)[-1], game.hps(BLUE)) == ("pursuit", [1, 4])
    assert [roll.sides for roll in game.of(Rolled) if roll.rule.endswith("losses")] == [2 * 1 + 4 * 2]


@pytest.mark.rule("operations.battle.retreat")
@pytest.mark.parametrize(("kind", "loser", "places"), [("combat", RED, "Bay Bay"), ("support", BLUE, "Cole")])
def test_a_side_does_not_choose_to_abandon_troops_that_cannot_move(kind, loser, places):
    types = TYPES | {"post": {"kind": kind, "morale": 5, "hp": 6}}
    game = field("guard Ash", "guard Bay, post Bay", type=types, defaults={"retreat_at": 0})
    game.turn("RETREAT ALL 100; MOVE U1 Bay")

    assert (game.fight.loser, game.places(BLUE)) == (loser, places)


@pytest.mark.rule("operations.battle.losses", "operations.battle.panic")
def test_a_demoralised_unit_takes_no_more_hits():
    account = fought("guard Ash", "foot Bay 3, guard Bay", dice={"fire": [0, 9, 9, 0], "panic": [6]})

    assert [round.hits for round in account.rounds[:2]] == [(1,), (2,)]
    assert [(nerve.of, nerve.need, nerve.die) for nerve in account.rounds[0].nerves] == [(1, 3 + 2, 6)]


@pytest.mark.rule("operations.battle.panic")
def test_two_thirds_of_its_hp_do_not_shake_a_unit():
    assert fought("guard Ash", "guard Bay 5", dice={"fire": [0]}).rounds[0].nerves == ()


@pytest.mark.rule("operations.battle.rounds")
def test_a_mine_that_is_a_combat_unit_still_has_only_its_volley():
    account = fought("guard Ash", "trap Bay, foot Bay", type=TYPES | {"trap": {"morale": 1, "traits": ["mine"]}})

    assert (rounds(account)[:2], account.rounds[1].morale) == (["ambush", "main"], (5, 3))


@pytest.mark.rule("operations.battle.morale", "operations.battle.modifiers")
def test_a_booster_raises_factors_or_morale_and_not_both():
    assert fought("foot Ash, staff Ash").rounds[0].morale == (3, 3)


@pytest.mark.rule("operations.battle.modifiers")
def test_nobody_has_the_air_bonus_if_both_have_aircraft():
    game = field("foot Ash, bomber Ash", "foot Bay, bomber Cole")
    game.turn()
    game.turn("COVER U2 Bay")
    game.turn("MOVE U1 Bay; STRIKE U2 Bay")

    assert (needs(game.fight)[0], needs(game.fight, seat=BLUE)[0]) == (3, 4 + 1)  # it has dug in


@pytest.mark.rule("operations.battle.concentric", "operations.map.links")
def test_a_concentric_attack_over_rivers_changes_only_the_defenders_morale_and_the_attackers_fire():
    regions = "Ash red source, Cole red source, Dale red source, Bay blue"
    links = "Ash-Bay river, Cole-Bay river, Dale-Bay river"
    game = position(regions, links, red="foot Ash, foot Cole, foot Dale", blue="foot Bay")
    game.turn("MOVE U1 U2 U3 Bay")
    (shot,) = shots(game.of(Fought, BLUE)[0].account, "main", BLUE)

    assert (shot.modifiers, game.fight.rounds[0].morale) == ((), (3, 2))


@pytest.mark.rule("operations.battle.rout")
def test_a_side_rolls_against_the_morale_of_the_units_that_it_has_left():
    types = TYPES | {"hero": {"morale": 5, "stacking": 1}}
    account = fought("guard Ash", "hero Bay, mob Bay", type=types, dice={"fire": [0]}, defaults=STAND)

    assert [(rally.side, rally.need) for round in account.rounds for rally in round.rallies] == [(BLUE, 1)]


@pytest.mark.rule("operations.battle.retreat")
@pytest.mark.parametrize(("guards", "loser"), [(2, BLUE), (3, RED)])
def test_a_side_breaks_off_only_if_all_its_units_find_room(guards, loser):
    regions = "Ash red source, Bay blue, Cole blue mountain"
    game = position(regions, red="guard Ash", blue="guard Bay," * guards, defaults={"retreat_at": 0})
    game.turn("RETREAT ALL 100; MOVE U1 Bay")

    assert game.fight.loser == loser


@pytest.mark.rule("operations.battle.retreat", "operations.units.traits")
def test_a_retreat_overruns_a_lone_enemy_leader():
    game = crossroads(red="guard Ash, chief Ash")
    game.turn("RETREAT ALL 0; FALLBACK Bay Cole")
    game.turn("MOVE U2 Fen Cole; MOVE U1 Bay")

    assert (game.places(), game.places(BLUE)) == ("Bay", "Cole")


@pytest.mark.rule("operations.battle.retreat")
def test_a_leader_goes_back_if_the_combat_units_of_both_sides_are_lost():
    game = field("picket Ash, chief Ash", "picket Bay")
    game.turn("MOVE Ash Bay", fire=[0, 0])

    assert (game.places(), game.owner("Bay")) == ("Ash", BLUE)
