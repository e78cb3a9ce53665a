"""The forms that send a message or a letter."""

import secrets
from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.roster.models import Seat
from campaign.turns.sending import NotSent
from campaign.turns.threads import Sent, say
from campaign.web.diplomacy.correspondents import Directory


class MessageForm(forms.Form):
    text = forms.CharField(
        label=gettext_lazy("Your message"),
        strip=False,
        widget=forms.Textarea({"rows": 5}),
        error_messages={"required": gettext_lazy("This message is empty.")},
    )
    key = forms.CharField(widget=forms.HiddenInput, initial=secrets.token_urlsafe, required=False)

    def send(self, seat: Seat, to: Sequence[str]) -> Sent | None:
        """None if the form has errors."""
        if not self.is_valid():
            return None
        text, key = self.cleaned_data["text"], self.cleaned_data["key"]
        try:
            # The Back button brings an old key with it, and what is written then is a new message.
            return say(seat=seat, to=to, text=text, key=key and f"{key} {to} {text}")
        except NotSent as error:
            self.add_error("text", str(error))
            return None


class NewMessageForm(MessageForm):
    to = forms.MultipleChoiceField(
        label=gettext_lazy("To whom"),
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": gettext_lazy("This message does not say who it is for.")},
    )
    field_order = ["to", "text"]

    def __init__(self, directory: Directory, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field = self.fields["to"]
        assert isinstance(field, forms.MultipleChoiceField)
        field.choices = [
            (each.code, _("%(name)s (bot)") % {"name": each.name} if each.is_bot and not each.icon else each.name)
            for each in directory.others
        ]


class LetterForm(MessageForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["text"].label = _("Your letter")
