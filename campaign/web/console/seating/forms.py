from typing import Any, cast

from django import forms
from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext_lazy

from campaign.referee import colleagues, latecomers, offers, seating
from campaign.referee.acts import Warrant
from campaign.roster.models import Person, Seat
from campaign.roster.services import Contact, enrol
from campaign.turns.models import Opening
from campaign.web.access import seats_by_address
from campaign.web.console.acting import ActForm
from campaign.web.lobby.fields import LineField
from rules.kernel.seats import MAX_NAME


def _address_field(*, required: bool) -> LineField:
    widget = forms.TextInput({"inputmode": "email", "autocapitalize": "off", "autocomplete": "off"})
    return LineField(label=gettext_lazy("Their email address"), max_length=400, required=required, widget=widget)


class SeatForm(ActForm):
    """Its reason is read by the players. Where no invitation could be opened, it seats a player by address."""

    def __init__(self, opening: Opening, author: Person, data: Any = None) -> None:
        super().__init__(opening, data, initial={"to": "person", "sheet": "stands", "language": author.language})
        self.fields["reason"].help_text = gettext_lazy("Every player will read it.")
        self.is_direct = seats_by_address(author)
        if self.is_direct:
            to = cast(forms.ChoiceField, self.fields["to"])
            to.choices = {**dict(cast(Any, to.choices)), "person": gettext_lazy("A player who has agreed")}
            self.fields["language"] = forms.ChoiceField(
                label=gettext_lazy("Their language"), choices=settings.LANGUAGES, required=False
            )

    @property
    def invites(self) -> bool:
        return self.cleaned_data["to"] == "person" and not self.is_direct

    def newcomer(self, warrant: Warrant) -> Person | None:
        """None for a bot or a caretaker. Call it in the act's transaction, so that a refusal keeps no address."""
        given = self.cleaned_data
        if given["to"] != "person":
            return None
        contact = Contact(offers.checked_address(given["address"]))
        return enrol(contact, language=given["language"], zone=warrant.author.zone)

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get("to") == "person" and given.get("address") == "":
            self.add_error("address", gettext_lazy("Give the player's address."))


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

    @transaction.atomic
    def hand_over(self, warrant: Warrant, seat: Seat) -> None:
        given = self.cleaned_data
        keeps, removes = given["sheet"] == "stands", given["removes_holder"]
        if self.invites:
            offers.offer_seat(warrant, seat=seat, address=given["address"], keeps_sheet=keeps, removes_holder=removes)
        else:
            to = self.newcomer(warrant)
            seating.hand_over(warrant, seat=seat, to=to, keeps_sheet=keeps, to_caretaker=given["to"] == "caretaker")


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

    @transaction.atomic
    def add(self, warrant: Warrant) -> None:
        given = self.cleaned_data
        if self.invites:
            offers.offer_new_seat(warrant, name=given["name"], address=given["address"], site=given["site"])
        else:
            latecomers.add_seat(warrant, name=given["name"], to=self.newcomer(warrant), site=given["site"])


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
