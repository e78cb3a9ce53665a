"""Reading an invitation, and answering it. Opening a link changes nothing: mail scanners open them too."""

from collections.abc import Callable

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from campaign.lobby.invitations import accept_invitation, decline_invitation, join_plan
from campaign.lobby.models import Guest, Plan
from campaign.lobby.plans import Refused, free_name
from campaign.lobby.selectors import guest_by_token, plan_by_link
from campaign.roster.languages import speaking
from campaign.roster.models import Person
from campaign.web.access import sign_in, visitor
from campaign.web.lobby.forms import AnswerForm
from campaign.web.lobby.terms import terms_of
from rules.kernel.languages import spoken
from rules.kernel.words import clean


def join(request: HttpRequest, token: str) -> HttpResponse:
    plan, person = plan_by_link(token), visitor(request)
    if plan is None:
        return render(request, "lobby/closed.html", status=404)
    if person is None:
        return render(request, "lobby/answer.html", terms_of(plan))
    if plan.host_id == person.id or plan.guests.filter(person=person).exists():
        return redirect(plan)
    return answer_as(request, plan, person, is_invited=False)


def answer_as(request: HttpRequest, plan: Plan, person: Person, *, is_invited: bool) -> HttpResponse:
    def accept(form: AnswerForm) -> Person:
        join_plan(plan, person=person, **form.answers)
        return person

    return _answer(request, plan, _form(request, person), accept, {"is_invited": is_invited})


def invitation(request: HttpRequest, token: str) -> HttpResponse:
    guest, signed_in = guest_by_token(token), visitor(request)
    if guest is None:
        return render(request, "lobby/closed.html", status=404)
    if signed_in and guest.person_id == signed_in.id:
        return redirect(guest.plan)
    if guest.state != Guest.State.INVITED or guest.has_lapsed:
        return render(request, "lobby/closed.html", {"guest": guest})
    if "decline" in request.POST:
        return _decline(request, guest)

    owner = Person.objects.filter(addresses__key=guest.key).first()
    form = _form(request, owner or signed_in)
    if signed_in and signed_in != owner:
        form.ask_which_account(own=signed_in.address, invited=guest.email)

    def accept(form: AnswerForm) -> Person:
        keeps_account = form.cleaned_data.get("account") == "own"
        person = accept_invitation(guest, person=signed_in if keeps_account else None, **form.answers)
        if person != signed_in:
            sign_in(request, person)
        return person

    return _answer(request, guest.plan, form, accept, {"is_invited": True, "guest": guest})


def _decline(request: HttpRequest, guest: Guest) -> HttpResponse:
    try:
        decline_invitation(guest)
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect(request.path)


def _form(request: HttpRequest, person: Person | None) -> AnswerForm:
    language, zone = (person.language, person.zone) if person else (spoken(), settings.VEDETTE_ZONE)
    form = AnswerForm(request.POST if request.method == "POST" else None, language=language, zone=zone)
    if not (person or form.is_bound):
        form.fields["zone"].widget.attrs["data-guess-zone"] = True
    return form


def _answer(
    request: HttpRequest, plan: Plan, form: AnswerForm, accept: Callable[[AnswerForm], Person], more: dict[str, object]
) -> HttpResponse:
    if "HX-Request" in request.headers:
        return _check_name(request, plan)
    status = 400 if form.errors else 200
    if form.is_valid():
        try:
            person = accept(form)
        except Refused as refusal:
            form.add_error(refusal.field, str(refusal))
            status = 409
        else:
            with speaking(person.language):
                messages.success(request, _("The seat is yours. Your first report will come by mail."))
            return redirect(plan)
    return render(request, "lobby/answer.html", {**terms_of(plan), **more, "form": form}, status=status)


def _check_name(request: HttpRequest, plan: Plan) -> HttpResponse:
    cause = ""
    try:
        if name := clean(request.GET.get("seat_name", ""))[:100]:
            free_name(plan, name, None)
    except Refused as refusal:
        cause = str(refusal)
    return render(request, "lobby/name_check.html", {"cause": cause})
