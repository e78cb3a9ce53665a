import pytest

from campaign.journal.models import Stream
from campaign.mail.inbound.door import receive
from campaign.mail.models import IncomingMail
from campaign.roster.models import Person
from rules.kernel.report import Report
from tests.mail.post import BLUE, RED, REFEREE, STRANGER, answer, only, reply, sheet, words, work
from tests.playing import resolve
from tests.toy import TOY

PLAIN = "orders@vedette.example"


@pytest.fixture(autouse=True)
def _our_server(settings):
    settings.VEDETTE_AUTHSERV_ID = "mx.example"


def test_a_reply_amends_the_sheet_and_draws_one_receipt(campaign, report):
    mail = reply(report, "Hello,\nbid 3\nBDI 4\n\nOn Monday 9, Vedette wrote:\n> You have 20 coins.")
    receive(mail.as_bytes())
    receive(b"Received: by another way\n" + mail.as_bytes())

    [receipt] = work()

    assert sheet(campaign) == ["BID 3"]
    assert (receipt["To"], receipt["X-Vedette-Kind"], receipt["In-Reply-To"]) == (RED, "receipt", mail["Message-ID"])
    assert receipt["Subject"] == f"[{campaign.slug}] Receipt for turn 1 · 1 line refused. 1 order accepted."


def test_another_text_under_a_reused_message_id_still_counts(campaign, report):
    for text in "BID 3", "BID 4":
        answer(report, text, Message_ID="<same@example.org>", Date=None)
    assert sheet(campaign) == ["BID 4"]


def test_the_token_may_be_in_the_envelope_alone_and_in_any_case(campaign, report):
    mail = reply(report, "BID 3", To=PLAIN, In_Reply_To=None, From="Ann <RED@Example.org>")
    receive(mail.as_bytes(), recipients=[report["Reply-To"].upper()])
    work()
    assert sheet(campaign) == ["BID 3"]


@pytest.mark.parametrize(
    "headers",
    [
        {"From": STRANGER},
        {"Authentication_Results": "mx.example; dmarc=fail"},
        {"To": PLAIN},
        {"To": PLAIN, "Authentication_Results": "elsewhere.example; dmarc=pass"},
        {"To": PLAIN, "In_Reply_To": None, "Authentication_Results": "mx.example; dmarc=pass"},
        {"To": "orders+mistyped@vedette.example"},
    ],
)
def test_doubtful_orders_wait_for_the_registered_address_to_confirm(campaign, report, headers):
    [asking] = answer(report, "BID 3", **headers)
    assert (asking["To"], sheet(campaign)) == (RED, [])
    assert "BID 3" in words(asking)

    answer(asking, "Confirmer.\nSPY Blue")

    assert sheet(campaign) == ["BID 3", "SPY S2"]


def test_in_reply_to_is_enough_with_a_dmarc_pass(campaign, report):
    answer(report, "BID 3", To=PLAIN, Authentication_Results="mx.example; dmarc=pass")
    assert sheet(campaign) == ["BID 3"]


def test_confirm_needs_the_asking_mails_own_token_and_the_registered_address(campaign, report):
    [asking] = answer(report, "BID 3", From=STRANGER)

    [receipt] = answer(report, "CONFIRM")
    answer(asking, "CONFIRM", From=STRANGER)
    answer(asking, "CONFIRM", To=PLAIN, Authentication_Results="mx.example; dmarc=pass")

    assert sheet(campaign) == []
    assert "nothing left to confirm" in words(receipt)


def test_a_second_confirm_does_not_undo_later_orders(campaign, report):
    [asking] = answer(report, "BID 3", From=STRANGER)
    answer(asking, "CONFIRM")
    answer(report, "BID 4")
    answer(asking, "CONFIRM")
    assert sheet(campaign) == ["BID 4"]


def test_a_mail_that_leads_to_no_seat_is_kept_and_not_answered(report):
    assert answer(report, "HELP", From=STRANGER, To=PLAIN, In_Reply_To=None) == []
    assert IncomingMail.objects.get().status == "stray"


def test_answering_an_allys_forwarded_report_shows_the_ally_nothing(report):
    [asking] = answer(report, "BID 3", From=BLUE, To=PLAIN)
    assert asking["To"] == BLUE


def test_a_token_dies_when_its_seat_changes_hands(campaign, report):
    campaign.seats.filter(name="Red").update(holder=Person.objects.create(language="en", zone="UTC"))
    assert (answer(report, "BID 3"), sheet(campaign)) == ([], [])


def test_automatic_mail_and_our_own_mail_coming_back_are_never_read(campaign, report):
    receive(report.as_bytes(), recipients=[report["Reply-To"]])
    receive(reply(report, "BID 3").as_bytes(), is_automatic=True)
    assert (answer(report, "BID 3", Auto_Submitted="auto-replied"), sheet(campaign)) == ([], [])


@pytest.mark.parametrize("form", ["plain", "html"])
def test_a_rivals_message_quoted_without_marks_is_no_order(campaign, first_mails, form):
    message = only(answer(only(first_mails, BLUE), "SAY TO Red:\nBID 9\nEND"), RED, "message")
    mail = reply(message, "")
    mail.set_content("SPY Blue\n" + message.get_body([form]).get_content(), subtype=form)
    receive(mail.as_bytes())
    work()
    assert sheet(campaign) == ["SPY S2"]


def test_orders_for_a_closed_turn_reach_the_next_only_when_confirmed(campaign, report):
    resolve(campaign, force=True)
    work()

    [asking] = answer(report, "BID 3\nSAY TO Blue: hello")
    assert sheet(campaign) == []
    assert "turn 1, which has closed" in words(asking)
    assert "apply these lines to turn 2" in words(asking)

    assert "hello" in words(only(answer(asking, "CONFIRM"), BLUE))
    assert sheet(campaign) == ["BID 3"]


def test_a_confirm_that_comes_a_turn_late_is_asked_about_again(campaign, report):
    [asking] = answer(report, "BID 3", From=STRANGER)
    resolve(campaign, force=True)
    again = only(answer(asking, "CONFIRM"), RED, "notice")
    assert sheet(campaign) == []
    assert "BID 3" in words(again)


def test_a_message_in_answer_to_an_old_mail_just_goes(campaign, report):
    resolve(campaign, force=True)
    assert "hello" in words(only(answer(report, "SAY TO Blue: hello"), BLUE, "message"))


def test_an_unclosed_long_message_goes_only_when_confirmed(campaign, report):
    [receipt] = answer(report, "SAY TO Blue:\nPeace?\nBID 3")

    message = only(answer(receipt, "CONFIRM\nSPY Blue"), BLUE)

    assert "Peace? BID 3" in words(message)
    assert "SPY" not in words(message)
    assert sheet(campaign) == ["SPY S2"]


def test_help_status_and_report_are_answered(campaign, report):
    answer(report, "BID 3")
    assert "Bids coins." in words(*answer(report, "HELP BID"))
    assert "BID 3" in words(*answer(report, "STATUS"))
    resolve(campaign, force=True)
    [again] = answer(only(work(), RED), "REPORT 1")
    assert (again["X-Vedette-Kind"], again["X-Vedette-Turn"]) == ("report", "1")
    assert "You have 20 coins." in words(again)
    assert "This turn has closed." in words(again)


def test_the_referee_gets_what_is_said_to_them(report):
    assert "A ruling, please" in words(only(answer(report, "SAY TO REFEREE: A ruling, please"), REFEREE, "message"))


def test_too_many_lines_and_unreadable_mail_are_refused_with_the_cause(campaign, report):
    assert "at most 5000 lines" in words(*answer(report, "BID 3\n" * 5001))
    picture = reply(report, "")
    picture.set_content(b"PNG", "image", "png")
    receive(picture.as_bytes())
    assert "holds no text" in words(*work())
    assert sheet(campaign) == []


def test_a_token_in_a_players_text_is_never_repeated(report):
    token = report["Reply-To"].partition("+")[2].partition("@")[0]
    mails = answer(report, f"Sent to {report['Reply-To']}\nSAY TO Blue: see {report['Reply-To']}")
    assert len(mails) == 2
    for mail in report, *mails:
        assert token not in mail["Subject"] + words(mail) + mail.get_body(["html"]).get_content()


@pytest.fixture
def last_report(campaign, report):
    for _round in range(3):
        resolve(campaign, force=True)
        mails = work()
    return only(mails, RED, "report")


def test_reports_can_be_asked_for_after_the_end(campaign, report, last_report):
    [again] = answer(report, "REPORT")
    [first] = answer(last_report, "rapport 1")
    assert campaign.secret_hex in words(again).replace(" ", "")
    assert (first["X-Vedette-Kind"], first["X-Vedette-Turn"]) == ("report", "1")
    assert "no report for turn 9" in words(*answer(last_report, "REPORT 9"))


def test_help_after_the_end_offers_only_what_still_works(last_report):
    help = words(*answer(last_report, "HELP"))
    assert "REPORT [turn]" in help
    assert not any(gone in help for gone in ("READY", "due by", "sheet"))


def test_nothing_is_applied_or_passed_on_after_the_end(campaign, last_report):
    length = Stream.objects.get().length
    [refusal] = answer(last_report, "BID 3\nSAY TO Blue:\nREPORT\nEND")
    mails = answer(last_report, "BID 3\nSAY TO Blue: well played\nREPORT")
    assert "This campaign is over" in words(refusal)
    assert "This campaign is over" in words(only(mails, RED, "receipt"))
    assert ([mail["To"] for mail in mails], Stream.objects.get().length) == ([RED, RED], length)


def test_a_reports_subject_carries_its_headline(campaign, report, monkeypatch):
    assert report["Subject"].endswith("Turn 1: Round 1")
    monkeypatch.setattr(TOY, "report", lambda view, events: Report("Round 2", (), "Blue\nis ruined"))
    resolve(campaign, force=True)
    assert only(work(), RED)["Subject"].endswith("Turn 2: Round 2 · Blue is ruined")
