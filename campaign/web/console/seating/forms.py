from typing import Any

from django import forms
from django.utils.translation import gettext_lazy

from campaign.referee import colleagues, latecomers, offers, seating
from campaign.referee.acts import Warrant
from campaign.roster.models import Seat
from campaign.turns.models import Opening
from campaign.web.console.acting import ActForm
from campaign.web.lobby.fields import LineField
from rules.kernel.seats import MAX_NAME


def _address_field(*, required: bool) -> LineField:
    widget = forms.TextInput({"inputmode": "email", "autocapitalize": "off", "autocomplete": "off"})
    return LineField(label=gettext_lazy("Their email address"), max_length=400, required=required, widget=widget)


class SeatForm(ActForm):
    """Its reason is read by the players."""

    def __init__(self, opening: Opening, data: Any = None, **options: Any) -> None:
        super().__init__(opening, data, initial={"to": "person", "sheet": "stands"}, **options)
        self.fields["reason"].help_text = gettext_lazy("Every player will read it.")

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get("to") == "person" and given.get("address") == "":
            self.add_error("address", gettext_lazy("Give the address to which the invitation goes."))


class HandoverForm(SeatForm):
    to = forms.ChoiceField(
        label=gettext_lazy("Who takes it?"),
        choices=[
            ("person", gettext_lazy("A replacement, invited by mail")),
            ("caretaker", gettext_lazy("A caretaker, which only defends")),
            ("bot", gettext_lazy("A bot, which plays to win")),
        ],
        widget=forms.RadioSelect,
    )
    address = _address_field(required=False)
    removes_holder = forms.BooleanField(
        label=gettext_lazy("Remove the present player now: a caretaker minds the seat meanwhile"), required=False
    )
    sheet = forms.ChoiceField(
        label=gettext_lazy("Any orders already given for the turn"),
        choices=[("stands", gettext_lazy("They stand")), ("emptied", gettext_lazy("They are wiped"))],
        widget=forms.RadioSelect,
    )

    def hand_over(self, warrant: Warrant, seat: Seat) -> None:
        given = self.cleaned_data
        keeps, removes = given["sheet"] == "stands", given["removes_holder"]
        if given["to"] == "person":
            offers.offer_seat(warrant, seat=seat, address=given["address"], keeps_sheet=keeps, removes_holder=removes)
        else:
            seating.hand_over(warrant, seat=seat, to=None, keeps_sheet=keeps, to_caretaker=given["to"] == "caretaker")


class NewSeatForm(SeatForm):
    name = LineField(label=gettext_lazy("Name of the new side"), max_length=MAX_NAME)
    to = forms.ChoiceField(
        label=gettext_lazy("Who takes it?"),
        choices=[
            ("person", gettext_lazy("A newcomer or an eliminated player, invited by mail")),
            ("bot", gettext_lazy("A bot, which plays to win")),
        ],
        widget=forms.RadioSelect,
    )
    address = _address_field(required=False)
    site = LineField(
        label=gettext_lazy("Site"),
        help_text=gettext_lazy("Pick one on the map, or leave this empty for the best one on the day."),
        max_length=40,
        required=False,
    )

    def add(self, warrant: Warrant) -> None:
        given = self.cleaned_data
        if given["to"] == "person":
            offers.offer_new_seat(warrant, name=given["name"], address=given["address"], site=given["site"])
        else:
            latecomers.add_seat(warrant, name=given["name"], site=given["site"])


class QuietForm(ActForm):
    def __init__(self, opening: Opening, data: Any = None, **options: Any) -> None:
        super().__init__(opening, data, **options)
        self.fields["reason"].required = False


class InviteRefereeForm(QuietForm):
    address = _address_field(required=True)

    def invite(self, warrant: Warrant) -> None:
        offers.offer_refereeing(warrant, address=self.cleaned_data["address"])


class ButtonForm(QuietForm):
    """Each button is named after its act, and has the id of what it acts on."""

    withdraw = forms.UUIDField(required=False)
    call_off = forms.UUIDField(required=False)
    remove = forms.UUIDField(required=False)
    name_chief = forms.UUIDField(required=False)

    def clean(self) -> None:
        if not any(map(self.cleaned_data.get, ("withdraw", "call_off", "remove", "name_chief"))):
            self.add_error(None, gettext_lazy("That did not say what to do, so nothing was changed."))

    def press(self, warrant: Warrant) -> None:
        given = self.cleaned_data
        if given["withdraw"]:
            offers.withdraw_offer(warrant, offer=given["withdraw"])
        elif given["call_off"]:
            latecomers.withdraw_promise(warrant, latecomer=given["call_off"])
        elif given["remove"]:
            colleagues.remove_referee(warrant, person=given["remove"])
        else:
            colleagues.pass_on_chief(warrant, person=given["name_chief"])
