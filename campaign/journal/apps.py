from django.apps import AppConfig
from django.db import connections
from django.db.models.signals import post_migrate

from campaign.journal.triggers import install_triggers


class JournalConfig(AppConfig):
    name = "campaign.journal"

    def ready(self) -> None:
        # Not in a migration: a later one that rebuilds the table on SQLite would drop the triggers in silence.
        post_migrate.connect(_guard_journal, sender=self)


def _guard_journal(using: str, **_others: object) -> None:
    install_triggers(connections[using])
