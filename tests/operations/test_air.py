import pytest

from rules.operations.events import UnitLost
from tests.operations.positions import BLUE, RED, needs, position, rounds


def front(red="bomber Ash", blue="foot Cole", bay="", cover=""):
    regions = f"Ash red source airfield, Bay blue {bay}, Cole blue, Dale blue source airfield, Elm blue airfield"
    game = position(regions, red=red, blue=blue)
    game.turn()
    assert set(game.turn(cover)) <= {"covering"}
    return game


@pytest.mark.rule("operations.air.missions")
def test_range_is_counted_one_way_and_aircraft_come_home():
    game = front("bomber Ash, bomber Ash")

    assert game.turn("STRIKE U1 Dale; STRIKE U2 Elm; COVER U1 Ash") == ["struck", "too_far", "covering"]
    assert game.places() == "Ash Ash"


@pytest.mark.rule("operations.air.missions", "operations.map.structures")
def test_rebasing_has_twice_the_range_needs_room_and_ends_cover():
    regions = (
        "Ash red source airfield, Bay red, Cole red, Dale red, Elm red, Fen red, Gap red airfield, Hythe red airfield"
    )
    game = position(regions, red="bomber Ash, bomber Ash, bomber Ash, bomber Ash" + ", fighter Gap" * 3)
    game.round("COVER U1 Ash")

    assert game.turn("REBASE U1 U2 Gap; REBASE U3 Hythe; REBASE U4 Bay; COVER U1 Gap") == [
        *("rebased", "airfield_full", "too_far", "no_airfield", "has_rebased")
    ]
    assert game.unit("U1").cover == ""


@pytest.mark.rule("operations.air.missions", "operations.map.structures")
@pytest.mark.parametrize(("far", "places", "hps"), [("", "Dale", [2]), ("Fen blue, Gap blue,", "", [])])
def test_aircraft_flee_a_fallen_airfield_or_die(far, places, hps):
    regions = f"Ash red source, Bay blue airfield, Cole blue, {far} Dale blue airfield, Elm blue airfield"
    game = position(regions, red="foot Ash", blue="bomber Bay")
    game.turn("MOVE U1 Bay")

    assert (game.places(BLUE), game.hps(BLUE)) == (places, hps)


@pytest.mark.rule("operations.air.cover", "operations.battle.modifiers", "operations.turn.policies")
def test_covering_bombers_join_each_battle_there_until_told_not_to():
    game = front("guard Ash", "guard Bay, bomber Dale", cover="COVER U2 Bay")
    for _turn in range(2):
        game.round("MOVE U1 Bay")
        assert (needs(game.fight, "air", BLUE), needs(game.fight, "further", BLUE)) == ([2], [6, 2])

    game.turn()
    game.turn("COVER U2 OFF")
    game.turn("MOVE U1 Bay")
    assert rounds(game.fight)[0] == "main"


@pytest.mark.rule("operations.air.cover")
def test_cover_needs_something_to_defend():
    game = front(blue="fighter Dale, fighter Dale")
    game.turn()

    assert game.turn("COVER U1 Cole; COVER U2 Elm") == ["nothing_to_cover", "covering"]


@pytest.mark.rule("operations.air.interception")
@pytest.mark.parametrize(
    ("fire", "reason", "loser"),
    [([9, 9, 5], "intercepted", RED), ([2, 9, 5], "struck", ""), ([3, 5, 6], "struck", BLUE)],
)
def test_the_side_that_takes_more_hits_goes_home(fire, reason, loser):
    game = front("bomber Ash, fighter Ash", "foot Bay, fighter Dale", cover="COVER U2 Bay")

    assert game.turn("STRIKE Ash Cole", fire=fire) == [reason]
    assert (needs(game.fight, "volley"), needs(game.fight, "volley", BLUE), game.fight.loser) == ([2, 5], [5], loser)


@pytest.mark.rule("operations.air.interception")
def test_fighters_that_were_sent_home_meet_no_later_group():
    game = front("fighter Ash, bomber Ash", "foot Bay, fighter Dale", cover="COVER U2 Bay")
    game.turn("STRIKE U1 Cole; STRIKE U2 Dale", fire=[0])

    assert [account.action for account in game.fights] == ["interception"]


@pytest.mark.rule("operations.air.flak")
def test_flak_on_the_way_turns_aircraft_back_and_a_zero_hurts():
    game = front("bomber Ash, bomber Ash, bomber Ash", bay="city flak=2")

    assert game.turn("STRIKE U1 U2 U3 Cole", flak=[0, 2, 3]) == ["flak", "flak", "struck"]
    assert game.hps() == [2, 3, 3]


@pytest.mark.rule("operations.air.flak")
def test_flak_comes_after_interception_and_fires_over_the_target():
    game = front("bomber Ash", "fighter Dale", bay="city flak=1", cover="COVER U1 Bay")
    game.turn("STRIKE U1 Bay")

    assert [account.action for account in game.fights] == ["interception", "flak"]


@pytest.mark.rule("operations.air.strike")
def test_bombing_alone_is_weaker_and_cannot_finish_a_unit():
    game = front("bomber Ash, bomber Ash, fighter Ash", "foot Cole 2")
    game.turn("STRIKE Ash Cole", fire=[3, 3])

    assert (needs(game.fight, "volley"), game.hps(BLUE), game.of(UnitLost)) == ([3, 3], [1], [])


@pytest.mark.rule("operations.air.strike")
def test_bombers_in_a_battle_fire_at_full_value_and_can_kill():
    game = front("foot Ash, bomber Ash", "picket Bay")
    game.turn("MOVE U1 Bay; STRIKE U2 Bay", fire=[4])

    assert (rounds(game.fight), game.fight.exit, game.owner("Bay")) == (["air"], "destroyed", RED)


@pytest.mark.rule("operations.air.flak", "operations.air.missions")
def test_flak_also_fires_on_aircraft_that_rebase():
    game = position("Ash red source airfield, Bay blue city flak=1, Cole red airfield", red="bomber Ash, bomber Ash")

    assert (game.turn("REBASE U1 U2 Cole", flak=[1, 2]), game.places()) == (["flak", "rebased"], "Ash Cole")


@pytest.mark.rule("operations.air.flak")
def test_flak_spares_its_own_side():
    game = position("Ash red source airfield, Bay red city flak=3, Cole blue", red="bomber Ash")

    assert (game.turn("STRIKE U1 Cole"), game.fights) == (["struck"], [])


@pytest.mark.rule("operations.air.cover")
def test_cover_lapses_while_there_is_nothing_to_defend():
    game = front("bomber Ash", "foot Bay, fighter Dale", cover="COVER U2 Bay")
    game.turn()

    assert game.turn("MOVE U1 Cole; COVER U2 Ash") == ["moved", "nothing_to_cover"]
    assert (game.turn("STRIKE U1 Bay"), game.fights) == (["struck"], [])


@pytest.mark.rule("operations.air.interception")
def test_fighters_that_held_the_sky_meet_the_next_group():
    game = front("fighter Ash, bomber Ash", "foot Bay, fighter Dale", cover="COVER U2 Bay")
    game.turn("STRIKE U1 Cole; STRIKE U2 Dale")

    assert [account.action for account in game.fights] == ["interception"] * 2


@pytest.mark.rule("operations.air.missions", "operations.map.structures")
def test_aircraft_flee_past_a_full_airfield_and_give_up_cover_that_is_out_of_range():
    regions = "Fen blue city, Bay blue airfield, Cole blue source airfield, Dale blue, Elm blue airfield, Ash red"
    links = "Fen-Bay, Bay-Cole, Cole-Dale, Dale-Elm, Ash-Bay"
    game = position(regions, links, red="foot Ash", blue="bomber Bay" + ", fighter Cole" * 4)
    game.turn()
    assert game.turn("COVER U1 Fen") == ["covering"]

    game.turn("MOVE U1 Bay")
    assert (game.name(game.unit("U1", BLUE).region), game.unit("U1", BLUE).cover) == ("Elm", "")


@pytest.mark.rule("operations.air.strike")
def test_a_raid_can_sink_a_ship_in_port():
    game = position("Ash red source airfield, Quay blue port, Sound sea", red="bomber Ash", blue="ferry Quay")
    game.turn("STRIKE U1 Quay", fire=[3])

    assert game.places(BLUE) == ""
