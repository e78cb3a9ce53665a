import pytest

from tests.operations.positions import TYPES, position
from tests.operations.test_battle import field

pytestmark = pytest.mark.rule("operations.battle.breakthrough")


@pytest.mark.parametrize(
    ("leader", "places"),
    [("train", "Cole Bay Bay"), ("chief", "Cole Bay Cole"), ("hussar", "Cole Cole Cole"), ("ace", "Elm Bay Elm")],
)
def test_after_wiping_out_the_defender_those_that_can_go_on(leader, places):
    game = field(f"tank Ash, foot Ash, {leader} Ash", "picket Bay")
    game.turn("MOVE Ash Bay; EXPLOIT Ash Cole Dale Elm Fen", fire=[0])

    assert game.places() == places


def test_a_breakthrough_fights_at_once_and_must_win_again_to_go_further():
    game = field("tank Ash, ace Ash", "picket Bay, picket Cole, foot Dale")

    assert game.turn("MOVE Ash Bay; EXPLOIT Bay Cole Dale Elm", fire=[0, 9, 0, 9]) == ["attacked", "exploited"]
    assert [(game.name(one.region), one.is_breakthrough) for one in game.fights] == [
        *(("Bay", False), ("Cole", True), ("Dale", True))
    ]
    assert (game.fights[-1].exit, game.places()) == ("morale", "Dale Dale")


def test_no_breakthrough_follows_an_orderly_retreat_or_comes_from_the_hungry():
    game = field("tank Ash, tank Ash", "foot Bay")
    assert game.turn("MOVE U1 Bay; EXPLOIT U1 U2 Cole") == ["attacked", "no_breakthrough", "not_attacking"]

    game = position("Ash red, Bay blue, Cole blue", red="tank Ash", blue="picket Bay")
    assert game.turn("MOVE U1 Bay; EXPLOIT U1 Cole", fire=[0]) == ["attacked", "unfit"]


def test_a_demoralised_unit_does_not_go_on():
    game = field("tank Ash 3, tank Ash", "picket Bay")
    reasons = game.turn("MOVE Ash Bay; EXPLOIT U1 U2 Cole", fire=[0, 9, 0], panic=[7])

    assert (reasons, game.places()) == (["attacked", "unfit", "exploited"], "Bay Cole")


def test_a_routed_attacker_does_not_go_on():
    game = field("tank Ash", "guard Bay", defaults={"fatigue": 4})

    assert game.turn("MOVE U1 Bay; EXPLOIT U1 Cole", rout=[9]) == ["attacked", "no_breakthrough"]
    assert game.places() == "Ash"


@pytest.mark.parametrize(("flak", "place"), [([], "Cole"), ([1], "Bay")])
def test_an_aircraft_lends_its_trait_if_it_gets_through(flak, place):
    types = TYPES | {"diver": TYPES["bomber"] | {"traits": ["breakthrough"]}}
    game = field("foot Ash, diver Ash", "picket Bay", "city flak=1", type=types)
    game.turn("MOVE U1 Bay; STRIKE U2 Bay; EXPLOIT U1 Cole", fire=[0], flak=flak)

    assert game.places() == f"{place} Ash"


def test_a_breakthrough_joins_an_attack_that_is_still_to_be_fought_which_may_break_through_in_its_turn():
    regions, links = "Ash red source, Bay blue, Cole blue, Dale blue", "Ash-Bay, Ash-Cole, Bay-Cole, Cole-Dale"
    game = position(regions, links, red="tank Ash, tank Ash", blue="picket Bay, picket Cole")
    game.turn("MOVE U1 Bay; MOVE U2 Cole; EXPLOIT U1 Cole Dale; EXPLOIT U2 Dale", fire=[0, 9, 0])

    assert (len(game.fights), len(game.fights[1].origins), game.places()) == (2, 2, "Cole Dale")
