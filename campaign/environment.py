"""Reads and checks the settings that a host gives, in the environment and in a file. Reading creates nothing."""

import os
import re
import secrets
import tempfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import environ

from campaign.mail_environment import IMAP_SECRETS, Imap, Provider, Smtp, read_imap, read_provider, read_smtp
from campaign.roster.locales import read_language, read_zone
from campaign.settings_file import SettingsFile, read_settings_file
from campaign.variables import BadSetting, Variables, read_host_url, read_url

__all__ = [
    "OUTSIDE_SERVICES",
    "BadSetting",
    "Smtp",
    "is_loopback",
    "load_environment",
    "make_home",
    "note_port",
    "read_environment",
    "read_home",
    "secret_key",
]

# Without these, Vedette reaches nothing beyond its own folder.
OUTSIDE_SERVICES = ("DATABASE_URL", "CELERY_BROKER_URL", "EMAIL_URL", "VEDETTE_PROVIDER", "VEDETTE_IMAP_URL")
LOOPBACK_NAMES = ("127.0.0.1", "localhost", "::1")


@dataclass(frozen=True)
class Environment:
    home: Path
    address: str
    url: str
    is_url_given: bool
    authserv_id: str
    database: dict[str, Any] = field(repr=False)
    broker_url: str = field(repr=False)
    broker_prefix: str
    smtp: Smtp
    provider: Provider
    imap: Imap | None
    language: str
    zone: str
    hosts: str
    backups: Path | None
    log_format: str
    log_level: str
    metrics_token: str = field(repr=False)

    @property
    def secrets(self) -> list[str]:
        broker = urlsplit(self.broker_url).password or ""
        mailbox = self.imap.secret if self.imap and self.imap.secret_key.endswith(("PASSWORD", "TOKEN")) else ""
        passwords = self.smtp.password, mailbox, self.database.get("PASSWORD", ""), broker, unquote(broker)
        return [secret for secret in (*passwords, self.metrics_token, *self.provider.secrets) if secret]


def load_environment() -> Environment:
    """This process's own: its variables, over the file in its VEDETTE_HOME."""
    return read_saved(read_settings_file(read_home(os.environ)))


def read_saved(file: SettingsFile) -> Environment:
    given, saved = {key: value for key, value in os.environ.items() if value.strip()}, file.values
    # A saved password belongs to the saved server, and goes to no other.
    is_elsewhere = len({each["VEDETTE_IMAP_URL"] for each in (given, saved) if each.get("VEDETTE_IMAP_URL")}) > 1
    if is_elsewhere or given.keys() & IMAP_SECRETS:
        saved = {key: value for key, value in saved.items() if key not in IMAP_SECRETS}
    try:
        return read_environment(saved | given)
    except BadSetting as error:
        key = str(error).partition(":")[0]
        if key in saved and key not in given:
            raise BadSetting(f"{file.place_of(key)}: {error}") from None
        raise


def is_in_environment(key: str) -> bool:
    """If so, what the file says of it does not count."""
    return bool(os.environ.get(key, "").strip())


def read_home(variables: Mapping[str, str]) -> Path:
    return Variables(variables).read("VEDETTE_HOME", _folder, "~/.vedette")


def read_environment(variables: Mapping[str, str]) -> Environment:
    """From these variables alone."""
    setting, home = Variables(variables).read, read_home(variables)
    return Environment(
        home=home,
        address=setting("VEDETTE_ADDRESS", read_own_address, "orders@vedette.localhost"),
        url=setting("VEDETTE_URL", read_site, own_site(home)),
        is_url_given=setting("VEDETTE_URL", bool),
        authserv_id=setting("VEDETTE_AUTHSERV_ID", str),
        database=setting("DATABASE_URL", _postgresql) or _sqlite(home / "vedette.sqlite3"),
        broker_url=setting("CELERY_BROKER_URL", _broker),
        broker_prefix=setting("VEDETTE_BROKER_PREFIX", str),
        smtp=setting("EMAIL_URL", read_smtp),
        provider=read_provider(Variables(variables)),
        imap=read_imap(Variables(variables)),
        language=setting("VEDETTE_LANGUAGE", read_language, "en"),
        zone=setting("VEDETTE_ZONE", read_zone, "UTC"),
        hosts=setting("VEDETTE_HOSTS", _hosts, "chosen"),
        backups=setting("VEDETTE_BACKUPS", lambda text: _folder(text) if text else None),
        log_format=setting("VEDETTE_LOG_FORMAT", _one_of("text", "json"), "text"),
        log_level=setting("VEDETTE_LOG_LEVEL", _one_of("debug", "info", "warning", "error"), "warning"),
        metrics_token=setting("VEDETTE_METRICS_TOKEN", _token),
    )


def is_loopback(url: str) -> bool:
    return urlsplit(url).hostname in LOOPBACK_NAMES


def note_port(home: Path, port: int) -> None:
    """Without VEDETTE_URL, every process makes its links to the port on which the site was last served."""
    make_home(home)
    (home / "site-port").write_text(str(port))


def own_site(home: Path) -> str:
    try:
        port = int((home / "site-port").read_text())
    except (OSError, ValueError):
        port = 8000
    return f"http://127.0.0.1:{port}"


def make_home(home: Path) -> None:
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise BadSetting(f"VEDETTE_HOME: {home} cannot be created: {error.strerror}.") from None
    if not os.access(home, os.W_OK):
        raise BadSetting(f"VEDETTE_HOME: this user may not write in {home}.")


@cache
def secret_key(home: Path) -> str:
    path = home / "secret-key"
    if not path.exists():
        make_home(home)
        # Written whole under a private name, then linked: of two first runs, both end up with the winner's key.
        with tempfile.NamedTemporaryFile("w", dir=home) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, path)
    try:
        key = path.read_text().strip()
    except OSError as error:
        raise BadSetting(f"VEDETTE_HOME: {path} cannot be read: {error.strerror}.") from None
    if not key:
        raise BadSetting(f"VEDETTE_HOME: {path} is empty. Restore it, or delete it to have a new key made.")
    return key


def _folder(text: str) -> Path:
    path = Path(os.path.expanduser(text)).absolute()  # noqa: PTH111  Path.expanduser raises for an unknown user
    if os.path.exists(path) and not os.path.isdir(path):  # noqa: PTH110, PTH112  Path's own raise without access
        raise ValueError(f"{path} is a file, not a folder.")
    return path


def read_own_address(text: str) -> str:
    if not re.fullmatch(r"[\w.-]{1,30}@[a-z0-9]([a-z0-9.-]*[a-z0-9])?", text, re.ASCII | re.IGNORECASE):
        raise ValueError(
            f"“{text}” will not do. Use a bare address such as orders@example.org, with no + and at most "
            "30 characters before the @: reply tokens go there."
        )
    return text


def read_site(text: str) -> str:
    url = read_host_url(text, ("http", "https"), "https://vedette.example.org")
    if url.path.strip("/") or url.query or url.fragment or url.username:
        raise ValueError("Give only the site's scheme, host and port, like https://vedette.example.org.")
    return f"{url.scheme}://{url.netloc}"


def _hosts(text: str) -> str:
    if text.lower() not in ("chosen", "anyone"):
        raise ValueError(f"“{text}” will not do. Use chosen (the operator says who may create campaigns) or anyone.")
    return text.lower()


def _one_of(*choices: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        if text.lower() not in choices:
            raise ValueError(f"“{text}” will not do. Use {', '.join(choices[:-1])} or {choices[-1]}.")
        return text.lower()

    return read


def _token(text: str) -> str:
    if text and not re.fullmatch(r"[!-~]{20,}", text):
        raise ValueError("Use at least 20 letters, digits or signs, with no space or accent.")
    return text


def _sqlite(path: Path) -> dict[str, Any]:
    # A large turn overflows the default cache of 2 MB, and its pages would be written again and again.
    pragmas = "PRAGMA synchronous=FULL; PRAGMA cache_size=-16000"
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(path),
        # IMMEDIATE is the campaign lock here: SQLite ignores SELECT FOR UPDATE.
        "OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": 60, "init_command": pragmas},
    }


def _postgresql(text: str) -> dict[str, Any]:
    if not text:
        return {}
    example = "postgres://user:password@host/vedette"
    if not read_url(text, ("postgres", "postgresql"), example).path.strip("/"):
        raise ValueError(f"It names no database. Write it like {example}.")
    if not find_spec("psycopg"):
        raise ValueError("PostgreSQL needs the psycopg package: install Vedette with its `postgres` extra.")
    database: dict[str, Any] = environ.Env.db_url_config(text)
    database["OPTIONS"] = {"connect_timeout": 10, **database.get("OPTIONS", {})}
    return {**database, "CONN_MAX_AGE": 60, "CONN_HEALTH_CHECKS": True}


def _broker(text: str) -> str:
    if text:
        read_host_url(text, ("redis", "rediss", "amqp", "amqps"), "redis://host:6379/0")
    return text
