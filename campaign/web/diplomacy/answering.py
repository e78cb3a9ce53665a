"""Turns a button or a form of the diplomacy page into an order."""

from dataclasses import dataclass

from django import forms
from django.db import transaction
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.mail.inbound.inbox import read_mail
from campaign.roster.models import Seat
from campaign.roster.services import lock_campaign
from campaign.turns.editing import amend_sheet
from campaign.turns.kept import receipts_of
from campaign.turns.models import Opening
from campaign.turns.receipts import Receipt
from campaign.turns.refusals import Refused
from campaign.turns.selectors import game_at, game_now
from campaign.web.diplomacy.cards import fingerprint
from campaign.web.diplomacy.prompts import AffairForm
from rules.kernel.extras import Affair
from rules.kernel.game import Game
from rules.kernel.parser import MAX_LINE, Parser


class Stamp(forms.Form):
    """What every form of the page carries. A button adds its line."""

    opening = forms.UUIDField()
    key = forms.CharField(max_length=100, required=False)
    affair = forms.CharField(max_length=100, required=False)
    seen = forms.CharField(max_length=100, required=False)
    line = forms.CharField(max_length=MAX_LINE, required=False)


@dataclass(frozen=True)
class Outcome:
    receipt: Receipt | None = None  # if the order was taken
    form: AffairForm | None = None
    refusal: str = ""
    unsent: str = ""  # the order, as the player reads it
    status: int = 400


@transaction.atomic
def answer(seat: Seat, data: QueryDict) -> Outcome:
    stamp, campaign = Stamp(data), lock_campaign(seat.campaign_id)
    opening = campaign.openings.filter(id=stamp.cleaned_data["opening"]).first() if stamp.is_valid() else None
    unreadable = Outcome(refusal=_("That form could not be read. Try again from this page."))
    if opening is None:
        return unreadable
    game, id, line = game_now(campaign), stamp.cleaned_data["affair"], stamp.cleaned_data["line"]
    affair, form = _affair(game, seat, id), None
    if not line:
        # A form that is no longer on the page is read as it was, to show what had been typed in it.
        source = game if affair and affair.verb else game_at(opening)
        shown = _affair(source, seat, id)
        if shown is None or not shown.verb:
            return unreadable
        form = AffairForm(shown, source.desk(seat.code), data)
        if not form.is_valid():
            return Outcome(form=form, refusal=_("Nothing was sent. Check the form below."))
        line = form.line
    is_stale = bool(id) and (affair is None or fingerprint(affair) != stamp.cleaned_data["seen"])
    return _send(seat, opening, game, line, form, stamp.cleaned_data["key"], is_stale)


def _send(
    seat: Seat, opening: Opening, game: Game, line: str, form: AffairForm | None, key: str, is_stale: bool
) -> Outcome:
    read = Parser(game.ruleset.verbs).read(line)
    order = read[0] if isinstance(read, list) and read else None
    spelt = game.desk(seat.code).spell(order) if order else ""
    if is_stale:
        last = receipts_of(seat, opening).first()
        if last and last.receipt.acts == (spelt,):  # a double click
            return Outcome(last.receipt)
        if opening.is_open:
            refusal = _("Things have changed since you loaded that page. Look again before you answer.")
            return Outcome(None, form, refusal, spelt, 409)
    # A line of the sheet can safely come twice, and must count again if it was taken back in between.
    key = f"{key} {line}" if key and order and order.declaration.at_once else ""
    read_mail(seat.campaign_id)  # a mail that came first must not be applied after this
    try:
        receipt = amend_sheet(seat=seat, opening=opening, lines=[line], received_at=timezone.now(), key=key)
    except Refused as error:
        return Outcome(None, form, str(error), spelt, 409)
    if errors := [f"{problem.cause} {problem.fix}" for problem in receipt.problems if problem.severity == "error"]:
        return Outcome(None, form, " ".join(errors).strip(), spelt)
    return Outcome(receipt)


def _affair(game: Game, seat: Seat, id: str) -> Affair | None:
    return next((affair for affair in game.ruleset.affairs(game.view(seat.code)) if affair.id == id), None)
