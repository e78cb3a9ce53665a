"""The preview of a draft, and its commit."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from campaign.referee import fixing
from campaign.referee.acts import MAX_REASON, Warrant
from campaign.roster.models import Campaign, Person
from campaign.turns.models import Opening
from campaign.turns.refusals import Refused
from campaign.turns.selectors import current_opening
from campaign.web.console.acting import ActForm, shows_secrets
from campaign.web.console.fixing.drafts import Draft, draft_page
from rules.kernel.report import Items


class CommitForm(ActForm):
    text = forms.CharField(widget=forms.HiddenInput)
    seen = forms.CharField(widget=forms.HiddenInput, max_length=64)


@shows_secrets
@require_http_methods(["GET", "POST"])
def preview(request: HttpRequest, person: Person, campaign: Campaign) -> HttpResponse:
    if request.method != "POST":
        return redirect("override", campaign.slug)
    opening, text = current_opening(campaign), request.POST.get("text", "")
    reason = request.POST.get("reason", "")
    if "commit" not in request.POST:
        return show_preview(request, person, opening, text, reason=reason)
    form = CommitForm(opening, request.POST)
    if form.carry_out(person, lambda warrant: fixing.override(warrant, lines=[text], seen=form.cleaned_data["seen"])):
        messages.success(request, _("The override is made, and on the record."))
        return redirect("override", campaign.slug)
    campaign.refresh_from_db()
    return show_preview(request, person, current_opening(campaign), text, reason=reason, failed=form)


def show_preview(
    request: HttpRequest, person: Person, opening: Opening, text: str, *, reason: str, failed: ActForm | None = None
) -> HttpResponse:
    """Back to the draft, if the lines will not do."""
    campaign = opening.campaign
    try:
        shown = fixing.preview(Warrant(person, campaign, opening.id, reason[:MAX_REASON]), lines=[text])
    except Refused as refusal:
        cause = _("Put the refused lines right first.") if isinstance(refusal, fixing.LinesRefused) else str(refusal)
        return draft_page(request, Draft(person, opening, text, reason), cause, 409 if failed else 400)
    form = CommitForm(opening, initial={"text": text, "seen": shown.seen, "reason": reason})
    form.fields["reason"].help_text = _("It goes on the record, and to the seats that are told.")
    context = {
        "campaign": campaign,
        "opening": opening,
        "preview": shown,
        "changes": (Items(tuple(shown.changes)),),
        "form": form,
        "errors": [error for errors in failed.errors.values() for error in errors] if failed else [],
        "tab": "pen",
    }
    return render(request, "console/fixing/preview.html", context, status=failed.status if failed else 200)
