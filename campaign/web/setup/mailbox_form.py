"""The club's mailbox and the site's address, as people type them."""

import re
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.environment import Environment, is_in_environment, read_own_address
from campaign.roster.models import Campaign
from campaign.web.account.forms import AddressField
from campaign.web.setup import accounts
from campaign.web.setup.accounts import Account
from campaign.web.setup.fields import HostField, PortField, SecurityField, SiteField, verbatim
from campaign.web.setup.providers import PROVIDERS, Provider, Server, provider_of

OTHER = "other"
_WANT_APP_PASSWORDS = {
    server.host
    for each in PROVIDERS.values()
    for server in (each.imap, each.smtp)
    if server and each.wants_app_password
}
KEYS = {"address": "VEDETTE_ADDRESS", "is_dedicated": "VEDETTE_IMAP_DEDICATED", "site": "VEDETTE_URL"}


class MailboxForm(forms.Form):
    address = AddressField(label=gettext_lazy("The mailbox's address"), required=False)
    provider = forms.ChoiceField(
        label=gettext_lazy("Its provider"),
        required=False,
        choices=[
            ("", gettext_lazy("Tell from the address")),
            *((key, provider.name) for key, provider in PROVIDERS.items()),
            (OTHER, gettext_lazy("Another: I will give its servers")),
        ],
    )
    password = forms.CharField(
        label=gettext_lazy("Its password"),
        required=False,
        max_length=1000,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    user = forms.CharField(
        label=gettext_lazy("User name"),
        help_text=gettext_lazy("Leave it empty if it is the address."),
        required=False,
        max_length=254,
        widget=verbatim(),
    )
    imap_host = HostField(gettext_lazy("Incoming server (IMAP)"), "imap.example.org")
    imap_port, imap_security = PortField(), SecurityField()
    smtp_host = HostField(gettext_lazy("Outgoing server (SMTP)"), "smtp.example.org")
    smtp_port, smtp_security = PortField(), SecurityField()
    is_dedicated = forms.BooleanField(
        label=gettext_lazy("This mailbox is for Vedette alone"),
        help_text=gettext_lazy("It then reads every new mail. Otherwise it takes only replies to its own."),
        required=False,
    )
    is_moving = forms.BooleanField(label=gettext_lazy("Change the address all the same"), required=False)
    site = SiteField(label=gettext_lazy("Public address, if it has one"), required=False)

    def __init__(self, data: QueryDict | None, saved: Environment) -> None:
        self.saved = saved
        self.changes: dict[str, str] = {}
        self.fixing = {"imap": accounts.keys_that_fix_reading(), "smtp": accounts.keys_that_fix_sending(saved)}
        both = {"imap": accounts.reading_account(saved), "smtp": accounts.sending_account(saved)}
        self.accounts = {way: account for way, account in both.items() if not self.fixing[way]}
        super().__init__(data, initial=self._initial())
        for name, key in KEYS.items():
            if is_in_environment(key):
                self.fields[name].disabled, self.fields[name].help_text = True, set_elsewhere(key)
        for name in list(self.fields):
            way = name.partition("_")[0]
            if self.fixing.get(way) or (name in ("provider", "password", "user") and not self.accounts):
                del self.fields[name]
        if any(self.accounts.values()):
            self.fields["password"].help_text = _("One is saved. Leave this empty to keep it.")

    def _initial(self) -> dict[str, Any]:
        saved, known = self.saved, {way: account for way, account in self.accounts.items() if account}
        address = "" if saved.address.endswith(".localhost") else saved.address
        initial: dict[str, Any] = {
            "address": address,
            "site": saved.url if saved.is_url_given else "",
            "is_dedicated": bool(saved.imap and saved.imap.is_dedicated),
            "imap_security": "ssl",
            "smtp_security": "ssl",
        }
        for way, account in reversed(known.items()):
            initial["user"] = "" if account.user == address else account.user
            initial[f"{way}_host"], initial[f"{way}_port"] = account.server.host, account.server.port
            initial[f"{way}_security"] = "ssl" if account.server.is_ssl else "tls"
        if known:
            fitting = (key for key, each in PROVIDERS.items() if known.items() <= _accounts_at(each, address).items())
            initial["provider"] = next(fitting, OTHER)
        return initial

    def clean_address(self) -> str:
        address: str = self.cleaned_data["address"]
        try:
            return address and read_own_address(address)
        except ValueError:
            cause = _("Vedette needs an address with no +, no accent, and at most 30 characters before the @.")
            raise forms.ValidationError(cause) from None

    def clean_password(self) -> str:
        password: str = re.sub(r"[\u200b\ufeff]", "", self.cleaned_data["password"]).strip()
        if not re.sub(r"[\u00a0\u202f]", " ", password).isprintable():
            raise forms.ValidationError(_("This holds a line break or an invisible character. Type it by hand."))
        return password

    def clean(self) -> None:
        if "site" in self.changed_data and "site" in self.cleaned_data:
            self.changes["VEDETTE_URL"] = self.cleaned_data["site"]
        if self.touches_mail and not self.errors:
            self._clean_mailbox()
        # Or the next try would keep the old password, and nobody would know.
        if self.errors and self.cleaned_data.get("password"):
            self.add_error("password", _("Type the password again: this page never shows it."))

    @property
    def touches_mail(self) -> bool:
        return bool(set(self.changed_data) - {"site"})

    def _clean_mailbox(self) -> None:
        if not (address := self.cleaned_data["address"]):
            self.add_error("address", _("This needs one email address, such as ann@example.org."))
            return
        self._check_move(address)
        for name, value in ("address", address), ("is_dedicated", "yes" if self.cleaned_data["is_dedicated"] else ""):
            if name in self.changed_data:
                self.changes[KEYS[name]] = value
        wanted = self._wanted(address) if self.accounts else {}
        if password := self.cleaned_data.get("password", ""):
            if any(account.server.host in _WANT_APP_PASSWORDS for account in wanted.values()):
                password = "".join(password.split())  # the spaces are only there to make it readable
            if "imap" in wanted:
                self.changes |= accounts.reading_settings(wanted["imap"], password, self.saved)
            if "smtp" in wanted:
                self.changes |= accounts.sending_settings(wanted["smtp"], password)
        elif any(account != self.accounts[way] for way, account in wanted.items()):
            again = _("The server or the user has changed. Type the password: the saved one goes to no other.")
            self.add_error("password", again if any(self.accounts.values()) else _("Type the mailbox's password."))

    def _check_move(self, address: str) -> None:
        is_new = self.initial["address"] and address.lower() != self.initial["address"].lower()
        if is_new and not self.cleaned_data["is_moving"] and Campaign.objects.exclude(state="finished").exists():
            cause = _(
                "A campaign is under way. Replies to mail from the old address will no longer be read: "
                "resend each player's report from the referee's console."
            )
            self.add_error("is_moving", cause)

    def _wanted(self, address: str) -> dict[str, Account]:
        if (choice := self.cleaned_data["provider"]) == OTHER:
            typed = {way: self._typed(way, address) for way in self.accounts}
            return {way: account for way, account in typed.items() if account}
        provider = PROVIDERS.get(choice) or provider_of(address)
        if provider and provider.imap:
            return {way: account for way, account in _accounts_at(provider, address).items() if way in self.accounts}
        unknown = _("The address does not say who the provider is. Choose it from the list.")
        self.add_error("provider", provider.advice if provider else unknown)
        return {}

    def _typed(self, way: str, address: str) -> Account | None:
        host, port, security = (self.cleaned_data[f"{way}_{part}"] for part in ("host", "port", "security"))
        if not host:
            self.add_error(f"{way}_host", _("Give the server's name, from your provider's help on mail programs."))
            return None
        with_ssl, with_starttls = {"imap": (993, 143), "smtp": (465, 587)}[way]
        # A usual port says which kind it is more surely than a list left as it was.
        is_ssl = port == with_ssl or (port != with_starttls and security != "tls")
        server = Server(host, port or (with_ssl if is_ssl else with_starttls), is_ssl)
        return Account(server, self.cleaned_data["user"] or address)


def _accounts_at(provider: Provider, address: str) -> dict[str, Account]:
    servers = {"imap": provider.imap, "smtp": provider.smtp}
    return {way: Account(server, provider.user_for(address)) for way, server in servers.items() if server}


def set_elsewhere(key: str) -> str:
    return _("This is set by %(key)s in Vedette's environment, and can be changed only there.") % {"key": key}
