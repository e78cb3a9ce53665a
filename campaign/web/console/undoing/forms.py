from datetime import timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.referee.undoing import seats_to_unlock
from campaign.turns.models import Opening
from campaign.turns.schedules import read_schedule
from campaign.web.console.acting import ActForm


class AnnulForm(ActForm):
    turn = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, opening: Opening, data: Any = None, **options: Any) -> None:
        super().__init__(opening, data, auto_id="annul-%s", **options)
        self.fields["reason"].help_text = _("Every player will read it.")


class UnlockForm(ActForm):
    # Any code will do here: the act judges them, and knows the second click of a double one for what it is.
    seats = forms.Field(label=gettext_lazy("Who may change their orders"), widget=forms.CheckboxSelectMultiple)
    deadline = forms.DateTimeField(
        label=gettext_lazy("New deadline"), widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
    )

    def __init__(self, opening: Opening, data: Any = None) -> None:
        usual = max(read_schedule(opening.campaign.schedule).usual_turn, timedelta(hours=1))
        super().__init__(opening, data, auto_id="unlock-%s", initial={"deadline": timezone.localtime() + usual})
        self.locked = [(seat.code, seat.name) for seat in seats_to_unlock(opening)]
        self.fields["seats"].widget.choices = self.locked
        self.fields["deadline"].help_text = timezone.get_current_timezone_name().replace("_", " ")
        self.fields["reason"].help_text = _("Every player will read it.")


class RerunForm(ActForm):
    def __init__(self, opening: Opening, data: Any = None) -> None:
        super().__init__(opening, data, auto_id="rerun-%s")
        self.fields["reason"].required, self.fields["reason"].widget = False, forms.HiddenInput()
