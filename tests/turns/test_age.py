"""A turn's cost does not grow with the campaign's age. This counts work; `bench age` times it."""

from collections import Counter
from contextlib import contextmanager

from django.db import connection

from campaign import tasks
from campaign.referee.record import announcements_of
from campaign.referee.stories import referee_post
from campaign.referee.undoing import annul, rerun
from campaign.reports.announcements import names_for
from campaign.turns.models import Uptime
from campaign.turns.selectors import current_opening
from tests.playing import TURN, send, start
from tests.refereeing import warrant


@contextmanager
def counting():
    """Queries and rows read. SQLite also counts its steps, which show the rows that it only looked at."""
    work, steps = Counter(), Counter()
    is_sqlite, raw, sql = connection.vendor == "sqlite", connection.connection, [""]

    def query(execute, statement, params, many, context):
        sql[0] = statement
        result = execute(statement, params, many, context)
        work.update(queries=1, rows=0 if is_sqlite else max(context["cursor"].rowcount, 0))
        return result

    if is_sqlite:
        raw.row_factory = lambda _cursor, row: work.update(rows=1) or row
        raw.set_progress_handler(lambda: steps.update(sql), 1)
    try:
        with connection.execute_wrapper(query):
            yield work, steps
    finally:
        if is_sqlite:
            raw.row_factory = None
            raw.set_progress_handler(None, 1)


def play_a_turn(campaign, clock):
    """Blue is silent, so that absences are counted too."""
    send(campaign, "Red", "BID 0\nSAY TO Blue: Truce?\nSAY ANONYMOUSLY: Beware.")
    send(campaign, "Green", "BID 0")
    Uptime.objects.all().delete()  # the clock makes a row each time, where the service makes one for each outage
    clock.run(TURN)
    tasks.heartbeat()


def look_at_the_pages(campaign):
    list(announcements_of(campaign, names_for(campaign.seats.all(), "UTC")))
    referee_post(campaign.referee, campaign)


def test_an_old_turn_takes_no_more_queries_rows_or_steps_than_a_young_one(clock, mailoutbox):
    campaign, costs = start("Red", "Blue", "Green", rounds=100, most_missed=None), []
    play_a_turn(campaign, clock)
    annul(warrant(campaign))
    rerun(warrant(campaign))

    for turn in 3, 15:
        while current_opening(campaign).turn < turn:
            play_a_turn(campaign, clock)
        mailoutbox.clear()
        with counting() as cost:
            play_a_turn(campaign, clock)
        costs.append(cost)
        assert [mail.extra_headers["X-Vedette-Kind"] for mail in mailoutbox].count("report") == 3
        assert current_opening(campaign).turn == turn + 1

    (young, young_steps), (old, old_steps) = costs
    assert old == young
    # Looking at a row takes a step or more, and each table that grows has a dozen more.
    grown = [
        f"{more} more: {sql.partition(' FROM ')[2] or sql}"
        for sql, more in (old_steps - young_steps).items()
        if more >= 12
    ]
    assert not grown, "\n".join(grown)


def test_finding_the_announcements_does_not_go_through_the_journal(clock):
    campaign, costs = start("Red", "Blue", rounds=100), []
    look_at_the_pages(campaign)  # which fetches the referee, once

    for _look in range(2):
        with counting() as cost:
            look_at_the_pages(campaign)
        costs.append(cost)
        for coins in range(10):
            send(campaign, "Red", f"BID {coins}")

    (young, young_steps), (old, old_steps) = costs
    assert old == young
    assert old_steps.total() - young_steps.total() < 10
