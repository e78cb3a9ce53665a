import pytest

from rules.empires.lands import Siege
from rules.empires.magic.events import SpellSuffered
from rules.empires.state import Calendar
from tests.empires.magic.wizards import CAPITAL, cast, with_wizard
from tests.empires.positions import HERE, NORTH, QUIET, SOUTH, UNSCRIPTED
from tests.empires.winter.season import besiege, winter

NEAR = "0302"  # in sight of the capital
FACES = range(1, 7)
ANY_SCOUTING = UNSCRIPTED | {"empires.scouting.plains": lambda subject, die: tuple(QUIET)}


def crowns(position, realm="S1"):
    winter(position)
    return position.state.realms[realm].crowns


@pytest.mark.rule("empires.autumn.blight")
@pytest.mark.parametrize(("face", "left"), [(3, 1), (6, 0)])
def test_blight_takes_a_die_off_this_winters_revenue_but_not_off_savings(face, left):
    position = with_wizard()
    position.state.realms["S2"].crowns = 10

    cast(position, "blight", "0808", [face])

    assert crowns(position, "S2") == 10 + left


@pytest.mark.rule("empires.autumn.deluge")
@pytest.mark.parametrize("face", FACES)
@pytest.mark.parametrize(("settlement", "least"), [("village", 4), ("fortress", 5), ("city", 6)])
def test_a_deluge_razes_by_the_settlements_number(settlement, least, face):
    position = with_wizard(tiles={HERE: "river"})
    land = position.land(HERE, settlement, "S2")

    cast(position, "deluge", HERE, [face])

    assert land.razed == (face >= least)


@pytest.mark.rule("empires.autumn.howling")
def test_the_howling_wanders_and_strikes_each_hex_once():
    position = with_wizard()
    first, second = position.land(HERE, "village", "S2"), position.land(NORTH, "village", "S2")
    here, north = position.force(HERE, "S2"), position.force(NORTH, "S2")

    cast(position, "howling", HERE, [4, 3, 2, 1, 5, 6, 4])  # then two steps: north, and back south

    assert (first.razed, here.points, second.razed, north.points) == (False, 970, True, 940)
    assert [event.hex for event in position.happened(SpellSuffered, "S2")] == [HERE, NORTH]


@pytest.mark.rule("empires.autumn.howling")
def test_the_howling_ends_off_the_map():
    position = with_wizard()
    force = position.force("0501", "S2")

    cast(position, "howling", "0501", [1, 6, 1])

    assert force.points == 990


@pytest.mark.rule("empires.autumn.forge")
def test_the_forge_gives_the_wizard_an_item():
    position = with_wizard()

    cast(position, "forge", dice=[3])

    wizard = position.state.force("S1", "F1").units["U1"]
    assert (wizard.points, wizard.items) == (175, 75)


@pytest.mark.rule("empires.autumn.blood")
@pytest.mark.parametrize("face", FACES)
def test_blood_razes_a_village_on_six_and_always_costs_troops_and_its_revenue(face):
    position = with_wizard()
    village, force = position.land("0807", "village", "S2"), position.force("0807", "S2")

    cast(position, "blood", "0807", [face, 4])

    assert (village.razed, force.points, crowns(position, "S2")) == (face == 6, 920, 4)


@pytest.mark.rule("empires.autumn.bounty")
def test_bounty_adds_a_die_to_this_winters_revenue_only():
    position = with_wizard()

    cast(position, "bounty", dice=[5])

    assert [crowns(position), crowns(position)] == [9, 13]


@pytest.mark.rule("empires.autumn.prosperity")
def test_prosperity_gives_the_caster_the_ruins_and_those_beside_them():
    position = with_wizard()
    lands = [position.land(hex, "village", "", razed=True) for hex in (NEAR, "0402", "0502")]

    cast(position, "prosperity", NEAR)

    assert [(land.owner, land.razed) for land in lands] == [("S1", False), ("S1", False), ("", True)]
    assert crowns(position) == 6


@pytest.mark.rule("empires.autumn.madness")
def test_madness_razes_the_hex_and_destroys_every_force_in_it():
    position = with_wizard()
    forces = besiege(position, HERE, settlement="city")

    cast(position, "madness", HERE)

    assert position.state.lands[HERE].razed
    assert not any(map(position.state.stands, forces))
    assert not position.state.sieges


@pytest.mark.rule("empires.autumn.heroes")
def test_heroes_bring_200_points_a_pip():
    position = with_wizard()

    cast(position, "heroes", dice=[4])

    assert position.state.realms["S1"].hero_points == 800


@pytest.mark.rule("empires.autumn.siegebreaker")
@pytest.mark.parametrize(
    ("by", "owner", "friend", "holder"),
    [("S1", "S2", "", "S1"), ("S2", "S1", "", "S1"), ("S2", "S3", "", "S3"), ("S2", "S3", "S2", "S2")],
)
def test_the_siegebreaker_destroys_the_hostile_side_or_else_the_besieger(by, owner, friend, holder):
    position = with_wizard(realms=3)
    besiege(position, NEAR, by, owner)
    if friend:
        position.pact("peace", "S1", friend)

    cast(position, "siegebreaker", NEAR)

    assert [force.realm for force in position.state.forces_at(NEAR)] == [holder]
    assert (position.state.lands[NEAR].owner, position.state.sieges) == (holder, {})


@pytest.mark.rule("empires.autumn.siegebreaker")
@pytest.mark.parametrize("is_held", [False, True])
def test_the_siegebreaker_razes_a_fortress_only_if_it_is_empty(is_held):
    position = with_wizard()
    fortress = position.land(NEAR, "fortress", "S2")
    if is_held:
        position.force(NEAR, "S2")

    cast(position, "siegebreaker", NEAR)

    assert fortress.razed != is_held


@pytest.mark.rule("empires.autumn.mists")
def test_mists_carry_the_largest_force_home_unharmed():
    position = with_wizard()
    small, large = position.force(points=600), position.force(points=1200)

    cast(position, "mists", HERE)

    assert (small.hex, large.hex, large.points) == (HERE, CAPITAL, 1200)


@pytest.mark.rule("empires.autumn.mists")
def test_mists_lift_an_enemys_siege():
    position = with_wizard()
    _besieger, garrison = besiege(position, HERE, "S2", "S1")

    cast(position, "mists", HERE)

    assert (position.state.sieges, garrison.hex) == ({}, HERE)


@pytest.mark.rule("empires.autumn.tornado")
@pytest.mark.parametrize("face", FACES)
@pytest.mark.parametrize(("settlement", "least"), [("fortress", 3), ("city", 4)])
def test_a_tornado_spares_only_those_behind_walls_that_stand(settlement, least, face):
    position = with_wizard()
    besieger, garrison = besiege(position, HERE, settlement=settlement)

    cast(position, "tornado", HERE, [face])

    assert position.state.lands[HERE].razed == (face >= least) != position.state.stands(garrison)
    assert not position.state.stands(besieger)


@pytest.mark.rule("empires.autumn.tornado")
@pytest.mark.parametrize("settlement", ["village", "barren"])
def test_a_tornado_needs_no_roll_where_there_are_no_walls(settlement):
    position = with_wizard()
    land, force = position.land(HERE, settlement, "S2"), position.force(HERE, "S2")

    cast(position, "tornado", HERE)

    assert (land.razed, position.state.stands(force)) == (settlement == "village", False)


@pytest.mark.rule("empires.spring.fair-skies")
def test_fair_skies_need_no_target():
    position = with_wizard("spring")

    cast(position, "fair-skies")

    assert [realm.fair_skies for realm in position.state.realms.values()] == [True, False]


@pytest.mark.rule("empires.spring.far-sight")
def test_far_sight_shows_a_hex_and_its_neighbours_and_no_one_notices():
    position = with_wizard("spring")
    position.land(NORTH, "city", "S2")
    position.force(SOUTH, "S2", points=700)
    position.force("0507", "S2")

    cast(position, "far-sight", HERE)

    known = position.view()
    assert known.at(NORTH).settlement == "city"
    assert [unit.models for unit in known.knowledge.strength(SOUTH, "S2").units] == [60, 1]
    assert not known.knowledge.strength("0507", "S2")
    assert not position.happened(object, "S2")


@pytest.mark.rule("empires.spring.mire")
def test_no_force_leaves_a_mire_in_the_first_month():
    position = with_wizard("spring")
    force = position.force(HERE, "S2")
    position.land(NORTH, owner="S2")

    cast(position, "mire", HERE)
    position.state.now = Calendar(turn=2)
    position.play(blue=["MOVE F1 N"], unscripted=ANY_SCOUTING)

    assert position.state.lands[HERE].mired
    assert force.hex == HERE


@pytest.mark.rule("empires.spring.valour")
def test_valour_is_for_the_casters_forces_in_the_hex():
    position = with_wizard("spring")
    forces = [position.force(), position.force(), position.force(NORTH)]

    cast(position, "valour", HERE)

    assert [force.valiant for force in forces] == [True, True, False]


@pytest.mark.rule("empires.autumn.siegebreaker")
@pytest.mark.parametrize(("at_peace", "survives"), [(True, True), (False, False)])
def test_the_siegebreaker_takes_the_losers_ally_only_if_it_is_the_casters_enemy(at_peace, survives):
    position = with_wizard(realms=3)
    position.land(HERE, "fortress")
    position.force(HERE, inside=True)
    besieger, ally = position.force(HERE, "S2"), position.force(HERE, "S3")
    position.state.sieges[HERE] = Siege(besieger="S2", since=1)
    position.pact("alliance", "S2", "S3")
    if at_peace:
        position.pact("passage", "S1", "S3")

    cast(position, "siegebreaker", HERE)

    assert (position.state.stands(besieger), position.state.stands(ally)) == (False, survives)
