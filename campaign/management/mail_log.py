"""List the latest mails out, and what became of each."""

from argparse import ArgumentParser
from datetime import UTC
from typing import Any

from campaign.mail.models import OutgoingMail
from campaign.management import common
from campaign.management.finding import find_campaign

Status = OutgoingMail.Status


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("slug", nargs="?", metavar="SLUG", help="only this campaign's")
    parser.add_argument("--status", choices=Status.values, help="only those with this status")
    parser.add_argument("--last", type=common.whole_number, default=100, metavar="N", help="how many (100; 0 for all)")
    parser.add_argument("--json", action="store_true")


def run(command: common.Command, *, slug: str | None, status: str | None, last: int, json: bool, **_: Any) -> None:
    mails = OutgoingMail.objects.select_related("opening__campaign", "seat").defer("text", "html", "picture", "gist")
    if slug:
        mails = mails.filter(opening__campaign=find_campaign(slug))
    if status:
        mails = mails.filter(status=status)
    total = mails.count()
    shown = list(mails.order_by("id")[max(total - last, 0) if last else 0 :])
    if json:
        command.write_json([_facts(mail) for mail in shown])
    elif shown:
        command.stdout.write("\n".join(_table(shown)))
        if total > len(shown):
            command.stdout.write(f"These are the last {len(shown)} of {total}. `--last 0` shows them all.")
    else:
        command.stdout.write("There is no such mail." if slug or status else "No mail has been written yet.")


def _facts(mail: OutgoingMail) -> dict[str, object]:
    """No subject, which tells a seat's news: the referee may also play."""
    return {
        "id": mail.id,
        "campaign": mail.opening.campaign.slug,
        "turn": mail.opening.turn,
        "kind": "digest" if mail.subscription == OutgoingMail.Subscription.DIGEST else mail.kind,
        "seat": mail.seat.name if mail.seat else None,
        "to": mail.to,
        "status": mail.status,
        "created_at": mail.created_at,
        "sent_at": mail.sent_at,
        "attempts": mail.attempts,
        "next_attempt_at": mail.next_attempt_at if mail.status == Status.OWED else None,
        "error": mail.last_error,
        "message_id": mail.message_id,
        "provider_id": mail.provider_id,
        "repeats": mail.repeats_id,
    }


def _table(mails: list[OutgoingMail]) -> list[str]:
    columns = ("id", "campaign", "turn", "kind", "to", "status")
    rows = [["WRITTEN (UTC)", *map(str.upper, columns), ""]]
    for mail in mails:
        facts = _facts(mail)
        rows.append(
            [f"{mail.created_at.astimezone(UTC):%Y-%m-%d %H:%M}", *(str(facts[c]) for c in columns), _note(mail)]
        )
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def _note(mail: OutgoingMail) -> str:
    notes = [f"Repeats {mail.repeats_id}."] if mail.repeats_id else []
    if mail.status == Status.OWED and mail.attempts:
        notes.append(f"Attempt {mail.attempts + 1} at {mail.next_attempt_at.astimezone(UTC):%H:%M:%S}.")
    return " ".join([*notes, mail.last_error])
