from datetime import timedelta

from django.apps import AppConfig

from campaign.turns.signals import clock_set_back


class TurnsConfig(AppConfig):
    name = "campaign.turns"

    def ready(self) -> None:
        clock_set_back.connect(_on_clock_set_back)


def _on_clock_set_back(by: timedelta, had_leapt: bool, **_signal: object) -> None:
    from campaign.turns.clock import follow_clock_back  # slow to import, and seldom needed

    follow_clock_back(by, had_leapt=had_leapt)
