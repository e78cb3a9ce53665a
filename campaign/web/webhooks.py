"""Anymail's own views, for the configured provider alone, and only behind a secret."""

from django.conf import settings
from django.urls import URLPattern, URLResolver, include, path

PREFIX = "anymail/"


def provider_urls() -> list[URLResolver]:
    patterns = _patterns()
    return [path(PREFIX, include((patterns, "anymail")))] if patterns else []


def inbound_url() -> str:
    """Where the provider must post mail, less the secret. Empty if it cannot."""
    provider = settings.VEDETTE_PROVIDER
    if not {f"{provider}_inbound_webhook", f"{provider}_webhook"} & {pattern.name for pattern in _patterns()}:
        return ""
    # Mailgun posts the mail as it came if the address says "mime". Mandrill has one address for everything.
    ending = {"mailgun": "inbound_mime/", "mandrill": ""}.get(provider, "inbound/")
    return f"{settings.VEDETTE_URL}/{PREFIX}{provider}/{ending}"


def _patterns() -> list[URLPattern]:
    if not settings.ANYMAIL.get("WEBHOOK_SECRET"):
        return []
    from anymail.signals import inbound  # slow to import, and most hosts have no use for it
    from anymail.urls import urlpatterns

    from campaign.mail.inbound.webhooks import take_in

    inbound.connect(take_in)
    return [pattern for pattern in urlpatterns if pattern.name.startswith(f"{settings.VEDETTE_PROVIDER}_")]
