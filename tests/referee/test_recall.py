"""Annulling around a battle of Empires that was played at the table."""

import pytest
from msgspec.structs import replace

from campaign.archive.verify import verify_campaign
from campaign.referee.amendments import end_campaign
from campaign.referee.fixing import override
from campaign.referee.undoing import annul, rerun
from campaign.reports.loading import report_and_scene
from campaign.reports.text import as_text
from campaign.roster.services import Contact
from campaign.turns.schedules import Interval
from campaign.turns.selectors import current_opening, game_now
from campaign.turns.starting import start_campaign
from rules.empires.ruleset import Empires
from rules.empires.war.events import MonthPaused, MonthResumed
from rules.empires.war.recall import recall
from rules.empires.war.results import answer_event
from rules.empires.war.state import Battle, Hero, Outcome, Party
from rules.kernel.scenarios import parse_scenario
from tests.mail.post import BLUE, RED, REFEREE
from tests.mail.test_tabletop import RED_WON, SCENARIO
from tests.playing import TURN, resolve, send
from tests.refereeing import warrant

pytestmark = pytest.mark.rule("empires.battle.reported")


@pytest.fixture
def fought(db):
    """The campaign just after an agreed result, and the turn of its window."""
    players = [("Red", Contact(RED)), ("Blue", Contact(BLUE))]
    loaded, referee = parse_scenario(SCENARIO), Contact(REFEREE)
    campaign = start_campaign(
        loaded=loaded, slug="club", referee=referee, players=players, schedule=Interval(TURN), seed=1
    )
    while not (window := current_opening(campaign)).is_window:
        send(campaign, "Red", "MOVE F1 S")
        send(campaign, "Blue", "MOVE F1 N")
        resolve(campaign, force=True)
    send(campaign, "Red", RED_WON)
    send(campaign, "Blue", "AGREE")
    resolve(campaign)
    return campaign, window.turn


def test_the_referee_corrects_an_agreed_result_a_turn_late(fought):
    campaign, window = fought
    resolve(campaign, force=True)
    annul(warrant(campaign), turn=window)
    override(warrant(campaign), lines=["RESULT WINNER Blue MINOR LOST 300 KILLED 200"])
    rerun(warrant(campaign))

    report = as_text(report_and_scene(campaign.seats.get(name="Blue"), current_opening(campaign))[0])
    assert "minor victory" in report.lower()
    assert "Here is what differs" in " ".join(report.split())
    assert verify_campaign(campaign.id).faults == []


def test_a_battle_that_recurs_keeps_its_result(fought):
    campaign, window = fought
    before = game_now(campaign).snapshot()
    annul(warrant(campaign), turn=window - 1)
    rerun(warrant(campaign))

    assert game_now(campaign).snapshot() == before
    assert verify_campaign(campaign.id).faults == []


def test_an_early_end_can_be_taken_back(fought):
    campaign, _window = fought
    before = game_now(campaign).snapshot()
    end_campaign(warrant(campaign), "club")
    annul(warrant(campaign))

    assert game_now(campaign).snapshot() == before
    assert verify_campaign(campaign.id).faults == []


KING, DUKE = (Hero(realm="S2", id=id, name="", level=1) for id in ("C1", "C2"))
RED_SIDE = Party(owner="S1", speaker="S1", forces=(("S1", "F1"),), troop_points=500)
BLUE_SIDE = Party(owner="S2", speaker="S2", forces=(("S2", "F1"),), troop_points=500, heroes=(KING, DUKE))
BATTLE = Battle(hex="0305", kind="field", sides=(RED_SIDE, BLUE_SIDE), mode="tabletop")
CLAIM = Outcome(winner=0, scale="major", fallen=(100, 400), heroes=((1, 1),))
CLAIMED = [
    MonthPaused(battles=(BATTLE,), orders={}, aims={}),
    answer_event(replace(BATTLE, claims={0: CLAIM}), "S1", "claim"),
]


def recalled(battle, annulled):
    state = Empires().blank()
    state.war.battles = [battle]
    return list(recall(state, annulled))


def test_a_claim_is_a_result_only_if_its_window_had_closed():
    [still_open], [closed] = recalled(BATTLE, CLAIMED), recalled(BATTLE, [*CLAIMED, MonthResumed()])
    assert (still_open.claims, still_open.settled, closed.settled) == ({0: CLAIM}, None, CLAIM)


def test_a_result_follows_its_sides_and_never_kills_more_than_there_are():
    weaker = replace(BLUE_SIDE, troop_points=300, heroes=(DUKE,))
    [event] = recalled(replace(BATTLE, sides=(weaker, RED_SIDE)), [*CLAIMED, MonthResumed()])
    assert event.settled == Outcome(winner=1, scale="major", fallen=(300, 100), heroes=((0, 0),))


@pytest.mark.parametrize("change", [{"hex": "0306"}, {"sides": (RED_SIDE, replace(BLUE_SIDE, forces=(("S2", "F2"),)))}])
def test_another_battle_is_played_anew(change):
    assert recalled(replace(BATTLE, **change), [*CLAIMED, MonthResumed()]) == []
