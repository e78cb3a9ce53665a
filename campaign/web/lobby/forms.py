from typing import Any

from django import forms
from django.conf import settings
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.lobby.invitations import MAILS_A_DAY, read_addresses
from campaign.lobby.scenarios import read_upload
from campaign.web.account.forms import AddressField
from campaign.web.lobby.fields import seat_name_field, zone_field
from rules.kernel.scenarios import ScenarioError
from rules.kernel.tomlfiles import MAX_BYTES


class UploadForm(forms.Form):
    file = forms.FileField(label=gettext_lazy("Scenario file (TOML)"))

    def clean_file(self) -> str:
        try:
            return read_upload(self.cleaned_data["file"].read(MAX_BYTES + 1))
        except ScenarioError as error:
            raise forms.ValidationError(str(error)[:500]) from None


class InviteForm(forms.Form):
    addresses = forms.CharField(
        label=gettext_lazy("Their addresses"),
        help_text=gettext_lazy("Paste them as they come. Nobody gets game mail before accepting."),
        max_length=20_000,
        widget=forms.Textarea(
            {"rows": 3, "placeholder": "ann@example.org, bob@example.org", "inputmode": "email", "spellcheck": "false"}
        ),
    )

    def clean_addresses(self) -> list[str]:
        try:
            addresses = read_addresses(self.cleaned_data["addresses"])
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None
        if not 1 <= len(addresses) <= MAILS_A_DAY:
            raise forms.ValidationError(_("Give 1 to %(most)s addresses.") % {"most": MAILS_A_DAY})
        return addresses


class PlayerForm(forms.Form):
    email = AddressField(label=gettext_lazy("The player's address"))
    seat_name = seat_name_field(required=True)
    language = forms.ChoiceField(label=gettext_lazy("Their language"), choices=settings.LANGUAGES)

    def __init__(self, data: QueryDict | None, *, language: str) -> None:
        super().__init__(data, initial={"language": language})
        self.fields["email"].widget.attrs["autocomplete"] = "off"
        self.fields["seat_name"].label, self.fields["seat_name"].help_text = _("Name of their side"), ""


class AnswerForm(forms.Form):
    seat_name = seat_name_field(required=True)
    language = forms.ChoiceField(label=gettext_lazy("Language of your reports"), choices=settings.LANGUAGES)
    terms = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, *, language: str, zone: str) -> None:
        super().__init__(data, initial={"language": language, "zone": zone})
        self.fields["zone"] = zone_field(zone)

    def ask_which_account(self, *, own: str, invited: str) -> None:
        self.fields["account"] = forms.ChoiceField(
            label=_("This invitation was sent to another address. Who takes the seat?"),
            choices=[
                ("own", _("%(address)s, as I am signed in") % {"address": own}),
                ("invited", _("%(address)s: sign me in with it instead") % {"address": invited}),
            ],
            widget=forms.RadioSelect,
        )

    @property
    def answers(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in ("seat_name", "language", "zone", "terms")}
