"""A thousand six-seat campaigns fall due in the same second, on PostgreSQL, Redis and Celery.

The storm is run twice from copies of one database: with two worker processes, then with one, which is stopped once
every turn has resolved and a sixth of the reports have gone.
"""

from email import message_from_bytes
from pathlib import Path
from urllib.parse import urlsplit

from django.core.management.base import CommandError
from django.db import connection
from django.db.models import Max

from campaign.mail.models import OutgoingMail
from campaign.management import rig
from campaign.management.benchmarks import Figures, Show, Target, crowd, throwaway, worlds
from campaign.turns.models import Opening, Resolution, Uptime

CAMPAIGNS = 1000
TARGETS = (
    Target("seconds_until_all_resolved", most=60),
    Target("seconds_until_all_reports_sent", most=300),
    Target("two_workers_to_one", least=1.6),
)
_RESOLVED, _SENT = "seconds_until_all_resolved", "seconds_until_all_reports_sent"
_SIXTH = "seconds_until_a_sixth_sent"


def run(show: Show, scale: float = 1.0) -> Figures:
    count = max(1, round(CAMPAIGNS * scale))
    with crowd.servers() as (folder, database):
        crowd.share_out(_found, show, folder, database, count)
        two, one = (
            throwaway.apart(
                _storm,
                show,
                home=str(folder / "home"),
                database_url=(url := _copy(database, f"storm_{workers}")),
                url=url,
                folder=str(folder),
                workers=workers,
            )
            for workers in (2, 1)
        )
    return {
        **two,
        "one_worker_seconds_until_resolved": one[_RESOLVED],
        "one_worker_seconds_until_a_sixth_sent": one[_SIXTH],
        "two_workers_to_one": round(one[_SIXTH] / two[_SIXTH], 2),
        "two_workers_to_one_in_resolving": round(one[_RESOLVED] / two[_RESOLVED], 2),
    }


def _found(show: Show, numbers: list[int]) -> None:
    for done, number in enumerate(numbers, 1):
        worlds.give_orders(crowd.found(number))
        show(done, len(numbers))


def _copy(database: rig.Postgres, name: str) -> str:
    import psycopg  # an extra, which the rig has checked for

    url = urlsplit(database.url)
    with psycopg.connect(url._replace(path="/template1").geturl(), autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name} TEMPLATE {url.path.strip('/')}")
    return url._replace(path=f"/{name}").geturl()


def _storm(show: Show, url: str, folder: str, workers: int) -> Figures:
    count, resolved_before = Opening.objects.filter(is_open=True).count(), Resolution.objects.count()
    last_mail = OutgoingMail.objects.aggregate(last=Max("id"))["last"]
    with (
        crowd.plain_errors(),
        rig.Redis(Path(folder)) as broker,
        rig.Sink() as sink,
        rig.Installation(Path(folder), database=url, broker=broker.url, mail=sink.url) as vedette,
    ):
        processes = [vedette.beat(), *(vedette.worker(concurrency=1) for _worker in range(workers))]
        crowd.start(processes)
        before, reports = _bytes_stored(), crowd.Count(sink, "report")
        deadline = crowd.set_deadline(seconds=2)
        resolved_at = crowd.watch(lambda: Resolution.objects.count() - resolved_before, count, "turns", processes, show)
        crowd.watch(reports, count, "reports", processes, show)
        early: Figures = {
            _RESOLVED: round(resolved_at - deadline.timestamp(), 1),
            _SIXTH: round(max(resolved_at, reports.found[count - 1].at) - deadline.timestamp(), 1),
        }
        if workers == 1:
            return early
        crowd.watch(reports, count * crowd.SEATS, "reports", processes, show)
        new = OutgoingMail.objects.filter(id__gt=last_mail)
        crowd.watch(new.filter(status=OutgoingMail.Status.SENT).count, new.count(), "mails", processes, show)
        reports()

    resolved, with_maps = Resolution.objects.count() - resolved_before, _readers_with_maps(reports.found)
    if (resolved, len(reports.found), with_maps) != (count, count * crowd.SEATS, count * crowd.SEATS):
        raise CommandError(
            f"{count:,} turns were due, {resolved:,} resolved, and {len(reports.found):,} reports came, "
            f"with a map for {with_maps:,} players."
        )
    in_outbox, elsewhere = (after - was for was, after in zip(before, _bytes_stored(), strict=True))
    return {
        "campaigns": resolved,
        "reports_with_maps": with_maps,
        "other_mails": len(sink.deliveries) - with_maps,  # the referees' gazettes
        **early,
        _SENT: round(reports.found[-1].at - deadline.timestamp(), 1),
        "breaks_in_the_heartbeat": Uptime.objects.count() - 1,
        "kilobytes_sent_a_report": round(sum(len(each.raw) for each in reports.found) / with_maps / 1000),
        "kilobytes_stored_a_report": round(in_outbox / with_maps / 1000),
        "kilobytes_stored_a_turn": round(elsewhere / resolved / 1000),
    }


def _readers_with_maps(reports: list[rig.Delivery]) -> int:
    def has_map(report: rig.Delivery) -> bool:
        pictures = (part for part in message_from_bytes(report.raw).walk() if part.get_content_type() == "image/png")
        return any(isinstance(png := part.get_payload(decode=True), bytes) and png[1:4] == b"PNG" for part in pictures)

    return len({report.recipients for report in reports if has_map(report)})


def _bytes_stored() -> tuple[int, int]:
    """By the outbox, and by all other tables, with their indexes."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT relname, pg_total_relation_size(relid) FROM pg_stat_user_tables")
        sizes = dict(cursor.fetchall())
    return sizes.pop(OutgoingMail._meta.db_table), sum(sizes.values())
