import secrets

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaign.api.tokens import LONGEST_NAME
from campaign.roster.access import seats_of
from campaign.roster.models import Person, Seat


class TokenForm(forms.Form):
    nonce = forms.CharField(widget=forms.HiddenInput, min_length=32, initial=lambda: secrets.token_hex(16))
    name = forms.CharField(label=_("Name"), max_length=LONGEST_NAME, help_text=_("What it is for, such as “My bot”."))
    seat = forms.ChoiceField(label=_("It can reach"), required=False)
    is_read_only = forms.BooleanField(label=_("Read only: it gives no orders and sends no messages"), required=False)

    def __init__(self, person: Person, data: QueryDict | None = None) -> None:
        super().__init__(data, label_suffix="")
        seats = seats_of(person).filter(campaign__parent=None).order_by("campaign__slug", "id")
        self._seats = {f"{seat.campaign.slug}/{seat.code}": seat for seat in seats}
        choices = [(id, f"{seat.campaign.name} · {seat.name}") for id, seat in self._seats.items()]
        field = self.fields["seat"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [*choices, ("", _("All my campaigns"))]
        field.initial = next(iter(self._seats), "")

    def clean_seat(self) -> Seat | None:
        return self._seats.get(self.cleaned_data["seat"])
