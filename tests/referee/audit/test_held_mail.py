import re
from datetime import timedelta

import pytest

from campaign.mail.inbound import answers
from campaign.mail.inbound.door import receive
from campaign.mail.models import OutgoingMail
from campaign.referee.acts import Impossible, MustLook
from campaign.referee.audit.pages import Filter, log_page
from campaign.referee.audit.provenance import provenance_of
from campaign.referee.held import held_in_words
from campaign.referee.mailing import held_mail, reject_mail, release_mail
from campaign.referee.resending import reports_sent, resend_report
from campaign.roster.models import Campaign, Person
from campaign.turns.selectors import current_opening
from tests.api.calling import TRIAL, Caller
from tests.mail.post import RED, STRANGER, answer, only, reply, sheet, words, work
from tests.playing import TURN, resolve, send
from tests.refereeing import warrant
from tests.visiting import client_of, person

CONSOLE = "/c/trial/referee/"


def release(campaign):
    release_mail(warrant(campaign, "She rang me."), held_mail(campaign).first().id)


def traced(campaign, nth=0):
    """Red's orders, newest first."""
    referee = person("referee")
    line = log_page(referee, campaign, Filter(seat="S1", kind="orders")).lines[nth]
    return provenance_of(referee, campaign, line.sequence)


@pytest.fixture
def fault(monkeypatch):
    bad = {"BID 1"}

    def receipt_report(receipt, *others, real=answers.receipt_report):
        return 1 / 0 if bad & {*receipt.sheet} else real(receipt, *others)

    monkeypatch.setattr(answers, "receipt_report", receipt_report)
    return bad


def test_released_lines_apply_once_and_change_no_setting(campaign, report):
    asking = only(answer(report, f"BID 3\nADDRESS ADD {STRANGER}", From=STRANGER), RED)
    [held] = held_in_words(campaign)
    assert (held.mail.sender, held.lines) == (STRANGER, ("BID 3",))
    assert "not registered" in held.causes[0]

    release(campaign)

    [receipt] = work()
    assert (receipt["To"], sheet(campaign)) == (RED, ["BID 3"])
    assert "She rang me." in words(receipt)
    assert (traced(campaign).way, traced(campaign).deliveries[0].status) == ("released", "sent")
    send(campaign, "Red", "BID 5")
    assert "nothing left to confirm" in words(only(answer(asking, "CONFIRM"), RED))
    assert (sheet(campaign), held_mail(campaign).count()) == (["BID 5"], 0)


def test_a_late_mail_says_so_and_is_released_from_the_page_once(campaign, report):
    resolve(campaign, force=True)
    answer(report, "BID 3")
    referee = client_of("referee")
    page = referee.get(f"{CONSOLE}mail/").text
    form = dict(re.findall(r'name="(opening|key|mail)" value="([^"]+)"', page)) | {"act": "release"}

    assert "It was written for turn 1" in page
    assert referee.post(f"{CONSOLE}mail/", form).status_code == 400
    assert [referee.post(f"{CONSOLE}mail/", form | {"reason": "Fine."}).status_code for _ in "12"] == [302, 302]
    assert referee.post(f"{CONSOLE}mail/", form | {"reason": "Again."}).status_code == 409
    assert (sheet(campaign), len(work())) == (["BID 3"], 1)


def test_a_rejected_mail_is_reported_to_its_seat_and_cannot_be_confirmed(campaign, report):
    asking, caller = only(answer(report, "BID 3", From=STRANGER), RED), Caller("referee")
    [held] = caller.read(f"{TRIAL}referee/held-mail/")["results"]
    body = {"opening": str(current_opening(campaign).id), "reason": "A forgery."}

    assert caller.send("POST", f"{TRIAL}referee/held-mail/{held['id']}/reject/", body).status_code == 200

    assert "A forgery." in words(only(work(), RED))
    answer(asking, "CONFIRM")
    assert sheet(campaign) == []


def test_only_its_writer_can_close_a_message(campaign, report):
    answer(report, "SAY TO Blue:\nan ambush\nBID 3")

    with pytest.raises(Impossible, match="Only the player"):
        release(campaign)
    assert "ambush" not in client_of("referee").get(f"{CONSOLE}mail/").text


def test_reading_the_last_set_aside_mail_again_lifts_the_hold(campaign, report, clock, fault):
    for text in "BID 1", "BID 1\nthanks":
        answer(report, text)
    clock.run(TURN + timedelta(seconds=1))
    work()
    with pytest.raises(Impossible, match="still cannot be read"):
        release(campaign)
    fault.clear()

    reject_mail(warrant(campaign), held_mail(campaign).last().id)
    assert Campaign.objects.get().state == "held"
    release(campaign)

    assert (sheet(campaign), Campaign.objects.get().state) == (["BID 1"], "open")
    assert traced(campaign).mails[0].lines == ("BID 1",)


def test_a_blind_referee_cannot_probe_for_held_mail(campaign):
    Campaign.objects.update(blind=Campaign.Blind.ALL)

    with pytest.raises(MustLook):
        reject_mail(warrant(campaign), 1)


def test_a_verdict_leads_to_the_mail_that_first_held_its_order(campaign, report):
    typed = f"BID 3 # <i>\nSAY TO Blue: an ambush\nSAY TO Bleu: a feint\nSAY TO REFEREE: a query\n{report['Reply-To']}"
    answer(report, typed, Subject=f"Re: {report['Reply-To']}")
    send(campaign, "Red", "READY")
    resolve(campaign, force=True)

    found = traced(campaign)

    page = client_of("referee").get(f"{CONSOLE}log/orders/{found.order.sequence}/").text
    api = Caller("referee").get(f"{TRIAL}referee/log/{found.order.sequence}/provenance/").text
    assert (found.way, found.mails[0].sender, found.deliveries[0].to) == ("mail", RED, RED)
    assert "BID 3 # &lt;i&gt;" in page
    for hidden in "ambush", "feint", *OutgoingMail.objects.values_list("token", flat=True):
        assert hidden not in page + api


def test_a_confirmed_order_shows_both_mails_and_an_act_its_own(campaign, report):
    answer(only(answer(report, "BID 3", From=STRANGER), RED), "CONFIRM")
    for text in "BEG\nfirst", "BEG\nsecond":
        answer(report, text)

    assert [mail.lines for mail in traced(campaign, 2).mails] == [("BID 3",), ("CONFIRM",)]
    assert [traced(campaign, nth).mails[0].lines[1] for nth in (0, 1)] == ["second", "first"]


def test_a_blind_referee_resends_a_report_to_the_present_address(campaign, report):
    Campaign.objects.update(blind=Campaign.Blind.ALL)
    campaign.refresh_from_db()
    answer(report, "REPORT")
    person("Red").addresses.create(email="new@example.org", key="new@example.org", is_main=True)
    Person.objects.filter(id=person("Red").id).update(language="fr")

    resend_report(warrant(campaign, ""), "S1", 1)
    resend_report(warrant(campaign, ""), "S1", 1, afresh=True)

    as_sent, afresh = work()
    assert as_sent["To"] == afresh["To"] == "new@example.org"
    assert words(as_sent) == words(report) != words(afresh)
    sent = reports_sent(person("referee"), current_opening(campaign))
    assert len(sent[campaign.seats.get(code="S1")]) == 3  # not the one that Red asked for
    assert "new@example.org" in client_of("referee").get(f"{CONSOLE}reports/").text
    with pytest.raises(Impossible, match="no report"):
        resend_report(warrant(campaign), "S1", 2)


def test_a_co_referees_token_lasts_as_long_as_their_role(campaign, report):
    colleague = person("second")
    OutgoingMail.objects.filter(message_id=report["Message-ID"]).update(seat=None, person=colleague)
    campaign.co_referees.add(colleague)
    assert receive(reply(report, "HELP").as_bytes())[0].status == "waiting"

    campaign.co_referees.clear()
    assert receive(reply(report, "HELP", In_Reply_To="", From=STRANGER).as_bytes())[0].status == "stray"
