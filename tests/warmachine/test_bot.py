import re
from random import Random

import pytest
from django.conf import settings

from rules.kernel.engagements import Contingent, Engagement
from rules.kernel.scenarios import parse_scenario, read_scenario
from rules.warmachine.game.events.battles import BattleFought
from rules.warmachine.game.ruleset import WARMACHINE
from scripts.manual import ROOT
from tests.warmachine.kit import BLUE, RED, blue, given, only, red, sheet, started, town

MOAT = ["0305/0304 0305/0404 0305/0405 0305/0306 0305/0205 0305/0204"]


def orders(game, seed=1, seat=RED):
    text = WARMACHINE.bot(game.view(seat), Random(seed))
    return [order.line for order in sheet(game, seat, text.replace("\n", ";"))]


def marches(game):
    return [line for line in orders(game) if not line.startswith("TACTIC")]


def played(game, *seats):
    while not game.step.is_over:
        game.resolve({seat: orders(game, game.state.turn, seat) for seat in seats})
    return game.step.winners


def test_armies_share_out_the_free_towns():
    assert marches(given(red("0303"), red("0803"), town("0305"), town("0805"))) == ["MOVE A1 0305", "MOVE A2 0805"]


def test_it_attacks_at_good_odds_and_not_at_bad():
    def against(heads):
        return marches(given(red("0304", 800), town("0304", 1, points=0), blue("0305", heads), town("0305", 2)))

    assert (against(200), against(1600)) == (["MOVE A1 0305"], [])


def test_it_goes_round_a_defended_bridge():
    river = ["0304/0305"]
    game = given(red("0304", 800, food=14), blue("0305", 200), town("0305", 2), rivers=river, bridges=river)

    assert marches(game) in (["MOVE A1 0404 0305"], ["MOVE A1 0204 0305"])


def test_it_does_not_cross_a_river_against_equal_numbers():
    game = given(red("0304"), town("0304", 1, points=0), blue("0305"), town("0305", 2), rivers=MOAT)

    assert marches(game) == []


def test_armies_too_weak_alone_gather_and_then_attack_together():
    def ends(*hexes):
        game = given(*(red(hex, 600, food=14) for hex in hexes), blue("0306", 400), town("0306", 2))
        return [line.split()[-1] for line in marches(game) if line.startswith("MOVE")]

    gathering = ends("0303", "0304")
    assert gathering == ["0305", "0305"]
    assert ends("0305", "0305") == ["0306", "0306"]
    assert ends("0305") == []


def test_it_does_not_leave_a_town_to_an_enemy_at_the_gates():
    assert marches(given(red("0303", 600), town("0303", 1, points=3), blue("0304", 600), town("0502", points=2))) == []


def test_it_sets_out_on_no_march_that_would_starve_it():
    assert marches(given(red("0303", food=2), town("0302", 1, points=0), town("0310", points=9))) == ["MOVE A1 0302"]


def test_a_besieger_forages_and_waits_for_its_works_before_it_storms():
    game = given(red("0303", 500, food=14), blue("0303", 40), town("0303", 2, walls=True))
    assert marches(game) == ["FORAGE A1 HEAVY"]

    game.state.amend_town("0303", siege=3)
    assert marches(game) == ["FORAGE A1 HEAVY", "ASSAULT A1"]


def test_every_army_under_the_walls_joins_the_assault():
    game = given(*[red("0303", 5000)] * 3, blue("0303", 40), town("0303", 2, walls=True), town("0302", 1, points=0))

    assert [line for line in marches(game) if not line.startswith("FORAGE")] == [f"ASSAULT A{n}" for n in (1, 2, 3)]


def test_a_strong_garrison_sallies_and_a_weak_one_does_not():
    def besieged(heads):
        return marches(given(red("0303", heads), blue("0303"), town("0303", 1, walls=True)))

    assert (besieged(1000), besieged(100)) == (["INSIDE A1 OFF"], [])


def test_it_mixes_its_tactics():
    game = given(red("0303", tactic="withdraw"), town("0303", 1))

    assert len({line for seed in range(12) for line in orders(game, seed)}) >= 3


def test_the_caretaker_brings_armies_home_and_starts_nothing():
    game = given(red("0303"), red("0305", inside=False), town("0305", 1, walls=True), town("0302", points=9))

    assert game.caretaker_sheet(RED) == ["MOVE A1 0305", "INSIDE A2 ON"]


@pytest.mark.parametrize("seat", [RED, BLUE])
def test_it_beats_a_silent_side_in_the_shipped_scenario_with_no_line_refused(seat):
    game = started(read_scenario(settings.VEDETTE_FIXTURES / "warmachine.toml").scenario)

    assert played(game, seat) == (seat,)


def test_it_storms_a_weakly_held_fortress_in_a_linked_battle():
    sides = Contingent(seat=RED, worth=30_000), Contingent(seat=BLUE, worth=500)
    engagement = Engagement(id="x", host="warmachine", sides=sides, is_fortified=True)

    game, storms = started(WARMACHINE.battlefield.scenario(engagement)), []
    while not game.step.is_over:
        events = game.resolve({seat: orders(game, game.state.turn, seat) for seat in (RED, BLUE)})
        storms += [battle for battle in only(events, BattleFought) if battle.kind == "assault"]

    assert storms[0].a.total > storms[0].b.total


def test_the_manuals_example_scenario_plays_to_its_end():
    text = re.search(r"```toml\n(.*?)```", (ROOT / "docs/games/warmachine/scenarios.md").read_text("utf-8"), re.DOTALL)[
        1
    ]

    assert played(started(parse_scenario(text).scenario), RED, BLUE) is not None
