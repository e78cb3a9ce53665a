import msgspec
import pytest
from django.conf import settings

from rules.boards.hexes import distance
from rules.empires.latecomers import LATECOMERS
from rules.kernel.dice import Dice
from rules.kernel.game import Game
from rules.kernel.scenarios import read_scenario
from rules.kernel.seats import PUBLIC, REFEREE, Seat
from tests.conformance.checks import started

pytestmark = pytest.mark.rule("empires.latecomer.arrival")


def begun(name="empires"):
    return started(read_scenario(settings.VEDETTE_FIXTURES / f"{name}.toml"))[0]


def play(game):
    return game.resolve({seat: game.bot_sheet(seat) for seat in game.step.awaits})


def admit(game):
    seat, dice = Seat(f"S{len(game.state.realms) + 1}", "Late", is_bot=True), Dice(b"secret", "between turns")
    site = LATECOMERS.sites(game.view(REFEREE))[0].id
    return seat.id, game.play(LATECOMERS.admit(game.state, seat, site, dice), dice)


def test_sites_are_free_and_apart_and_no_other_will_do():
    game = begun()
    view, state = game.view(REFEREE), game.state
    held = [hex for hexes in state.holdings().values() for hex in hexes]
    sea = next(hex for hex in state.world.tiles if not state.world.is_land(hex))

    sites = [site.id for site in LATECOMERS.sites(view)]

    assert len(sites) > 1
    assert all(distance(site, hex) >= 2 and not LATECOMERS.objection(view, site) for site in sites for hex in held)
    assert "another realm is at" in LATECOMERS.objection(view, state.banners["S1"].capital)
    assert all("not a land hex" in LATECOMERS.objection(view, hex) for hex in (sea, "9999", "é"))


def test_the_army_is_the_median_rounded_up_to_hundreds():
    game = begun()
    for realm in list(game.state.realms.values())[1:]:
        force = realm.forces["F1"]
        unit = force.troops[0]
        force.units[unit.id] = msgspec.structs.replace(unit, points=unit.points + 5230 - realm.points)

    seat, _events = admit(game)

    assert game.state.realms[seat].points == 5300


def test_the_truce_binds_everyone_for_three_deadlines():
    game = begun()
    rivals = list(game.state.realms)
    seat, _events = admit(game)

    stances = []
    for _deadline in range(4):
        stances.append({game.state.treaties.stance(rival, seat) for rival in rivals})
        game.resolve({each: [] for each in game.step.awaits})

    assert stances == [{"peace"}, {"peace"}, {"peace"}, {"war"}]


@pytest.mark.parametrize("name", ["empires", "grush"])
def test_bots_play_through_a_winter_after_an_admission(name):
    game = begun(name)
    while (game.state.now.stage, game.state.now.month) != ("month", game.state.scenario.months - 1):
        play(game)
    shadow = Game.restore(game.ruleset, b"", game.snapshot())
    seat, events = admit(game)

    while game.state.now.year == 1:
        assert LATECOMERS.is_open(game.view(PUBLIC)) == (game.step.kind == "month")
        events += play(game)
        assert list(game.ruleset.faults(game.state)) == []

    shadow.replay(events)
    assert shadow.view(seat) == game.view(seat)
    assert seat in game.state.initiative
    assert seat in [score.realm for score in game.state.scores]
