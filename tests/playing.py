"""Short ways to play the toy ruleset through the service."""

from datetime import timedelta

from django.db import connection
from django.utils import timezone

from campaign.roster.services import Contact
from campaign.turns.models import Uptime
from campaign.turns.resolution import resolve_turn
from campaign.turns.schedules import Interval
from campaign.turns.selectors import current_opening, service_events_after
from campaign.turns.starting import start_campaign
from campaign.turns.submission import submit
from rules.kernel.scenarios import Loaded
from tests.toy import TOY, Scenario

TURN = timedelta(days=3)


def start(*names, slug="trial", rounds=5, one_at_a_time=False, duel="", **options):
    return start_campaign(
        loaded=Loaded(TOY, Scenario(rounds, one_at_a_time, duel)),
        slug=slug,
        referee=Contact("referee@example.org"),
        players=[(name, Contact(f"{name.split()[0].lower()}@example.org")) for name in names or ("Red", "Blue")],
        **{"seed": 7, "schedule": Interval(TURN), **options},
    )


def send(campaign, name, text, *, at=None, opening=None, confirmed=False):
    return submit(
        seat=campaign.seats.get(name=name),
        opening=opening or current_opening(campaign),
        lines=text.splitlines(),
        received_at=at or timezone.now(),
        confirmed=confirmed,
    )


def resolve(campaign, *, force=False, unread="none", **options):
    outcome = resolve_turn(campaign.id, unread_before=lambda _id, _moment: unread, force=force, **options)
    campaign.refresh_from_db()
    return outcome


def journalled(campaign, kind):
    return [record.event for record in service_events_after(campaign, 0) if isinstance(record.event, kind)]


class Clock:
    """Stands in for Django's clock."""

    def __init__(self, monkeypatch):
        # Ahead, because a field whose default is `timezone.now` keeps the real clock.
        self.now = timezone.now().replace(microsecond=0) + timedelta(hours=1)
        monkeypatch.setattr(timezone, "now", lambda: self.now)

    def run(self, length):
        """Time passes with the service up."""
        Uptime.objects.create(first_beat=self.now, last_beat=self.now + length)
        self.now += length


def drop_triggers():
    """As someone who owns the database could."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            for verb in ("update", "delete", "replace"):
                cursor.execute(f"DROP TRIGGER IF EXISTS journal_refuses_{verb}")
        else:
            cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
            cursor.execute("DROP TRIGGER IF EXISTS journal_refuses ON journal_entry")
