import pytest

from rules.empires import EMPIRES
from rules.empires.lands import INDEPENDENT
from rules.kernel.events import told
from rules.kernel.seats import REFEREE
from tests.empires.positions import HERE, NORTH, Position
from tests.empires.war.fronts import say


@pytest.mark.rule("empires.victory.end")
@pytest.mark.parametrize(
    ("red", "blue", "blues_army", "winners"),
    [("city", "fortress", 1500, ("S1",)), ("village", "fortress", 1010, ("S2",)), ("city", "city", 1000, ("S1", "S2"))],
)
def test_after_the_last_month_the_best_score_wins_and_then_the_larger_army(red, blue, blues_army, winners):
    position = Position(years=1, months=1)
    position.land(HERE, red)
    position.land("0707", blue, "S2")
    position.force()
    position.force("0707", "S2", points=blues_army)

    position.play()

    assert position.game.step.winners == winners


@pytest.mark.rule("empires.turn.sequence", "empires.winter.sequence")
def test_a_year_is_its_months_then_three_winter_deadlines_and_the_last_has_no_winter():
    game, kinds = Position(years=2, months=2).game, []

    while not game.step.is_over:
        kinds.append(game.step.kind)
        game.resolve({})

    assert kinds == ["month", "month", "autumn", "midwinter", "spring", "month", "month"]


def test_the_last_report_lifts_the_fog():
    position = Position(years=1, months=1)
    position.force("0909", "S2", points=1230)

    position.play()

    assert position.view().at("0909").owner == "S2"
    assert "1230" in str(position.report())


@pytest.mark.rule("empires.victory.end")
def test_the_referee_dissolves_a_realm_into_independents():
    position = Position(realms=3)
    position.land(NORTH, "village", "S2", stock=2)
    position.force(NORTH, "S2")
    position.look()

    assert say(position, REFEREE, "DISSOLVE Blue") == []

    lands = position.state.lands
    assert (lands[NORTH].owner, lands["0808"].owner, lands["0808"].settlement) == (INDEPENDENT, INDEPENDENT, "city")
    assert (position.state.realms["S2"].forces, position.game.step.awaits) == ({}, ("S1", "S3"))
    assert EMPIRES.notice(position.view(), told(position.events, "S1")).title == "The referee has dissolved Blue"
    position.play(blue=["HALT F1"])
    assert position.verdicts("S2") == [("skipped", "out")]
    assert position.report("S2").sections


def test_a_win_on_army_points_says_so():
    position = Position(years=1, months=1)
    position.force("0202")
    position.force("0808", "S2", points=900)

    position.play()

    assert "the armies' points decided: Red 1000, Blue 900." in str(position.report("S2"))
