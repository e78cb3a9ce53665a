import pytest

from rules.empires.economy.hired import dismiss
from rules.empires.lands import INDEPENDENT, Siege
from rules.empires.pieces import Unit
from tests.empires.economy.winters import CAPITAL, GENERAL, core, play, winter
from tests.empires.positions import HERE, NORTH

units = pytest.mark.rule("empires.recruit.units")
hired = pytest.mark.rule("empires.recruit.hired")


@units
def test_a_crown_buys_100_points_and_only_the_last_change_is_lost():
    position, realm = winter(crowns=10)

    play(position, "RECRUIT CORE 150 15", "RECRUIT SPECIAL 150 10", "RECRUIT RARE 110 2")

    assert realm.crowns == 10 - 5
    assert [(unit.category, unit.points, unit.models) for unit in realm.recruits.values()] == [
        ("core", 150, 15),
        ("special", 150, 10),
        ("rare", 110, 2),
    ]


@units
def test_an_order_that_cannot_be_paid_costs_nothing_and_uses_up_no_limit():
    position, realm = winter(crowns=2)

    assert play(position, "RECRUIT CORE 300", "RECRUIT CORE 200") == ["no-crowns", "troops-raised"]
    assert realm.crowns == 0


@units
def test_new_units_of_a_category_are_at_most_those_owned_or_one():
    position, _realm = winter()
    position.force(units=[GENERAL, core(30), core(30)])

    reasons = play(position, *["RECRUIT CORE 100"] * 3, *["RECRUIT RARE 100"] * 2)

    assert reasons == ["troops-raised", "troops-raised", "category-full", "troops-raised", "category-full"]


@units
def test_a_unit_may_double_its_models_and_no_more():
    position, realm = winter()
    force = position.force(units=[GENERAL, core(20, 15)])

    assert play(position, "RECRUIT U2 15 MODELS", "RECRUIT U2 60 6", "RECRUIT U2 75")[1] == "models-doubled"
    assert (force.units["U2"].models, force.units["U2"].points, realm.crowns) == (40, 600, 47)


@units
def test_equipment_may_double_a_units_points_and_no_more():
    position, _realm = winter()
    force = position.force(units=[GENERAL, core(20)])

    assert play(position, "RECRUIT U2 200 0", "RECRUIT U2 1 0") == ["points-added", "points-doubled"]
    assert (force.units["U2"].models, force.units["U2"].points) == (20, 400)


@units
def test_reinforcements_respect_the_size_of_a_force_and_do_not_reach_a_siege():
    position, _realm = winter()
    position.force(CAPITAL, points=1450)
    position.force(HERE, inside=True)
    position.force(HERE, realm="S2")
    position.state.sieges[HERE] = Siege(besieger="S2", since=1)

    assert play(position, "RECRUIT U2 100", "RECRUIT U4 100", dice=[6]) == ["too-large", "in-siege"]


@units
def test_each_city_or_capital_makes_one_item_of_up_to_100_points_for_a_character():
    position, _realm = winter()
    position.land(NORTH, "city")
    force = position.force()

    reasons = play(position, "RECRUIT U1 101 ITEM", "RECRUIT U2 50 ITEM", *["RECRUIT U1 100 ITEM"] * 3)

    assert reasons == ["item-too-dear", "item-bearer", "item-bought", "item-bought", "items-spent"]
    assert (force.general.points, force.general.items) == (300, 200)


@units
def test_characters_are_bought_at_level_one():
    position, realm = winter()

    assert play(position, "RECRUIT CHARACTER 100 LEVEL 3", "RECRUIT CHARACTER 100 WIZARD")[0] == "level-one"
    assert [(unit.level, unit.wizard) for unit in realm.recruits.values()] == [(1, True)]


@pytest.mark.rule("empires.autumn.heroes")
def test_the_hero_credit_pays_for_characters_outside_the_limits_and_then_lapses():
    position, realm = winter(crowns=0)
    realm.hero_points = 250

    play(position, "RECRUIT CHARACTER 100", "RECRUIT CHARACTER 100", "RECRUIT CORE 50")

    assert ([unit.category for unit in realm.recruits.values()], realm.hero_points) == (["character"] * 2, 0)


@hired
def test_mercenaries_cost_a_crown_for_150_points_outside_the_limits():
    position, realm = winter(crowns=10)

    play(position, *["RECRUIT RARE 225 5 HIRED"] * 2)

    assert (realm.crowns, [unit.hired for unit in realm.recruits.values()]) == (7, ["mercenary"] * 2)


@hired
def test_each_allied_settlement_sends_one_unit_at_the_usual_price():
    position, realm = winter(crowns=10)
    position.land(HERE, "village", INDEPENDENT, ally="S1")
    position.land(NORTH, "barren", INDEPENDENT, ally="S1")

    reasons = play(position, "RECRUIT CORE 200 ALLIED", "RECRUIT CORE 200 ALLIED", "RECRUIT CORE 100")

    assert (reasons, realm.crowns) == (["troops-raised", "allies-spent", "troops-raised"], 7)


@hired
def test_hired_and_allied_units_leave_when_winter_comes():
    position, realm = winter("autumn")
    own = position.force(units=[GENERAL, core(50), core(20, hired="allied")])
    position.force(NORTH, units=[GENERAL, core(60, hired="mercenary")])

    position.run(lambda dice: dismiss(position.state))

    assert (list(realm.forces), own.points) == (["F1"], 700)


@pytest.mark.rule("empires.experience.levels")
def test_a_character_gains_one_level_a_year_up_to_four():
    position, realm = winter()
    force = position.force(units=[GENERAL, GENERAL | {"level": 4}, GENERAL, core(50)])
    realm.absent = {"U9": Unit(id="U9", category="character", points=100, level=2)}
    realm.promotions = ["U1", "U1", "U2", "U9", "U77"]

    play(position)

    assert [character.level for character in force.characters] == [2, 4, 1]
    assert (realm.recruits["U9"].level, realm.absent, realm.promotions) == (3, {}, [])


@pytest.mark.rule("empires.battle.prisoners")
def test_booty_joins_the_recruits_under_new_ids():
    position, realm = winter()
    position.force()
    realm.booty = [Unit(id="U1", category="machine", points=120)] * 2

    play(position)

    assert (list(realm.recruits), realm.booty) == (["U3", "U4"], [])


@units
def test_with_free_lists_points_come_in_steps_of_25_without_limits_on_categories():
    position, realm = winter(lists="free")
    force = position.force(units=[GENERAL, core(8, 25)])

    reasons = play(position, "RECRUIT CORE 110", "RECRUIT RARE 75", "RECRUIT CORE 125", "RECRUIT U2 500")

    assert reasons == ["in-steps", "points-raised", "points-raised", "points-added"]
    assert [(unit.category, unit.models) for unit in realm.recruits.values()] == [("core", 3), ("core", 5)]
    assert (force.units["U2"].models, realm.crowns) == (28, 43)


@pytest.mark.parametrize(
    ("typed", "recruited"),
    [
        ("recruit core Black Guard 200 points, 20 models", ("Black Guard", 200, 20, False)),
        ("Recruit core Black Guard 10 models 200 pts", ("Black Guard", 200, 10, False)),
        ("recruter base « Lanciers » 200 25 figurines", ("Lanciers", 200, 25, False)),
        ("recruit core 200", ("", 200, 20, False)),
        ("recruit war machine Cannon 100", ("Cannon", 100, 1, False)),
        ("recruit character Ysolde 100 wizard", ("Ysolde", 100, 1, True)),
        ("recruit character Grey Wizard 100", ("Grey Wizard", 100, 1, True)),
    ],
)
def test_recruiting_reads_as_people_type_it(typed, recruited):
    position, realm = winter()

    play(position, *position.receipt(typed).lines)

    assert [(unit.name, unit.points, unit.models, unit.wizard) for unit in realm.recruits.values()] == [recruited]


def test_a_character_cannot_be_had_for_next_to_nothing():
    position, _realm = winter()

    assert play(position, "RECRUIT CHARACTER 24") == ["too-cheap"]
