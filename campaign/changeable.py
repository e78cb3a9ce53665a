"""Those of Django's settings that an operator can change while Vedette runs, and the changing of them."""

import threading
from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.dispatch import Signal

from campaign.environment import BadSetting, Environment, load_environment, own_site, read_saved
from campaign.files import one_writer, write_whole
from campaign.settings_file import NAME, read_settings_file

YEAR = 365 * 24 * 3600
# Held by whoever reads settings that must match each other, such as a server and its password.
steady = threading.Lock()
settings_changed = Signal()


def changeable_settings(environment: Environment) -> dict[str, Any]:
    return {
        "VEDETTE_LANGUAGE": environment.language,
        "VEDETTE_ZONE": environment.zone,
        "VEDETTE_BACKUPS": environment.backups,
        "VEDETTE_SECRETS": environment.secrets,
        **_mail(environment),
        **_site(environment),
    }


def _mail(environment: Environment) -> dict[str, Any]:
    smtp, provider = environment.smtp, environment.provider.name
    our_backend = f"campaign.mail.outbound.{'smtp' if smtp.host else 'local'}.Backend"
    return {
        "VEDETTE_ADDRESS": environment.address,
        "VEDETTE_IMAP": environment.imap,
        "DEFAULT_FROM_EMAIL": environment.address,
        "EMAIL_HOST": smtp.host,
        "EMAIL_PORT": smtp.port,
        "EMAIL_HOST_USER": smtp.user,
        "EMAIL_HOST_PASSWORD": smtp.password,
        "EMAIL_USE_TLS": smtp.scheme == "smtp+tls",
        "EMAIL_USE_SSL": smtp.scheme == "smtp+ssl",
        "EMAIL_BACKEND": f"anymail.backends.{provider}.EmailBackend" if provider else our_backend,
    }


def _site(environment: Environment) -> dict[str, Any]:
    url, is_https, own = urlsplit(environment.url), environment.url.startswith("https:"), own_site(environment.home)
    return {
        "VEDETTE_URL": environment.url,
        "VEDETTE_URL_IS_GIVEN": environment.is_url_given,
        "ALLOWED_HOSTS": [url.hostname or "", "127.0.0.1", "localhost", "[::1]"],
        # With a wrong public address, the operator must still be able to mend it at the computer itself.
        "CSRF_TRUSTED_ORIGINS": [environment.url, own, own.replace("127.0.0.1", "localhost")],
        "CSRF_COOKIE_SECURE": is_https,
        "SESSION_COOKIE_SECURE": is_https,
        "SECURE_PROXY_SSL_HEADER": ("HTTP_X_FORWARDED_PROTO", "https") if is_https else None,
        "SECURE_SSL_REDIRECT": is_https,
        "SECURE_SSL_HOST": url.netloc if is_https else None,
        "SECURE_HSTS_SECONDS": YEAR if is_https else 0,
        "SECURE_HSTS_INCLUDE_SUBDOMAINS": is_https,
        "SECURE_HSTS_PRELOAD": is_https,
    }


def save_settings(changes: Mapping[str, str], *, before_use: Callable[[Environment], None] | None = None) -> None:
    """Writes them and puts them in force. Raises BadSetting, and changes nothing, if Vedette could not start so."""
    path = settings.VEDETTE_HOME / NAME
    try:
        with one_writer(path):
            file = read_settings_file(settings.VEDETTE_HOME).changed(changes)
            environment = read_saved(file)
            write_whole(path, file.as_bytes())
            if before_use:
                before_use(environment)
            _put_in_force(environment)
    except OSError as error:
        raise BadSetting(f"{path} cannot be written: {error.strerror}.") from None


def reload_settings() -> None:
    _put_in_force(load_environment())


def _put_in_force(environment: Environment) -> None:
    fresh = changeable_settings(environment)
    with steady:
        # Until the next start: the operator's page is open at the old address, and a mail on its way has the old
        # password.
        for name in "ALLOWED_HOSTS", "CSRF_TRUSTED_ORIGINS", "VEDETTE_SECRETS":
            fresh[name] = list(dict.fromkeys([*fresh[name], *getattr(settings, name)]))
        for name, value in fresh.items():
            setattr(settings, name, value)
    settings_changed.send(None)
