import hashlib
from datetime import timedelta

import pytest
from django.db import IntegrityError, connection, transaction
from django.test.utils import CaptureQueriesContext

from campaign.journal.models import Entry
from campaign.turns import resolution
from campaign.turns.deadlines import move_deadline
from campaign.turns.events import CampaignFinished, CampaignStarted, SheetSubmitted, TurnHeld, TurnOpened
from campaign.turns.openings import close_turn
from campaign.turns.refusals import TurnClosed
from campaign.turns.selectors import campaigns_due, current_opening, events_leading_to, game_now, seal_of
from campaign.turns.signals import work_waiting
from rules.kernel.events import told
from tests.playing import TURN, journalled, resolve, send, start
from tests.toy import CURSED_BID, TOY, RoundBegan

SECOND, HOUR = timedelta(seconds=1), timedelta(hours=1)


def holds(campaign):
    return [held.cause for held in journalled(campaign, TurnHeld)]


def test_a_turn_resolves_at_its_deadline_and_only_once(campaign, clock):
    send(campaign, "Red", "BID 3")
    clock.run(TURN - SECOND)
    assert (campaigns_due(clock.now), resolve(campaign)) == ([], "not due")

    clock.run(SECOND)
    assert (campaigns_due(clock.now), resolve(campaign), resolve(campaign)) == ([campaign.id], "resolved", "not due")
    assert (current_opening(campaign).turn, current_opening(campaign).deadline) == (2, clock.now + TURN)
    assert game_now(campaign).view("S1").purse == 17


def test_the_unique_key_refuses_a_second_resolution_without_the_lock(campaign):
    stale = current_opening(campaign)
    resolve(campaign, force=True)

    with pytest.raises(IntegrityError, match="resolution"), transaction.atomic():
        close_turn(stale, game_now(campaign), "schedule")


def test_forcing_one_opening_twice_acts_once(campaign):
    id = current_opening(campaign).id

    assert [resolve(campaign, force=True, opening_id=id) for _click in range(2)] == ["resolved", "not due"]


def test_a_bots_sheet_is_journalled_like_any_other(clock):
    campaign = start("Red", bots=1)
    resolve(campaign, force=True)

    [sheet] = journalled(campaign, SheetSubmitted)
    assert (sheet.seat, sheet.author) == ("S2", None)
    assert sheet.lines == (f"BID {20 - game_now(campaign).view('S2').purse}",)


def test_turns_of_bots_pass_at_once_and_the_next_report_tells_of_them_all(clock):
    campaign = start("Red", bots=2, one_at_a_time=True)
    resolve(campaign, force=True)

    assert [opened.turn for opened in journalled(campaign, TurnOpened)] == [1, 4]
    news = told(events_leading_to(current_opening(campaign)), "S1")
    assert [event.round for event in news if isinstance(event, RoundBegan)] == [2, 3, 4]


def test_a_long_run_of_bots_is_left_to_the_heartbeat(clock, monkeypatch):
    monkeypatch.setattr(resolution, "BOT_TURNS_AT_ONCE", 1)
    campaign = start("Red", bots=3, one_at_a_time=True)
    resolve(campaign, force=True)

    assert (current_opening(campaign).turn, campaigns_due(clock.now)) == (3, [campaign.id])
    assert (resolve(campaign), current_opening(campaign).turn) == ("resolved", 5)


def test_the_end_reveals_the_secret_that_the_start_committed_to(clock):
    campaign = start(rounds=1, seed=None)
    send(campaign, "Blue", "BID 10")
    resolve(campaign, force=True)

    [started], [finished] = journalled(campaign, CampaignStarted), journalled(campaign, CampaignFinished)
    assert hashlib.sha256(bytes.fromhex(finished.secret)).hexdigest() == started.commitment
    assert (campaign.state, finished.winners, resolve(campaign, force=True)) == ("finished", ("S2",), "not due")


def test_a_seal_does_not_show_that_others_have_ordered_since(campaign):
    before = seal_of(current_opening(campaign))
    send(campaign, "Blue", "BID 1")

    assert seal_of(current_opening(campaign)) == before


@pytest.mark.parametrize(("early_close", "outcome"), [(True, "resolved"), (False, "not due")])
def test_a_turn_closes_early_only_if_allowed_and_all_people_are_ready(clock, early_close, outcome):
    campaign = start(bots=1, early_close=early_close)
    send(campaign, "Red", "READY")
    assert resolve(campaign) == "not due"
    send(campaign, "Blue", "READY")
    send(campaign, "Red", "READY NO")
    assert resolve(campaign) == "not due"

    send(campaign, "Red", "READY")
    assert resolve(campaign) == outcome


def test_grace_is_only_for_missing_seats_and_ends_when_they_have_ordered(clock):
    campaign = start(grace=2 * HOUR)
    send(campaign, "Red", "BID 1")
    clock.run(TURN + HOUR)

    assert resolve(campaign) == "not due"
    with pytest.raises(TurnClosed):
        send(campaign, "Red", "BID 2")
    send(campaign, "Blue", "BID 2")
    assert resolve(campaign) == "resolved"


@pytest.mark.parametrize(("blue", "wait"), [("BID 1", TURN), ("STATUS", TURN + HOUR)])
def test_grace_is_given_only_if_needed_and_runs_out(clock, blue, wait):
    campaign = start(grace=HOUR)
    send(campaign, "Red", "BID 1")
    send(campaign, "Blue", blue)
    clock.run(wait - SECOND)
    assert resolve(campaign) == "not due"

    clock.run(SECOND)
    assert resolve(campaign) == "resolved"


def test_when_all_are_silent_the_turn_is_held_takes_orders_and_waits_for_the_referee(campaign, clock):
    clock.run(TURN)
    assert (resolve(campaign), resolve(campaign), campaigns_due(clock.now)) == ("held", "held", [])
    clock.run(HOUR)

    assert send(campaign, "Red", "BID 3").is_held
    assert (resolve(campaign), holds(campaign)) == ("held", ["silence"])
    assert (resolve(campaign, force=True), campaign.state, campaign.hold_cause) == ("resolved", "open", "")
    assert game_now(campaign).view("S1").purse == 17


def test_one_silent_person_does_not_hold_a_turn(clock):
    campaign = start("Red", bots=1)
    clock.run(TURN)

    assert resolve(campaign) == "resolved"


def test_a_new_deadline_lifts_a_hold(campaign, clock):
    clock.run(TURN)
    resolve(campaign)
    move_deadline(campaign.id, clock.now + HOUR)
    send(campaign, "Red", "BID 1")
    assert resolve(campaign) == "not due"

    clock.run(HOUR)
    assert resolve(campaign) == "resolved"


def test_unread_mail_stops_even_the_referee(campaign):
    assert resolve(campaign, force=True, unread="waiting") == "mail waiting"
    assert (campaign.state, current_opening(campaign).turn) == ("open", 1)


def test_mail_set_aside_holds_the_turn_until_the_referee_has_been_told(campaign, clock):
    send(campaign, "Red", "BID 1")
    clock.run(TURN)

    assert [resolve(campaign, unread="set aside") for _beat in range(2)] == ["held", "held"]
    assert holds(campaign) == ["mail"]
    assert resolve(campaign, force=True, unread="set aside") == "resolved"


def test_when_the_rules_raise_nothing_of_the_turn_is_kept_and_it_is_held(clock):
    campaign = start(bots=1)
    send(campaign, "Blue", f"BID {CURSED_BID}")
    before = Entry.objects.count()

    assert (resolve(campaign, force=True), holds(campaign)) == ("held", ["rules"])
    assert (Entry.objects.count(), current_opening(campaign).turn) == (before + 1, 1)
    send(campaign, "Blue", "BID 1")
    assert resolve(campaign, force=True) == "resolved"


def test_a_turn_costs_no_more_as_the_campaign_ages(clock, monkeypatch):
    campaign, applied, costs = start(rounds=99, most_missed=None), [], []
    apply = TOY.apply
    monkeypatch.setattr(TOY, "apply", lambda state, event: (applied.append(event), apply(state, event)))
    for _turn in range(20):
        applied.clear()
        with CaptureQueriesContext(connection) as queries:
            send(campaign, "Red", "BID 0")
            resolve(campaign, force=True)
            news = events_leading_to(current_opening(campaign))
        costs.append((len(queries), len(applied), len(news)))

    assert all(late <= early for late, early in zip(costs[-1], costs[1], strict=True))


def test_the_heartbeat_is_woken_only_on_commit(campaign, django_capture_on_commit_callbacks):
    woken = []

    def wake(**_signal):
        woken.append(True)

    work_waiting.connect(wake)
    with django_capture_on_commit_callbacks(execute=True):
        send(campaign, "Red", "BID 1")
        assert not woken
    assert woken
