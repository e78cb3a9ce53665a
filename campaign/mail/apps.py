from typing import Any

from anymail.signals import AnymailTrackingEvent, tracking
from django.apps import AppConfig


class MailConfig(AppConfig):
    name = "campaign.mail"

    def ready(self) -> None:
        tracking.connect(_on_tracking_event)


def _on_tracking_event(event: AnymailTrackingEvent, **_signal: Any) -> None:
    from campaign.mail.outbound.bounces import note_event  # slow to import, and most commands have no use for it

    note_event(event)
