"""Orders entered for a player."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.referee.acts import Warrant
from campaign.referee.proxy import enter_orders
from campaign.roster.models import Campaign, Person
from campaign.turns.models import Opening, Sheet
from campaign.turns.proxy import read_for_player
from campaign.turns.refusals import Refused
from campaign.turns.selectors import current_opening, game_now
from campaign.turns.sheets import sheet_of, sheets_of
from campaign.web.access import get_or_post
from campaign.web.console.acting import ActForm, shows_secrets
from rules.kernel.help import usage

_TYPING = {"class": "orders", "rows": 7, "spellcheck": "false", "autocapitalize": "characters", "autocomplete": "off"}


class SheetForm(ActForm):
    lines = forms.CharField(label=gettext_lazy("Their whole sheet"), required=False, widget=forms.Textarea(_TYPING))
    revision = forms.IntegerField(widget=forms.HiddenInput)


@shows_secrets
@get_or_post
def orders_for(request: HttpRequest, person: Person, campaign: Campaign) -> HttpResponse:
    opening, code = current_opening(campaign), request.GET.get("seat", "")
    sheets = {code: sheet for code, sheet in sheets_of(opening).items() if sheet.seat.holder_id}
    if code and code not in sheets:
        raise Http404
    context = {"campaign": campaign, "opening": opening, "sheets": sheets.values(), "tab": "pen", "fix": "orders-for"}
    if not (code and opening.is_open):
        return render(request, "console/fixing/orders.html", context)

    sheet, form = sheets[code], None
    if request.method == "POST" and "check" not in request.POST:
        form = SheetForm(opening, request.POST)

        def enter(warrant: Warrant) -> None:
            given = form.cleaned_data
            enter_orders(warrant, seat=code, lines=[given["lines"]], revision=given["revision"])

        if form.carry_out(person, enter):
            done = _("The orders are entered, and %(seat)s is being sent the receipt.")
            messages.success(request, done % {"seat": sheet.seat.name})
            return HttpResponseRedirect(request.get_full_path())
        sheet = sheet_of(opening, sheet.seat)
    shown = _sheet_context(request, opening, sheet, form)
    return render(request, "console/fixing/orders.html", context | shown, status=form.status if form else 200)


def _sheet_context(request: HttpRequest, opening: Opening, sheet: Sheet, form: SheetForm | None) -> dict[str, object]:
    game, posted = game_now(opening.campaign), request.POST
    desk = game.desk(sheet.seat.code)
    standing = [desk.spell(line) for line in sheet.lines]
    text = posted.get("lines", "\n".join(standing))
    has_moved = bool(posted) and posted.get("revision") != str(sheet.revision)
    # The page shows the sheet as it now stands, so the form may now be sent for that revision.
    if form:
        form.data = {**dict(form.data.items()), "revision": sheet.revision}
    else:
        form = SheetForm(opening, initial={"lines": text, "revision": sheet.revision, "reason": posted.get("reason")})
    form.fields["reason"].help_text = _("%(seat)s gets a receipt, with your reason.") % {"seat": sheet.seat.name}
    try:
        reading = read_for_player(game, sheet, text.splitlines())
        problems, orders = reading.problems[:50], reading.amendment.sheet
    except Refused:
        problems, orders = [], []
    return {
        "sheet": sheet,
        "form": form,
        "problems": [problem for problem in problems if problem.severity != "error" or "lines" not in form.errors],
        "is_checked": "check" in posted and not problems,
        "has_moved": has_moved,
        "standing": standing,
        "usage": [line for verb in desk.open_verbs if not verb.at_once for line in usage(verb)],
        "scene": game.ruleset.scene(desk.view, orders),
    }
