"""What a restore does to play. The command is tested in tests/management."""

from datetime import timedelta

from django.urls import reverse

from campaign.archive.restoring import stop_play
from campaign.archive.verify import verify_campaign
from campaign.referee import timing
from campaign.roster.models import Session
from campaign.turns.selectors import current_opening
from tests.mail.post import BLUE, RED, REFEREE, answer, only, sheet, words, work
from tests.playing import TURN, resolve, send, start
from tests.refereeing import warrant
from tests.visiting import client_of

DAY = timedelta(days=1)


def test_a_turn_long_overdue_waits_for_the_referee_and_gets_its_time_back(clock):
    campaign = start()
    send(campaign, "Red", "BID 1")
    send(campaign, "Blue", "BID 2")
    work()
    client_of("Red")
    clock.run(DAY)
    made_at = clock.now
    clock.run(10 * DAY)

    assert stop_play(made_at) == [campaign]
    mails = work()

    campaign.refresh_from_db()
    assert (campaign.state, current_opening(campaign).turn, Session.objects.count()) == ("paused", 1, 0)
    assert "Resume it" in words(only(mails, REFEREE))
    assert "Orders and messages sent since then are lost" in words(only(mails, BLUE))
    assert all("API token, it is revoked" in words(only(mails, each)) for each in (REFEREE, BLUE))
    answer(only(mails, RED), "BID 7")
    assert sheet(campaign) == ["BID 7"]
    assert "restored from a backup" in client_of("referee").get(reverse("audit", args=["trial"])).text

    timing.resume(warrant(campaign))
    assert current_opening(campaign).deadline == clock.now + TURN - DAY
    assert verify_campaign(campaign.id).faults == []


def test_a_finished_campaign_is_left_alone(clock):
    campaign = start(rounds=1)
    resolve(campaign, force=True)
    work()
    assert (stop_play(clock.now), work()) == ([], [])
