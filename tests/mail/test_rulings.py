"""A window played by mail: notices, reminders and the referee's ruling."""

from datetime import timedelta

import pytest

from campaign.archive.verify import verify_campaign
from campaign.turns.referee_events.fixing import OverrideMade
from campaign.turns.selectors import current_opening
from tests.mail.post import BLUE, RED, REFEREE, STRANGER, answer, only, words, work
from tests.playing import journalled, resolve, start
from tests.toy import TOY

DAY, GREEN = timedelta(days=1), "green@example.org"


@pytest.fixture
def campaign(clock):
    return start("Red", "Blue", "Green", duel="tabletop")


@pytest.fixture
def asking(report):
    """The referee's mail about a dispute."""
    return only(answer(only(answer(report, "WON Red"), BLUE), "WON Blue"), REFEREE)


def kinds(mails):
    return sorted((mail["To"], mail["X-Vedette-Kind"]) for mail in mails)


def test_a_seat_that_is_not_awaited_is_told_until_when_the_turn_waits(first_mails, clock):
    assert f"waits for others, until {clock.now + 7 * DAY:%A}" in words(only(first_mails, GREEN))


def test_an_act_is_told_at_once_to_those_it_concerns_who_can_answer_the_notice(campaign, report):
    mails = answer(report, "WON Red")

    assert kinds(mails) == [(BLUE, "notice"), (RED, "receipt")]
    assert all("Red names Red." in words(mail) for mail in mails)
    assert "Your answer is due by" in words(only(mails, BLUE))
    assert "Red won the duel." in words(only(answer(only(mails, BLUE), "agree"), GREEN, "report"))


def test_a_seat_still_awaited_a_day_before_the_close_is_reminded_once(report, clock):
    answer(report, "WON Red")
    clock.run(6 * DAY - timedelta(seconds=1))
    assert work() == []

    clock.run(timedelta(seconds=1))
    [reminder] = work()
    assert kinds([reminder]) == [(BLUE, "reminder")]
    assert "WON ..." in words(reminder)
    answer(reminder, "STATUS")
    clock.run(DAY / 2)
    assert work() == []


def test_a_notice_that_the_rules_cannot_write_stops_no_mail(report, clock, monkeypatch):
    monkeypatch.setattr(TOY, "notice", lambda view, events: 1 / 0)
    clock.run(6 * DAY)
    assert kinds(work()) == [(BLUE, "reminder"), (RED, "reminder")]


def test_the_referee_is_asked_at_once_and_again_when_the_turn_is_held(campaign, asking, clock):
    assert "vedette campaign override trial --reason 'your reason' 'AWARD ...'" in words(asking)

    clock.run(7 * DAY)
    [held] = work()
    assert (held["To"], held["Subject"]) == (REFEREE, "[trial] Turn 1 is held for your ruling")
    assert "Blue won the duel." in words(only(answer(held, "AWARD Blue"), RED, "report"))


def test_the_referee_rules_by_reply_and_the_rest_of_the_mail_is_the_reason(campaign, asking):
    mails = answer(asking, "I saw the table.\nattribuer blue\nIt was <close>.\n\n> AWARD Red")

    [made] = journalled(campaign, OverrideMade)
    assert (made.author, made.line, made.reason) == (
        campaign.referee_id,
        "AWARD S2",
        "I saw the table.\nIt was <close>.",
    )
    assert "Your ruling was applied" in words(only(mails, REFEREE, "receipt"))
    for player in RED, BLUE:
        assert "I saw the table. It was <close>." in words(only(mails, player, "notice"))
    assert "I saw" not in words(only(mails, GREEN))
    assert (current_opening(campaign).turn, verify_campaign(campaign.id).faults) == (2, [])


@pytest.mark.parametrize(
    ("text", "said"),
    [("AWARD Green", "did not fight"), ("AWARD Bleu", "Did you mean AWARD Blue?"), ("Blue won", "AWARD player")],
)
def test_a_bad_ruling_changes_nothing_and_its_receipt_takes_another(campaign, asking, text, said):
    [receipt] = answer(asking, text)

    assert said in words(receipt)
    assert journalled(campaign, OverrideMade) == []
    answer(receipt, "AWARD Blue")
    assert current_opening(campaign).turn == 2


@pytest.mark.parametrize("headers", [{"From": STRANGER}, {"From": RED}, {"To": "orders@vedette.example"}])
def test_a_doubtful_ruling_waits_for_the_referee_to_confirm(campaign, asking, headers):
    [question] = answer(asking, "AWARD Red", **headers)
    assert (question["To"], journalled(campaign, OverrideMade)) == (REFEREE, [])

    answer(question, "CONFIRM")
    assert [made.line for made in journalled(campaign, OverrideMade)] == ["AWARD S1"]


def test_a_player_cannot_rule(campaign, report, asking):
    answer(report, "AWARD Red")
    assert journalled(campaign, OverrideMade) == []


def test_a_ruling_for_a_turn_that_has_resolved_is_refused(campaign, asking):
    resolve(campaign, force=True)
    work()

    [refusal] = answer(asking, "AWARD Red")
    assert "Turn 1 is over" in words(refusal)
    assert journalled(campaign, OverrideMade) == []


def test_verbs_are_listed_the_first_time_that_a_seat_answers_each_kind_of_step(campaign, first_mails):
    def listed(mails):
        return [mail["To"] for mail in mails if "ORDERS AT A GLANCE" in words(mail)]

    assert listed(first_mails) == [RED, BLUE]
    resolve(campaign, force=True)
    assert listed(work()) == [RED, BLUE, GREEN]
    resolve(campaign, force=True)
    assert listed(mails := work()) == []
    assert "Send HELP" in words(only(mails, RED))
