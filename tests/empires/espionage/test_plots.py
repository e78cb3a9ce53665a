import random

import pytest

from rules.empires.espionage import bot
from rules.empires.espionage.events import FirstMoveLearnt, PlotFoiled, SpyReported
from rules.empires.espionage.plots import espionage, report_first_moves
from rules.empires.pieces import Route
from rules.kernel.events import Verdict, told
from tests.empires.diplomacy.phases import run
from tests.empires.espionage.winters import LOST, late_winter
from tests.empires.positions import HERE, NORTH, SOUTH

GUARD, SPYING = [f"PLOT {HERE} AGENT"], f"PLOT {HERE} SPY"


@pytest.fixture
def position():
    position = late_winter()
    position.force(HERE, "S2", 600)
    position.force(HERE, "S2", 900)
    return position


@pytest.mark.rule("empires.espionage.orders")
@pytest.mark.parametrize(("purse", "sent", "refusal"), [(9, 3, "plot-limit"), (2, 2, "no-crowns")])
def test_an_operation_costs_a_crown_and_three_is_the_limit(position, purse, sent, refusal):
    position.state.realms["S1"].crowns = purse
    run(position, espionage, *[SPYING] * (sent + 1), dice=[1] * sent)
    assert position.verdicts() == [("skipped", refusal), *[LOST] * sent]
    assert position.state.realms["S1"].crowns == purse - sent


@pytest.mark.rule("empires.espionage.orders")
def test_a_second_assassin_for_one_victim_is_refused_if_known_and_wasted_if_not(position):
    run(position, espionage, "PLOT 0808 ASSASSIN", f"PLOT {HERE} ASSASSIN", dice=[1])
    assert (position.verdicts(), position.state.realms["S1"].crowns) == ([LOST, LOST], 3)
    position.land(NORTH)
    run(position, espionage, "PLOT 0808 ASSASSIN", f"PLOT {HERE} ASSASSIN", dice=[1])
    assert position.verdicts() == [("skipped", "plot-one-assassin"), LOST]


@pytest.mark.rule("empires.espionage.orders")
def test_agents_act_first_then_spies_assassins_and_saboteurs(position):
    lines = [f"PLOT {HERE} {kind}" for kind in ("SABOTEUR", "ASSASSIN", "SPY")]
    run(position, espionage, *lines, blue=GUARD, dice=[1] * 4)
    assert [verdict.order for verdict in position.happened(Verdict)] == [*GUARD, *reversed(lines)]


@pytest.mark.rule("empires.espionage.orders")
@pytest.mark.rule("empires.fog.never")
def test_a_sender_cannot_tell_a_caught_or_killed_assassin_from_a_wasted_one(position):
    line, empty = f"PLOT {HERE} ASSASSIN", late_winter()
    assert position.receipt(line).problems == empty.receipt(line).problems
    wasted = told(run(empty, espionage, line), "S1")
    assert told(run(position, espionage, line, dice=[1]), "S1") == wasted
    assert told(run(position, espionage, line, blue=GUARD, dice=[4]), "S1") == wasted


@pytest.mark.rule("empires.espionage.orders")
def test_a_victim_learns_the_effect_but_not_the_sender(position):
    events = run(position, espionage, f"PLOT {HERE} ASSASSIN", dice=[4])
    assert "An assassin killed a character" in str(position.report("S2"))
    assert "S1" not in str(told(events, "S2"))
    assert told(events, "S3") == []


@pytest.mark.rule("empires.pact.breach")
def test_a_plot_against_a_pact_needs_break_and_never_goes_ahead_unwittingly(position):
    position.pact("peace")
    run(position, espionage, "PLOT 0808 SPY", SPYING)
    assert (position.verdicts(), position.state.realms["S1"].crowns) == ([("skipped", "needs-break"), LOST], 4)


@pytest.mark.rule("empires.pact.breach")
@pytest.mark.parametrize(("dice", "stance", "proofs"), [([1, 5], "peace", []), ([4], "war", ["P1"])])
def test_a_plot_breaks_the_pact_only_if_it_is_caught(position, dice, stance, proofs):
    position.pact("peace")
    run(position, espionage, f"{SPYING} BREAK", blue=GUARD, dice=dice)
    assert (position.view("S2").stance("S1"), list(position.view("S2").treaties.proofs["S2"])) == (stance, proofs)


@pytest.mark.rule("empires.espionage.agent")
@pytest.mark.parametrize(
    ("dice", "caught"),
    [
        ([1, 1, 1], []),
        ([2, 3, 1, 1], []),
        ([2, 4, 2, 1], ["S3"]),
        ([3, 1, 1], ["S1"]),
        ([4], ["S1", "S3"]),
        ([5, 1, 1], ["S1", "S3"]),
        ([6, 1, 1], ["S1", "S3"]),
    ],
)
def test_an_agent_catches_none_one_or_all_and_names_the_senders(position, dice, caught):
    run(position, espionage, SPYING, green=[SPYING], blue=GUARD, dice=dice)
    assert [event.sender for event in position.happened(PlotFoiled, "S2")] == caught


@pytest.mark.rule("empires.espionage.agent")
def test_an_agent_spares_his_own_side_and_other_hexes_and_with_no_catch_sends_no_spy(position):
    run(position, espionage, "PLOT 0808 SPY", blue=[*GUARD, SPYING], dice=[6, 1, 1])
    assert position.verdicts("S2") == [("done", "agent-idle"), LOST]


@pytest.mark.rule("empires.espionage.agent")
def test_a_great_agent_sends_a_free_spy_to_the_senders_capital(position):
    position.force("0202", points=700)
    run(position, espionage, SPYING, blue=GUARD, dice=[5, 5])
    assert position.view("S2").knowledge.strength("0202", "S1").points == (700,)
    assert position.state.realms["S2"].crowns == 4


@pytest.mark.rule("empires.espionage.spy")
@pytest.mark.parametrize(
    ("dice", "learnt"),
    [([1], []), ([2], []), ([3], []), ([4], [((1500,), 0)]), ([5], [((900, 600), 4)]), ([6, 1], [((900, 600), 4)])],
)
def test_a_spy_learns_nothing_the_total_or_the_rosters(position, dice, learnt):
    events = run(position, espionage, SPYING, dice=dice)
    reports = position.happened(SpyReported, "S1")
    assert [(intel.points, len(intel.units)) for report in reports for intel in report.intel] == learnt
    assert told(events, "S2") == []


@pytest.mark.rule("empires.espionage.spy")
def test_on_a_four_the_largest_forces_first_move_is_reported_once(position):
    run(position, espionage, SPYING, dice=[4])
    assert position.view().intrigue.watches == []
    for id, hex in ("F1", NORTH), ("F2", SOUTH):
        position.state.force("S2", id).route = Route(hexes=(hex, "0101"), order="", turn=1)
    position.run(lambda dice: report_first_moves(position.state))
    assert [event.to for event in position.happened(FirstMoveLearnt, "S1")] == [SOUTH]
    assert position.run(lambda dice: report_first_moves(position.state)) == []


@pytest.mark.rule("empires.espionage.spy")
@pytest.mark.parametrize(("dice", "foiled"), [([6, 1, 1, 1, 1], 1), ([6, 5, 1, 1], 2)])
def test_on_a_six_a_spy_foils_1d6_plots_against_his_own_realm_without_naming_the_sender(position, dice, foiled):
    plots = ["PLOT 0202 SABOTEUR", "PLOT 0202 ASSASSIN", "PLOT 0808 SABOTEUR"]
    run(position, espionage, SPYING, green=plots, dice=dice)
    assert [(event.hex, event.sender) for event in position.happened(PlotFoiled, "S1")] == [("0202", "")] * foiled


def test_the_bot_sends_every_kind_within_its_means_and_spares_its_friends(position):
    position.land(NORTH)
    position.pact("peace", "S1", "S3")
    position.look()
    kinds = set()
    for seed in range(30):
        lines, cost = bot.orders(position.view(), random.Random(seed), 2)
        assert position.receipt(*lines).lines == lines
        assert len(lines) == cost <= 2
        kinds |= {line.split()[2] for line in lines}
    assert kinds == {"AGENT", "SPY", "ASSASSIN", "SABOTEUR"}
