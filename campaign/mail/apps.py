from datetime import timedelta
from typing import Any

from anymail.signals import AnymailTrackingEvent, tracking
from django.apps import AppConfig

from campaign.turns.signals import clock_set_back


class MailConfig(AppConfig):
    name = "campaign.mail"

    def ready(self) -> None:
        tracking.connect(_on_tracking_event)
        clock_set_back.connect(_on_clock_set_back)


def _on_tracking_event(event: AnymailTrackingEvent, **_signal: Any) -> None:
    from campaign.mail.outbound.bounces import note_event  # slow to import, and most commands have no use for it

    note_event(event)


def _on_clock_set_back(by: timedelta, **_signal: Any) -> None:
    from campaign.mail.clock import follow_clock_back

    follow_clock_back(by)
