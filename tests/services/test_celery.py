import email
import email.policy
import secrets
import socket

import psycopg
import pytest
import redis
from aiosmtpd.controller import Controller

from tests.hosting import new_campaign, wait_for
from tests.settings import REDIS_URL

pytestmark = pytest.mark.service

DEADLINE_SOON = """
from datetime import timedelta
from django.utils import timezone
from campaign.roster.models import Campaign
from campaign.turns.deadlines import move_deadline
move_deadline(Campaign.objects.get().id, timezone.now() + timedelta(seconds=2))
"""
LISTENER_LONG_DOWN = """
from datetime import timedelta
from django.db.models import F
from campaign.turns.models import Opening, Uptime
ago = timedelta(minutes=5)
Uptime.objects.filter(part="listener").update(first_beat=F("first_beat") - ago, last_beat=F("last_beat") - ago)
Opening.objects.update(opened_at=F("opened_at") - ago)
"""


class Mailbox:
    def __init__(self):
        self.mails = []

    async def handle_DATA(self, _server, _session, envelope):
        self.mails.append((envelope.rcpt_tos, email.message_from_bytes(envelope.content, policy=email.policy.default)))
        return "250 OK"

    def find(self, address, kind, turn):
        wanted = [address], kind, str(turn)
        return [mail for to, mail in self.mails if (to, mail["X-Vedette-Kind"], mail["X-Vedette-Turn"]) == wanted]


@pytest.fixture
def smtp():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    server = Controller(Mailbox(), hostname="127.0.0.1", port=port)
    server.start()
    yield server
    server.stop()


@pytest.fixture
def broker_prefix():
    prefix = f"vedette-test-{secrets.token_hex(6)}:"
    yield prefix
    with redis.from_url(REDIS_URL) as broker:
        for key in broker.scan_iter(f"{prefix}*"):
            broker.delete(key)


@pytest.fixture
def host(broker_prefix, smtp, on_postgresql):
    on_postgresql.env |= {
        "CELERY_BROKER_URL": REDIS_URL,
        "VEDETTE_BROKER_PREFIX": broker_prefix,
        "EMAIL_URL": f"smtp://127.0.0.1:{smtp.port}",
    }
    return on_postgresql


def start_celery(host):
    for role in (["worker", "--concurrency", "2"], ["beat"], ["beat"]):  # two beats, as after a careless restart
        host.python("-m", "celery", "-A", "campaign", *role, stdout=None, stderr=None)


def test_a_real_worker_and_beat_take_orders_resolve_a_turn_and_mail_the_report(host, smtp):
    mailbox = smtp.handler
    start_celery(host)
    host.run(*new_campaign())
    [report] = wait_for(lambda: mailbox.find("red@example.org", "report", 1))

    reply = f"From: red@example.org\nTo: {report['Reply-To']}\nMessage-ID: <1@example.org>\n\nBID 3\n"
    host.run("mail", "receive", stdin=reply)
    wait_for(lambda: mailbox.find("red@example.org", "receipt", 1))
    host.run("shell", "--no-imports", "-c", DEADLINE_SOON)

    [report] = wait_for(lambda: mailbox.find("red@example.org", "report", 2))
    wait_for(lambda: mailbox.find("blue@example.org", "report", 2))
    assert "You have 17 coins." in report.get_body(("plain",)).get_content()
    assert host.json("campaign", "verify", "trial")["turns"] == 2
    assert len({mail["Message-ID"] for _to, mail in mailbox.mails}) == len(mailbox.mails)


def test_a_serve_that_is_down_over_the_deadline_holds_the_turn(host):
    host.run(*new_campaign(), "--every", "1d")
    serve = host.start("serve", "--port", "0", "--smtp-port", "0")
    assert "running" in serve.stdout.readline()
    serve.terminate()
    serve.wait(60)
    start_celery(host)
    wait_for(lambda: host.json("campaign", "status", "trial")["heartbeat"])

    host.run("shell", "--no-imports", "-c", LISTENER_LONG_DOWN + DEADLINE_SOON)

    assert wait_for(lambda: host.json("campaign", "status", "trial")["held_for"]) == "outage"


def test_a_stuck_campaign_does_not_take_every_worker(host, smtp):
    host.run(*new_campaign(), "--name", "stuck", "--every", "1s")
    with psycopg.connect(host.env["DATABASE_URL"]) as sticking:
        sticking.execute("SELECT * FROM roster_campaign FOR NO KEY UPDATE")
        start_celery(host)
        wait_for(lambda: smtp.handler.find("red@example.org", "report", 1))

        people = ["--referee", "referee@example.org", "--player", "Ann=ann@example.org", "--bots", "1"]
        host.run("campaign", "new", "toy.toml", "--name", "sound", *people, "--every", "2s")

        wait_for(lambda: smtp.handler.find("ann@example.org", "report", 3))
        assert host.json("campaign", "status", "stuck")["turn"] == 1
