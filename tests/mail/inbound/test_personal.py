from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.journal.models import Stream
from campaign.mail.models import OutgoingMail
from campaign.roster.models import Address, Person
from campaign.roster.services import add_address
from tests.mail.post import BLUE, RED, REFEREE, STRANGER, answer, only, sheet, words, work
from tests.playing import resolve

WORK = "ann@work.example"


def person(address=RED):
    return Person.objects.get(addresses__key=address)


def test_settings_are_applied_with_the_orders_and_confirmed_in_the_new_language(campaign, report):
    [receipt] = answer(report, "BID 3\nSet zone to europe/paris.\nSET MESSAGES DAILY\nRégler langue français")
    assert (person().language, person().zone, person().messages) == ("fr", "Europe/Paris", "daily")
    assert "MISER 3" in words(receipt)
    assert "(Europe/Paris)" in words(receipt)


def test_settings_hold_in_a_closed_turn_while_its_orders_wait(campaign, report):
    resolve(campaign, force=True)
    work()
    mails = answer(report, "SET REMINDERS NO\nBID 3")
    assert "not reminded" in words(only(mails, RED, "receipt"))
    assert "BID 3" in words(only(mails, RED, "notice"))
    assert (person().takes_reminders, sheet(campaign)) == (False, [])


def test_settings_hold_after_the_end(campaign, report):
    for _round in range(3):
        resolve(campaign, force=True)
    work()
    assert "One mail a day" in words(*answer(report, "Hello\nSET DIGEST YES"))
    assert person().takes_digest


def test_the_referee_has_settings_too_and_their_prose_draws_no_answer(first_mails):
    notice = only(first_mails, REFEREE)
    assert answer(notice, "Thanks!") == []
    answer(notice, "SET MAIL PLAIN")
    assert "SET MAIL PLAIN" in words(*answer(notice, "HELP"))


def test_a_strangers_settings_wait_and_the_notice_says_how_to_add_the_sender(report):
    [asking] = answer(report, "SET DIGEST YES", From=STRANGER)
    assert not person().takes_digest
    assert f"ADDRESS ADD {STRANGER}" in words(asking)
    answer(asking, "CONFIRM")
    assert person().takes_digest


def test_an_address_counts_only_once_it_has_confirmed(campaign, report):
    length = Stream.objects.get().length
    asking = only(answer(report, f"ADDRESS ADD {WORK} <mailto:{WORK}>"), WORK)
    assert answer(asking, "CONFIRM", From=RED) == []
    assert answer(asking, "CONFIRM", To="orders@vedette.example") == []
    assert not person().has_address(WORK)

    added = only(answer(asking, "CONFIRM"), WORK)
    only(answer(added, f"ADDRESS MAIN {WORK}"), WORK)
    assert Stream.objects.get().length == length
    answer(report, f"BID 3\nADDRESS REMOVE {RED}", From=WORK)
    assert (sheet(campaign), person(WORK).has_address(RED)) == (["BID 3"], False)


def test_the_mail_to_a_new_address_gives_no_power_over_the_seat(campaign, report):
    asking = only(answer(report, f"ADDRESS ADD {STRANGER}"), STRANGER)
    assert answer(asking, "BID 3\nSTATUS") == answer(asking, "BID 3", From=RED) == []
    assert sheet(campaign) == []


def test_orders_without_a_token_are_still_asked_about_after_an_address_request(report):
    asking = only(answer(report, f"ADDRESS ADD {WORK}"), WORK)
    OutgoingMail.objects.filter(id__gt=OutgoingMail.objects.get(to=asking["To"]).id).delete()
    assert "BID 3" in words(only(answer(report, "BID 3", To="orders@vedette.example", In_Reply_To=None), RED))


def test_asking_for_anothers_address_looks_the_same_and_never_takes_it(report):
    free, taken = answer(report, f"ADDRESS ADD {WORK}"), answer(report, f"ADDRESS ADD {BLUE}")
    assert words(only(free, RED)).replace(WORK, BLUE) == words(only(taken, RED))
    [refusal] = answer(only(taken, BLUE), "CONFIRM")
    assert (refusal["To"], person().has_address(BLUE)) == (BLUE, False)
    assert answer(refusal, "BID 3", From=RED) == []


def test_a_stranger_cannot_be_pestered(report, clock):
    asked = 0
    for _half_day in range(10):
        asked += sum(mail["To"] == STRANGER for mail in answer(report, f"ADDRESS ADD {STRANGER}\n" * 2))
        clock.now += timedelta(hours=12)
    assert asked == 3


def test_one_person_asks_for_five_addresses_a_week(report):
    mails = answer(report, "\n".join(f"ADDRESS ADD ann{n}@example.net" for n in range(9)))
    assert sum(mail["To"] != RED for mail in mails) == 5


@pytest.mark.parametrize("is_withdrawn", [True, False])
def test_a_request_lapses_when_withdrawn_or_after_a_week(report, clock, is_withdrawn):
    asking = only(answer(report, f"ADDRESS ADD {WORK}"), WORK)
    if is_withdrawn:
        answer(report, f"ADDRESS REMOVE {WORK}")
    else:
        clock.now += timedelta(days=7)
    assert "has lapsed" in words(only(answer(asking, "CONFIRM"), WORK))
    assert not person().has_address(WORK)


def test_the_last_address_stays(report):
    assert "only address" in words(*answer(report, f"ADDRESS REMOVE {RED}"))


def test_mail_avoids_a_bounced_address_until_it_is_heard_from(report):
    add_address(person(), WORK)
    Address.objects.filter(key=RED).update(bounced_at=timezone.now())
    assert person().address == WORK
    assert [mail["To"] for mail in answer(report, "BID 3")] == [RED]
