import base64
import json
import socket
from email import message_from_bytes, policy
from io import StringIO

import pytest
from aiosmtpd.controller import Controller
from django.core.management import CommandError, call_command

from campaign.mail.inbound.door import receive
from campaign.mail.models import OutgoingMail
from campaign.mail.outbound import outbox
from campaign.roster.models import Address
from campaign.roster.services import add_address
from campaign.turns.selectors import current_opening
from tests.mail.post import BLUE, RED, REFEREE, STRANGER, answer, only, sheet, words, work
from tests.playing import resolve

SPARE = "spare@example.net"

DSN = """From: MAILER-DAEMON@mx.example.org (Mail Delivery System)
To: orders@vedette.example
Subject: Undelivered Mail Returned to Sender
Auto-Submitted: auto-replied
MIME-Version: 1.0
Content-Type: multipart/report; report-type=delivery-status; boundary="B"

--B
Content-Type: text/plain

This is the mail system at host mx.example.org.

--B
Content-Type: message/delivery-status

Reporting-MTA: dns; mx.example.org

Final-Recipient: rfc822; {to}
Action: {action}
Status: 5.1.1
Diagnostic-Code: smtp; {cause}

--B
{returned}
--B--
"""


def headers_of(mail):
    return mail.as_string().partition("\n\n")[0] + "\n"


def bounce(mail, action="failed", cause="550 5.1.1 User unknown", returned=None):
    returned = returned or f"Content-Type: message/rfc822\n\n{mail.as_string()}"
    receive(DSN.format(to=mail["To"], action=action, cause=cause, returned=returned).encode())
    return work()


def status(mail):
    return OutgoingMail.objects.get(message_id=mail["Message-ID"]).status


def marked():
    return list(Address.objects.exclude(bounced_at=None).values_list("key", flat=True))


def give_spare(email):
    add_address(Address.objects.get(key=email).person, SPARE)


def log(*arguments):
    call_command("mail", "log", *arguments, stdout=(out := StringIO()))
    return out.getvalue()


class Server:
    def __init__(self):
        with socket.socket() as free:
            free.bind(("127.0.0.1", 0))
            self.port = free.getsockname()[1]
        self.mails, self.refusals, self.running = [], {}, None

    def up(self):
        self.running = Controller(self, hostname="127.0.0.1", port=self.port)
        self.running.start()

    def down(self):
        self.running.stop()

    async def handle_RCPT(self, _server, _session, envelope, address, _options):
        envelope.rcpt_tos.append(address)
        return self.refusals.get(address, "250 OK")

    async def handle_DATA(self, _server, _session, envelope):
        self.mails.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@pytest.fixture
def server(settings):
    server = Server()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
    server.up()
    yield server
    server.down()


def test_mail_outlasts_a_server_that_goes_down_and_comes_back(campaign, clock, server):
    work()
    server.down()
    resolve(campaign, force=True)
    work()
    owed = json.loads(log("trial", "--status", "owed", "--json"))
    server.up()
    clock.run(outbox.FIRST_WAIT)
    work()

    assert "ConnectionRefusedError" in owed[0]["error"]
    assert [mail["X-Vedette-Turn"] for mail in server.mails if mail["To"] == RED] == ["1", "2"]
    assert [mail["Message-ID"] for mail in server.mails[3:]] == [mail["message_id"] for mail in owed]
    assert marked() == []


@pytest.mark.parametrize(
    ("refusal", "outcome"),
    [
        ("550 5.1.1 User unknown in relay recipient table", "bounced"),
        ("550 No such user here", "bounced"),
        ("552 5.2.2 Mailbox full", "bounced"),
        ("450 4.2.0 Greylisted", "owed"),
        ("554 5.7.1 Relay access denied", "owed"),
        ("550 relay not permitted", "owed"),
        ("550 5.1.8 Sender address rejected", "owed"),
    ],
)
def test_only_a_refusal_of_the_mailbox_itself_is_final(campaign, server, refusal, outcome):
    server.refusals[RED] = refusal
    work(), work()

    assert OutgoingMail.objects.get(to=RED).status == outcome
    assert marked() == [RED] * (outcome == "bounced")
    assert any(refusal in words(mail) for mail in server.mails if mail["To"] == REFEREE) == (outcome == "bounced")


def test_giving_up_marks_the_mail_and_tells_the_referee(campaign, clock, server):
    server.refusals[RED] = "450 4.2.0 Try later"
    work()
    OutgoingMail.objects.filter(to=RED).update(attempts=outbox.MOST_ATTEMPTS - 1)
    clock.run(outbox.FIRST_WAIT)
    work(), work()

    assert (OutgoingMail.objects.get(to=RED).status, marked()) == ("failed", [RED])
    assert server.mails[-1]["Subject"] == "[trial] Mail is not reaching Red"


def test_a_bounce_marks_mail_and_address_and_the_referee_is_told_once(campaign, report):
    [notice] = bounce(report)
    resolve(campaign, force=True)

    assert (status(report), marked(), notice["To"]) == ("bounced", [RED], REFEREE)
    assert "550 5.1.1 User unknown" in words(notice)
    assert bounce(only(work(), RED)) == []


def test_a_bounced_report_goes_to_the_next_good_address_and_so_does_later_mail(campaign, report):
    give_spare(RED)
    mails = bounce(report)
    again = only(mails, SPARE, "report")

    assert words(again) == words(report)
    assert SPARE in words(only(mails, REFEREE))
    assert only(answer(again, "BID 3"), SPARE, "receipt")
    assert (sheet(campaign), marked()) == (["BID 3"], [RED])


def test_a_question_follows_its_mail_to_the_next_address(campaign, report):
    give_spare(RED)
    [question] = answer(report, "BID 3", From=STRANGER)
    answer(only(bounce(question), SPARE), "CONFIRM")
    assert sheet(campaign) == ["BID 3"]


def test_what_came_back_is_sent_again_when_its_reader_writes(campaign, first_mails, report):
    bounce(only(answer(only(first_mails, BLUE), "SAY TO Red: the heron flies"), RED))

    assert "the heron flies" in words(only(answer(report, "STATUS"), RED, "message"))
    assert [mail["X-Vedette-Kind"] for mail in answer(report, "BID 1")] == ["receipt"]
    assert marked() == []


def test_a_report_that_goes_again_gives_the_deadline_as_it_now_stands(campaign, report):
    give_spare(RED)
    answer(report, "EXTEND 2d")
    day = f"{current_opening(campaign).deadline:%A}"

    assert f"due by {day}" not in words(report)
    assert f"due by {day}" in words(only(bounce(report), SPARE, "report"))


def test_a_referee_whose_own_addresses_bounce_starts_no_loop(first_mails):
    give_spare(REFEREE)
    mails = bounce(only(first_mails, REFEREE))

    assert [mail["To"] for mail in mails] == [SPARE, SPARE]
    assert [bounce(mail) for mail in mails] == [[], []]


def test_a_delay_warning_is_no_bounce(report):
    assert bounce(report, "delayed", "451 4.4.1 Timed out") == []
    assert (status(report), marked()) == ("sent", [])
    assert "Delayed. 451 4.4.1 Timed out" in log()


def test_the_message_id_that_a_forward_shows_cannot_forge_a_bounce(report):
    forged = f"Message-ID: {report['Message-ID']}\nTo: {RED}\nX-Vedette-Delivery: {'a' * 24}\n"
    assert bounce(report, returned=f"Content-Type: text/rfc822-headers\n\n{forged}") == []
    assert (status(report), marked()) == ("sent", [])


def test_returned_headers_may_be_encoded_and_bear_a_relays_own_message_id(report):
    headers = headers_of(report).replace(report["Message-ID"], "<1@relay.example>")
    encoded = base64.encodebytes(headers.encode()).decode()
    bounce(report, returned=f"Content-Type: text/rfc822-headers\nContent-Transfer-Encoding: base64\n\n{encoded}")
    assert status(report) == "bounced"


@pytest.mark.parametrize(
    ("subject", "text", "outcome"),
    [
        ("failure notice", "Remote host said: 550 no such user", "bounced"),
        ("Warning: message delayed 24 hours", "It has not yet been delivered.", "sent"),
    ],
)
def test_a_notice_in_plain_text_is_understood(report, subject, text, outcome):
    receive(f"From: MAILER-DAEMON@mx.example.org\nSubject: {subject}\n\n{text}\n\n{headers_of(report)}".encode())
    assert status(report) == outcome


def test_a_servers_words_stay_text_and_no_token_is_repeated(report):
    token = OutgoingMail.objects.get(to=RED).token
    [notice] = bounce(report, cause=f"550 <script>\x1b[2J</script> for {report['Reply-To']}")
    shown = log() + log("--json") + notice.get_body(["html"]).get_content()

    assert "&lt;script&gt;" in shown
    assert (token in shown, "\x1b" in shown) == (False, False)


def test_the_log_names_a_campaign_that_does_not_exist(campaign):
    with pytest.raises(CommandError, match="Did you mean trial"):
        log("trail")


def test_the_log_shows_the_latest_mail_and_says_how_much_there_is(first_mails):
    assert "the last 2 of 3" in log("--last", "2")
    assert [mail["status"] for mail in json.loads(log("--json"))] == ["sent"] * 3
