import re

import pytest

from rules.kernel.events import encode, told
from rules.kernel.seats import PUBLIC
from rules.operations.events import Fought, SiegeRolled
from tests.operations.positions import BLUE, RED, TYPES, position, shots

ROW = "Ash red source airfield, Bay blue airfield, Cole blue source, Dale blue"
BLUES = "foot Bay, tank Bay 3, bomber Bay, foot Cole"


def seen(game):
    return {
        game.name(id): (one.land, one.air, [(unit.type, unit.hp) for unit in one.units])
        for id, one in game.view(RED).enemies.items()
    }


@pytest.mark.rule("operations.fog.sight")
@pytest.mark.parametrize(
    ("red", "sight"),
    [
        ("bomber Ash", {}),
        ("foot Ash", {"Bay": (2, 1, [])}),
        ("scout Ash", {"Bay": (2, 1, [("bomber", 3), ("foot", 4), ("tank", 3)])}),
    ],
)
def test_neighbours_are_counted_and_only_recon_tells_who_they_are(red, sight):
    assert seen(position(ROW, red=red, blue=BLUES)) == sight


@pytest.mark.rule("operations.fog.sight")
def test_a_strike_shows_its_target_and_what_goes_out_of_sight_is_only_a_memory():
    game = position(ROW, red="bomber Ash", blue=BLUES)
    game.round("STRIKE U1 Cole")
    assert seen(game) == {"Cole": (1, 0, [("foot", 4)])}

    game.turn()
    game.turn("MOVE U4 Dale")
    assert (seen(game), list(game.view(RED).own.sightings)) == ({}, [game.ids["Cole"]])


@pytest.mark.rule("operations.fog.sight")
def test_the_public_has_the_map_and_the_points_and_no_unit():
    game = position(ROW, red="foot Ash", blue=BLUES)
    game.turn("MOVE U1 Bay")
    view = game.view(PUBLIC)

    assert (view.own, view.state, view.owners) == (None, None, game.state.owners)
    assert not re.search(r'"U\d', "".join(map(encode, told(game.events, PUBLIC))))


@pytest.mark.rule("operations.fog.battle")
def test_both_sides_see_a_battles_dice_and_only_their_own_ids():
    game = position(ROW, red="foot Ash", blue="foot Dale, foot Dale, tank Bay 3")
    game.turn("MOVE U1 Bay", fire=[0])
    (red,), (blue,) = game.of(Fought, RED), game.of(Fought, BLUE)

    assert red.account.rounds == blue.account.rounds
    assert [(one.type, one.hp, one.unit) for one in red.account.combatants] == [("foot", 4, "U1"), ("tank", 3, "")]
    assert "U3" not in "".join(map(encode, told(game.events, RED)))


@pytest.mark.rule("operations.fog.battle")
def test_a_besieger_learns_nothing_of_who_is_inside():
    game = position("Ash red source, Keep blue fortress=1", red="scout Ash, foot Ash", blue="foot Keep, chief Keep")
    game.turn("MOVE Ash Keep")

    assert seen(game) == {}
    assert [roll.modifiers for seat in (RED, BLUE) for roll in game.of(SiegeRolled, seat)] == [{}, {"leader": 1}]


@pytest.mark.rule("operations.fog.battle")
def test_the_supply_on_the_map_does_not_give_away_an_unseen_warship():
    game = position("Ash red source port, West sea, East sea, Isle red port", red="foot Ash", blue="cruiser East")

    assert game.ids["Isle"] in game.view(RED).supply


@pytest.mark.rule("operations.fog.battle")
def test_a_battle_shows_how_much_the_enemy_is_weakened_and_not_that_it_is_hungry():
    game = position("Ash red, Bay blue forest source", red="foot Ash", blue="foot Bay")
    game.turn("MOVE U1 Bay")
    own, told = (shots(game.of(Fought, seat)[0].account, "main")[0] for seat in (RED, BLUE))

    assert (own.need, own.modifiers) == (1, (("terrain", -1), ("supply", -1)))
    assert (told.need, told.modifiers) == (1, (("terrain", -1), ("other", -1)))


@pytest.mark.rule("operations.fog.sight")
def test_a_recon_aircraft_sees_round_its_base():
    types = TYPES | {"spotter": {"domain": "air", "traits": ["recon"]}}

    assert seen(position(ROW, red="spotter Ash", blue="foot Bay", type=types)) == {"Bay": (1, 0, [("foot", 4)])}


def test_a_briefing_is_for_its_own_side():
    game = position(ROW, blue_side={"briefing": "Help comes on turn 3"})

    assert [game.view(viewer).world.camps[BLUE].briefing for viewer in (RED, PUBLIC, BLUE)] == [
        *("", "", "Help comes on turn 3")
    ]


@pytest.mark.rule("operations.fog.sight")
def test_a_region_that_is_seen_to_be_empty_keeps_no_memory():
    game = position(ROW, red="foot Ash", blue="foot Bay")
    game.turn()
    game.turn("MOVE U1 Cole")

    assert game.view(RED).own.sightings == {}
