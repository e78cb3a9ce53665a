import email
import email.policy
import secrets
import socket

import psycopg
import pytest
import redis
from aiosmtpd.controller import Controller
from kombu import Connection, Queue

from campaign.management import rig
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


def ask(host, query):
    with psycopg.connect(host.env["DATABASE_URL"]) as database:
        return database.execute(query).fetchone()[0]


def start_celery(host):
    for role in (["worker", "--concurrency", "2"], ["beat"], ["beat"]):  # two beats, as after a careless restart
        host.python("-m", "celery", "-A", "campaign", *role, stdout=None, stderr=None)


def test_a_real_worker_and_beat_take_orders_resolve_a_turn_and_mail_the_report(host, smtp):
    mailbox = smtp.handler
    start_celery(host)
    wait_for(lambda: ask(host, "SELECT count(*) FROM turns_uptime"))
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


def test_a_serve_that_is_down_over_the_deadline_puts_the_turn_off(host):
    host.run(*new_campaign(), "--every", "1d")
    serve = host.start("serve", "--port", "0", "--smtp-port", "0")
    assert "running" in serve.stdout.readline()
    serve.terminate()
    serve.wait(60)
    start_celery(host)
    wait_for(lambda: ask(host, "SELECT count(*) FROM turns_uptime WHERE part = 'heartbeat'"))

    host.run("shell", "--no-imports", "-c", LISTENER_LONG_DOWN + DEADLINE_SOON)

    wait_for(lambda: ask(host, "SELECT deadline > now() + interval '1 minute' FROM turns_opening"))
    status = host.json("campaign", "status", "trial")
    assert (status["turn"], status["state"]) == (1, "open")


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


@pytest.fixture(params=[rig.Redis, rig.RabbitMQ])
def own_broker(request, host):
    with rig.workspace() as folder, request.param(folder) as broker:
        host.env |= {"CELERY_BROKER_URL": broker.url, "VEDETTE_BROKER_PREFIX": ""}
        yield broker
        host.__exit__()  # before its broker goes


def test_the_broker_holds_a_shift_for_each_thing_that_waits_and_emptying_it_loses_nothing(host, smtp, own_broker):
    def queued():
        with Connection(own_broker.url) as connection:
            queues = {name: Queue(name, channel=connection.default_channel) for name in ("turns", "reports", "mail")}
            return {name: queue.queue_declare().message_count for name, queue in queues.items()}

    for name in "first", "second":
        host.run(*new_campaign(), "--name", name)

    host.python("-c", "from campaign.celery import Beat, app\nfor _ in range(20): Beat(app).tick()").wait(120)
    assert queued() == {"turns": 1, "reports": 2, "mail": 0}

    host.python("-m", "celery", "-A", "campaign", "beat", stdout=None, stderr=None)
    for _time in range(2):
        own_broker.empty(["turns", "reports"])
        wait_for(lambda: queued()["reports"] == 2)
    host.python("-m", "celery", "-A", "campaign", "worker", "--concurrency", "1", stdout=None, stderr=None)
    wait_for(lambda: len(smtp.handler.find("red@example.org", "report", 1)) == 2)


def test_a_mail_server_that_hangs_delays_no_turn_and_a_killed_sender_loses_no_mail(host):
    def celery(*role):
        return host.python("-m", "celery", "-A", "campaign", *role, stdout=None, stderr=None)

    with rig.Sink() as sink:
        sink.behave(rig.Mood.HANGING)
        host.env["EMAIL_URL"] = sink.url
        celery("beat")
        celery("worker", "--exclude-queues", "mail,links", "--concurrency", "1")
        sender = celery("worker", "--queues", "mail,links", "--pool", "solo")
        host.run(*new_campaign(), "--every", "1d", "--early-close")
        wait_for(lambda: ask(host, "SELECT count(*) FROM mail_outgoingmail WHERE attempts > 0"))

        host.run("campaign", "orders", "trial", "--seat", "Red", "-", stdin="BID 1\nREADY")
        host.run("campaign", "orders", "trial", "--seat", "Blue", "-", stdin="BID 2\nREADY")
        wait_for(lambda: ask(host, "SELECT max(turn) FROM turns_opening") == 2)
        assert not sink.deliveries

        sender.kill()
        sink.behave(rig.Mood.WORKING)
        celery("worker", "--queues", "mail,links", "--concurrency", "1")
        wait_for(lambda: sum(each.message["X-Vedette-Kind"] == "report" for each in sink.deliveries) == 4)
        wait_for(lambda: not ask(host, "SELECT count(*) FROM mail_outgoingmail WHERE status <> 'sent'"))
        assert len(sink.deliveries) == ask(host, "SELECT count(*) FROM mail_outgoingmail")
