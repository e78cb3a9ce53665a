"""What a shift takes, in what order, and what it passes over."""

import threading
from datetime import timedelta

import pytest
from aiosmtpd.controller import Controller

from campaign import shifts, tasks
from campaign.mail.inbound import inbox
from campaign.mail.inbound.door import receive
from campaign.mail.models import OutgoingMail
from campaign.mail.outbound import outbox
from campaign.management.rig.processes import free_port
from campaign.shifts import Crew, Job
from tests.mail.post import RED, only, reply, work
from tests.playing import TURN, Clock, start

JOBS = {job.name: job for job in tasks.JOBS}


@pytest.fixture
def seconds(monkeypatch):
    """The shifts' own clock, which moves only when told to."""

    class Stopwatch:
        now = 0.0

        def monotonic(self):
            return self.now

    monkeypatch.setattr(shifts, "time", watch := Stopwatch())
    return watch


def test_a_shift_ends_after_a_second_and_the_next_takes_first_what_has_become_pressing(db, seconds):
    waiting, done = [1, 2, 3, 4], []

    def run(id):
        seconds.now += 0.6
        waiting.remove(id)
        done.append(id)

    crew = Crew(Job("toy", waiting.copy, run, threads=1))
    assert (crew.work_shift(), done) == (True, [1, 2])
    waiting.insert(0, 9)
    crew.work_shift()
    assert (crew.work_shift(), done) == (False, [1, 2, 9, 3, 4])


def test_work_that_never_finishes_does_not_fill_every_shift(db, seconds):
    tried = []

    def run(id):
        seconds.now += 2
        tried.append(id)

    crew = Crew(Job("toy", lambda: [1, 2, 3], run, threads=1))
    for _shift in range(6):
        crew.work_shift()

    assert tried == [1, 2, 3, 1, 2, 3]


def test_what_raised_rests_while_the_others_go_on(db, seconds):
    tried = []
    crew = Crew(Job("toy", lambda: [0, 1], lambda id: (tried.append(id), 1 / id), threads=1))

    crew.work_shift()
    crew.work_shift()
    assert tried == [0, 1, 1]
    seconds.now += shifts.REST_SECONDS
    crew.work_shift()
    assert tried.count(0) == 2


@pytest.mark.django_db(transaction=True)
def test_what_another_thread_has_in_hand_is_passed_over():
    begun, release, tried = threading.Event(), threading.Event(), []

    def run(id):
        tried.append(id)
        if id == 1:
            begun.set()
            release.wait(60)

    crew = Crew(Job("toy", lambda: [1, 2], run, threads=2))
    stuck = threading.Thread(target=lambda: (crew.work_shift(), shifts.connection.close()))
    stuck.start()
    try:
        assert begun.wait(60)
        crew.work_shift()
        assert tried == [1, 2]
    finally:
        release.set()
        stuck.join()


def test_a_dear_list_is_drawn_up_seldom_unless_it_held_work(seconds):
    lists = iter([[], [7], []])
    crew = Crew(Job("toy", lambda: next(lists), print, threads=1, every=5))

    assert [crew.look(), crew.look()] == [[], []]
    seconds.now += 5
    assert [crew.look(), crew.look(), crew.look()] == [[7], [], []]
    assert next(lists, None) is None


def test_a_list_that_raises_stops_no_other_job(caplog):
    assert tasks.shifts_wanted(Crew(Job("toy", lambda: 1 / 0, print, threads=1))) == 0
    assert "The toy job could not find its work." in caplog.text


def test_a_receipt_goes_before_notices_and_those_before_reports(db, toy):
    campaign = start()
    receive(reply(only(work(), RED), "BID 1").as_bytes())
    outbox.follow_journal(start("Ann", "Bob", slug="later").id)
    tasks.advance(campaign.id)

    kinds = [OutgoingMail.objects.get(id=id).kind for id in tasks.mail_to_send()]

    assert (kinds[0], set(kinds[1:-2]), kinds[-2:]) == ("receipt", {"notice"}, ["report", "report"])


def test_mail_is_read_between_the_turns_that_are_due(db, toy, monkeypatch):
    clock = Clock(monkeypatch)
    due = [start("Ann", bots=1, slug=f"due-{number}").id for number in range(3)]
    clock.run(TURN / 2)
    written_to = start()
    receive(reply(only(work(), RED), "BID 1").as_bytes())
    clock.run(TURN / 2)

    order = tasks.campaigns_to_advance()

    assert (order[1], set(order)) == (written_to.id, {*due, written_to.id})


def test_reports_give_way_to_a_crowd_of_deadlines_but_not_for_ever(db, toy, monkeypatch):
    monkeypatch.setattr(tasks, "CROWD", 2)
    clock = Clock(monkeypatch)
    first, second, third, _fourth = (start("Red", bots=1, slug=f"war-{number}") for number in range(4))
    work()
    clock.run(TURN)
    tasks.advance(first.id)
    tasks.advance(second.id)
    outbox.follow_journal(second.id)
    report = OutgoingMail.objects.get(kind="report", status="owed")

    def waiting():
        return first.id in tasks.campaigns_to_follow(), report.id in tasks.mail_to_send()

    assert waiting() == (False, False)
    clock.now += tasks.GIVING_WAY + timedelta(seconds=1)
    assert waiting() == (True, True)
    clock.now -= tasks.GIVING_WAY
    assert waiting() == (False, False)
    tasks.advance(third.id)
    assert waiting() == (True, True)


class Counter:
    """A mail server that takes only so many mails on one connection."""

    def __init__(self, most):
        self.most, self.peers = most, []

    async def handle_MAIL(self, _server, session, envelope, address, _options):
        envelope.mail_from = address
        return "421 4.7.0 Too many messages" if self.peers.count(session.peer) >= self.most else "250 OK"

    async def handle_DATA(self, _server, session, _envelope):
        self.peers.append(session.peer)
        return "250 OK"


@pytest.mark.parametrize(("most", "connections"), [(100, 1), (2, 2)])
def test_a_shift_sends_on_one_connection_until_the_server_has_had_enough(db, toy, settings, seconds, most, connections):
    outbox.follow_journal(start().id)
    with free_port() as port:
        server = Controller(Counter(most), hostname="127.0.0.1", port=port, ready_timeout=60)
        server.start()
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", port
        try:
            Crew(JOBS["mail"]).work_shift()
        finally:
            server.stop()

    assert set(OutgoingMail.objects.values_list("status", "attempts")) == {("sent", 1)}
    assert len(server.handler.peers) == OutgoingMail.objects.count()
    assert len(set(server.handler.peers)) == connections


def test_workers_take_a_campaigns_reports_together_and_start_on_different_campaigns(db, toy):
    for number in range(6):
        outbox.follow_journal(start(slug=f"war-{number}").id)
    reports = dict(OutgoingMail.objects.filter(kind="report").values_list("id", "opening__campaign"))

    lists = [outbox.owed(worker=worker) for worker in range(1000, 1010)]

    assert all(sorted(ids) == sorted(outbox.owed()) and ids[:6] == outbox.owed()[:6] for ids in lists)
    orders = [[reports[id] for id in ids[6:]] for ids in lists]
    assert all(order[::2] == order[1::2] for order in orders)
    assert len({order[0] for order in orders}) > 1


def test_reading_gives_way_to_a_rush_at_the_doors_until_it_ends_or_has_lasted_too_long(db, toy, monkeypatch):
    monkeypatch.setattr(inbox, "RUSH", 2)
    clock = Clock(monkeypatch)
    first, second = start("Red", bots=1, slug="first"), start("Ann", bots=1, slug="second")
    mails = work()

    def write(*addresses):
        for address in addresses:
            receive(reply(only(mails, address), "BID 1").as_bytes())
        return tasks.campaigns_to_advance()

    assert write(RED, RED, RED) == [first.id]
    assert write("ann@example.org") == []
    clock.now += inbox.RUSH_SPAN
    assert write() == [first.id, second.id]
    assert write(RED, "ann@example.org") == []
    clock.now += tasks.GIVING_WAY
    assert write(RED, "ann@example.org") == [first.id, second.id]
