"""The settings for the way out and the ways in: an SMTP server, an Anymail provider, an IMAP mailbox."""

import json
import re
import shlex
from dataclasses import dataclass, field
from importlib.util import find_spec
from typing import Any
from urllib.parse import SplitResult, unquote

from campaign.variables import BadSetting, Variables, read_host_url

SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}
IMAP_PORTS = {"imap+ssl": 993, "imaps": 993, "imap+tls": 143}
IMAP_SECRETS = [
    f"VEDETTE_IMAP_{kind}{source}" for kind in ("PASSWORD", "TOKEN") for source in ("", "_FILE", "_COMMAND")
]

# Anymail's name for each provider, and the settings without which it cannot send.
PROVIDERS = {
    "amazon_ses": (),
    "brevo": ("API_KEY",),
    "mailersend": ("API_TOKEN",),
    "mailgun": ("API_KEY",),
    "mailjet": ("API_KEY", "SECRET_KEY"),
    "mailtrap": ("API_TOKEN",),
    "mandrill": ("API_KEY",),
    "postal": ("API_KEY", "API_URL"),
    "postmark": ("SERVER_TOKEN",),
    "resend": ("API_KEY",),
    "scaleway": ("SECRET_KEY", "PROJECT_ID"),
    "sendgrid": ("API_KEY",),
    "sparkpost": ("API_KEY",),
    "unisender_go": ("API_KEY", "API_URL"),
}
# What these need besides, to check the signature of a webhook.
SIGNING_KEYS = {
    "mailersend": "INBOUND_SECRET",
    "mailgun": "WEBHOOK_SIGNING_KEY",
    "mandrill": "WEBHOOK_KEY",
    "postal": "WEBHOOK_KEY",
}


@dataclass(frozen=True)
class Smtp:
    host: str = ""
    port: int = 25
    user: str = ""
    password: str = field(default="", repr=False)
    scheme: str = "smtp"


@dataclass(frozen=True)
class Provider:
    name: str = ""
    anymail: dict[str, Any] = field(default_factory=dict, repr=False)

    @property
    def secrets(self) -> list[str]:
        return [str(value) for key, value in self.anymail.items() if key.endswith(("KEY", "TOKEN", "SECRET"))]


@dataclass(frozen=True)
class Imap:
    host: str
    port: int
    user: str
    folder: str
    starts_in_clear: bool  # and then must take STARTTLS
    secret_key: str  # which of IMAP_SECRETS was given
    secret: str = field(repr=False)  # its value: the secret itself, a file or a command
    ca_file: str
    poll_seconds: int
    is_dedicated: bool

    def __str__(self) -> str:
        return f"{self.folder} of {self.user} at {self.host}:{self.port}"


def read_smtp(text: str) -> Smtp:
    if not text:
        return Smtp()
    url = read_host_url(text, tuple(SMTP_PORTS), "smtp+tls://user:password@host:587")
    user, password = unquote(url.username or ""), unquote(url.password or "")
    return Smtp(url.hostname or "", url.port or SMTP_PORTS[url.scheme], user, password, url.scheme)


def read_provider(variables: Variables) -> Provider:
    name = variables.read("VEDETTE_PROVIDER", _provider_name)
    if not name:
        return Provider()
    if variables.text("EMAIL_URL"):
        raise BadSetting("VEDETTE_PROVIDER: EMAIL_URL is set too, and mail can go only one way. Unset one of them.")
    anymail = {
        key.removeprefix("ANYMAIL_"): variables.read(key, _anymail_value)
        for key in variables.values
        if key.startswith(f"ANYMAIL_{name.upper()}_") and variables.text(key)
    }
    needed = list(PROVIDERS[name])
    if secret := variables.read("ANYMAIL_WEBHOOK_SECRET", _webhook_secret):
        anymail["WEBHOOK_SECRET"] = secret
        needed += [SIGNING_KEYS[name]] if name in SIGNING_KEYS else []
    for key in (f"{name.upper()}_{ending}" for ending in needed):
        if key not in anymail:
            raise BadSetting(f"ANYMAIL_{key}: It is not set. Copy it from your account with {name}.")
    if f"{name.upper()}_API_URL" in anymail:
        variables.read(f"ANYMAIL_{name.upper()}_API_URL", _api_url)
    # A provider that cannot show the map inline, or set one of our headers, must still send the report.
    return Provider(name, {"IGNORE_UNSUPPORTED_FEATURES": True, **anymail})


def _provider_name(text: str) -> str:
    name = re.sub(r"[ -]", "_", text.lower())
    if name and name not in PROVIDERS:
        raise ValueError(f"Give only the provider's name, one of {', '.join(PROVIDERS)}.")
    if name == "amazon_ses" and not find_spec("boto3"):
        raise ValueError("Amazon SES needs the boto3 package: install it beside Vedette.")
    return name


def _anymail_value(text: str) -> Any:
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    if text.startswith("{"):
        return json.loads(text)
    # A key goes into an HTTP header, and the error for a bad header would repeat it.
    if not (text.isascii() and text.isprintable()):
        raise ValueError("It holds a line break, a curly quote or an accent. Copy it again.")
    return text


def _webhook_secret(text: str) -> str:
    if text and not re.fullmatch(r"[\w.~-]+:[\w.~-]{16,}", text, re.ASCII):
        raise ValueError("Write a name, a colon, then 16 or more random letters and digits, like vedette:RANDOM.")
    return text


def _api_url(text: str) -> None:
    if read_host_url(text, ("https", "http"), "https://api.example.org/v3").username:
        raise ValueError("It must hold no user name or password. The key has a setting of its own.")


def read_imap(variables: Variables) -> Imap | None:
    if not variables.text("VEDETTE_IMAP_URL"):
        return None
    url = variables.read("VEDETTE_IMAP_URL", _imap_url)
    given = [key for key in IMAP_SECRETS if variables.text(key)]
    if not given:
        raise BadSetting("VEDETTE_IMAP_PASSWORD: It is not set, nor is a token, or a file or command that gives one.")
    if len(given) > 1:
        raise BadSetting(f"{given[0]}: {given[1]} is set too. Keep one of them.")
    if given[0].endswith("_COMMAND"):
        variables.read(given[0], shlex.split)
    return Imap(
        host=url.hostname or "",
        port=url.port or IMAP_PORTS[url.scheme],
        user=unquote(url.username or ""),
        folder=unquote(url.path.strip("/")) or "INBOX",
        starts_in_clear=url.scheme == "imap+tls",
        secret_key=given[0],
        secret=variables.text(given[0]),
        ca_file=variables.text("VEDETTE_IMAP_CA_FILE"),
        poll_seconds=variables.read("VEDETTE_IMAP_POLL_SECONDS", _poll_seconds, "30"),
        is_dedicated=variables.read("VEDETTE_IMAP_DEDICATED", _yes_or_no, "no"),
    )


def _imap_url(text: str) -> SplitResult:
    example = "imap+ssl://ann@example.org@imap.example.org"
    url = read_host_url(text, tuple(IMAP_PORTS), example)
    if not url.username:
        raise ValueError(f"It names no user. Write the name that you sign in with before the server, like {example}.")
    if url.password is not None:
        raise ValueError("It must hold no password. Give that in VEDETTE_IMAP_PASSWORD.")
    return url


def _poll_seconds(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,3}", text) or not 1 <= int(text) <= 600:
        raise ValueError("Give a number of seconds, from 1 to 600.")
    return int(text)


def _yes_or_no(text: str) -> bool:
    if text.lower() not in ("yes", "true", "1", "no", "false", "0"):
        raise ValueError("Give yes or no.")
    return text.lower() in ("yes", "true", "1")
