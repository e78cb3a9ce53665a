"""The archive in the referee's console."""

import base64
import random
from datetime import timedelta
from email import message_from_bytes, policy
from email.message import EmailMessage

import pytest

from campaign.archive import download
from campaign.archive.tokens import without_any_token
from campaign.archive.verify import verify_campaign
from campaign.mail.models import OutgoingMail
from campaign.referee import looks, undoing
from campaign.turns.referee_events.looking import ArchiveTaken
from campaign.turns.selectors import current_opening
from tests.archive.moving import contents, elsewhere, imported, records_in
from tests.mail.post import BLUE, RED, answer, only, sheet, words, work
from tests.playing import Clock, journalled, resolve, send, start
from tests.refereeing import warrant
from tests.visiting import client_of, person

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("toy")]
PAGE = "/c/trial/referee/archive/"
TOKEN = "abcdefghijklmnopqrstuv27"


def ask(campaign, reason="We are moving.", by="referee"):
    return client_of(by).post(PAGE, {"opening": current_opening(campaign).id, "key": "k", "reason": reason})


def is_file(response):
    if response.streaming:
        assert b"".join(response.streaming_content).startswith(b"PK")
    return response.streaming


def test_the_players_are_told_and_the_file_imports_without_their_tokens(tmp_path):
    with elsewhere():
        campaign = start()
        report = only(work(), RED)
        answer(report, "BID 2")
        response = ask(campaign)
        (path := tmp_path / "taken.zip").write_bytes(b"".join(response.streaming_content))
        tokens, mails = list(OutgoingMail.objects.values_list("token", flat=True)), work()
    assert response["Content-Disposition"] == 'attachment; filename="trial-turn-1.zip"'
    for player in RED, BLUE:
        assert all(said in words(only(mails, player)) for said in ("dice secret", "We are moving."))
    [mail] = records_in(path, "campaigns/1/mail-in.jsonl")
    everything = b"".join([*contents(path).values(), base64.b64decode(mail["raw"])]).decode()
    assert "BID 2" in everything
    assert [token for token in tokens if token in everything] == []

    campaign = imported(path)
    assert (len(journalled(campaign, ArchiveTaken)), work()) == (1, [])
    answer(only(answer(report, "BID 3"), RED, "notice"), "CONFIRM")
    assert sheet(campaign) == ["BID 3"]


def test_each_new_state_is_told_even_for_the_same_request():
    campaign = start()
    assert is_file(ask(campaign))
    assert is_file(ask(campaign))
    assert len(journalled(campaign, ArchiveTaken)) == 1
    send(campaign, "Red", "BID 2")
    assert is_file(ask(campaign))
    assert len(journalled(campaign, ArchiveTaken)) == 2


def test_a_later_download_is_told_though_nothing_has_happened(monkeypatch):
    clock = Clock(monkeypatch)
    resolve(campaign := start(rounds=1), force=True)
    assert is_file(ask(campaign))
    clock.run(timedelta(hours=1))
    assert is_file(ask(campaign))
    assert len(journalled(campaign, ArchiveTaken)) == 2


def test_it_takes_a_reason_and_a_blind_referee_must_look():
    campaign = start()
    campaign.co_referees.add(person("Red"))
    assert [ask(campaign, "").status_code, ask(campaign, "\x07").status_code] == [400, 400]
    assert ask(campaign, by="Red").status_code == 409
    assert "must take a look first" in client_of("Red").get(PAGE).text
    assert journalled(campaign, ArchiveTaken) == []
    looks.look(warrant(campaign, by="Red"))
    assert is_file(ask(campaign, by="Red"))


def test_after_the_end_the_players_are_still_told_that_their_messages_can_be_read(tmp_path):
    with elsewhere():
        resolve(campaign := start(rounds=1), force=True)
        work()
        assert ask(campaign, "").status_code == 400
        (path := tmp_path / "taken.zip").write_bytes(b"".join(ask(campaign, "For the club.").streaming_content))
        mails = work()
    for player in RED, BLUE:
        told = words(only(mails, player))
        assert all(said in told for said in ("private messages between players", "For the club."))
    campaign = imported(path)
    assert (campaign.state, len(journalled(campaign, ArchiveTaken))) == ("finished", 1)


def test_an_end_can_be_annulled_after_an_archive_was_taken():
    resolve(campaign := start(rounds=1), force=True)
    assert is_file(ask(campaign))
    undoing.annul(warrant(campaign))
    assert current_opening(campaign).is_open
    assert verify_campaign(campaign.id).faults == []


def test_a_referee_can_take_only_so_many_an_hour(monkeypatch):
    monkeypatch.setattr(download, "MOST_AN_HOUR", 2)
    campaign = start()
    assert [is_file(ask(campaign)) for _try in range(3)] == [True, True, False]


def test_an_end_annulled_meanwhile_does_not_give_the_new_secret_away(monkeypatch):
    resolve(campaign := start(rounds=1), force=True)
    write = download.write_archive

    def overtaken(*arguments, **options):
        undoing.annul(warrant(campaign))
        write(*arguments, **options)

    monkeypatch.setattr(download, "write_archive", overtaken)
    assert ask(campaign).status_code == 409


@pytest.mark.parametrize("encoding", ["8bit", "quoted-printable", "base64"])
def test_a_token_is_taken_out_of_any_encoding_and_an_attachment_is_unharmed(encoding):
    mail, picture = EmailMessage(), random.Random(1).randbytes(100_000)
    mail["To"] = f"orders+{TOKEN.upper()}@vedette.example"
    hidden = b"Cc: =?utf-8?b?%s?= <a@example.org>\n" % base64.b64encode(f"orders+{TOKEN}@vedette.example".encode())
    quote = f"{'é' * 20} orders+{TOKEN}@vedette.example wrote: /unsubscribe/reminders.{TOKEN}"
    mail.set_content(f"BID 2\n{quote}", cte=encoding)
    mail.add_attachment(picture, "image", "png")
    cleaned = message_from_bytes(without_any_token(hidden + mail.as_bytes()), policy=policy.default)
    text = cleaned.get_body().get_content()
    assert text.startswith(f"BID 2\n{'é' * 20} orders@vedette.example wrote")
    assert TOKEN not in f"{text} {cleaned.items()}".lower()
    assert next(cleaned.iter_attachments()).get_content() == picture
