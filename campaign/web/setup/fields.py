"""Servers, ports and web addresses, as people type and paste them."""

import re
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.environment import read_site
from rules.kernel.words import clean

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_HOST = re.compile(r"(?:[a-z0-9][a-z0-9_-]{0,62}\.)*[a-z0-9][a-z0-9_-]{0,62}")
_AT_HOME = re.compile(r"([0-9.]+|[^.:]+|.+\.local)(:[0-9]+)?/?")  # such an address has no certificate


def verbatim(**attributes: str) -> forms.TextInput:
    """A phone must not correct it."""
    return forms.TextInput({"autocapitalize": "none", "spellcheck": "false", "autocomplete": "off", **attributes})


class HostField(forms.CharField):
    def __init__(self, label: "StrOrPromise", example: str) -> None:
        widget = verbatim(placeholder=example, inputmode="url")
        super().__init__(label=label, required=False, max_length=253, widget=widget)

    def to_python(self, value: Any) -> str:
        host = clean(super().to_python(value) or "").lower().rpartition("://")[2].rstrip("/.")
        if host and not _HOST.fullmatch(host):
            raise forms.ValidationError(_("Give only the server's name, like mail.example.org."))
        return host


class PortField(forms.IntegerField):
    def __init__(self) -> None:
        widget = verbatim(inputmode="numeric")
        super().__init__(label=gettext_lazy("Port"), required=False, min_value=1, max_value=65535, widget=widget)


class SecurityField(forms.ChoiceField):
    """There is no third choice: a password never travels in the clear."""

    def __init__(self) -> None:
        choices = [("ssl", "SSL/TLS"), ("tls", "STARTTLS")]
        super().__init__(label=gettext_lazy("Security"), required=False, choices=choices)

    def has_changed(self, initial: Any, data: Any) -> bool:
        return bool(data) and super().has_changed(initial, data)


class SiteField(forms.CharField):
    widget = verbatim(placeholder="https://vedette.example.org", inputmode="url")

    def to_python(self, value: Any) -> str:
        if not (text := clean(super().to_python(value) or "").lower()):
            return ""
        try:
            scheme = "" if "://" in text else "http://" if _AT_HOME.fullmatch(text) else "https://"
            url = urlsplit(read_site(scheme + text))
            if _HOST.fullmatch(host := (url.hostname or "").encode("idna").decode()):
                # A browser leaves the usual port out of its Origin, which must match.
                is_usual = url.port in (None, {"http": 80, "https": 443}[url.scheme])
                return f"{url.scheme}://{host}" + ("" if is_usual else f":{url.port}")
        except ValueError:
            pass
        raise forms.ValidationError(_("Give an address like https://vedette.example.org, with nothing after the name."))
