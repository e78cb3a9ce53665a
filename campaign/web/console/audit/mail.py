"""Held mail, and the reports that went out."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.referee.acts import Warrant
from campaign.referee.held import held_in_words
from campaign.referee.mailing import held_mail, reject_mail, release_mail
from campaign.referee.resending import reports_sent, resend_report
from campaign.roster.models import Campaign, Person
from campaign.turns.selectors import current_opening, reported_history_of
from campaign.web.access import for_referee, get_or_post
from campaign.web.console.acting import ActForm, shows_secrets
from campaign.web.console.audit.log import LARGEST, frame


class HeldForm(ActForm):
    mail = forms.IntegerField(widget=forms.HiddenInput, min_value=1, max_value=LARGEST)
    act = forms.ChoiceField(choices=[("release", "release"), ("reject", "reject")])

    def handle(self, warrant: Warrant) -> None:
        given = self.cleaned_data
        (release_mail if given["act"] == "release" else reject_mail)(warrant, given["mail"])


class ResendForm(ActForm):
    reason = forms.CharField(label=gettext_lazy("Reason, if any"), max_length=200, required=False)
    seat = forms.CharField(max_length=4)
    turn = forms.IntegerField(min_value=1, max_value=LARGEST)
    afresh = forms.BooleanField(required=False)

    def resend(self, warrant: Warrant) -> None:
        given = self.cleaned_data
        resend_report(warrant, given["seat"], given["turn"], afresh=given["afresh"])


@shows_secrets
@get_or_post
def held(request: HttpRequest, person: Person, campaign: Campaign) -> HttpResponse:
    opening = current_opening(campaign)
    sent = HeldForm(opening, request.POST or None)
    if sent.carry_out(person, sent.handle):
        is_released = sent.cleaned_data["act"] == "release"
        messages.success(request, _("The mail was released.") if is_released else _("The mail was rejected."))
        return redirect("held-mail", campaign.slug)
    cards = [(mail, sent if sent.data.get("mail") == str(mail.id) else None) for mail in held_in_words(campaign)]
    context = frame(campaign, "held-mail") | {
        "cards": [
            (mail, form or HeldForm(opening, initial={"mail": mail.id}, auto_id=f"mail{mail.id}_%s"))
            for mail, form in cards
        ],
        "errors": []
        if any(form for _mail, form in cards)
        else [error for each in sent.errors.values() for error in each],
        "unshown": held_mail(campaign).count() - len(cards),
        "opening": opening,
    }
    return render(request, "console/audit/held.html", context, status=sent.status)


@for_referee
@get_or_post
def reports(request: HttpRequest, person: Person, campaign: Campaign) -> HttpResponse:
    form = ResendForm(current_opening(campaign), request.POST or None)
    if form.carry_out(person, form.resend):
        messages.success(request, _("The report is on its way."))
        return redirect(request.get_full_path())
    history, asked = list(reported_history_of(campaign).reverse()), request.GET.get("turn", "")
    opening = next((each for each in history if asked in ("", str(each.turn))), None)
    if asked and opening is None:
        raise Http404
    context = frame(campaign, "sent-reports") | {
        "form": form,
        "history": history,
        "opening": opening,
        "sent": reports_sent(person, opening).items() if opening else (),
    }
    return render(request, "console/audit/reports.html", context, status=form.status)
