"""Opening a link changes nothing: mail scanners open them too."""

from contextlib import suppress

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from campaign.referee import offers
from campaign.referee.models import Offer
from campaign.roster.languages import speaking
from campaign.roster.models import Person
from campaign.roster.services import person_at
from campaign.turns.refusals import Refused
from campaign.turns.schedules import read_schedule
from campaign.turns.selectors import current_opening, ruleset_of
from campaign.turns.words import schedule_in_words
from campaign.web.access import get_or_post, sign_in, visitor
from campaign.web.lobby.forms import AnswerForm
from rules.kernel.languages import spoken


@get_or_post
def offer(request: HttpRequest, token: str) -> HttpResponse:
    found, signed_in = offers.offer_by_token(token), visitor(request)
    if found is None or not found.is_open:
        return render(request, "offers/closed.html", {"offer": found}, status=200 if found else 404)
    if "decline" in request.POST:
        with suppress(Refused):  # the page then says what became of it
            offers.decline_offer(found)
        return redirect(request.path)

    form = _form(request, found, signed_in)
    status = 400 if form.errors else 200
    if form.is_valid():
        given = form.cleaned_data
        own = signed_in if given.get("account") == "own" else None
        try:
            person = offers.accept_offer(found, person=own, language=given["language"], zone=given["zone"])
        except Refused as refusal:
            form.add_error(None, str(refusal))
            status = 409
        else:
            if person != signed_in:
                sign_in(request, person)
            with speaking(person.language):
                return _let_in(request, found)
    ruleset = ruleset_of(found.campaign)
    context = {
        "offer": found,
        "form": form,
        "invitation": offers.invitation_in_words(found),
        "summary": ruleset.summary() if ruleset.summary else "",
        "terms": ruleset.latecomers.terms() if ruleset.latecomers else "",
        "turn": current_opening(found.campaign).turn,
        "pace": schedule_in_words(read_schedule(found.campaign.schedule)),
    }
    return render(request, "offers/answer.html", context, status=status)


def _form(request: HttpRequest, found: Offer, signed_in: Person | None) -> AnswerForm:
    owner = person_at(found.email)
    known = owner or signed_in
    language, zone = (known.language, known.zone) if known else (spoken(), settings.VEDETTE_ZONE)
    form = AnswerForm(request.POST if request.method == "POST" else None, language=language, zone=zone)
    del form.fields["seat_name"]
    if not (known or form.is_bound):
        form.fields["zone"].widget.attrs["data-guess-zone"] = True
    if signed_in and signed_in != owner:
        form.ask_which_account(own=signed_in.address, invited=found.email)
    return form


def _let_in(request: HttpRequest, accepted: Offer) -> HttpResponse:
    if accepted.seat:
        messages.success(request, _("The seat is yours. A briefing is on its way by mail."))
        return redirect("room", accepted.campaign.slug, accepted.seat.code)
    if accepted.role == Offer.Role.NEW_SEAT:
        messages.success(request, _("The seat is yours. Your first report will come by mail."))
        return redirect("/")
    messages.success(request, _("You are now a referee of %(campaign)s.") % {"campaign": accepted.campaign.name})
    return redirect("seating", accepted.campaign.slug)
