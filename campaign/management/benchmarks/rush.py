"""Three thousand players answer their reports by SMTP in the last minute before one deadline.

It runs as docs/hosting.md advises: `serve` for the listener, beat, a worker for mail and one for all else.
"""

import json
import random
import smtplib
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from email import policy
from pathlib import Path
from statistics import median

from django.conf import settings
from django.db.models import F, Max

from campaign.mail.addresses import reply_address
from campaign.mail.models import IncomingMail, MailedOrders, OutgoingMail
from campaign.mail.outbound.letters import write
from campaign.management import rig
from campaign.management.benchmarks import Figures, Show, Target, crowd, replies, throwaway
from campaign.reports.loading import report_of
from campaign.roster.languages import speaking
from campaign.roster.models import Campaign
from campaign.turns.models import Opening, Resolution, Sheet
from campaign.turns.selectors import current_opening, game_now

MAILS = 3000
MAILS_A_SECOND = MAILS / 59  # the last sets out a second before the deadline
SENDERS = 400  # at once at most, each mail on a connection of its own
SHORTEST_NOTICE = 5  # seconds from the first mail to the deadline, at a small scale
MAIL_QUEUES = "mail,links"
TARGETS = (Target("counted", least=MAILS), Target("receipts", least=MAILS))


@dataclass(frozen=True)
class Reply:
    seat: int
    sender: str
    to: str
    lines: list[str]  # what the sheet must then hold
    raw: bytes


def run(show: Show, scale: float = 1.0) -> Figures:
    with crowd.servers() as (folder, database):
        (folder / "home" / "replies").mkdir(parents=True)
        crowd.share_out(_found, show, folder, database, max(1, round(MAILS * scale / crowd.SEATS)))
        url = database.url
        figures: Figures = throwaway.apart(_rush, show, home=str(folder / "home"), database_url=url, url=url)
    return figures


def _found(show: Show, numbers: list[int]) -> None:
    """Each player's reply quotes their own report whole, as one of six kinds of mail program would."""
    for done, number in enumerate(numbers, 1):
        campaign = crowd.found(number)
        opening, game = current_opening(campaign), game_now(campaign)
        for place, seat in enumerate(campaign.seats.order_by("id")):
            report = seat.mails.get(opening=opening, kind=OutgoingMail.Kind.REPORT)
            with speaking(seat.language):
                write(report, report_of(seat, opening))
            report.save()
            program = replies.PROGRAMS[(number + place) % len(replies.PROGRAMS)]
            mail = program(replies.Exchange(report.text, report.html, game.bot_text(seat.code)))
            to, id = reply_address(report.token), f"<reply.{seat.id}@bench.invalid>"
            for name, value in {"From": report.to, "To": to, "Message-ID": id}.items():
                mail.replace_header(name, value)
            mail["In-Reply-To"] = report.message_id
            facts = json.dumps([seat.id, report.to, to, game.bot_sheet(seat.code)])
            path = settings.VEDETTE_HOME / "replies" / str(seat.id)
            path.write_bytes(facts.encode() + b"\n" + mail.as_bytes(policy=policy.SMTP))
        show(done, len(numbers))


def _read(path: Path) -> Reply:
    facts, _, raw = path.read_bytes().partition(b"\n")
    seat, sender, to, lines = json.loads(facts)
    return Reply(seat, sender, to, lines, raw)


def _rush(show: Show, url: str) -> Figures:
    folder = settings.VEDETTE_HOME.parent
    mails = [_read(path) for path in sorted((settings.VEDETTE_HOME / "replies").iterdir())]
    random.Random(1).shuffle(mails)
    openings = list(Opening.objects.filter(is_open=True).values_list("id", flat=True))
    with (
        crowd.plain_errors(),
        rig.Redis(folder) as broker,
        rig.Sink() as sink,
        rig.Installation(folder, database=url, broker=broker.url, mail=sink.url) as vedette,
    ):
        processes = [
            vedette.serve(),
            vedette.beat(),
            vedette.worker(concurrency=2, options=["--exclude-queues", MAIL_QUEUES]),
            vedette.worker(concurrency=4, options=["--queues", MAIL_QUEUES]),
        ]
        crowd.start(processes)
        notice = max(len(mails) / MAILS_A_SECOND + 1, SHORTEST_NOTICE)
        deadline = crowd.set_deadline(seconds=notice + 1)
        waits = _send_all(mails, vedette.smtp_port, deadline.timestamp() - notice, show)

        resolved = Resolution.objects.filter(opening__deadline=deadline)
        held = Campaign.objects.filter(state=Campaign.State.HELD)  # as when all six of its mails came too late
        crowd.watch(lambda: resolved.count() + held.count(), len(openings), "turns", processes, show)
        stored, receipts = IncomingMail.objects.count(), crowd.Count(sink, "receipt")
        crowd.watch(lambda: IncomingMail.objects.exclude(read_at=None).count(), stored, "mails read", processes, show)
        owed = OutgoingMail.objects.filter(kind=OutgoingMail.Kind.RECEIPT)
        crowd.watch(owed.exclude(sent_at=None).count, owed.count(), "receipts", processes, show)

    sheets = dict(Sheet.objects.filter(opening__in=openings, revision__gt=0).values_list("seat", "lines"))
    answered = MailedOrders.objects.exclude(answered_in__sent_at=None)
    delays = answered.values_list(F("answered_in__sent_at") - F("came_in__received_at"), flat=True)
    seconds = [delay.total_seconds() for delay in delays]
    last_resolved = resolved.aggregate(last=Max("at", default=deadline))["last"]
    receipts()
    return {
        "campaigns": len(openings),
        "mails": len(mails),
        "kilobytes_a_mail": round(sum(len(mail.raw) for mail in mails) / len(mails) / 1000),
        "acknowledged": len(waits),
        "counted": sum(sheets.get(mail.seat) == mail.lines for mail in mails),  # in the turn that then resolved
        "receipts": len({receipt.recipients for receipt in receipts.found}),
        "median_seconds_to_acknowledge": round(median(waits or [0]), 2),
        "most_seconds_to_acknowledge": round(max(waits, default=0), 2),
        "median_seconds_to_receipt": round(median(seconds or [0]), 1),
        "most_seconds_to_receipt": round(max(seconds, default=0), 1),
        "turns_resolved": resolved.count(),
        "seconds_until_all_resolved": round((last_resolved - deadline).total_seconds(), 1),
    }


def _send_all(mails: list[Reply], port: int, start: float, show: Show) -> list[float]:
    """For each mail that got its 250, the seconds since it was due to set out: a slow listener cannot set the pace."""

    def send(number: int) -> float | None:
        mail, due = mails[number], start + number / MAILS_A_SECOND
        time.sleep(max(0, due - time.time()))
        try:
            with smtplib.SMTP(rig.LOOPBACK, port, "bench.invalid", timeout=crowd.STALLED_SECONDS) as server:
                server.sendmail(mail.sender, [mail.to], mail.raw)
                return time.time() - due
        except OSError:
            return None

    waits, senders = [], ThreadPoolExecutor(SENDERS)
    try:
        for done, wait in enumerate(senders.map(send, range(len(mails))), 1):
            waits += [] if wait is None else [wait]
            show(done, len(mails))
    finally:
        senders.shutdown(cancel_futures=True)
    return waits
