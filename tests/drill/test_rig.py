import json
import os
import signal
import smtplib
import subprocess
import sys
from email.message import EmailMessage
from pathlib import Path

import pytest

from campaign.management.drill.disk import LIMITED, Disk
from campaign.management.drill.doors import send_mail
from campaign.management.rig import Installation, Mood, Process, Redis, RigError, Sink, wait_until, workspace


def letter(to="ann@example.org"):
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = "bob@example.org", to, "Hello"
    return message


def test_a_missing_program_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(RigError, match=r"redis-server was not found\. Install Redis"), Redis(tmp_path):
        pass


def test_a_process_that_will_not_start_is_quoted(tmp_path):
    process = Process("moody", [sys.executable, "-Sc", "raise SystemExit('not today')"], tmp_path, is_ready=bool)
    with pytest.raises(RigError, match=r"moody has stopped\. It said:\nnot today"):
        process.start()


def test_none_of_the_hosts_settings_gets_through(tmp_path, monkeypatch):
    for key in "VEDETTE_HOME", "DATABASE_URL", "EMAIL_URL", "VEDETTE_IMAP_URL", "PGHOST", "HOME", "NEXT_YEARS_SETTING":
        monkeypatch.setenv(key, "the-hosts-own")
    with Installation(tmp_path) as vedette:
        variables = json.loads(vedette.python("-Sc", "import json, os; print(json.dumps(dict(os.environ)))"))
    assert [key for key, value in variables.items() if value == "the-hosts-own"] == []
    assert Path(variables["VEDETTE_HOME"]).is_relative_to(tmp_path)


@pytest.mark.parametrize(
    ("mood", "code", "kept"),
    [(Mood.WORKING, 250, 1), (Mood.AWAY, 0, 0), (Mood.BUSY, 451, 0), (Mood.DROPPING, 0, 1)],
)
def test_the_sink_misbehaves_as_asked_and_recovers(mood, code, kept):
    with Sink() as sink:
        sink.behave(mood)
        assert (send_mail(sink.port, letter()).code, len(sink.deliveries)) == (code, kept)
        sink.behave(Mood.WORKING)
        assert send_mail(sink.port, letter("cat@example.org")).code == 250
        assert (sink.deliveries[-1].recipients, sink.deliveries[-1].message["Subject"]) == (
            ("cat@example.org",),
            "Hello",
        )


def test_a_hanging_sink_neither_answers_nor_keeps():
    with Sink() as sink:
        sink.behave(Mood.HANGING)
        sender = smtplib.SMTP("127.0.0.1", sink.port, "example.org")
        sender.helo(), sender.mail("bob@example.org"), sender.rcpt("ann@example.org"), sender.docmd("DATA")
        sender.send("Hello\r\n.\r\n")
        sender.sock.settimeout(0.2)
        with pytest.raises(smtplib.SMTPServerDisconnected, match="timed out"):
            sender.getreply()
        wait_until(lambda: sink.mistreated, "the mail to be read")
        assert sink.deliveries == []


def test_the_sink_keeps_a_mail_byte_for_byte():
    raw = b"Subject: Dots\r\n\r\n.\r\n..two\r\nend.\r\n"
    with Sink() as sink, smtplib.SMTP("127.0.0.1", sink.port, "example.org") as sender:
        for _mail in range(2):
            sender.sendmail("bob@example.org", "ann@example.org", raw)
    assert [delivery.raw for delivery in sink.deliveries] == [raw, raw]


@pytest.mark.service
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_nothing_outlives_an_interruption(ending):
    script = """if True:
        import time
        from campaign.management.rig import Postgres, Redis, workspace
        with workspace() as folder, Postgres(folder) as database, Redis(folder) as broker:
            print(folder, database.process.pid, broker.process.pid, flush=True)
            time.sleep(600)
    """
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True) as running:
        folder, *servers = running.stdout.readline().split()
        running.send_signal(ending)
    assert len(servers) == 2
    assert not Path(folder).exists()
    for server in servers:
        with pytest.raises(ProcessLookupError):
            os.kill(int(server), 0)


@pytest.mark.service
@pytest.mark.parametrize("may_mount", [True, False])
def test_the_listener_defers_mail_while_the_disk_is_full(may_mount, monkeypatch):
    if not may_mount:
        monkeypatch.setattr(Disk, "_mount", lambda _disk: False)
    with workspace() as folder, Disk(folder, 20) as disk, Installation(folder, home=disk.home) as vedette:
        assert may_mount or disk.kind == LIMITED
        (serve := vedette.serve()).start()
        with disk.full(serve):
            assert send_mail(vedette.smtp_port, letter("orders@vedette.localhost")).code == 451
        assert send_mail(vedette.smtp_port, letter("orders@vedette.localhost")).code == 250
    assert not folder.exists()
