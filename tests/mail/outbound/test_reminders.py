from datetime import timedelta
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import pytest
from django.test import Client

from campaign.mail.models import OutgoingMail
from campaign.mail.outbound import outbox, reminders
from campaign.roster.models import Campaign, Person
from campaign.turns.deadlines import move_deadline
from campaign.turns.schedules import Interval
from campaign.turns.selectors import current_opening
from tests.mail.post import BLUE, RED, REFEREE, answer, only, sheet, words, work
from tests.playing import TURN, resolve, send, start

SECOND, MINUTE, HOUR, DAY = (timedelta(seconds=seconds) for seconds in (1, 60, 3600, 86400))
TOKYO = ZoneInfo("Asia/Tokyo")


def red():
    return Person.objects.filter(addresses__key=RED)


def after(clock, length):
    clock.run(length)
    return [mail for mail in work() if mail["To"] == RED and mail["X-Vedette-Kind"] == "reminder"]


@pytest.fixture
def reminder(first_mails, clock):
    [mail] = after(clock, TURN - HOUR)
    return mail


@pytest.fixture
def at_seven_in_tokyo(clock):
    clock.now = (clock.now.astimezone(TOKYO) + DAY).replace(hour=7, minute=0, second=0).astimezone(ZoneInfo("UTC"))


def test_only_a_seat_that_owes_orders_is_reminded_once_and_may_reply(campaign, first_mails, clock):
    send(campaign, "Blue", "READY")
    clock.run(TURN - 18 * HOUR)

    [mail] = work()

    assert (mail["To"], mail["X-Vedette-Kind"]) == (RED, "reminder")
    assert (after(clock, HOUR), reminders.people_due()) == ([], [])
    answer(mail, "BID 3")
    assert sheet(campaign) == ["BID 3"]


@pytest.mark.parametrize(
    ("turn", "setting", "lead"),
    [
        (8 * HOUR, None, 2 * HOUR),
        (14 * DAY, None, DAY),
        (TURN, 5 * HOUR, 5 * HOUR),
        (MINUTE, 10 * SECOND, 10 * SECOND),
        (2 * HOUR, DAY, HOUR),
    ],
)
def test_the_reminder_comes_as_long_before_the_deadline_as_is_set(clock, turn, setting, lead):
    start(schedule=Interval(turn), reminder=setting)
    assert (len(after(clock, turn - lead - SECOND)), len(after(clock, SECOND))) == (0, 1)


@pytest.mark.parametrize(("turn", "setting"), [(TURN, timedelta()), (2 * MINUTE, None)])
def test_there_is_none_at_zero_or_in_a_very_short_turn(clock, turn, setting):
    start(schedule=Interval(turn), reminder=setting)
    assert after(clock, turn - SECOND) == []


def test_a_paused_campaign_reminds_nobody(first_mails, clock):
    Campaign.objects.update(state="paused")
    assert after(clock, TURN - HOUR) == []


def test_a_moved_deadline_earns_a_new_reminder(campaign, reminder, clock):
    move_deadline(campaign.id, clock.now + 3 * DAY)
    assert (len(after(clock, DAY)), len(after(clock, DAY))) == (0, 1)


def test_a_reminder_that_could_not_go_in_time_is_not_sent_late(campaign, first_mails, clock):
    clock.run(TURN - HOUR)
    reminders.remind(reminders.people_due()[0])
    resolve(campaign, force=True)
    outbox.send(outbox.owed()[0])
    assert OutgoingMail.objects.get(kind="reminder").status == "lapsed"


def test_a_digest_covers_every_campaign_each_morning_in_place_of_reminders(clock, at_seven_in_tokyo):
    start(slug="slow", schedule=Interval(7 * DAY))
    soon = start(slug="soon")
    send(start(slug="done"), "Red", "BID 1")
    red().update(takes_digest=True, zone="Asia/Tokyo")

    hours = {hour: mails for hour in range(1, 72) if (mails := after(clock, HOUR))}

    assert {hour: len(mails) for hour, mails in hours.items()} == {1: 1, 25: 1, 49: 1}
    [digest] = hours[49]
    assert words(digest).index("SOON, TURN 1") < words(digest).index("starts with [slow]")
    assert "DONE" not in words(digest)
    assert not any(token in words(digest) for token in OutgoingMail.objects.values_list("token", flat=True))
    answer(digest, "BID 3")
    assert sheet(soon) == ["BID 3"]


def test_there_is_no_digest_when_nothing_is_due(clock, at_seven_in_tokyo):
    send(start(), "Red", "BID 1")
    red().update(takes_digest=True, zone="Asia/Tokyo")
    assert (after(clock, HOUR), reminders.people_due()) == ([], [])


def test_a_deadline_that_no_digest_can_tell_of_still_gets_its_reminder(clock, at_seven_in_tokyo):
    clock.run(6 * HOUR)
    start(schedule=Interval(8 * HOUR))
    red().update(takes_digest=True, zone="Asia/Tokyo")
    [mail] = after(clock, 6 * HOUR)
    assert mail["Subject"] == "[trial] Reminder: your orders for turn 1"


def link_in(mail):
    return urlsplit(mail["List-Unsubscribe"].strip("<> ")).path


def test_one_click_stops_reminders_and_merely_opening_the_link_does_not(campaign, first_mails, reminder, clock):
    client = Client(enforce_csrf_checks=True)
    assert (client.get(link_in(reminder)).status_code, red().get().takes_reminders) == (200, True)

    page = client.post(link_in(reminder), dict([reminder["List-Unsubscribe-Post"].split("=")]))

    assert "Your reminders are stopped" in page.text
    resolve(campaign, force=True)
    assert after(clock, TURN - HOUR) == []
    assert [mail for mail in first_mails if mail["List-Unsubscribe"]] == []
    client.post(link_in(reminder), {"resume": ""})
    assert red().get().takes_reminders


def test_a_digests_link_stops_the_digest_alone(client, clock, at_seven_in_tokyo):
    start()
    red().update(takes_digest=True, zone="Asia/Tokyo")
    client.post(link_in(after(clock, HOUR)[0]))
    assert list(red().values_list("takes_digest", "takes_reminders")) == [(False, True)]


def test_a_link_altered_to_name_someone_else_does_nothing(client, reminder):
    blue = Person.objects.get(addresses__key=BLUE)
    assert client.post(link_in(reminder).replace(red().get().id.hex, blue.id.hex)).status_code == 404
    assert not Person.objects.filter(takes_reminders=False).exists()


def test_a_windows_reminder_cannot_be_stopped(clock):
    campaign = start(duel="tabletop")
    red().update(takes_reminders=False)
    opening = current_opening(campaign)
    [mail] = after(clock, opening.remind_at - clock.now)
    assert mail["List-Unsubscribe"] is None


def test_everyone_hears_of_extra_time_and_only_the_referee_of_who_asked(clock):
    start(extra_time=DAY)
    mails = answer(only(work(), RED), "EXTEND 1d")

    assert "Red has asked for more time" in words(only(mails, REFEREE))
    assert "Orders are due by" in words(only(mails, RED, "notice"))
    assert "A player has asked" in words(only(mails, BLUE))
    assert "Red" not in words(only(mails, BLUE))


def test_everyone_hears_of_a_resignation(report):
    mails = answer(only(answer(report, "RESIGN"), RED), "CONFIRM")
    assert sorted(mail["To"] for mail in mails) == [BLUE, RED, REFEREE]
    assert {only(mails, to)["Subject"] for to in (BLUE, REFEREE)} == {"[trial] Red has resigned"}
