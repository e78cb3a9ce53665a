from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from campaign.roster.locales import city_zones
from campaign.roster.models import Person
from campaign.roster.preferences import PREFERENCES, ZONE, Value, set_preference
from campaign.roster.services import read_address


class AddressField(forms.CharField):
    # Not type="email": a browser would refuse `Ann Lee <ann@example.org>`, which is what address books copy.
    widget = forms.TextInput(
        {"inputmode": "email", "autocomplete": "email", "autocapitalize": "none", "spellcheck": "false"}
    )

    def to_python(self, value: Any) -> str:
        try:
            return read_address(text) if (text := super().to_python(value)) else ""
        except ValueError:
            raise forms.ValidationError(_("This needs one email address, such as ann@example.org.")) from None


class SignInForm(forms.Form):
    email = AddressField(label=_("Your email address"))


class NewAddressForm(forms.Form):
    email = AddressField(label=_("Add an address"), help_text=_("We send a link there, to check that it is yours."))


class HostForm(forms.Form):
    email = AddressField(label=_("Address of a new host"), help_text=_("They can sign in with it at once."))


class ErasureForm(forms.Form):
    email = AddressField(label=_("To confirm, type your email address"))

    def __init__(self, person: Person, data: Any = None) -> None:
        super().__init__(data)
        self.person = person
        self.fields["email"].widget.attrs["autocomplete"] = "off"

    def clean_email(self) -> str:
        if not self.person.has_address(email := str(self.cleaned_data["email"])):
            raise forms.ValidationError(_("That is not an address of this account, so nothing was erased."))
        return email


class PreferencesForm(forms.Form):
    """Each field is named after that of a preference."""

    language = forms.ChoiceField(label=_("Language"), choices=settings.LANGUAGES)
    zone = forms.CharField(label=_("Time zone"), widget=forms.Select, max_length=64)
    messages = forms.ChoiceField(
        label=_("Other players' messages reach me"),
        choices=[
            (Person.Messages.AT_ONCE, _("At once")),
            (Person.Messages.DAILY, _("Together, once a day")),
            (Person.Messages.WITH_REPORT, _("With the turn's report")),
        ],
        widget=forms.RadioSelect,
    )
    takes_reminders = forms.BooleanField(label=_("Remind me before a deadline when I owe orders"), required=False)
    takes_digest = forms.BooleanField(label=_("One digest a day in place of reminders"), required=False)
    takes_html = forms.BooleanField(label=_("Formatted mail, with the map in the page"), required=False)

    def __init__(self, person: Person, data: Any = None) -> None:
        super().__init__(data, initial={each.field: getattr(person, each.field) for each in PREFERENCES})
        self.person = person
        zones = sorted({person.zone, *city_zones()})
        self.fields["zone"].widget.choices = [(zone, zone.replace("_", " ")) for zone in zones]

    def clean_zone(self) -> Value:
        try:
            return ZONE.read(self.cleaned_data["zone"])
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None

    def save(self) -> None:
        for preference in PREFERENCES:
            set_preference(self.person, preference, self.cleaned_data[preference.field])
