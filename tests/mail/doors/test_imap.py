import shlex
from datetime import timedelta

import pytest

from campaign import tasks
from campaign.mail import forcing
from campaign.mail.imap import polling
from campaign.mail.imap.folder import Unreachable
from campaign.mail.imap.models import Mailbox
from campaign.mail.inbound.door import MAX_BYTES, receive
from campaign.mail.models import IncomingMail
from campaign.mail_environment import read_imap
from campaign.turns.deadlines import move_deadline
from campaign.turns.selectors import current_opening
from campaign.variables import Variables
from tests.mail.doors.dovecot import PASSWORD, TOKEN, USER, make_certificate
from tests.mail.post import BLUE, RED, REFEREE, answer, only, reply, sheet, words, work
from tests.playing import TURN

pytestmark = pytest.mark.service

SECOND = timedelta(seconds=1)


def by_hand(campaign):
    return forcing.force(current_opening(campaign), forcing.read_waiting_mail(campaign.id))


@pytest.fixture
def configure(dovecot, settings):
    def configure(**changes):
        changed = {f"VEDETTE_IMAP_{key}": str(value) for key, value in changes.items()}
        settings.VEDETTE_IMAP = read_imap(Variables(dovecot.variables | changed))

    configure()
    return configure


@pytest.fixture
def deliver(dovecot, configure, clock):
    return lambda mail, at=None: dovecot.deliver(mail if isinstance(mail, bytes) else mail.as_bytes(), at or clock.now)


@pytest.fixture
def later(clock):
    def later():
        clock.run(30 * SECOND)
        return work()

    return later


def bounce_of(message_id):
    return f"From: MAILER-DAEMON@example.org\nTo: {USER}\n\nNot delivered:\n\nMessage-ID: {message_id}\n".encode()


def test_orders_are_taken_and_the_owners_mail_is_not_stored_answered_or_marked(
    campaign, report, deliver, later, dovecot
):
    deliver(reply(report, "Dinner on Friday?", To=USER, In_Reply_To=""))
    deliver(reply(report, "Is my report right?", To=USER, Subject="Fwd: Turn 1"))
    deliver(reply(report, "Est-ce juste ?", To=USER, Subject="TR\u00a0: Tour 1"))
    deliver(reply(report, "Your parcel", To=USER.replace("@", "+shop@"), In_Reply_To=""))
    deliver(bounce_of("<private@vedette.example>"))
    deliver(reply(report, "BID 5"))

    assert [mail["X-Vedette-Kind"] for mail in later()] == ["receipt"]
    assert (sheet(campaign), IncomingMail.objects.count(), dovecot.unseen()) == (["BID 5"], 1, 6)


def test_a_bounce_of_ours_and_a_reply_that_ignored_reply_to_are_taken(report, deliver, later):
    deliver(bounce_of(report["Message-ID"]))
    deliver(reply(report, "BID 5", To=USER))
    later()
    assert [mail.status for mail in IncomingMail.objects.order_by("id")] == ["bounce", "held"]


def test_a_dedicated_mailbox_gives_all_its_new_mail_and_none_of_its_old(report, deliver, configure, later, clock):
    configure(DEDICATED="yes")
    deliver(reply(report, "BID 1"), at=clock.now - timedelta(hours=1))
    deliver(reply(report, "BID 2", To=USER, In_Reply_To=""))

    assert "BID 2" in words(only(later(), RED, "notice"))
    assert IncomingMail.objects.count() == 1


def test_oversized_and_malformed_mail_blocks_nothing(campaign, report, deliver, configure, later):
    configure(DEDICATED="yes")
    deliver(reply(report, "BID 1\n" + ("x" * 70 + "\n") * (MAX_BYTES // 70)))
    deliver(b"\xff\xfe no header at all")
    deliver(reply(report, "SPY Blue"))

    assert "10 MB" in words(only(later(), RED, "notice"))
    assert sheet(campaign) == ["SPY S2"]


def test_a_mail_that_cannot_be_stored_is_passed_over_and_tried_again(campaign, report, deliver, later, monkeypatch):
    deliver(reply(report, "BID 1"))
    deliver(reply(report, "SPY Blue"))
    with monkeypatch.context() as patch:
        patch.setattr(polling, "store", lambda raw, at, real=polling.store: 1 / 0 if b"BID" in raw else real(raw, at))
        later()
    assert (sheet(campaign), Mailbox.objects.get().read_at) == (["SPY S2"], None)

    later()
    assert sheet(campaign) == ["SPY S2", "BID 1"]


def test_a_mail_is_taken_once_even_with_nothing_to_know_it_by(report, deliver, later):
    deliver(reply(report, "BID 5", Message_ID="", Date=""))
    assert (len(later()), len(later())) == (1, 0)


def test_renumbering_loses_nothing_and_repeats_nothing(campaign, report, deliver, later, dovecot):
    first = reply(report, "BID 5")
    deliver(reply(report, "Hello", To=USER, In_Reply_To=""))
    deliver(first)
    later()
    before = Mailbox.objects.get().uid_validity
    dovecot.stop()
    for file in [
        *(dovecot.folder / "mail").glob("dovecot[.-][iul][ni][ds][elt]*"),
        *dovecot.folder.glob("mail/*/*,S=*"),
    ]:
        file.unlink()
    dovecot.start()
    deliver(reply(report, "SPY Blue"))
    deliver(first)

    assert len(later()) == 1
    assert Mailbox.objects.get().uid_validity != before
    assert sheet(campaign) == ["BID 5", "SPY S2"]


def test_the_same_mail_by_smtp_and_by_imap_counts_once(report, deliver, later):
    raw = reply(report, "BID 5").as_bytes()
    receive(raw)
    deliver(b"Received: by mailbox.example\n" + raw)
    assert len(later()) == 1


def test_the_mailbox_is_read_again_before_the_turn_and_its_own_stamps_count(campaign, first_mails, deliver, clock):
    move_deadline(campaign.id, clock.now + 2 * SECOND)  # Dovecot takes no date that is days ahead
    work()
    deliver(reply(only(first_mails, RED), "BID 5"), at=clock.now + SECOND)
    deliver(reply(only(first_mails, BLUE), "BID 7"), at=clock.now + 3 * SECOND)
    clock.run(5 * SECOND)

    assert tasks.advance(campaign.id) == "mail waiting"
    mails = work()

    assert "You have 15 coins." in words(only(mails, RED, "report"))
    assert "You have 20 coins." in words(only(mails, BLUE, "report"))


def test_a_turn_waits_for_a_mailbox_that_comes_back(campaign, report, deliver, later, clock, dovecot):
    later()
    deliver(reply(report, "BID 5"))
    dovecot.stop()
    clock.run(TURN)
    later()
    assert current_opening(campaign).turn == 1

    dovecot.start()
    assert "You have 15 coins." in words(only(later(), RED, "report"))


def test_a_turn_is_held_when_the_mailbox_stays_shut_and_the_referee_may_go_on(campaign, report, configure, clock):
    answer(report, "BID 5")
    configure(PASSWORD="no longer good")
    clock.run(TURN + polling.PATIENCE)

    assert "mailbox could not be read" in words(only(work(), REFEREE))
    assert by_hand(campaign) == "resolved"


def test_resolving_by_hand_reads_the_mailbox_first_or_warns_once(campaign, report, deliver, configure):
    deliver(reply(report, "BID 5"))
    by_hand(campaign)
    assert "You have 15 coins." in words(only(work(), RED, "report"))

    configure(PASSWORD="no longer good")
    assert [by_hand(campaign) for _try in range(2)] == ["held", "resolved"]


@pytest.mark.parametrize("source", ["FILE", "COMMAND"])
def test_a_token_is_read_anew_for_each_poll(db, configure, tmp_path, source, caplog):
    file = tmp_path / "token"
    configure(PASSWORD="", **{f"TOKEN_{source}": file if source == "FILE" else f"cat {shlex.quote(str(file))}"})
    file.write_text(PASSWORD)  # good, but not as a token
    assert not polling.poll()
    assert f"Check VEDETTE_IMAP_TOKEN_{source}" in caplog.text
    assert "horse" not in caplog.text

    file.write_text(TOKEN + "\n")
    assert polling.poll()


@pytest.mark.parametrize("scheme", ["imap+ssl", "imap+tls"])
def test_a_certificate_must_be_trusted_and_name_the_server(db, configure, dovecot, tmp_path, scheme):
    url = f"{scheme}://{USER}@127.0.0.1:{dovecot.port if scheme == 'imap+ssl' else dovecot.clear_port}"
    for fault in (
        {"CA_FILE": ""},
        {"CA_FILE": make_certificate(tmp_path, "other")},
        {"URL": url.replace("127.0.0.1", "localhost")},
    ):
        configure(**{"URL": url} | fault)
        with pytest.raises(Unreachable, match=r"certificate .* is not trusted"):
            polling.fetch_new_mail()
    configure(URL=url)
    assert polling.poll()
