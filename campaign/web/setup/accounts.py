"""A mailbox's two accounts, to read and to send, as settings."""

from dataclasses import dataclass
from urllib.parse import quote

from django.conf import settings

from campaign.changeable import save_settings
from campaign.environment import Environment, is_in_environment
from campaign.mail.imap.models import Mailbox
from campaign.mail.imap.polling import CLOCK_SLACK
from campaign.mail.outbound import outbox, plain
from campaign.mail_environment import IMAP_SECRETS
from campaign.web.setup.providers import Server


@dataclass(frozen=True)
class Account:
    """Where a password goes."""

    server: Server
    user: str


def reading_account(saved: Environment) -> Account | None:
    imap = saved.imap
    return Account(Server(imap.host, imap.port, not imap.starts_in_clear), imap.user) if imap else None


def sending_account(saved: Environment) -> Account | None:
    smtp = saved.smtp
    return Account(Server(smtp.host, smtp.port, smtp.scheme == "smtp+ssl"), smtp.user) if smtp.host else None


def keys_that_fix_reading() -> list[str]:
    """A password in the environment fixes the server too, or the page could send it to another."""
    return [key for key in ("VEDETTE_IMAP_URL", *IMAP_SECRETS) if is_in_environment(key)]


def keys_that_fix_sending(saved: Environment) -> list[str]:
    return ["VEDETTE_PROVIDER"] if saved.provider.name else ["EMAIL_URL"] if is_in_environment("EMAIL_URL") else []


def reading_settings(account: Account, password: str, saved: Environment) -> dict[str, str]:
    url = f"imap+{_security(account)}://{quote(account.user, safe='')}@{account.server}"
    if saved.imap and saved.imap.user == account.user and saved.imap.folder != "INBOX":
        url += f"/{quote(saved.imap.folder)}"
    return dict.fromkeys(IMAP_SECRETS, "") | {"VEDETTE_IMAP_URL": url, "VEDETTE_IMAP_PASSWORD": password}


def sending_settings(account: Account, password: str) -> dict[str, str]:
    who = f"{quote(account.user, safe='')}:{quote(password, safe='')}"
    return {"EMAIL_URL": f"smtp+{_security(account)}://{who}@{account.server}"}


def _security(account: Account) -> str:
    return "ssl" if account.server.is_ssl else "tls"


def save_mailbox(changes: dict[str, str]) -> None:
    save_settings(changes, before_use=_read_on)
    if "EMAIL_URL" in changes:
        outbox.retry_now()
        plain.retry_now()


def _read_on(new: Environment) -> None:
    """It may be the same mailbox on a renamed server. The orders that came while it could not be read must count."""
    before = Mailbox.objects.filter(name=str(settings.VEDETTE_IMAP)).first()
    if before and new.imap:
        since = max(before.since, before.read_at - CLOCK_SLACK) if before.read_at else before.since
        Mailbox.objects.get_or_create(name=str(new.imap), defaults={"since": since})
