"""What is known of common mail providers. Where + addresses are not certain, the test mail finds out."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Server:
    host: str
    port: int
    is_ssl: bool = True  # or else STARTTLS

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


@dataclass(frozen=True)
class Provider:
    name: str
    domains: str = ""  # of its addresses
    imap: Server | None = None  # none if it will not do, and then `advice` says why
    smtp: Server | None = None
    advice: "StrOrPromise" = ""
    wants_app_password: bool = False
    signs_in_without_domain: bool = False

    def user_for(self, address: str) -> str:
        return address.partition("@")[0] if self.signs_in_without_domain else address


_OWN_PASSWORD = _("Give the mailbox's own password, not that of your customer account.")
_IF_REFUSED = _("If your usual password is refused, make one for mail programs in the account's settings.")
_NO_PASSWORD = _("This provider does not let a program sign in with a password. Use a mailbox from another.")
_NO_PLUS = _("This provider has no addresses with a +, which replies need. Use a mailbox from another.")

PROVIDERS = {
    "fastmail": Provider(
        "Fastmail",
        "fastmail.com fastmail.fm",
        Server("imap.fastmail.com", 993),
        Server("smtp.fastmail.com", 465),
        _("Make an app password in Fastmail's security settings. Your plan must include IMAP."),
        wants_app_password=True,
    ),
    "free": Provider(
        "Free",
        "free.fr",
        Server("imap.free.fr", 993),
        Server("smtp.free.fr", 465),
        _("Switch on authenticated SMTP in the mailbox's settings at Free."),
        signs_in_without_domain=True,
    ),
    "gandi": Provider("Gandi", "", Server("mail.gandi.net", 993), Server("mail.gandi.net", 465), _OWN_PASSWORD),
    "gmail": Provider(
        "Gmail",
        "gmail.com googlemail.com",
        Server("imap.gmail.com", 993),
        Server("smtp.gmail.com", 465),
        _("Turn on 2-step verification in the Google account, then search its settings for “App passwords”."),
        wants_app_password=True,
    ),
    "icloud": Provider(
        "iCloud",
        "icloud.com me.com mac.com",
        Server("imap.mail.me.com", 993),
        Server("smtp.mail.me.com", 587, is_ssl=False),
        _("Make an app-specific password in the Apple account's security settings."),
        wants_app_password=True,
    ),
    "infomaniak": Provider(
        "Infomaniak",
        "ik.me ikmail.com etik.com",
        Server("mail.infomaniak.com", 993),
        Server("mail.infomaniak.com", 465),
        _OWN_PASSWORD,
    ),
    "mailbox": Provider(
        "mailbox.org",
        "mailbox.org",
        Server("imap.mailbox.org", 993),
        Server("smtp.mailbox.org", 465),
        _IF_REFUSED,
    ),
    "orange": Provider(
        "Orange",
        "orange.fr wanadoo.fr",
        Server("imap.orange.fr", 993),
        Server("smtp.orange.fr", 465),
        _IF_REFUSED,
    ),
    "outlook": Provider(
        "Outlook, Hotmail",
        "outlook.com outlook.fr hotmail.com hotmail.fr hotmail.co.uk live.com live.fr msn.com",
        advice=_NO_PASSWORD,
    ),
    "ovh": Provider(
        "OVH (MX Plan)",
        "",
        Server("ssl0.ovh.net", 993),
        Server("ssl0.ovh.net", 465),
        _OWN_PASSWORD,
    ),
    "posteo": Provider(
        "Posteo",
        "posteo.de posteo.net posteo.eu posteo.org",
        Server("posteo.de", 993),
        Server("posteo.de", 465),
        _IF_REFUSED,
    ),
    "proton": Provider("Proton", "proton.me protonmail.com pm.me", advice=_NO_PASSWORD),
    "tuta": Provider("Tuta", "tuta.com tuta.io tutanota.com tutanota.de", advice=_NO_PASSWORD),
    "yahoo": Provider("Yahoo", "yahoo.com yahoo.fr yahoo.co.uk ymail.com", advice=_NO_PLUS),
}


def provider_of(address: str) -> Provider | None:
    domain = address.rpartition("@")[2].lower()
    return next((provider for provider in PROVIDERS.values() if domain in provider.domains.split()), None)
