"""Keeps the host's passwords and keys out of errors and logs: a server that refuses one may repeat it."""

import logging

from django.conf import settings

# Anything shorter is found in ordinary words, and blanking it there would give it away.
SHORTEST_SECRET = 6


def without_secrets(text: str, *others: str) -> str:
    for secret in sorted([*settings.VEDETTE_SECRETS, *others], key=len, reverse=True):
        if len(secret) >= SHORTEST_SECRET:
            text = text.replace(secret, "[secret]")
    return text


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return without_secrets(super().format(record))
