import re
import smtplib
import socket
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from datetime import timedelta
from threading import Event

import pytest

from campaign import tasks
from campaign.mail.inbound import arrivals, door
from campaign.mail.inbound.arrivals import arriving, is_arriving
from campaign.mail.inbound.listener import Listener
from campaign.mail.models import IncomingMail
from tests.hosting import new_campaign, wait_for
from tests.mail.post import RED, only, reply, words, work
from tests.playing import TURN
from tests.web.test_serve import kept_for_red

SECOND = timedelta(seconds=1)
IN_A_DOOR = """
import sys
from campaign.mail.inbound.arrivals import arriving
with arriving():
    print("stamped", flush=True)
    sys.stdin.read()
"""
LOOK = """
from django.utils import timezone
from campaign.mail.inbound.arrivals import is_arriving
print(is_arriving(timezone.now()), is_arriving(timezone.now().replace(year=2020, day=1)))
"""


def send(address, mail):
    with smtplib.SMTP(*address, local_hostname="localhost", timeout=60) as client:
        client.send_message(mail)


@pytest.mark.django_db(transaction=True)
def test_a_mail_stamped_a_second_before_the_deadline_counts_however_late_it_is_stored(
    campaign, report, clock, monkeypatch
):
    stamped, go_on = Event(), Event()

    def store_slowly(*arguments, real=door.store, **options):
        stamped.set()
        go_on.wait(60)
        return real(*arguments, **options)

    monkeypatch.setattr(door, "store", store_slowly)
    clock.run(TURN - SECOND)
    with socket.create_server(("127.0.0.1", 0)) as listening, ThreadPoolExecutor() as pool:
        listener = Listener(listening)
        listener.start()
        sending = pool.submit(send, listening.getsockname(), reply(report, "BID 5"))
        assert stamped.wait(60)
        clock.run(10 * SECOND)
        outcome = tasks.advance(campaign.id)
        go_on.set()
        sending.result()
        listener.stop()

    assert outcome == "mail waiting"
    assert "You have 15 coins." in words(only(work(), RED, "report"))


@pytest.mark.django_db(transaction=True)
def test_mails_that_queue_at_the_listener_are_stamped_as_they_come(clock, monkeypatch):
    crowd, came_at, stamped, go_on = 40, clock.now, [], Event()  # more than it ever stores at once

    @contextmanager
    def counted():
        with arriving() as stamp:
            stamped.append(stamp)
            yield stamp

    def store_slowly(*arguments, real=door.store, **options):
        go_on.wait(60)
        return real(*arguments, **options)

    monkeypatch.setattr(arrivals, "arriving", counted)
    monkeypatch.setattr(door, "store", store_slowly)
    ours = {"To": RED, "Reply-To": "orders@vedette.example", "Message-ID": ""}
    with socket.create_server(("127.0.0.1", 0)) as listening, ThreadPoolExecutor(crowd) as pool:
        listener = Listener(listening)
        listener.start()
        try:
            sendings = [pool.submit(send, listening.getsockname(), reply(ours, "BID 5")) for _mail in range(crowd)]
            wait_for(lambda: len(stamped) == crowd)
            clock.now += 10 * SECOND
            assert is_arriving(came_at)
        finally:
            go_on.set()
            wait(sendings)
            is_flag_left = is_arriving(clock.now)
            listener.stop()

    assert list(IncomingMail.objects.values_list("received_at", flat=True)) == [came_at] * crowd
    assert not is_flag_left


def test_mail_that_comes_after_a_deadline_does_not_put_it_off(clock):
    with arriving() as stamp:
        assert (is_arriving(stamp), is_arriving(stamp - SECOND)) == (True, False)
    assert not is_arriving(stamp)


@pytest.mark.service
def test_another_process_sees_a_mail_arriving_until_its_door_dies(on_each_database):
    shell = "shell", "--no-imports", "-c"
    in_a_door = on_each_database.start(*shell, IN_A_DOOR)
    assert in_a_door.stdout.readline() == "stamped\n"
    assert on_each_database.run(*shell, LOOK) == "True False\n"
    in_a_door.kill()
    in_a_door.wait()
    assert on_each_database.run(*shell, LOOK) == "False False\n"


@pytest.mark.service
def test_a_serve_killed_right_after_its_250_loses_nothing(on_each_database):
    vedette, serve = on_each_database, ("serve", "--port", "0", "--smtp-port", "0")
    vedette.run(*new_campaign())
    server = vedette.start(*serve)
    _web, port = re.findall(r"127\.0\.0\.1:(\d+)", "".join(server.stdout.readline() for _line in range(3)))
    client = smtplib.SMTP("127.0.0.1", int(port), local_hostname="localhost")
    client.send_message(reply(kept_for_red(vedette, "report", 1), "bid 5"))
    server.kill()
    client.close()
    server.wait()

    vedette.start(*serve)

    assert "BID 5" in words(kept_for_red(vedette, "receipt", 1))
    assert vedette.run("campaign", "orders", "trial", "--seat", "Red").split() == ["BID", "5"]
