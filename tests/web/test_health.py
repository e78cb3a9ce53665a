import re
from datetime import timedelta
from smtplib import SMTPRecipientsRefused
from threading import Thread
from types import SimpleNamespace

import pytest
from django.core.mail.backends import locmem
from django.db import OperationalError, connection
from django.test import Client
from prometheus_client.parser import text_string_to_metric_families

from campaign.archive import nightly
from campaign.mail.imap.models import Mailbox
from campaign.mail.inbound import inbox
from campaign.mail.inbound.door import receive
from campaign.mail.models import OutgoingMail
from campaign.mail.outbound import outbox, plain
from campaign.roster.models import Person
from campaign.web.monitoring.vitals import read_vitals
from rules.kernel.report import Report
from tests.mail.post import RED, only, reply, work
from tests.playing import TURN, Clock, start
from tests.visiting import client_of, person

TOKEN = "a-token-of-twenty-letters"
AS_HOST = {"Authorization": f"Bearer {TOKEN}"}
closed_pages = pytest.mark.parametrize("page", ["/metrics", "/health"])


@pytest.fixture(autouse=True)
def clock(db, toy, monkeypatch, settings):
    settings.VEDETTE_METRICS_TOKEN = TOKEN
    clock = Clock(monkeypatch)
    clock.run(timedelta(seconds=1))
    return clock


def scrape():
    response = Client().get("/metrics", headers=AS_HOST)
    assert response.status_code == 200
    samples = [sample for family in text_string_to_metric_families(response.text) for sample in family.samples]
    return {" ".join([each.name.removeprefix("vedette_"), *each.labels.values()]): each.value for each in samples}


def failing(**meta):
    response = Client().get("/health", headers=AS_HOST, **meta)
    names = response.json()["failing"]
    assert (response.status_code, response.json()["status"]) == ((503, "failing") if names else (200, "ok"))
    return names


@closed_pages
@pytest.mark.parametrize("given", ["", "Bearer ", f"Bearer {TOKEN[:-1]}", f"Bearer {TOKEN}é", f"Basic {TOKEN}", TOKEN])
def test_the_public_finds_nothing_even_from_loopback(client, page, given):
    response = client.get(page, {"token": TOKEN}, headers={"Authorization": given}, REMOTE_ADDR="127.0.0.1")

    assert response.status_code == 404


@closed_pages
def test_with_no_token_set_only_an_operator_gets_in(client, settings, page):
    settings.VEDETTE_METRICS_TOKEN = ""
    start()
    Person.objects.filter(id=person("Ann").id).update(is_operator=True)

    assert client.get(page, headers={"Authorization": "Bearer "}).status_code == 404
    assert [client_of(name).get(page).status_code for name in ("Red", "referee", "Ann")] == [404, 404, 200]


def test_the_public_learns_only_whether_the_process_is_up(client):
    stopped = {"vedette.threads": [Thread(name="smtp")]}

    up, down = client.get("/healthz"), client.get("/healthz", **stopped)

    assert (up.status_code, up.json()) == (200, {"status": "up"})
    assert (down.status_code, down.json()) == (503, {"status": "down"})
    assert failing(**stopped) == ["smtp"]


def test_without_its_database_the_site_says_so(client):
    def refuse(*_query):
        raise OperationalError("the database has gone")

    with connection.execute_wrapper(refuse):
        assert client.get("/healthz").status_code == 503
        assert failing() == ["database"]
        assert scrape() == {"database_up": 0}


def test_a_stopped_heartbeat_shows_in_every_age_until_the_work_is_done(clock):
    start()
    report = only(work(), RED, "report")
    clock.run(TURN - timedelta(seconds=100))
    receive(reply(report, "READY").as_bytes())
    late = start(slug="late")
    clock.now += timedelta(seconds=50)
    outbox.follow_journal(late.id)
    start(slug="later")
    clock.now += timedelta(seconds=2000)

    ages = {name: value for name, value in scrape().items() if name.endswith("_seconds")}

    assert ages == {
        "heartbeat_age_seconds": 2050,
        "deadline_lag_seconds": 1950,
        "inbox_age_seconds": 2050,
        "report_lag_seconds": 2000,
        "outbox_age_seconds": 2000,
    }
    assert [scrape()[f"waiting {queue}"] for queue in ("turns", "inbox", "reports")] == [1, 1, 1]
    assert failing() == ["heartbeat_age", "deadline_lag", "inbox_age", "report_lag", "outbox_age"]
    clock.run(timedelta(seconds=1))
    work()
    assert {scrape()[name] for name in ages} == {0}
    assert failing() == []


def test_a_held_turn_is_counted_by_its_cause_and_is_no_lag(clock):
    start()
    clock.run(TURN + timedelta(hours=1))
    start(slug="other")
    work()

    readings = scrape()

    assert [readings[f"campaigns {state}"] for state in ("open", "held", "paused", "finished")] == [1, 1, 0, 0]
    assert (readings["held_turns silence"], readings["held_turns rules"]) == (1, 0)
    assert failing() == []


@pytest.mark.parametrize("is_plain", [False, True])
def test_trying_again_does_not_make_an_unsent_mail_younger(clock, monkeypatch, is_plain):
    def refuse(*_mails):
        raise ConnectionRefusedError

    monkeypatch.setattr(locmem.EmailBackend, "send_messages", refuse)
    if is_plain:
        plain.post(to=RED, report=Report(title="Your link", sections=()))
    else:
        start()
    work()
    clock.run(timedelta(hours=1))
    work()

    assert scrape()["outbox_age_seconds"] == 3600
    assert failing() == ["outbox_age"]


def defer(monkeypatch, is_deferred):
    def send(_backend, mails):
        if is_deferred(address := mails[0].to[0]):
            raise SMTPRecipientsRefused({address: (450, b"4.1.2 Domain not found")})
        return 1

    monkeypatch.setattr(locmem.EmailBackend, "send_messages", send)


def an_hour_of_retries(clock):
    work()
    clock.run(timedelta(hours=1))
    work()


def test_addresses_that_are_deferred_while_other_mail_goes_are_no_failure(clock, monkeypatch):
    defer(monkeypatch, lambda address: address in (RED, "typo@exmaple.org"))
    plain.post(to="typo@exmaple.org", report=Report(title="Your invitation", sections=()))
    start()
    an_hour_of_retries(clock)

    assert (scrape()["waiting outbox"], scrape()["outbox_age_seconds"]) == (2, 0)
    assert failing() == []


def test_one_deferred_address_is_no_failure_though_no_other_mail_is_owed(clock, monkeypatch):
    start()
    report = only(work(), RED, "report")
    clock.run(timedelta(minutes=1))
    defer(monkeypatch, lambda address: address == RED)
    receive(reply(report, "STATUS").as_bytes())
    an_hour_of_retries(clock)

    assert scrape()["waiting outbox"] == 1
    assert failing() == []


def test_a_server_that_begins_to_defer_everyone_is_a_failure(clock, monkeypatch):
    start()
    work()
    clock.run(timedelta(minutes=1))
    defer(monkeypatch, lambda _address: True)
    start(slug="other")
    an_hour_of_retries(clock)

    assert scrape()["outbox_age_seconds"] == 3600
    assert failing() == ["outbox_age"]


def test_lost_mail_is_counted_for_a_week_and_mail_set_aside_is_counted(clock, monkeypatch):
    start()
    receive(reply(only(work(), RED, "report"), "READY").as_bytes())
    monkeypatch.setattr(inbox, "_answer_to", lambda *_mail: 1 / 0)
    work()
    OutgoingMail.objects.filter(to=RED, kind="report").update(status="failed")

    assert [scrape()[name] for name in ("set_aside_mails", "lost_mails failed", "lost_mails bounced")] == [1, 1, 0]
    clock.run(timedelta(days=8))
    assert scrape()["lost_mails failed"] == 0


def test_a_mailbox_and_backups_are_watched_once_set_up(client, clock, settings, monkeypatch):
    settings.VEDETTE_IMAP = "the club's mailbox"
    backups = SimpleNamespace(folder="backups", latest=None)
    monkeypatch.setattr(nightly, "status", lambda: backups)
    assert failing() == ["mailbox_age", "backup_age"]
    assert scrape()["backup_age_seconds"] == float("inf")
    assert client.get("/health", headers=AS_HOST).json()["ages"]["mailbox_age"] == {"seconds": None, "limit": 900}

    Mailbox.objects.create(name=settings.VEDETTE_IMAP, since=clock.now, read_at=clock.now - timedelta(seconds=30))
    backups.latest = clock.now - timedelta(hours=2)

    assert (scrape()["mailbox_age_seconds"], scrape()["backup_age_seconds"]) == (30, 7200)
    assert failing() == []


def test_a_scrape_costs_the_same_few_queries_however_many_campaigns_wait(django_assert_max_num_queries):
    for number in range(5):
        start(slug=f"trial-{number}")

    with django_assert_max_num_queries(9):
        assert scrape()["waiting reports"] == 5


def test_a_scrape_does_not_read_through_years_of_mail_or_events():
    asked, plans = [], ""
    with connection.execute_wrapper(lambda run, *query: asked.append(query[:2]) or run(*query)):
        read_vitals()

    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SET LOCAL enable_seqscan = off")
        for sql, parameters in asked:
            cursor.execute(f"{connection.ops.explain_query_prefix()} {sql}", parameters)
            plans += "".join(f"{row[-1]}\n" for row in cursor.fetchall())

    assert "lost_mail" in plans
    assert not re.search(
        r"(SCAN|Seq Scan on) (mail_(incoming|outgoing)mail|turns_opening|journal_entry)\b(?! U)", plans
    )
