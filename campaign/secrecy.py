"""Keeps secret links, and the host's passwords and keys, out of logs: a server that refuses one may repeat it."""

import logging
import re

from django.conf import settings

# Anything shorter is found in ordinary words, and blanking it there would give it away.
SHORTEST_SECRET = 6
# Django logs the path of every request that fails, and the Referer of one that it takes for forged.
_IN_A_LINK = re.compile(
    r"((?<!/c)(?:/|%2F)(?:calendar|invitation|join|offer|unsubscribe)(?:/|%2F)|[?&](?:token|code)=)[^\s/&'\"]+"
)


def without_secrets(text: str, *others: str) -> str:
    for secret in sorted([*settings.VEDETTE_SECRETS, *others], key=len, reverse=True):
        if len(secret) >= SHORTEST_SECRET:
            text = text.replace(secret, "[secret]")
    return text


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _IN_A_LINK.sub(r"\1[secret]", without_secrets(super().format(record)))
