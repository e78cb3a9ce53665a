import pytest

from rules.operations.events import UnitLost
from tests.operations.positions import BLUE, RED, needs, position, rounds


def coast(red, blue="", quay="blue"):
    regions = "Ash red source port airfield, West sea, Sound sea, East sea, Far sea"
    regions += f", Quay {quay} port, Strand blue source airfield"
    links = "Ash-West, West-Sound, Sound-East, East-Far, Sound-Quay, Sound-Strand beach, Quay-Strand"
    return position(regions, links, red=red, blue=blue)


@pytest.mark.rule("operations.naval.move")
@pytest.mark.parametrize(
    ("goal", "quay", "reason", "place"),
    [("Far", "blue", "fell_short", "East"), ("Quay", "red", "moved", "Quay"), ("Quay", "blue", "no_route", "Ash")],
)
def test_ships_pay_one_for_each_sea_or_own_port(goal, quay, reason, place):
    game = coast("cruiser Ash", quay=quay)

    assert (game.turn(f"MOVE U1 {goal}"), game.places()) == ([reason], place)


@pytest.mark.rule("operations.naval.move")
@pytest.mark.parametrize(("blue", "reason"), [("cruiser Sound", "met_enemy"), ("ferry Sound", "moved")])
def test_only_warships_stop_a_ship(blue, reason):
    assert coast("cruiser Ash", blue).turn("MOVE U1 East") == [reason]


@pytest.mark.rule("operations.naval.move")
def test_ships_put_to_sea_when_their_port_falls():
    game = position("Ash red source, Quay blue port, Sound sea", red="foot Ash", blue="cruiser Quay")
    game.turn("MOVE U1 Quay")

    assert (game.places(BLUE), game.hps(BLUE)) == ("Sound", [3])


@pytest.mark.rule("operations.naval.combat")
@pytest.mark.parametrize(("fire", "red", "blue"), [([4, 5], "Ash", "Sound"), ([4, 6], "Sound", "Quay")])
def test_after_two_rounds_the_side_that_lost_more_or_else_the_mover_goes_to_port(fire, red, blue):
    game = coast("cruiser Ash", "cruiser Sound, ferry Sound")
    game.turn("MOVE U1 Sound", fire=fire)

    assert rounds(game.fight) == ["main", "further"]
    assert (game.places(), game.places(BLUE), game.hps(BLUE)) == (red, f"{blue} {blue}", [3, 1])


@pytest.mark.rule("operations.naval.combat")
def test_a_beaten_ship_with_no_port_is_sunk():
    game = coast("cruiser Ash", "cruiser Sound", quay="red")
    game.turn("MOVE U1 Sound", fire=[0])

    assert [(lost.side, lost.cause) for lost in game.of(UnitLost)] == [(BLUE, "trapped")]


@pytest.mark.rule("operations.naval.combat")
def test_striking_then_covering_aircraft_face_each_warships_flak_and_fire():
    game = coast("cruiser Ash, bomber Ash, bomber Ash", "cruiser Sound, bomber Strand")
    game.turn()
    game.turn("COVER U2 Sound")
    game.turn("MOVE U1 Sound; STRIKE U2 U3 Sound", combat=[1, 2], fire=[4, 2])

    assert rounds(game.fight) == ["flak", "air", "flak", "air", "main", "further"]
    assert (needs(game.fight, "air"), game.hps(), game.hps(BLUE)) == ([4], [3, 3, 3], [3, 3])


@pytest.mark.rule("operations.naval.landing")
def test_a_transport_carries_four_points_to_an_own_port_as_their_whole_move():
    game = coast("foot Ash, foot Ash, foot Ash, ferry Ash", quay="red")

    assert game.turn("SHIP U1 U2 U3 U4 Quay; MOVE Quay Strand") == [
        *("shipped", "shipped", "no_transport", "carried", "nobody_there")
    ]
    assert game.places() == "Quay Quay Ash Quay"


@pytest.mark.rule("operations.naval.landing")
def test_an_enemy_port_is_no_beach():
    assert coast("foot Ash, ferry Ash").turn("SHIP U1 Quay") == ["no_shore"]


@pytest.mark.rule("operations.naval.landing")
def test_a_landing_takes_an_empty_beach_and_its_escort_sails_on_the_same_sheet():
    game = coast("foot Ash, ferry Ash, cruiser Ash")
    sheet = game.receipt("MOVE Ash Sound; SHIP Ash Strand").lines

    assert game.turn(";".join(sheet)) == ["moved", "landed"]
    assert (game.places(), game.owner("Strand")) == ("Strand Sound Sound", RED)


@pytest.mark.rule("operations.naval.landing", "operations.map.links")
def test_warships_shell_the_beach_and_beaten_landers_pay_to_get_away():
    game = coast("foot Ash, ferry Ash, cruiser Ash", "foot Strand")
    game.turn("SHIP U1 Strand; MOVE U3 Sound")

    assert (needs(game.fight, "artillery"), needs(game.fight), needs(game.fight, "further")) == ([4], [1], [3])
    assert (game.places(), game.hps()) == ("Ash Ash Sound", [3, 1, 4])


@pytest.mark.rule("operations.naval.landing")
@pytest.mark.parametrize(("fire", "reason", "places"), [([0], "sunk", ""), ([], "turned_back", "Ash Ash")])
def test_cargo_shares_the_transports_fate(fire, reason, places):
    game = coast("foot Ash, ferry Ash", "cruiser Sound")

    assert (game.turn("SHIP U1 Strand", fire=fire), game.places()) == ([reason], places)
    assert game.owner("Strand") == BLUE


@pytest.mark.rule("operations.naval.landing", "operations.turn.phases")
def test_a_landing_goes_ahead_once_the_escort_has_won_the_sea():
    game = coast("foot Ash, ferry Ash, cruiser Ash", "cruiser Sound")

    assert game.turn("SHIP U1 Strand; MOVE U3 Sound", fire=[0]) == ["landed", "attacked"]


@pytest.mark.rule("operations.naval.landing")
def test_a_fifth_point_does_not_fit_and_a_warship_carries_nobody():
    game = coast("foot Ash, foot Ash, gun Ash, ferry Ash, cruiser Ash", quay="red")

    assert game.turn("SHIP U1 U2 U3 Quay") == ["shipped", "shipped", "no_transport"]


@pytest.mark.rule("operations.naval.landing", "operations.move.stacking")
def test_cargo_that_would_not_fit_ashore_stays_in_port():
    game = coast("foot Ash, foot Ash, ferry Ash, foot Quay", quay="red mountain")

    assert (game.turn("SHIP U1 U2 Quay"), game.places()) == (["shipped", "overstacked"], "Quay Ash Quay Quay")


@pytest.mark.rule("operations.naval.landing")
def test_a_transport_that_is_stopped_short_goes_home_though_its_escort_wins():
    game = coast("foot Ash, ferry Ash, cruiser Ash", "cruiser West")

    assert game.turn("SHIP U1 Strand; MOVE U3 West", fire=[0]) == ["turned_back", "attacked"]
    assert game.places() == "Ash Ash West"


@pytest.mark.rule("operations.naval.landing", "operations.map.regions")
def test_a_support_unit_that_lands_takes_no_ground():
    game = coast("train Ash, ferry Ash")
    game.turn("SHIP U1 Strand")

    assert (game.places(), game.owner("Strand")) == ("Strand Sound", BLUE)


@pytest.mark.rule("operations.naval.combat")
def test_aircraft_alone_hit_ships_and_drive_none_away():
    game = coast("bomber Ash", "ferry Sound, cruiser Sound")
    game.turn("STRIKE U1 Sound", fire=[4])

    assert (rounds(game.fight), game.places(BLUE), game.hps(BLUE)) == (["flak", "air"], "Sound Sound", [1, 3])
