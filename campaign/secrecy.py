"""Keeps secret links, and the host's passwords and keys, out of logs: a server that refuses one may repeat it."""

import re

from django.conf import settings

# Anything shorter is found in ordinary words, and blanking it there would give it away.
SHORTEST_SECRET = 6
# Django logs the path of every request that fails, and the Referer of one that it takes for forged.
_IN_A_LINK = re.compile(
    r"((?<!/c)(?:/|%2F)(?:calendar|invitation|join|offer|unsubscribe)(?:/|%2F)|[?&](?:token|code)=)[^\s/&'\"]+"
)
# An API token, or a reply token that has lost its domain.
_A_TOKEN = re.compile(r"(\bvdt_|(?:\+|%2B)(?=[a-z2-7]{24}(?![\w@])))\w+", re.IGNORECASE)
# Tried only at the start of a word: a visitor chooses the path that is logged, and could make it slow to search.
_AN_ADDRESS = re.compile(r"(?<![\w.+%-])[\w.+%-]+(?:@|%40)[\w-]+(?:\.[\w-]+)*")
# PostgreSQL quotes the row or key that it refuses, which may hold orders, up to the end of that traceback.
_A_ROW = re.compile(r"^(DETAIL:  ).*?(?=\n\n(?:The above exception|During handling)|\Z)", re.MULTILINE | re.DOTALL)


def without_secrets(text: str, *others: str) -> str:
    for secret in sorted([*settings.VEDETTE_SECRETS, *others], key=len, reverse=True):
        if len(secret) >= SHORTEST_SECRET:
            text = text.replace(secret, "[secret]")
    return text


def fit_to_log(text: str) -> str:
    """Logs are shipped and kept beyond our reach, so they hold nothing that erasing a person would have to find."""
    text = _IN_A_LINK.sub(r"\1[secret]", without_secrets(text))
    text = _A_ROW.sub(r"\1[row]", _A_TOKEN.sub(r"\1[secret]", text))
    return _AN_ADDRESS.sub("[address]", text)
